"""Rolls the bundled games' attacks die by die, from their rules alone, and compares that with the exact odds.

Nothing here reads a catalog: the units' numbers are written out again, so a slip in a catalog shows as well.
"""

import math
import os
import random
from collections import Counter

import pytest

from tests.odds.support import bundled, odds_of

MATCHUPS = int(os.environ.get("ODDS_MATCHUPS", "40"))
ROLLS = 2500

# Each weapon has its range, its fixed dice, the D6 that are rolled for more, and whether it is an X weapon.
WEAPONS = {
    "rifle": (24, 1, 0, False),
    "sniper-rifle": (36, 1, 0, False),
    "machine-gun": (36, 3, 0, False),
    "autocannon": (48, 3, 0, False),
    "grenades": (12, 0, 1, False),
    "flamethrower": (12, 0, 2, False),
    "c4": (12, 0, 1, True),
    "bazooka": (36, 0, 1, True),
    "mortar": (48, 0, 1, True),
    "rockets": (48, 0, 1, True),
    "gun": (48, 0, 2, True),
    "bombs": (0, 0, 2, True),
}
SUPPORT = {"machine-gunner": "machine-gun", "sniper": "sniper-rifle", "mortar": "mortar"}
VEHICLES = {
    "jeep": (1, None),
    "truck": (1, None),
    "apc": (2, "autocannon"),
    "light-tank": (3, "gun"),
    "medium-tank": (4, "gun"),
    "heavy-tank": (5, "gun"),
    "howitzer": (0, "gun"),
    "helicopter": (2, "machine-gun"),
    "jet": (2, "rockets"),
    "bomber": (1, "bombs"),
}


class Toy:
    """A random unit of Army Men Combat."""

    def __init__(self, chance):
        self.id = chance.choice([*["recruits", "riflemen", "veterans"] * 4, *SUPPORT, *SUPPORT, *VEHICLES])
        self.is_vehicle, self.flies = self.id in VEHICLES, self.id in ("jet", "bomber")
        self.is_aloft = self.flies or self.id == "helicopter"
        self.models, self.options, size = 1, [], []
        if self.is_vehicle:
            self.options = [option for option in ("extra-armour", "machine-gun") if chance.random() < 0.4]
            self.armour = VEHICLES[self.id][0] + ("extra-armour" in self.options)
            self.weapons = [*filter(None, VEHICLES[self.id][1:]), *(one for one in self.options if one in WEAPONS)]
        elif self.id in SUPPORT:
            self.weapons = [SUPPORT[self.id]]
        else:
            self.models = chance.choice([5, 10])
            heavy, thrown = chance.choice([None, "flamethrower", "bazooka"]), chance.choice([None, "grenades", "c4"])
            self.options, size = [*filter(None, (heavy, thrown, chance.choice([None, "bayonets"])))], [str(self.models)]
            self.weapons = [*["rifle"] * (self.models - 1), heavy or "rifle", *filter(None, [thrown])]
        self.written = " ".join([self.id, *size, *self.options])
        self.melee_dice = self.models * (2 if "bayonets" in self.options else 1)

    def passes(self, chance, needs=4):
        passed = chance.randint(1, 6) >= needs
        if self.id == ("recruits" if passed else "veterans"):
            return chance.randint(1, 6) >= needs
        return passed

    def successes(self, chance, dice, needs=4):
        return sum(self.passes(chance, needs) for _ in range(dice))

    def damage(self, chance, hits, facing):
        if hits <= self.successes(chance, self.armour):
            return "none"
        first, second = chance.randint(1, 6), chance.randint(1, 6)
        roll = (
            first if self.is_aloft else {"front": min(first, second), "side": first, "rear": max(first, second)}[facing]
        )
        return "shaken" if roll < 3 else "destroyed" if roll > 4 or self.flies else "immobile"

    def losses(self, chance, hits, dice):
        return min(self.models, max(0, hits - self.successes(chance, dice)))


