"""Reads an Excel workbook (.xlsx) through openpyxl, once its XML is known to be within the limits."""

import colorsys
import io
import warnings
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

import openpyxl
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.styles.colors import COLOR_INDEX
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.escape import unescape

from listbuilder import limits
from listbuilder.files.archives import damaged, refusing_damage
from listbuilder.intake.asides import (
    COMMENT,
    CONDITIONAL_FORMAT,
    Aside,
)
from listbuilder.intake.document import Cell, CellTable, Run, TextMark, split_lines
from listbuilder.intake.readers.grid import TableBuilder, require_few_sheets
from listbuilder.intake.readers.number_formats import shown_value
from listbuilder.intake.readers.visibility import BLACK, USUAL_POINTS, WHITE, Colour, TextLook, hex_colour
from listbuilder.intake.readers.xlsx_xml import (
    commented_places,
    filled_cells,
    formula_text,
    require_small_ranges,
    sheet_asides,
    stored_text,
)
from listbuilder.intake.readers.zipped_xml import Package

_THEME_ORDER = ("lt1", "dk1", "lt2", "dk2", *(f"accent{number}" for number in range(1, 7)), "hlink", "folHlink")
_TABLE_HEADING_COLOUR = (0.5, 0.5, 0.5)  # The real one is in a style that Excel does not save, and may be dark.
_SMALLEST_ROW_POINTS = 4
_SMALLEST_COLUMN_CHARACTERS = 1


def read_xlsx(content: bytes, name: str) -> list[CellTable]:
    """Returns a table for each sheet. A formula gives the value that was saved with it, or else its own text."""
    package = Package(content, name)
    main = package.main_part("xl/workbook.xml")
    relations = package.relations(main)
    listed = package.tree(main).findall("sheets/sheet")
    require_few_sheets(len(listed), name)
    with refusing_damage(name), warnings.catch_warnings(action="ignore"):
        parts = [relations[sheet.get("id", "")].part for sheet in listed]
        if len(set(parts)) < len(parts):  # openpyxl would load the one part again for each sheet.
            raise damaged(name)
        trees = [package.tree(part) for part in parts]
        require_small_ranges(trees, name)
        places = [
            dict.fromkeys(commented_places(package, part), Element("c")) | filled_cells(tree, name)
            for part, tree in zip(parts, trees, strict=True)
        ]
        package.check_all_parts()
        book = openpyxl.load_workbook(io.BytesIO(content), data_only=True, rich_text=True, keep_links=False)
        theme = [
            colour for kind, part in relations.values() if kind == "theme" for colour in _theme(package.tree(part))
        ]
        builder, tables = TableBuilder(name), []
        for sheet, part, tree, filled in zip(book.sheetnames, parts, trees, places, strict=True):
            asides = list(sheet_asides(package, part, tree))
            if book[sheet] in book.worksheets:  # The other kind of sheet holds only a chart.
                reader = _SheetReader(book[sheet], theme or [WHITE, BLACK])
                for (row, column), node in filled.items():
                    builder.add(row, column - 1, reader.cell(row, column, node))
                asides += reader.conditional_asides()
            tables.append(builder.finish(sheet, asides))
    return tables


class _SheetReader:
    """Reads the cells of one sheet that openpyxl has loaded. Rows and columns both count from 1 here."""

    def __init__(self, sheet: Any, theme: list[Colour]) -> None:
        self._sheet = sheet
        self._theme = theme
        self._spans = {(area.min_row, area.min_col): area.size for area in sheet.merged_cells.ranges}
        self._heading_rows = {
            range_boundaries(table.ref)[1]
            for table in sheet.tables.values()
            if table.headerRowCount and table.tableStyleInfo
        }
        self._hidden_columns = {
            column
            for size in sheet.column_dimensions.values()
            if size.hidden or size.width < _SMALLEST_COLUMN_CHARACTERS
            for column in range(size.min or 1, min(size.max or 0, limits.COLUMNS) + 1)
        }

    def cell(self, row: int, column: int, node: Element) -> Cell:
        """Returns a cell, whose XML is `node`."""
        cell = self._sheet.cell(row, column)
        if cell.value is None and stored_text(node):  # openpyxl drops a value that a merged cell covers, for one.
            return Cell([], asides=[Aside(TextMark.HIDDEN.value, cell.coordinate)])
        value = formula_text(node) if cell.value is None else cell.value
        text, is_hidden = shown_value(str(value) if isinstance(value, CellRichText) else value, cell.number_format)
        is_hidden = is_hidden or self._is_hidden(row, column)
        background = self._colour(cell.fill.fgColor) if getattr(cell.fill, "patternType", None) == "solid" else None
        if background is None and row in self._heading_rows:
            background = _TABLE_HEADING_COLOUR
        runs = []
        for piece in value if isinstance(value, CellRichText) else [text]:
            font = piece.font if isinstance(piece, TextBlock) else cell.font
            mark = self._mark(font, background, is_hidden) or self._mark(cell.font, background, is_hidden)
            runs.append(Run(unescape(str(piece)), mark))
        span = self._spans.get((row, column), {"rows": 1, "columns": 1})
        comments = [Aside(COMMENT, cell.comment.text)] if cell.comment else []
        return Cell(split_lines(runs), span["rows"], span["columns"], comments)

    def conditional_asides(self) -> Iterator[Aside]:
        """Names the ranges whose conditional format would mark text. Its condition is not worked out."""
        for area in self._sheet.conditional_formatting:
            for style in (rule.dxf for rule in area.rules if rule.dxf):
                background = self._colour(getattr(style.fill, "bgColor", None))
                is_hidden = bool(style.numFmt) and shown_value(1, style.numFmt.formatCode)[1]
                if is_hidden or (style.font and self._mark(style.font, background, is_hidden)):
                    yield Aside(CONDITIONAL_FORMAT, str(area.sqref))

    def _is_hidden(self, row: int, column: int) -> bool:
        size = self._sheet.row_dimensions[row]
        is_flat = size.height is not None and size.height < _SMALLEST_ROW_POINTS
        return self._sheet.sheet_state != "visible" or size.hidden or is_flat or column in self._hidden_columns

    def _mark(self, font: Any, background: Colour | None, is_hidden: bool) -> TextMark | None:
        colour = self._colour(font.color) or BLACK  # Excel's automatic colour is black on any background.
        return TextLook(font.strike, is_hidden, colour, background, USUAL_POINTS if font.sz is None else font.sz).mark

    def _colour(self, colour: Any) -> Colour | None:
        """Works out a colour that is given in RGB, by its place in the old palette, or as a tint of the theme's."""
        base = None
        if colour is None:
            return None
        if colour.type == "rgb":
            base = hex_colour(colour.rgb)
        elif colour.type == "indexed" and colour.indexed < len(COLOR_INDEX):
            base = hex_colour(COLOR_INDEX[colour.indexed])
        elif colour.type == "theme" and colour.theme < len(self._theme):
            base = self._theme[colour.theme]
        if base is None:
            return None
        hue, light, saturation = colorsys.rgb_to_hls(*base)
        return colorsys.hls_to_rgb(hue, light + colour.tint * (light if colour.tint < 0 else 1 - light), saturation)


def _theme(theme: Element) -> Iterator[Colour]:
    """Yields the theme's colours in the order by which cells refer to them."""
    for slot in _THEME_ORDER:
        for colour in theme.iterfind(f".//clrScheme/{slot}/*"):
            yield hex_colour(colour.get("lastClr") or colour.get("val")) or BLACK
