"""A unit's card, from the same model as the printed one."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from textual.content import Content
from textual.strip import Strip
from textual.visual import Visual

from listbuilder.files.decoding import clean_line, clean_text
from listbuilder.printing.blocks import Block, Boxes, Card, Heading, Paragraph, Stats, Table, joined
from listbuilder.tui.canvas import Canvas
from listbuilder.tui.keys import pressed

_TONES = {"plain": "", "quiet": "$quiet", "alert": "$error"}
_MOST_BOXES = 60


class CardPane(Canvas):
    BINDINGS = pressed(scroll_up="up", scroll_down="down", page_up="pageup", page_down="pagedown")

    def __init__(self) -> None:
        super().__init__(id="card")
        self._card: Card | None = None
        self._title = ""
        self._strips: list[Strip] = []

    def show(self, card: Card | None, title: str) -> None:
        if title != self._title:
            self._title = self.border_title = title
        if card != self._card:
            self._card = card
            self._draw()

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self._draw())

    def on_resize(self) -> None:
        self._draw()

    def line(self, number: int) -> Sequence[Segment]:
        return [Segment(" "), *self._strips[number]]

    def _draw(self) -> None:
        width, self._strips = self.size.width - 2, []
        if self._card and width > 4:
            self._strips = Visual.to_strips(self, _content(self._card, width), width, None, self.visual_style)
        self.set_line_count(len(self._strips))
        self.repaint()


@lru_cache(maxsize=256)
def _content(card: Card, width: int) -> Content:
    title, cost = clean_line(card.title), clean_line(f"{card.cost} {card.cost_name}") if card.cost else ""
    gap = " " * max(2, width - cell_len(title) - cell_len(cost))
    lines = [Content.assemble((title, "bold $primary"), gap, (cost, "bold $accent"))]
    if subtitle := joined(card.category.name if card.category else None, card.subtitle):
        lines.append(Content.styled(clean_line(subtitle), "$quiet"))
    is_roomy = width > 40
    for before, block in zip((None, *card.blocks), card.blocks, strict=False):
        if is_roomy and type(before) is not type(block):
            lines.append(Content())
        lines += _lines(block, width)
    return Content("\n").join(lines)


def _lines(block: Block, width: int) -> Iterator[Content]:
    if isinstance(block, Heading):
        yield Content.styled(clean_line(block.text), "bold")
    elif isinstance(block, Paragraph):
        lead = block.lead and f"{clean_line(block.lead)} "
        yield Content.assemble((lead, "bold"), (clean_text(block.text).expandtabs(2), _TONES[block.tone]))
    elif isinstance(block, Stats):
        yield from _stats(block.cells, width)
    elif isinstance(block, Table):
        yield from _table(block, width)
    elif isinstance(block, Boxes):
        boxes = [f"☐\u00a0{label}" for label in block.labels] + ["☐"] * min(
            block.count - len(block.labels), _MOST_BOXES
        )
        more = " …" if block.count > len(boxes) else ""
        yield Content.assemble((f"{clean_line(block.name)} ", "$quiet"), clean_text(" ".join(boxes)) + more)


def _stats(cells: Sequence[tuple[str, str]], width: int) -> Iterator[Content]:
    """Labels above values, on as many pairs of lines as it takes."""
    labels = values = ""
    for label, value in ((clean_line(label), clean_line(value)) for label, value in cells):
        room = max(cell_len(label), cell_len(value))
        if labels and cell_len(labels) + room > width:
            yield from (Content.styled(labels.rstrip(), "$quiet"), Content.styled(values.rstrip(), "bold"))
            labels = values = ""
        labels, values = labels + _padded(label, room + 2), values + _padded(value, room + 2)
    yield from (Content.styled(labels.rstrip(), "$quiet"), Content.styled(values.rstrip(), "bold"))


def _table(table: Table, width: int) -> Iterator[Content]:
    """In columns where they fit, and else as a sentence for each row."""
    columns = list(map(clean_line, table.columns))
    rows = [list(map(clean_line, row.cells)) for row in table.rows]
    rooms = [max(map(cell_len, column)) + 2 for column in zip(*filter(None, (columns, *rows)), strict=False)]
    fits = sum(rooms) - 2 <= width
    if fits and columns:
        yield Content.styled("".join(map(_padded, columns, rooms)).rstrip(), "$quiet")
    for row, (name, *cells) in zip(table.rows, rows, strict=True):
        if fits:
            yield Content.assemble((_padded(name, rooms[0]), "bold"), "".join(map(_padded, cells, rooms[1:])).rstrip())
        else:
            pairs = (f"{label} {cell}" for label, cell in zip(columns[1:], cells, strict=False) if cell != "–")
            yield Content.assemble((name, "bold"), " ", ", ".join(pairs))
        for note in row.notes:
            yield Content.styled(clean_line(f"{note.lead} {note.text}"), "$quiet").pad_left(2)


def _padded(text: str, room: int) -> str:
    return text + " " * (room - cell_len(text))
