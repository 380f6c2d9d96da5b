"""Reports all that is wrong with a list whose tree has been built and priced."""

from listbuilder.files.decoding import clean_line
from listbuilder.messages import Layout, Message, Wording, all_of
from listbuilder.problems import Severity
from listbuilder.validator.battlescribe.causes import Causes
from listbuilder.validator.battlescribe.constraints import ConstraintChecker, rule_owners
from listbuilder.validator.battlescribe.instances import Instance
from listbuilder.validator.battlescribe.resolving import DataState
from listbuilder.validator.claims import check_prices
from listbuilder.validator.gauges import Gauge
from listbuilder.validator.restriction_index import RestrictionGauges
from listbuilder.validator.sizes import check_sizes
from listbuilder.validator.spending import check_spending

_MESSAGES: dict[str, Severity] = {"error": "error", "warning": "warning"}
# Modifiers of these fields are applied elsewhere, or only change how something looks. The last ones are the ids that
# BattleScribe once gave to constraints, which data still names after deleting them.
_KNOWN_FIELDS = frozenset(
    "hidden category name annotation description page comment readme info error warning defaultAmount "  # noqa: SIM905
    "defaultSelectionEntryId sortIndex flatten collapsible points minSelections maxSelections minInForce maxInForce "
    "minInRoster maxInRoster minPoints maxPoints minPercentage maxPercentage".split()
)


def judge(state: DataState) -> tuple[list[Gauge], RestrictionGauges]:
    """Adds the list's problems to the state, and returns the gauges that are worth showing."""
    evaluation = state.evaluation
    causes = Causes(state.catalog, evaluation)
    check_sizes(state)
    state.problems += state.stat_problems
    _check_data(state)
    refused: set[Instance] = set()
    for instance in evaluation.instances:
        if instance.parent in refused or _refuse_if_unavailable(state, causes, instance):
            refused.add(instance)
    constraints = ConstraintChecker(state, causes, refused)
    for holder in (evaluation.queries.roster, *evaluation.instances):
        for owner in () if holder in refused else rule_owners(state, holder):
            if owner not in refused:
                constraints.check(owner)
                if owner.definition and (owner.definition.modifiers or evaluation.has_broadcasts):
                    _check_modifiers(state, causes, owner)
    gauges = check_spending(state)
    check_prices(state)
    _report_unsupported(state)
    return [gauge for number, gauge in enumerate(gauges) if not number or _is_worth_showing(gauge)], RestrictionGauges(
        state
    )


def _is_worth_showing(gauge: Gauge) -> bool:
    return gauge.max is not None or bool(gauge.actual and gauge.resource and not gauge.resource.is_hidden)


def _check_data(state: DataState) -> None:
    """Reports what the data lacks. A missing catalogue may hold rules, whereas a dead link only offers less."""
    game, instances = state.catalog, state.evaluation.instances
    for faction in dict.fromkeys(one.faction for one in instances if one.role == "force"):
        if faction and faction.missing_catalogues:
            names = all_of(f'"{name}"' for name in faction.missing_catalogues)
            wording = Message(
                "{faction} links to catalogues that the data lacks: {names}", faction=faction.name, names=names
            )
            state.report("missing-catalogue", wording, ("catalog",), advice=game.advise_completing())
    for instance in instances:
        if instance.definition and (dead := instance.definition.dangling_links):
            wording = Message(
                "the data offers {selection} something that it does not define: {names}",
                selection=instance.node.kind,
                names=all_of(map(clean_line, dead)),
            )
            state.report("dangling-link", wording, severity="warning", advice=Message("tell the catalog's author"))


def _refuse_if_unavailable(state: DataState, causes: Causes, instance: Instance) -> bool:
    """Reports an instance that is banned or hidden, and tells whether it did."""
    node, evaluation = instance.node, state.evaluation
    assert node.entry and instance.definition
    wording: Wording
    if banned := sorted(instance.labels & state.catalog.banned):
        wording = Message("{selection} is banned", selection=node.title)
        if instance.definition.id not in banned:
            tags = all_of(dict.fromkeys(causes.name(id, instance) for id in banned))
            wording = Message("{selection} is banned, as {tags}", selection=node.title, tags=tags)
        state.report("banned", wording, node.place, advice=Message("remove it"), subject=node.entry.id)
        return True
    is_in_doubt = node.is_withheld or node.count > 1 or node.unit.count > 1
    if not (instance.role == "selection" and is_in_doubt and (hider := evaluation.hider(instance))):
        return False
    wording = Message("{selection} is not on offer here", selection=node.full_title)
    if hider is not instance and hider.definition:
        wording = Message(
            "{selection} is from {group}, which is not on offer here",
            selection=node.full_title,
            group=hider.definition.name,
        )
    if facts := causes.of_hiding(hider):
        wording = Message("{problem}, because {facts}", problem=wording, facts=facts)
    advice = Message("remove it, or give it what it needs") if facts else Message("remove it")
    state.report("hidden-entry", wording, node.place, advice=advice, subject=node.entry.id)
    return True


def _check_modifiers(state: DataState, causes: Causes, owner: Instance) -> None:
    """Reports the messages that the data raises, and notes the modifiers of fields that are not understood."""
    assert owner.definition
    evaluation, definition = state.evaluation, owner.definition
    if not (owner.number or (definition.kind in ("group", "category") and not evaluation.hider(owner))):
        return
    for field, severity in _MESSAGES.items():
        for modifier, _, asker in evaluation.applying(evaluation.candidates(owner, field)):
            text = clean_line(modifier.value).replace("{this}", definition.name)
            wording: Wording = Layout(
                "{name}: {text}", name=owner.node.title if owner.number else definition.name, text=text
            )
            facts = causes.of_modifier(modifier, asker)
            advice = Message("the game's data says so because {facts}", facts=facts) if facts else None
            state.report(
                "data-message", wording, owner.node.place, severity=severity, advice=advice, subject=definition.id
            )
    own = definition.modifiers.keys() - _KNOWN_FIELDS - evaluation.queries.limits.keys()
    for field in sorted(own - {constraint.id for constraint in definition.constraints}) if own else ():
        if field.isalpha() and evaluation.applying(evaluation.candidates(owner, field)):
            evaluation.queries.note_if_keyword("modifier field", field, owner)


def _report_unsupported(state: DataState) -> None:
    evaluation, advice = state.evaluation, Message("check this list in the program that the data was written for")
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
