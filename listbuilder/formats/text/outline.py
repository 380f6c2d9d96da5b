"""What each line is, and which unit it stands under."""

from collections.abc import Iterable
from typing import NamedTuple

from listbuilder import limits
from listbuilder.catalog.model import Catalog, Entry, Gear, Stat, Tag
from listbuilder.files.toml import too_deep
from listbuilder.formats.text.columns import Columns
from listbuilder.formats.text.drafts import Draft
from listbuilder.formats.text.grammar import LineReader, TooDeepError
from listbuilder.formats.text.header import Header
from listbuilder.formats.text.lexicon import Lexicon
from listbuilder.formats.text.lines import PRICE_LIST_MARK, Line, UnclearError
from listbuilder.formats.text.subjects import put_unit_first, respell_subject, subject_of
from listbuilder.formats.text.tokens import Token
from listbuilder.formats.toml_reader import require_list_size

_CARRIED_ON = "…"  # In place of a bullet.


class _Level(NamedTuple):
    line: Line
    draft: Draft

    def is_level_with(self, line: Line) -> bool:
        return (self.line.indent, self.line.marker) == (line.indent, line.marker)


class Outline:
    """Reads the lines into `root`. Those that it leaves with no kind are strays."""

    def __init__(self, catalog: Catalog, lexicon: Lexicon, header: Header, name: str) -> None:
        self.catalog, self.lexicon, self.header, self.name = catalog, lexicon, header, name
        self.root = Draft("", catalog.root, None, Line(0, "", 0, 0, "", True), Token("name", "the list", 0, 0))
        self.lines: list[Line] = []
        self._levels: list[_Level] = []  # The lines that the next one may stand under, outermost first.
        self._columns: Columns | None = None
        self._selections = 0
        self._speller = header.suspicion.speller

    def read(self, lines: Iterable[Line]) -> None:
        for line in lines:
            try:
                self._read_line(line)
            except UnclearError as fault:
                line.refuse(fault)
                line.kind = line.kind or "header"
                self._levels = []
            except TooDeepError:
                raise too_deep(self.name) from None
            self.lines.append(line)

    def _read_line(self, line: Line) -> None:
        if line.text.startswith(PRICE_LIST_MARK):  # Changed, or struck out: neither a unit nor sure to be none.
            self._levels = []
            return
        above = self._levels_above(line)
        if self.header.read(line, is_under_a_unit=bool(above)):
            return
        if _is_heading(line) and not _is_an_item(line, above):
            line.kind, self._levels = "heading", []
            line.meaning = ", ".join(tag.name for token in line.tokens for tag in token.find(Tag)[:1])
            return
        if columns := Columns.of(line):
            line.kind, line.meaning, self._columns, self._levels = "heading", "columns", columns, []
            return
        if self._columns:
            self._columns.apply(line)
        if not subject_of(line):
            self._respell(line, above)
        put_unit_first(line)
        if self._levels and not above and _carries_on(line, self.lines[-1]):
            line.marker = _CARRIED_ON
            above = self._levels_above(line)
        levels = self._levels_holding(line, above)
        if levels is None:
            line.under, self._levels = self._unread_above(line) if subject_of(line) else None, []
            return
        line.kind, line.under = ("option", levels[-1].line) if levels else ("unit", None)
        holder = levels[-1].draft if levels else self.root
        line.meaning = f"more about {holder.title}"
        heads = LineReader(line, holder, self.lexicon, self._speller, limits.NESTING + 2 - len(levels)).read()
        self._levels = [*levels, *(_Level(line, head) for head in heads[-1:])]
        self._selections += sum(1 + len(list(head.walk())) for head in heads)
        require_list_size(len(self.root.options), self._selections, self.name)

    def _respell(self, line: Line, above: list[_Level]) -> None:
        """Under a unit, a line may as well start with a stat, so only its own reader may try that unit's options."""
        for level in [] if above else [*(self._levels if line.marker else ()), _Level(line, self.root)]:
            if level.draft.entry and respell_subject(line, level.draft.entry.options, self._speller):
                return

    def _levels_above(self, line: Line) -> list[_Level]:
        """Those that its indent or its bullet puts it under."""
        levels = [level for level in self._levels if level.line.indent <= line.indent]
        for index, level in enumerate(levels):
            if level.is_level_with(line) or (level.line.indent == line.indent and not line.marker):
                return levels[:index]
        return levels

    def _levels_holding(self, line: Line, above: list[_Level]) -> list[_Level] | None:
        """The last of them takes what the line says; with none it is a unit's line, and with None a stray."""
        subject = subject_of(line)
        if subject is None:
            is_apart = line.follows_blank and not line.marker
            return above if above and not is_apart else None
        is_unit = bool(self.root.offered(subject)) or (subject.kind == "literal" and not above)
        if above and (above[-1].draft.offered(subject) or subject.kind == "literal"):
            return above
        # An option's bullet may be level with that of its unit.
        beside = self._levels[len(above) :] if line.marker or above else []
        taker = next((level for level in reversed(beside) if level.draft.offered(subject)), None)
        if taker and not is_unit:
            return self._levels[: self._levels.index(taker) + 1]
        if taker and not above and len(beside) > 1 and beside[-1].is_level_with(line):
            holder = taker.draft.title
            advice = f"indent the members of {holder} below it, or put {subject.text} above {holder}"
            line.kind = "unit"
            raise UnclearError(f"{subject.text} could be a part of {holder} or stand alone", advice)
        if above:
            return [] if is_unit and _is_merely_indented(line, above[0], subject) else above
        if is_unit or beside:
            return [] if is_unit else beside[:1]
        # An option with no unit above it is left for `check` to refuse, unless it is part of a sentence or a mistake.
        is_plain = all(token.kind != "unknown" for token in line.tokens)
        return [] if is_plain and not self._levels and not self._unread_above(line) else None

    def _unread_above(self, line: Line) -> Line | None:
        """The line that this one is set under, if that was not understood."""
        previous = self.lines[-1] if self.lines else None
        is_below = (line.marker or line.indent) and not line.follows_blank
        is_unread = previous and (previous.kind is None or previous.fault)
        return previous.under or previous if previous and is_below and is_unread else None