def shoot(chance, attacker, target, distance, cover, hunkered, facing):
    firing = [one for one in attacker.weapons if WEAPONS[one][0] >= distance + 12 * target.flies]
    if not firing:
        return None
    if "grenades" in firing or "c4" in firing:
        firing.remove("rifle")
    needs = 6 if target.flies else 2 if attacker.id == "sniper" else 4
    hits = Counter()
    for _, fixed, rolled, is_x in map(WEAPONS.get, firing):
        hits[is_x] += attacker.successes(chance, fixed + sum(chance.randint(1, 6) for _ in range(rolled)), needs)
    if target.is_vehicle:
        return {"damage": target.damage(chance, hits[False] // 2 + hits[True] * 2, facing)}
    lost = target.losses(chance, hits.total(), 0 if attacker.id == "sniper" else hits.total() + cover + hunkered)
    is_shaken = lost < target.models and 2 * lost >= target.models
    return {"casualties": lost, "pinned": int(is_shaken and not target.passes(chance))}


def fight(chance, attacker, target, facing, **_):
    if attacker.is_vehicle or target.is_aloft:
        return None
    hits = attacker.successes(chance, attacker.melee_dice + 1)
    if target.is_vehicle:
        return {"damage": target.damage(chance, hits // 2, facing)}
    back = target.successes(chance, target.melee_dice)
    return {"casualties": target.losses(chance, hits, hits), "taken": attacker.losses(chance, back, back)}


def assert_agrees(odds, roll):
    """Each value must come up about as often as its chance says, and one that has no chance never."""
    assert odds.problem is None
    rolls = [roll() for _ in range(ROLLS)]
    assert bool(odds.refusal) == (rolls[0] is None)
    assert {result.step.id for result in odds.results} == set(rolls[0] or ())
    for result in odds.results:
        seen = Counter(one[result.step.id] for one in rolls)
        assert all(result.chances.get(value) for value in seen)
        for value, chance in result.chances.items():
            leeway = 4.5 * math.sqrt(ROLLS * chance * (1 - chance)) + 2
            assert abs(seen[value] - ROLLS * chance) <= leeway, (result.step.id, value)


@pytest.mark.parametrize("seed", range(MATCHUPS))
def test_army_men_combat(seed):
    chance = random.Random(seed)
    attacker, target = Toy(chance), Toy(chance)
    settings = {
        "distance": chance.choice([0, 0, 6, 12, 12, 13, 24, 25, 36, 48]),
        "cover": chance.random() < 0.5,
        "hunkered": chance.random() < 0.3,
        "facing": chance.choice(["front", "side", "rear"]),
    }
    for attack, play in (("shooting", shoot), ("melee", fight)):
        odds = odds_of(bundled("army-men-combat"), attack, attacker.written, target.written, **settings)
        assert_agrees(odds, lambda play=play: play(chance, attacker, target, **settings))


DICE = {"d4": [4], "d6": [6], "d8": [8], "d10": [10], "d12": [12], "d20": [20], "2d10": [10, 10], "d12+d8": [12, 8]}


@pytest.mark.parametrize("seed", range(MATCHUPS // 2))
def test_battlesystem(seed):
    chance = random.Random(seed)
    melee, missile, charge = chance.choice(list(DICE)), *(chance.choice([None, *DICE]) for _ in range(2))
    ad = (f"{missile}*" if missile else "") + (f"[{charge}]" if charge else "") + melee
    figures, enemies = chance.randint(2, 12), chance.randint(2, 20)
    fighting = chance.choice([None, chance.randint(1, figures)])
    armour, toughness = chance.choice(["-", *range(1, 11)]), chance.choice([0.5, 1, 1, 2, 3])
    attack, die = chance.choice([("melee", melee), ("missile", missile), ("charge", charge or melee)])

    def roll():
        if not die:
            return None
        totals = [sum(chance.randint(1, sides) for sides in DICE[die]) for _ in range(fighting or figures)]
        hits = sum((total >= 4) + (total >= 6) + (total >= 10) + (total >= 12) for total in totals)
        left = sum(armour == "-" or chance.randint(1, 10) < armour for _ in range(hits))
        return {"casualties": min(enemies, int(left // toughness))}

    def troops(size):
        stats = f'ad = "{ad}", ar = "{armour}", hits = {toughness}, morale = 10, move = 12'
        return f'{{ unit = "custom-troops", size = {size}, stats = {{ {stats} }} }}'

    settings = {"figures": fighting} if fighting else {}
    assert_agrees(odds_of(bundled("battlesystem"), attack, troops(figures), troops(enemies), **settings), roll)


@pytest.mark.parametrize("seed", range(MATCHUPS // 5))
def test_mud_and_blood(seed):
    chance = random.Random(seed)
    men = {id: chance.randint(1, 3) for id in ("automatic-rifle", "light-machine-gun", "bomber", "rifle-grenadiers")}
    members = ", ".join(f'{{ option = "{id}", count = {count} }}' for id, count in men.items())

    def ones_and_sixes(dice):
        faces = [chance.randint(1, 6) for _ in range(dice)]
        return faces.count(1), faces.count(6)

    def fire():
        weapons = [3] * men["automatic-rifle"] + [4] * men["light-machine-gun"]
        return {"jam": int(any(ones > sixes for ones, sixes in map(ones_and_sixes, weapons)))}

    def throw():
        ones, sixes = ones_and_sixes(men["bomber"])
        return {"run-out": int(ones > sixes)}

    def launch():
        ones, sixes = ones_and_sixes(men["rifle-grenadiers"])
        return {"run-out": int(ones > 0 and ones >= 2 * sixes)}

    for attack, roll in (("automatic-fire", fire), ("grenades", throw), ("rifle-grenades", launch)):
        group = f'{{ unit = "group", options = [{members}] }}'
        assert_agrees(odds_of(bundled("mud-and-blood"), attack, group, "sniper"), roll)
