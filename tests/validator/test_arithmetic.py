"""The validator against a few lines of arithmetic that share nothing with it."""

import random

import pytest

from listbuilder import Roster, Selection, check, load_catalog

SQUADS = {"recruits": 3, "riflemen": 5, "veterans": 8}
SUPPORT = {"machine-gunner": 10, "sniper": 10, "mortar": 20}
VEHICLES = {"jeep": 40, "truck": 60, "apc": 110, "light-tank": 150, "medium-tank": 175, "heavy-tank": 200}
VEHICLES |= {"howitzer": 90, "helicopter": 110, "jet": 150, "bomber": 150}
SQUAD_OPTIONS = {"bayonets": 10, "grenades": 5, "c4": 10, "flamethrower": 10, "bazooka": 10}
VEHICLE_OPTIONS = {"extra-armour": 25, "machine-gun": 10}
ROWS = [{"bayonets"}, {"grenades", "c4"}, {"flamethrower", "bazooka"}, {"extra-armour"}, {"machine-gun"}]


def random_unit(chance):
    id = chance.choice(list(chance.choice([SQUADS, SUPPORT, VEHICLES])))
    offered = list(SQUAD_OPTIONS if id in SQUADS else VEHICLE_OPTIONS if id in VEHICLES else [])
    options = chance.choices(offered, k=chance.choice([0, 0, 1, 2, 3])) if offered else []
    return Selection(
        id=id,
        count=chance.choice([1, 1, 1, 2, 3]),
        size=chance.choice([5, 10]) if id in SQUADS else None,
        options=tuple(Selection(id=option) for option in options),
    )


def price(unit):
    base = SQUADS[unit.id] * unit.size if unit.id in SQUADS else (SUPPORT | VEHICLES)[unit.id]
    return unit.count * (base + sum((SQUAD_OPTIONS | VEHICLE_OPTIONS)[option.id] for option in unit.options))


@pytest.mark.parametrize("seed", range(4))
def test_random_lists(seed):
    chance, catalog, outcomes = random.Random(seed), load_catalog("army-men-combat"), set()
    for _ in range(500):
        units, limit = tuple(random_unit(chance) for _ in range(chance.randint(1, 5))), chance.choice([150, 300])
        broken = {
            "over-limit": sum(map(price, units)) > limit,
            "vehicle-cap": 2 * sum(price(unit) for unit in units if unit.id in VEHICLES) > limit,
            "support-cap": sum(unit.count for unit in units if unit.id in SUPPORT) > 3,
            "too-many-options": any(sum(o.id in row for o in unit.options) > 1 for unit in units for row in ROWS),
        }

        report = check(Roster(limit=limit, units=units), catalog)

        assert report.total == sum(map(price, units))
        assert {problem.code for problem in report.problems} == {code for code in broken if broken[code]}
        assert report.verdict == ("illegal" if any(broken.values()) else "legal")
        outcomes |= {report.verdict, *(problem.code for problem in report.problems)}
    assert outcomes == {"legal", "illegal", *broken}
