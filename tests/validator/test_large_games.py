"""Factions, forces, shared names and the other keys for large games, beyond the tables of their recipes."""

from dataclasses import replace

import pytest

from listbuilder import FileError, Roster, Selection, check
from listbuilder.formats.toml_updating import update_toml
from listbuilder.formats.toml_writer import write_toml
from tests.recipes import large_game_recipes, recipe_called
from tests.support import catalog_of, codes, report_of, roster_of


def report_in(title, row):
    recipe = recipe_called(title)
    return check(recipe.lists[row][0], recipe.catalog)


@pytest.mark.parametrize(
    ("title", "row", "message"),
    [
        ("A faction", 1, "Salamander is only for Newts, not for Frogs"),
        ("A faction", 3, "the list has no Faction"),
        ("Platoons", 1, 'Sections, for Platoon "A": 5, but the most allowed is 4'),
        ("Platoons", 2, "Section must stand in a force: Platoon"),
        ("Allies", 4, "Other faction, for Allies: this needs Faction ≠ Frogs"),
        ("At most twelve", 1, "Wizard levels: 13 (4 + 4 + 3 + 2), but the most allowed is 12"),
        ("The third copy", 2, "the list comes to 420 points (310 + 110), 20 over the limit of 400"),
        ("Named heroes", 2, "Unique names, for Ada: 2 (1 Ada + 1 Ada), but the most allowed is 1"),
    ],
)
def test_problems_name_their_cause(title, row, message):
    assert report_in(title, row).problems[0].message == message


def test_units_stay_flat_and_know_their_force():
    report = report_in("Platoons", 0)
    assert [unit.force.selection.name for unit in report.units] == ["A", "A", "B", "B"]
    data = report.to_json()
    assert [(unit["unit"], unit["within"]) for unit in data["units"]] == [
        ("officer", 0),
        ("section", 0),
        ("officer", 1),
        ("section", 1),
    ]
    assert [(force["force"], force["name"], force["totals"]) for force in data["forces"]] == [
        ("platoon", name, {"points": 170}) for name in "AB"
    ]


def test_a_revoked_category_gives_way_to_the_granted_one():
    report = report_in("One faction takes", 0)
    assert [(cap.id, cap.actual) for cap in report.caps[1:]] == [("core-share", 20), ("elite-share", 0)]
    assert (report.units[0].category.id, report_in("One faction takes", 1).units[0].category.id) == ("core", "elite")


def test_each_copy_has_its_own_price():
    assert [unit.line_total for unit in report_in("The third copy", 0).units] == [100, 100, 110]


def test_profiles_are_in_the_json():
    assert report_in("Several profiles", 0).to_json()["units"][0]["profiles"] == {"steed": {"move": 8, "strength": 3}}


@pytest.mark.parametrize("recipe", large_game_recipes(), ids=lambda recipe: recipe.title)
def test_lists_are_saved_whole_and_keep_their_fingerprint(recipe):
    for roster, _ in recipe.lists:
        saved = write_toml(roster)
        assert roster_of(saved) == roster
        updated = update_toml(
            "# Mine\n" + write_toml(Roster(units=roster.units[:1])), replace(roster, units=roster_of(saved).units)
        )
        assert (roster_of(updated.text), updated.has_moved_comments) == (roster, False)
        shuffled = replace(roster, units=roster.units[::-1], forces=roster.forces[::-1], options=roster.options[::-1])
        assert check(shuffled, recipe.catalog).fingerprint == check(roster, recipe.catalog).fingerprint


ARMY = catalog_of("""
chooses = ["faction"]
choices.faction = { options = ["frogs", "newts"], min = 1 }
choices.doctrine.options = ["ambush", "siege"]
options = { frogs.options = ["doctrine"], newts = {}, ambush = {}, siege = {} }
forces.company = { cost = 5, min = 1 }
forces.platoon = { within = ["company"], max = 2, min = 1 }
forces.allies = { options = ["faction"], within = ["list", "company"] }
units.section = { cost = 10 }
units.lurker = { cost = 10, factions = ["ambush"] }
units.flag = { within = ["list"] }
units.medic = { when = "force.has('section')" }
units.frog-king = { min = 1, factions = ["siege"] }
""")
FORCES = '{ force = "company" }, { force = "platoon", name = "A", within = "company" }'


