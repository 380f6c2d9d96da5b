"""Reports all that is wrong with a list whose tree has been built and priced."""

from listbuilder.catalog.battlescribe.definitions import MESSAGES
from listbuilder.files.decoding import clean_line
from listbuilder.messages import Layout, Message, Wording, all_of
from listbuilder.validator.battlescribe.associations import check_attachments
from listbuilder.validator.battlescribe.causes import Causes
from listbuilder.validator.battlescribe.constraints import ConstraintChecker, rule_owners
from listbuilder.validator.battlescribe.evaluation import has_slot
from listbuilder.validator.battlescribe.instances import Instance
from listbuilder.validator.battlescribe.resolving import DataState
from listbuilder.validator.battlescribe.unsupported import note_unknown_parts, report_unsupported
from listbuilder.validator.claims import check_prices
from listbuilder.validator.gauges import Gauge
from listbuilder.validator.restriction_index import RestrictionGauges
from listbuilder.validator.sizes import check_sizes
from listbuilder.validator.spending import check_spending


def judge(state: DataState) -> tuple[list[Gauge], RestrictionGauges]:
    """Adds the list's problems to the state, and returns the gauges that are worth showing."""
    evaluation = state.evaluation
    causes = Causes(state.catalog, evaluation)
    check_sizes(state)
    state.problems += state.stat_problems
    _report_gaps_in_data(state)
    refused: set[Instance] = set()
    for instance in evaluation.instances:
        if instance.parent in refused or _refuse_if_unavailable(state, causes, instance):
            refused.add(instance)
        elif not has_slot(instance):
            _warn_of_lacking_slot(state, causes, instance)
    _check_rules(state, causes, refused)
    check_attachments(state, state.attempts)
    main, *others = check_spending(state)
    check_prices(state)
    report_unsupported(state)
    state.problems = list(dict.fromkeys(state.problems))  # Each copy of a unit finds the same problems.
    return [main, *filter(_is_worth_showing, others)], RestrictionGauges(state)


def _check_rules(state: DataState, causes: Causes, refused: set[Instance]) -> None:
    """Checks the constraints and the messages of all that is taken or on offer, except what has been refused."""
    evaluation, constraints = state.evaluation, ConstraintChecker(state, causes, refused)
    holders = (holder for holder in (evaluation.queries.roster, *evaluation.instances) if holder not in refused)
    owners = [owner for holder in holders for owner in rule_owners(state, holder) if owner not in refused]
    # Categories and forces come last, as a mistake is told by the narrowest rule that it breaks.
    owners.sort(key=lambda owner: owner.offer is None)
    for owner in owners:
        assert owner.definition
        constraints.check(owner)
        if owner.number or (owner.definition.kind in ("group", "category") and not evaluation.hider(owner)):
            _report_messages(state, causes, owner)
            note_unknown_parts(state, owner)


def _is_worth_showing(gauge: Gauge) -> bool:
    return gauge.max is not None or bool(gauge.actual and gauge.resource and not gauge.resource.is_hidden)


def _report_gaps_in_data(state: DataState) -> None:
    """Reports what the data lacks. A missing catalogue may hold rules, whereas a dead link only offers less."""
    game, instances = state.catalog, state.evaluation.instances
    factions = dict.fromkeys(one.faction for one in instances if one.role == "force")
    if lacking := [faction for faction in factions if faction and faction.missing_catalogues]:
        # What is not found most likely stands in those catalogues, so nothing more is said of it.
        state.problems = [one for one in state.problems if one.code not in ("unknown-unit", "unknown-option")]
    for faction in lacking:
        names = all_of(f'"{name}"' for name in faction.missing_catalogues)
        wording = Message(
            "{faction} links to catalogues that the data lacks: {names}", faction=faction.name, names=names
        )
        state.report("missing-catalogue", wording, ("catalog",), advice=game.advise_completing())
    for instance in () if lacking else instances:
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
    if not (instance.role == "selection" and (hider := evaluation.hider(instance))):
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


def _warn_of_lacking_slot(state: DataState, causes: Causes, unit: Instance) -> None:
    """Neither program would offer the unit there, but no rule of the data forbids it."""
    assert unit.parent and unit.primary
    wording = Message(
        "{force} has no slot for {category}, which {selection} is",
        force=unit.parent.node.title,
        category=causes.name(unit.primary, unit),
        selection=unit.node.title,
    )
    advice = Message("move it into a force that has one, or remove it")
    state.report("wrong-force", wording, unit.node.place, severity="warning", advice=advice)


def _report_messages(state: DataState, causes: Causes, owner: Instance) -> None:
    """Reports the errors and the warnings that the data raises in its own words."""
    assert owner.definition
    evaluation, definition = state.evaluation, owner.definition
    for severity in (field for field in MESSAGES if evaluation.may_change(owner, field)):
        for modifier, _, asker in evaluation.applying(evaluation.candidates(owner, severity)):
            text = clean_line(modifier.value).replace("{this}", definition.name)
            wording = Layout("{name}: {text}", name=owner.node.title if owner.number else definition.name, text=text)
            facts = causes.of_modifier(modifier, asker)
            advice = Message("the game's data says so because {facts}", facts=facts) if facts else None
            place = owner.node.place
            state.report("data-message", wording, place, severity=severity, advice=advice, subject=definition.id)
