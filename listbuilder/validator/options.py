"""Whether each selection may be there, and in that number."""

import math
from collections.abc import Sequence
from operator import attrgetter

from listbuilder.catalog.model import Choice, Entry
from listbuilder.messages import Layout, Message, Wording, all_of, either
from listbuilder.numbers import Number, show_number
from listbuilder.problems import Place
from listbuilder.validator.arithmetic import place_of, worked_out
from listbuilder.validator.fielded import MEMBERS, Fielded
from listbuilder.validator.gear import Shortage
from listbuilder.validator.state import CheckState

_COPIES = attrgetter("copies")


def check_options(state: CheckState, shortages: Sequence[Shortage]) -> None:
    refused = {node for node in state.selections if _is_refused(state, node)}
    blamed = set(refused)  # These must go, or some of them, so they are not held against any further bound.
    for node in (state.root, *state.selections):
        if node.entry and (node.options or node.entry.offers):
            _check_numbers(state, node, node.entry, refused, blamed)
    reported: set[frozenset[Fielded]] = set()
    for shortage in shortages:
        replacers = frozenset(option for option, _ in shortage.replacers)
        if blamed.isdisjoint(replacers) and replacers not in reported:
            reported.add(replacers)
            _report_shortage(state, shortage)


def allowance(parent: Fielded, offer: Entry | Choice) -> tuple[Number, Number | None]:
    """The least and the most of an option, or of a choice's options together, that one `parent` may take."""
    state = parent.state
    if isinstance(offer, Entry) and offer.is_unit and parent is not state.root:
        return 0, None  # Its bounds are for the whole list.
    least, most = offer.min, offer.max
    is_fixed = (least is None or least.is_constant) and (most is None or most.is_constant)
    standpoint = parent if is_fixed else state.offer_in(parent)
    return state.bound(least, standpoint) or 0, state.bound(most, standpoint)


def _is_refused(state: CheckState, node: Fielded) -> bool:
    """Reports it, if it is banned or not on offer here."""
    entry, parent, catalog = node.entry, node.parent, state.catalog
    if not (entry and parent and (entry.when or catalog.banned)):
        return False
    if banned := node.labels & catalog.banned:
        if entry.id in banned:
            wording = Message("{selection} is banned", selection=node.title)
        else:
            tags = all_of(catalog.tags[label].name for label in sorted(banned))
            wording = Message("{selection} is banned, as {tags}", selection=node.title, tags=tags)
        givers = [one for one in node.options if one.entry and not one.is_implied and banned <= set(one.entry.grants)]
        can_stay = bool(givers) and banned.isdisjoint(entry.tags)
        advice = Message("remove {option} from it", option=givers[0].title) if can_stay else _way_out(node, parent)
        state.report("banned", wording, place_of(node), advice=advice, subject=entry.id)
        return not can_stay
    if state.holds(entry.when, node) is not False:
        return False
    state.report(
        "unknown-unit" if parent is state.root else "unknown-option",
        _describe_refusal(node, parent, entry.reason),
        place_of(node),
        advice=state.advise_limit(entry.when)
        or Message("{way_out}, or give it what it needs", way_out=_way_out(node, parent)),
        subject=entry.id,
    )
    return True


def _describe_refusal(node: Fielded, parent: Fielded, reason: Wording) -> Message:
    if parent.parent is None:
        if reason:
            return Message("the list cannot take {unit}: {reason}", unit=node.title, reason=reason)
        return Message("the list cannot take {unit} here", unit=node.title)
    if reason:
        return Message("{holder} cannot take {option}: {reason}", holder=parent.title, option=node.title, reason=reason)
    return Message("{holder} cannot take {option} here", holder=parent.title, option=node.title)


def _way_out(node: Fielded, parent: Fielded) -> Message:
    if not (node.is_implied and parent.entry):
        return Message("remove it")
    choices = [choice for choice in parent.entry.choices if choice.default is node.entry]
    others = [option.name for option in choices[0].options.values() if option is not node.entry]
    if others:
        return Message("it is the default, so take {options} in its place", options=either(others))
    return Message("remove {selection}", selection=parent.title)


