"""Rows pasted from a spreadsheet, whose header row says what each cell holds."""

from dataclasses import replace

from listbuilder.catalog.model import Resource, Stat
from listbuilder.files.decoding import clean_line
from listbuilder.formats.text.lines import Line
from listbuilder.formats.text.tokens import Kind, Token

_CELL_MARKS = "\t|;,"
_ROLES = {
    "unit": ("unit",),
    "name": ("name",),
    "notes": ("notes",),
    "count": ("count", "pieces"),
    "size": ("size", "models"),
    "price": ("points", "price", "total"),
    "other": ("options", "category", "each"),
}


class Columns:
    def __init__(self, mark: str, roles: list[str], titles: list[list[Token]]) -> None:
        self.mark, self.roles, self.titles = mark, roles, titles
        self.resources = [next((found for token in cell for found in token.find(Resource)), None) for cell in titles]

    @classmethod
    def of(cls, line: Line) -> "Columns | None":
        """None unless the line is a header row."""
        mark = next((mark for mark in _CELL_MARKS if any(token.is_mark(mark) for token in line.tokens)), "")
        cells = _cells(line, mark) if mark else []
        roles = [_role(cell) for cell in cells]
        if None in roles or not {"unit", "name"} & set(roles) or len(set(roles) - {"other"}) < 2 - ("other" in roles):
            return None
        if "unit" not in roles:
            roles[roles.index("name")] = "unit"
        return cls(mark, [role or "other" for role in roles], cells)

    def apply(self, line: Line) -> None:
        """Marks the figures of a row as what their columns say."""
        cells = _cells(line, self.mark)
        if not 1 < len(cells) <= len(self.roles) + 1:
            return
        line.tokens = []
        for index, cell in enumerate(cells):
            if cell:
                line.tokens += self._read(cell, index, line) if index < len(self.roles) else cell
                line.tokens.append(Token("mark", "\t", cell[-1].end, cell[-1].end))

    def _read(self, cell: list[Token], index: int, line: Line) -> list[Token]:
        role, first = self.roles[index], cell[0]
        if role == "stat":
            key = next(token for token in self.titles[index] if token.kind != "mark")
            return [
                replace(key, start=first.start, end=first.start),
                Token("mark", "=", first.start, first.start),
                *cell,
            ]
        # Free text that names a part of the army is left to be read as that.
        if role in ("name", "notes") and not any(token.is_entry or token.kind == "price" for token in cell):
            text = first.text if len(cell) == 1 else clean_line(line.raw[first.start : cell[-1].end])
            key = Token("name", role, first.start, first.start, exact=[role])
            quote = Token("quote", text, first.start, cell[-1].end)
            return [key, quote] if role == "notes" else [quote]
        if len(cell) > 1 or first.kind != "number":
            return cell
        if role == "row":
            return []
        return [replace(first, kind=self._kind(role, index), resource=self.resources[index])]

    def _kind(self, role: str, index: int) -> Kind:
        if role == "count":  # With no column for sizes, it may hold them; a price tells which.
            return "times" if "size" in self.roles else "number" if "price" in self.roles else "bare"
        if role == "price":
            later = zip(self.roles[index + 1 :], self.resources[index + 1 :], strict=True)
            is_last = not any(
                other == "price" and resource in (None, self.resources[index]) for other, resource in later
            )
            return "price" if is_last else "each"
        return "size" if role == "size" else "number"


def _cells(line: Line, mark: str) -> list[list[Token]]:
    # Empty cells at the start of a row look like an indent.
    cells: list[list[Token]] = [[] for _ in range(1 + line.raw.count(mark, 0, line.start))]
    for token in line.tokens:
        if token.is_mark(mark):
            cells.append([])
        else:
            cells[-1].append(token)
    return cells


def _role(cell: list[Token]) -> str | None:
    words = [token for token in cell if token.kind != "mark"]
    if [token.text for token in words] == ["#"]:
        return "row"
    roles = [_role_of_word(token) for token in words]
    if roles == [None] and words[0].find(Stat):
        return "stat"
    if None in roles:
        return None
    # "Unit cost" is a price, and "Unit name" the unit.
    return next((role for role in ("price", "size", "count", "unit") if role in roles), roles[0] if roles else "other")


def _role_of_word(token: Token) -> str | None:
    if token.find(Resource) and not token.is_entry:
        return "price"
    return next((role for role, words in _ROLES.items() if token.says(*words)), None)
