"""The first phase: what each selection is, with the defaults of its choices and the tags that it is granted."""

from collections.abc import Sequence

from listbuilder import limits
from listbuilder.catalog.formulas import MODELS
from listbuilder.catalog.model import EVERY_UNIT, Entry
from listbuilder.messages import Message, Wording, either
from listbuilder.problems import Address
from listbuilder.roster import Selection
from listbuilder.validator.fielded import COST, GEAR, MEMBERS, Fielded
from listbuilder.validator.state import CheckState


def resolve(state: CheckState) -> None:
    _add_options(state, state.root, state.roster.units, ("units",), 0)
    if state.roster.unread:
        state.root.mark_unknown(MEMBERS, MODELS, GEAR, COST)


def leave_unresolved(state: CheckState, parent: Fielded, selections: Sequence[Selection], address: Address) -> None:
    """For a list that is too much work to check: its selections are all there, but nothing is known of them."""
    for index, selection in enumerate(selections):
        parent.options.append(node := Fielded(state, parent, None, selection, (*address, index)))
        node.mark_unknown(MEMBERS, MODELS, GEAR, COST)
        leave_unresolved(state, node, selection.options, (*node.address, "options"))


def grant_tags(state: CheckState) -> None:
    for effect in state.catalog.effects.values():
        if effect.grants:
            # All are decided before any is tagged, so the order of the units cannot matter.
            for node in state.reached_by(effect):
                _label(state, node, effect.grants)
            state.answers.clear()


def _add_options(
    state: CheckState, parent: Fielded, selections: Sequence[Selection], address: Address, depth: int
) -> None:
    offered = parent.entry.options if parent.entry else None
    for index, selection in enumerate(selections):
        entry = None if offered is None else offered.find(selection.id)
        node = _add(state, parent, entry, selection, (*address, index), depth)
        if parent.entry and not entry:
            _report_unknown(state, node, parent, parent.entry)
    for choice in parent.entry.choices if parent.entry else ():
        if choice.default and not any(node.entry and node.entry.id in choice.options for node in parent.options):
            implied = _add(state, parent, choice.default, Selection(id=choice.default.id), parent.address, depth)
            implied.is_implied = True


def _add(
    state: CheckState, parent: Fielded, entry: Entry | None, selection: Selection, address: Address, depth: int
) -> Fielded:
    node = Fielded(state, parent, entry, selection, address)
    parent.options.append(node)
    if entry:
        state.budget.spend(entry.steps)
        state.selections.append(node)
        for label in node.labels:
            state.by_label.setdefault(label, []).append(node)
        if parent is state.root:
            _label(state, node, [EVERY_UNIT])
        else:
            _label(state, parent, entry.grants)
    else:
        node.mark_unknown(MEMBERS, MODELS, GEAR, COST)
    # The readers limit what a list spells out, but a catalog's defaults can multiply beyond that.
    if depth > limits.NESTING or len(state.selections) > limits.SELECTIONS:
        if not any(problem.code == "too-large" for problem in state.problems):
            wording = Message(
                "with its default options, the list is past the limits of {selections:,} selections and {depth} levels",
                selections=limits.SELECTIONS,
                depth=limits.NESTING,
            )
            state.report("too-large", wording, address)
        node.mark_unknown(MEMBERS, MODELS, GEAR, COST)
    elif selection.options or (entry and entry.choices):
        _add_options(state, node, selection.options, (*address, "options"), depth + 1)
    return node


def _label(state: CheckState, node: Fielded, labels: Sequence[str]) -> None:
    for label in labels:
        if label not in node.labels:
            node.labels.add(label)
            state.by_label.setdefault(label, []).append(node)


def _report_unknown(state: CheckState, node: Fielded, parent: Fielded, holder: Entry) -> None:
    typed, is_unit = node.selection.id, parent is state.root
    key = "unit" if is_unit else "option"
    advice: Wording = holder.options.advise(typed)
    if several := holder.options.matches(typed):
        wording = Message('"{name}" could be {ids}', name=typed, ids=either(entry.id for entry in several))
    elif not (elsewhere := state.catalog.entries.find(typed)):
        if is_unit:
            wording = Message('there is no unit "{name}"', name=typed)
        else:
            wording = Message('{holder} has no option "{name}"', holder=parent.title, name=typed)
    elif is_unit:
        wording = Message("{option} is an option, and cannot stand alone", option=elsewhere.name)
        holders = either(entry.name for entry in state.catalog.entries.values() if elsewhere.id in entry.options)
        advice = Message("put it among the options of {units}", units=holders) if holders else Message("remove it")
    else:
        wording = Message("{holder} cannot take {option}", holder=parent.title, option=elsewhere.name)
        if holder.options:
            advice = Message("remove it; {holder} may take {ids}", holder=parent.title, ids=either(holder.options))
        else:
            advice = Message("remove it; {holder} may take no options", holder=parent.title)
    state.report(f"unknown-{key}", wording, (*node.address, key), advice=advice)
