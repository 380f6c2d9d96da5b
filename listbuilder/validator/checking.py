"""The steps of a check.

Tags, sizes, gear, stats and costs are each worked out on first use, so a formula may read any of them. The order of
the steps here decides only which mistakes are known to later steps, and the order of the problems.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from listbuilder import limits
from listbuilder.catalog.budget import Budget, OverBudgetError
from listbuilder.catalog.finding import is_path, leads_to, path_from
from listbuilder.catalog.model import Catalog, Entry
from listbuilder.messages import Message
from listbuilder.names import fold
from listbuilder.numbers import Number, exact
from listbuilder.problems import Address, FileError, Place, Problem, Source
from listbuilder.roster import Roster
from listbuilder.roster.collection import ModelCollection
from listbuilder.validator.bounds import check_selections
from listbuilder.validator.claims import check_prices, check_reading
from listbuilder.validator.collection import check_collection
from listbuilder.validator.costs import total_cost
from listbuilder.validator.effects import applies
from listbuilder.validator.engine import Engine
from listbuilder.validator.fielded import Fielded
from listbuilder.validator.gauges import Gauge
from listbuilder.validator.gear import check_gear, gear_amount
from listbuilder.validator.given_stats import read_given_stats
from listbuilder.validator.links import check_links, resolve_links
from listbuilder.validator.missing_limit import warn_of_other_rules
from listbuilder.validator.reader import ListReader
from listbuilder.validator.report import Report
from listbuilder.validator.resolving import add_unresolved, build_tree
from listbuilder.validator.restriction_index import RestrictionGauges, check_restrictions
from listbuilder.validator.rules_and_tracks import rules_of, tracks_of
from listbuilder.validator.shared_names import pick_entries
from listbuilder.validator.sizes import check_sizes
from listbuilder.validator.spending import check_limit, check_spending
from listbuilder.validator.state import CheckState
from listbuilder.validator.stats import final_stat, varying_stats
from listbuilder.validator.stock import Stock


def check(
    roster: Roster,
    catalog: Catalog,
    *,
    limit: Number | float | None = None,
    language: str | None = None,
    collection: ModelCollection | None = None,
) -> Report:
    """Prices the list and finds every problem in it. It reads no file and changes neither argument.

    `limit` takes the place of the list's own, and need not be one that the catalog offers.
    `language` is that of the problems, which are otherwise English.
    `collection` holds the models that the player owns, and the list is warned of any others that it needs.
    """
    run = _Check(roster, catalog, None if limit is None else exact(limit), collection)
    try:
        state, resource_gauges, restriction_gauges = run.in_full()
    except (OverBudgetError, RecursionError):  # Values that read values along a long chain of links nest too deep.
        wording = Message(
            "checking this list against its catalog takes more than the limit of {limit:,} steps",
            limit=limits.CHECKING_STEPS,
        )
        advice = Message("shorten the list, or tell the catalog's author")
        cause = Problem("too-large", wording, advice=advice, places=(Place(("units",)),))
        state, resource_gauges, restriction_gauges = run.give_up(cause)
    except FileError as error:  # A file of BattleScribe data is parsed when a list first needs it.
        state, resource_gauges, restriction_gauges = run.give_up(error.problems[0])
    state.budget.left = math.inf  # Whoever holds the report may go on asking what its units allow.
    return Report(
        state,
        run.engine.fielded,
        language,
        resource_gauges,
        restriction_gauges,
        _overrides(state),
        collection,
        run.stock,
    )


def survey(roster: Roster, catalog: Catalog, *, limit: Number | None = None) -> Sequence[Fielded]:
    """Returns the list's forces and units as fielded, or nothing if it cannot be checked.

    It is quicker than `check`, as it looks for no problems.
    """
    run = _Check(roster, catalog, limit, None)
    try:
        state = run.resolve()
    except (OverBudgetError, RecursionError, FileError):
        return ()
    state.budget.left = math.inf
    report = Report(state, run.engine.fielded, None, (), RestrictionGauges(state), ())
    return (*report.forces, *report.units)


class _Check:
    def __init__(
        self, roster: Roster, catalog: Catalog, imposed_limit: Number | None, collection: ModelCollection | None
    ) -> None:
        self.roster = roster
        self.catalog = catalog
        self.imposed_limit = imposed_limit
        self.collection = collection
        self.stock: Stock | None = None
        self.engine = _engine_for(catalog)
        self.budget = Budget(limits.CHECKING_STEPS)
        self.ambiguous: Mapping[Address, list[Entry]] = {}  # The latest tree left these names undecided.
        self.file_problems: list[Problem] = []  # These problems do not depend on the list's units.

    def in_full(self) -> tuple[CheckState, list[Gauge], RestrictionGauges]:
        state = self.resolve()
        resource_gauges, restriction_gauges = self.engine.judge(state)
        if self.collection:
            self.stock = check_collection(state, self.collection)
        self._keep_only_basic_problems(state)
        return state, resource_gauges, restriction_gauges

    def give_up(self, cause: Problem) -> tuple[CheckState, list[Gauge], RestrictionGauges]:
        """Returns the state of a list that cannot be checked: it has its selections, but nothing is known of them."""
        self.budget = Budget(math.inf)
        state = self._new_state()
        add_unresolved(state.root, self.roster.units, ("units",))
        state.problems.append(replace(cause, source=cause.source or self.roster.source))
        gauges = [Gauge(id, one.name, 0, None, None, one, "error") for id, one in self.catalog.resources.items()]
        return state, gauges, RestrictionGauges(state)

    def resolve(self) -> CheckState:
        """Builds the tree. Each time that a shared name is decided, the names within that selection come to light."""
        meant: dict[Address, Entry] = {}
        state = self._build(meant)
        while self.ambiguous and (
            picked := pick_entries(self.ambiguous, lambda tried: self._build({**meant, **tried}))
        ):
            meant.update(picked)
            state = self._build(meant)
        return state

    def _build(self, meant: Mapping[Address, Entry]) -> CheckState:
        state = self._new_state()
        check_limit(state)
        check_reading(state)
        self.file_problems = list(state.problems)
        self.ambiguous = self.engine.build_tree(state, meant)
        if not self.catalog.has_opaque_rules:  # There, links hold associations, which that engine reads.
            resolve_links(state)
        read_given_stats(state)
        return state

    def _new_state(self) -> CheckState:
        state = self.engine.state(self.roster, self.catalog, self.imposed_limit, self.budget)
        state.reader = ListReader(state)
        return state

    def _keep_only_basic_problems(self, state: CheckState) -> None:
        """Drops what follows from a list being for another game, or empty, as that tells the player nothing more."""
        roster, catalog, named = self.roster, self.catalog, self.roster.catalog
        if named and not is_path(named) and fold(named) not in catalog.lineage_spellings:
            state.problems = []
            wording = Message('the list is for "{named}", not for {catalog}', named=named, catalog=catalog.name)
            advice = Message('it must be a list for "{id}"', id=catalog.id)
            state.report("wrong-catalog", wording, ("catalog",), advice=advice)
        elif not roster.units and not roster.unread:
            if not (catalog.has_opaque_rules and roster.forces):  # There, a force's problems say what to add.
                state.problems = self.file_problems
            state.report("empty-list", Message("the list has no units"), ("units",), advice=Message("add a unit"))


def _engine_for(catalog: Catalog) -> Engine:
    if catalog.has_opaque_rules:
        from listbuilder.validator.battlescribe.engine import ENGINE  # A TOML catalog need not wait for it to load.

        return ENGINE
    return Engine(CheckState, build_tree, _judge, Fielded)


def _judge(state: CheckState) -> tuple[list[Gauge], RestrictionGauges]:
    """Adds the problems of a list of a TOML catalog to the state, and returns its gauges."""
    check_sizes(state)
    state.problems += state.stat_problems
    _work_out_values(state)

    blamed = check_selections(state)
    check_gear(state, blamed)
    check_links(state)
    resource_gauges, restriction_gauges = check_spending(state), check_restrictions(state)
    warn_of_other_rules(state, blamed)
    check_prices(state)
    for section, new_id, meant_id, warning in state.catalog.similar_ids:
        if section not in ("units", "options") or new_id in state.by_label or meant_id in state.by_label:
            state.problems.append(warning)
    return resource_gauges, restriction_gauges


def _work_out_values(state: CheckState) -> None:
    """Works out every value of every node, so that a failing formula is an error even if nothing reads it."""
    undecided = []
    for node in reversed(state.nodes):  # Options come before their holders, which keeps the recursion shallow.
        facts = node.facts
        if facts.effects and None in [applies(state, effect, node) for effect in facts.effects]:
            undecided.append(node)
        for gear in sorted(node.uncertain_gear) if node.uncertain_gear else ():
            gear_amount(state, node, gear)
        for stat in varying_stats(node) if node.changed_stats or facts.varying_stats else ():
            final_stat(state, node, stat)
        if facts.has_conditional_rules:
            rules_of(state, node)
        if facts.tracks:
            tracks_of(state, node)
    for resource in state.catalog.resources:
        total_cost(state, state.root, resource)
    for node in undecided:  # Nothing more can be said of a node while it is unknown whether an effect applies to it.
        node.mark_incomplete()
        state.answers.clear()


def _overrides(state: CheckState) -> list[Message]:
    """Says where the limit or the catalog of the check is not the one that the list names."""
    roster, catalog, overrides = state.roster, state.catalog, []
    if roster.limit is not None and state.limit is not None and roster.limit != state.limit:
        overrides.append(
            Message("the limit is {limit}, not the list's {own}", limit=state.limit, own=exact(roster.limit))
        )
    named = roster.catalog
    if named and named != catalog.id and not _names_this_catalog(named, roster.source, catalog):
        overrides.append(Message('the catalog is "{catalog}", not the list\'s "{own}"', catalog=catalog.id, own=named))
    return overrides


def _names_this_catalog(named: str, source: Source | None, catalog: Catalog) -> bool:
    if not is_path(named):
        return fold(named) in map(fold, catalog.spellings)
    return source is None or leads_to(path_from(Path(source.name).parent, named), catalog.path)
