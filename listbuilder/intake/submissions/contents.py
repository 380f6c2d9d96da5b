"""Finds the submissions in the bytes of a file of any kind. Zips and e-mails are opened in memory, never on disk.

Each reader but that of TOML is imported when it is first needed, so that a plain check starts quickly.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from listbuilder import limits
from listbuilder.files.reading import require_size
from listbuilder.formats.toml_reader import read_toml
from listbuilder.intake.kinds import ASK_FOR_TEXT, SPREADSHEETS, FileKind, base_name, kind_of, size_limit, suffix_of
from listbuilder.intake.opening import parse_lists
from listbuilder.intake.submissions import non_lists
from listbuilder.intake.submissions.checker import SubmissionChecker
from listbuilder.intake.submissions.submission import Origin, Submission
from listbuilder.messages import Message
from listbuilder.problems import FileError, file_error

if TYPE_CHECKING:
    from listbuilder.intake.unpacking import UnpackingBudget

_CATALOG_ID = re.compile(rb"(?m)^id *=")


def most_bytes(name: str) -> int:
    """Returns the size limit for a file of this name. A TOML file may be a catalog, which can be larger than a list."""
    return limits.CATALOG_BYTES if suffix_of(name) == "toml" else size_limit(name)


class ContentReader:
    """Reads one file from disk or standard input. All that is packed within that file shares one set of limits."""

    def __init__(self, checker: SubmissionChecker) -> None:
        self._checker = checker
        self._depth = 0  # This many containers are open around what is being read.
        self._counted: set[Submission] = set()
        self._selection_count = self._problem_count = 0

    def read(
        self, content: bytes, origin: Origin, folder: Path | None = None, is_named: bool = False
    ) -> Iterator[Submission]:
        """Yields the submissions in a file, and never raises.

        `folder` is that of a TOML file or a printout on disk. A file `is_named` on the command line is never skipped.
        """
        if not is_named and non_lists.is_litter(origin.name, content):
            return
        try:
            kind = kind_of(content, origin.name)
            if kind != "zip":  # The files of a zip have no bearing on each other.
                origin = origin.holding(content)
            if self._depth and kind in ("toml", "text"):
                self._budget.spend_text(len(content), origin.name)
            if kind == "toml":
                yield from self._toml(content, origin, folder, is_named)
            elif kind == "text":
                yield from self._lists(content, origin)
            else:
                yield from self._container(kind, content, origin, folder if kind in ("pdf", "html") else None)
        except Exception as error:  # noqa: BLE001 (one stranger's file must never stop the rest)
            yield self._checker.unreadable(origin, error)

    @cached_property
    def _budget(self) -> "UnpackingBudget":
        from listbuilder.intake.unpacking import UnpackingBudget

        return UnpackingBudget()

    def _toml(self, content: bytes, origin: Origin, folder: Path | None, is_named: bool) -> Iterator[Submission]:
        """Reads a TOML file, which may also be an event or a catalog that lies among the lists."""
        roster = refusal = None
        try:
            require_size(len(content), limits.LIST_BYTES, origin.name)
            roster = read_toml(content, origin.name)
        except FileError as error:
            if len(content) > limits.LIST_BYTES and not _CATALOG_ID.search(content, 0, 10_000):
                raise
            refusal = error
        other_kind = None if roster and roster.units else non_lists.other_kind_of_toml(content, origin.name)
        if other_kind and not is_named:
            self._checker.skip(origin.name, other_kind)
        elif roster:
            yield self._checker.check(roster, origin, folder)
        elif other_kind:
            message = Message("this is {kind}, not an army list", kind=other_kind)
            advice = Message("an event is given with --event, and a catalog with --catalog")
            raise file_error("no-list", origin.name, message, advice)
        elif refusal:
            raise refusal

    def _lists(self, content: bytes, origin: Origin, folder: Path | None = None) -> Iterator[Submission]:
        """Reads a text, a document or a PDF. A PDF may carry several lists, each with a name of its own."""
        settings = self._checker.settings
        for roster in parse_lists(content, origin.name, settings.catalog, settings.limit):
            own_origin = origin._replace(name=roster.source.name) if roster.source else origin
            yield self._checker.check(roster, own_origin, folder)

    def _container(self, kind: FileKind, content: bytes, origin: Origin, folder: Path | None) -> Iterator[Submission]:
        """Reads a file of any kind but plain text and TOML."""
        if kind in ("zip", "mail"):
            if self._depth >= limits.CONTAINER_NESTING:
                most = limits.CONTAINER_NESTING
                message = Message("zips and e-mails nest deeper than the limit of {limit} levels", limit=most)
                raise file_error("too-large", origin.name, message, Message("ask the player for the list itself"))
            submissions = self._zip(content, origin) if kind == "zip" else self._mail(content, origin)
        else:
            if self._depth:
                self._budget.spend_document(content, origin.name)
            is_sheet = kind in SPREADSHEETS
            submissions = self._spreadsheet(content, origin) if is_sheet else self._lists(content, origin, folder)
        self._depth += 1
        try:
            yield from self._within_limits(submissions, origin)
        finally:
            self._depth -= 1

    def _within_limits(self, submissions: Iterable[Submission], origin: Origin) -> Iterator[Submission]:
        """Passes submissions on until those of the whole file have too many selections or problems together."""
        for submission in submissions:
            if submission not in self._counted:  # Each container around a submission passes it on.
                self._counted.add(submission)
                if report := submission.report():
                    self._selection_count += sum(1 for _ in report.root.walk())
                self._problem_count += len(submission.problems)
            if self._selection_count > limits.CONTAINER_SELECTIONS:
                message = Message(
                    "its lists have more than the limit of {limit:,} units and options; the rest were not checked",
                    limit=limits.CONTAINER_SELECTIONS,
                )
                raise file_error("too-large", origin.name, message)
            if self._problem_count > limits.CONTAINER_PROBLEMS:
                message = Message(
                    "its lists have more than the limit of {limit:,} problems; the rest were not checked",
                    limit=limits.CONTAINER_PROBLEMS,
                )
                raise file_error("too-large", origin.name, message)
            yield submission

    def _spreadsheet(self, content: bytes, origin: Origin) -> Iterator[Submission]:
        from listbuilder.intake.submissions.spreadsheets import read_sheets
        from listbuilder.intake.tables import read_tables

        tables = read_tables(content, origin.name)
        self._budget.spend_rows(sum(len(table.rows) for table in tables), origin.name)
        yield from read_sheets(self._checker, tables, origin)

    def _zip(self, content: bytes, origin: Origin) -> Iterator[Submission]:
        from listbuilder.files.archives import Archive, member_name

        archive = Archive(content, origin.name)
        named = sorted(((member_name(member), member) for member in archive.members), key=lambda pair: pair[0].lower())
        named = [(name, member) for name, member in named if not non_lists.is_litter(name)]
        # A member that is past its own limit is never unpacked, so it costs the others nothing.
        sizes = (member.file_size if member.file_size <= most_bytes(name) else 0 for name, member in named)
        self._budget.spend(sizes, origin.name)
        has_list = False
        for name, member in named:
            inner = origin.inner(f"{origin.name}/{name}", name)
            if non_lists.is_hidden(name):
                self._checker.skip(inner.name, non_lists.HIDDEN)
                continue
            try:
                found = self.read(archive.read(member, most_bytes(name), inner.name), inner)
            except FileError as error:
                found = iter([self._checker.unreadable(inner, error)])
            for submission in found:
                has_list = True
                yield submission
        if not has_list:
            raise file_error("no-list", origin.name, Message("this zip holds no list"), ASK_FOR_TEXT)

    def _mail(self, content: bytes, origin: Origin) -> Iterator[Submission]:
        """Yields the list in an e-mail's text, if there is one, and then those of its attachments."""
        from listbuilder.intake.mail import read_mail
        from listbuilder.intake.mail_lists import list_in_mail, with_mail_note

        checker, mail = self._checker, read_mail(content, origin.name)
        envelope = mail.envelope.forwarded_in(origin.envelope) if origin.envelope else mail.envelope
        origin = origin._replace(envelope=envelope)
        self._budget.spend((len(file.content) for file in mail.attachments), origin.name)
        attached: list[Submission] = []
        for file in mail.attachments:
            if file.is_decoration:
                checker.skip(file.name, Message("a picture or signature within an e-mail"))
            else:
                inner = origin.inner(file.name, base_name(file.name))
                attached += self._within_limits(self.read(file.content, inner), origin)
        catalog = checker.settings.catalog or next((each.catalog for each in attached if each.catalog), None)
        try:
            if written := list_in_mail(mail, origin.name, catalog, checker.settings.limit, bool(attached)):
                yield checker.check(written, origin)
            else:
                for index, submission in enumerate(attached):
                    if report := submission.report():
                        roster = with_mail_note(report.roster, mail, report.catalog)
                        attached[index] = checker.check(roster, submission.origin)
        except FileError as error:
            yield checker.unreadable(origin, error)
        yield from attached
