"""Writes a printout as Markdown. Tables become lists, as chat programs do not show tables."""

import re
from collections.abc import Iterable, Iterator

from listbuilder.printing.printout import Printout, RosterEntry, SheetBlock, SheetHeader
from listbuilder.views.card import (
    LACKING,
    Card,
    Heading,
    Meters,
    Paragraph,
    Stats,
    TableBlock,
    TableRow,
    TickBoxes,
    with_count,
    with_dots,
)

_MARKUP = re.compile(r"[\\`*_\[\]<>|~#&$]|(?<=\w):(?=//)|@")
# These mean something only at the start of a line, where they would open a list or underline a heading.
_LINE_MARKUP = re.compile(r"^(\d*)([-+=]|(?<=\d)[.)])(?=[ =-]|$)")
_DEEPEST_HEADING = 6
_MOST_BOXES = 30  # More tick boxes than this are given as a number.


def write_markdown(printout: Printout) -> str:
    """Returns the whole printout as text."""
    parts: list[str] = []
    for chapter in filter(None, (printout.contents, *printout.chapters)):
        parts += _header(chapter.header) if chapter.header else [f"# {_escaped(chapter.title)}"]
        parts += [f"**{_escaped(chapter.alert)}**"] if chapter.alert and not chapter.header else []
        parts += _blocks(chapter.blocks)
        parts += [f"## {_escaped(chapter.cards_heading)}"] if chapter.cards and chapter.header else []
        for card, copies in chapter.cards:
            parts += [*_card(card)] * copies
    return "\n\n".join(filter(None, parts)) + "\n"


def _header(header: SheetHeader) -> Iterator[str]:
    yield f"# {_escaped(header.title)}"
    yield _escaped(with_dots(header.below, header.above))
    yield with_dots(_bold(header.verdict.upper()), *map(_escaped, header.asides))


def _card(card: Card) -> Iterator[str]:
    yield "### " + _escaped(with_dots(card.title, f"{card.cost} {card.cost_name}".strip()))
    yield _escaped(with_dots(card.category.name if card.category else "", card.subtitle))
    yield from _blocks(card.blocks)


def _blocks(blocks: Iterable[SheetBlock]) -> Iterator[str]:
    """Yields a Markdown paragraph, which may be empty, for each part of the blocks."""
    for block in blocks:
        match block:
            case RosterEntry(card):
                cost = with_dots(f"{card.cost} {card.cost_name}", block.each)
                yield f"{_bold(card.title)} · {_escaped(with_dots(card.subtitle, cost))}"
                yield from _blocks(one for one in card.blocks if not isinstance(one, TickBoxes))
            case Heading():
                marks = "#" * min(2 + block.depth, _DEEPEST_HEADING)
                yield f"{marks} {_escaped(with_dots(block.text, block.aside))}"
            case Paragraph():
                yield _paragraph(block, "")
            case Stats():
                yield with_dots(
                    *(f"{_escaped(label)} {_bold(value)}" for label, value in block.cells if value != LACKING)
                )
            case Meters():
                yield with_dots(*(f"{_escaped(meter.label)} {_bold(meter.figures)}" for meter in block.meters))
            case TickBoxes():
                plain = block.count - len(block.labels)
                boxes = [f"☐ {label}" for label in block.labels]
                boxes.append("☐" * plain if plain <= _MOST_BOXES else f"☐ × {plain}")
                ticks = with_dots(" ".join(boxes).strip(), f"{block.mark_name}: {block.mark}" if block.mark else "")
                yield f"{_bold(block.name)} {_escaped(with_count(block.copies, ticks))}"
            case TableBlock():
                yield _bold(block.columns[0]) if block.columns else ""
                yield "\n".join(_row(block, row) for row in block.rows)


def _row(table: TableBlock, row: TableRow) -> str:
    """Returns a table's row as a list item, with each value after its column's label and the notes nested under it."""
    labels = (*table.columns[1:], *[""] * len(row.cells))
    cells = (f"{label} {cell}".strip() for label, cell in zip(labels, row.cells[1:], strict=False) if cell)
    head = with_dots(_bold(row.cells[0]), _escaped(row.detail), *map(_escaped, cells))
    return "\n".join([f"- {head}", *(f"  - {_paragraph(note, '    ')}" for note in row.notes)])


def _paragraph(paragraph: Paragraph, indent: str) -> str:
    """Returns a paragraph with its line breaks kept. Each line after the first starts with `indent`."""
    lines = f"  \n{indent}".join(_escaped(line) for line in paragraph.text.splitlines() if line.strip())
    return f"{_bold(paragraph.lead)} {lines}".strip()


def _bold(text: str) -> str:
    return f"**{_escaped(text)}**" if text.strip() else ""


def _escaped(text: str) -> str:
    """Returns text on one line, with a backslash before whatever Markdown or a chat program would act on."""
    return _LINE_MARKUP.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))
