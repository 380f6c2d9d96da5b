"""Whether each selection may be there, and in that number."""

import math
from collections.abc import Sequence
from operator import attrgetter

from listbuilder.catalog.model import Choice, Entry
from listbuilder.names import join_words
from listbuilder.numbers import Number, show_number
from listbuilder.problems import Place
from listbuilder.validator.army import Army
from listbuilder.validator.fielded import MEMBERS, Fielded
from listbuilder.validator.gear import Shortage
from listbuilder.validator.wording import place_of, worked_out

_COPIES = attrgetter("copies")


def check_options(army: Army, shortages: Sequence[Shortage]) -> None:
    refused = {node for node in army.selections if _is_refused(army, node)}
    blamed = set(refused)  # These must go, or some of them, so they are not held against any further bound.
    for node in (army.root, *army.selections):
        if node.entry and (node.options or node.entry.offers):
            _check_numbers(army, node, node.entry, refused, blamed)
    reported: set[frozenset[Fielded]] = set()
    for shortage in shortages:
        replacers = frozenset(option for option, _ in shortage.replacers)
        if blamed.isdisjoint(replacers) and replacers not in reported:
            reported.add(replacers)
            _report_shortage(army, shortage)


def allowance(parent: Fielded, offer: Entry | Choice) -> tuple[Number, Number | None]:
    """The least and the most of an option, or of a choice's options together, that one `parent` may take."""
    army = parent.army
    if isinstance(offer, Entry) and offer.is_unit and parent is not army.root:
        return 0, None  # Its bounds are for the whole list.
    least, most = offer.min, offer.max
    is_fixed = (least is None or least.is_constant) and (most is None or most.is_constant)
    standpoint = parent if is_fixed else army.offer_in(parent)
    return army.bound(least, standpoint) or 0, army.bound(most, standpoint)


def _is_refused(army: Army, node: Fielded) -> bool:
    """Reports it, if it is banned or not on offer here."""
    entry, parent, catalog = node.entry, node.parent, army.catalog
    if not (entry and parent and (entry.when or catalog.banned)):
        return False
    if banned := node.labels & catalog.banned:
        tags = [army.local(catalog.tags[label].name) for label in sorted(banned) if label != entry.id]
        message = f"{node.title} is banned" + (f", as {join_words(tags, 'and')}" if entry.id not in banned else "")
        givers = [one for one in node.options if one.entry and not one.is_implied and banned <= set(one.entry.grants)]
        advice = f"remove {givers[0].title} from it" if givers and banned.isdisjoint(entry.tags) else None
        army.report("banned", message, place_of(node), help=advice or _way_out(node, parent), subject=entry.id)
        return advice is None
    if army.holds(entry.when, node) is not False:
        return False
    army.report(
        "unknown-unit" if parent is army.root else "unknown-option",
        f"{parent.title} cannot take {node.title}" + (f": {army.local(entry.reason)}" if entry.reason else " here"),
        place_of(node),
        help=army.advise_limit(entry.when) or f"{_way_out(node, parent)}, or give it what it needs",
        subject=entry.id,
    )
    return True


def _way_out(node: Fielded, parent: Fielded) -> str:
    if not (node.is_implied and parent.entry):
        return "remove it"
    choices = [choice for choice in parent.entry.choices if choice.default is node.entry]
    others = [option for option in choices[0].options.values() if option is not node.entry]
    names = join_words(node.army.local(option.name) for option in others)
    return f"it is the default, so take {names} in its place" if others else f"remove {parent.title}"


def _check_numbers(army: Army, parent: Fielded, holder: Entry, refused: set[Fielded], blamed: set[Fielded]) -> None:
    taken: dict[Entry, list[Fielded]] = {option: [] for option in holder.required_options}
    for node in army.selections if holder.is_list else parent.options:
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
            _report(army, parent, option, nodes, staying := most)
            blamed.update(nodes)
        elif actual < least and MEMBERS not in parent.unknown:
            _report(army, parent, option, nodes, least)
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
                _report(army, parent, choice, nodes, most)
            told.append(nodes)
            blamed.update(nodes)
        elif least and sum(mended[option][1] for option in options) < least and MEMBERS not in parent.unknown:
            _report(army, parent, choice, nodes, least)


def _report(army: Army, parent: Fielded, offer: Entry | Choice, nodes: list[Fielded], bound: Number) -> None:
    actual = sum(map(_COPIES, nodes)) // parent.copies
    is_over = actual > bound
    names = offer.options.values() if isinstance(offer, Choice) else [offer]
    kinds = list(dict.fromkeys(node.kind_name(army.language) for node in nodes))
    detail = f" ({join_words(kinds, 'and')})" if isinstance(offer, Choice) and kinds else ""
    arithmetic = worked_out(offer.max if is_over else offer.min, army.offer_in(parent))
    gap = math.ceil(actual - bound if is_over else bound - actual)
    army.report(
        f"too-{'many' if is_over else 'few'}-{'units' if parent is army.root else 'options'}",
        f"{parent.title} has {actual} × {army.local(offer.name)}{detail}, "
        f"but the {'most' if is_over else 'least'} allowed is {show_number(bound)}{arithmetic}",
        *([Place(place_of(node)) for node in nodes] if is_over else [place_of(parent)]),
        help=f"remove {gap} of them"
        if is_over
        else f"add {gap} × {join_words(army.local(entry.name) for entry in names)}",
        actual=actual,
        allowed=bound,
        reason=army.local(offer.reason) or None,
        subject=offer.id,
    )


def _report_shortage(army: Army, shortage: Shortage) -> None:
    holder, gear, missing, replacers = shortage
    name = army.local(army.catalog.gear[gear].name)
    wanted = sum(amount for _, amount in replacers) or missing
    options = list(dict.fromkeys(option.kind_name(army.language) for option, _ in replacers))
    army.report(
        "too-many-options",
        f"{holder.title} gives up {show_number(wanted)} × {name} for {join_words(options, 'and') or 'its options'}, "
        f"but has {show_number(wanted - missing)}",
        *(
            [Place(place_of(option), f"replaces {show_number(amount)}") for option, amount in replacers]
            or [Place(holder.address)]
        ),
        help=f"take fewer of {join_words(options)}" if options else None,
        actual=wanted,
        allowed=wanted - missing,
        subject=gear,
    )
