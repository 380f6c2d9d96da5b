"""The phases of a check, in order."""

import math
from functools import partial
from pathlib import Path

from listbuilder.catalog.finding import is_path, leads_to, path_from
from listbuilder.catalog.formulas.formula import OverBudgetError
from listbuilder.catalog.model import Catalog
from listbuilder.limits import CHECKING_STEPS
from listbuilder.messages import Message
from listbuilder.names import fold
from listbuilder.numbers import Number, exact
from listbuilder.problems import Source
from listbuilder.roster import Roster
from listbuilder.validator.claims import check_prices, check_reading
from listbuilder.validator.costs import settle_costs
from listbuilder.validator.gear import settle_gear
from listbuilder.validator.links import check_links, resolve_links
from listbuilder.validator.options import check_options
from listbuilder.validator.report import Gauge, Report
from listbuilder.validator.resolving import grant_tags, leave_unresolved, resolve
from listbuilder.validator.restrictions import check_restrictions
from listbuilder.validator.rules_and_tracks import settle_rules_and_tracks
from listbuilder.validator.sizes import settle_sizes
from listbuilder.validator.spending import check_limit, check_spending
from listbuilder.validator.state import CheckState
from listbuilder.validator.stats import settle_stats


def check(
    roster: Roster, catalog: Catalog, *, limit: Number | float | None = None, language: str | None = None
) -> Report:
    """Prices the list and finds every problem in it. It reads no file and changes neither argument.

    `limit` takes the place of the list's own, and need not be one that the catalog offers.
    `language` is that of the problems, which are otherwise English.
    """
    start = partial(CheckState, roster, catalog, None if limit is None else exact(limit), language)
    state = start()
    try:
        gauges = _run_phases(state)
    except OverBudgetError:
        state = start()
        gauges = _give_up(state)
    state.budget.left = math.inf  # Whoever holds the report may go on asking what its units allow.
    return Report(state, gauges, _overrides(state))


def _run_phases(state: CheckState) -> list[Gauge]:
    check_limit(state)
    check_reading(state)
    about_the_file = list(state.problems)

    resolve(state)
    resolve_links(state)
    grant_tags(state)
    settle_sizes(state)
    shortages = settle_gear(state)
    settle_stats(state)
    settle_costs(state)
    settle_rules_and_tracks(state)

    check_options(state, shortages)
    check_links(state)
    gauges = check_spending(state) + check_restrictions(state)
    check_prices(state)
    for section, new_id, meant_id, warning in state.catalog.similar_ids:
        if section not in ("units", "options") or state.labelled([new_id, meant_id]):
            state.problems.append(warning)

    # Either of these mistakes would set off many other checks, which would tell the player nothing more.
    roster, catalog, named = state.roster, state.catalog, state.roster.catalog
    if named and not is_path(named) and fold(named) not in catalog.lineage_spellings:
        state.problems = []
        wording = Message('the list is for "{named}", not for {catalog}', named=named, catalog=catalog.name)
        advice = Message('it must be a list for "{id}"', id=catalog.id)
        state.report("wrong-catalog", wording, ("catalog",), advice=advice)
    elif not roster.units and not roster.unread:
        state.problems = about_the_file
        state.report("empty-list", Message("the list has no units"), ("units",), advice=Message("add a unit"))
    return gauges


def _give_up(state: CheckState) -> list[Gauge]:
    leave_unresolved(state, state.root, state.roster.units, ("units",))
    settle_costs(state)
    wording = Message(
        "checking this list against its catalog takes more than the limit of {limit:,} steps", limit=CHECKING_STEPS
    )
    state.report("too-large", wording, ("units",), advice=Message("shorten the list, or tell the catalog's author"))
    return [Gauge(id, one.name, 0, None, None, one, "error") for id, one in state.catalog.resources.items()]


def _overrides(state: CheckState) -> list[Message]:
    roster, catalog, overrides = state.roster, state.catalog, []
    if roster.limit is not None and state.limit is not None and roster.limit != state.limit:
        overrides.append(Message("the limit is {limit}, not the list's {own}", limit=state.limit, own=roster.limit))
    named = roster.catalog
    if named and named != catalog.id and not _is_own(named, roster.source, catalog):
        overrides.append(Message('the catalog is "{catalog}", not the list\'s "{own}"', catalog=catalog.id, own=named))
    return overrides


def _is_own(named: str, source: Source | None, catalog: Catalog) -> bool:
    """Whether the list names the very catalog that checks it."""
    if not is_path(named):
        return fold(named) in map(fold, catalog.spellings)
    return source is None or leads_to(path_from(Path(source.name).parent, named), catalog.path)
