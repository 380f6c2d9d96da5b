"""Reports what the data uses and this program does not understand, where that could touch a list's verdict."""

from listbuilder.catalog.battlescribe.definitions import MESSAGES, Definition
from listbuilder.catalog.battlescribe.rules import Modifier, read_modifiers
from listbuilder.messages import Message, all_of
from listbuilder.validator.battlescribe.instances import Instance
from listbuilder.validator.battlescribe.resolving import DataState

# Modifiers of these fields change only how something looks, or what is added at first. The last ones are the ids that
# BattleScribe once gave to constraints, which data still names after deleting them.
_HARMLESS_FIELDS = frozenset(
    "name annotation description page comment readme info defaultAmount defaultSelectionEntryId "  # noqa: SIM905
    "defaultCostLimit sortIndex flatten collapsible minSelections maxSelections minInForce maxInForce "
    "minInRoster maxInRoster minPoints maxPoints minPercentage maxPercentage".split()
)
_KNOWN_FIELDS = _HARMLESS_FIELDS | {"hidden", "category", "points", *MESSAGES}
_TYPES = ("any", "unit", "model", "upgrade")


def note_unknown_parts(state: DataState, owner: Instance) -> None:
    """Notes what is not understood in something that the list has taken, or in a group or a category that it sees."""
    assert owner.definition
    evaluation, definition = state.evaluation, owner.definition
    for name in definition.unknown_parts:
        evaluation.queries.unsupported.setdefault(f"<{name}>", owner)
    for field in definition.modifiers:
        if _is_unknown(state, field, definition) and evaluation.applying(evaluation.candidates(owner, field)):
            evaluation.queries.note_if_keyword("modifier field", field, owner)


def report_unsupported(state: DataState) -> None:
    evaluation, advice = state.evaluation, Message("check this list in the program that the data was written for")
    for modifier, asker in evaluation.broadcasts.sent:
        _note_unknown_reach(state, modifier, asker)
    _note_changes_to_cost_types(state)
    for feature, instance in evaluation.queries.unsupported.items():
        name = instance.definition.name if instance.definition else instance.node.title
        wording = Message("the data for {name} uses {feature}, which is not supported", name=name, feature=feature)
        state.report("unsupported-feature", wording, instance.node.place, advice=advice, subject=feature)
    if evaluation.unsettled:
        nodes = dict.fromkeys(instance.node for instance in evaluation.unsettled)
        wording = Message(
            "the data's modifiers for {names} depend on one another in a circle, and never settle",
            names=all_of(dict.fromkeys(node.kind for node in nodes)),
        )
        state.report("unsupported-feature", wording, *(node.place for node in nodes), advice=advice)


def _is_unknown(state: DataState, field: str, owner: Definition) -> bool:
    """A field of letters alone is a keyword. Any other is an id, which may be that of a deleted constraint."""
    if not field.isalpha() or field in _KNOWN_FIELDS or field in state.catalog.resources:
        return False
    return all(constraint.id != field for constraint in owner.constraints)


def _note_unknown_reach(state: DataState, modifier: Modifier, asker: Instance) -> None:
    """Notes the unknown words in the `scope` and `affects` of a modifier that applies, unless it only changes text."""
    queries, reach = state.evaluation.queries, modifier.reach
    assert reach and asker.definition
    if reach.part or modifier.field in _HARMLESS_FIELDS:
        return
    words = [step for step in reach.filters if step not in _TYPES and step not in queries.present]
    is_unknown_field = _is_unknown(state, modifier.field, asker.definition) and not _is_bound(state, modifier.field)
    is_doubtful = words or is_unknown_field or not queries.scopes.find(reach.scope, asker)
    if is_doubtful and queries.times(modifier.gates, asker):
        queries.scope(reach.scope, asker)  # This notes a scope that is unknown.
        for word in words:
            queries.note_if_keyword("affects", word, asker)
        if is_unknown_field:
            queries.note_if_keyword("modifier field", modifier.field, asker)


def _is_bound(state: DataState, id: str) -> bool:
    """Tells whether anything that the list has taken or is offered has a constraint with this id."""
    return any(one.id == id for owner in state.evaluation.all_definitions() for one in owner.constraints)


def _note_changes_to_cost_types(state: DataState) -> None:
    """Data shows and hides cost types, which changes no total and no limit. Any other change to one might."""
    queries = state.evaluation.queries
    for modifier in (one for cost_type in state.catalog.cost_types.values() for one in read_modifiers(cost_type)):
        if modifier.field not in _HARMLESS_FIELDS and modifier.field != "hidden":
            for force in (force for force in queries.roster.forces if queries.times(modifier.gates, force)):
                queries.unsupported.setdefault(f'<costType> modifier field="{modifier.field}"', force)
