"""Runs a catalog's own tests for `catalog test`: lists with the verdicts that they must get, and odds."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple, Required

from pydantic import with_config
from typing_extensions import TypedDict

from listbuilder import limits
from listbuilder.authoring.odds_cases import OddsCaseData, unmet_odds
from listbuilder.catalog import Catalog, finding
from listbuilder.catalog.fields import Id, Ids
from listbuilder.files.reading import read_bytes
from listbuilder.files.toml import parse_toml
from listbuilder.files.validation import validate
from listbuilder.files.values import NO_OTHER_KEYS, ExactNumber, Paragraphs, Positive, SingleLine
from listbuilder.formats.toml_reader import read_toml
from listbuilder.intake.opening import read_list
from listbuilder.messages import Wording, all_of, suggest
from listbuilder.numbers import Number, plain_number, show_number
from listbuilder.problems import Address, FileError, Place, Problem, Severity, Source, file_error
from listbuilder.validator import check

TESTS_FILE = "tests.toml"


@with_config(NO_OTHER_KEYS)
class CaseData(TypedDict, total=False):
    name: Required[SingleLine]
    file: SingleLine
    list: Paragraphs
    verdict: Required[Literal["legal", "illegal", "unreadable"]]
    errors: Ids
    warnings: Ids
    totals: dict[Id, ExactNumber]


@with_config(NO_OTHER_KEYS)
class CasesData(TypedDict, total=False):
    format: Positive
    test: list[CaseData]
    odds: list[OddsCaseData]


class ListOutcome(NamedTuple):
    """What reading and checking a test's list gave."""

    verdict: str
    totals: dict[str, Number]
    problems: Sequence[Problem]

    def codes(self, severity: Severity) -> list[str]:
        """Returns the distinct codes of the list's errors, or of its warnings."""
        return sorted({problem.code for problem in self.problems if problem.severity == severity})


class CaseResult(NamedTuple):
    """One test after it has run. Its `failure` is None if it passed."""

    name: str
    outcome: ListOutcome
    failure: Problem | None

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "passed": self.failure is None,
            "verdict": self.outcome.verdict,
            "totals": {resource: plain_number(total) for resource, total in self.outcome.totals.items()},
            "problems": [problem.to_json() for problem in self.outcome.problems],
        }


def run_tests(catalog: Catalog) -> list[CaseResult]:
    """Runs tests.toml, and tests that every other example list is legal. Raises `FileError` if a test is malformed."""
    path = _folder_of(catalog) / TESTS_FILE
    written, source = _read_cases(path, catalog) if os.path.lexists(path) else (CasesData(), Source(str(path)))
    cases = written.get("test", [])
    results = [_run(case, catalog, source, ("test", index)) for index, case in enumerate(cases)]
    named = {_file_of(case, catalog).resolve() for case in cases if "file" in case}
    for example in finding.example_files(catalog.path):
        if example.resolve() not in named:
            name = example.relative_to(_folder_of(catalog)).as_posix()
            results.append(_run({"name": name, "file": name, "verdict": "legal"}, catalog, Source(str(example)), ()))
    results += [_run_odds(case, catalog, source, ("odds", index)) for index, case in enumerate(written.get("odds", []))]
    if not results:
        advice = 'write a [[test]] in this file; "catalog new" makes one to copy'
        raise file_error("no-tests", str(path), "the catalog has no tests", advice)
    return results


def tested_files(catalog: Catalog) -> list[Path]:
    """Returns the lists that tests.toml names, or none if that file is missing or malformed."""
    try:
        cases = _read_cases(_folder_of(catalog) / TESTS_FILE, catalog)[0].get("test", [])
    except FileError:
        return []
    return [_file_of(case, catalog) for case in cases if "file" in case]


def _read_cases(path: Path, catalog: Catalog) -> tuple[CasesData, Source]:
    """Reads the tests from their file. Raises `FileError` with every mistake in them."""
    data, source = parse_toml(read_bytes(path, limits.CATALOG_BYTES), str(path))
    written = validate(CasesData, data, source)
    problems = [
        Problem(code, message, advice=advice, places=(Place(("test", index, *keys)),), source=source)
        for index, case in enumerate(written.get("test", []))
        for keys, code, message, advice in _mistakes_in(case, catalog)
    ]
    if problems:
        raise FileError(*problems)
    return written, source


