"""A rule that does not apply for want of a limit, or because its id is misspelt, must not pass a list in silence."""

import pytest

from tests.support import catalog_of, codes, report_of

UNIT = 'units.a = { options = ["c"] }\noptions.x = {}\nchoices.c.options = ["x"]\n'
LIST = 'units = [{ unit = "a", options = ["x"] }]'


@pytest.mark.parametrize(
    "text",
    [
        UNIT + 'restrictions.r = { measure = "count()", max = "limit / 100" }',
        UNIT + 'restrictions.r = { measure = "count(\'a\')", min = "limit / 1000" }',
        UNIT + 'restrictions.r = { measure = "count() / limit", max = 1 }',
        UNIT + 'restrictions.r = { when = "limit < 500", require = false }',
        UNIT + 'restrictions.r = { require = "not limit < 500" }',
        UNIT + 'restrictions.r = { each = "a", measure = "kind.count()", max = "2 if limit <= 1000 else 3" }',
        UNIT + 'effects.r = { when = "limit < 500", cost = 5 }',
        UNIT + 'resources.points.max = "limit / 2"',
        UNIT + 'choices.c.max = "limit // 500"',
        UNIT + 'units.b.min = "limit // 2000"',
        UNIT.replace("x = {}", 'x.max = "limit // 500"'),
        UNIT.replace("a = {", 'a = { size = { default = 1, max = "limit / 100" },'),
    ],
)
def test_a_rule_that_needs_the_missing_limit_is_a_warning(text):
    catalog = catalog_of(text)
    report = report_of(LIST, catalog)
    assert (report.verdict, codes(report.problems)) == ("legal", ["unchecked-restriction"])
    assert report_of(LIST, catalog, limit=1000).problems == []


@pytest.mark.parametrize(
    "text",
    [
        'restrictions.r = { when = "limit", measure = "count()", max = "limit / 100" }',
        'restrictions.r = { measure = "count()", max = "(limit or 500) / 100" }',
        'units.b = {}\nrestrictions.r = { each = "b", measure = "size", max = "limit / 100" }',
        'units.b.max = "limit // 500"',
    ],
)
def test_a_rule_that_allows_for_no_limit_or_concerns_nothing_is_silent(text):
    assert report_of(LIST, catalog_of(UNIT + text)).problems == []


def house(text):
    return catalog_of(f'extends = "army-men-combat"\n{text}')


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("[units.snipers]\ncost = 200", "sniper"),
        ('[units.snpier]\nname = "Sniper"\ncost = 200', "sniper"),
        ('[restrictions.vehicles-cap]\nmeasure = "count()"\nmax = 9', "vehicle-cap"),
    ],
)
def test_a_new_id_close_to_an_old_one_is_a_warning_that_names_it(text, meant):
    (problem,) = report_of('limit = 300\nunits = [{ unit = "sniper" }]', house(text)).problems
    assert (problem.code, problem.severity, problem.line) == ("similar-id", "warning", 3)
    assert f'"{meant}"' in problem.message


@pytest.mark.parametrize(
    "text", ["[units.sniper]\ncost = 9", "[units.spotter]", "[units.sniper-2]", 'remove = ["units.jet"]\n[units.jets]']
)
def test_a_change_or_a_clearly_new_id_is_no_warning(text):
    assert house(text).warnings == []


def test_a_list_without_either_unit_is_not_warned():
    assert report_of('limit = 300\nunits = [{ unit = "jeep" }]', house("[units.snipers]")).problems == []
