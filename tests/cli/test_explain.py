import ast

from listbuilder.cli.explanations import EXPLANATIONS
from tests.support import ROOT, marked_language

# Where a call takes a problem's code.
POSITIONS = {
    "Problem": [0],
    "file_error": [0],
    "report": [0, 1],
    "problem_at": [3],
    "_error": [2],
    "FormulaError": [2],
    "Finding": [1],
}


def codes_in_the_source():
    for path in (ROOT / "listbuilder").rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call):
                name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
                arguments = [call.args[index] for index in POSITIONS.get(name, ()) if index < len(call.args)]
                arguments += [keyword.value for keyword in call.keywords if keyword.arg == "code"]
                yield from (a.value for a in arguments if isinstance(a, ast.Constant) and " " not in str(a.value))


def test_every_code_is_explained():
    found = set(codes_in_the_source())
    assert "over-limit" in found
    assert found - set(EXPLANATIONS) == set()


def test_a_built_in_code(run):
    result = run("explain", "Over_Limit")
    assert (result.status, result.out.split("\n")[0]) == (0, "over-limit")


def test_a_games_restriction_comes_with_its_ruling(run):
    (entry,) = run("explain", "vehicle-cap", "--format", "json").json["codes"]
    assert "limit / 2" in entry["text"]
    assert "Ruling:" in entry["text"]


def test_an_unknown_code_gets_a_suggestion(run):
    result = run("explain", "vehicle-cpa")
    assert (result.status, result.out) == (2, "")
    assert '"vehicle-cap"' in result.err


def test_explanations_follow_the_language(run):
    with marked_language() as language:
        texts = {
            entry["code"]: entry["text"]
            for entry in run("explain", "--lang", language, "--format", "json").json["codes"]
        }
    assert {paragraph[0] for code in EXPLANATIONS for paragraph in texts[code].split("\n\n")[:2]} == {"⟦"}
    assert "must be at most limit / 2.⟧ ⟦Breaking it is an error.⟧" in texts["vehicle-cap"]


def test_no_code_lists_them_all(run):
    assert {"over-limit", "support-cap"} <= {line.split()[0] for line in run("explain").out.splitlines()}
