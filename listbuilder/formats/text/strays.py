"""Lines that are neither units nor headers: a title, a greeting or a signature is skipped, and the rest are errors."""

import re
from collections.abc import Collection, Sequence

from listbuilder.catalog.model import Entry
from listbuilder.files.decoding import clean_line
from listbuilder.formats.text.drafts import Stated
from listbuilder.formats.text.games import Game
from listbuilder.formats.text.header import Header, plain_value
from listbuilder.formats.text.lines import LABELS, PRICE_LIST_MARK, TIME, Line, UnclearError
from listbuilder.formats.text.subjects import subject_of
from listbuilder.formats.text.suspicion import Suspicion
from listbuilder.formats.text.tokens import Token
from listbuilder.names import nearest
from listbuilder.numbers import Number

_CHAT_HEADER = re.compile(rf"{TIME}\]?$")
_LONGEST_CHAT_HEADER = 70
_MOST_TITLE_WORDS = 6
_MOST_SUGGESTIONS = 200
_OUTSIDE = 'correct it; if it is no part of the army, delete it, or keep it as Notes: "…"'


class Strays:
    def __init__(self, lines: Sequence[Line], header: Header, suspicion: Suspicion) -> None:
        self.lines, self.header, self.suspicion = lines, header, suspicion
        body = [index for index, line in enumerate(lines) if line.kind in ("unit", "option", "heading")]
        self.first, self.last = (body[0], body[-1]) if body else (len(lines), len(lines))
        self.end = self._end()
        self.title: str | None = None
        self._title_prices: set[Number] = set()
        self._suggestions = 0

    def _end(self) -> int:
        """Of the army's lines, which run on to the line under a last heading, or to a labelled total."""
        below = range(self.last + 1, len(self.lines))
        if below and self.lines[self.last].kind == "heading":
            return self.last + 2
        totals = {line.number for line, _ in self.header.totals}
        return next((index for index in below if self.lines[index].number in totals), self.last)

    def find_game(self) -> None:
        """A game that is only spoken of counts where no line is given to it, the catalog's own first."""
        named = [(game, line) for line in self.lines if line.kind is None for game in _games(line)]
        if named and "catalog" not in self.header.values:
            game, line = min(named, key=lambda pair: not pair[0].is_own)
            self.header.name_game(game.id, line, game.is_own)

    def judge(self, totals: Collection[Number], limits: Collection[Number]) -> None:
        """`totals` and `limits` are the prices that a title may have."""
        is_touching = False  # Only strays have come since the last unit, and no blank line.
        for index, line in enumerate(self.lines):
            is_touching = index == self.last or (is_touching and not line.follows_blank and line.kind is None)
            if line.kind is not None:
                continue
            if line.under and line.under.fault:
                line.kind = "option"
                continue
            line.under = None
            reason, is_above = self.suspicion.of(line), index < self.first < len(self.lines)
            if is_above and reason and self._is_priced_title(index, {*totals, *limits}):
                reason = None
            elif not reason and not _is_chat_header(line):
                reason = self._misplacement(index, is_touching)
            if reason:
                line.kind = "unread"
                line.refuse(self._fault(line, reason))
            else:
                line.kind, line.meaning = "skipped", line.text
                if is_above:
                    self.title = self.title or _as_title(line, self.suspicion.figures(line))

    def _misplacement(self, index: int, is_touching: bool) -> str | None:
        line = self.lines[index]
        if self.first < index < self.end:
            return "stands among the units"
        if is_touching:
            return "stands directly below the units"
        neighbour = (
            self.lines[self.first if index < self.first else self.last] if self.first < len(self.lines) else None
        )
        if line.marker and neighbour and neighbour.kind == "unit" and neighbour.marker == line.marker:
            return "is listed as the units are"
        return None

    def _is_priced_title(self, index: int, prices: set[Number]) -> bool:
        line, header = self.lines[index], self.header
        figures = self.suspicion.figures(line)
        resource = header.catalog.resource
        if not figures or any(not _may_be_price(token) or token.resource not in (None, resource) for token in figures):
            return False
        is_on_the_units = index + 1 == self.first and not self.lines[index + 1].follows_blank
        if self.suspicion.whole(line) or (is_on_the_units and self.suspicion.named(line)):
            return False
        if self._misplacement(index, is_touching=False):
            return False
        values = {token.value for token in figures}
        # Beside the game's name or the word for it, a limit that the game offers is the list's own.
        says_limit = bool(_games(line)) or any(token.says("limit") for token in line.tokens)
        offered = [token for token in figures if token.value in resource.limits]
        if says_limit and offered and not header.limit and values - {offered[-1].value} <= prices:
            header.set_limit(Stated(line, offered[-1]))
        if not values <= prices | {limit.token.value for limit in [header.limit] if limit}:
            return False
        is_second = not says_limit and values <= self._title_prices
        self._title_prices |= set() if says_limit else values
        return not is_second

    def _fault(self, line: Line, reason: str) -> UnclearError:
        advice = _OUTSIDE
        subject = subject_of(line)
        self._suggestions += 1
        if subject and not any(entry.is_unit for entry in subject.find(Entry)):
            advice = "an option follows its unit on the same line, or stands below it, indented or after a bullet"
        elif line.tokens and line.tokens[0].says(*LABELS):
            advice = "put the text after the colon in quotes, and any units on lines of their own"
        elif line.text.startswith(PRICE_LIST_MARK):
            advice = "type your units on lines of their own, and leave the price list as it was or delete it"
        elif named := next((token for token in line.tokens if any(unit.is_unit for unit in token.find(Entry))), None):
            advice = f'start the line with the unit, and put its own name in quotes, as in {named.text} "Alpha"; '
            advice += "if it is no part of the army, delete it"
        elif self._suggestions <= _MOST_SUGGESTIONS and (meant := self._meant(line)):
            advice = f'did you mean "{meant}"?'
        elif reason == "stands directly below the units":
            advice = "correct it; if it is no part of the army, leave a blank line above it"
        return UnclearError(f'this line was not understood, and it {reason}: "{line.text}"', advice)

    def _meant(self, line: Line) -> str | None:
        words: list[str] = []
        for token in line.tokens:
            if token.kind in ("unknown", "name") and not token.says("with", "and"):
                words.append(token.text)
            elif words:
                break
        entries = self.header.catalog.entries.values()
        return nearest(" ".join(words), (name for entry in entries for name in entry.name.translations.values()))


