"""Cuts a line into names, quoted text, signs and figures. A figure is a number with the marks that say what it is."""

import json
import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from listbuilder import limits
from listbuilder.catalog.model import Resource
from listbuilder.files.decoding import clean_text
from listbuilder.formats.text.scanning.vocabulary import ATOM, Meanings, Vocabulary
from listbuilder.numbers import Number, parse_number, show_number

DASHES = frozenset("-‐‑‒–—―−")
OPENERS, CLOSERS = frozenset("([{"), frozenset(")]}")
_MARKS = frozenset([*",;:+&|/\t=.!…·•", "->", "=>", "→", *DASHES, *OPENERS, *CLOSERS])
_DECORATION = frozenset("*_`\"'“”„«»‘’")
_MEANINGFUL_PICTURES = frozenset("❌❎✖✗✘🚫⛔👎❓❔➕➖🔟💯\ufffd")
_TIMES_SIGNS = frozenset("xXхХ×*")
# No form lets an opening mark stand inside it, so that unclosed ones cannot make the search quadratic.
QUOTE = re.compile(
    r'(?<![\w\\])(?P<literal>\?)?(?:"(?P<straight>(?:[^"\\]|\\.)*)"'
    r"""|["“„”](?P<curly>[^"“„”]*)["“”]|«(?P<angled>[^«»]*)»|['‘](?P<single>[^'‘’]*)['’](?!\w))"""
)
# Even within quotes, these would break a line, strike it out, leave it unticked or count as markup.
_MARKS_A_LINE = re.compile(
    r"[\u2028\u2029\u0334-\u0338☐☑☒✅✓✔]|~(?=~)|"
    r"[\[<](?=(?:/\w+|s|strike|del|quote)[\]>=]|\s?\])",
    re.IGNORECASE,
)
_THOUSANDS = (
    r"[1-9][0-9]{0,2}(?:(?:[,.'\u202f\u2009][0-9]{3}){1,5}|(?:[ \xa0]0[0-9]{2}){1,5})"
    r"|(?<=[\[(\t])[1-9][0-9]{0,2}(?:[ \xa0][0-9]{3}){1,5}"
)
# Straight after a comma, as in a row of CSV, the next comma parts cells too.
_NUMBER = re.compile(
    rf"(?<!,)(?P<thousands>{_THOUSANDS})(?![0-9])|[0-9]+(?:\.[0-9]+)(?![0-9])|(?<!,)[0-9]+,[0-9]+|[0-9]+"
)
# These give the kind of figure that a word of words.toml makes of the number beside it.
_KIND_BY_WORD = {"points": "price", "models": "models", "pieces": "quantity"}
_KIND_BY_WORD_AFTER = {**_KIND_BY_WORD, "teams": "count", "each": "each"}
_KIND_BY_WORD_BEFORE = {**_KIND_BY_WORD, "price": "price", "size": "size", "count": "count"}


@dataclass(slots=True, eq=False)
class Token:
    """A piece of a line.

    Its kind is `name` (of something in the vocabulary), `unknown`, `quote`, `mark`, `profile` (a weapon's stats),
    `literal` (`?"id"`, which is taken as a list file would take it), or
    one of the kinds of figure that `roles.ROLES` lists.
    """

    kind: str
    text: str  # A quote has what it says, without its quotation marks.
    start: int
    end: int
    means: Meanings = field(default=Meanings())  # A figure keeps the `words` of the word that it took in.
    value: Number = 0
    is_figure: bool = False
    resource: Resource | None = None  # A price has this if it names one.
    is_signed: bool = False
    is_misspelt: bool = False  # It is read as the name that it nearly is, but stays as typed for `check` to refuse.

    def says(self, *words: str) -> bool:
        """Says whether it stands for one of these keys of words.toml."""
        return not self.means.words.isdisjoint(words)

    def is_mark(self, marks: Collection[str]) -> bool:
        return self.kind == "mark" and self.text in marks

    @property
    def is_entry(self) -> bool:
        return self.kind == "literal" or bool(self.means.entries)

    @property
    def is_unit(self) -> bool:
        return any(entry.is_unit for entry in self.means.entries)


