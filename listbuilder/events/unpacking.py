"""The submissions within a zip, an e-mail or a spreadsheet. Nothing is unpacked to disk."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from listbuilder.events import sorting
from listbuilder.events.columns import ColumnFinder, Columns
from listbuilder.events.intake import Intake, most_bytes
from listbuilder.events.responses import Response, no_player, read_responses
from listbuilder.events.submission import Origin, Submission
from listbuilder.events.summary import CSV_HEADER
from listbuilder.formats import container_limits
from listbuilder.formats.archives import Allowance, Archive, member_name
from listbuilder.formats.kinds import ASK_FOR_TEXT, Kind, base_name
from listbuilder.formats.mail import Mail, read_mail, with_covering_note
from listbuilder.formats.opening import list_in_body, parse_text
from listbuilder.formats.sheets import Sheet, read_csv, read_xlsx
from listbuilder.problems import FileError, file_error


class Unpacker:
    """One for each file on disk, so that all that is packed within it shares one allowance."""

    def __init__(self, intake: Intake) -> None:
        self.intake = intake
        self.catalog = intake.referee.catalog
        self.limit = intake.referee.limit
        self.allowance = Allowance()
        self.depth = 0

    def unpack(self, kind: Kind, content: bytes, origin: Origin) -> Iterator[Submission]:
        if self.depth >= container_limits.NESTING and kind in ("zip", "mail"):
            message = f"zips and e-mails nest deeper than the limit of {container_limits.NESTING} levels"
            raise file_error("too-large", origin.name, message, "ask the player for the list itself")
        if self.depth and kind in ("docx", "xlsx"):
            size = sum(member.file_size for member in Archive(content, origin.name).members)
            self.allowance.spend([min(size, container_limits.TEXT_BYTES)], origin.name)
        self.depth += 1
        try:
            if kind == "zip":
                yield from self._zip(content, origin)
            elif kind == "mail":
                yield from self._mail(read_mail(content, origin.name), origin)
            elif kind == "docx":
                yield from self.intake.read_lists(content, origin)
            else:
                yield from self._sheets((read_csv if kind == "csv" else read_xlsx)(content, origin.name), origin)
        finally:
            self.depth -= 1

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
        attached = [
            submission
            for file in mail.attachments
            if not file.is_decoration
            for submission in self.intake.read(
                file.content, origin.inner(file.name, base_name(file.name)), unpacker=self
            )
        ]
        decorations = [file for file in mail.attachments if file.is_decoration]
        catalog = self.catalog or next((submission.catalog for submission in attached if submission.catalog), None)
        has_list = True
        try:
            if written := list_in_body(mail.body, origin.name, catalog, self.limit):
                yield self.intake.checked(written, origin)
            elif attached:
                attached = [self._with_note(submission, mail.body) for submission in attached]
            elif decorations:  # The picture was not a logo after all, but the list.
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

    def _sheets(self, sheets: Sequence[Sheet], origin: Origin) -> Iterator[Submission]:
        intake = self.intake
        if not any(sheet.rows for sheet in sheets):
            raise file_error("empty-file", origin.name, "the spreadsheet is empty", "download the responses again")
        if len(sheets) == 1 and tuple(sheets[0].rows[0].cells.values()) == CSV_HEADER:
            intake.skip(origin.name, sorting.PAPER)
            return
        self.allowance.spend_rows(sum(len(sheet.rows) for sheet in sheets), origin.name)
        finder = ColumnFinder(self.catalog, intake.entrants, intake.player_column, intake.list_column)
        found: list[tuple[str, Columns]] = []
        refused: list[tuple[Sheet, str, FileError]] = []
        for sheet in sheets:
            name = f"{origin.name} [{sheet.title}]" if len(sheets) > 1 else origin.name
            try:
                found.append((name, finder.find(sheet.rows, name)))
            except FileError as error:
                refused.append((sheet, name, error))
        for name, columns in found:
            for response in read_responses(columns):
                yield self._row(response, Origin(f"{name} (row {response.row})", form=name, turn=response.turn))
        for sheet, name, refusal in refused:
            if found and not any(finder.seems_a_list(cell) for row in sheet.rows for cell in row.cells.values()):
                intake.skip(name, "a sheet with no lists")
            else:
                yield intake.unreadable(origin._replace(name=name), refusal.problems)

    def _row(self, response: Response, origin: Origin) -> Submission:
        try:
            if response.fault:
                raise file_error("bad-row", origin.name, *response.fault)
            roster = parse_text(response.text, origin.name, self.catalog, self.limit)
            if not (response.player or roster.player):
                raise no_player(origin.name)
        except FileError as error:
            return self.intake.unreadable(origin, error.problems, response.player)
        return self.intake.checked(replace(roster, player=response.player or roster.player), origin)
