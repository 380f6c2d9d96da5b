"""The lines of an e-mail that was written as HTML."""

import re
from html import unescape

_TOKEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<[!?][^<>]*+>|<(?P<slash>/?)(?P<tag>[a-zA-Z][\w:-]*+)[^<>]*+>|(?P<text>[^<]+|<)", re.DOTALL
)
_BLOCKS = frozenset(("p", "div", "li", "ul", "ol", "table", "blockquote", "pre", "hr", *(f"h{n}" for n in range(1, 7))))
_NOT_SHOWN = ("style", "script", "title")
_STRUCK_OUT = ("s", "strike", "del")
_DEEPEST_INDENT = 9


def html_to_text(html: str) -> str:
    """The standard library's parser would take minutes over a few thousand unclosed tags."""
    reader = _Reader()
    for match in _TOKEN.finditer(html):
        if match["text"]:
            reader.add_text(unescape(match["text"]))
        elif match["tag"]:
            (reader.end if match["slash"] else reader.start)(match["tag"].lower())
    return "".join(reader.pieces).replace("\xa0", " ")


class _Reader:
    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.open: dict[str, int] = {}
        self.is_line_start = True
        self.is_first_cell = True

    def start(self, tag: str) -> None:
        self.open[tag] = self.open.get(tag, 0) + 1
        if tag == "br":
            self.pieces.append("\n")
            self.is_line_start = True
        elif tag in ("td", "th"):
            self._start_cell()
        elif tag in _STRUCK_OUT:
            self._write("(struck out) ")  # Words that no list has, so the line is not read as if it stood.
        elif tag in _BLOCKS or tag == "tr":
            self._end_line()
        if tag == "tr":
            self.is_first_cell = True
        if tag == "li":
            self.pieces.append("  " * min(self._depth("ul", "ol") - 1, _DEEPEST_INDENT) + "- ")

    def end(self, tag: str) -> None:
        self.open[tag] = max(self.open.get(tag, 0) - 1, 0)
        if tag == "tr" and self.pieces[-1:] == ["\t"]:
            self.is_line_start = False
        if tag in _BLOCKS or tag == "tr":
            self._end_line()

    def add_text(self, data: str) -> None:
        if not self._depth(*_NOT_SHOWN):
            text = data if self._depth("pre") else re.sub(r"[ \t\n]+", " ", data)
            self._write(text.lstrip(" ") if self.is_line_start and not self._depth("pre") else text)

    def _depth(self, *tags: str) -> int:
        return sum(self.open.get(tag, 0) for tag in tags)

    def _write(self, text: str) -> None:
        if text:
            self.pieces.append(text)
            self.is_line_start = False

    def _start_cell(self) -> None:
        if not self.is_first_cell:
            if self.pieces[-1:] == ["\n"]:  # Outlook wraps each cell's text in a paragraph.
                self.pieces.pop()
            self.pieces.append("\t")
        self.is_first_cell, self.is_line_start = False, True

    def _end_line(self) -> None:
        if not self.is_line_start:
            self.pieces.append("\n")
            self.is_line_start = True
