"""Finding the header of a sheet of form responses, and which columns hold the player and the list."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from listbuilder.catalog.model import Catalog
from listbuilder.events.entrants import Entrants
from listbuilder.events.headings import HEADING_CHARACTERS, player_rank, says_list, says_name, says_part_of_name
from listbuilder.files.decoding import clean_line
from listbuilder.intake.asides import Aside
from listbuilder.intake.sheets import Row, column_letters
from listbuilder.names import fold, join_words
from listbuilder.problems import FileError, file_error

_HEADER_ROWS = 50
_WORDS_IN_A_NAME = 4
_SAMPLE_ROWS = 30
_SAMPLE_CHARACTERS = 500


class Columns(NamedTuple):
    rows: Sequence[Row]  # Those below the header.
    headings: dict[int, str]  # Empty if the sheet has no header.
    players: Sequence[int]  # Two for a first and a last name; none if each list names its own.
    list: int


class ColumnFinder:
    def __init__(
        self, catalog: Catalog | None, entrants: Entrants, player_column: str | None, list_column: str | None
    ) -> None:
        self.entrants = entrants
        self.player_column = player_column
        self.list_column = list_column
        self.unit_names = [name for name in catalog.units.by_spelling if name] if catalog else []
        self.entry_names = {*catalog.entries.by_spelling} if catalog else set()

    def find(self, rows: Sequence[Row], name: str) -> Columns:
        """Raises `FileError`, naming the candidates and the flag that settles it, where it is not clear."""
        header = self._header(rows)
        body = [row for row in rows if not header or (row.number > header.number and row.cells != header.cells)]
        if not body:
            raise file_error("no-list", name, "the sheet has no rows below its header", "download the responses again")
        sheet = _Sheet(name, header, body)
        lists = sheet.chosen(self.list_column, "list") if self.list_column else self._list_column(sheet)
        players = [sheet.chosen(self.player_column, "player")] if self.player_column else self._players(sheet, lists)
        if not self.list_column and sheet.may_be_a_unit_a_row(lists, players):
            raise sheet.unclear("list", [lists])
        return Columns(body, sheet.headings, players, lists)

    def is_form(self, rows: Sequence[Row]) -> bool:
        """Whether a flag names a column, or its header has one for the player. "Player:" only labels the next cell."""
        if self.player_column or self.list_column:
            return True
        header = self._header(rows)
        return header is not None and any(player_rank(cell) > 1 and ":" not in cell for cell in header.cells.values())

    def asides(self, columns: Columns, row: Row) -> Sequence[Aside]:
        """The row's other cells that may add to the list: they speak of units or options, or link to an upload."""
        return [
            Aside(f"column {column_letters(column)}", cell[:_SAMPLE_CHARACTERS])
            for column, cell in row.cells.items()
            if column not in (columns.list, *columns.players)
            and not says_name(columns.headings.get(column, ""))
            and (is_link(cell) or self._speaks_of_an_army(cell))
        ]

    def seems_a_list(self, cell: str) -> bool:
        if self.unit_names:
            text = fold(cell[:_SAMPLE_CHARACTERS])
            return any(name in text for name in self.unit_names)
        return has_many_lines(cell)

    def is_surely_a_list(self, cell: str) -> bool:
        return self.seems_a_list(cell) and has_many_lines(cell)

    def _speaks_of_an_army(self, cell: str) -> bool:
        """An option's name may be short, so it counts only as whole words."""
        words = [fold(word) for word in re.findall(r"\w+", cell[:_SAMPLE_CHARACTERS])]
        phrases = (phrase for at in range(len(words)) for phrase in accumulate(words[at : at + _WORDS_IN_A_NAME]))
        return bool(self.unit_names) and (self.seems_a_list(cell) or not self.entry_names.isdisjoint(phrases))

    def _header(self, rows: Sequence[Row]) -> Row | None:
        """It stands above the first list, so that no player's row can pass for it and hide those above."""
        best, best_rank = None, (False, False, False)
        chosen = {fold(flag) for flag in (self.player_column, self.list_column) if flag}
        for row in rows[:_HEADER_ROWS]:
            headings = [cell for cell in row.cells.values() if not self.is_surely_a_list(cell)]
            lists = {cell for cell in headings if says_list(cell)}
            players = {cell for cell in headings if player_rank(cell)}
            if lists and players and len(lists | players) > 1:
                return row
            is_named = not chosen.isdisjoint(fold(cell[:HEADING_CHARACTERS]) for cell in row.cells.values())
            is_answer = len(row.cells) > 1 and any(map(has_many_lines, row.cells.values())) and not players
            if not is_named and (is_answer or any(map(self.seems_a_list, row.cells.values()))):
                break
            rank = (is_named, len(row.cells) > 1, bool(lists or players))
            if rank > best_rank:
                best, best_rank = row, rank
        return best

    def _list_column(self, sheet: "_Sheet") -> int:
        named = [column for column in sheet.columns if says_list(sheet.headings.get(column, ""))]
        likely = sheet.mostly(self.seems_a_list)
        # A second column of units, whatever its heading, may be the rest of the army.
        sure = sheet.mostly(self.is_surely_a_list) if self.unit_names else []
        found = sorted({*named} & {*likely} | {*sure}) or likely or named
        if len(found) != 1:
            raise sheet.unclear("list", found)
        return found[0]

    def _players(self, sheet: "_Sheet", lists: int) -> list[int]:
        others = [column for column in sheet.mostly(_has_letters) if column != lists]
        ranks = {column: player_rank(sheet.headings.get(column, "")) for column in sheet.headings if column != lists}
        ranks = {column: rank for column, rank in ranks.items() if rank and column in sheet.columns}
        named = [column for column, rank in ranks.items() if rank == max(ranks.values())]
        if len(named) == 2 and all(says_part_of_name(sheet.headings[column]) for column in named):
            return named
        known = [column for column in sheet.mostly(lambda cell: bool(self.entrants.named(cell))) if column != lists]
        found = [column for column in named if column in known] or known or named
        if not found and not sheet.headings:
            found = others
        # A form may ask for the name that it also takes from the player's account.
        if len(set(map(sheet.answers, found))) > 1 or (others and not found):
            raise sheet.unclear("player", found or others)
        return found[:1]


