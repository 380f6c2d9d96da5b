"""Reads a web page, or the HTML part of an e-mail. An element that is not known to be harmless is reported."""

import re
from collections import Counter
from typing import Any, NamedTuple

import cssselect2
import tinyhtml5

from listbuilder import limits
from listbuilder.files.archives import refusing_damage
from listbuilder.intake.asides import PICTURE, unknown_part
from listbuilder.intake.document import SIGNATURE_LINE, TICKED, UNTICKED, LineOrTable, RichLine, RichText, Run, cell_of
from listbuilder.intake.readers.css import Declarations, StyleSheets, look_of, unknown_properties
from listbuilder.intake.readers.grid import TableBuilder
from listbuilder.intake.readers.visibility import BLACK, WHITE, TextLook, length_in_points
from listbuilder.messages import Message
from listbuilder.problems import FileError, file_error

_BLOCKS = re.compile(
    "html|body|p|div|li|ul|ol|dl|dt|dd|blockquote|pre|hr|h[1-6]|center|address|article|aside|section|main|header|footer"
    "|nav|figure|figcaption|caption|form|fieldset|legend"
)
# Word's own tags have a prefix, as in <o:p>. Those of its drawings, with "v:", are not harmless.
# A tag with a hyphen is made up, as the one around cells pasted from Google Sheets is, and shows only its contents.
_INLINES = re.compile(
    r"a|span|font|b|strong|i|em|u|s|strike|del|ins|mark|small|big|sub|sup|code|tt|kbd|samp|var|q|cite|abbr|time|label"
    r"|nobr|wbr|bdi|(o|w|st\d):\w+|\w+-[\w-]+"
)
_NOT_SHOWN = ("head", "title", "meta", "style", "base", "link", "colgroup", "col")
_NEED_NO_END = re.compile("br|hr|img|input|meta|link|col|wbr|p|li|tr|td|th|option")
# The parser opens these again in every later paragraph until they are closed.
_REOPENED = ("a", "b", "big", "code", "em", "font", "i", "nobr", "s", "small", "strike", "strong", "tt", "u")
_SIGNATURES = {"gmail_signature", "moz-signature", "Signature", "ms-outlook-mobile-signature"}
_POINTS_A_SPACE = 9
_DEEPEST_INDENT = 40


class _Surroundings(NamedTuple):
    """What the elements around some text say about it."""

    look: TextLook = TextLook(colour=BLACK, background=WHITE)
    indent: int = 0
    list_depth: int = 0
    is_quoted: bool = False
    keeps_spaces: bool = False


def read_html(html: str, name: str) -> RichText:
    """Returns the lines and tables that a browser would show. A signature is put after a `SIGNATURE_LINE`."""
    _require_simple(html, name)
    with refusing_damage(name):
        root = tinyhtml5.parse(html, namespace_html_elements=False)
        element_count = sum(1 for _ in root.iter())
        if element_count > limits.HTML_TAGS:
            raise _too_many_tags(name)
        sheets = StyleSheets([node.text or "" for node in root.iter("style")])
        if sheets.steps_an_element * element_count > limits.HTML_STYLE_STEPS:
            message = Message("its styles take more than the limit of {limit:,} steps", limit=limits.HTML_STYLE_STEPS)
            raise file_error("too-large", name, message)
        reader = _Reader(sheets, name)
        reader.read(cssselect2.ElementWrapper.from_html_root(root), _Surroundings())
    asides = reader.document.asides
    asides += (unknown_part("style", rule) for rule in sheets.unknown)
    asides += (unknown_part("link") for node in root.iter("link") if "stylesheet" in node.get("rel", "").lower())
    asides += (unknown_part("script") for _ in root.iter("script"))
    return reader.document


