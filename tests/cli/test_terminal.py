from pathlib import Path
from unittest import mock

import pytest

from listbuilder import Problem
from listbuilder.cli.progress import ProgressLine
from listbuilder.cli.terminal import print_problem_briefly, print_problems
from listbuilder.messages import Message
from listbuilder.problems import Place, Source, Span
from tests.support import marked_language


@pytest.fixture
def language():
    with marked_language() as code:
        yield code


def test_colour_is_switched_on_for_a_classic_windows_console(run):
    with mock.patch("colorama.just_fix_windows_console") as switch_on:
        assert run("--version").status == 0
    switch_on.assert_called_once_with()


def test_every_label_of_a_problem_follows_the_language(capsys, language):
    source = Source("list.txt", "x\n" * 14, lambda _: {(line,): Span(line, 0, 1) for line in range(1, 15)})
    places = tuple(Place((line,)) for line in range(1, 15))
    problem = Problem("a", Message("b"), "warning", Message("c"), rationale=Message("d"), places=places, source=source)
    print_problems([problem], language=language)
    lines = capsys.readouterr().out.strip().split("\n")
    assert lines[0] == "⟦warning⟧[a]: ⟦b⟧"
    assert lines[-3:] == ["    | ⟦… and 2 more⟧", "  ⟦rule⟧: ⟦d⟧", "  ⟦help⟧: ⟦c⟧"]
    print_problem_briefly(problem.in_language(language), about="Ann")
    assert capsys.readouterr().out == "⟦warning⟧[a]: Ann: ⟦b⟧\n  ⟦help⟧: ⟦c⟧\n"


def test_an_error_that_ends_a_command_follows_the_language_and_the_format(run, language):
    Path("list.toml").write_text("limit = true")
    message = '⟦"limit" must be a number such as 1000 or 2.5, not true⟧'
    result = run("fix", "list.toml", "--lang", language)
    assert (result.status, result.out, result.err.split("\n")[0]) == (2, "", f"⟦error⟧[bad-value]: {message}")
    result = run("fix", "list.toml", "--lang", language, "--format", "json")
    assert (result.status, [problem["message"] for problem in result.json["problems"]]) == (2, [message])
    assert "⟦" not in run("fix", "list.toml").err


def test_progress_follows_the_language(capsys, language):
    with ProgressLine(language=language) as progress:
        progress(Message("Checking"), 1, 2)
        progress(Message("Checking"), 2, 2)
    assert capsys.readouterr().err == "⟦Checking⟧…\n"