class _Sheet:
    def __init__(self, name: str, header: Row | None, body: Sequence[Row]) -> None:
        self.name = name
        self.body = body
        self.headings = {
            column: clean_line(cell[:HEADING_CHARACTERS]) for column, cell in (header.cells if header else {}).items()
        }
        self.columns = sorted({column for row in body for column in row.cells})

    def mostly(self, test: Callable[[str], bool]) -> list[int]:
        """The columns in which at least half of the first filled cells pass the test."""
        samples = {
            column: [row.cells[column] for row in self.body if column in row.cells][:_SAMPLE_ROWS]
            for column in self.headings or self.columns
        }
        return [column for column, cells in samples.items() if cells and 2 * sum(map(test, cells)) >= len(cells)]

    def answers(self, *columns: int) -> tuple[str, ...]:
        return tuple(fold("".join(row.cells.get(at, "")[:HEADING_CHARACTERS] for at in columns)) for row in self.body)

    def may_be_a_unit_a_row(self, lists: int, players: Sequence[int]) -> bool:
        """Then its rows are the pieces of armies, which must not pass one by one."""
        if says_list(self.headings.get(lists, "")) or any(has_many_lines(r.cells.get(lists, "")) for r in self.body):
            return False
        has_players = any(player_rank(self.headings.get(column, "")) > 1 for column in players)
        return not has_players or len(set(self.answers(*players))) < len(self.body)

    def chosen(self, typed: str, role: str) -> int:
        """By its heading, its letter, or a part of its heading."""
        every = sorted({*self.columns, *self.headings})
        found = (
            [column for column, heading in self.headings.items() if fold(heading) == fold(typed)]
            or [column for column in every if column_letters(column) == typed.strip().upper()]
            or [column for column, heading in self.headings.items() if fold(typed) in fold(heading)]
        )
        if len(found) != 1:
            message = f'"{typed}" does not name one column; the sheet has {self._listed(found or every, "and")}'
            raise file_error("unclear-column", self.name, message, f"give --{role}-column a heading or a letter")
        return found[0]

    def unclear(self, role: str, candidates: Sequence[int]) -> FileError:
        columns = candidates or self.columns
        message = f"it is not clear which column holds the {role}: {self._listed(columns, 'or')}"
        advice = f"say which with --{role}-column, as in --{role}-column {column_letters(columns[-1])}"
        if role == "list" and len(candidates) < 2:
            advice += "; if the whole sheet is one list, ask the player to paste its cells as text"
        return file_error("unclear-column", self.name, message, advice)

    def _listed(self, columns: Iterable[int], last: str) -> str:
        titles = ((column_letters(column), self.headings.get(column)) for column in columns)
        return join_words((f'"{title[:60]}" ({letters})' if title else letters for letters, title in titles), last)


def has_many_lines(cell: str) -> bool:
    return "\n" in cell.strip()


def is_link(cell: str) -> bool:
    return bool(re.fullmatch(r"https?://\S+", cell.strip()))


def _has_letters(cell: str) -> bool:
    """A time of day has at most "AM" or a zone."""
    return bool(re.search(r"[^\W\d_]{2}", cell[:_SAMPLE_CHARACTERS])) and not re.search(r"\d[:.]\d\d", cell[:40])