def _check_numbers(
    state: CheckState, parent: Fielded, holder: Entry, refused: set[Fielded], blamed: set[Fielded]
) -> None:
    taken: dict[Entry, list[Fielded]] = {option: [] for option in holder.required_options}
    for node in state.selections if holder.is_list else parent.options:
        if node.entry and (node.entry.is_unit or not holder.is_list):
            taken.setdefault(node.entry, []).append(node)
    # What a choice would hold of each option, at the least and at the most, once the option's own problem is mended.
    mended: dict[Entry, tuple[Number, Number]] = {}
    for option, nodes in taken.items():
        least, most = allowance(parent, option)
        actual = sum(map(_COPIES, nodes)) // parent.copies
        kept = [node for node in nodes if node not in refused] if refused else nodes
        staying: Number = actual if kept is nodes else sum(map(_COPIES, kept)) // parent.copies
        if most is not None and staying > most:
            _report(state, parent, option, nodes, staying := most)
            blamed.update(nodes)
        elif actual < least and MEMBERS not in parent.unknown:
            _report(state, parent, option, nodes, least)
        mended[option] = staying, actual if actual > least else least
    told: list[list[Fielded]] = []
    for choice in holder.choices:
        options = [option for option in taken if option.id in choice.options]
        if not options and not choice.min:
            continue
        least, most = allowance(parent, choice)
        nodes = [node for option in options for node in taken[option]]
        if most is not None and sum([mended[option][0] for option in options]) > most:
            is_told = nodes in told or (len(options) == 1 and nodes and blamed.issuperset(nodes))
            if not is_told:
                _report(state, parent, choice, nodes, most)
            told.append(nodes)
            blamed.update(nodes)
        elif least and sum(mended[option][1] for option in options) < least and MEMBERS not in parent.unknown:
            _report(state, parent, choice, nodes, least)


def _report(state: CheckState, parent: Fielded, offer: Entry | Choice, nodes: list[Fielded], bound: Number) -> None:
    actual = sum(map(_COPIES, nodes)) // parent.copies
    is_over = actual > bound
    entries = offer.options.values() if isinstance(offer, Choice) else [offer]
    taken = Layout("{number} × {name}", number=actual, name=offer.name)
    if isinstance(offer, Choice) and nodes:
        taken = Layout("{taken} ({kinds})", taken=taken, kinds=all_of(dict.fromkeys(node.kind for node in nodes)))
    allowed = show_number(bound) + worked_out(offer.max if is_over else offer.min, state.offer_in(parent))
    gap = math.ceil(abs(actual - bound))
    state.report(
        f"too-{'many' if is_over else 'few'}-{'units' if parent is state.root else 'options'}",
        _describe_number(parent, taken, allowed, is_over),
        *([Place(place_of(node)) for node in nodes] if is_over else [place_of(parent)]),
        advice=Message("remove {number} of them", number=gap)
        if is_over
        else Message("add {number} × {names}", number=gap, names=either(entry.name for entry in entries)),
        actual=actual,
        allowed=bound,
        rationale=offer.reason,
        subject=offer.id,
    )


def _describe_number(parent: Fielded, taken: Wording, allowed: str, is_over: bool) -> Message:
    if parent.parent is None:
        if is_over:
            return Message("the list has {taken}, but the most allowed is {allowed}", taken=taken, allowed=allowed)
        return Message("the list has {taken}, but the least allowed is {allowed}", taken=taken, allowed=allowed)
    values = {"holder": parent.title, "taken": taken, "allowed": allowed}
    if is_over:
        return Message("{holder} has {taken}, but the most allowed is {allowed}", **values)
    return Message("{holder} has {taken}, but the least allowed is {allowed}", **values)


def _report_shortage(state: CheckState, shortage: Shortage) -> None:
    holder, gear, missing, replacers = shortage
    wanted = sum(amount for _, amount in replacers) or missing
    options = list(dict.fromkeys(option.kind for option, _ in replacers))
    places = [Place(place_of(option), Message("replaces {number}", number=amount)) for option, amount in replacers]
    state.report(
        "too-many-options",
        Message(
            "{holder} gives up {wanted} × {gear} for {options}, but has {held}",
            holder=holder.title,
            wanted=wanted,
            gear=state.catalog.gear[gear].name,
            options=all_of(options) or Message("its options"),
            held=wanted - missing,
        ),
        *(places or [Place(holder.address)]),
        advice=Message("take fewer of {options}", options=either(options)) if options else None,
        actual=wanted,
        allowed=wanted - missing,
        subject=gear,
    )
