"""Cutting a line into names, numbers, quoted text and signs."""

import json
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from listbuilder import limits
from listbuilder.catalog.model import Entry, Resource
from listbuilder.files.decoding import clean_text
from listbuilder.formats.text.lexicon import ATOM, Lexicon, Meaning
from listbuilder.numbers import Number, parse_number

Kind = Literal[
    "name",  # Of something in the lexicon.
    "unknown",
    "quote",
    "literal",  # ?"id": taken as a list file would take it, with no plurals.
    "mark",
    # The rest are figures.
    "number",  # With nothing to say what it is.
    "bare",  # 10 Name
    "times",  # 2x
    "by",  # x10
    "size",  # (10)
    "square",  # [10]
    "price",  # 10 points
    "each",  # 10 points each
]
Item = TypeVar("Item")

DASHES = frozenset("-‐‑‒–—―−")
OPENERS, CLOSERS = frozenset("([{"), frozenset(")]}")
SEPARATORS = frozenset([*",;:+&|/\t=.!…·•", "->", "=>", "→", *DASHES])

_QUOTE_MARKS = frozenset("\"'“”„«»‘’")
_DECORATION = frozenset("*_`")
_MEANINGFUL_SYMBOLS = frozenset("❌❎✖✗✘🚫❓❔➕➖")
# No form lets an opening mark stand inside it, so that unclosed ones cannot make the search quadratic.
_QUOTE = re.compile(
    r'(?<![\w\\])(?P<literal>\?)?(?:"(?P<straight>(?:[^"\\]|\\.)*)"'
    r"""|["“„”](?P<curly>[^"“„”]*)["“”]|«(?P<angled>[^«»]*)»|['‘](?P<single>[^'‘’]*)['’](?!\w))"""
)
_THOUSANDS = (
    r"[1-9][0-9]{0,2}(?:(?:[,.'\u202f\u2009][0-9]{3}){1,5}|(?:[ \xa0]0[0-9]{2}){1,5})"
    r"|(?<=[\[(\t])[1-9][0-9]{0,2}(?:[ \xa0][0-9]{3}){1,5}"
)
# Straight after a comma, as in a row of CSV, the next comma parts cells too.
_NUMBER = re.compile(
    rf"(?<!,)(?P<thousands>{_THOUSANDS})(?![0-9])|[0-9]+(?:\.[0-9]+)(?![0-9])|(?<!,)[0-9]+,[0-9]+|[0-9]+"
)


@dataclass(slots=True, eq=False)
class Token:
    kind: Kind
    text: str  # As typed; of a quote, what it says.
    start: int
    end: int
    value: Number = 0
    exact: Sequence[Meaning] = ()
    inflected: Sequence[Meaning] = ()
    resource: Resource | None = None  # Of a price that names one.
    is_signed: bool = False
    is_misspelt: bool = False  # It is read as the name that it nearly is, but stays as typed for `check` to refuse.

    def find(self, kind: type[Item]) -> list[Item]:
        """What it names of this kind. An exact name wins over a plural."""
        if self.kind != "name":
            return []
        found: list[Item] = [meaning for meaning in self.exact if isinstance(meaning, kind)]
        return found or [meaning for meaning in self.inflected if isinstance(meaning, kind)]

    def says(self, *words: str) -> bool:
        """Whether it stands for one of these English words. A catalog's own name for a unit comes first."""
        return any(word in self.exact for word in words) and not self.find(Entry)

    def is_mark(self, marks: str | frozenset[str]) -> bool:
        return self.kind == "mark" and self.text in marks

    @property
    def is_figure(self) -> bool:
        return self.kind not in ("name", "unknown", "quote", "literal", "mark")

    @property
    def is_entry(self) -> bool:
        return self.kind == "literal" or bool(self.find(Entry))


def tokenize(text: str, lexicon: Lexicon, start: int = 0, with_quotes: bool = True) -> list[Token]:
    tokens: list[Token] = []
    is_times = text.count("*", start) == 1  # Emphasis takes two.
    position = start
    while atom := ATOM.search(text, position):
        at, sign = atom.start(), atom[0]
        if with_quotes and (quote := _QUOTE.match(text, at)):
            token = Token("literal" if quote["literal"] else "quote", _unquoted(quote), at, quote.end())
        elif (match := lexicon.match(text, at)) and not _is_longer_number(text, at, match.end):
            token = Token("name", text[at : match.end], at, match.end, exact=match.exact, inflected=match.inflected)
        elif number := _NUMBER.match(text, at):
            token = _number(number)
        elif sign == "*" and is_times:
            token = Token("mark", sign, at, atom.end())
        elif sign in _DECORATION or sign in _QUOTE_MARKS or _is_picture(sign):
            position = atom.end()
            continue
        else:
            is_known = sign in SEPARATORS or sign in OPENERS or sign in CLOSERS
            token = Token("mark" if is_known else "unknown", sign, at, atom.end())
        tokens.append(token)
        position = token.end
    return tokens


def quoted(text: str) -> str:
    """Any text, in the form that reads back as one `quote`."""
    return json.dumps(text, ensure_ascii=False).replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")


def _unquoted(quote: re.Match[str]) -> str:
    if quote["straight"] is None:
        return quote["curly"] or quote["angled"] or quote["single"] or ""
    try:
        return clean_text(json.loads(f'"{quote["straight"]}"', strict=False))
    except ValueError:  # A backslash that escapes nothing.
        return quote["straight"]


def _number(number: re.Match[str]) -> Token:
    digits = re.sub("[^0-9]", "", number[0]) if number["thousands"] else number[0]
    value = parse_number(digits)
    if value is None and digits.isdigit():
        value = limits.NUMBER + 1  # Too long to work with; the reader refuses it wherever it counts.
    return Token("unknown" if value is None else "number", number[0], number.start(), number.end(), value or 0)


def _is_longer_number(text: str, start: int, end: int) -> bool:
    return bool((number := _NUMBER.match(text, start)) and number.end() > end)


def _is_picture(sign: str) -> bool:
    is_symbol = len(sign) == 1 and (unicodedata.category(sign) == "So" or "🏻" <= sign <= "🏿")
    return is_symbol and sign not in _MEANINGFUL_SYMBOLS and sign != "\ufffd"