def _mistakes_in(case: CaseData, catalog: Catalog) -> Iterator[tuple[Address, str, str, Wording]]:
    """Yields the keys, code, message and advice for each mistake in how a test is written."""
    if ("file" in case) == ("list" in case):
        yield (), "missing-key", f'the test "{case["name"]}" needs either a file or a list', "give exactly one of them"
    elif "file" in case and not finding.file_within(_folder_of(catalog), case["file"]):
        message = f'"{case["file"]}" is not a file in the catalog\'s folder'
        yield ("file",), "cannot-read", message, f"give its path from {TESTS_FILE}"
    for id in case.get("totals", {}):
        if id not in catalog.resources:
            yield ("totals", id), "unknown-reference", f'there is no resource "{id}"', suggest(id, catalog.resources)


def _folder_of(catalog: Catalog) -> Path:
    return catalog.path if catalog.path.is_dir() else catalog.path.parent


def _file_of(case: CaseData, catalog: Catalog) -> Path:
    return finding.path_from(_folder_of(catalog), case["file"])


def _run(case: CaseData, catalog: Catalog, source: Source, address: Address) -> CaseResult:
    """Runs one test. `source` and `address` say where it is written, for the failure to point at."""
    outcome = _check_list(case, catalog)
    return _result(case["name"], outcome, list(_unmet_expectations(case, outcome)), source, address)


def _run_odds(case: OddsCaseData, catalog: Catalog, source: Source, address: Address) -> CaseResult:
    """Runs one test of odds. Its list need not be legal, so its problems are shown only if they are in the way."""
    try:
        report = check(read_toml(case["list"].encode(), "the test's list"), catalog)
    except FileError as error:
        unreadable = ListOutcome("unreadable", {}, error.problems)
        return _result(case["name"], unreadable, [(("list",), "the list cannot be read")], source, address)
    differences = list(unmet_odds(case, report.units, catalog))
    problems = report.problems if any(keys == ("list",) for keys, _ in differences) else ()
    return _result(
        case["name"], ListOutcome(report.verdict, dict(report.totals), problems), differences, source, address
    )


def _result(
    name: str, outcome: ListOutcome, differences: Sequence[tuple[Address, str]], source: Source, address: Address
) -> CaseResult:
    if not differences:
        return CaseResult(name, outcome, None)
    message = f"{name}: {'; '.join(sentence for _, sentence in differences)}"
    places = tuple(Place((*address, *keys)) for keys, _ in differences)
    return CaseResult(name, outcome, Problem("test-failed", message, places=places, source=source))


def _check_list(case: CaseData, catalog: Catalog) -> ListOutcome:
    """Reads and checks a test's list. One that cannot be read has the verdict "unreadable"."""
    try:
        if "file" in case:
            roster = read_list(_file_of(case, catalog), catalog)
        else:
            roster = read_toml(case["list"].encode(), "the test's list")
    except FileError as error:
        return ListOutcome("unreadable", {}, error.problems)
    report = check(roster, catalog)
    return ListOutcome(report.verdict, dict(report.totals), report.problems)


def _unmet_expectations(case: CaseData, outcome: ListOutcome) -> Iterator[tuple[Address, str]]:
    """Yields the keys of each expectation that the list does not meet, with a sentence that says how."""
    if outcome.verdict != case["verdict"]:
        yield ("verdict",), f"the list is {outcome.verdict}, and should be {case['verdict']}"
        return
    for key, found, wanted in (
        ("errors", outcome.codes("error"), case.get("errors")),
        ("warnings", outcome.codes("warning"), case.get("warnings")),
    ):
        if wanted is not None and set(wanted) != set(found):
            actual, expected = (all_of(codes) or "none" for codes in (found, wanted))
            yield (key,), f"its {key} are {actual}, and should be {expected}"
    for id, total in case.get("totals", {}).items():
        if (spent := outcome.totals.get(id)) != total:
            actual = "unknown" if spent is None else show_number(spent)
            yield ("totals", id), f"its total of {id} is {actual}, and should be {show_number(total)}"
