"""Splits a sheet into its header and the rows below it, and tells a form from a sheet that is one army."""

from collections.abc import Callable, Iterable
from functools import cached_property

from listbuilder.files.decoding import clean_line
from listbuilder.intake.document import CellRow, CellTable, column_letters
from listbuilder.intake.forms import headings as topics
from listbuilder.intake.forms.cells import SAMPLE_CHARACTERS, ArmyWords, has_many_lines, is_mail_address
from listbuilder.intake.forms.headings import HEADING_CHARACTERS, asks_for_list, is_short, player_rank
from listbuilder.messages import Layout, Wording
from listbuilder.names import fold

_HEADER_ROWS = 50  # The header is looked for among this many rows.
_SAMPLE_ROWS = 30
_SHOWN_CHARACTERS = 60


class FormSheet:
    """A sheet that may hold form responses. `chosen_headings` are those that the organiser named with flags.

    Its cells are taken with all of their text, so that a row which is hidden or struck out is still found.
    """

    def __init__(self, table: CellTable, words: ArmyWords, chosen_headings: Iterable[str] = ()) -> None:
        self.table = table
        self.words = words
        header = self._find_header({fold(heading) for heading in chosen_headings})
        header_cells = texts_of(header) if header else {}
        self.headings = {column: clean_line(cell[:HEADING_CHARACTERS]) for column, cell in header_cells.items()}
        self.title_rows = [row for row in table.rows if header and row.number < header.number]
        below = (row for row in table.rows if not header or row.number > header.number)
        self.rows = [row for row in below if texts_of(row) != header_cells]  # The header may be repeated.
        self.cells = [texts_of(row) for row in self.rows]
        self.columns = sorted({column for cells in self.cells for column in cells})

    def heading(self, column: int) -> str:
        return self.headings.get(column, "")

    def answers(self, column: int) -> list[str]:
        """Returns the column's text in each row, which is empty where the cell is."""
        return [cells.get(column, "") for cells in self.cells]

    def columns_where_most(self, test: Callable[[str], bool]) -> list[int]:
        """Returns the columns in which at least half of the first filled cells pass the test."""
        return [column for column, cells in self._samples.items() if cells and 2 * sum(map(test, cells)) >= len(cells)]

    def describe(self, column: int) -> Wording:
        """Returns a column's heading with its letter, or the letter alone."""
        heading, letters = self.heading(column)[:_SHOWN_CHARACTERS], column_letters(column)
        return Layout('"{heading}" ({letters})', heading=heading, letters=letters) if heading else letters

    def is_surely_form(self) -> bool:
        """Says whether the header asks for a list and a name, or for what only a form has."""
        headings = self.headings.values()
        return (any(map(asks_for_list, headings)) and any(map(player_rank, headings))) or self.has_senders()

    def has_senders(self) -> bool:
        """Says whether the rows come from people, as a column of players, times or e-mail addresses shows."""
        return _is_form_header(self.headings.values()) or bool(self.columns_where_most(is_mail_address))

    def is_surely_army(self) -> bool:
        """Says whether a row above the first unit heads the columns of an army, as in `Name, Unit, Qty`.

        That need not be the row that was taken for the header: an army may start with `Player | Ben | Army | Green`.
        """
        for row in self.table.rows[:_HEADER_ROWS]:
            cells = list(texts_of(row).values())
            if any(map(self.words.is_surely_list, cells)):
                return False
            short = [cell for cell in cells if is_short(cell) and not any(map(str.isdigit, cell))]
            has_unit, has_quantity = (any(map(topic.is_in, short)) for topic in (topics.UNIT, topics.QUANTITY))
            if (has_unit or has_quantity) and len(short) == len(cells) and not any(map(self.words.may_be_list, cells)):
                if has_unit and has_quantity:
                    return not any(player_rank(cell) > 1 for cell in cells) and not self._has_whole_lists()
                return not _is_form_header(cells) and not self._has_whole_lists()
            if self.words.knows_game and any(map(self.words.may_be_list, cells)):
                return False
        return False

    def army_text(self) -> str:
        """Returns the text of a sheet that is one army, without the heading of a single column, such as "Unit".

        The text reader knows a header only by its several columns, and would take that word for a title.
        """
        rows = self.table.rows
        if len(rows) > 1 and len({column for row in rows for column in row.cells}) == 1:
            top = "".join(rows[0].texts.values()).strip()
            if top.isalpha() and topics.UNIT.is_in(top) and not self.words.may_be_list(top):
                return self.table._replace(rows=rows[1:]).text
        return self.table.text

    def _has_whole_lists(self) -> bool:
        """Says whether most cells of some column name units on several lines."""

        def is_whole_list(cell: str) -> bool:
            lines = cell[:SAMPLE_CHARACTERS].strip().split("\n")
            return sum(map(self.words.may_be_list, lines)) > 1 if self.words.knows_game else len(lines) > 1

        return bool(self.columns_where_most(is_whole_list))

    @cached_property
    def _samples(self) -> dict[int, list[str]]:
        return {
            column: [cell for cell in self.answers(column) if cell][:_SAMPLE_ROWS]
            for column in self.headings or self.columns
        }

    def _find_header(self, chosen_headings: set[str]) -> CellRow | None:
        """Returns the likeliest row above the first list. A lower one would hide the players' rows above it."""
        best, best_rank = None, (False, False, False)
        for row in self.table.rows[:_HEADER_ROWS]:
            cells = texts_of(row).values()
            headings = [cell for cell in cells if not self.words.is_surely_list(cell)]
            lists = {cell for cell in headings if asks_for_list(cell)}
            players = {cell for cell in headings if player_rank(cell)}
            if lists and players and len(lists | players) > 1:
                return row
            is_chosen = not chosen_headings.isdisjoint(fold(cell[:HEADING_CHARACTERS]) for cell in cells)
            is_response = len(cells) > 1 and any(map(has_many_lines, cells)) and not players
            if not is_chosen and (is_response or any(map(self.words.may_be_list, cells))):
                break
            rank = (is_chosen, len(cells) > 1, bool(lists or players))
            if rank > best_rank:
                best, best_rank = row, rank
        return best


def texts_of(row: CellRow) -> dict[int, str]:
    """Returns, by column, the whole text of each cell that has any."""
    return {column: text for column, cell in row.cells.items() if (text := cell.full_text).strip()}


def _is_form_header(headings: Iterable[str]) -> bool:
    """Says whether a heading asks for the player or the time, or says "your". "Player:" only labels a cell."""
    return any(
        player_rank(heading) > 1 or topics.asks_for_time_of_sending(heading) or topics.YOU.is_in(heading)
        for heading in headings
        if ":" not in heading
    )
