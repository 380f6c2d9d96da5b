"""Reads LibreOffice's documents (.odt) and workbooks (.ods) through odfdo, once their XML is within the limits.

An element that is not known to be harmless is reported, never passed over.
"""

import io
import re
from collections.abc import Iterator
from typing import NamedTuple

import odfdo
from odfdo import Element
from odfdo.security import security

from listbuilder import limits
from listbuilder.files.archives import refusing_damage
from listbuilder.intake.asides import (
    COMMENT,
    CONDITIONAL_FORMAT,
    CONTROL,
    EMBEDDED_FILE,
    PAGE_HEADER,
    PICTURE,
    TEXT_BOX,
    Aside,
    unknown_part,
)
from listbuilder.intake.document import (
    TICKED,
    UNTICKED,
    Cell,
    CellTable,
    LineOrTable,
    RichLine,
    RichText,
    Run,
    TextMark,
    cell_of,
    split_lines,
)
from listbuilder.intake.readers.grid import TableBuilder, require_few_sheets, too_many_rows, within_line_limit
from listbuilder.intake.readers.opendocument_styles import OpenDocumentStyles
from listbuilder.intake.readers.visibility import TextLook
from listbuilder.intake.readers.zipped_xml import Package
from listbuilder.messages import Message
from listbuilder.problems import file_error

_SIGNS = {"text:tab": "\t", "text:line-break": "\n"}
_SPANS = ("text:span", "text:a", "text:meta", "text:date", "text:time", "loext:content-control")
# These elements show no text: they are settings, bookmarks and the ends of ranges.
_HARMLESS = re.compile(
    r"text:(bookmark.*|reference-mark.*|soft-page-break|change(-start|-end)?|.*-decls)|office:(forms|annotation-end)"
    r"|table:(calculation-settings|named-expressions|database-ranges|label-ranges|data-pilot-tables)"
    r"|loext:table-protection|calcext:conditional-formats"
)
_ROW_AND_COLUMN_GROUPS = re.compile("table:table-(header-)?(rows|columns|row-group|column-group)")
# A damaged file may have text outside the body or any paragraph, or within an element that is otherwise empty.
_STRAY_TEXT = """.//text()[normalize-space()][not(ancestor::text:p or ancestor::text:h)] | .//table:table-column//text()
    | .//text:s//text() | .//text:tab//text() | .//text:line-break//text()
    | preceding::text:p//text() | following::text:p//text()"""
_MOST_SPACES = 100


class _Column(NamedTuple):
    cell_style: str | None  # Its cells have this style unless they or their row name another.
    is_hidden: bool


def read_odt(content: bytes, name: str) -> RichText:
    """Returns the body of a document. Tracked changes count as accepted."""
    with refusing_damage(name):
        reader = _Reader(content, name)
        blocks = list(within_line_limit(reader.blocks(reader.body, TextLook()), name))
        return RichText(blocks, reader.file_asides())


def read_ods(content: bytes, name: str) -> list[CellTable]:
    """Returns a table for each sheet. What belongs to the whole workbook is reported with each that has rows."""
    with refusing_damage(name):
        reader = _Reader(content, name)
        require_few_sheets(len(reader.body.get_elements("table:table")), name)
        blocks = list(reader.blocks(reader.body, TextLook()))
        sheets = [block for block in blocks if isinstance(block, CellTable)]
        lines = (block.words for block in blocks if isinstance(block, RichLine))
        shared = [*reader.file_asides(), *(unknown_part("text:p", line) for line in lines if line.strip())]
        return [sheet._replace(asides=[*sheet.asides, *shared]) if sheet.rows else sheet for sheet in sheets]