NO_TOKEN = Token("mark", "\n", -1, -1)
"""This stands for whatever lies beyond either end of a line."""


def token_at(tokens: Sequence[Token], index: int) -> Token:
    return tokens[index] if 0 <= index < len(tokens) else NO_TOKEN


def read_tokens(text: str, vocabulary: Vocabulary, start: int = 0, with_quotes: bool = True) -> list[Token]:
    """Returns the tokens of a line from column `start`. Without `with_quotes`, quotation marks are passed over."""
    ahead = _split(text, vocabulary, start, with_quotes)[::-1]
    done: list[Token] = []
    while ahead:
        token = ahead.pop()
        if token.means.numbers and not token.is_entry and _is_counted(token.means.numbers[0], _last(ahead)):
            token = Token("number", token.text, token.start, token.end, value=token.means.numbers[0], is_figure=True)
        if token.is_figure:
            sign, other = _last(ahead), _last(ahead, 2)
            if other.is_figure and other.start - token.end == 1 and (sign.is_mark(DASHES) or sign.is_mark("+")):
                # `5+5` and `2-3` are no one number, and must not be read as two.
                del ahead[-2:]
                token = Token("unknown", "", token.start, other.end)
            else:
                _join_figure(token, done, ahead)
            token.text = text[token.start : token.end]
        done.append(token)
    return done


def in_quotes(text: str) -> str:
    """Writes any text in the form that reads back as one `quote`."""
    return _MARKS_A_LINE.sub(lambda sign: f"\\u{ord(sign[0]):04x}", json.dumps(text, ensure_ascii=False))


def _split(text: str, vocabulary: Vocabulary, position: int, with_quotes: bool) -> list[Token]:
    """Returns the tokens with each number still apart from its marks. Emphasis and pictures give no token."""
    tokens = []
    is_star_a_sign = text.count("*", position) == 1  # Emphasis takes two.
    while atom := ATOM.search(text, position):
        at, sign, position = atom.start(), atom[0], atom.end()
        number = _NUMBER.match(text, at) if sign.isdigit() else None
        if with_quotes and (sign in _DECORATION or sign == "?") and (quote := QUOTE.match(text, at)):
            token = Token("literal" if quote["literal"] else "quote", unquoted(quote), at, quote.end())
        elif (name := vocabulary.match(text, atom)) and not (number and number.end() > name[0]):
            token = Token("name", text[at : name[0]], at, *name)
        elif number:
            token = _number_token(number)
        elif sign in _MARKS or (sign == "*" and is_star_a_sign):
            token = Token("mark", sign, at, position)
        elif sign in _DECORATION or is_picture(sign):
            continue
        else:
            token = Token("unknown", sign, at, position)
        tokens.append(token)
        position = token.end
    return tokens


def is_picture(sign: str) -> bool:
    """Says whether a sign is an emoji or another ornament. A cross or a question mark may mean something."""
    is_symbol = len(sign) == 1 and (unicodedata.category(sign) == "So" or "🏻" <= sign <= "🏿")
    return is_symbol and sign not in _MEANINGFUL_PICTURES and not sign.isalnum() and not "⒜" <= sign <= "ⓩ"


def unquoted(quote: re.Match[str]) -> str:
    if quote["straight"] is None:
        return quote["curly"] or quote["angled"] or quote["single"] or ""
    try:
        return clean_text(json.loads(f'"{quote["straight"]}"', strict=False))
    except ValueError:  # It has a backslash that escapes nothing.
        return quote["straight"]


