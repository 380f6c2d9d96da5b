"""A formula may read any value, in any order. Only a true circle is an error."""

import pytest

from tests.support import catalog_of, codes, report_of


def test_a_tag_may_depend_on_the_size_and_the_largest_size_on_that_tag():
    catalog = catalog_of("""
tags.horde = {}
units.levy = { size = { min = 5, max = "30 if has('horde') else 9" } }
effects.horde = { each = "levy", when = "models >= 10", grants = ["horde"] }
restrictions.hordes = { measure = "count('horde')", max = 1 }
""")
    units = ", ".join(f'{{ unit = "levy", size = {size} }}' for size in (10, 9, 30))
    assert [(problem.code, problem.actual) for problem in report_of(f"units = [{units}]", catalog).problems] == [
        ("hordes", 2)
    ]


def test_a_price_may_read_another_resource_of_the_whole_list():
    catalog = catalog_of("""
resources = { points = {}, base = {} }
units.walker = { cost = { base = 600, points = "600 + total('base') / 100" } }
units.scout = { cost = { base = 200, points = "total('points', 'walker') / 2" } }
""")
    assert report_of('units = [{ unit = "scout" }, { unit = "walker" }]', catalog).totals == {
        "points": 912,
        "base": 800,
    }


def test_a_size_may_read_a_stat_and_gear_may_read_gear():
    catalog = catalog_of("""
stats.crew = {}
gear = { gun = {}, shell = {} }
units.battery = { stats.crew = 3, size = "stat('crew')", gear = [{ shell = "2 * gear('gun')" }, "gun"], options = "loader" }
options.loader.adds.crew = 1
""")
    (unit,) = report_of('units = [{ unit = "battery", options = ["loader"] }]', catalog).units
    assert (unit.size, unit.gear) == (4, {"shell": 8, "gun": 4})


LEADERS = catalog_of("""
stats.morale = {}
links.leader = {}
units.hero = { stats.morale = 9 }
units.squad = { links = "leader", stats.morale = "=target('leader').stat('morale') or 5" }
""")


def test_a_stat_may_read_the_same_stat_of_another_unit():
    report = report_of('units = [{ unit = "squad", links.leader = "Ann" }, { unit = "hero", name = "Ann" }]', LEADERS)
    assert (report.units[0].stats, report.problems) == ({"morale": 9}, [])


def test_a_circle_that_only_this_list_closes_makes_it_illegal():
    units = '{ unit = "squad", name = "A", links.leader = "B" }, { unit = "squad", name = "B", links.leader = "A" }'
    (problem,) = report_of(f"units = [{units}]", LEADERS).problems
    assert (problem.code, "circular" in problem.message) == ("formula-error", True)


def test_a_very_long_chain_is_refused_and_does_not_crash():
    units = ", ".join(f'{{ unit = "squad", name = "{n}", links.leader = "{n - 1}" }}' for n in range(1, 999))
    assert codes(report_of(f'units = [{{ unit = "hero", name = "0" }}, {units}]', LEADERS).problems) == ["too-large"]


def test_an_effect_reads_the_stat_that_it_changes_as_it_was():
    catalog = catalog_of("""
stats.armour = {}
units.tank = { stats.armour = 4, cost = 10 }
effects.worn = { when = "stat('armour') >= 4", adds.armour = -1, cost = -2 }
""")
    report = report_of('units = [{ unit = "tank" }]', catalog)
    assert (report.units[0].stats, report.total, report.problems) == ({"armour": 3}, 8, [])


def test_effects_may_swap_the_tag_that_they_select_by_in_any_order():
    catalog = catalog_of("""
tags = { core = {}, elite = {}, cheap = {} }
units.guard = { tags = "elite", options = "shame" }
options.shame.revokes = "core"
effects.cheap = { each = "core", grants = "cheap" }
effects.drilled = { each = "elite", grants = "core", revokes = "elite" }
""")
    first, second = report_of('units = [{ unit = "guard" }, { unit = "guard", options = ["shame"] }]', catalog).units
    assert (first.labels, second.labels) == ({"guard", "unit", "core", "cheap"}, {"guard", "unit"})


@pytest.mark.parametrize(
    ("key", "formula", "message"),
    [
        ("max", "1 if count('colonel') > 0 else 0", "Guard needs at least one Colonel in the list"),
        ("max", "0 if list.has('spy') else 2", "Guard needs a list without Spy"),
        ("max", "2 * count('colonel')", "Guard needs at least one Colonel in the list"),
        ("max", "1 if limit >= 1000 else 0", "Guard needs a limit ≥ 1000"),
        ("max", "limit // 1000", "the list has 1 × Guard, but the most allowed is 0 (500 // 1000)"),
        (
            "when",
            "list.has('colonel') or 2 <= count('spy')",
            "Guard needs at least one Colonel in the list or at least 2 × Spy in the list",
        ),
        ("when", "list.has('spy') and models >= 5", "Guard needs at least 5 models"),
        ("when", "not (list.has('spy') or stat('rank') < 3)", "Guard needs a list without Spy and Rank ≥ 3"),
        ("when", "total('points', 'colonel') > 50", "Guard needs more than 50 points (Colonel) in the list"),
        ("when", "stat('rank') in (4, 5)", "Guard needs Rank = 4 or Rank = 5"),
        ("when", "count(size > 3)", "the list cannot take Guard here"),
    ],
)
def test_a_refusal_with_no_reason_explains_itself(key, formula, message):
    catalog = catalog_of(
        f'stats.rank = {{}}\nunits = {{ colonel = {{}}, spy = {{}}, guard = {{ stats.rank = 2, {key} = "{formula}" }} }}'
    )
    (problem,) = report_of('limit = 500\nunits = [{ unit = "guard" }, { unit = "spy" }]', catalog).problems
    assert problem.message == message
