"""One list that somebody sent, or one file that should have been a list."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from listbuilder.problems import Problem, Source
from listbuilder.roster import selection_at
from listbuilder.validator import Report, check

if TYPE_CHECKING:
    from listbuilder.formats.text import LineReading

# These say that the list may not have been read as it was meant, not that the army is wrong.
_DOUBTS = ("unread-line", "skipped-line", "price-mismatch", "empty-list", "friendly-limit")
_WHEN_LEFT_OUT = ("invalid-size", "invalid-limit")
_WHEN_MISSPELT = ("unknown-unit", "unknown-option")


class Origin(NamedTuple):
    """Where a submission came from, and what that says about whose it is."""

    name: str
    stems: tuple[str, ...] = ()  # Of its file, then of the zips, e-mails and folders around it.
    sender: str | None = None
    form: str | None = None  # The file that it is a row of.
    turn: int = 0  # Of that form's rows, in the order of sending.

    def inner(self, name: str, own_path: str) -> "Origin":
        *folders, file = own_path.replace("\\", "/").split("/")
        return Origin(name, (file.rpartition(".")[0] or file, *reversed(folders), *self.stems), self.sender)


class Submission:
    def __init__(self, origin: Origin, player: str | None, outcome: Report | Sequence[Problem]) -> None:
        self.origin = origin
        self.source = origin.name
        self.player = player
        self.entrant: str | None = None
        self.replaced_by: Submission | None = None
        self.changes: Sequence[str] = ()  # From the row that it replaces.
        self.notes: list[Problem] = []  # The event's problems that concern it.

        report = self._report = outcome if isinstance(outcome, Report) else None
        self.problems = outcome.problems if isinstance(outcome, Report) else outcome
        self.verdict: Literal["legal", "illegal", "unreadable"] = report.verdict if report else "unreadable"
        self.name = report.roster.name if report else None
        self.catalog = report.catalog if report else None
        self.total = report.total if report else None
        self.limit = report.limit if report else None
        self._given = (
            (report.roster, report.catalog, report.imposed_limit, report.requested_language) if report else None
        )

        doubts = [not report or _is_doubt(problem, report) for problem in self.problems]
        self.needs_look = any(doubts)
        self.breaks_rule = any(
            problem.severity == "error" and not is_doubt
            for problem, is_doubt in zip(self.problems, doubts, strict=True)
        )

    def report(self) -> Report | None:
        """None if it is unreadable."""
        if self._report or not self._given:
            return self._report
        roster, catalog, limit, language = self._given
        return check(roster, catalog, limit=limit, language=language)

    def release_report(self, keeps_fingerprint: bool) -> None:
        """Thousands of reports would fill the memory, and a check gives the same one again."""
        if keeps_fingerprint and self._report:
            self.fingerprint = self._report.fingerprint
        self._report = None

    @cached_property
    def fingerprint(self) -> str | None:
        report = self.report()
        return report.fingerprint if report else None

    @property
    def who(self) -> str | None:
        return self.entrant or self.player

    def to_json(self) -> dict[str, Any]:
        """One item of `lists` in the JSON report, but for what only the whole event can tell."""
        report = self.report()
        fields = report.to_json() if report else _unreadable_json(self.problems)
        fields.update(source=self.source, player=self.player, entrant=self.entrant)
        fields.update(breaks_rule=self.breaks_rule, needs_look=self.needs_look)
        fields["lines"] = [line._asdict() for line in read_lines(report)] if report else []
        return fields


def read_lines(report: Report) -> "Sequence[LineReading]":
    """How each line was read, if the list came as text."""
    if type(report.roster.source) is Source:  # The text reader, which is slow to load, has its own kind.
        return ()
    from listbuilder.formats.text import readings

    return readings(report)


def _is_doubt(problem: Problem, report: Report) -> bool:
    if problem.code in _WHEN_MISSPELT:
        typed = selection_at(report.roster, problem.places[0].address[:-1]).id
        # A unit among the options is most likely a list whose line ends were lost.
        is_run_on = problem.code == "unknown-option" and bool(report.catalog.units.matches(typed))
        return is_run_on or len(report.catalog.entries.matches(typed)) != 1
    if problem.code in _WHEN_LEFT_OUT:
        return problem.actual is None
    return problem.code in _DOUBTS or problem in report.roster.remarks


def _unreadable_json(problems: Sequence[Problem]) -> dict[str, Any]:
    return {
        **dict.fromkeys(("source", "name", "player", "catalog", "catalog_version")),
        "verdict": "unreadable",
        "limit": None,
        "totals": {},
        "fingerprint": None,
        "overrides": [],
        "caps": [],
        "units": [],
        "problems": [problem.to_json() for problem in problems],
    }
