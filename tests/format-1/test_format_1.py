"""What the first release reads, and what it answers. Every later release must pass this folder unchanged."""

import subprocess
import sys
from pathlib import Path

from listbuilder import check, load_catalog, read_list

FOLDER = Path(__file__).parent
LIST = FOLDER / "submissions/list.toml"


def problems(report):
    return {(problem["code"], problem["severity"], problem["line"]) for problem in report["problems"]}


def test_the_list_and_its_catalog(run):
    result = run("check", LIST, "--format", "json")
    (report,) = result.json["lists"]
    lord, guard, levy = report["units"]
    assert (result.status, result.json["format"], report["verdict"]) == (0, 1, "legal")
    assert (report["totals"], report["fingerprint"]) == ({"points": 239.5, "heads": 27}, "6ffe-f688-3e84")
    assert problems(report) >= {
        ("friendly-limit", "warning", 6),
        ("skipped-line", "warning", 11),
        ("repeated", "warning", 27),
    }
    assert lord["stats"] == {"attack": "d6/d8", "near": "d8", "far": "d6", "motto": "Hold!"}
    assert (guard["unit"], guard["stats"], guard["gear"]) == ("guard", {"move": 8, "wounds": 6}, {"spear": 7, "bow": 3})
    assert (levy["count"], levy["models"], levy["totals"]) == (2, 8, {"points": 40, "heads": 8})


def test_house_rules():
    roster = read_list(LIST)
    report = check(roster, load_catalog(FOLDER / "house.toml"), limit=600)
    assert report.totals["points"] == 229
    assert [problem.code for problem in report.problems if problem.severity == "error"] == ["banned"]


def test_the_event(run):
    result = run("check", "--event", FOLDER / "event.toml", FOLDER / "submissions", "--format", "json")
    text, toml = result.json["lists"]
    assert result.status == 1
    assert (text["player"], text["verdict"], text["totals"]["points"]) == ("Kovács Őrs", "legal", 90.5)
    assert problems(toml) >= {("banned", "error", 21), ("elite-cap", "error", 19)}
    assert [problem["code"] for problem in result.json["problems"]] == ["missing-entrant"]


def test_the_script():
    result = subprocess.run([sys.executable, FOLDER / "script.py", FOLDER], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