def _carries_on(line: Line, previous: Line) -> bool:
    """With no indent or bullet, it still goes on with the line above, which plainly leaves room for that."""
    subject, first = subject_of(line), next((token for token in line.tokens if not token.is_figure), None)
    if line.marker or line.follows_blank or not first or not previous.tokens:
        return False
    is_stat, is_gear = bool(first.find(Stat)), bool(first.find(Gear))
    if any(entry.is_unit for entry in subject.find(Entry)) if subject else not (is_stat or is_gear):
        return False
    last, kinds = previous.tokens[-1], [token.kind for token in previous.tokens]
    is_open = last.is_mark(frozenset(",:+")) or previous.marker == _CARRIED_ON
    # Army Forge writes `Name [10] - 95pts`, and the gear on the next line.
    is_forged = any(kinds[at : at + 3] == ["square", "mark", "price"] for at in range(len(kinds)))
    return is_open or is_forged or first.says("options") or is_stat


def _is_heading(line: Line) -> bool:
    """It names tags and nothing else, but perhaps for what the units below it cost."""
    words = [token for token in line.tokens if token.kind not in ("mark", "price", "square")]
    tags = [token for token in words if _is_tag(token)]
    return bool(tags) and all(_is_tag(token) or token.says("and", "teams", "the") for token in words)


def _is_an_item(line: Line, above: list[_Level]) -> bool:
    """Set directly under a unit as an option is, and not between signs as in "+ Heading +"."""
    return bool(above) and not line.follows_blank and not (line.marker and line.text.endswith(line.marker))


def _is_tag(token: Token) -> bool:
    is_exact = any(isinstance(meaning, Tag) for meaning in token.exact)
    is_entry = any(isinstance(meaning, Entry) for meaning in token.exact) if is_exact else token.is_entry
    return bool(token.find(Tag)) and not is_entry


def _is_merely_indented(line: Line, unit: _Level, subject: Token) -> bool:
    """Stray spaces and aligned prices indent a unit too. Under one that has members, it may be meant as a member."""
    entry = unit.draft.entry
    has_members = entry is not None and any(option.is_unit for option in entry.options.values())
    is_linked = entry is not None and bool(entry.links.matches(subject.text))
    is_alike = not line.marker or (line.marker == unit.line.marker and line.indent - unit.line.indent < 2)
    return is_alike and not has_members and not is_linked
