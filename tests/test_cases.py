"""Lists whose right answers were worked out apart from the code, run through the command."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest

from tests.cases.documents import BUILDERS
from tests.support import ROOT

EXIT_CODES = {"legal": 0, "illegal": 1, "unreadable": 2}
ONLY_IF_DUE = {"under-strength", "large-group", "no-commander-in-chief", "price-mismatch"}
CASES = [
    pytest.param(case, id=f"{path.stem}: {case['name']}")
    for path in sorted((ROOT / "tests/cases").glob("*.toml"))
    for case in tomllib.loads(path.read_text("utf-8"))["case"]
]


def write_files(case):
    """Puts the case's files into the current folder, and returns the one to check."""
    if "path" in case:
        path = Path(Path(case["path"]).name)
        shutil.copytree(ROOT / "tests/cases/files", ".", dirs_exist_ok=True)
        if path.name in BUILDERS:
            path.write_bytes(BUILDERS[path.name]())
        assert path.is_file()
        return path
    path = Path(case.get("file", "list.toml"))
    path.write_text(case["text"], case.get("encoding", "utf-8"), newline=case.get("newline", "\n"))
    for name, text in case.get("beside", {}).items():
        Path(name).write_text(text, "utf-8")
    return path


@pytest.mark.parametrize("case", CASES)
def test_case(case, run):
    result = run("check", write_files(case), "--format", "json", *case.get("args", []))

    codes = {problem["code"] for item in result.json["lists"] for problem in item["problems"]}
    assert not codes & {"cannot-read", "damaged-file"} - {*case.get("errors", [])}
    if "verdict" in case:
        assert_report(case, result)
    elif "passes" in case:
        assert (result.status == 0) == case["passes"]
    else:
        needs_look = any(item["needs_look"] for item in result.json["lists"] if not item["replaced_by"])
        has_warning = any(problem["code"] != "replaced-entry" for problem in result.json["problems"])
        assert (result.status != 0 or needs_look or has_warning) == case["flagged"]


def assert_report(case, result):
    (report,) = result.json["lists"]
    found = {level: {p["code"] for p in report["problems"] if p["severity"] == level} for level in ("error", "warning")}
    due = set(case.get("warnings", []))
    assert (report["verdict"], result.status) == (case["verdict"], EXIT_CODES[case["verdict"]])
    assert found["error"] == set(case.get("errors", found["error"]))
    assert due <= found["warning"]
    assert case["verdict"] != "legal" or found["warning"] & ONLY_IF_DUE <= due
    assert all(report["problems"].count(problem) == 1 for problem in report["problems"])
    assert all(report[key] == case[key] for key in ("player", "entrant") if key in case)
    assert case.get("totals", {}).items() <= report["totals"].items()
    printed = json.dumps(report["problems"], ensure_ascii=False).lower()
    assert all(word.lower() in printed for word in case.get("mentions", []))
    for index, expected in enumerate(case.get("units", [])):
        unit = report["units"][index]
        unit["stats"] = {stat: str(unit["stats"][stat]) for stat in expected.get("stats", {})}
        assert {key: unit[key] for key in expected} == expected
