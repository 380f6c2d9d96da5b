"""Reads from the XML of a sheet what openpyxl does not give: which cells are filled, and what floats over them."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries

from listbuilder import limits
from listbuilder.files.archives import damaged
from listbuilder.intake.asides import (
    CONDITIONAL_FORMAT,
    CONTROL,
    EMBEDDED_FILE,
    PAGE_HEADER,
    PICTURE,
    TEXT_BOX,
    Aside,
    unknown_part,
)
from listbuilder.intake.readers.grid import require_place, too_many_cells
from listbuilder.intake.readers.zipped_xml import Package, all_text_in

# A sheet may refer to parts of these kinds without showing anything more than its cells and their comments.
_HARMLESS_PARTS = {
    "hyperlink",
    "printerSettings",
    "table",
    "pivotTable",
    "comments",
    "threadedComment",
    "namedSheetView",
}


def require_small_ranges(sheets: list[Element], name: str) -> None:
    """Refuses huge merged or linked ranges, as openpyxl makes an object for each of their cells."""
    cells = 0
    for node in (node for sheet in sheets for node in sheet.iter() if node.tag in ("mergeCell", "hyperlink")):
        left, top, right, bottom = range_boundaries(node.get("ref", ""))
        cells += (abs((right or 2**14) - (left or 1)) + 1) * (abs((bottom or 2**20) - (top or 1)) + 1)
    if cells > limits.CELLS:
        raise too_many_cells(name)


def filled_cells(sheet: Element, name: str) -> dict[tuple[int, int], Element]:
    """Returns the XML of each filled cell, by its row and column.

    openpyxl can only list the whole rectangle around the cells, which may be millions of empty ones. It also passes
    over a value that stands outside the cells, or shares its place with another, so such a sheet is refused.
    """
    cells: dict[tuple[int, int], Element] = {}
    row = 0
    for row_node in sheet.iterfind("sheetData/row"):
        row, column = int(row_node.get("r", row + 1)), 0
        for cell in row_node.iterfind("c"):
            place = coordinate_to_tuple(cell.get("r", "")) if cell.get("r") else (row, column + 1)
            column = place[1]
            if stored_text(cell) or formula_text(cell):
                require_place(place[0], column - 1, name)
                cells[place] = cell
    all_values = ((node.text or "").strip() for node in sheet.iter() if node.tag in ("v", "is", "t"))
    if sum(len(stored_text(cell)) for cell in cells.values()) < sum(map(len, all_values)):
        raise damaged(name)
    return cells


def stored_text(cell: Element) -> str:
    """Returns a cell's value as the file stores it. For most text, that is an index."""
    return "".join((node.text or "").strip() for path in ("v", "is/t", "is/*/t") for node in cell.findall(path))


def formula_text(cell: Element) -> str:
    """Returns a cell's formula, to show if no value is saved with it. One that gives text may rightly give none."""
    formula = cell.findtext("f")
    return "" if formula is None or cell.get("t") == "str" else f"={formula}"


def commented_places(package: Package, sheet_part: str) -> Iterator[tuple[int, int]]:
    """Yields the row and column of each cell that has a comment, as such a cell may be empty."""
    for kind, part in package.relations(sheet_part).values():
        if kind == "comments":
            yield from (coordinate_to_tuple(node.get("ref", "")) for node in package.tree(part).iter("comment"))


def sheet_asides(package: Package, sheet_part: str, sheet: Element) -> Iterator[Aside]:
    """Yields what openpyxl does not give: text boxes, pictures, form controls and parts of unknown kinds."""
    if sheet.find("extLst//dxf/font/strike") is not None:  # A format whose condition reads another sheet is kept here.
        yield Aside(CONDITIONAL_FORMAT)
    for node in sheet.iterfind("headerFooter/*"):
        text = re.sub(r'&"[^"]*"|&K\w{6}|&\d+|(?i:page )?&P(?: of &N)?|&[A-Z]', " ", node.text or "")
        if any(map(str.isalnum, text)):
            yield Aside(PAGE_HEADER, text)
    for kind, part in package.relations(sheet_part).values():
        if kind == "drawing":
            drawing = package.tree(part)
            yield from (Aside(TEXT_BOX, all_text_in(shape)) for shape in drawing.iter("sp"))
            yield from (
                PICTURE for node in drawing.iter() if node.tag in ("pic", "graphicFrame", "cxnSp", "contentPart")
            )
        elif kind == "vmlDrawing":  # This holds the frames of comments, and form controls such as checkboxes.
            for shape in package.tree(part).iter("shape"):
                if shape.find("ClientData[@ObjectType='Note']") is None:
                    label = " ".join(text for box in shape.iter("textbox") for text in box.itertext())
                    yield CONTROL._replace(text=label)
        elif kind in ("oleObject", "package"):
            yield EMBEDDED_FILE
        elif kind not in _HARMLESS_PARTS:
            yield unknown_part(kind)