def army(units, forces=FORCES, options='"frogs"'):
    return report_of(f"options = [{options}]\nforces = [{forces}]\nunits = [{units}]", ARMY)


@pytest.mark.parametrize(
    ("units", "forces", "errors"),
    [
        ('{ unit = "section", within = "a" }, { unit = "flag" }', FORCES, []),
        ('{ unit = "flag", within = "A" }', FORCES, ["wrong-force"]),
        ('{ unit = "section", within = "platoon" }', FORCES, []),
        ('{ unit = "section", within = "B" }, { unit = "section", within = "B" }', FORCES, ["unknown-force"]),
        ('{ unit = "section" }', "", ["too-few-forces"]),
        ('{ unit = "section" }', '{ force = "company" }', ["too-few-forces"]),
        ('{ unit = "section" }', FORCES + ', { force = "platoon" }', ["wrong-force"]),
        ('{ unit = "section" }', FORCES + ', { force = "platoon", within = "company" }' * 2, ["too-many-forces"]),
        (
            '{ unit = "section", within = "A" }',
            FORCES + ', { force = "platoon", name = "a", within = "company" }',
            ["unknown-force"],
        ),
        ('{ unit = "section", within = "X" }', FORCES + ', { force = "regiment", name = "X" }', ["unknown-force"]),
        (
            '{ unit = "section" }',
            FORCES + ', { force = "allies", name = "X", within = "X", options = ["newts"] }',
            ["unknown-force"],
        ),
        ('{ unit = "section", within = "A" }, { unit = "medic", within = "A" }', FORCES, []),
        ('{ unit = "section" }, { unit = "medic", within = "A" }', FORCES, ["unknown-unit"]),
    ],
)
def test_forces_nest_and_each_mistake_is_one_problem(units, forces, errors):
    assert codes(army(units, forces).problems) == errors


def test_a_force_costs_what_it_holds_and_its_own_price():
    report = army('{ unit = "section", count = 2, within = "A" }, { unit = "section" }')
    assert ([force.line_total for force in report.forces], report.total) == ([25, 20], 35)


def test_a_doctrine_goes_with_its_faction_and_does_not_reach_the_allies():
    ambush, allied = (
        '{ option = "frogs", options = ["ambush"] }',
        FORCES + ', { force = "allies", options = ["newts"] }',
    )
    assert army('{ unit = "lurker", within = "A" }', allied, ambush).problems == []
    assert codes(army('{ unit = "lurker", within = "allies" }', allied, ambush).problems) == ["wrong-faction"]


def test_a_required_unit_is_required_only_of_its_faction():
    assert codes(army('{ unit = "section" }', options='{ option = "frogs", options = ["siege"] }').problems) == [
        "too-few-units"
    ]


def test_the_fingerprint_knows_factions_and_forces_but_not_their_names():
    first = army('{ unit = "section", within = "A" }').fingerprint
    assert army('{ unit = "section", within = "Z" }', FORCES.replace('"A"', '"Z"')).fingerprint == first
    assert army('{ unit = "section", within = "company" }').fingerprint != first
    assert army('{ unit = "section", within = "A" }', options='"newts"').fingerprint != first


def test_a_force_cannot_have_a_count():
    with pytest.raises(ValueError, match="count"):
        Roster(forces=(Selection(id="company", count=2),))
    with pytest.raises(FileError, match="count"):
        roster_of('forces = [{ force = "company", count = 2 }]')


SHARED = catalog_of("""
units.king = { cost = 30 }
units.queen = { cost = 30 }
units.royal-spears = { name = "Spears", cost = 10, when = "list.has('king')", options = ["big-flag", "small-flag"] }
units.noble-spears = { name = "Spears", cost = 12, when = "list.has('queen')" }
options.big-flag = { name = "Flag", cost = 2, when = "count('king') > 1" }
options.small-flag = { name = "Flag", cost = 1, when = "count('king') == 1" }
""")