def _require_simple(html: str, name: str) -> None:
    """Refuses HTML on which the parser would be very slow: too many tags, a huge one, or too many left open."""
    tags = re.findall(r"<(/?)([a-z][^\s/>]*+)", html.lower())
    if len(tags) > limits.HTML_TAGS:
        raise _too_many_tags(name)
    if re.search(f"""<[a-zA-Z](?:"[^"]*+"|'[^']*+'|[^<>"']){{{limits.HTML_TAG_CHARACTERS}}}""", html):
        message = Message(
            "a tag in it is longer than the limit of {limit:,} characters", limit=limits.HTML_TAG_CHARACTERS
        )
        raise file_error("too-large", name, message)
    still_open: Counter[str] = Counter()
    depth = reopened = 0
    for slash, tag in tags:
        if not _NEED_NO_END.fullmatch(tag) and (still_open[tag] or not slash):
            step = -1 if slash else 1
            still_open[tag] += step
            depth += step
        if tag in ("p", "li", "div") and not slash:
            reopened += sum(still_open[other] for other in _REOPENED)
        if depth > limits.XML_DEPTH:
            message = Message("it nests deeper than the limit of {limit} levels", limit=limits.XML_DEPTH)
            raise file_error("too-large", name, message)
    if reopened > 10 * limits.HTML_TAGS:
        raise _too_many_tags(name)


def _too_many_tags(name: str) -> FileError:
    message = Message("it has more than the limit of {limit:,} HTML tags", limit=limits.HTML_TAGS)
    return file_error("too-large", name, message)