def _number_token(number: re.Match[str]) -> Token:
    digits = re.sub("[^0-9]", "", number[0]) if number["thousands"] else number[0]
    if digits.isdigit():  # The reader refuses a number above the limit wherever it counts.
        value: Number | None = int(digits) if len(digits) < len(str(limits.NUMBER)) else limits.NUMBER + 1
    elif (value := parse_number(digits)) is None:
        return Token("unknown", number[0], *number.span())
    return Token("number", number[0], *number.span(), value=value or 0, is_figure=True)


def _last(tokens: Sequence[Token], back: int = 1) -> Token:
    return tokens[-back] if len(tokens) >= back else NO_TOKEN


def _is_counted(number: int, after: Token) -> bool:
    """Says whether a number in words counts what follows. Before an unknown word, "one" is as likely an article."""
    return after.is_entry or after.says("teams", "pieces", "with") or (after.kind == "unknown" and number > 1)


def _join_figure(number: Token, done: list[Token], ahead: list[Token]) -> None:
    """Moves into a number the marks and words that belong to it. `ahead` holds the rest of the line, last first."""

    def take(kind: str, before: int = 0, after: int = 0) -> None:
        number.kind = kind
        for _ in range(before):
            number.start = done.pop().start
        for _ in range(after):
            number.end = ahead.pop().end

    def take_word(word: Token, kinds: Mapping[str, str], before: int = 0, after: int = 0) -> None:
        if word.means.resources and not word.is_entry:
            number.resource = word.means.resources[0]
            take("price", before, after)
        elif word.means.words and (kind := next((kinds[key] for key in kinds if word.says(key)), None)):
            number.means = Meanings(words=word.means.words)
            take(kind, before, after)

    after, second = _last(ahead), _last(ahead, 2)
    if _is_times(_last(done)):
        take("by", before=1)
    elif _is_times(after):
        if not (second.is_figure and number.end < after.start == second.start - 1):  # The x of "10 x2" is the 2's.
            take("times", after=1)
    else:
        length = 2 if after.is_mark("-") and second.start == number.end + 1 else 1  # It is 2 in "10-man".
        take_word(_last(ahead, length), _KIND_BY_WORD_AFTER, after=length)
    sign, is_before_name = _last(done), _last(ahead).is_entry
    if number.kind in ("number", "price"):
        is_sign = sign.is_mark("+") or (sign.is_mark(DASHES) and _last(done, 2).is_mark(OPENERS))
        if sign.kind == "unknown" and sign.text == "@":
            take("each", before=1)
        elif is_sign and sign.end == number.start and not is_before_name:
            take("price", before=1)
            number.is_signed, number.value = True, number.value if sign.text == "+" else -number.value
    if number.kind == "number" and not is_before_name:
        length = 2 if sign.is_mark(":=") or sign.says("the") else 1  # It is 2 in "size: 10" and "crew of 5".
        if not (_last(done, length).means.stats or _last(done, length).is_figure):
            take_word(_last(done, length), _KIND_BY_WORD_BEFORE, before=length)
    if number.kind in ("price", "each") and _last(ahead).says("each"):
        take("each", after=1)
    if (opener := _last(done)).is_mark(OPENERS):
        if _last(ahead).is_mark(CLOSERS):
            take(number.kind if number.kind != "number" else "round" if opener.text == "(" else "square", 1, 1)
        elif opener.text == "(" and _last(ahead).is_mark(",;") and number.kind == "number":
            take("round")


def _is_times(token: Token) -> bool:
    return token.text in _TIMES_SIGNS and token.kind != "quote" and not token.is_entry


def read_plain_value(text: str) -> Number | str:
    """Makes a number only of what `write_number` would write, so that "6/12", "+2" and "007" stay as they are."""
    number = parse_number(text)
    return number if number is not None and "/" not in text and write_number(number) == text else text


def write_number(number: Number) -> str:
    """Writes a number so that it reads back. A fourth decimal keeps 1.125 from being read as thousands."""
    shown = show_number(number)
    return next((text for text in (shown, shown + "0") if parse_number(text) == number), str(number))