class _Reader:
    """Walks the elements of a file, and collects its asides on the way."""

    def __init__(self, content: bytes, name: str) -> None:
        Package(content, name).check_all_parts()
        try:
            self._file = odfdo.Document(io.BytesIO(content))
        except odfdo.SecurityError:  # Of odfdo's own limits, only this one is lower than ours.
            most = security.max_compression_ratio
            message = Message("a part of it unpacks to more than the limit of {limit} times its size", limit=most)
            raise file_error("too-large", name, message) from None
        # odfdo takes long over each row, so a file with too many is refused before any is read.
        if self._file.content.xpath(f"(//table:table-row[normalize-space()])[{limits.ROWS + 1}]"):
            raise too_many_rows(name)
        self._styles = OpenDocumentStyles(self._file)
        self._name = name
        self._sheet_builder = TableBuilder(name)
        self._table_depth = 0
        self.body = self._file.body
        self.asides: list[Aside] = []

    def blocks(self, holder: Element, look: TextLook, list_depth: int = 0) -> Iterator[LineOrTable]:
        """Yields the lines and tables within an element, and reports whatever else it holds."""
        is_bullet = holder.tag == "text:list-item"
        for node in holder.children:
            if node.tag in ("text:p", "text:h"):
                style = node.get_attribute_string("text:style-name")
                indent = self._styles.indent(style, list_depth)
                runs = [
                    *self._checkbox(holder, list_depth),
                    *self._runs(node, self._styles.look("paragraph", style, look)),
                ]
                for line in split_lines(runs):
                    yield line._replace(indent=indent, is_bullet=is_bullet)
                    is_bullet = False
            elif node.tag in ("text:list", "text:list-item", "text:list-header"):
                yield from self.blocks(node, look, list_depth + (node.tag == "text:list"))
            elif node.tag == "text:section":
                is_hidden = node.get_attribute_string("text:display") not in (None, "true")
                yield from self.blocks(node, look._replace(is_hidden=look.is_hidden or is_hidden))
            elif node.tag == "table:table":
                yield self._table(node, look)
            else:
                self._report(node)

    def file_asides(self) -> list[Aside]:
        """Returns the asides that belong to no table. Call it when the body has been read."""
        stray = " ".join(map(str, self.body.xpath(_STRAY_TEXT))).strip()
        return [*self.asides, *self._page_headers(), *([unknown_part("text", stray)] if stray else [])]

    def _page_headers(self) -> Iterator[Aside]:
        """Yields the words typed into page headers and footers, other than a single word beside the page's number."""
        for paragraph in self._file.styles.get_elements("//style:master-page//*[self::text:p or self::text:h]"):
            typed = "".join(map(str, paragraph.xpath("text() | .//text:span/text() | .//text:a/text()")))
            if len(re.findall(r"\w+", typed.replace(" of ", " "))) > len(paragraph.get_elements(".//text:page-number")):
                yield Aside(PAGE_HEADER, typed)
        if self._file.styles.get_elements("//style:master-page//draw:*"):
            yield PICTURE

    def _checkbox(self, item: Element, list_depth: int) -> list[Run]:
        """Returns the checkbox that an item of a list has for its bullet, if it has one."""
        names = item.xpath("ancestor::text:list/@text:style-name") if list_depth else []
        bullet = self._styles.bullets.get((str(names[-1]), list_depth)) if names else None
        return [Run(f"{bullet} ")] if bullet in (TICKED, UNTICKED) else []

    def _runs(self, holder: Element, look: TextLook) -> Iterator[Run]:
        if holder.get_attribute_string("loext:checkbox") == "true":
            yield Run(TICKED if holder.get_attribute_string("loext:checked") == "true" else UNTICKED, look.mark)
            return
        yield Run(holder.text.replace("\n", " "), look.mark)
        for node in holder.children:
            if node.tag in _SPANS:
                yield from self._runs(
                    node, self._styles.look("text", node.get_attribute_string("text:style-name"), look)
                )
            elif node.tag == "text:s":
                yield Run(" " * min(_count(node, "text:c"), _MOST_SPACES), look.mark)
            elif node.tag in _SIGNS:
                yield Run(_SIGNS[node.tag], look.mark)
            else:
                self._report(node)
            yield Run((node.tail or "").replace("\n", " "), look.mark)

    def _table(self, table: Element, look: TextLook) -> CellTable:
        """Reads a sheet or a table. A repeated row or cell is expanded only if it holds something."""
        builder = TableBuilder(self._name) if self._table_depth else self._sheet_builder
        self._table_depth += 1
        outer_asides, self.asides = self.asides, []
        look = self._styles.look("table", table.get_attribute_string("table:style-name"), look)
        columns: list[_Column] = []
        number = 1
        for node, is_hidden in self._rows_and_columns(table, False):
            if node.tag == "table:table-column":
                repeats = _count(node, "table:number-columns-repeated")
                column = _Column(node.get_attribute_string("table:default-cell-style-name"), is_hidden)
                columns += [column] * min(repeats, limits.COLUMNS - len(columns))
                continue
            cells = list(self._row(node, columns, look._replace(is_hidden=look.is_hidden or is_hidden)))
            repeats = _count(node, "table:number-rows-repeated")
            for row in range(number, number + repeats) if cells else ():
                for index, cell in cells:
                    builder.add(row, index, cell)
            number += repeats
        for condition in table.get_elements(".//calcext:condition"):
            self._check_condition(condition.get_attribute_string("calcext:apply-style-name"), look)
        own_asides, self.asides = self.asides, outer_asides
        self._table_depth -= 1
        return builder.finish(table.get_attribute_string("table:name") or "", own_asides)

    def _rows_and_columns(self, holder: Element, is_hidden: bool) -> Iterator[tuple[Element, bool]]:
        """Yields each row and column of a table, and whether it is hidden."""
        for node in holder.children:
            if node.tag in ("table:table-row", "table:table-column"):
                family, style = node.tag.removeprefix("table:"), node.get_attribute_string("table:style-name")
                is_collapsed = node.get_attribute_string("table:visibility") not in (None, "visible")
                yield node, is_hidden or is_collapsed or self._styles.look(family, style, TextLook()).is_hidden
            elif _ROW_AND_COLUMN_GROUPS.fullmatch(node.tag):
                yield from self._rows_and_columns(
                    node, is_hidden or node.get_attribute_string("table:display") == "false"
                )
            else:
                self._report(node)

    def _row(self, row: Element, columns: list[_Column], look: TextLook) -> Iterator[tuple[int, Cell]]:
        """Yields the filled cells of a row with their columns. It stops at the first that lies beyond the limit."""
        look = self._styles.look("table-row", row.get_attribute_string("table:style-name"), look)
        row_style = row.get_attribute_string("table:default-cell-style-name")
        start = 0
        for node in row.children:
            repeats = _count(node, "table:number-columns-repeated")
            own_style = node.get_attribute_string("table:style-name") or row_style
            is_covered = node.tag != "table:table-cell"  # A merged cell lies over it.
            forms: dict[tuple[str, bool], Cell] = {}  # A repeated cell may look different in each column.
            for index in range(start, start + repeats):
                column = columns[index] if index < len(columns) else _Column(None, False)
                style = own_style or column.cell_style or "Default"
                is_hidden = look.is_hidden or column.is_hidden or is_covered
                if (style, is_hidden) not in forms:
                    forms[style, is_hidden] = self._cell(node, style, look._replace(is_hidden=is_hidden))
                cell = forms[style, is_hidden]
                if not cell.full_text.strip() and not cell.asides:
                    break
                yield index, cell
                if index >= limits.COLUMNS:
                    return
            start += repeats

    def _cell(self, node: Element, style: str, look: TextLook) -> Cell:
        """Reads a cell. A number or a date is taken as it is stored, unless its format adds words, as in `2x`."""
        look = self._styles.look("table-cell", style, look)
        outer_asides, self.asides = self.asides, []
        blocks = list(self.blocks(node, look))
        if value := _stored_value(node):
            shown = cell_of(blocks).full_text.strip()
            if blocks and not shown and value != "0":  # The cell's number format hides its value.
                blocks = [RichLine([Run(value, TextMark.HIDDEN)])]
            elif node.get_attribute_string("office:value-type") in ("date", "boolean") or not re.search(
                r"[^\W\d]", shown
            ):
                blocks = [RichLine([Run(value, look.mark)])]
        if blocks:
            self._check_condition(self._styles.properties("table-cell", style).get("style:apply-style-name"), look)
        cell = cell_of(blocks, _count(node, "table:number-rows-spanned"), _count(node, "table:number-columns-spanned"))
        own_asides, self.asides = self.asides, outer_asides
        return Cell(cell.lines, cell.row_span, cell.column_span, [*cell.asides, *own_asides])

    def _check_condition(self, style: str | None, look: TextLook) -> None:
        """Reports a conditional format whose style would mark text. Its condition is not worked out."""
        if style and not look.mark and self._styles.look("table-cell", style.replace(" ", "_20_"), look).mark:
            self.asides.append(Aside(CONDITIONAL_FORMAT))

    def _report(self, node: Element) -> None:
        """Adds the aside for an element that is not read as a part of the text, unless it is harmless."""
        if node.tag == "table:content-validations":  # Its text is help for filling the cells in.
            return
        if _HARMLESS.fullmatch(node.tag) and not node.xpath(".//text()[normalize-space()]"):
            return
        paragraphs = node.get_elements(".//text:p | .//text:h") or [node]
        text = "\n".join("".join(map(str, paragraph.xpath(".//text()"))) for paragraph in paragraphs).strip()
        if node.tag == "table:shapes":
            for shape in node.children:
                self._report(shape)
        elif node.tag.endswith(":tracked-changes"):
            self.asides += [Aside(TextMark.DELETED.value, text)] if text else []
        elif node.tag == "office:annotation":
            self.asides.append(Aside(COMMENT, text))
        elif node.tag == "text:note":
            self.asides.append(Aside(Message("footnote"), text))
        elif node.tag == "draw:control":
            self.asides.append(CONTROL)
        elif node.get_elements("draw:object | draw:object-ole"):
            self.asides.append(EMBEDDED_FILE)
        elif node.tag.startswith("draw:"):
            self.asides.append(Aside(TEXT_BOX, text) if text else PICTURE)
        else:
            self.asides.append(unknown_part(node.tag, text or node.get_attribute_string("text:string-value") or ""))


def _stored_value(cell: Element) -> str:
    """Returns the value that a cell stores beside what it shows, in the form that the other workbook readers give."""
    if state := cell.get_attribute_string("office:boolean-value"):
        return TICKED if state == "true" else UNTICKED
    date = cell.get_attribute_string("office:date-value") or ""
    value = cell.get_attribute_string("office:value") or cell.get_attribute_string("office:string-value")
    return date.replace("T", " ") or value or ""


def _count(node: Element, attribute: str) -> int:
    """Returns the number of repeats, or the span, that an attribute gives. Without one, it is 1."""
    return max(node.get_attribute_integer(attribute) or 1, 1)
