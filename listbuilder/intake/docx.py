"""The text of a Word document, as its reader sees it. What is there but is not plain text is set aside and reported."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from listbuilder.intake.archives import damaged
from listbuilder.intake.asides import Aside, merged_down
from listbuilder.intake.kinds import ASK_FOR_TEXT
from listbuilder.intake.office import Package, text_of
from listbuilder.problems import file_error

_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_DELETED = ("del", "moveFrom")
_UNSEEN = {"vanish": "hidden text", "strike": "struck-out text", "dstrike": "struck-out text"}
# A text box is stored twice, the second time as a `Fallback` for old programs.
_NOT_TEXT = ("pPr", "rPr", "Fallback")
_ROW_SETTINGS = ("trPr", "tblPrEx", "bookmarkStart", "bookmarkEnd")
_TWIPS_A_SPACE = 180


class Document:
    def __init__(self) -> None:
        self.text = ""
        self.asides: list[Aside] = []

    def lines(self, holder: Element) -> Iterator[str]:
        for block in holder:
            if block.tag == "p":
                boxes: list[Element] = []
                text = "".join(self._pieces(block, boxes))
                if text.strip():
                    yield from (_margin(block) + text).split("\n")
                elif block.find("pPr/rPr/del") is None and not boxes:
                    yield ""
                for box in boxes:
                    yield from self.lines(box)
            elif block.tag == "tr":
                yield from self._row(block)
            elif block.tag == "altChunk":
                self.asides.append(Aside("an embedded document", may_be_army=True))
            elif block.tag in _DELETED:
                self.note("tracked deletion", block)
            elif block.tag not in _NOT_TEXT:
                yield from self.lines(block)

    def note(self, what: str, holder: Element, may_be_army: bool = False) -> None:
        if text := text_of(holder):
            self.asides.append(Aside(what, text, may_be_army))

    def _row(self, row: Element) -> list[str]:
        if row.find("trPr/del") is not None:
            self.note("tracked deletion", row)
            return []
        for cell in row.iterfind("tc"):
            if cell.find("tcPr/vMerge") is not None:
                self.asides += merged_down(text_of(cell))
        cells = [[line for line in self.lines(cell) if line.strip()] for cell in row if cell.tag not in _ROW_SETTINGS]
        # Lines that start a row, or stand beside other such lines, are a page laid out in columns.
        tall = [index for index, cell in enumerate(filter(None, cells)) if len(cell) > 1]
        if tall and (tall[0] == 0 or len(tall) > 1):
            return [line for cell in cells for line in cell]
        return ["\t".join(", ".join(line.strip().removeprefix("- ") for line in cell) for cell in cells)]

    def _pieces(self, holder: Element, boxes: list[Element]) -> Iterator[str]:
        for node in holder:
            if node.tag == "t":
                yield (node.text or "").replace("\n", " ")
            elif node.tag in _SIGNS:
                yield _SIGNS[node.tag]
            elif node.tag in _DELETED:
                self.note("tracked deletion", node)
            elif node.tag == "txbxContent":
                boxes.append(node)
            elif node.tag in ("blip", "imagedata"):
                self.asides.append(Aside("a picture"))
            elif node.tag in ("object", "relIds"):
                self.asides.append(Aside("an embedded sheet or diagram", may_be_army=True))
            elif node.tag == "r" and (what := _unseen(node)):
                self.note(what, node, may_be_army=True)
            elif node.tag not in _NOT_TEXT:
                yield from self._pieces(node, boxes)


def read_document(content: bytes, name: str) -> Document:
    package, document = Package(content, name), Document()
    main = package.main_part("word/document.xml")
    body = package.tree(main).find("body")
    if body is None:
        raise damaged(name)
    above: list[str] = []
    below: list[str] = []
    for kind, part in package.relations(main).values():
        if kind == "comments":
            for comment in package.tree(part):
                document.note("comment", comment)
        elif kind in ("header", "footer", "footnotes", "endnotes"):
            lines = [line for line in document.lines(package.tree(part)) if not _is_page_number(line)]
            (above if kind == "header" else below).extend([*lines, ""] if lines else [])
    document.text = "\n".join([*above, *document.lines(body), "", *below]).rstrip()
    if not document.text:
        raise file_error("empty-file", name, "the document has no text; pictures are not read", ASK_FOR_TEXT)
    return document


def _unseen(run: Element) -> str | None:
    marks = (mark.tag for mark in run.iterfind("rPr/*") if mark.get("val") not in ("0", "false", "off"))
    return next((_UNSEEN[mark] for mark in marks if mark in _UNSEEN), None)


def _margin(paragraph: Element) -> str:
    """Word keeps bullets and indents apart from the text, but they tell options from units."""

    def setting(path: str, key: str = "val") -> str:
        node = paragraph.find(f"pPr/{path}")
        return "" if node is None else node.get(key, "")

    def number(text: str) -> int:
        return int(text) if re.fullmatch("[0-9]{1,4}", text) else 0

    if style := re.fullmatch("List(?:Bullet|Number)([2-9]?)", setting("pStyle")):
        return "  " * max(number(style[1]) - 1, number(setting("numPr/ilvl"))) + "- "
    if setting("numPr/numId") not in ("", "0"):
        return "  " * min(number(setting("numPr/ilvl")), 9) + "- "
    return " " * (number(setting("ind", "left") or setting("ind", "start")) // _TWIPS_A_SPACE)


def _is_page_number(line: str) -> bool:
    return bool(re.fullmatch(r"(?i)(page)?[\d\s/.-]{0,12}(of \d+)?", line.strip()))
