"""Reads each row of a form as a response, in which every filled cell has a role or is quoted to the organiser."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from listbuilder.files.decoding import clean_line
from listbuilder.intake.asides import Aside
from listbuilder.intake.document import Cell, CellRow, TextMark, column_letters
from listbuilder.intake.forms.cells import SAMPLE_CHARACTERS, has_many_lines, is_mail_address, is_other_link
from listbuilder.intake.forms.columns import MainColumns
from listbuilder.intake.forms.form_sheet import FormSheet
from listbuilder.intake.forms.headings import TEAM, Topic, is_short
from listbuilder.intake.forms.roles import ColumnRole, find_roles
from listbuilder.intake.forms.time_stamps import STAMP_CHARACTERS, TimeStamp, possible_date_orders
from listbuilder.messages import Message
from listbuilder.names import fold
from listbuilder.problems import FileError, file_error

_NAME_CHARACTERS = 200
_COUNT = re.compile(r"\b(\d+ ?x|x ?\d+)\b", re.IGNORECASE)
_JOINING = re.compile(r"[\d+&,;]|\b(and|plus|with|also|és|meg|ja|и|плюс)\b", re.IGNORECASE)
_NOTHING = Topic("^(no|none|nothing|nope|false|n.a|nem|nincs|semmi|ei|нет)$")


class FormEntry(NamedTuple):
    """What a row says about whose list it is, which of their lists, and when it was sent.

    The tuples have a value for each column of their kind. All but the labels are without their letter case.
    """

    form: str  # This names the file or the sheet.
    row: int
    contacts: tuple[str, ...]
    labels: tuple[str, ...]  # The form asked which list this is, so it expects several from one player.
    descriptions: tuple[str, ...]  # These are the army's name, and short answers to questions that are not known.
    time_stamp: TimeStamp | None  # This is None if the form has no such column.
    address: str | None  # This is the player's e-mail address, in lower case.
    team: str | None
    cell: str | None = None  # This and the next name the list's cell and column, if a row holds several lists.
    heading: str = ""


class Response(NamedTuple):
    """One list in a row of a form."""

    entry: FormEntry
    columns: MainColumns
    player: str | None
    list_name: str | None
    text: str  # This is the list.
    row_text: str  # This is the start of each cell of the row.
    asides: Sequence[Aside]  # These are comments on cells, and the list's hidden or struck-out text.
    other_cells: Mapping[int, str]  # No role explains these cells, which are given by column.
    totals: Mapping[int, str]  # These cells should state the list's total or its limit.
    error: FileError | None  # This says why the row cannot be read as a list.


def read_responses(
    sheet: FormSheet, mains: Sequence[MainColumns], name: str, is_event_label: Callable[[str], bool]
) -> Iterator[Response]:
    """Yields a response for each list, in the order of the sheet. A row with several need not fill in all of them."""
    roles = find_roles(sheet, mains, is_event_label)
    time_column = next((column for column, role in roles.items() if role is ColumnRole.SENT_AT), None)
    stamps = [] if time_column is None else [clean_line(c[:STAMP_CHARACTERS]) for c in sheet.answers(time_column)]
    date_orders = possible_date_orders(stamps)
    own_roles = {main.list: _roles_beside(main, mains, roles) for main in mains}
    for index, (row, cells) in enumerate(zip(sheet.rows, sheet.cells, strict=True)):
        stamp = TimeStamp(stamps[index], date_orders) if stamps else None
        for main in [main for main in mains if main.list in cells] or mains[:1]:
            entry = _entry(sheet, name, row.number, cells, own_roles[main.list], stamp)
            if len(mains) > 1:
                entry = entry._replace(cell=cell_name(main.list, row.number), heading=sheet.heading(main.list))
            yield _response(sheet, main, row, cells, own_roles[main.list], entry)


def source_name(entry: FormEntry) -> str:
    """Returns the name of a response as a source. Scripts read it, so it is the same in every language."""
    return f"{entry.form} (cell {entry.cell})" if entry.cell else f"{entry.form} (row {entry.row})"


def _roles_beside(
    main: MainColumns, mains: Sequence[MainColumns], roles: Mapping[int, ColumnRole]
) -> dict[int, ColumnRole]:
    """Returns the roles that bear on one list of a row. Of a total, a name or an address for each, it takes its own."""
    own = dict(roles)
    for role in (ColumnRole.TOTAL, ColumnRole.LIST_NAME):
        columns = [column for column in roles if roles[column] is role]
        if len(columns) == len(mains):
            own |= {
                column: ColumnRole.ADMINISTRATION for column, other in zip(columns, mains, strict=True) if other != main
            }
    players = sorted({(*other.players,) for other in mains})
    addresses = [column for column in roles if roles[column] is ColumnRole.ADDRESS]
    if len(addresses) >= len(players) > 1:  # With fewer addresses than players, they are the whole team's.
        pairs = zip(addresses[-len(players) :], players, strict=True)
        own |= {column: ColumnRole.ADMINISTRATION for column, other in pairs if other != (*main.players,)}
    return own


def _entry(
    sheet: FormSheet,
    name: str,
    row: int,
    cells: Mapping[int, str],
    roles: Mapping[int, ColumnRole],
    stamp: TimeStamp | None,
) -> FormEntry:
    in_teams = {column: role for column, role in roles.items() if TEAM.is_in(sheet.heading(column))}
    addresses = [answer.casefold() for answer in _answers(cells, roles, ColumnRole.ADDRESS) if is_mail_address(answer)]
    # One name and address is one player, who may have corrected or changed their team.
    telling = {column: role for column, role in roles.items() if not (addresses and column in in_teams)}
    contacts = _answers(cells, telling, ColumnRole.CONTACT) + _answers(cells, roles, ColumnRole.ADDRESS)
    return FormEntry(
        name,
        row,
        contacts=tuple(answer.casefold().replace(" ", "") for answer in contacts),
        labels=tuple(_answers(cells, roles, ColumnRole.LABEL)),
        descriptions=tuple(map(fold, _answers(cells, roles, ColumnRole.LIST_NAME, ColumnRole.CHOICE))),
        time_stamp=stamp,
        address=addresses[-1] if addresses else None,
        team=next(iter(_answers(cells, in_teams, ColumnRole.CONTACT)), None) or None,
    )


def _response(
    sheet: FormSheet,
    main: MainColumns,
    row: CellRow,
    cells: Mapping[int, str],
    roles: Mapping[int, ColumnRole],
    entry: FormEntry,
) -> Response:
    unexplained = {
        column: cell
        for column, cell in cells.items()
        if column in roles and not _is_explained(sheet, column, roles[column], cell)
    }
    other_cells = {column: cell for column, cell in unexplained.items() if roles[column] is not ColumnRole.TOTAL}
    other_cells |= {at: cells[at] for at in main.players if _adds_to_name(sheet, cells.get(at, ""))}
    text, asides = _list_text(row.cells.get(main.list))
    return Response(
        entry,
        main,
        player=clean_line(" ".join(cells.get(column, "")[:_NAME_CHARACTERS] for column in main.players)) or None,
        list_name=next(filter(None, _answers(cells, roles, ColumnRole.LIST_NAME)), None),
        text=text,
        row_text=", ".join(cell[:SAMPLE_CHARACTERS] for cell in cells.values()),
        asides=[*asides, *(aside for cell in row.cells.values() for aside in cell.attached_asides())],
        other_cells=other_cells,
        totals={column: cell for column, cell in unexplained.items() if roles[column] is ColumnRole.TOTAL},
        error=_row_error(sheet, main, row, cells, source_name(entry)),
    )


def _answers(cells: Mapping[int, str], roles: Mapping[int, ColumnRole], *wanted: ColumnRole) -> list[str]:
    return [clean_line(cells.get(column, "")[:_NAME_CHARACTERS]) for column, role in roles.items() if role in wanted]


def _is_explained(sheet: FormSheet, column: int, role: ColumnRole, cell: str) -> bool:
    """Says whether a cell says nothing, or is what its column asks for and speaks of no unit or option."""
    if _NOTHING.is_in(cell) or cell.strip() in ("-", "–", "—", ".", "☐"):
        return True
    if role in (ColumnRole.TOTAL, ColumnRole.CHOICE, ColumnRole.UNKNOWN) or len(cell) > _NAME_CHARACTERS:
        return False
    if is_mail_address(cell):
        return True
    if (
        has_many_lines(cell)
        or is_other_link(cell)
        or _COUNT.search(cell)
        or (role is ColumnRole.LABEL and not is_short(cell))
    ):
        return False
    if role is ColumnRole.LIST_NAME:
        return not _adds_to_name(sheet, cell) and not sheet.words.is_entry(cell)
    return not sheet.words.are_in(cell, harmless=sheet.heading(column))


def _adds_to_name(sheet: FormSheet, cell: str) -> bool:
    """Says whether a name goes on with units, as "Ben + 2 Snipers" does. A name such as "Sniper Inc" does not."""
    return bool(_JOINING.search(cell[:SAMPLE_CHARACTERS])) and not is_mail_address(cell) and sheet.words.are_in(cell)


def _list_text(cell: Cell | None) -> tuple[str, list[Aside]]:
    """Returns the list in a cell, and its marked text. A list that is wholly hidden, as by a filter, is still read."""
    if cell is None:
        return "", []
    if all(run.mark is TextMark.HIDDEN for line in cell.lines for run in line.runs if run.text.strip()):
        return cell.full_text, [Aside(TextMark.HIDDEN.value, advice=Message("show the row again, or delete it"))]
    marked = [aside for line in cell.lines for aside in line.all_asides()]
    return cell.text if cell.text.strip() else cell.full_text, marked


def _row_error(
    sheet: FormSheet, main: MainColumns, row: CellRow, cells: Mapping[int, str], name: str
) -> FileError | None:
    """Returns the error for a row that has no list, or that may have only a part of one."""
    for column in [main.list] if main.list in cells else cells:
        if is_other_link(cells[column]):
            message = Message("cell {cell} has a link in place of a list", cell=cell_name(column, row.number))
            advice = Message("download the file, put it with the others, and delete the row")
            return file_error("bad-row", name, message, advice)
    if main.list not in cells:
        message = Message("this row has no list in cell {cell}", cell=cell_name(main.list, row.number))
        return file_error("bad-row", name, message, Message("ask the player to send it again"))
    # In a CSV file, a separator within an unquoted list pushes the rest of the list into the next cells.
    if sheet.headings and max(sheet.headings) < max(cells):
        message = Message("this row goes on past the header, into cell {cell}", cell=cell_name(max(cells), row.number))
        advice = Message("put the whole list in one cell; if the column holds your own notes, give it a heading")
        return file_error("bad-row", name, message, advice)
    return None


def cell_name(column: int, row: int) -> str:
    """Returns a spreadsheet's name for a cell, such as C3."""
    return f"{column_letters(column)}{row}"
