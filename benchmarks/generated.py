"""A large catalog and lists for it. The same arguments always give the same files."""

import random
from pathlib import Path

from listbuilder import Roster, Selection

UNITS = 2000
_ROLES = ("core", "elite", "hero", "vehicle", "scout")
_HEADER = """
format = 1
id = "generated"
name = "Generated"
version = "1"

[resources.points]
[resources.tokens]
max = "6 + limit // 100"

[stats]
move = {}
armour = {}
range = {}

[restrictions.hero-cap]
measure = "total('points', 'hero')"
max = "limit / 2"

[restrictions.core-share]
measure = "total('points', 'core')"
min = "limit / 20"

[restrictions.heavy-armour]
measure = "count(stat('armour') >= 6)"
max = "2 + limit // 500"

[restrictions.copies]
each = "unit"
per = "kind"
measure = "kind.count()"
max = "(2 if limit <= 1000 else 3) * (2 if has('core') else 1)"

[effects.drilled]
each = "core"
when = "count('hero') >= 2"
cost = -1
"""


def write_catalog(folder: Path) -> Path:
    """2,000 units with five options each: two in a choice, one that nests another, and formulas in most."""
    chance = random.Random(1)
    parts = [_HEADER, *(f"[tags.{role}]\ncategory = true\n" for role in _ROLES)]
    parts += [f"[gear.weapon-{n}]\nstats = {{ range = {6 + n % 7 * 6} }}\n" for n in range(200)]
    for n in range(UNITS):
        weapon = f"weapon-{n % 199}"
        parts.append(f"""
[units.unit-{n}]
name = "{_ROLES[n % 5].title()} company {n}"
tags = ["{_ROLES[n % 5]}"]
size = {{ min = 5, max = 20, default = 5 }}
cost = "{chance.randrange(20, 120, 5)} + {chance.randrange(3, 12)} * (size - 5)"
stats = {{ move = {chance.randrange(4, 12)}, armour = {chance.randrange(1, 6)} }}
gear = ["{weapon}"]
options = ["arms-{n}", "plate-{n}", "leader-{n}"]

[choices.arms-{n}]
options = ["cannon-{n}", "flamer-{n}"]

[options.cannon-{n}]
cost = {chance.randrange(5, 30)}
max = "parent.models // 5"
gear = ["weapon-{n % 199 + 1}"]
replaces = ["{weapon}"]

[options.flamer-{n}]
cost = {chance.randrange(5, 30)}

[options.plate-{n}]
cost = "{chance.randrange(1, 4)} * parent.models"
adds = {{ armour = 1 }}

[options.leader-{n}]
cost = {{ points = {chance.randrange(5, 20)}, tokens = 1 }}
options = ["relic-{n}"]

[options.relic-{n}]
cost = "{chance.randrange(10, 40)} if unit.has('hero') else 10"
""")
    path = folder / "generated.toml"
    path.write_text("".join(parts), encoding="utf-8")
    return path


def roster(units: int) -> Roster:
    """A legal list of five selections a unit, three levels deep."""
    selections = tuple(
        Selection(
            id=f"unit-{n}",
            size=10,
            options=(
                Selection(id=f"cannon-{n}"),
                Selection(id=f"plate-{n}"),
                Selection(id=f"leader-{n}", options=(Selection(id=f"relic-{n}"),)),
            ),
        )
        for n in range(0, 3 * units, 3)
    )
    return Roster(catalog="generated.toml", name="Generated host", limit=250 * units, units=selections)
