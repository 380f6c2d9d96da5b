"""The first phase: what each selection is, with the defaults of its choices and the tags that it is granted."""

from collections.abc import Sequence

from listbuilder.catalog.formulas import MODELS
from listbuilder.catalog.model import EVERY_UNIT, Entry
from listbuilder.files import limits
from listbuilder.names import join_words
from listbuilder.problems import Address
from listbuilder.roster import Selection
from listbuilder.validator.army import Army
from listbuilder.validator.fielded import COST, GEAR, MEMBERS, Fielded


def resolve(army: Army) -> None:
    _add_options(army, army.root, army.roster.units, ("units",), 0)
    if army.roster.unread:
        army.root.mark_unknown(MEMBERS, MODELS, GEAR, COST)


def leave_unresolved(army: Army, parent: Fielded, selections: Sequence[Selection], address: Address) -> None:
    """For a list that is too much work to check: its selections are all there, but nothing is known of them."""
    for index, selection in enumerate(selections):
        parent.options.append(node := Fielded(army, parent, None, selection, (*address, index)))
        node.mark_unknown(MEMBERS, MODELS, GEAR, COST)
        leave_unresolved(army, node, selection.options, (*node.address, "options"))


def grant_tags(army: Army) -> None:
    for effect in army.catalog.effects.values():
        if effect.grants:
            # All are decided before any is tagged, so the order of the units cannot matter.
            for node in army.reached_by(effect):
                _label(army, node, effect.grants)
            army.answers.clear()


def _add_options(army: Army, parent: Fielded, selections: Sequence[Selection], address: Address, depth: int) -> None:
    offered = parent.entry.options if parent.entry else None
    for index, selection in enumerate(selections):
        entry = None if offered is None else offered.find(selection.id)
        node = _add(army, parent, entry, selection, (*address, index), depth)
        if parent.entry and not entry:
            _report_unknown(army, node, parent, parent.entry)
    for choice in parent.entry.choices if parent.entry else ():
        if choice.default and not any(node.entry and node.entry.id in choice.options for node in parent.options):
            implied = _add(army, parent, choice.default, Selection(id=choice.default.id), parent.address, depth)
            implied.is_implied = True


def _add(
    army: Army, parent: Fielded, entry: Entry | None, selection: Selection, address: Address, depth: int
) -> Fielded:
    node = Fielded(army, parent, entry, selection, address)
    parent.options.append(node)
    if entry:
        army.budget.spend(entry.steps)
        army.selections.append(node)
        for label in node.labels:
            army.by_label.setdefault(label, []).append(node)
        if parent is army.root:
            _label(army, node, [EVERY_UNIT])
        else:
            _label(army, parent, entry.grants)
    else:
        node.mark_unknown(MEMBERS, MODELS, GEAR, COST)
    # The readers limit what a list spells out, but a catalog's defaults can multiply beyond that.
    if depth > limits.NESTING or len(army.selections) > limits.SELECTIONS:
        if not any(problem.code == "too-large" for problem in army.problems):
            most = f"{limits.SELECTIONS:,} selections and {limits.NESTING} levels"
            army.report("too-large", f"with its default options, the list is past the limits of {most}", address)
        node.mark_unknown(MEMBERS, MODELS, GEAR, COST)
    elif selection.options or (entry and entry.choices):
        _add_options(army, node, selection.options, (*address, "options"), depth + 1)
    return node


def _label(army: Army, node: Fielded, labels: Sequence[str]) -> None:
    for label in labels:
        if label not in node.labels:
            node.labels.add(label)
            army.by_label.setdefault(label, []).append(node)


def _report_unknown(army: Army, node: Fielded, parent: Fielded, holder: Entry) -> None:
    typed, is_unit = node.selection.id, parent is army.root
    key = "unit" if is_unit else "option"
    advice = holder.options.advise(typed)
    if several := holder.options.matches(typed):
        message = f'"{typed}" could be {join_words(entry.id for entry in several)}'
    elif not (elsewhere := army.catalog.entries.find(typed)):
        message = f'there is no unit "{typed}"' if is_unit else f'{parent.title} has no option "{typed}"'
    elif is_unit:
        message = f"{army.local(elsewhere.name)} is an option, and cannot stand alone"
        holders = [army.local(entry.name) for entry in army.catalog.entries.values() if elsewhere.id in entry.options]
        advice = f"put it among the options of {join_words(holders)}" if holders else "remove it"
    else:
        message = f"{parent.title} cannot take {army.local(elsewhere.name)}"
        advice = f"remove it; {parent.title} may take {join_words(holder.options) or 'no options'}"
    army.report(f"unknown-{key}", message, (*node.address, key), help=advice)
