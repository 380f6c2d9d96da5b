from pathlib import Path

import pytest

OVER = """list = '''limit = 10\nunits = [{ unit = "squad", count = 3 }]'''"""


@pytest.fixture(autouse=True)
def catalog():
    Path("catalog.toml").write_text('id = "game"\n[resources.points]\n[units.squad]\ncost = 4.5')


def write_test(*lines):
    Path("tests.toml").write_text("\n".join(["[[test]]", 'name = "Three squads"', *lines]))


def test_right_expectations_pass(run):
    write_test('verdict = "illegal"', 'errors = ["over-limit"]', "warnings = []", "totals.points = 13.5", OVER)
    result = run("catalog", "test", "--format", "json")
    [test] = result.json["tests"]
    assert (result.status, test["passed"], test["totals"]) == (0, True, {"points": 13.5})


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (['verdict = "legal"'], "the list is illegal, and should be legal"),
        (["errors = []", 'verdict = "illegal"'], "its errors are over-limit, and should be none"),
        (['errors = ["over-limit", "x"]', 'verdict = "illegal"'], "and should be over-limit and x"),
        (['warnings = ["x"]', 'verdict = "illegal"'], "its warnings are none, and should be x"),
        (["totals.points = 13", 'verdict = "illegal"'], "its total of points is 13.5, and should be 13"),
    ],
)
def test_a_wrong_expectation_fails_at_its_line(run, lines, message):
    write_test(*lines, OVER)
    result = run("catalog", "test")
    assert result.status == 1
    for part in (message, "tests.toml:3", "the list has error[over-limit]", "0 passed, 1 failed"):
        assert part in result.out


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        (['verdict = "legal"'], "missing-key"),
        ([OVER], "missing-key"),
        (['verdict = "legal"', 'file = "catalog.toml"', OVER], "missing-key"),
        (['verdict = "unreadable"', 'file = "gone.toml"'], "cannot-read"),
        (['verdict = "legal"', "totals.pionts = 3", OVER], "unknown-reference"),
        (['verdict = "legal"', "error = []", OVER], "unknown-key"),
    ],
)
def test_a_wrong_test_is_refused(run, lines, code):
    write_test(*lines)
    result = run("catalog", "test", "--format", "json")
    assert (result.status, [problem["code"] for problem in result.json["problems"]]) == (2, [code])


def test_a_file_outside_the_catalogs_folder_is_not_read(run):
    run("catalog", "new", "inner")
    Path("inner/tests.toml").write_text('[[test]]\nname = "x"\nverdict = "unreadable"\nfile = "../catalog.toml"')
    result = run("catalog", "test", "inner")
    assert (result.status, "is not a file in the catalog's folder" in result.err) == (2, True)


def test_an_example_must_be_legal_unless_a_test_says_otherwise(run):
    Path("examples").mkdir()
    Path("examples/empty.toml").write_text('catalog = "game"')
    assert run("catalog", "test").status == 1
    write_test('verdict = "illegal"', 'file = "examples/empty.toml"')
    assert run("catalog", "test").out == "1 passed\n"


def test_a_list_may_be_expected_to_be_unreadable(run):
    write_test('verdict = "unreadable"', 'errors = ["unknown-key"]', 'list = "limt = 3"')
    assert run("catalog", "test").status == 0


def test_no_tests_is_no_pass(run):
    result = run("catalog", "test")
    assert (result.status, "no-tests" in result.err) == (2, True)
