"""A printout as Markdown. It has no tables, as chat programs do not show them."""

import re
from collections.abc import Iterable, Iterator

from listbuilder.printing.blocks import (
    Block,
    Boxes,
    Card,
    Heading,
    Masthead,
    Meters,
    Paragraph,
    Row,
    Stats,
    Table,
    joined,
    times,
)
from listbuilder.printing.document import Printout

_MARKUP = re.compile(r"[\\`*_\[\]<>|~#&$]|(?<=\w):(?=//)|@")
_LINE_MARKUP = re.compile(r"^(\d*)([-+=]|(?<=\d)[.)])(?=[ =-]|$)")
_MOST_BOXES = 30  # More are given as a number.


def write_markdown(printout: Printout) -> str:
    parts: list[str] = []
    for chapter in filter(None, (printout.contents, *printout.chapters)):
        parts += _masthead(chapter.masthead) if chapter.masthead else [f"# {_plain(chapter.title)}"]
        parts += [f"**{_plain(chapter.alert)}**"] if chapter.alert and not chapter.masthead else []
        parts += _blocks(chapter.blocks)
        parts += [f"## {_plain(chapter.words['cards'])}"] if chapter.cards and chapter.masthead else []
        for card, _ in chapter.cards:
            parts += _card(card)
    return "\n\n".join(filter(None, parts)) + "\n"


def _masthead(masthead: Masthead) -> Iterator[str]:
    yield f"# {_plain(masthead.title)}"
    yield _plain(joined(masthead.below, masthead.above))
    yield joined(_bold(masthead.stamp.upper()), *map(_plain, masthead.asides))


def _card(card: Card) -> Iterator[str]:
    yield "### " + _plain(joined(card.title, f"{card.cost} {card.cost_name}".strip()))
    yield _plain(joined(card.category.name if card.category else "", card.subtitle))
    yield from _blocks(card.blocks)


def _blocks(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        match block:
            case Heading():
                yield f"## {_plain(joined(block.text, block.aside))}"
            case Paragraph():
                yield _paragraph(block, "")
            case Stats():
                yield joined(*(f"{_plain(label)} {_bold(value)}" for label, value in block.cells))
            case Meters():
                yield joined(*(f"{_plain(meter.label)} {_bold(meter.figures)}" for meter in block.meters))
            case Boxes():
                plain = block.count - len(block.labels)
                boxes = [f"☐ {label}" for label in block.labels]
                boxes.append("☐" * plain if plain <= _MOST_BOXES else f"☐ × {plain}")
                ticks = " ".join(boxes).strip()
                yield f"{_bold(block.name)} {_plain(times(block.copies, ticks))}"
            case Table():
                yield _bold(block.columns[0]) if block.columns else ""
                yield "\n".join(_row(block, row) for row in block.rows)


def _row(table: Table, row: Row) -> str:
    labels = (*table.columns[1:], *[""] * len(row.cells))
    cells = (f"{label} {cell}".strip() for label, cell in zip(labels, row.cells[1:], strict=False) if cell)
    head = joined(_bold(row.cells[0]), _plain(row.detail), *map(_plain, cells))
    return "\n".join([f"- {head}", *(f"  - {_paragraph(note, '    ')}" for note in row.notes)])


def _paragraph(paragraph: Paragraph, indent: str) -> str:
    lines = f"  \n{indent}".join(_plain(line) for line in paragraph.text.splitlines() if line.strip())
    return f"{_bold(paragraph.lead)} {lines}".strip()


def _bold(text: str) -> str:
    return f"**{_plain(text)}**" if text.strip() else ""


def _plain(text: str) -> str:
    return _LINE_MARKUP.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))
