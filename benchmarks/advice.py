"""Times `fix`, `complete` and `never_legal`. The slowest list of each set counts."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks import generated
from benchmarks.figures import Figure, median_times
from listbuilder import Catalog, Report, Roster, Selection, check, load_catalog
from listbuilder.advice import Advice, complete, fix, never_legal
from listbuilder.editing.edits import recheck
from listbuilder.roster.collection import ModelCollection

_LISTS = 60
_ROUNDS = 3


def measure(folder: Path) -> Iterator[Figure]:
    game, chance = load_catalog("army-men-combat"), random.Random(1)
    armies = [_army(game, chance, number) for number in range(_LISTS)]
    broken = [report for army in armies if (report := _broken(army, chance)).verdict != "legal"]
    yield _slowest(
        f"`fix`, slowest of {len(broken)} Army Men Combat lists within three edits of legal", fix, broken, 1000
    )
    begun = [_with_units(army, army.roster.units[: chance.randrange(len(army.units))]) for army in armies]
    begun += [check(Roster(), game, limit=limit) for limit in (151, 299, 302)]  # No list can reach these.
    yield _slowest(f"`complete`, slowest of {len(begun)} Army Men Combat lists", complete, begun, 1000)
    box = ModelCollection(owned={"infantry": 24, "light-tank": 1})
    # These need up to a dozen edits, and may use the whole budget.
    owning = [check(report.roster, game, collection=box) for report in broken[:20]]
    yield _slowest(f"`fix`, slowest of {len(owning)} Army Men Combat lists with a collection", fix, owning, 1000)

    large = load_catalog(generated.write_catalog(folder))
    roster = generated.roster(40)
    total = check(roster, large).total
    over = [check(roster, large, limit=total - excess) for excess in (10, 333, 1500)]
    yield _slowest("`fix`, slowest of 3 lists of 200 selections, on 2,000 units", fix, over, 3000)
    unfinished = [check(roster, large), check(Roster(limit=2000), large)]
    yield _slowest("`complete`, an empty list or 200 selections, on 2,000 units", complete, unfinished, 3000)
    [taken] = median_times(lambda: never_legal(large, 2000), rounds=_ROUNDS)
    yield Figure("What can never be fielded, of 2,000 units", taken, most_value=3000)


def _slowest(name: str, search: Callable[[Report], Advice], reports: Sequence[Report], target: int) -> Figure:
    """Finds the list on which the search is slowest, and then times that one with care."""

    def once(report: Report) -> float:
        start = time.perf_counter()
        if not search(report).suggestions:
            raise RuntimeError(f"nothing was suggested for {report}")
        return time.perf_counter() - start

    slowest = max(reports, key=once)
    [taken] = median_times(partial(search, slowest), rounds=_ROUNDS)
    return Figure(name, taken, most_value=target)


def _army(game: Catalog, chance: random.Random, number: int) -> Report:
    """Builds a random legal list. Every third is a horde of small squads, which gives a search the most to try."""
    empty = check(Roster(limit=chance.choice([150, 300, 300])), game)
    if number % 3:
        return chance.choice(complete(empty, seed=number).suggestions).report
    army = empty
    for _ in range(40):
        options = [chance.choice(group) for group in (["bayonets"], ["grenades", "c4"], ["bazooka", "flamethrower"])]
        taken = tuple(Selection(id=id) for id in options if chance.random() < 0.2)
        squad = Selection(id=chance.choice(["recruits", "recruits", "riflemen"]), size=5, options=taken)
        larger = _with_units(army, (*army.roster.units, squad))
        army = larger if larger.verdict == "legal" else army
    return army


def _broken(army: Report, chance: random.Random) -> Report:
    """Makes three mistakes in the list, each of which one edit undoes."""
    units = list(army.roster.units)
    for _ in range(3):
        index, mistake = chance.randrange(len(units)), chance.randrange(6)
        unit = units[index]
        if mistake < 3 or unit.count > 1 or unit.id not in army.catalog.units:
            entry = chance.choice(list(army.catalog.units.values()))
            units.append(Selection(id=entry.id, size=10 if entry.size.prices else None))
        elif mistake == 3:
            extra = Selection(id=chance.choice(["bayonets", "c4", "bazooka", "machine-gun"]))
            units[index] = replace(unit, options=(*unit.options, extra))
        else:
            units[index] = replace(unit, size=7) if mistake == 4 else replace(unit, id=unit.id + "z")
    return _with_units(army, tuple(units))


def _with_units(report: Report, units: tuple[Selection, ...]) -> Report:
    return recheck(report, replace(report.roster, units=units))
