"""`check` on lists as text, beside the same lists in TOML."""

import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.checking import COMMAND
from benchmarks.figures import Figure, median_times, process
from listbuilder import Roster, Selection, check, load_catalog
from listbuilder.catalog.model import Entry
from listbuilder.formats.text import write_text
from listbuilder.formats.toml_writer import write_toml


def measure(folder: Path) -> Iterator[Figure]:
    checking = partial(process, COMMAND, "check", statuses=(0, 1))
    text, toml = median_times(*map(checking, write_lists(folder, 1000)), rounds=5)
    yield Figure("`check`, 1,000 text lists", text, "the same lists in TOML", toml, most_ratio=2.5)


def write_lists(folder: Path, number: int) -> tuple[Path, Path]:
    """Writes lists of six random units with random sizes and options, as text with prices and as TOML."""
    catalog, chance = load_catalog("army-men-combat"), random.Random(number)
    texts, tomls = folder / "as-text", folder / "as-toml"
    texts.mkdir()
    tomls.mkdir()
    for index in range(number):
        units = tuple(_random_unit(unit, chance) for unit in chance.choices(list(catalog.units.values()), k=6))
        roster = Roster(catalog=catalog.id, player=f"Player {index}", limit=300, units=units)
        (texts / f"list-{index}.txt").write_text(write_text(check(roster, catalog)), encoding="utf-8")
        (tomls / f"list-{index}.toml").write_text(write_toml(roster), encoding="utf-8")
    return texts, tomls


def _random_unit(unit: Entry, chance: random.Random) -> Selection:
    sizes = [least for least, _ in unit.size.prices]
    options = tuple(Selection(id=id) for id in unit.options if chance.random() < 0.3)
    size = chance.choice(sizes) if sizes else None
    return Selection(id=unit.id, count=chance.choice([1, 1, 1, 2]), size=size, options=options)
