import pytest

from listbuilder.catalog.finding import bundled_files

GAMES = [path.parent.name for path in bundled_files()]


@pytest.mark.parametrize("game", GAMES)
def test_its_own_tests_pass(run, game):
    result = run("catalog", "test", game, "--format", "json")
    assert (result.status, result.json["problems"]) == (0, [])
    assert {test["verdict"] for test in result.json["tests"]} >= {"legal", "illegal"}


@pytest.mark.parametrize("game", GAMES)
def test_lint_finds_only_what_the_game_itself_rules_out(run, game):
    result = run("catalog", "lint", game, "--format", "json")
    problems = result.json["problems"]
    assert result.status == 0
    assert {problem["code"] for problem in problems} <= {"never-legal"}
    units = {problem["subject"] for problem in problems if "/" not in problem["subject"]}
    assert units == ({"medium-tank", "heavy-tank"} if game == "army-men-combat" else set())
