"""The pane that shows a unit's card, from the same view as the printed one."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest

from rich.cells import cell_len, set_cell_size
from textual.content import Content
from textual.geometry import Size
from textual.reactive import Reactive
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from listbuilder.files.decoding import clean_line, clean_text
from listbuilder.tui.keys import bindings
from listbuilder.views.card import Block, Card, Heading, Paragraph, Stats, TableBlock, TickBoxes, with_dots

_TONES = {"plain": "", "quiet": "$quiet", "alert": "$error"}
_MOST_BOXES = 60
_WIDE = 70
_TALL = 16  # A pane with this many lines has room for a blank one between the parts of a card.


class CardPane(OptionList, inherit_bindings=False):
    """Shows the card as the one option of a list. Unlike a `Static`, that can change its height with no new layout."""

    BINDINGS = bindings({"scroll_up": "up", "scroll_down": "down", "page_up": "pageup", "page_down": "pagedown"})
    virtual_size = Reactive(Size(0, 0))  # Textual's own lays the whole screen out whenever the height changes.

    def __init__(self) -> None:
        super().__init__(id="card", markup=False)
        self.auto_links = False
        self._card: Card | None = None

    def show(self, card: Card | None) -> None:
        if card != self._card:
            self._card = card
            self.on_resize()

    def on_resize(self) -> None:
        width, height = self.scrollable_content_region.size
        text = _card_text(self._card, width, height) if self._card and width else Content()
        self.set_options([Option(text, disabled=True)])

    def action_page_up(self) -> None:
        self.scroll_page_up(animate=False)

    def action_page_down(self) -> None:
        self.scroll_page_down(animate=False)


@lru_cache(maxsize=256)
def _card_text(card: Card, width: int, height: int) -> Content:
    """Fits a card to a pane. A low and wide pane has the figures at the left and the text at the right."""
    figures = [block for block in card.blocks if isinstance(block, Stats | TableBlock)]
    others = [block for block in card.blocks if block not in figures]
    if height < _TALL and width >= _WIDE and figures and others:
        half = width // 2 - 1
        left, right = (_blocks_text(blocks, half, is_spaced=False).wrap(half) for blocks in (figures, others))
        pairs = zip_longest(left, right, fillvalue=Content())
        lines = [first.pad_right(half + 2 - first.cell_length) + second for first, second in pairs]
    else:
        lines = [_blocks_text(card.blocks, width, is_spaced=height >= _TALL)]
    return Content("\n").join([_title_text(card, width), *lines])


def _title_text(card: Card, width: int) -> Content:
    """Returns the title and the cost, with the category between them if it fits, and otherwise below them."""
    title = Content.styled(clean_line(card.title), "bold $primary")
    cost = Content.styled(clean_line(f"{card.cost} {card.cost_name}") if card.cost else "", "bold $accent")
    kind = Content.styled(clean_line(with_dots(card.category.name if card.category else None, card.subtitle)), "$quiet")
    if not kind or title.cell_length + kind.cell_length + cost.cell_length + 4 <= width:
        title, kind = Content("  ").join([title, kind]), Content()
    line = title.pad_right(max(0, width - title.cell_length - cost.cell_length - 1)) + " " + cost
    return Content("\n").join([line, kind]) if kind else line


def _blocks_text(blocks: Sequence[Block], width: int, is_spaced: bool) -> Content:
    lines = []
    for before, block in zip((None, *blocks), blocks, strict=False):
        if is_spaced and type(before) is not type(block):
            lines.append(Content())
        lines += _block_lines(block, width)
    return Content("\n").join(lines)


def _block_lines(block: Block, width: int) -> Iterator[Content]:
    if isinstance(block, Heading):
        yield Content.styled(clean_line(block.text), "bold")
    elif isinstance(block, Paragraph):
        lead = block.lead and f"{clean_line(block.lead)} "
        yield Content.assemble((lead, "bold"), (clean_text(block.text).expandtabs(2), _TONES[block.tone]))
    elif isinstance(block, Stats):
        yield from _stats(block.cells, width)
    elif isinstance(block, TableBlock):
        yield from _table(block, width)
    elif isinstance(block, TickBoxes):
        unlabelled = min(block.count - len(block.labels), _MOST_BOXES)
        boxes = [f"☐\u00a0{label}" for label in block.labels] + ["☐"] * unlabelled
        more = " …" if block.count > len(boxes) else ""
        more += f"  {block.mark_name}: {block.mark}" if block.mark else ""
        if block.per_model > 1:
            boxes = ["".join(boxes[start : start + block.per_model]) for start in range(0, len(boxes), block.per_model)]
        yield Content.assemble((f"{clean_line(block.name)} ", "$quiet"), clean_text(" ".join(boxes) + more))


def _stats(cells: Sequence[tuple[str, str]], width: int) -> Iterator[Content]:
    """Yields labels above their values, on as many pairs of lines as it takes."""
    labels = values = ""
    for label, value in ((clean_line(label), clean_line(value)) for label, value in cells):
        room = max(cell_len(label), cell_len(value))
        if labels and cell_len(labels) + room > width:
            yield from (Content.styled(labels.rstrip(), "$quiet"), Content.styled(values.rstrip(), "bold"))
            labels = values = ""
        labels, values = labels + set_cell_size(label, room + 2), values + set_cell_size(value, room + 2)
    yield from (Content.styled(labels.rstrip(), "$quiet"), Content.styled(values.rstrip(), "bold"))


def _table(table: TableBlock, width: int) -> Iterator[Content]:
    """Yields the table in columns if they fit, and otherwise as a line of labels and values for each row."""
    columns = list(map(clean_line, table.columns))
    rows = [list(map(clean_line, row.cells)) for row in table.rows]
    rooms = [max(map(cell_len, column)) + 2 for column in zip(*filter(None, (columns, *rows)), strict=False)]
    fits = sum(rooms) - 2 <= width
    if fits and columns:
        yield Content.styled("".join(map(set_cell_size, columns, rooms)).rstrip(), "$quiet")
    for row, (name, *cells) in zip(table.rows, rows, strict=True):
        if fits:
            yield Content.assemble(
                (set_cell_size(name, rooms[0]), "bold"), "".join(map(set_cell_size, cells, rooms[1:])).rstrip()
            )
        else:
            pairs = (f"{label} {cell}" for label, cell in zip(columns[1:], cells, strict=False) if cell != "–")
            yield Content.assemble((name, "bold"), " ", ", ".join(pairs))
        for note in row.notes:
            yield Content.styled(clean_line(f"{note.lead} {note.text}"), "$quiet").pad_left(2)
