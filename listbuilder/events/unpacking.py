"""The submissions within a zip, an e-mail, a document or a spreadsheet. Nothing is unpacked to disk."""

from collections.abc import Iterable, Iterator

from listbuilder import limits
from listbuilder.events import sorting
from listbuilder.events.intake import Intake, most_bytes
from listbuilder.events.spreadsheets import read_sheets
from listbuilder.events.submission import Origin, Submission
from listbuilder.intake.archives import Allowance, Archive, member_name
from listbuilder.intake.kinds import ASK_FOR_TEXT, Kind, base_name
from listbuilder.intake.mail import Mail, read_mail, with_covering_note
from listbuilder.intake.opening import list_in_body, parse_text
from listbuilder.intake.sheets import read_csv, read_xlsx
from listbuilder.problems import FileError, file_error


class Unpacker:
    """One for each file on disk, so that all that is packed within it shares one allowance."""

    def __init__(self, intake: Intake) -> None:
        self.intake = intake
        self.catalog = intake.settings.catalog
        self.limit = intake.settings.limit
        self.allowance = Allowance()
        self.depth = self.selections = self.problems = 0
        self.weighed: set[Submission] = set()

    def unpack(self, kind: Kind, content: bytes, origin: Origin) -> Iterator[Submission]:
        if self.depth >= limits.CONTAINER_NESTING and kind in ("zip", "mail"):
            message = f"zips and e-mails nest deeper than the limit of {limits.CONTAINER_NESTING} levels"
            raise file_error("too-large", origin.name, message, "ask the player for the list itself")
        if self.depth and kind in ("docx", "xlsx"):
            size = sum(member.file_size for member in Archive(content, origin.name).members)
            self.allowance.spend([min(size, limits.TEXT_BYTES)], origin.name)
        self.depth += 1
        try:
            yield from self._weighed(self._contents(kind, content, origin), origin)
        finally:
            self.depth -= 1

    def _contents(self, kind: Kind, content: bytes, origin: Origin) -> Iterator[Submission]:
        if kind == "zip":
            return self._zip(content, origin)
        if kind == "mail":
            return self._mail(read_mail(content, origin.name), origin)
        if kind in ("docx", "pdf"):
            return self.intake.read_lists(content, origin)
        sheets = (read_csv if kind == "csv" else read_xlsx)(content, origin.name)
        self.allowance.spend_rows(sum(len(sheet.rows) for sheet in sheets), origin.name)
        return read_sheets(self.intake, sheets, origin)

    def _weighed(self, submissions: Iterable[Submission], origin: Origin) -> Iterator[Submission]:
        for submission in submissions:
            if submission not in self.weighed:
                self.weighed.add(submission)
                report = submission.report()
                self.selections += len(report.root.state.selections) if report else 0
                self.problems += len(submission.problems)
            for what, count, most in (
                ("units and options", self.selections, limits.CONTAINER_SELECTIONS),
                ("problems", self.problems, limits.CONTAINER_PROBLEMS),
            ):
                if count > most:
                    message = f"its lists have more than the limit of {most:,} {what}; the rest were not checked"
                    raise file_error("too-large", origin.name, message)
            yield submission

    def _zip(self, content: bytes, origin: Origin) -> Iterator[Submission]:
        archive = Archive(content, origin.name)
        named = sorted(((member_name(member), member) for member in archive.members), key=lambda pair: pair[0].lower())
        named = [(name, member) for name, member in named if not sorting.is_litter(name)]
        # A member that is past its own limit is never unpacked, and costs the others nothing.
        sizes = (member.file_size if member.file_size <= most_bytes(name) else 0 for name, member in named)
        self.allowance.spend(sizes, origin.name)
        has_list = False
        for name, member in named:
            inner = origin.inner(f"{origin.name}/{name}", name)
            if sorting.is_hidden(name):
                self.intake.skip(inner.name, sorting.HIDDEN)
                continue
            try:
                found = self.intake.read(archive.read(member, most_bytes(name), inner.name), inner, unpacker=self)
            except FileError as error:
                found = iter([self.intake.unreadable(inner, error.problems)])
            for submission in found:
                has_list = True
                yield submission
        if not has_list:
            raise file_error("no-list", origin.name, "this zip holds no list", ASK_FOR_TEXT)

    def _mail(self, mail: Mail, origin: Origin) -> Iterator[Submission]:
        origin = origin._replace(sender=mail.sender or origin.sender)
        self.allowance.spend((len(file.content) for file in mail.attachments), origin.name)
        attached: list[Submission] = []
        for file in mail.attachments:
            if not file.is_decoration:
                inner = origin.inner(file.name, base_name(file.name))
                attached += self._weighed(self.intake.read(file.content, inner, unpacker=self), origin)
        decorations = [file for file in mail.attachments if file.is_decoration]
        catalog = self.catalog or next((submission.catalog for submission in attached if submission.catalog), None)
        has_list = True
        try:
            if written := list_in_body(mail.body, origin.name, catalog, self.limit):
                yield self.intake.checked(written, origin)
            elif attached:
                attached = [self._with_note(submission, mail.body) for submission in attached]
            elif decorations and catalog:  # The picture was not a logo after all, but the list.
                has_list = False
            else:
                yield self.intake.checked(parse_text(mail.body, origin.name, catalog, self.limit), origin)
        except FileError as error:
            yield self.intake.unreadable(origin, error.problems)
        yield from attached
        for file in decorations:
            self.intake.skip(file.name, "a picture or signature within an e-mail")
        if not has_list:
            message = "this e-mail has no list in its text or its attachments; pictures are not read"
            yield self.intake.unreadable(origin, file_error("no-list", origin.name, message, ASK_FOR_TEXT).problems)

    def _with_note(self, submission: Submission, body: str) -> Submission:
        report = submission.report()
        if not report or submission.origin.form:
            return submission
        return self.intake.checked(with_covering_note(report.roster, body), submission.origin)
