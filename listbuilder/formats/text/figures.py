"""Joining each number with the signs and words that say what it is: `2x`, `(10)`, `[95 pts]`, `size 10`."""

from collections.abc import Sequence

from listbuilder.catalog.model import Resource, Stat
from listbuilder.formats.text.lexicon import Lexicon
from listbuilder.formats.text.tokens import CLOSERS, DASHES, OPENERS, Kind, Token, tokenize

_TIMES_SIGNS = frozenset("xXхХ×*")
_NOTHING = Token("mark", "\n", -1, -1)
_BY_WORD: dict[str, Kind] = {"points": "price", "models": "size", "pieces": "bare"}
_AFTER_NUMBER: dict[str, Kind] = {**_BY_WORD, "teams": "times", "each": "each"}
_BEFORE_NUMBER: dict[str, Kind] = {**_BY_WORD, "price": "price", "size": "size", "count": "times"}


def read_tokens(text: str, lexicon: Lexicon, start: int = 0, with_quotes: bool = True) -> list[Token]:
    """The tokens of a line, with each figure as one."""
    ahead = tokenize(text, lexicon, start, with_quotes)[::-1]
    done: list[Token] = []
    while ahead:
        token = ahead.pop()
        if (numbers := token.find(int)) and not token.is_entry and _is_counted(numbers[0], _last(ahead)):
            token = Token("number", token.text, token.start, token.end, numbers[0])
        if token.kind == "number" and _starts_a_sum_or_range(token, ahead):
            end = (ahead.pop(), ahead.pop())[1].end
            token = Token("unknown", text[token.start : end], token.start, end)
        if token.kind == "number":
            _Figure(token, done, ahead).gather()
            token.text = text[token.start : token.end]
        done.append(token)
    return done


def _last(tokens: Sequence[Token], back: int = 1) -> Token:
    return tokens[-back] if len(tokens) >= back else _NOTHING


def _starts_a_sum_or_range(token: Token, ahead: Sequence[Token]) -> bool:
    """`5+5` and `2-3` are no one number, and must not be read as two."""
    sign, other = _last(ahead), _last(ahead, 2)
    is_glued = other.start - token.end == 1
    return other.kind == "number" and (sign.is_mark(DASHES) or sign.is_mark("+")) and is_glued


def _is_counted(number: int, token: Token) -> bool:
    """Before an unknown word, "one" is as likely an article."""
    return token.is_entry or token.says("teams", "pieces", "with") or (token.kind == "unknown" and number > 1)


def _is_times(token: Token) -> bool:
    return token.text in _TIMES_SIGNS and token.kind != "quote" and not token.is_entry


class _Figure:
    """Takes into one number what belongs to it, from the tokens that are `done` and those `ahead` (last first)."""

    def __init__(self, token: Token, done: list[Token], ahead: list[Token]) -> None:
        self.token, self.done, self.ahead = token, done, ahead

    def gather(self) -> None:
        self._read_times()
        if self.token.kind == "number":
            self._read_word_after()
        if self.token.kind in ("number", "price"):
            self._read_sign()
        if self.token.kind == "number" and not _last(self.ahead).is_entry:
            self._read_word_before()
        if self.token.kind in ("price", "each") and _last(self.ahead).says("each"):
            self._take("each", after=1)
        self._read_brackets()

    def _read_times(self) -> None:
        before, after, next_after = _last(self.done), _last(self.ahead), _last(self.ahead, 2)
        if _is_times(before):
            self._take("by", before=1)
        elif _is_times(after):
            is_the_next_numbers = next_after.kind == "number" and self.token.end < after.start == next_after.start - 1
            if not is_the_next_numbers:
                self._take("times", after=1)

    def _read_word_after(self) -> None:
        is_hyphenated = _last(self.ahead).is_mark("-") and _last(self.ahead, 2).start == self.token.end + 1
        if kind := self._kind_by(_last(self.ahead, 1 + is_hyphenated), _AFTER_NUMBER):
            self._take(kind, after=1 + is_hyphenated)

    def _read_word_before(self) -> None:
        length = 1 + (_last(self.done).is_mark(frozenset(":=")) or _last(self.done).says("the"))
        word = _last(self.done, length)
        if not word.find(Stat) and (kind := self._kind_by(word, _BEFORE_NUMBER)):
            self._take(kind, before=length)

    def _kind_by(self, word: Token, kinds: dict[str, Kind]) -> Kind | None:
        if (resources := word.find(Resource)) and not word.is_entry:
            self.token.resource = resources[0]
            return "price"
        kind = next((kind for english, kind in kinds.items() if word.says(english)), None)
        if kind:
            self.token.exact = word.exact
        return kind

    def _read_sign(self) -> None:
        sign = _last(self.done)
        is_sign = sign.is_mark("+") or (sign.is_mark(DASHES) and _last(self.done, 2).is_mark(OPENERS))
        if sign.kind == "unknown" and sign.text == "@":
            self._take("each", before=1)
        elif is_sign and sign.end == self.token.start and not _last(self.ahead).is_entry:
            self._take("price", before=1)
            self.token.is_signed = True
            self.token.value *= 1 if sign.text == "+" else -1

    def _read_brackets(self) -> None:
        opener, after, kind = _last(self.done), _last(self.ahead), self.token.kind
        if opener.is_mark(OPENERS) and after.is_mark(CLOSERS):
            plain: Kind = "size" if opener.text == "(" else "square"
            self._take(plain if kind == "number" else kind, before=1, after=1)
        elif opener.is_mark("(") and after.is_mark(frozenset(",;")) and kind == "number":
            self._take("size")

    def _take(self, kind: Kind, before: int = 0, after: int = 0) -> None:
        self.token.kind = kind
        for _ in range(before):
            self.token.start = self.done.pop().start
        for _ in range(after):
            self.token.end = self.ahead.pop().end