def _games(line: Line) -> list[Game]:
    return [game for token in line.tokens for game in token.find(Game)[:1]]


def _may_be_price(token: Token) -> bool:
    return token.kind in ("price", "square", "number") or (token.kind == "size" and not token.exact)


def _is_chat_header(line: Line) -> bool:
    """Some chat programs put the speaker and the time on a line above each message."""
    return len(line.text) <= _LONGEST_CHAT_HEADER and bool(_CHAT_HEADER.search(line.text))


def _as_title(line: Line, figures: Sequence[Token]) -> str | None:
    """The list's name, unless the line reads as a sentence or a mail's header."""
    tokens = line.tokens
    is_labelled = len(tokens) > 2 and tokens[0].says("list", "name") and tokens[1].is_mark(":")
    start = tokens[1].end if is_labelled else line.start
    ends = [token.start for token in tokens if token.find(Game)] + [token.start for token in figures]
    title = plain_value(clean_line(line.raw[start : min(ends, default=len(line.raw))]).rstrip("([-–— "))
    is_sentence = line.text.endswith((",", ".", "!", "?", ":")) or any(token.says("hello") for token in tokens[:1])
    is_name = title[:1].isalnum() and not title[:1].islower() and ":" not in title and "@" not in title
    return title if is_name and not is_sentence and len(title.split()) <= _MOST_TITLE_WORDS else None
