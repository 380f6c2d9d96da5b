"""Reads a Word document (.docx). An element that is not known to be harmless is reported, never passed over."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from listbuilder.files.archives import damaged
from listbuilder.intake.asides import COMMENT, EMBEDDED_FILE, PICTURE, Aside, unknown_part
from listbuilder.intake.document import (
    TICKED,
    UNTICKED,
    CellTable,
    LineOrTable,
    RichText,
    Run,
    TextMark,
    cell_of,
    split_lines,
)
from listbuilder.intake.readers.docx_styles import Layers, WordStyles, is_set, number, setting, shading
from listbuilder.intake.readers.grid import TableBuilder, within_line_limit
from listbuilder.intake.readers.visibility import Colour, hex_colour
from listbuilder.intake.readers.zipped_xml import Package, all_text_in

_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_WINGDINGS_BOXES = {"\uf0a8": UNTICKED, "\uf06f": UNTICKED, "\uf0fe": TICKED, "\uf0fd": TICKED}
_DELETIONS = ("del", "moveFrom")
# These elements only hold others.
_WRAPPERS = re.compile("ins|moveTo|sdt|sdtContent|customXml|smartTag|hyperlink|fldSimple|dir|bdo|footnote|endnote")
# These elements show no text: they are settings, bookmarks, references and the codes of fields.
_HARMLESS = re.compile(
    r"\w+Pr|tblPrEx|tblGrid|\w+(Start|End|Reference)|(foot|end)noteRef|proofErr|instrText|delInstrText|softHyphen"
    "|lastRenderedPageBreak|separator|continuationSeparator|pgNum"
)
# The document may refer to parts of these kinds. Each is read, or shows only through an element that is reported.
_KNOWN_PARTS = re.compile(
    r"styles\w*|numbering|settings|webSettings|fontTable|theme|customXml|glossaryDocument|people|comments\w*|hyperlink"
    "|header|footer|footnotes|endnotes|image|hdphoto|oleObject|package|aFChunk|intelligence|classificationlabels"
)
# The text within these elements is a field's code, a drawing's settings, or a second form of what is read.
_NOT_WORDS = ("instrText", "delInstrText", "fldData", "drawing", "pict", "AlternateContent")
_PAGE_NUMBER = re.compile(r"(?i)(page)?[\d\s/.-]{0,12}(of \d+)?")
_SMALLEST_ROW_TWIPS = 80


class _Surroundings(NamedTuple):
    """What the elements around a run say about it."""

    background: Colour | None = None
    table_styles: Layers = ()
    paragraph: Layers = ()
    mark: TextMark | None = None


def read_docx(content: bytes, name: str) -> RichText:
    """Returns the page headers, the body, and then the footers and notes. Tracked changes count as accepted."""
    package = Package(content, name)
    main = package.main_part("word/document.xml")
    root = package.tree(main)
    body = root.find("body")
    if body is None:
        raise damaged(name)
    reader = _Reader(WordStyles(package.related(main, "styles"), package.related(main, "numbering")), name)
    page = _Surroundings(hex_colour(setting([root], "background", "color")))
    unused = _unused_headers(body, package.related(main, "settings"))
    above: list[LineOrTable] = []
    below: list[LineOrTable] = []
    for (kind, part), relation_id in {relation: key for key, relation in package.relations(main).items()}.items():
        if kind == "comments":
            reader.asides += (Aside(COMMENT, all_text_in(comment)) for comment in package.tree(part))
        elif kind in ("header", "footer", "footnotes", "endnotes"):
            found = reader.blocks(
                package.tree(part), page._replace(mark=TextMark.HIDDEN) if relation_id in unused else page
            )
            blocks = [block for block in found if not _says_nothing(block, kind in ("header", "footer"))]
            reader.report_unread(package.tree(part))
            (above if kind == "header" else below).extend([*blocks, *split_lines([])] if blocks else [])
        elif not _KNOWN_PARTS.fullmatch(kind):
            reader.asides.append(unknown_part(kind))
    blocks = [*above, *within_line_limit(reader.blocks(body, page), name), *split_lines([]), *below]
    reader.report_unread(root)
    return RichText(blocks, reader.asides)


class _Reader:
    """Walks the XML of a document, and collects its asides on the way."""

    def __init__(self, styles: WordStyles, name: str) -> None:
        self.asides: list[Aside] = []
        self._styles = styles
        self._name = name
        self._done: set[Element] = set()  # These elements have been read or reported.

    def blocks(self, holder: Element, around: _Surroundings) -> Iterator[LineOrTable]:
        for node, inner in self._children(holder, around):
            if node.tag == "p":
                yield from self._paragraph(node, inner)
            elif node.tag == "tbl":
                yield self._table(node, inner)
            else:
                self._report(node)

    def report_unread(self, node: Element) -> None:
        """Reports the text that is left when a part has been read, as a damaged file may have some anywhere."""
        if node not in self._done and node.tag not in _NOT_WORDS:
            if (node.text or "").strip():
                self.asides.append(unknown_part(node.tag, node.text or ""))
            for child in node:
                self.report_unread(child)

    def _children(self, holder: Element, around: _Surroundings) -> Iterator[tuple[Element, _Surroundings]]:
        """Yields the elements that may show something, looking through those that only wrap others."""
        for node in holder:
            if node.tag in _DELETIONS:
                yield from self._children(node, around._replace(mark=TextMark.DELETED))
            elif node.tag == "AlternateContent":  # A drawing or an emoji is stored twice, for new and old programs.
                for form in node.findall("Choice" if node.find("Choice/symEx") is None else "Fallback")[:1]:
                    yield from self._children(form, around)
            elif node.tag == "sdt" and node.find("sdtPr/checkbox") is not None:
                for text in node.iterfind("sdtContent//t"):  # The author may have picked any signs for the two states.
                    box = TICKED if is_set([node], "sdtPr/checkbox/checked") else UNTICKED
                    text.text = box if len(text.text or "") == 1 else text.text
                yield from self._children(node, around)
            elif _WRAPPERS.fullmatch(node.tag):
                yield from self._children(node, around)
            elif not _HARMLESS.fullmatch(node.tag):
                yield node, around

    def _paragraph(self, paragraph: Element, around: _Surroundings) -> Iterator[LineOrTable]:
        """Yields the paragraph's lines, and then those of the text boxes that are anchored to it."""
        boxes: list[LineOrTable] = []
        runs = list(self._runs(paragraph, around._replace(paragraph=self._styles.paragraph_layers(paragraph)), boxes))
        if any(run.text.strip() for run in runs):
            margin = self._styles.margin(paragraph)
            label = [] if margin.numbering is None else self._label(margin.numbering)
            for index, line in enumerate(split_lines([*label, *runs])):
                yield line._replace(indent=margin.indent, is_bullet=margin.is_bullet and index == 0)
        elif paragraph.find("pPr/rPr/del") is None and not boxes:
            yield from split_lines([])
        yield from boxes

    def _label(self, numbering: Element) -> list[Run]:
        """Returns the checkbox that a list has for a bullet. Words that it has for one, as in "1x", are reported."""
        label = setting([numbering], "lvlText")
        if setting([numbering], "rPr/rFonts", "ascii") == "Wingdings":
            label = _WINGDINGS_BOXES.get(label, "")
        if label != "o" and any(map(str.isalnum, re.sub(r"%\d", "", label))):
            self.asides.append(unknown_part("lvlText", label))
        return [Run(f"{label} ")] if label in (TICKED, UNTICKED) else []

    def _runs(self, holder: Element, around: _Surroundings, boxes: list[LineOrTable]) -> Iterator[Run]:
        for node, inner in self._children(holder, around):
            if node.tag == "r":
                mark = inner.mark or self._styles.mark(node, inner.paragraph, inner.table_styles, inner.background)
                yield from self._runs(node, inner._replace(mark=mark), boxes)
            elif node.tag in ("t", "delText"):
                self._done.add(node)
                yield Run("".join(node.itertext()).replace("\n", " "), inner.mark)
            elif node.tag in _SIGNS:
                yield Run(_SIGNS[node.tag], inner.mark)
            elif node.tag == "fldChar":
                yield Run(_form_field(node), inner.mark)
            elif node.tag == "sym" and (box := _symbol_box(node)):
                yield Run(box, inner.mark)
            elif node.tag in ("drawing", "pict"):
                boxes += self._drawing(node, inner)
            else:
                self._report(node)

    def _drawing(self, drawing: Element, around: _Surroundings) -> Iterator[LineOrTable]:
        """Yields the lines of a text box. Any other drawing is reported, as even a plain line may cross a unit out."""
        boxes = list(_outermost(drawing, "txbxContent"))
        fill = hex_colour(setting([drawing], ".//spPr/solidFill/srgbClr")) or around.background
        for box in boxes:
            yield from self.blocks(box, _Surroundings(fill, mark=around.mark))
        is_ruler = drawing.find("rect[@hr]") is not None
        if not (boxes or is_ruler) or any(node.tag in ("blip", "imagedata") for node in drawing.iter()):
            self.asides.append(PICTURE._replace(text=setting([drawing], ".//textpath[@string]", "string")))

    def _table(self, table: Element, around: _Surroundings) -> CellTable:
        builder = TableBuilder(self._name)
        styles = self._styles.chain(setting([table], "tblPr/tblStyle"), "table")
        rows = list(self._only("tr", table, around))
        for row_index, (row, in_row) in enumerate(rows):
            column = int(max(number(setting([row], "trPr/gridBefore")), 0))
            cells = list(self._only("tc", row, in_row._replace(mark=in_row.mark or _row_mark(row))))
            for cell_index, (cell, in_cell) in enumerate(cells):
                layers = _cell_styles(table, styles, (row_index, len(rows)), (cell_index, len(cells)))
                fill = shading([cell, *layers], "tcPr") or shading([table, *styles], "tblPr") or around.background
                mark = TextMark.DELETED if is_set([cell], "tcPr/cellDel") else in_cell.mark
                width = int(max(number(setting([cell], "tcPr/gridSpan")), 1))
                height = 1 if cell.find("tcPr/vMerge") is None else 2
                blocks = self.blocks(cell, _Surroundings(fill, layers, mark=mark))
                builder.add(row_index + 1, column, cell_of(blocks, height, width))
                column += width
        return builder.finish()

    def _only(self, tag: str, holder: Element, around: _Surroundings) -> Iterator[tuple[Element, _Surroundings]]:
        """Yields the children that have this tag, and reports any others."""
        for node, inner in self._children(holder, around):
            if node.tag == tag:
                yield node, inner
            else:
                self._report(node)

    def _report(self, node: Element) -> None:
        self._done.add(node)
        is_embedded = node.tag in ("object", "altChunk")
        self.asides.append(EMBEDDED_FILE if is_embedded else unknown_part(node.tag, all_text_in(node)))


