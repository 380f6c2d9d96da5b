"""One list that somebody sent, or one file that should have been a list."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from listbuilder.intake.envelope import Envelope
from listbuilder.intake.submissions.doubts import is_doubt
from listbuilder.messages import Message, Wording, local
from listbuilder.problems import Problem, Source, has_errors
from listbuilder.validator import Report, check

if TYPE_CHECKING:
    from listbuilder.formats.text import LineReading
    from listbuilder.intake.forms.responses import FormEntry


class Origin(NamedTuple):
    """Where a submission came from, and what that says about whose it is."""

    name: str
    stems: tuple[str, ...] = ()  # These name its file, without the suffix, and the zips, e-mails and folders around it.
    envelope: Envelope | None = None  # This belongs to the e-mail that it came in.
    digest: bytes = b""  # This changes with anything in its row, or in its file and the e-mail around that.
    form_entry: "FormEntry | None" = None  # This is set if it is a row of a form.
    with_cell: Callable[[Problem], Problem] | None = None  # For an army on a sheet, this adds the cell to a problem.

    def inner(self, name: str, own_path: str) -> "Origin":
        """Returns the origin of a file within this folder, zip or e-mail. `own_path` leads to it from here."""
        *folders, file = own_path.replace("\\", "/").split("/")
        stems = (file.rpartition(".")[0] or file, *reversed(folders), *self.stems)
        return Origin(name, stems, self.envelope, self.digest)

    def holding(self, content: bytes) -> "Origin":
        """Returns the origin with this content in its digest. Line ends do not count, as copying may change them."""
        return self._replace(digest=hashlib.sha256(self.digest + content.replace(b"\r\n", b"\n")).digest())

    @property
    def address(self) -> str | None:
        """Returns the e-mail address that it came from, or that its row gives."""
        sent_with = self.form_entry or self.envelope
        return sent_with.address if sent_with else None

    def describe(self, without: str = "") -> Wording:
        """Returns the name to show a person. `without` is a folder to leave out at its start."""
        if (entry := self.form_entry) and entry.cell:
            return Message("{file} (cell {cell})", file=entry.form.removeprefix(without), cell=entry.cell)
        if entry:
            return Message("{file} (row {row})", file=entry.form.removeprefix(without), row=entry.row)
        return self.name.removeprefix(without)

    def describe_briefly(self) -> Wording:
        """Returns the name to show a person, without any folder. An attachment keeps the name of its e-mail."""
        return self.describe(without=folder_part(self.envelope.mail if self.envelope else self.name))


class Submission:
    """A checked list, or the problems that made a file unreadable, in which case `outcome` holds those."""

    def __init__(self, origin: Origin, player: str | None, outcome: Report | Sequence[Problem]) -> None:
        self.origin = origin
        self.source = origin.name
        self.player = player
        self.entrant: str | None = None
        self.address = origin.address  # The reply goes here. An entrant's own address takes its place.
        self.label: str | None = None  # This says which of the player's lists it is, if the event asks for several.

        # These are set later, by the rules between lists.
        self.team: str | None = None
        self.replaced_by: Submission | None = None
        self.replaces: Submission | None = None
        self.changes: list[Wording] = []  # These say how it differs from the one that it replaces.
        self.notes: list[Problem] = []  # These are the problems of the event that concern it.
        # A decision may settle these problems of the event. Each comes with all the submissions that it rests on.
        self.entry_problems: dict[Problem, Sequence[Submission]] = {}
        self.waivers: dict[Problem, str] = {}  # The organiser gave these reasons.
        self.acceptance: str | None = None  # This is the organiser's reason for accepting it as it was read.
        self._record_outcome(outcome)

    def _record_outcome(self, outcome: Report | Sequence[Problem]) -> None:
        """Notes what the summary needs of a report, and sorts its problems into doubts and broken rules."""
        report = self._report = outcome if isinstance(outcome, Report) else None
        self.verdict: Literal["legal", "illegal", "unreadable"] = report.verdict if report else "unreadable"
        self.name = report.roster.name if report else None
        self.catalog = report.catalog if report else None
        self.total = report.total if report else None
        self.limit = report.limit if report else None
        self._roster = report.roster if report else None
        # This checks a roster just as the list was checked, so that its report need not be kept.
        self._check = report and partial(
            check,
            catalog=report.catalog,
            limit=report.imposed_limit,
            language=report.requested_language,
            collection=report.collection,
        )

        found = outcome.problems if isinstance(outcome, Report) else outcome
        with_cell = self.origin.with_cell
        self.problems = list(map(with_cell, found)) if with_cell else found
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
    def open_errors(self) -> list[Problem]:
        """Returns its own errors and those of its entry, unless they are waived."""
        every = (*self.problems, *self.entry_problems)
        return [problem for problem in every if problem.severity == "error" and problem not in self.waivers]

    @property
    def passes(self) -> bool:
        """Says whether it may be played: it counts, and no error of its own or of the event stands against it."""
        return not (self.replaced_by or self.open_errors or has_errors(self.notes))

    @property
    def is_late(self) -> bool:
        return any(problem.code == "late-entry" and problem not in self.waivers for problem in self.entry_problems)

    def accept(self, reason: str) -> None:
        """Takes the army to be as it was read, and checks it again without what the reader could not place."""
        if self._check and (roster := self._roster):
            remarks = tuple(each for each in roster.remarks if each.severity != "error" or each.code == "invalid-limit")
            roster = replace(roster, unread=(), skipped=(*roster.skipped, *roster.unread), remarks=remarks)
            self._record_outcome(self._check(roster))
            self.__dict__.pop("fingerprint", None)
            self.doubts = [doubt for doubt in self.doubts if doubt.severity == "error"]
            self.acceptance = reason

    @property
    def is_only_note(self) -> bool:
        """Says whether it is an e-mail with no unit in it."""
        return bool(self.origin.envelope and self._roster and not self._roster.units)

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
        if self._report or not (self._check and self._roster):
            return self._report
        return self._check(self._roster)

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
