from listbuilder.views.odds import gain, unit_odds
from tests.odds.support import bundled, unit
from tests.support import catalog_of

AMC = bundled("army-men-combat")


def test_a_unit_against_the_typical_targets():
    cells = unit_odds(unit(AMC, "jeep machine-gun"), AMC, None)
    assert [cell[:3] for cell in cells] == [
        ("5 Riflemen", "Shooting", "Casualties 0.75, Pinned <1%"),
        ("APC", "Shooting", "Destroyed 4%"),
    ]
    assert [(cell.result, cell.figure) for cell in cells] == [("Casualties", "0.75"), ("Destroyed", "4%")]
    assert cells[0].harm == 0.15
    assert unit_odds(unit(AMC, "sniper"), AMC, "hu")[0][:3] == ("5 lövész", "Lövés", "Veszteség 0.83")


def test_a_gain_names_only_what_changes():
    assert gain(unit(AMC, "jeep"), unit(AMC, "jeep extra-armour"), AMC, None) == ""
    assert gain(unit(AMC, "jeep"), unit(AMC, "jeep machine-gun"), AMC, None).startswith(
        "Shooting against 5 Riflemen: Casualties – → 0.75. "
    )
    assert "Shooting" not in gain(unit(AMC, "riflemen 5"), unit(AMC, "riflemen 5 bayonets"), AMC, None)


def test_faulty_or_missing_attacks_give_nothing():
    for rules in ('remove = ["attacks"]', 'attacks.melee.steps.needs = "2d6"'):
        catalog = catalog_of(f'extends = "army-men-combat"\n{rules}')
        assert unit_odds(unit(catalog, "sniper"), catalog, None) == []
