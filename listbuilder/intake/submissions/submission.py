"""One list that somebody sent, or one file that should have been a list."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from listbuilder.intake.submissions.doubts import is_doubt
from listbuilder.messages import Message, Wording, local
from listbuilder.problems import Problem, Source
from listbuilder.validator import Report, check

if TYPE_CHECKING:
    from listbuilder.formats.text import LineReading
    from listbuilder.intake.forms.responses import FormEntry


class Origin(NamedTuple):
    """Where a submission came from, and what that says about whose it is."""

    name: str
    stems: tuple[str, ...] = ()  # These name its file, without the suffix, and the zips, e-mails and folders around it.
    sender: str | None = None  # This is the sender of the e-mail that it came in.
    form_entry: "FormEntry | None" = None  # This is set if it is a row of a form.
    with_cell: Callable[[Problem], Problem] | None = None  # For an army on a sheet, this adds the cell to a problem.

    def inner(self, name: str, own_path: str) -> "Origin":
        """Returns the origin of a file within this folder, zip or e-mail. `own_path` leads to it from here."""
        *folders, file = own_path.replace("\\", "/").split("/")
        return Origin(name, (file.rpartition(".")[0] or file, *reversed(folders), *self.stems), self.sender)

    def describe(self, without: str = "") -> Wording:
        """Returns the name to show a person. `without` is a folder to leave out at its start."""
        if entry := self.form_entry:
            return Message("{file} (row {row})", file=entry.form.removeprefix(without), row=entry.row)
        return self.name.removeprefix(without)

    def describe_briefly(self) -> Wording:
        """Returns the name to show a person, without any folder."""
        return self.describe(without=folder_part(self.name))


class Submission:
    """A checked list, or the problems that made a file unreadable, in which case `outcome` holds those."""

    def __init__(self, origin: Origin, player: str | None, outcome: Report | Sequence[Problem]) -> None:
        self.origin = origin
        self.source = origin.name
        self.player = player
        self.entrant: str | None = None

        # These are set later, by the rules between lists.
        self.replaced_by: Submission | None = None
        self.changes: list[Wording] = []  # These say how it differs from the row that it replaces.
        self.notes: list[Problem] = []  # These are the problems of the event that concern it.

        report = self._report = outcome if isinstance(outcome, Report) else None
        self.verdict: Literal["legal", "illegal", "unreadable"] = report.verdict if report else "unreadable"
        self.name = report.roster.name if report else None
        self.catalog = report.catalog if report else None
        self.total = report.total if report else None
        self.limit = report.limit if report else None
        self._check_arguments = report and (
            report.roster,
            report.catalog,
            report.imposed_limit,
            report.requested_language,
        )

        found = outcome.problems if isinstance(outcome, Report) else outcome
        self.problems = list(map(origin.with_cell, found)) if origin.with_cell else found
        self.doubts: list[Problem] = []  # These problems are why it needs a look.
        self.breaks_rule = False
        for problem, shown in zip(found, self.problems, strict=True):
            if not report or is_doubt(problem, report):
                self.doubts.append(shown)
            elif problem.severity == "error":
                self.breaks_rule = True

    @property
    def needs_look(self) -> bool:
        """Says whether a person should make sure that the verdict covers all that the player sent."""
        return bool(self.doubts)

    @property
    def who(self) -> str | None:
        """Returns the player's name, as the event spells it if they are an entrant."""
        return self.entrant or self.player

    @cached_property
    def fingerprint(self) -> str | None:
        report = self.report()
        return report.fingerprint if report else None

    def report(self) -> Report | None:
        """Returns the report, or None if it is unreadable. After `release_report`, each call checks the list again."""
        if self._report or not self._check_arguments:
            return self._report
        roster, catalog, limit, language = self._check_arguments
        return check(roster, catalog, limit=limit, language=language)

    def release_report(self, keeps_fingerprint: bool) -> None:
        """Drops the report, as thousands of them would fill the memory."""
        if keeps_fingerprint and self._report:
            self.fingerprint = self._report.fingerprint
        self._report = None

    def to_json(self, language: str | None) -> dict[str, Any]:
        """Returns an item of `lists` in the JSON report, without the keys that the rules between lists settle."""
        report = self.report()
        fields = report.to_json() if report else _unreadable_json()
        if not report or self.origin.with_cell:
            fields["problems"] = [problem.to_json() for problem in self.problems]
        fields.update(source=self.source, player=self.player, entrant=self.entrant, breaks_rule=self.breaks_rule)
        fields["lines"] = [
            {"line": line.line, "text": line.text, "kind": line.kind, "meaning": local(line.meaning, language)}
            for line in (line_readings(report) if report else ())
        ]
        return fields


def line_readings(report: Report) -> "Sequence[LineReading]":
    """Returns how each line was read, if the list came as text."""
    if type(report.roster.source) is Source:  # A text list has a subclass, so a TOML list need not load the reader.
        return ()
    from listbuilder.formats.text import readings

    return readings(report)


def folder_part(name: str) -> str:
    """Returns a name up to its last slash or backslash."""
    return name[: max(name.rfind("/"), name.rfind("\\")) + 1]


def _unreadable_json() -> dict[str, Any]:
    """Returns the keys of a report's JSON, with empty values."""
    return {
        **dict.fromkeys(("source", "name", "player", "catalog", "catalog_version")),
        "verdict": "unreadable",
        "limit": None,
        "totals": {},
        "fingerprint": None,
        "overrides": [],
        "caps": [],
        "units": [],
    }
