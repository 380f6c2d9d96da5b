"""Turns a sequence of blocks into line boxes, each block by its type."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import cast

from listbuilder.printing.layout.line_boxes import FrameStyle, LineBox
from listbuilder.printing.layout.paragraphs import lay_out_fields, lay_out_heading, lay_out_paragraph
from listbuilder.printing.layout.stat_rows import lay_out_meters, lay_out_stats
from listbuilder.printing.layout.tables import lay_out_table
from listbuilder.printing.layout.tick_boxes import lay_out_tracks
from listbuilder.views.card import Block, Heading, Meters, Paragraph, Stats, TableBlock, TickBoxes


def lay_out_blocks(blocks: Iterable[Block], style: FrameStyle) -> Iterator[LineBox]:
    """Yields the line boxes of the blocks, from top to bottom. Neighbouring fields, or tracks, may share a line."""
    for (kind, are_fields), group in groupby(blocks, key=_kind):
        if are_fields:
            yield from lay_out_fields(cast("Iterable[Paragraph]", group), style)
        elif kind is TickBoxes:
            yield from lay_out_tracks(cast("Iterable[TickBoxes]", group), style)
        else:
            for block in group:
                yield from _lay_out_block(block, style)


def _kind(block: Block) -> tuple[type[Block], bool]:
    return type(block), isinstance(block, Paragraph) and block.is_field


def _lay_out_block(block: Block, style: FrameStyle) -> Iterable[LineBox]:
    match block:
        case Heading():
            return lay_out_heading(block, style)
        case Paragraph():
            return lay_out_paragraph(block, style)
        case TableBlock():
            return lay_out_table(block, style)
        case Stats():
            return lay_out_stats(block, style._replace(size=style.stat_size or style.size))
        case TickBoxes():
            return lay_out_tracks([block], style)
        case Meters():
            return lay_out_meters(block.meters, style)
