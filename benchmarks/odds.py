"""The whole table of odds for two full lists, and what a plain check pays for a catalog's attacks."""

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import Figure, median_times, process

COMMAND = Path(sys.executable).with_name("listbuilder")
GAME = Path(__file__).parent.parent / "catalogs/army-men-combat"

# These spend 300 points on as many unlike units as they can, since like ones are worked out only once.
_SQUADS = (
    "recruits 5, recruits 5 grenades, recruits 5 c4 bazooka, recruits 10 flamethrower c4 bayonets, sniper, mortar, "
    "riflemen 5 flamethrower, riflemen 5 grenades bazooka, veterans 5 flamethrower grenades, machine-gunner",
    "recruits 5 bazooka, recruits 10 grenades flamethrower, riflemen 5, riflemen 5 c4 flamethrower, "
    "veterans 5 bayonets, sniper, machine-gunner, jeep machine-gun, jeep",
)


def measure(folder: Path) -> Iterator[Figure]:
    examples = [GAME / "examples" / f"{name}.toml" for name in ("green-company", "grey-air-wing")]
    varied = [_write_list(folder / f"varied-{number}.toml", units) for number, units in enumerate(_SQUADS)]
    for name, lists in (("the two 300-point examples", examples), ("two 300-point lists of 10 and 9 units", varied)):
        table, checking = median_times(process(COMMAND, "odds", *lists), process(COMMAND, "check", lists[0]), rounds=9)
        yield Figure(f"`odds`, the whole table for {name}", table, "one `check` command", checking, most_ratio=3)

    commands = (process(COMMAND, "check", examples[0], "--catalog", _copy(folder, keep)) for keep in (True, False))
    with_attacks, without = median_times(*commands, rounds=15)
    yield Figure("`check` under a catalog with attacks", with_attacks, "with none", without, most_ratio=1.05)


def _write_list(path: Path, units: str) -> Path:
    lines = ['catalog = "army-men-combat"', "limit = 300"]
    for id, *rest in map(str.split, units.split(",")):
        size = [f"size = {rest.pop(0)}"] if rest and rest[0].isdigit() else []
        lines += ["[[units]]", f'unit = "{id}"', *size, f"options = {rest}"]
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def _copy(folder: Path, keep_attacks: bool) -> Path:
    """Copies the game under another id, with its attacks or without."""
    main = Path(shutil.copytree(GAME, folder / f"attacks-{keep_attacks}")) / "catalog.toml"
    text = main.read_text("utf-8").replace('id = "army-men-combat"', 'id = "copy"\nformerly = "army-men-combat"')
    main.write_text(text if keep_attacks else text.replace(', "attacks.toml"', ""), encoding="utf-8")
    return main
