"""The phases of a check, in order."""

import math
from functools import partial
from pathlib import Path

from listbuilder.catalog.finding import is_path, leads_to, path_from
from listbuilder.catalog.formulas.formula import CHECKING_STEPS, OverBudgetError
from listbuilder.catalog.model import Catalog
from listbuilder.names import fold
from listbuilder.numbers import Number, exact, show_number
from listbuilder.problems import Source
from listbuilder.roster import Roster
from listbuilder.validator.army import Army
from listbuilder.validator.cards import settle_cards
from listbuilder.validator.claims import check_prices, check_reading
from listbuilder.validator.costs import settle_costs
from listbuilder.validator.gear import settle_gear
from listbuilder.validator.links import check_links, resolve_links
from listbuilder.validator.options import check_options
from listbuilder.validator.report import Gauge, Report
from listbuilder.validator.resolving import grant_tags, leave_unresolved, resolve
from listbuilder.validator.restrictions import check_restrictions
from listbuilder.validator.sizes import settle_sizes
from listbuilder.validator.spending import check_limit, check_spending
from listbuilder.validator.stats import settle_stats


def check(
    roster: Roster, catalog: Catalog, *, limit: Number | float | None = None, language: str | None = None
) -> Report:
    """Prices the list and finds every problem in it. It reads no file and changes neither argument.

    `limit` takes the place of the list's own, and need not be one that the catalog offers.
    `language` is that of the names in messages.
    """
    start = partial(Army, roster, catalog, None if limit is None else exact(limit), language or roster.language)
    army = start()
    try:
        gauges = _run_phases(army)
    except OverBudgetError:
        army = start()
        gauges = _give_up(army)
    army.budget.left = math.inf  # Whoever holds the report may go on asking what its units allow.
    return Report(army, gauges, _overrides(army))


def _run_phases(army: Army) -> list[Gauge]:
    check_limit(army)
    check_reading(army)
    about_the_file = list(army.problems)

    resolve(army)
    resolve_links(army)
    grant_tags(army)
    settle_sizes(army)
    shortages = settle_gear(army)
    settle_stats(army)
    settle_costs(army)
    settle_cards(army)

    check_options(army, shortages)
    check_links(army)
    gauges = check_spending(army) + check_restrictions(army)
    check_prices(army)

    # Either of these mistakes would set off many other checks, which would tell the player nothing more.
    roster, catalog, named = army.roster, army.catalog, army.roster.catalog
    if named and not is_path(named) and fold(named) not in catalog.lineage_spellings:
        army.problems = []
        message = f'the list is for "{named}", not for {army.local(catalog.name)}'
        army.report("wrong-catalog", message, ("catalog",), help=f'it must be a list for "{catalog.id}"')
    elif not roster.units and not roster.unread:
        army.problems = about_the_file
        army.report("empty-list", "the list has no units", ("units",), help="add a unit")
    return gauges


def _give_up(army: Army) -> list[Gauge]:
    leave_unresolved(army, army.root, army.roster.units, ("units",))
    settle_costs(army)
    message = f"checking this list against its catalog takes more than the limit of {CHECKING_STEPS:,} steps"
    army.report("too-large", message, ("units",), help="shorten the list, or tell the catalog's author")
    return [Gauge(id, one.name, 0, None, None, one, "error") for id, one in army.catalog.resources.items()]


def _overrides(army: Army) -> list[str]:
    roster, catalog, overrides = army.roster, army.catalog, []
    if roster.limit is not None and army.limit is not None and roster.limit != army.limit:
        overrides.append(f"the limit is {show_number(army.limit)}, not the list's {show_number(roster.limit)}")
    named = roster.catalog
    if named and named != catalog.id and not _is_own(named, roster.source, catalog):
        overrides.append(f'the catalog is "{catalog.id}", not the list\'s "{named}"')
    return overrides


def _is_own(named: str, source: Source | None, catalog: Catalog) -> bool:
    """Whether the list names the very catalog that checks it."""
    if not is_path(named):
        return fold(named) in map(fold, catalog.spellings)
    return source is None or leads_to(path_from(Path(source.name).parent, named), catalog.path)