@pytest.mark.parametrize(
    ("units", "meant"),
    [
        ('{ unit = "Spears" }, { unit = "king" }', ["royal-spears"]),
        ('{ unit = "Spears" }, { unit = "queen" }', ["noble-spears"]),
        ('{ unit = "Spears", options = ["Flag"] }, { unit = "king" }', ["royal-spears", "small-flag"]),
        ('{ unit = "Spears", count = 2, cost = 24 }, { unit = "king" }, { unit = "queen" }', ["noble-spears"]),
        (
            '{ unit = "Spears", options = ["small-flag"] }, { unit = "king" }, { unit = "queen" }',
            ["royal-spears", "small-flag"],
        ),
        ('{ unit = "Spears", cost = 11 }, { unit = "king" }, { unit = "queen" }', [None]),
        ('{ unit = "Spears" }, { unit = "king" }, { unit = "queen" }', [None]),
        ('{ unit = "Spears" }', [None]),
    ],
)
def test_a_shared_name_means_the_one_on_offer_or_at_the_stated_price(units, meant):
    report = report_of(f"units = [{units}]", SHARED)
    assert [one.entry and one.entry.id for one in (report.units[0], *report.units[0].walk())] == meant
    assert codes(report.problems) == ([] if meant[0] else ["unknown-unit"])


NESTED = catalog_of("""
units.lord = { options = ["relics"] }
units.squire = { options = ["relics"], changes = { relics.max = 1, axe.cost = 1, blades.default = "axe" } }
choices = { relics = { options = ["blades", "ring"], min = 1, max = 2 }, blades.options = ["sword", "axe"] }
options = { sword.cost = 20, axe.cost = 15, ring.cost = 10 }
""")


@pytest.mark.parametrize(
    ("unit", "told", "total"),
    [
        ('unit = "lord", options = ["sword", "axe"]', [("too-many-options", "blades")], 35),
        ('unit = "lord", options = ["axe", "ring"]', [], 25),
        ('unit = "lord"', [("too-few-options", "relics")], 0),
        ('unit = "squire"', [], 1),
        ('unit = "squire", options = ["sword", "ring"]', [("too-many-options", "relics")], 30),
    ],
)
def test_choices_nest_and_can_be_changed_where_they_are_offered(unit, told, total):
    report = report_of(f"units = [{{ {unit} }}]", NESTED)
    assert ([(problem.code, problem.subject) for problem in report.problems], report.total) == (told, total)


CHANGED = catalog_of("""
stats.skill = {}
units.guard = { options = ["champion", "mounts"], changes = { champion = { name = "Sergeant", options = ["ring"], stats.skill = 5 }, griffon.max = 0 } }
choices.mounts.options = ["horse", "griffon"]
options = { champion = { stats.skill = 4, options = ["horse"], changes.horse.cost = 7 }, ring.cost = 10, horse = {}, griffon = {} }
""")


def test_a_change_may_rename_an_option_add_to_it_or_withdraw_it():
    report = report_of(
        'units = [{ unit = "guard", options = [{ option = "Sergeant", options = ["ring", "horse"] }] }]', CHANGED
    )
    (champion,) = report.units[0].options
    assert (champion.entry.id, champion.kind, champion.stats, report.total, report.problems) == (
        "champion",
        "Sergeant",
        {"skill": 5},
        17,
        [],
    )
    (problem,) = report_of('units = [{ unit = "guard", options = ["Champion", "griffon"] }]', CHANGED).problems
    assert problem.message == "Guard cannot take Griffon"


def test_formulas_know_the_highest_stat_and_the_forces_around_a_unit():
    catalog = catalog_of("""
stats.rank = {}
forces = { allies = {}, patrol.within = ["allies", "list"] }
units = { general = { stats.rank = 8 }, duke = { stats.rank = 9, cost = 10 } }
restrictions.senior = { each = "general", require = "stat('rank') >= highest('rank', not within('allies'))" }
""")
    forces = 'forces = [{ force = "allies" }, { force = "patrol", name = "A", within = "allies" }, { force = "patrol", name = "B" }]'
    reports = [
        report_of(f'{forces}\nunits = [{{ unit = "general" }}, {{ unit = "duke", within = "{name}" }}]', catalog)
        for name in "AB"
    ]
    assert [[problem.message for problem in report.problems] for report in reports] == [
        [],
        ["Senior, for General: this needs Rank ≥ 9"],
    ]