def _outermost(holder: Element, tag: str) -> Iterator[Element]:
    """Yields the elements with this tag that lie within no other such element."""
    for node in holder:
        yield from [node] if node.tag == tag else _outermost(node, tag)


def _form_field(field: Element) -> str:
    """Returns what an old-style checkbox or drop-down list shows. Other fields have their text in ordinary runs."""
    if (box := field.find("ffData/checkBox")) is not None:
        return TICKED if is_set([box], "default" if box.find("checked") is None else "checked") else UNTICKED
    entries = {index: entry.get("val", "") for index, entry in enumerate(field.iterfind("ffData/ddList/listEntry"))}
    chosen = setting([field], "ffData/ddList/result") or setting([field], "ffData/ddList/default")
    return entries.get(int(number(chosen)), "")


def _symbol_box(symbol: Element) -> str | None:
    """Returns the checkbox that an inserted symbol shows, if it is one."""
    boxes = {f"{ord(sign):X}": box for sign, box in _WINGDINGS_BOXES.items()}
    return boxes.get(symbol.get("char", "").upper()) if symbol.get("font") == "Wingdings" else None


def _row_mark(row: Element) -> TextMark | None:
    is_exact = setting([row], "trPr/trHeight", "hRule") == "exact"
    if is_set([row], "trPr/hidden") or (is_exact and number(setting([row], "trPr/trHeight")) < _SMALLEST_ROW_TWIPS):
        return TextMark.HIDDEN
    return TextMark.DELETED if is_set([row], "trPr/del") else None


