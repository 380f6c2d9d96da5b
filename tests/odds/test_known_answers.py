"""The bundled games' odds, against answers that were worked out apart from this program."""

from fractions import Fraction
from functools import partial

import pytest

from listbuilder import check, load_catalog
from listbuilder.catalog.finding import example_files
from listbuilder.intake.opening import read_list
from listbuilder.odds import calculator_for, harm_to_targets, typical_targets
from tests.odds.support import bundled, odds_of, steps_of, unit
from tests.support import ROOT, catalog_of, report_of

near = partial(pytest.approx, abs=5e-7)
AMC, BATTLESYSTEM, MUD = map(bundled, ("army-men-combat", "battlesystem", "mud-and-blood"))
shooting = partial(steps_of, AMC, "shooting")


def test_riflemen_in_the_open():
    steps = shooting("riflemen 5", "riflemen 5", distance=24)
    assert steps["casualties"].mean == Fraction(5, 4)
    assert steps["casualties"].chances[0] == Fraction(243, 1024)
    assert steps["pinned"].chances[1] == near(0.051270)


@pytest.mark.parametrize(
    ("attacker", "target", "settings", "mean"),
    [
        ("riflemen 5", "riflemen 5", {"distance": 24, "cover": True}, 0.868652),
        ("riflemen 5", "riflemen 5", {"distance": 24, "hunkered": True}, 0.868652),
        ("veterans 5", "recruits 10", {"distance": 24}, 2.8125),
        ("sniper", "veterans 5", {"distance": 30, "cover": True}, 5 / 6),
        ("riflemen 10 grenades flamethrower", "riflemen 10", {"distance": 12}, 4.619188),
        ("riflemen 10 grenades flamethrower", "riflemen 10", {"distance": 18}, 2.25),
    ],
)
def test_mean_casualties(attacker, target, settings, mean):
    assert shooting(attacker, target, **settings)["casualties"].mean == near(mean)


def test_damage_to_vehicles():
    damage = shooting("veterans 5 bazooka", "apc", distance=24, facing="front")["damage"].chances
    assert damage == near({"none": 0.036392, "shaken": 0.535338, "immobile": 0.321203, "destroyed": 0.107068})
    damage = shooting("light-tank machine-gun", "jeep extra-armour", distance=30, facing="rear")["damage"].chances
    assert damage["destroyed"] == near(0.535350)


def test_a_flyer_is_further_off():
    assert shooting("machine-gunner", "jet", distance=24)["damage"].chances["destroyed"] == Fraction(1, 81)
    assert odds_of(AMC, "shooting", "machine-gunner", "jet", distance=25).refusal == "no weapon in range"


def test_bombs_attack_at_no_distance():
    assert odds_of(AMC, "shooting", "bomber", "jeep", distance=1).refusal
    assert odds_of(AMC, "shooting", "bomber", "jeep").settings["distance"] == 0


def test_melee():
    steps = steps_of(AMC, "melee", "riflemen 5 bayonets", "riflemen 5")
    assert (steps["casualties"].mean, steps["taken"].mean) == (near(2.706789), Fraction(5, 4))
    assert steps_of(AMC, "melee", "riflemen 5", "jeep").keys().isdisjoint({"taken", "casualties"})
    for attacker, target in (("jeep", "sniper"), ("sniper", "jet"), ("sniper", "helicopter")):
        assert odds_of(AMC, "melee", attacker, target).refusal


def test_battlesystem():
    arrows = steps_of(BATTLESYSTEM, "missile", "longbow-troops 6", "heavy-cavalry 4")["casualties"]
    assert (arrows.mean, arrows.chances[0]) == (near(0.951794), near(0.293046))
    charge = steps_of(BATTLESYSTEM, "charge", "heavy-cavalry 4", "longbow-troops 6")["casualties"]
    assert (charge.mean, charge.chances[6]) == (near(3.825718), near(0.217178))
    some = steps_of(BATTLESYSTEM, "charge", "heavy-cavalry 9", "longbow-troops 6", figures=4)["casualties"]
    assert some.chances == charge.chances
    assert odds_of(BATTLESYSTEM, "missile", "heavy-cavalry 4", "longbow-troops 6").refusal
    assert odds_of(BATTLESYSTEM, "melee", "heavy-cavalry 4", "commander").refusal  # Its stats are blank.


