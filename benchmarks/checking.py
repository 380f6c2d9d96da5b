"""`check`, as a command and as a function."""

import random
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks import generated
from benchmarks.figures import Figure, median_times, process
from listbuilder import check, load_catalog
from listbuilder.catalog.finding import BUNDLED_FOLDER

COMMAND = Path(sys.executable).with_name("listbuilder")
FLOOR = """
import pathlib, sys, tomllib, pydantic
class Roster(pydantic.BaseModel):
    catalog: str
path = pathlib.Path(sys.argv[1])
for file in path.iterdir() if path.is_dir() else [path]:
    tomllib.loads(file.read_text("utf-8"))
"""
PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024))
"""
UNITS = (
    'unit = "riflemen"\nsize = 10\noptions = ["bayonets", "grenades"]',
    'unit = "veterans"\nsize = 5\noptions = ["bazooka"]',
    'unit = "recruits"\nsize = 10',
    'unit = "machine-gunner"',
    'unit = "sniper"',
    'unit = "jeep"\noptions = ["machine-gun"]',
    'unit = "apc"',
)


def measure(folder: Path) -> Iterator[Figure]:
    checking = partial(process, COMMAND, "check", statuses=(0, 1))

    def against_floor(path: Path, rounds: int) -> list[float]:
        return median_times(checking(path), process(sys.executable, "-c", FLOOR, path), rounds=rounds)

    one, floor = against_floor(BUNDLED_FOLDER / "army-men-combat/examples/green-company.toml", 21)
    yield Figure("`check`, one list", one, "pydantic and parsing", floor, most_ratio=1.5)
    some, many = _write_lists(folder / "some", 1000), _write_lists(folder / "many", 10_000)
    thousand, floor = against_floor(some, 5)
    yield Figure("`check`, 1,000 lists", thousand, "pydantic and parsing", floor, most_ratio=2.5)
    ten_thousand, thousand = median_times(checking(many), checking(some), rounds=3)
    yield Figure("`check`, 10,000 lists", ten_thousand, "1,000 lists", thousand, most_ratio=10)
    peak = max(_peak_megabytes(COMMAND, "check", many, "--format", form) for form in ("text", "json", "csv"))
    yield Figure("Peak memory, 10,000 lists", peak, most_value=300, unit="MB")

    path = generated.write_catalog(folder)
    loading, parsing = median_times(lambda: load_catalog(path), lambda: tomllib.loads(path.read_text()), rounds=5)
    yield Figure("Loading 2,000 units and 10,000 options", loading, "tomllib alone", parsing, most_value=1000)
    catalog, rosters = load_catalog(path), [generated.roster(units) for units in (4, 40, 400)]
    small, medium, large = median_times(
        *(lambda roster=roster: check(roster, catalog) for roster in rosters), rounds=51
    )
    yield Figure("Checking 200 selections on it", medium, "20 selections", small, most_value=10)
    # Ten times the work, with room for the memory caches that it outgrows.
    yield Figure("Checking 2,000 selections", large, "200 selections", medium, most_ratio=13)


def _write_lists(folder: Path, number: int) -> Path:
    """Six units each, at random, so that many are illegal."""
    chance = random.Random(number)
    folder.mkdir()
    for index in range(number):
        units = "".join(f"\n[[units]]\n{unit}\n" for unit in chance.choices(UNITS, k=6))
        text = f'catalog = "army-men-combat"\nplayer = "Player {index}"\nlimit = 300\n{units}'
        (folder / f"list-{index}.toml").write_text(text, encoding="utf-8")
    return folder


def _peak_megabytes(*command: object) -> float:
    return int(subprocess.check_output([sys.executable, "-c", PEAK, *map(str, command)])) / 1e6
