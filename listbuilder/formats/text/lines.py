"""The lines of a text, without what mail, chat and word processors put before them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from listbuilder.catalog.model import Link, Stat
from listbuilder.files.decoding import clean_line, clean_text
from listbuilder.formats.text.figures import read_tokens
from listbuilder.formats.text.lexicon import INVISIBLE, Lexicon
from listbuilder.formats.text.tokens import Token
from listbuilder.problems import Span

LineKind = Literal["unit", "option", "header", "heading", "total", "skipped", "unread"]

LABELS = ("player", "list", "name", "notes", "language", "game", "limit", "unread", "skipped")
PRICE_LIST_MARK = "//"
DATE = r"[0-9]{1,4}[./-] ?[0-9]{1,2}[./-] ?[0-9]{1,4}\.?"
TIME = r"[0-9]{1,2}:[0-5][0-9](?::[0-5][0-9])?(?:\s?[AaPp]\.?[Mm]\b\.?)?"
_DOTTED_TIME = r"[0-9]{1,2}\.[0-5][0-9](?:\.[0-5][0-9])?"
_STAMP = rf"{DATE},?\s(?:\w{{1,3}}\s)?(?:{TIME}|{_DOTTED_TIME})|{TIME}(?:,?\s{DATE})?"

_BREAKS = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_COLOURS = re.compile(r"\x1b\[[0-9;]{0,40}m")  # Copied from a terminal.
_MAIL_QUOTES = re.compile(rf"[{INVISIBLE}]*(?:(?P<indent>[^\S\t]{{0,3}})>(?:\s?>)*[^\S\t]?)?")
_CHAT_STAMP = re.compile(rf"(?:\[(?:{_STAMP}|{_DOTTED_TIME}(?:,\s{DATE})?)\]|(?:{_STAMP})(?:\s[-–])?)\s(?=.*\w)")
_SPEAKER = re.compile(r"(?:<[^<>]{1,40}>|[^:\[\]()\t]{1,40}:)\s(?=.*\w)")
_MARKER = re.compile(
    r"(?P<heading>#{1,6}(?=[^\S\t])|\+{2,}|={2,})"
    r"|(?P<number>[0-9]{1,3}(?:\.\)|\)|\.(?![0-9]))|#[0-9]{1,3}[.:]?(?=\s))|(?P<letter>[a-z][.)](?=\s))"
    r"|(?P<ordinal>[0-9]{1,3}(?:st|nd|rd|th|-[еяй])(?=\s\w+:))"
    r"|(?P<bullet>\.(?: ?\.)*(?![0-9])|[-‐‑–—−]+>?|[+·•‣⁃∙→↳⇒\ue000-\uf8ff]|[*o§](?=\s)|\*(?=[^*]*$))"
)
_MARKER_KINDS = {"heading": "", "ordinal": "", "number": "1.", "letter": "a."}  # Any other stands for itself.
_SPACE = re.compile(rf"[\s{INVISIBLE}]*")
_RULE = re.compile(rf"[\s{INVISIBLE}\-–—_=+*#~`|:.,;\"'•·>\u2500-\u257f]*")
_ITEM_MARKS = frozenset(",;|\t+&")
_TAB_WIDTH = 4


class UnclearError(Exception):
    """A line cannot be read, or can be read in two ways. The whole line is then kept as unread."""

    def __init__(self, message: str, advice: str, code: str = "unread-line") -> None:
        super().__init__(message)
        self.message, self.advice, self.code = message, advice, code


@dataclass(eq=False)
class Line:
    number: int
    raw: str
    start: int  # Of what it says, past any decoration.
    indent: int
    marker: str  # Its kind of bullet or numbering.
    follows_blank: bool
    tokens: list[Token] = field(default_factory=list)
    kind: LineKind | None = None  # None while nothing has made sense of it.
    meaning: str = ""
    fault: UnclearError | None = None
    under: "Line | None" = None  # The line whose unit it adds to.

    @property
    def text(self) -> str:
        return clean_line(self.raw[self.start :])

    def span(self, token: Token | None = None) -> Span:
        return Span(self.number, *((token.start, token.end) if token else (self.start, len(self.raw.rstrip()))))

    def refuse(self, fault: UnclearError) -> None:
        self.fault = self.fault or fault


def plain_text(text: str) -> str:
    """With every kind of line break made `\\n`, before the control codes go and would join two lines."""
    return clean_text(_COLOURS.sub("", _BREAKS.sub("\n", text)))


def read_lines(text: str, lexicon: Lexicon) -> Iterator[Line]:
    """Those that say something. A ruled line counts as a blank one."""
    follows_blank = True
    for number, raw in enumerate(text.split("\n"), 1):
        if _RULE.fullmatch(raw):
            follows_blank = True
            continue
        margin = _margin(raw, lexicon)
        position = _past_space(raw, margin)
        indent = len(raw[margin:position].expandtabs(_TAB_WIDTH))
        marker, start = _marker(raw, position)
        line = Line(number, raw, start, indent, marker, follows_blank)
        line.tokens = _tokens(raw, start, lexicon)
        follows_blank = False
        yield line


def _margin(raw: str, lexicon: Lexicon) -> int:
    """Where a mail's quotation marks end, or a chat's time and speaker."""
    quotes = _MAIL_QUOTES.match(raw)
    position = quotes.end() if quotes else 0
    if not (stamp := _CHAT_STAMP.match(raw, position)):
        return position
    if speaker := _SPEAKER.match(raw, stamp.end()):
        words = read_tokens(speaker[0], lexicon)
        is_label = bool(words) and words[0].says("total", *LABELS)
        if not is_label and not any(word.is_entry or word.kind in ("price", "times") for word in words):
            return speaker.end()
    return stamp.end()


def _marker(raw: str, position: int) -> tuple[str, int]:
    if found := _MARKER.match(raw, position):
        marker = _MARKER_KINDS.get(found.lastgroup or "", found[0].replace(" ", ""))
        start = _past_space(raw, found.end())
        # Numbering may follow a bullet or the signs of a heading.
        if found.lastgroup != "number" and (inner := _MARKER.match(raw, start)) and inner.lastgroup == "number":
            start = _past_space(raw, inner.end())
        return marker, start
    # A picture or a box-drawing sign is a bullet too; the tokenizer passes over it.
    is_picture = position < len(raw) and unicodedata.category(raw[position]) == "So"
    return "•" if is_picture else "", position


def _past_space(raw: str, position: int) -> int:
    space = _SPACE.match(raw, position)
    return space.end() if space else position


def _without_numbering(tokens: list[Token]) -> list[Token]:
    """That of `Squad 2: Name` and `Name #2`."""
    if len(tokens) > 3 and tokens[0].says("numbered") and tokens[1].kind == "number" and tokens[2].is_mark(":"):
        tokens = tokens[3:] if any(token.is_entry for token in tokens) else tokens
    for at in reversed(range(1, len(tokens) - 1)):
        name, sign, number = tokens[at - 1 : at + 2]
        if sign.text == "#" and number.kind == "number" and (name.is_entry or name.says("numbered")):
            return [*tokens[:at], *tokens[at + 2 :]]
    return tokens


def _tokens(raw: str, start: int, lexicon: Lexicon) -> list[Token]:
    """Quotes hold free text only beside a unit or after a key. Elsewhere, as round a spreadsheet's cells, they go."""
    tokens = _without_numbering(read_tokens(raw, lexicon, start))
    if all(token.kind != "quote" for token in tokens):
        return tokens
    has_key = any(token.is_entry or token.find(Stat) or token.find(Link) or token.says(*LABELS) for token in tokens)
    result: list[Token] = []
    for index, token in enumerate(tokens):
        neighbour = tokens[index - 1] if index else tokens[min(1, len(tokens) - 1)]
        is_an_item = neighbour.is_mark(_ITEM_MARKS) or neighbour.says("with", "and")
        if token.kind == "quote" and (is_an_item or not has_key):
            for inner in read_tokens(raw[token.start : token.end], lexicon, with_quotes=False):
                text = "+" if inner.is_mark(_ITEM_MARKS) else inner.text  # It must not part the cell in two.
                result.append(replace(inner, text=text, start=token.start + inner.start, end=token.start + inner.end))
        else:
            result.append(token)
    return result
