"""One mistake gives one problem, with its numbers, its line and a way out."""

import pytest

from tests.support import catalog_of, codes, report_of


def army_men(*units, limit=300):
    return report_of(f'catalog = "army-men-combat"\nlimit = {limit}\nunits = [\n' + ",\n".join(units) + "]")


def test_a_cap_points_at_its_cause_and_the_smallest_way_out():
    (problem,) = army_men('{ unit = "sniper" }', '{ unit = "light-tank", options = ["machine-gun"] }').problems
    assert (problem.actual, problem.allowed, problem.line) == (160, 150, 5)
    assert "(300 / 2)" in problem.message
    assert problem.help == "remove Machine gun from Light tank (-10)"


@pytest.mark.parametrize("options", [["bayonets", "bayonets"], ["grenades", "grenades"], ["bazooka"] * 7])
def test_a_repeated_option_is_one_problem_and_is_charged_in_full(options):
    report = army_men(f'{{ unit = "recruits", size = 5, options = {options} }}')
    assert codes(report.problems) == ["too-many-options"]
    assert report.total == 15 + len(options) * (5 if "grenades" in options else 10)


def test_what_is_known_can_be_too_much_already():
    report = army_men('{ unit = "dragon" }', '{ unit = "jet", count = 3 }')
    assert codes(report.problems) == ["unknown-unit", "over-limit", "vehicle-cap"]
    assert [unit["unit"] for unit in report.to_json()["units"]] == ["dragon", "jet"]
    assert report.fingerprint is None


def test_a_missing_limit_silences_the_caps():
    assert codes(report_of('catalog = "army-men-combat"\nunits = [{ unit = "jet" }]').problems) == ["invalid-limit"]
    assert codes(army_men('{ unit = "jet" }', limit=0).problems) == ["invalid-limit"]


def test_a_friendly_limit_warns_and_still_binds():
    report = report_of('catalog = "army-men-combat"\nlimit = 200\nfriendly = true\nunits = [{ unit = "jet" }]')
    assert codes(report.problems) == ["vehicle-cap", "friendly-limit"]


def test_a_misspelt_member_does_not_also_empty_its_group():
    report = report_of('catalog = "mud-and-blood"\nunits = [{ unit = "group", options = ["riflman"] }]')
    assert [(p.code, p.help) for p in report.problems] == [("unknown-option", 'did you mean "rifleman"?')]


def test_a_wrong_size_does_not_also_warn():
    report = report_of('catalog = "mud-and-blood"\nunits = [{ unit = "heavy-flamethrower", size = 1 }]')
    assert codes(report.problems) == ["invalid-size"]


def test_stated_prices_are_compared_and_never_trusted():
    report = report_of('catalog = "army-men-combat"\nlimit = 150\ntotal = 1\nunits = [{ unit = "jet", cost = 1 }]')
    assert codes(report.problems) == ["vehicle-cap", "price-mismatch", "price-mismatch"]


def test_unread_lines_keep_a_list_illegal():
    report = report_of('catalog = "army-men-combat"\nlimit = 150\nunread = ["Dragon"]\nunits = [{ unit = "jeep" }]')
    assert [(problem.code, problem.line) for problem in report.problems] == [("unread-line", 3)]


def test_names_follow_the_language():
    report = report_of('catalog = "army-men-combat"\nlimit = 150\nunits = [{ unit = "veterans" }]', language="hu")
    assert report.problems[0].message.startswith("Veterán ")


NAMES = catalog_of("""
[units]
tank = { aliases = ["Panzer"], formerly = ["old-tank"] }
big-tank = { name = "Tank", aliases = ["panzer"] }
""")


@pytest.mark.parametrize(
    ("typed", "found"),
    [("tank", "tank"), ("old-tank", "tank"), ("BÍG  tank", "big-tank"), ("Tank", None), ("panzer", None)],
)
def test_an_exact_id_wins_and_several_matches_are_an_error(typed, found):
    report = report_of(f'units = [{{ unit = "{typed}" }}]', NAMES)
    assert (report.units[0].entry and report.units[0].entry.id) == found
    assert codes(report.problems) == ([] if found else ["unknown-unit"])


def test_an_absent_stat_is_measured_as_nothing_and_not_skipped():
    catalog = catalog_of("""
stats.seats = {}
units.cart = { links = ["in"] }
links.in = {}
restrictions.room = { each = "cart", measure = "linked('in').count()", max = "stat('seats')" }
restrictions.big = { each = "cart", measure = "stat('seats')", min = 1, per = "kind" }
restrictions.share = { measure = "count()", max = "limit / 100" }
""")
    report = report_of('units = [{ unit = "cart", name = "A" }, { unit = "cart", links = { in = "A" } }]', catalog)
    assert codes(report.problems) == ["room", "big", "unchecked-restriction"]


