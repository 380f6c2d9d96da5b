"""What holds for each bundled catalog."""

import re

import pytest

from listbuilder import check, load_catalog, read_list
from listbuilder.authoring.testing import run_tests
from listbuilder.catalog.finding import bundled_files, example_files
from tests.support import ROOT, catalog_of, report_of


@pytest.fixture(params=bundled_files(), ids=lambda path: path.parent.name)
def catalog(request):
    return load_catalog(request.param)


def test_its_own_tests_pass(catalog):
    results = list(run_tests(catalog))
    assert results
    assert [result.failure.message for result in results if result.failure] == []


def test_its_tests_set_off_every_restriction(catalog):
    reported = {problem.code for result in run_tests(catalog) for problem in result.outcome.problems}
    assert catalog.restrictions
    assert {restriction.code for restriction in catalog.restrictions.values()} <= reported


def test_it_has_clean_examples_at_every_limit(catalog):
    reports = [check(read_list(path), catalog) for path in example_files(catalog.path)]
    assert len(reports) >= 2
    assert [problem for report in reports for problem in report.problems] == []
    assert set(catalog.resource.limits) <= {report.limit for report in reports}


def test_it_gives_credit_and_says_who_wrote_its_words(catalog):
    assert set(catalog.credit.translations) == set(catalog.text.translations) == set(catalog.languages)
    assert "unofficial" in catalog.text
    assert "model-written" in catalog.text


def test_the_manuals_examples_work():
    page = (ROOT / "docs" / "games.md").read_text(encoding="utf-8")
    platoon, army, house_rules = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    assert [(report.total, report.problems) for report in map(report_of, (platoon, army))] == [(9, []), (9, [])]
    verdicts = [report_of(text, catalog_of(house_rules)).verdict for text in (army, army.replace("= 8", "= 7"))]
    assert verdicts == ["legal", "illegal"]


def test_it_lints_clean_but_for_what_is_never_legal(catalog, run):
    problems = run("catalog", "lint", catalog.id, "--format", "json").json["problems"]
    assert [problem["message"] for problem in problems if problem["code"] != "never-legal"] == []