class _Reader:
    """Walks a page's elements, and adds their lines and tables to `document`."""

    def __init__(self, sheets: StyleSheets, name: str) -> None:
        self.document = RichText()
        self._sheets = sheets
        self._name = name
        self._runs: list[Run] = []  # These make the line that is being written.
        self._line_start = _Surroundings()
        self._is_bullet = False

    def read(self, element: Any, around: _Surroundings) -> None:
        tag, node = element.local_name, element.etree_element
        if tag in _NOT_SHOWN or tag == "script":
            return
        inner, style = self._enter(element, around)
        if tag == "br":
            self._end_line(keeps_empty=True)
        elif tag == "img":
            self.document.asides.append(PICTURE._replace(text=node.get("alt", "")))
        elif tag == "input" and node.get("type", "").lower() in ("checkbox", "radio"):
            self._write(f"{TICKED if 'checked' in node.attrib else UNTICKED} ", inner)
        elif tag == "table":
            self._end_line()
            self._table(element, inner)
        elif style.get("mso-list") == "ignore" and len("".join(node.itertext()).strip()) <= 3:
            self._is_bullet = True  # Outlook writes the bullet or the number of a list item as text.
        elif _BLOCKS.fullmatch(tag) or (_INLINES.fullmatch(tag) and style.get("display") == "block"):
            self._block(element, inner)
        elif _INLINES.fullmatch(tag):
            self._contents(element, inner)
        else:
            self.document.asides.append(unknown_part(tag, " ".join([node.get("value", ""), *node.itertext()])))

    def _enter(self, element: Any, around: _Surroundings) -> tuple[_Surroundings, Declarations]:
        """Returns the surroundings of an element's contents, and its style. Unknown properties are reported."""
        tag, node = element.local_name, element.etree_element
        style, on_some_screens = self._sheets.declarations(element)
        look = look_of(tag, node.attrib, style, around.look)
        if not look.mark and on_some_screens != style:
            look = look_of(tag, node.attrib, on_some_screens, around.look)
        for declaration in unknown_properties(on_some_screens):
            if text := "".join(node.itertext()).strip():
                self.document.asides.append(unknown_part(declaration, text))
        # Gmail indents text with a blockquote that has no border.
        is_indent = tag == "dd" or (tag == "blockquote" and "none" in style.get("border", ""))
        is_quote = tag == "blockquote" and (not is_indent or node.get("type") == "cite")
        is_list = tag in ("ul", "ol")
        spaces = 4 if is_indent else 2 if is_list and around.list_depth else 0
        if level := re.search(r"level(\d)", style.get("mso-list", "")):
            spaces = 2 * (int(level[1]) - 1)
        elif tag in ("p", "div"):
            lengths = (
                length_in_points(style.get(key, ""), 0) for key in ("margin-left", "padding-left", "text-indent")
            )
            spaces = int(sum(filter(None, lengths)) // _POINTS_A_SPACE)
        indent = min(around.indent + max(spaces, 0), _DEEPEST_INDENT)
        keeps_spaces = around.keeps_spaces or tag == "pre" or style.get("white-space", "").startswith("pre")
        inner = _Surroundings(look, indent, around.list_depth + is_list, around.is_quoted or is_quote, keeps_spaces)
        return inner, style

    def _block(self, element: Any, inner: _Surroundings) -> None:
        if "".join(run.text for run in self._runs).strip() not in (TICKED, UNTICKED):
            self._end_line()  # A checkbox stays on the line of the paragraph that follows it.
        if _SIGNATURES & {element.id, *element.classes} and not inner.is_quoted:
            self.document.blocks.append(RichLine([Run(SIGNATURE_LINE)]))
        is_item = element.local_name == "li"
        self._is_bullet = self._is_bullet or is_item
        if state := element.etree_element.get("aria-checked"):  # A checklist pasted from an editor has no inputs.
            self._write(f"{TICKED if state == 'true' else UNTICKED} ", inner)
        self._contents(element, inner)
        self._end_line()
        self._is_bullet = self._is_bullet and not is_item

    def _contents(self, element: Any, inner: _Surroundings) -> None:
        children = element.iter_children()
        self._write(element.etree_element.text or "", inner)
        for node in element.etree_element:
            if isinstance(node.tag, str):  # The other nodes are comments.
                self.read(next(children), inner)
            self._write(node.tail or "", inner)

    def _table(self, table: Any, around: _Surroundings) -> None:
        """Adds a table. One with a single cell in each row only lays out the page, so its contents are added."""
        builder, contents = TableBuilder(self._name), list[LineOrTable]()
        last_rows: dict[int, int] = {}  # This gives, by column, the last row that a cell above has taken.
        for number, (row, in_row) in enumerate(self._rows(table, around), 1):
            column = 0
            for cell in row.iter_children():
                while last_rows.get(column, 0) >= number:
                    column += 1
                height, width = _span(cell, "rowspan", limits.ROWS), _span(cell, "colspan", 1)
                blocks = self._cell_blocks(cell, in_row)
                builder.add(number, column, cell_of(blocks, height, width))
                contents += blocks
                last_rows |= dict.fromkeys(range(column, min(column + width, limits.COLUMNS)), number + height - 1)
                column += width
        result = builder.finish()
        self.document.blocks += [result] if len(last_rows) > 1 else contents

    def _rows(self, holder: Any, around: _Surroundings) -> list[tuple[Any, _Surroundings]]:
        rows = []
        for child in holder.iter_children():
            if child.local_name == "tr":
                rows.append((child, self._enter(child, around)[0]))
            elif child.local_name in ("thead", "tbody", "tfoot"):
                rows += self._rows(child, self._enter(child, around)[0])
            else:
                self.read(child, around)
        return rows

    def _cell_blocks(self, cell: Any, around: _Surroundings) -> list[LineOrTable]:
        outer, self.document.blocks = self.document.blocks, []
        self._block(cell, self._enter(cell, around._replace(indent=0))[0])
        blocks, self.document.blocks = self.document.blocks, outer
        return blocks

    def _write(self, text: str, around: _Surroundings) -> None:
        if not around.keeps_spaces:
            text = re.sub(r"[ \t\n\r\f]+", " ", text)
            text = text.lstrip(" ") if not self._runs or self._runs[-1].text.endswith(" ") else text
        mark = around.look.mark if text.strip() else None
        for index, piece in enumerate(text.split("\n")):
            if index:
                self._end_line(keeps_empty=True)
            if piece:
                self._line_start = self._line_start if self._runs else around
                self._runs.append(Run(piece, mark))

    def _end_line(self, keeps_empty: bool = False) -> None:
        if self._runs or keeps_empty:
            runs = [Run(run.text.replace("\xa0", " "), run.mark) for run in self._runs]
            start = self._line_start
            self.document.blocks.append(RichLine(runs, start.indent, self._is_bullet, start.is_quoted))
            self._runs, self._is_bullet = [], False


def _span(cell: Any, attribute: str, for_zero: int) -> int:
    """Returns how many rows or columns a cell covers. `for_zero` is what a span of 0 stands for."""
    match = re.match(r"\s*\+?([0-9]{1,6})", cell.etree_element.get(attribute, ""))
    return (int(match[1]) or for_zero) if match else 1