@pytest.mark.parametrize(
    ("attack", "attacker", "chance"),
    [
        ("automatic-fire", "group automatic-rifle rifleman", Fraction(8, 27)),
        ("automatic-fire", "group light-machine-gun", Fraction(421, 1296)),
        ("automatic-fire", "heavy-machine-gun", Fraction(2785, 7776)),
        ("automatic-fire", "group automatic-rifle light-machine-gun", 1 - Fraction(19, 27) * Fraction(875, 1296)),
        ("grenades", '{ unit = "group", options = [{ option = "bomber", count = 4 }] }', Fraction(421, 1296)),
        ("grenades", '{ unit = "group", count = 2, options = [{ option = "bomber", count = 3 }] }', Fraction(8, 27)),
        # With two dice: two 1s, or one 1 beside a 2 to 5.
        (
            "rifle-grenades",
            '{ unit = "group", options = [{ option = "rifle-grenadiers", count = 2 }] }',
            Fraction(9, 36),
        ),
    ],
)
def test_mud_and_blood(attack, attacker, chance):
    assert odds_of(MUD, attack, attacker, "sniper").results[0].chances[1] == chance


def test_hedgerow_uses_a_crew_and_the_better_profile():
    catalog = load_catalog(ROOT / "examples/hedgerow")
    written = 'options = ["mice"]\nforces = [{ force = "warband", name = "A" }]\nunits = [{ unit = "spoon-catapult", within = "A" }]'
    shares = harm_to_targets(report_of(written, catalog).units[0], catalog)
    harm = dict(zip(calculator_for(catalog).rules.targets, shares, strict=True))
    # Gravel is five dice that hit on 5+. Mice have no save, and Ironclaws save on 4+.
    assert harm["mice"] == Fraction(5, 3) / 10
    assert harm["armoured"] == near(5 / 6 / 3, abs=0.002)


@pytest.mark.parametrize(
    "path", [*sorted(ROOT.glob("catalogs/*")), ROOT / "examples/hedgerow"], ids=lambda path: path.name
)
def test_every_example_has_odds_against_itself_and_the_typical_targets(path):
    catalog = load_catalog(path)
    for example in example_files(catalog.path):
        units = check(read_list(example, catalog), catalog).units
        targets = [*units, *(typical.unit for typical in typical_targets(catalog))]
        found = [odds for one in units for other in targets for odds in calculator_for(catalog).between(one, other)]
        assert [odds.problem for odds in found if odds.problem] == []
        assert {sum(step.chances.values()) for odds in found for step in odds.steps} == {1}
        assert all(0 <= odds.harm <= 1 for odds in found if odds.harm)


def test_harm_to_targets():
    def harm(written):
        return harm_to_targets(unit(AMC, written), AMC)

    assert harm("truck") == [0, 0]
    assert harm("sniper")[0] == Fraction(1, 6)
    assert harm("riflemen 5 bazooka")[1] > 2 * harm("riflemen 5")[1]
    assert harm_to_targets(unit(MUD, "heavy-machine-gun"), MUD) == []  # A jam is no harm to the enemy.


def test_house_rules_change_a_ruling_but_no_fingerprint():
    plain = catalog_of('extends = "army-men-combat"')
    changed = catalog_of(
        'extends = "army-men-combat"\nremove = ["units.apc", "rules.hover", "gear.c4"]\nattacks.shooting.steps.needs = 3'
    )
    assert steps_of(changed, "shooting", "sniper", "sniper")["casualties"].mean == Fraction(2, 3)
    assert [typical.target.id for typical in typical_targets(changed)] == ["infantry"]
    only_dice = catalog_of(
        "extends = \"army-men-combat\"\nattacks.shooting.steps.needs = \"lookup('vehicle-damage', 1, 'Result')\""
    )
    assert only_dice.digest == plain.digest
