"""Sorts the sheets of a spreadsheet into forms with a list on each row, whole armies, and sheets with no list."""

from collections.abc import Iterator, Sequence

from listbuilder.intake.document import CellTable
from listbuilder.intake.forms.cells import ArmyWords
from listbuilder.intake.forms.columns import ColumnFlags, EventHints, MainColumns, find_columns
from listbuilder.intake.forms.form_sheet import FormSheet, texts_of
from listbuilder.intake.kinds import ASK_FOR_TEXT
from listbuilder.intake.submissions import non_lists
from listbuilder.intake.submissions.army_sheets import ArmySheet, check_armies, judge_aside
from listbuilder.intake.submissions.checker import SubmissionChecker
from listbuilder.intake.submissions.form_rows import check_rows
from listbuilder.intake.submissions.submission import Origin, Submission
from listbuilder.messages import Message
from listbuilder.problems import FileError, file_error
from listbuilder.roster import Roster


def read_sheets(checker: SubmissionChecker, tables: Sequence[CellTable], origin: Origin) -> Iterator[Submission]:
    """Yields the submissions in all sheets of one file. It raises `FileError` if the file is empty."""
    if not tables:
        advice = Message("download or save the spreadsheet again")
        raise file_error("empty-file", origin.name, Message("the spreadsheet is empty"), advice)
    if len(tables) == 1 and non_lists.is_summary(tables[0]):
        checker.skip(origin.name, non_lists.PAPER)
        return
    words = ArmyWords(checker.settings.catalog)
    flags = ColumnFlags(checker.player_column, checker.list_column)
    armies: list[ArmySheet] = []
    refused: list[tuple[CellTable, Origin, FileError]] = []
    for table in tables:
        own = origin
        if len(tables) > 1:
            own = origin._replace(name=f"{origin.name} [{table.title}]", stems=(table.title, *origin.stems))
        sheet = FormSheet(table, words, filter(None, flags))
        try:
            found = _form_or_army(checker, sheet, own.name, flags)
        except FileError as error:
            refused.append((table, own, error))
            continue
        if isinstance(found, Roster):
            armies.append(ArmySheet(table, own, found))
        else:
            yield from check_rows(checker, sheet, found, own.name)
    yield from check_armies(checker, armies, [table for table, _, _ in refused])
    for table, own, refusal in refused:
        has_units = any(words.may_be_list(cell) for row in table.rows for cell in texts_of(row).values())
        # An army quotes what lies on the other sheets. The rows of a form do not, so nothing else would tell of it.
        has_unread_part = not armies and any(
            judge_aside(checker.settings, aside).may_be_army for aside in table.attached_asides()
        )
        if has_units or has_unread_part or len(refused) == len(tables):
            yield checker.unreadable(own, refusal)
        else:
            checker.skip(own.name, Message("a sheet with no lists"))


def _form_or_army(
    checker: SubmissionChecker, sheet: FormSheet, name: str, flags: ColumnFlags
) -> list[MainColumns] | Roster:
    """Returns the columns of a form, or the roster of a sheet that is one army. It raises `FileError` for neither."""
    if not sheet.columns and not sheet.headings:
        message = Message("its cells are empty; text boxes and pictures are not read as a list")
        raise file_error("no-list", name, message, ASK_FOR_TEXT)
    if sheet.is_surely_army():
        return checker.settings.parse(sheet.army_text(), name)
    hints = EventHints(
        is_entrant=lambda cell: checker.entrants.named(cell) is not None,
        label_in=lambda heading: checker.labels.named_in([heading]),
        has_labels=bool(checker.labels),
        has_teams=checker.has_teams,
    )
    try:
        return find_columns(sheet, name, flags, hints)
    except FileError as refusal:
        has_several_lists = len(sheet.rows) > 1 and sheet.columns_where_most(sheet.words.is_surely_list)
        if any(flags) or sheet.is_surely_form() or has_several_lists:
            raise
        try:
            roster = checker.settings.parse(sheet.army_text(), name)
        except FileError:
            raise refusal from None
        if not roster.units:
            raise
        return roster
