"""Judges the lines that are neither units nor headers. A title, a greeting or a signature is skipped, and no other."""

import re
from collections.abc import Collection, Sequence

from listbuilder.formats.text.drafts import Figure
from listbuilder.formats.text.parsing.header import Header, is_headcount, without_decoration
from listbuilder.formats.text.parsing.subject import subject_of
from listbuilder.formats.text.scanning.courtesies import starts_with
from listbuilder.formats.text.scanning.layouts import EXPORT_TEXT, ExportLayout
from listbuilder.formats.text.scanning.lines import LABELS, PRICE_LIST_MARK, TIME, Line, UnclearError
from listbuilder.formats.text.scanning.tokens import Token, token_at
from listbuilder.messages import Message, Wording, did_you_mean
from listbuilder.names import fold, nearest
from listbuilder.numbers import Number

_CHAT_HEADER = re.compile(rf".{{0,60}}{TIME}\]?")  # Some chat programs put the speaker and the time above a message.
_PRICE_KINDS = ("price", "square", "round", "number")
_MOST_TITLE_WORDS = 6
_MOST_SUGGESTIONS = 200
_DELETE_IT = Message('correct it; if it is no part of the army, delete it, or keep it as Notes: "…"')


class Leftovers:
    """Makes each line that has no kind yet a skipped line, a part of an export's header, or an unread line."""

    def __init__(self, lines: Sequence[Line], header: Header, layout: ExportLayout) -> None:
        self.lines, self.header, self.likeness, self.layout = lines, header, header.likeness, layout
        body = [index for index, line in enumerate(lines) if line.kind in ("unit", "option", "heading")]
        self.first, self.last = (body[0], body[-1]) if body else (len(lines), len(lines))
        self.title: str | None = None
        self.courtesies: set[Line] = set()
        self._title_prices: set[Number] = set()
        self._suggestions = 0
        # The army's lines run on to the line under a last heading, or to a labelled total.
        totals = {line for line, _ in header.totals}
        self._end = next((at for at in range(self.last + 1, len(lines)) if lines[at] in totals), self.last)
        if body and lines[self.last].kind == "heading":
            self._end = self.last + 2

    def find_game(self) -> None:
        """Takes a game that is only spoken of, where no line is given to one. The catalog's own comes first."""
        lines = [line for line in self.lines if line.kind is None or EXPORT_TEXT in line.meanings]
        named = [(game, line) for line in lines for token in line.tokens for game in token.means.games[:1]]
        if named and "catalog" not in self.header.values:
            game, line = min(named, key=lambda pair: not pair[0].is_own)
            self.header.name_game(game.id, line, game.is_own)

    def judge(self, totals: Collection[Number], imposed_limit: Number | None) -> None:
        """Gives every leftover its kind. `totals` holds what the list may cost, which a title may state."""
        is_touching = False  # Only leftovers have come since the last unit, and no blank line or greeting.
        for index, line in enumerate(self.lines):
            is_touching = index == self.last or (is_touching and not line.follows_blank and line.kind is None)
            if line.kind is None and line.under and line.under.fault:
                line.kind = "option"
            elif line.kind is None:
                line.under = None
                if self._is_courtesy(index) and not self.first < index < self._end:
                    line.kind, is_touching = "skipped", False
                    self.courtesies.add(line)
                elif fault := self._fault(index, is_touching, totals, imposed_limit):
                    line.kind, line.fault = "unread", fault
                elif not self._is_above(index):
                    line.kind = "skipped"
                else:
                    self.title = self.title or _as_title(line, self.likeness.amounts(line.raw, line.start))
                    # An export starts with a title, a faction and a battle size, which need no warning.
                    is_export = self.layout.has_title and not (_is_sentence(line) or self._may_be_a_choice(index))
                    line.kind, line.meanings = "header" if is_export else "skipped", [EXPORT_TEXT]
            elif line.kept and line.kind == "skipped" and self.likeness.is_courtesy(line.kept, may_be_a_name=True):
                self.courtesies.add(line)

    def _is_courtesy(self, index: int) -> bool:
        """A name alone is a signature only below the units, after a greeting or dashes, or if it is the player's."""
        line = self.lines[index]
        is_signed = line.signature_dashes or self.lines[index - 1] in self.courtesies
        is_name = index > self.last and (is_signed or fold(line.text) == fold(self.header.player or ""))
        is_title = index < self.first and not self.title and _as_title(line, ())
        return not (line.is_crossed_out or is_title) and self.likeness.is_courtesy(line.text, bool(is_name))

    def _may_be_a_choice(self, index: int) -> bool:
        """Says whether a line of an export's title may be a faction that is unknown, or is called as a unit is."""
        line = self.lines[index]
        is_taken = line.meanings or index == 0  # The first line is the list's own name.
        if self.likeness.named(self.likeness.without_list_level(line.text) if is_taken else line.text):
            return True
        # A line with a figure gives the size of the battle.
        is_known = any(token.is_figure for token in line.tokens) or all(
            token.kind == "mark" or token.means.games or (token.is_entry and line.meanings) for token in line.tokens
        )
        return bool(self.likeness.vocabulary.list_level) and index > 0 and not is_known

    def _is_above(self, index: int) -> bool:
        """Says whether the text has units, and the line stands above them."""
        return index < self.first < len(self.lines)

    def _fault(
        self, index: int, is_touching: bool, totals: Collection[Number], imposed_limit: Number | None
    ) -> UnclearError | None:
        """Returns why a line cannot be skipped, if it cannot."""
        line, text = self.lines[index], self.lines[index].text
        may_name_forces = self._is_above(index) and not line.is_crossed_out
        entry = self.likeness.named(self.likeness.without_list_level(text) if may_name_forces else text)
        figures = self.likeness.amounts(line.raw, line.start)
        if line.signature_dashes and index > self.last:  # A number with no marks is a part of an address there.
            figures = [token for token in figures if token.kind not in ("number", "round", "unknown")]
        neighbour = self.lines[self.first if self._is_above(index) else min(self.last, index)]
        is_listed = bool(line.marker) and neighbour.kind == "unit" and neighbour.marker == line.marker
        is_among = self.first < index < self._end
        if line.is_crossed_out and (figures or entry or is_among or is_touching):
            advice = Message("delete the line if it is no part of the army; otherwise remove the mark, or tick its box")
            return UnclearError(Message('this line is struck out or not ticked: "{line}"', line=text), advice)
        may_be_title = figures and self._is_above(index) and not is_listed
        if may_be_title and self._take_priced_title(index, totals, imposed_limit):
            return None
        if figures:
            wording = Message('this line was not understood, and it has a price or a count: "{line}"', line=text)
        elif entry:
            wording = Message(
                'this line was not understood, and it may mean {name}: "{line}"', name=entry.name, line=text
            )
        elif _CHAT_HEADER.fullmatch(text):
            return None
        elif is_among:
            wording = Message('this line was not understood, and it stands among the units: "{line}"', line=text)
        elif is_touching:
            wording = Message(
                'this line was not understood, and it stands directly below the units: "{line}"', line=text
            )
            advice = Message("correct it; if it is no part of the army, leave a blank line above it")
            return UnclearError(wording, self._advice(line) or advice)
        elif is_listed:
            wording = Message('this line was not understood, and it is listed as the units are: "{line}"', line=text)
        else:
            return None
        return UnclearError(wording, self._advice(line) or _DELETE_IT)

    def _take_priced_title(self, index: int, totals: Collection[Number], imposed_limit: Number | None) -> bool:
        """Accepts a title whose figures are the list's total or its limit, and says whether it did."""
        line, header, resource = self.lines[index], self.header, self.header.catalog.resource
        figures = self.likeness.amounts(line.raw, line.start)
        headcounts = [token for token in figures if is_headcount(token)] if self.layout.has_title else []
        prices = [token for token in figures if token not in headcounts]
        is_on_the_units = index + 1 == self.first and not self.lines[index + 1].follows_blank
        words = self.likeness.without_list_level(line.text)
        is_like_a_unit = self.likeness.named(words) if is_on_the_units else self.likeness.as_a_whole(words)
        if is_like_a_unit or any(t.kind not in _PRICE_KINDS or t.resource not in (None, resource) for t in prices):
            return False
        # In an export, or beside the game's name or the word for a limit, the last figure may be the list's own limit.
        says_limit = self.layout.has_title or any(token.means.games or token.says("limit") for token in line.tokens)
        values = {token.value for token in prices}
        if says_limit and prices and values - {prices[-1].value} <= {*totals, imposed_limit}:
            self._take_limit(Figure(line, prices[-1]), totals, may_be_any=self.layout.has_title and not imposed_limit)
        limits = {imposed_limit, header.limit and header.limit.token.value}
        header.totals += [Figure(line, token) for token in headcounts]
        if says_limit and values <= limits:
            return True
        is_repeated = values <= self._title_prices  # Two lines at one price cannot both be titles.
        self._title_prices |= values
        return values <= {*totals, *limits} and not is_repeated

    def _take_limit(self, figure: Figure, totals: Collection[Number], may_be_any: bool) -> None:
        """Makes a title's figure the limit if the game offers it. With `may_be_any`, a game may offer none."""
        header, value, offered = self.header, figure.token.value, self.header.catalog.resource.limits
        if value in offered or (may_be_any and not offered and (self._title_prices or value > max(totals))):
            # An export gives the total first, and that may happen to be a limit too.
            if header.limit and EXPORT_TEXT in header.limit.line.meanings and header.limit.token.value in totals:
                header.limit = None
            if not header.limit:
                header.set_limit(figure)

    def _advice(self, line: Line) -> Wording | None:
        subject = subject_of(line)
        self._suggestions += 1
        if subject and not subject.is_unit:
            return Message(
                "an option follows its unit on the same line, or stands below it, indented or after a bullet"
            )
        if token_at(line.tokens, 0).says(*LABELS):
            return Message("put the text after the colon in quotes, and any units on lines of their own")
        if line.text.startswith(PRICE_LIST_MARK):
            return Message("type your units on lines of their own, and leave the price list as it was or delete it")
        if not subject and (unit := next((token for token in line.tokens if token.is_unit), None)):
            return Message(
                'start the line with the unit, and put its own name in quotes, as in {unit} "Alpha"; '
                "if it is no part of the army, delete it",
                unit=unit.text,
            )
        if subject or self._suggestions > _MOST_SUGGESTIONS:
            return None
        words = re.search(r"[^\W\d_]+(?: [^\W\d_]+)*", line.text)
        names = (
            name for entry in self.likeness.vocabulary.entries.values() for name in entry.name.translations.values()
        )
        meant = nearest(words[0], names) if words else None
        return did_you_mean(meant) if meant else None


def _as_title(line: Line, figures: Sequence[Token]) -> str | None:
    """Returns the list's name from a line above the units, unless the line reads as a sentence or a mail's header."""
    tokens = line.tokens
    is_labelled = len(tokens) > 2 and tokens[0].says("list", "name") and tokens[1].is_mark(":")
    ends = [token.start for token in (*figures, *(token for token in tokens if token.means.games))]
    words = line.between(tokens[1].end if is_labelled else line.start, min(ends, default=len(line.raw)))
    title = without_decoration(words.rstrip("([-–— "))
    is_sentence = _is_sentence(line) or starts_with(title.replace(",", " ").split(), "greetings")
    is_name = title[:1].isalnum() and not title[:1].islower() and ":" not in title and "@" not in title
    return title if is_name and not is_sentence and len(title.split()) <= _MOST_TITLE_WORDS else None


def _is_sentence(line: Line) -> bool:
    return line.text.endswith((",", ".", "!", "?", ":")) or line.text[:1].islower()