def _cell_styles(table: Element, styles: Layers, row: tuple[int, int], column: tuple[int, int]) -> Layers:
    """Returns the table's styles, after their parts for this cell's place. `row` and `column` are (index, count)."""

    def uses(option: str) -> bool:
        return setting([table], "tblPr/tblLook", option) not in ("0", "false")

    places = {
        "firstRow": row[0] == 0 and uses("firstRow"),
        "lastRow": row[0] == row[1] - 1 and uses("lastRow"),
        "firstCol": column[0] == 0 and uses("firstColumn"),
        "lastCol": column[0] == column[1] - 1 and uses("lastColumn"),
        "band1Horz": (row[0] + uses("firstRow")) % 2 == 0,
        "band2Horz": (row[0] + uses("firstRow")) % 2 == 1,
    }
    paths = [f"tblStylePr[@type='{place}']" for place, applies in places.items() if applies]
    return [*(part for path in paths for style in styles for part in style.findall(path)[:1]), *styles]


def _unused_headers(body: Element, settings: Element) -> set[str | None]:
    """Returns the ids of the headers and footers for first or even pages that the document has switched off."""
    return {
        reference.get("id")
        for section in body.iter("sectPr")
        for reference in section
        if (reference.get("type") == "first" and not is_set([section], "titlePg"))
        or (reference.get("type") == "even" and not is_set([settings], "evenAndOddHeaders"))
    }


def _says_nothing(block: LineOrTable, may_be_page_number: bool) -> bool:
    """Says whether a block of a header, a footer or a note is blank, or is only a page number."""
    text = block.text.strip() if isinstance(block, CellTable) else "".join(run.text for run in block.runs).strip()
    is_blank = not text or (may_be_page_number and bool(_PAGE_NUMBER.fullmatch(text)))
    return is_blank and not (isinstance(block, CellTable) and any(block.all_asides()))
