"""Reads the rows of a table, whose header row says what each cell holds."""

from dataclasses import replace

from listbuilder.formats.text.scanning.likeness import Likeness
from listbuilder.formats.text.scanning.lines import Line, UnclearError
from listbuilder.formats.text.scanning.tokens import DASHES, Token
from listbuilder.formats.text.scanning.vocabulary import Meanings
from listbuilder.messages import Message

_SEPARATORS = "\t|;,"
# These are the roles of a column, each with the keys of words.toml that may head it. "Unit cost" takes the first.
_ROLES = {
    "price": ("points", "price", "total"),
    "size": ("size", "models"),
    "count": ("count", "pieces"),
    "unit": ("unit",),
    "name": ("name",),
    "notes": ("notes",),
    "other": ("options", "category", "each"),
}


class TableColumns:
    """The columns of a table."""

    def __init__(self, separator: str, roles: list[str], titles: list[list[Token]]) -> None:
        self.separator, self.roles, self.titles = separator, roles, titles
        self.resources = [next((r for token in cell for r in token.means.resources), None) for cell in titles]
        self._rows = 0

    @classmethod
    def headed_by(cls, line: Line) -> "TableColumns | None":
        """Returns the table that the line is the header row of, if it is one."""
        if any(token.is_figure or token.is_entry for token in line.tokens):
            return None
        separator = next((mark for mark in _SEPARATORS if any(token.is_mark(mark) for token in line.tokens)), "")
        cells = _cells(line, separator) if separator else []
        roles = [_role(cell) for cell in cells]
        titled = {role for role, cell in zip(roles, cells, strict=True) if cell}
        if "" in roles or not titled & {"unit", "name"} or len(titled) < 2:
            return None
        if "unit" not in roles:
            roles[roles.index("name")] = "unit"
        return cls(separator, roles, cells)

    def read_row(self, line: Line, likeness: Likeness) -> None:
        """Rewrites a row's tokens to say what their columns say. A row whose quantity is 0 or a dash is skipped."""
        cells = _cells(line, self.separator)
        if len(cells) < 2:
            return
        self._rows += 1
        # A spreadsheet leaves out empty cells only at the end of a row. Between bars, any cell could be missing.
        is_closed = line.tokens[-1].is_mark("|")
        roles = self.roles if is_closed else self.roles[: len(cells)]
        numbered = {role for role, cell in zip(roles, cells, strict=False) if _is_number(cell)}
        if len(cells) < len(self.roles) and numbered and (is_closed or numbered & {"name", "notes"}):
            wording = Message("this row has fewer cells than the header row, so its numbers could be in other columns")
            raise UnclearError(wording, Message("give the row a cell in every column, even an empty one"))
        line.tokens, unit_at = [], self.roles.index("unit")
        if unit_at < len(cells) and cells[unit_at]:  # Options in a column before the unit are read as if after it.
            end = cells[unit_at][-1].end
            for at in (at for at in range(unit_at) if self.roles[at] == "other"):
                if all(token.is_entry or token.kind == "mark" for token in cells[at]):
                    moved = [replace(token, start=end, end=end) for token in cells[at]]
                    cells[at], cells[unit_at] = [], [*cells[unit_at], Token("mark", ",", end, end), *moved]
        for index, cell in enumerate(cells):
            role = self.roles[index] if index < len(self.roles) else "other"
            if role == "count" and cell and (cell[0].is_mark(DASHES) or (_is_number(cell) and cell[0].value == 0)):
                line.kind = "skipped"
            if cell:
                line.tokens += self._read_cell(cell, role, index, line, likeness)
                line.tokens.append(Token("mark", "\t", cell[-1].end, cell[-1].end))

    def _read_cell(self, cell: list[Token], role: str, index: int, line: Line, likeness: Likeness) -> list[Token]:
        start = cell[0].start
        if role == "stat":
            key = next(token for token in self.titles[index] if token.kind != "mark")
            return [replace(key, start=start, end=start), Token("mark", "=", start, start), *cell]
        if role in ("name", "notes"):
            text = cell[0].text if len(cell) == 1 else line.between(start, cell[-1].end)
            # Free text that could be a part of the army is left to be read as that.
            if any(
                token.is_entry or token.kind not in ("name", "unknown", "mark", "quote", "number") for token in cell
            ):
                return cell
            quote = Token("quote", text, start, cell[-1].end)
            if role == "name":
                return [quote]
            key = Token("name", role, start, start, Meanings(words=frozenset([role])))
            is_count = any(number > 1 for token in cell for number in token.means.numbers)
            return cell if is_count or likeness.may_be_army(text) else [key, quote]
        if not _is_number(cell):
            return cell
        if role == "row" and cell[0].value == self._rows:  # Any other number under "#" may be a quantity.
            return []
        resource = self.resources[index] if role == "price" else None
        return [replace(cell[0], kind=self._kind_of_figure(role, index), resource=resource)]

    def _kind_of_figure(self, role: str, index: int) -> str:
        if role == "count":  # With no column for sizes, it may hold them.
            return "count" if "size" in self.roles else "quantity"
        if role == "price":  # Of two columns of prices, the first holds the price of one.
            later = zip(self.roles[index + 1 :], self.resources[index + 1 :], strict=True)
            has_total = any(other == "price" and resource in (None, self.resources[index]) for other, resource in later)
            return "each" if has_total else "price"
        return "listed" if role == "size" else "number"


def _is_number(cell: list[Token]) -> bool:
    return len(cell) == 1 and cell[0].kind == "number"


def _cells(line: Line, separator: str) -> list[list[Token]]:
    # Empty cells at the start of a row look like an indent, so they have no tokens.
    cells: list[list[Token]] = [[] for _ in range(1 + line.raw.count(separator, 0, line.start))]
    for token in line.tokens:
        if token.is_mark(separator):
            cells.append([])
        else:
            cells[-1].append(token)
    return cells


def _role(title: list[Token]) -> str:
    """Returns the role of the column with this title, or nothing if a word of the title is not known."""
    words = [token for token in title if token.kind != "mark"]
    if [token.text for token in words] == ["#"]:
        return "row"
    roles = [
        "price" if token.means.resources else next((role for role, keys in _ROLES.items() if token.says(*keys)), "")
        for token in words
    ]
    if "" in roles:
        return "stat" if len(words) == 1 and words[0].means.stats else ""
    return next((role for role in _ROLES if role in roles), "other")
