"""Checking rosters of BattleScribe data, on a generated game of real shape.

To measure real data, set BATTLESCRIBE_DATA to its folder and BATTLESCRIBE_ROSTER to a large roster of it.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.figures import Figure, median_times, process
from listbuilder import check, load_catalog, read_list
from tests.battlescribe import builder

COMMAND = Path(sys.executable).with_name("listbuilder")

b: Any = builder  # The tests' builder has no annotations.

_PARSE = "import sys, xml.etree.ElementTree as tree; kept = [tree.parse(path) for path in sys.argv[1:]]"
# A process of its own runs the command, so that the peak is that of no other.
_PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], capture_output=True); "
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)
_UNITS, _WEAPONS, _RELICS, _KEYWORDS = 440, 900, 60, 120  # These give about 7 MB, all of it in one faction's files.
_ROLES = ("Leader", "Troops", "Support", "Beasts")
_PROSE = "Each time that this unit fights, roll one die for every model in it, and note the highest result. " * 3


def measure(folder: Path) -> Iterator[Figure]:
    if given := os.environ.get("BATTLESCRIBE_DATA"):
        data, path = Path(given).resolve(), Path(os.environ["BATTLESCRIBE_ROSTER"])
    else:
        data, path = _write_game(folder)
    files = sorted(file for file in data.iterdir() if file.suffix in (".gst", ".cat"))
    size = sum(file.stat().st_size for file in files) / 1e6
    parse, checking = (sys.executable, "-c", _PARSE, *files), (COMMAND, "check", path, "--catalog", data)
    cold, floor = median_times(process(*checking, statuses=(0, 1)), process(*parse), rounds=5)
    yield Figure(f"`check` of a roster on {size:.1f} MB of data", cold, "parsing that XML", floor, most_ratio=3)

    game = load_catalog(data)
    roster = read_list(path, game)
    name = f"Checking its {check(roster, game).selection_count} selections again"
    (again,) = median_times(lambda: check(roster, game), rounds=30)
    yield Figure(name, again, most_value=15)

    (batch := folder / "rosters").mkdir()
    for number in range(100):
        # Spaces at the end make each file differ, so that none can be skipped as a copy.
        (batch / f"player-{number}{path.suffix}").write_bytes(path.read_bytes() + b" " * number)
    many = (COMMAND, "check", batch, "--catalog", data)
    (hundred,) = median_times(process(*many, statuses=(0, 1)), rounds=1)
    yield Figure("`check` of 100 such rosters", hundred, "100 single commands", 100 * cold, most_ratio=0.25)
    yield Figure(
        "Peak memory for those 100", _peak(*many), "parsing that XML", _peak(*parse), most_value=400, unit="MB"
    )


def _peak(*command: object) -> float:
    result = subprocess.run([sys.executable, "-c", _PEAK, *map(str, command)], capture_output=True, check=True)
    return int(result.stdout) / (1e6 if sys.platform == "darwin" else 1e3)


def _write_game(folder: Path) -> tuple[Path, Path]:
    """Writes the data, and a legal roster of 200 selections."""
    slots = [b.slot(role, b.between(1, 9)) for role in _ROLES]
    keywords = [b.category(f"Keyword {number}", b.at_most(30, "roster", deep=True)) for number in range(_KEYWORDS)]
    system = b.system(
        "Long War",
        b.cost_type("pts"),
        b.cost_type("Power"),
        map(b.category, _ROLES),
        keywords,
        b.force_entry("Host", slots),
    )
    relics = b.group("Relics", b.at_most(1), b.at_most(3, "roster", deep=True), map(_relic, range(_RELICS)))
    armoury = b.catalogue("Armoury", b.shared(relics, *map(_weapon, range(_WEAPONS))), library=True)
    links = [b.link(f"Unit {number}", b.primary(_ROLES[number % 4])) for number in range(_UNITS)]
    faction = b.catalogue("Folk", b.catalogue_link("Armoury"), links, b.shared(*map(_unit, range(_UNITS))))
    data = b.Data(system, armoury, faction)
    roster = data.roster(b.force("Host", "Folk", *map(_pick, range(0, 20 * 7, 7))), b.cost_limit(5000))
    (path := folder / "army.ros").write_bytes(b.as_xml(roster))
    return data.write(folder / "data"), path


def _weapon(number: int) -> object:
    stats = b.profile(f"Weapon {number}", "Weapon", {"Range": "12", "Shots": "2", "Damage": "1", "Notes": _PROSE[:90]})
    return b.entry(f"Weapon {number}", b.cost(number % 4), b.cost(0, "power"), stats)


def _relic(number: int) -> object:
    hide = b.hidden_if(b.conditions("and", b.lacks("leader", "force"), b.is_a(f"keyword-{number}", "ancestor")))
    return b.entry(f"Relic {number}", hide, b.at_most(1, "roster", deep=True), b.rule(f"Charm {number}", _PROSE))


def _arms(unit: int, model: int) -> list[str]:
    return [f"Weapon {(unit * 3 + model * 5 + step) % _WEAPONS}" for step in range(5)]


def _model(unit: int, number: int) -> object:
    id, (fixed, *choices) = f"{unit}-{number}", _arms(unit, number)
    links = [b.link(name, b.at_most(1), id=f"{id}-{step}") for step, name in enumerate(choices)]
    change = b.modifier("increment", "wounds", 1, b.has("relics", "self"))
    return b.model(
        f"Model {id}",
        b.cost(10),
        b.at_least(1),
        b.at_most(4, id=f"most-{id}"),
        b.modifier("increment", f"most-{id}", 1, b.repeat(5, "model")),
        b.profile(f"Model {id}", "Model", {"Move": "6", "Skill": "3+", "Wounds": "2", "Save": "4+"}, change),
        b.link(fixed, b.between(1, 1), id=f"fixed-{id}"),
        b.group("Arms", b.between(1, 1), links, id=f"arms-{id}"),
    )


def _unit(number: int) -> object:
    return b.unit(
        f"Unit {number}",
        b.cost(3, "power"),
        b.at_most(3, "roster", deep=True),
        [b.tagged(f"Keyword {(number + step * 11) % _KEYWORDS}") for step in range(5)],
        b.modifier("increment", "power", 2, b.condition("atLeast", 6, "model", "self")),
        b.hidden_if(b.is_a("another", "primary-catalogue")),
        b.rule(f"Drill {number}", _PROSE),
        b.group_link("Relics", id=f"relics-{number}"),
        [_model(number, model) for model in range(3)],
    )


def _pick(unit: int) -> object:
    return b.pick(f"Unit {unit}", *(b.pick(f"Model {unit}-{n}", *_arms(unit, n)[:2], count=n + 1) for n in range(3)))