def test_units_and_options_have_least_and_most_copies():
    catalog = catalog_of("""
units.king = { min = 1, max = 1, options = ["crown", "mount"] }
units.page = {}
choices.mount = { options = ["horse", "mule"], min = 1 }
options = { crown = { min = 1 }, horse = {}, mule = {} }
""")
    assert codes(report_of('units = [{ unit = "page" }]', catalog).problems) == ["too-few-units"]
    report = report_of('units = [{ unit = "king", count = 2 }]', catalog)
    assert codes(report.problems) == ["too-many-units", "too-few-options", "too-few-options"]


def test_a_ban_reaches_tags_and_nested_options():
    catalog = catalog_of('extends = "mud-and-blood"\nban = ["SMG"]')
    report = report_of('units = [{ unit = "group", options = [{ option = "bomber", options = ["smg"] }] }]', catalog)
    assert codes(report.problems) == ["banned"]
    catalog = catalog_of('extends = "army-men-combat"\nban = ["Vehicles"]')
    assert codes(report_of('limit = 150\nunits = [{ unit = "jeep" }]', catalog).problems) == ["banned"]


def test_defaults_that_multiply_are_stopped():
    levels = "".join(
        f'options.o{n} = {{ options = ["a{n}", "b{n}"] }}\n'
        + "".join(
            f'choices.{side}{n} = {{ options = ["{to}"], default = "{to}" }}\n'
            for side, to in (("a", f"o{n + 1}"), ("b", f"p{n}"))
        )
        + f'options.p{n} = {{ options = ["a{n}"] }}\n'
        for n in range(25)
    )
    catalog = catalog_of(f'units.u = {{ options = ["o0"] }}\noptions.o25 = {{}}\n{levels}')
    assert codes(report_of('units = [{ unit = "u", options = ["o0"] }]', catalog).problems) == ["too-large"]


def test_a_units_bounds_count_it_inside_other_units_too():
    catalog = catalog_of('units.ace = { min = 1, max = 1 }\nunits.group.options = ["ace"]')
    assert report_of('units = [{ unit = "group", options = ["ace"] }, { unit = "group" }]', catalog).problems == []
    report = report_of('units = [{ unit = "group", count = 2, options = ["ace"] }]', catalog)
    assert [(problem.code, problem.actual) for problem in report.problems] == [("too-many-units", 2)]


OVERLAPPING = catalog_of("""
ban = ["cursed"]
tags.cursed = {}
units.a = { size = { min = 1, max = 10, default = 4 }, cost = "10 * size", options = ["c", "d", "big", "hex", "aide"] }
units.b = { options = ["must"] }
units.hero = { max = 1 }
choices = { c.options = ["x", "y"], d.options = ["x", "y", "z"], aide.options = ["hero"], must = { options = ["w"], min = 1 } }
options = { x = {}, y = {}, z = {}, w.min = 1, hex.grants = "cursed", big = { max = "parent.models // 5", when = "parent.models >= 5" } }
restrictions.crowd = { measure = "total('models')", max = 10 }
""")


@pytest.mark.parametrize(
    ("units", "told"),
    [
        ('{ unit = "a", options = ["x", "y"] }', [("too-many-options", "remove 1 of them")]),
        ('{ unit = "a", options = ["hero", "hero"] }', [("too-many-units", "remove 1 of them")]),
        ('{ unit = "a", options = ["big"] }', [("unknown-option", "remove it, or give it what it needs")]),
        ('{ unit = "a", options = ["hex"] }', [("banned", "remove Hex from it")]),
        ('{ unit = "b" }', [("too-few-options", "add 1 × W")]),
        ('{ unit = "a", size = 100 }', [("invalid-size", "make its size 1 to 10")]),
    ],
)
def test_bounds_that_overlap_tell_of_a_mistake_once(units, told):
    report = report_of(f"limit = 100\nunits = [{units}]", OVERLAPPING)
    assert [(problem.code, problem.help) for problem in report.problems] == told


def test_a_wrong_size_does_not_hide_that_the_rest_is_too_much():
    report = report_of('limit = 100\nunits = [{ unit = "a", size = 11 }, { unit = "a", count = 3 }]', OVERLAPPING)
    assert codes(report.problems) == ["invalid-size", "over-limit", "crowd"]


@pytest.mark.parametrize(
    "text",
    ['units.a.cost = "limit / 10"', 'units.a.when = "limit > 5"', 'units.a = {}\nrestrictions.r.require = "limit > 5"'],
)
def test_what_fails_for_want_of_a_limit_says_so(text):
    (problem,) = report_of('units = [{ unit = "a" }]', catalog_of(text)).problems
    assert problem.help.startswith("give the list a limit")


def test_a_bound_that_nothing_can_meet_is_not_passed_over():
    catalog = catalog_of(
        'units.a.options = "c"\noptions.x = {}\nchoices.c = { options = "x", min = 1, max = "parent.size - 2" }'
    )
    assert report_of('units = [{ unit = "a" }]', catalog).verdict == "illegal"
