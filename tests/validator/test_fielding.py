"""Stats, gear, costs, rules and links as they end up."""

import pytest

from tests.support import catalog_of, codes, report_of

STATS = catalog_of("""
[stats]
speed = { type = "whole", min = 1, suffix = "″" }
charge = {}
[rules]
fast = { when = "stat('speed') > 10" }
[units.horse]
stats = { speed = 6, charge = "=2 * stat('speed')" }
blanks = ["speed"]
rules = ["fast"]
options = ["shoes", "wings", "spurs"]
[options]
shoes = { adds = { speed = 1 }, max = 3 }
wings = { sets = { speed = 10 } }
spurs = { sets = { speed = "=parent.stat('speed') * 2" }, max = 2 }
[effects.rain]
when = "stat('speed') > 20"
adds = { charge = -5 }
cost = -1
[tracks.wounds]
boxes = "stat('speed') / 2"
""")


def horse(rest):
    return report_of(f'units = [{{ unit = "horse", {rest} }}]', STATS)


@pytest.mark.parametrize("options", [["shoes", "wings"], ["wings", "shoes"]])
def test_a_changed_stat_remembers_its_causes_whatever_their_order(options):
    (unit,) = horse(f"options = {options}").units
    assert unit.stats == {"speed": 11, "charge": 22}
    assert unit.changes == {"speed": (6, ("Wings", "Shoes"))}
    assert [use.rule.id for use in unit.rules] == ["fast"]
    assert [boxes for _, boxes in unit.tracks] == [5]


@pytest.mark.parametrize("options", ['"spurs", "spurs"', '{ option = "spurs", count = 2 }'])
def test_a_count_does_what_repeating_does(options):
    report = horse(f"options = [{options}]")
    assert (report.units[0].stats, report.total) == ({"speed": 24, "charge": 43}, -1)


@pytest.mark.parametrize("written", ["8", '"8"', "'8\"'", '"8 ″"', "8.0"])
def test_a_filled_in_stat_feeds_the_others(written):
    assert horse(f"stats = {{ Speed = {written} }}").units[0].stats == {"speed": 8, "charge": 16}


@pytest.mark.parametrize(
    "stats", ["speed = 0", 'speed = "12/6"', "speed = 1.5", 'speed = "quick"', "charge = 3", "sped = 3"]
)
def test_a_bad_stat_is_one_problem(stats):
    assert codes(horse(f"stats = {{ {stats} }}").problems) == ["invalid-stat"]


@pytest.mark.parametrize(
    ("written", "parts"),
    [
        ("D6 * [d10] d12+d8", {"missile": "d6", "charge": "d10", "melee": "d12+d8"}),
        ("2d10", {"melee": "2d10"}),
        ("d6*", None),
        ("[d6]", None),
        ("d6*d6*d6", None),
        ("[" * 5000, None),
    ],
)
def test_a_stat_with_forms_is_split_into_its_parts(written, parts):
    report = report_of(f'catalog = "battlesystem"\nunits = [{{ unit = "commander", stats = {{ ad = "{written}" }} }}]')
    stats = report.units[0].stats
    assert {part: stats[part] for part in ("missile", "charge", "melee") if part in stats} == (parts or {})
    assert report.verdict == ("legal" if parts else "illegal")


GEAR = catalog_of("""
[gear]
rifle = {}
gun = {}
[units.group]
size = 0
options = ["team", "rifleman"]
[options]
team = { size = 2, max = "any", gear = [{ gun = 1 }, "rifle"], options = ["kit"] }
rifleman = { size = 1, max = "any", gear = ["rifle"] }
kit = { options = ["swap"], cost = "this.total('points', 'swap') / 2" }
swap = { replaces = ["rifle"], max = "any", cost = 3 }
""")


def group(swaps):
    team = f'{{ option = "team", count = 2, options = [{{ option = "kit", options = {["swap"] * swaps} }}] }}'
    return report_of(f'units = [{{ unit = "group", options = [{team}, {{ option = "rifleman", count = 3 }}] }}]', GEAR)


def test_counts_multiply_a_whole_subtree():
    report = group(swaps=1)
    assert (report.units[0].models, report.units[0].gear, report.total) == (7, {"gun": 2, "rifle": 5}, 9)


def test_a_team_cannot_give_up_its_neighbours_gear():
    assert codes(group(swaps=3).problems) == ["too-many-options"]


LINKS = catalog_of("""
links.boss = { to = "has('chief')", max = 2, required = true }
units = { chief = {}, mob = { links = ["boss"] } }
""")


@pytest.mark.parametrize(
    ("units", "mention"),
    [
        ('{ unit = "chief", name = "Ög" }, { unit = "mob", count = 2, links = { Boss = "og" } }', None),
        ('{ unit = "chief", name = "Og" }, { unit = "mob", count = 3, links = { boss = "Og" } }', "most allowed is 2"),
        ('{ unit = "chief", name = "Og", count = 2 }, { unit = "mob", links = { boss = "Og" } }', "there are 2"),
        ('{ unit = "mob", name = "Og", links = { boss = "Og" } }', "itself"),
        ('{ unit = "chief", name = "Og" }, { unit = "mob", links = { bos = "Og" } }', 'no link "bos"'),
        ('{ unit = "mob" }', "needs"),
    ],
)
def test_links(units, mention):
    problems = report_of(f"units = [{units}]", LINKS).problems
    assert [(problem.code, mention in problem.message) for problem in problems] == [("invalid-link", True)] * bool(
        mention
    )


@pytest.mark.parametrize(("written", "value"), [("6/12″", "6/12″"), ("1/2", "1/2"), ("+1", "+1"), ("12″", 12)])
def test_text_that_only_looks_like_a_number_stays_as_written(written, value):
    catalog = catalog_of(f'stats.x.suffix = "″"\nunits.a.stats.x = "{written}"')
    assert report_of('units = [{ unit = "a" }]', catalog).units[0].stats == {"x": value}


@pytest.mark.parametrize(
    "use", ["restrictions.r.require = \"count(stat('save') < 5) == 0\"", "effects.e.adds.save = 1"]
)
def test_a_number_left_as_text_does_not_fail_in_silence(use):
    catalog = catalog_of(f'stats.save = {{}}\nunits.a.stats.save = "4+"\n{use}')
    assert codes(report_of('units = [{ unit = "a" }]', catalog).problems) == ["formula-error"]
