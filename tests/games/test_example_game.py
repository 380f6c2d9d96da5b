"""Hedgerow, the example game, and docs/large-games.md, which builds a part of it."""

import re
import shlex
import shutil
import tomllib
from pathlib import Path

import pytest

import listbuilder
from tests.authoring.test_tutorial import patched, pattern_of
from tests.support import ROOT

GAME = ROOT / "examples/hedgerow"
LISTS = sorted((GAME / "examples").glob("*.toml"))
PAGE = (ROOT / "docs/large-games.md").read_text("utf-8")


def read(path):
    return tomllib.loads(path.read_text("utf-8"))


def defined(section):
    return {key for path in GAME.glob("*.toml") for key in read(path).get(section, {})}


def test_its_own_tests_pass(run):
    result = run("catalog", "test", GAME)
    assert (result.status, result.out) == (0, f"{len(read(GAME / 'tests.toml')['test'])} passed\n")


def test_its_own_tests_break_every_restriction():
    broken = {code for test in read(GAME / "tests.toml")["test"] for code in test.get("errors", [])}
    assert "unique-names" in defined("restrictions")
    assert defined("restrictions") <= broken


def test_lint_finds_nothing(run):
    assert run("catalog", "lint", GAME).out == "no problems\n"


def test_each_faction_has_an_example_list():
    factions = read(GAME / "catalog.toml")["choices"]["faction"]["options"]
    assert sorted(read(path)["options"][0] for path in LISTS) == sorted(factions)


@pytest.mark.parametrize("suffix", [".toml", ".txt"])
@pytest.mark.parametrize("path", LISTS, ids=lambda path: path.stem)
def test_an_example_list_is_legal_and_reads_back_as_the_same_army(path, suffix):
    catalog = listbuilder.load_catalog(GAME)
    report = listbuilder.check(listbuilder.read_list(path), catalog)
    assert (report.verdict, list(report.problems)) == ("legal", [])

    written = listbuilder.export(report, f"again{suffix}")
    again = listbuilder.check(listbuilder.read_list(written, catalog), catalog)
    assert (again.verdict, again.totals, again.fingerprint) == ("legal", report.totals, report.fingerprint)


def test_the_page_counts_the_units():
    assert re.search(r"(\d+)\sunits, and rules", PAGE)[1] == str(len(defined("units")))


def test_every_step_of_the_page_does_what_it_shows(run):
    shutil.copytree(GAME, "examples/hedgerow")
    blocks = re.findall(r"```(\w+)\n(.*?)```", PAGE, re.DOTALL)
    assert {kind for kind, _ in blocks} == {"toml", "diff", "console"}
    for kind, block in blocks:
        if kind == "console":
            for command, shown in re.findall(r"^\$ listbuilder (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
                result = run(*shlex.split(command))
                assert re.fullmatch(pattern_of(shown), result.out, re.DOTALL), f"{command}\n{result.out}{result.err}"
        else:
            heading, *lines = block.splitlines(keepends=True)
            path = Path(heading.removeprefix("# ").strip())
            path.parent.mkdir(exist_ok=True)
            path.touch()
            text = path.read_text("utf-8")
            path.write_text(text + "".join(lines) if kind == "toml" else patched(text, lines), "utf-8")
    assert run("catalog", "lint", "hedge").out == "no problems\n"