def test_a_count_cannot_hide_a_dear_copy_under_a_cap():
    catalog = catalog_of("""
units.tank.options = ["gun"]
options.gun.cost = "10 if copy == 1 else 50"
restrictions.cap = { each = "tank", measure = "this.total('points')", max = 30 }
""")
    tank = '{ unit = "tank", options = ["gun"] }'
    assert codes(report_of(f"units = [{tank}, {tank}]", catalog).problems) == ["cap"]
    (problem,) = report_of('units = [{ unit = "tank", count = 2, options = ["gun"] }]', catalog).problems
    assert (problem.severity, problem.help) == ("error", "list them one by one, without a count")


ALLIED = catalog_of("""
chooses = ["faction", "ambush"]
choices.faction = { options = ["frogs", "newts"], min = 1 }
options = { frogs = {}, newts = {}, ambush.factions = ["frogs"] }
forces.allies.options = ["faction"]
units = { lurker.factions = ["ambush"], spears.factions = ["newts"], frog-spears = { name = "Spears", factions = ["frogs"] } }
restrictions.few = { factions = ["newts"], measure = "count('spears')", max = 1 }
""")


@pytest.mark.parametrize(
    ("units", "errors"),
    [
        ('{ unit = "lurker" }, { unit = "spears", count = 2 }', []),
        ('{ unit = "lurker", within = "allies" }', ["wrong-faction"]),
        ('{ unit = "spears", count = 2, within = "allies" }', ["few"]),
    ],
)
def test_allies_have_their_own_factions_rules_and_not_the_lists(units, errors):
    heading = 'options = ["frogs", "ambush"]\nforces = [{ force = "allies", options = ["newts"] }]'
    assert codes(report_of(f"{heading}\nunits = [{units}]", ALLIED).problems) == errors


def test_a_faction_key_is_told_where_it_belongs():
    with pytest.raises(FileError) as error:
        roster_of('faction = "frogs"')
    assert error.value.problems[0].help.endswith('options = ["frogs"]')


RIDES = catalog_of("""
units.platoon = { size = 0, options = ["section"] }
units.section = { size = 5, links = ["rides"] }
units.lorry = {}
links.rides.to = "has('lorry')"
restrictions.seats = { each = "lorry", measure = "linked('rides').models", max = 5 }
""")


def test_a_unit_within_a_unit_may_link_and_that_counts():
    def riding(count, links):
        section = f'{{ option = "section", count = {count}, links = {{ {links} }} }}'
        return report_of(
            f'units = [{{ unit = "platoon", options = [{section}] }}, {{ unit = "lorry", name = "Bess" }}]', RIDES
        )

    assert [codes(riding(count, 'rides = "Bess"').problems) for count in (1, 2)] == [[], ["seats"]]
    assert riding(1, 'rides = "Bess"').fingerprint != riding(1, "").fingerprint


def many_caps(number):
    lines = (
        f"units.u{n} = {{}}\nrestrictions.r{n} = {{ measure = \"count('u{n}')\", max = {1 + n % 2} }}"
        for n in range(number)
    )
    return catalog_of("\n".join(lines) + "\nrestrictions.some = { measure = \"count('u0')\", min = 1 }")


def test_gauges_show_the_few_caps_that_matter_and_the_json_has_all():
    report = report_of('units = [{ unit = "u0" }, { unit = "u1" }, { unit = "u2", count = 2 }]', many_caps(300))
    assert [gauge.id for gauge in report.gauges] == ["points", "r1", "r2", "some"]
    assert len(report.to_json()["caps"]) == 302


def test_restrictions_that_concern_nothing_in_the_list_cost_nothing(monkeypatch):
    catalog, roster = many_caps(600), roster_of('units = [{ unit = "u0" }]')
    check(roster, catalog)
    monkeypatch.setattr("listbuilder.limits.CHECKING_STEPS", 50)
    assert check(roster, catalog).verdict == "legal"
    assert codes(check(roster_of('units = [{ unit = "u1" }]'), catalog).problems) == ["some"]
