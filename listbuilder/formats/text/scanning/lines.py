"""Cuts a text into lines, and notes what mail, chat and word processors put on them: quoting, bullets and deletions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from listbuilder.files.decoding import clean_line, clean_text
from listbuilder.formats.text.scanning.layouts import FILLER, ExportLayout
from listbuilder.formats.text.scanning.tokens import DASHES, Token, is_picture, read_tokens, token_at
from listbuilder.formats.text.scanning.vocabulary import INVISIBLE, Vocabulary
from listbuilder.messages import Message, Wording
from listbuilder.numbers import Number
from listbuilder.problems import Problem, Span

LineKind = Literal["unit", "option", "header", "heading", "total", "skipped", "unread"]

LABELS = ("player", "list", "name", "notes", "language", "game", "limit", "unread", "skipped")
LABEL_SIGNS = frozenset([*":=\t|;,", *DASHES])
PRICE_LIST_MARK = "//"
CORRECT_IT = Message("correct it, or look for what is missing")
DATE = r"[0-9]{1,4}[./-] ?[0-9]{1,2}[./-] ?[0-9]{1,4}\.?"
TIME = r"[0-9]{1,2}:[0-5][0-9](?::[0-5][0-9])?(?:\s?[AaPp]\.?[Mm]\b\.?)?"
_DOTTED_TIME = r"[0-9]{1,2}\.[0-5][0-9](?:\.[0-5][0-9])?"
_STAMP = rf"{DATE},?\s(?:\w{{1,3}}\s)?(?:{TIME}|{_DOTTED_TIME})|{TIME}(?:,?\s{DATE})?"

_BREAKS = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_TERMINAL_COLOURS = re.compile(r"\x1b\[[0-9;]{0,40}m")
_MARGIN = re.compile(
    rf"(?P<quoting>(?:[{INVISIBLE}]*[^\S\t]{{0,3}}>(?:\s?>)*[^\S\t]?)?)"
    rf"(?:(?:\[(?:{_STAMP}|{_DOTTED_TIME}(?:,\s{DATE})?)\]|(?:{_STAMP})(?:\s[-–])?)\s(?=.*\w)"
    r"(?P<speaker>(?:<[^<>]{1,40}>|[^:\[\]()\t]{1,40}:)\s(?=.*\w))?)?"
)
_NUMBERING = r"[0-9]{1,3}(?:\.\)|\)|\.(?![0-9]))|#[0-9]{1,3}[.:]?(?=\s)"
_SPACE = rf"[\s{INVISIBLE}]*+"
_MARKER = re.compile(
    rf"(?P<indent>{_SPACE})(?:(?P<letter>[a-z][.)](?=\s))|(?P<ordinal>[0-9]{{1,3}}(?:st|nd|rd|th|-[еяй])(?=\s\w+:))"
    r"|(?P<heading>#{1,6}(?=[^\S\t])|\+{2,}|={2,})"
    r"|(?P<bullet>\.(?: ?\.)*(?![0-9])|[-‐‑–—−]+>?|[+·•‣⁃∙→↳⇒\ue000-\uf8ff]|[*o§](?=\s)|\*(?=[^*]*$)|\[\*\]))?"
    rf"{_SPACE}(?P<number>{_NUMBERING})?{_SPACE}(?P<tick>\[[xX✓✔]\])?{_SPACE}"
)
_RULED_LINE = re.compile(rf"[\s{INVISIBLE}\-–—_=+*#~`|:.,;\"'•·>\u2500-\u257f]*")
_STRUCK_OUT = re.compile(
    r"~~(?<!~~~)(?=[^\s~])[^~]*+(?:\n[^~\n]+)*~~(?!~)|\[(s|strike|del)\].*?(?:\[/\1\]|\Z)|<(s|strike|del)>.*?(?:</\2>|\Z)",
    re.IGNORECASE | re.DOTALL,
)
_FORUM_QUOTE = re.compile(r"\[quote[\]=].*?(?:\[/quote\]|\Z)", re.IGNORECASE | re.DOTALL)
_CROSSED_OUT = re.compile(
    r"[\u0334-\u0338☐]|\[\s?\]|^[\s>*•-]{0,9}[\[(][\s_-][\])]"
)  # These are strokes and empty boxes.
# Where a text has the first of such a pair, the second is a box with no tick, and not a bullet.
_TICKED_AND_UNTICKED = (("☑☒✅✓✔", "□◻◽⬜🔲🔳⚪"), ("☑✅✓✔", "☒"))
_ITEM_MARKS = frozenset(",;|\t+&")
_TAB_WIDTH = 4


class UnclearError(Exception):
    """A line cannot be read, or can be read in two ways. The whole line is then kept as unread."""

    def __init__(self, wording: Wording, advice: Wording, code: str = "unread-line") -> None:
        super().__init__(wording)
        self.wording, self.advice, self.code = wording, advice, code


@dataclass(eq=False, slots=True)
class Line:
    """A line of the text that says something, and what the reader has made of it so far."""

    number: int
    raw: str = ""  # This is the whole line, with `FILLER` in place of its markup.
    start: int = 0  # Its bullet and other decoration end at this column.
    indent: int = 0
    marker: str = ""  # This is its kind of bullet or numbering.
    is_marked_as_heading: bool = False  # It starts with ++, == or #.
    follows_blank: bool = True
    quote_depth: int = 0
    is_crossed_out: bool = False  # Some of it is struck out, or it has a box with no tick.
    signature_dashes: str = ""  # This is the "--" or "-- " that stands somewhere above it.
    ordinal: int | None = None  # This is the 2 of "2.", "Squad 2:" or "#2".
    tokens: list[Token] = field(default_factory=list)
    kind: LineKind | None = None  # It is None while nothing has made sense of the line.
    meanings: list[Wording] = field(default_factory=list)  # These tell the player how the line was read.
    kept: str | None = None  # This is the quoted text of a line such as `Unread: "…"`.
    fault: UnclearError | None = None
    warnings: list[tuple[Span, Problem]] = field(default_factory=list)
    under: "Line | None" = None  # This is the line whose unit it adds to.

    @property
    def text(self) -> str:
        return self.between(self.start, len(self.raw))

    def between(self, start: int, end: int) -> str:
        return clean_line(self.raw[start:end].replace(FILLER, ""))

    def span(self, token: Token | None = None) -> Span:
        return Span(self.number, *((token.start, token.end) if token else (self.start, len(self.raw.rstrip()))))

    def warn(
        self, token: Token | None, code: str, wording: Wording, advice: Wording, actual: Number | None = None
    ) -> None:
        """Doubts a token or the whole line. With `actual`, the token is a figure that should have that value."""
        stated = token.value if token and actual is not None else None
        self.warnings.append((self.span(token), Problem(code, wording, "warning", advice, actual, stated)))

    def warn_of_figure(self, token: Token, actual: Number) -> None:
        wording = Message('"{text}" is stated, but it comes to {actual}', text=token.text, actual=actual)
        self.warn(token, "price-mismatch", wording, CORRECT_IT, actual)

    def refuse(self, fault: UnclearError) -> None:
        """Keeps the line as unread. Only its first fault is told."""
        self.fault = self.fault or fault


def plain_text(text: str) -> str:
    """Makes every kind of line break `\\n`, and then removes the control codes, which would otherwise join lines."""
    return clean_text(_TERMINAL_COLOURS.sub("", _BREAKS.sub("\n", text)))


def read_lines(text: str, vocabulary: Vocabulary, layout: ExportLayout) -> Iterator[Line]:
    """Yields the lines that say something. A ruled line counts as a blank one."""
    struck, in_forum_quote = _lines_within(_STRUCK_OUT, text), _lines_within(_FORUM_QUOTE, text)
    unticked = {box for ticks, boxes in _TICKED_AND_UNTICKED if any(tick in text for tick in ticks) for box in boxes}
    follows_blank, dashes = True, ""
    for number, typed in enumerate(text.split("\n"), 1):
        raw = layout.without_markup(typed, vocabulary)
        if _RULED_LINE.fullmatch(raw):
            follows_blank, dashes = True, bare if (bare := raw.lstrip("> ")) in ("--", "-- ") else dashes
            continue
        line = Line(number, raw, follows_blank=follows_blank, signature_dashes=dashes)
        _read_decoration(line, vocabulary)
        line.quote_depth += number in in_forum_quote
        line.is_crossed_out = bool(number in struck or _CROSSED_OUT.search(raw) or not unticked.isdisjoint(raw))
        line.tokens = read_tokens(raw, vocabulary, line.start)
        if vocabulary.learn(entry for token in line.tokens for entry in token.means.entries):
            line.tokens = read_tokens(raw, vocabulary, line.start)
        _take_out_ordinal(line)
        _open_quoted_cells(line, vocabulary)
        follows_blank = False
        yield line


def _lines_within(stretch: re.Pattern[str], text: str) -> set[int]:
    """Returns the numbers of the lines that some match of the pattern touches."""
    numbers: set[int] = set()
    number, position = 1, 0
    for found in stretch.finditer(text):
        number, position = number + text.count("\n", position, found.start()), found.start()
        numbers.update(range(number, number + found[0].count("\n") + 1))
    return numbers


def _read_decoration(line: Line, vocabulary: Vocabulary) -> None:
    """Reads a mail's quotation marks, a chat's time and speaker, the indent, and the bullet or numbering."""
    margin = _MARGIN.match(line.raw)
    assert margin  # Every part of the pattern is optional.
    position, line.quote_depth = margin.end(), margin["quoting"].count(">")
    words = read_tokens(margin["speaker"], vocabulary) if margin["speaker"] else []
    if token_at(words, 0).says("total", *LABELS) or any(w.is_entry or w.kind in ("price", "times") for w in words):
        position = margin.start("speaker")
    found = _MARKER.match(line.raw, position)
    assert found
    line.start, line.indent = found.end(), len(found["indent"].replace(FILLER, "").expandtabs(_TAB_WIDTH))
    line.is_marked_as_heading = bool(found["heading"])
    if numbering := found["number"] or found["ordinal"]:
        line.ordinal = int(re.sub("[^0-9]", "", numbering))
    if found["bullet"] or found["letter"]:
        line.marker = found["bullet"].replace(" ", "") if found["bullet"] else "a."
    elif not (found["heading"] or found["ordinal"]):
        is_bullet = found["tick"] or is_picture(line.raw[line.start : line.start + 1])
        line.marker = "1." if found["number"] else "•" if is_bullet else ""


def _take_out_ordinal(line: Line) -> None:
    """Moves the number of `Squad 2: Name` or `Name #2` from the tokens to `line.ordinal`."""
    tokens = line.tokens
    is_numbered = len(tokens) > 3 and tokens[0].says("numbered") and tokens[1].kind == "number"
    if is_numbered and tokens[2].is_mark(":") and any(token.is_entry for token in tokens):
        line.ordinal = int(tokens[1].value)
        del tokens[:3]
    for at in range(len(tokens) - 2, 0, -1) if "#" in line.raw else ():
        name, sign, number = tokens[at - 1 : at + 2]
        if sign.text == "#" and number.kind == "number" and (name.is_entry or name.says("numbered")):
            line.ordinal = int(number.value)
            del tokens[at : at + 2]
            return


def _open_quoted_cells(line: Line, vocabulary: Vocabulary) -> None:
    """Reads quoted text as ordinary words, as round a spreadsheet's cells, unless it follows a unit or a key."""
    tokens = line.tokens
    if all(token.kind != "quote" for token in tokens):
        return
    has_key = any(
        token.is_entry or token.means.stats or token.means.links or token.says(*LABELS, "within") for token in tokens
    )
    line.tokens = []
    for index, token in enumerate(tokens):
        neighbour = token_at(tokens, index - 1 if index else 1)
        if token.kind == "quote" and (neighbour.is_mark(_ITEM_MARKS) or neighbour.says("with", "and") or not has_key):
            for inner in read_tokens(line.raw[token.start : token.end], vocabulary, with_quotes=False):
                text = "+" if inner.is_mark(_ITEM_MARKS) else inner.text  # A comma must not part the cell in two.
                line.tokens.append(
                    replace(inner, text=text, start=token.start + inner.start, end=token.start + inner.end)
                )
        else:
            line.tokens.append(token)
