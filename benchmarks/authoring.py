"""The authors' tools on large catalogs, and a check among many restrictions that do not concern its list."""

import random
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import Figure, median_times, process
from listbuilder import Roster, Selection, check, load_catalog

COMMAND = Path(sys.executable).with_name("listbuilder")
_PILOTS, _UPGRADES, _RESTRICTIONS = 672, 428, 650
_FACTIONS, _SLOTS = 7, 20
_LINT_ALLOWANCE = 3000  # Lint may take this many milliseconds on top of ten times the loading.


def measure(folder: Path) -> Iterator[Figure]:
    path = write_catalog(folder / "restricted.toml", _RESTRICTIONS)
    linting, loading = median_times(process(COMMAND, "catalog", "lint", path), lambda: load_catalog(path), rounds=3)
    name = "`catalog lint`, 1,100 entries and 650 list-wide restrictions"
    yield Figure(name, linting, "10 × loading it + 3 s", 10 * loading + _LINT_ALLOWANCE, most_ratio=1)
    [showing] = median_times(process(COMMAND, "catalog", "show", path), rounds=1)
    yield Figure("`catalog show` on it", showing)

    # These pilots are of one faction, and no restriction names them.
    pilots = [f"pilot-{n}" for n in range(0, 40 * _FACTIONS * 2, _FACTIONS * 2)]
    roster = Roster(limit=10_000, options=(Selection(id="faction-0"),), units=tuple(Selection(id=id) for id in pilots))
    catalogs = load_catalog(path), load_catalog(write_catalog(folder / "unrestricted.toml", 0))
    among_many, among_none = median_times(*(lambda one=one: check(roster, one) for one in catalogs), rounds=201)
    name = "Checking 40 units among 650 restrictions that concern none of them"
    yield Figure(name, among_many, "with no such restrictions", among_none, most_ratio=1.2)


def write_catalog(path: Path, restrictions: int) -> Path:
    """Pilots of seven factions, each with four of twenty upgrade slots. Each restriction makes one entry unique."""
    chance = random.Random(1)
    factions = [f"faction-{n}" for n in range(_FACTIONS)]
    parts = [
        f'id = "{path.stem}"\nchooses = ["faction"]\n[resources.points]\nlimits = [200, 10000]\n',
        f"[stats.initiative]\n[choices.faction]\noptions = {factions}\nmin = 1\n",
        *(f"[options.{faction}]\n" for faction in factions),
    ]
    upgrades = [f"upgrade-{n}" for n in range(_UPGRADES - _FACTIONS)]
    parts += [f"[choices.slot-{n}]\noptions = {upgrades[n::_SLOTS]}\n" for n in range(_SLOTS)]
    for n, id in enumerate(upgrades):
        cost = f"\"{n % 5} + parent.stat('initiative')\"" if n % 10 == 3 else chance.randrange(1, 15)
        parts.append(f"[options.{id}]\ncost = {cost}\n" + (f"factions = ['{factions[n % 7]}']\n" if n % 3 == 0 else ""))
    for n in range(_PILOTS):
        slots = [f"slot-{slot}" for slot in chance.sample(range(_SLOTS), 4)]
        parts.append(
            f"[units.pilot-{n}]\ncost = {chance.randrange(20, 90)}\nfactions = ['{factions[n % _FACTIONS]}']\n"
            f"stats.initiative = {chance.randrange(1, 7)}\noptions = {slots}\n"
        )
    unique = [*(f"pilot-{n}" for n in range(1, _PILOTS, 2)), *upgrades][:restrictions]
    parts += [f"[restrictions.unique-{id}]\nmeasure = \"count('{id}')\"\nmax = 1\n" for id in unique]
    path.write_text("".join(parts), encoding="utf-8")
    return path
