import pytest

from listbuilder import load_catalog
from listbuilder.catalog.finding import bundled_files
from listbuilder.editing.offers import price_list
from listbuilder.problems import has_errors

GAMES = [path.parent.name for path in bundled_files()]


@pytest.mark.parametrize("game", GAMES)
def test_its_own_tests_pass(run, game):
    result = run("catalog", "test", game, "--format", "json")
    assert (result.status, result.json["problems"]) == (0, [])
    assert {test["verdict"] for test in result.json["tests"]} >= {"legal", "illegal"}


@pytest.mark.parametrize("game", GAMES)
def test_lint_finds_only_what_the_game_itself_rules_out(run, game):
    """The units that it reports are those that break a rule at every limit, even in a list by themselves."""
    result = run("catalog", "lint", game, "--format", "json")
    problems = result.json["problems"]
    assert result.status == 0
    assert {problem["code"] for problem in problems} <= {"never-legal"}
    catalog = load_catalog(game)
    too_much = [
        {
            unit.entry.id
            for unit in price_list(catalog, limit)
            if has_errors([*unit.offer.breaks, *unit.offer.overspending])
        }
        for limit in catalog.resource.limits or [None]
    ]
    assert {problem["subject"] for problem in problems if "/" not in problem["subject"]} == set.intersection(*too_much)
