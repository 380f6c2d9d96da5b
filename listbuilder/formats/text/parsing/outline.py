"""Says what each line is, and which unit it stands under."""

from collections.abc import Iterable
from typing import NamedTuple

from listbuilder import limits
from listbuilder.files.toml import too_deep
from listbuilder.formats.text.drafts import ArmyDraft, SelectionDraft
from listbuilder.formats.text.parsing.export_lines import ExportReader
from listbuilder.formats.text.parsing.forces import ForceReader
from listbuilder.formats.text.parsing.grammar import LineReader
from listbuilder.formats.text.parsing.header import Header
from listbuilder.formats.text.parsing.properties import TEXT_KEYS
from listbuilder.formats.text.parsing.subject import put_unit_first, respell_subject, subject_of
from listbuilder.formats.text.parsing.tables import TableColumns
from listbuilder.formats.text.scanning.layouts import ExportLayout
from listbuilder.formats.text.scanning.lines import PRICE_LIST_MARK, Line, UnclearError
from listbuilder.formats.text.scanning.tokens import NO_TOKEN, Token, token_at
from listbuilder.formats.toml_reader import require_list_size
from listbuilder.messages import Message

_RUN_ON = "…"  # This is the marker of a line that has no bullet, but still goes on with the line above.


class _Level(NamedTuple):
    """A line that others may stand under, and the draft that would take what they say."""

    line: Line
    draft: SelectionDraft

    def is_level_with(self, line: Line) -> bool:
        return (self.line.indent, self.line.marker) == (line.indent, line.marker)


class Outline:
    """Reads lines into `army` and `header`. The lines that it leaves with no kind are for `leftovers` to judge."""

    def __init__(self, header: Header, layout: ExportLayout, name: str) -> None:
        self.header, self.likeness, self.layout, self.name = header, header.likeness, layout, name
        self.army = ArmyDraft(header.catalog)
        self.root, self.forces = self.army.units, ForceReader(self.army, self.likeness)
        self.lines: list[Line] = []
        self._levels: list[_Level] = []  # These are outermost first.
        self._table: TableColumns | None = None
        self._selections = 0
        self._exports = ExportReader(layout, self.forces)

    def read(self, lines: Iterable[Line]) -> None:
        for line in lines:
            try:
                self._read_line(line)
            except UnclearError as fault:
                line.refuse(fault)
                line.kind, self._levels = line.kind or "header", []
            self.lines.append(line)
        for line, token in self.header.choices:
            self.forces.speak_of(line, token)
        self.forces.finish()
        self._refuse_quoted_units()
        self._exports.finish()

    def _read_line(self, line: Line) -> None:
        if line.is_crossed_out or line.raw.startswith(PRICE_LIST_MARK, line.start):
            self._levels = []
            return
        if table := TableColumns.headed_by(line):
            line.kind, line.meanings, self._table, self._levels = "heading", [Message("columns")], table, []
            return
        if self._levels and (end := self.layout.end_of_detail_label(line.raw, line.start)) is not None:
            line.marker = line.marker or _RUN_ON
            line.tokens = [token for token in line.tokens if token.end > end]
        above = self._levels_above(line)
        if self._levels and self._levels[0].draft.lineage()[0].parent is not self.root and not _goes_on(line, above):
            above = self._levels = []  # What stands under a heading or a choice is most often a unit.
        if self.header.read(line, is_under_a_unit=bool(above)):
            return
        is_item = above and not line.follows_blank and not (line.marker and line.text.endswith(line.marker))
        if _is_heading(line) and not is_item:
            line.kind, self._levels = "heading", []
            line.meanings = [token.means.tags[0].name for token in line.tokens if token.means.tags]
        elif (line.signature_dashes == "-- " and self.root.options) or (
            self.layout.is_export and self._exports.read(line)
        ):
            self._levels = []
        else:
            if self._table:
                self._table.read_row(line, self.likeness)
            if line.kind == "skipped":
                self._levels = []
            elif not self._read_list_level(line, above):
                self._read_selections(line, above)

    def _read_list_level(self, line: Line, above: list[_Level]) -> bool:
        """Reads a force's heading or a choice such as the faction, and says whether the line was one."""
        if (subject := subject_of(line)) and any(level.draft.offered(subject) for level in above):
            return False
        if not above and self._exports.read_title(line, is_first=not self.lines):
            return True
        if not (holder := self.forces.holder_of(line, bool(above))):
            return False
        line.kind = "heading" if holder is self.army.forces else "header"
        line.meanings = [] if line.tokens else [Message("nothing chosen")]
        for head in self._add(line, holder, []):
            if holder is self.army.forces:
                self.forces.open(head)
        return True

    def _read_selections(self, line: Line, above: list[_Level]) -> None:
        """Reads a line as a unit, or as more about one of the levels. If it is neither, it stays a leftover."""
        if not subject_of(line) and not above:
            # Under a unit, a line may as well start with a stat, so there only `grammar` looks for slips.
            holders = [*(level.draft for level in self._levels if line.marker or self.layout.runs_on), self.root]
            any(respell_subject(line, draft.entry.options, self.likeness) for draft in holders if draft.entry)
        put_unit_first(line)
        subject = subject_of(line)
        if self._levels and not above and self._runs_on(line, subject):
            line.marker = _RUN_ON
            above = self._levels_above(line)
        levels = self._levels_holding(line, subject, above)
        if levels is None:
            line.under, self._levels = self._unread_line_above(line) if subject else None, []
            return
        line.kind, line.under = ("option", levels[-1].line) if levels else ("unit", None)
        holder = levels[-1].draft if levels else self.root
        line.meanings = [Message("more about {selection}", selection=holder.title)] if levels else []
        for head in self._add(line, holder, levels):
            if not levels:
                self.forces.place(head)

    def _add(self, line: Line, holder: SelectionDraft, levels: list[_Level]) -> list[SelectionDraft]:
        """Reads a line into its holder, within the limits of a list. Returns what it adds to the holder itself."""
        heads = LineReader(line, holder, self.likeness, self.layout).read()
        self._levels = [*levels, *(_Level(line, head) for head in heads[-1:])]
        added = [draft for head in heads for draft in (head, *head.walk())]
        self._selections += len(added)
        if any(len(draft.lineage()) > limits.NESTING + 1 for draft in added if draft.parent is not self.root):
            raise too_deep(self.name)
        require_list_size(len(self.root.options) + len(self.army.forces.options), self._selections, self.name)
        return heads

    def _levels_above(self, line: Line) -> list[_Level]:
        """Returns the levels that the line's indent or bullet puts it under."""
        levels = [level for level in self._levels if level.line.indent <= line.indent]
        for index, level in enumerate(levels):
            if level.is_level_with(line) or (level.line.indent == line.indent and not line.marker):
                return levels[:index]
        return levels

    def _levels_holding(self, line: Line, subject: Token | None, above: list[_Level]) -> list[_Level] | None:
        """Returns the levels whose last takes what the line says. A unit's line has none, and a leftover gets None."""
        if subject is None:
            return above if above and (line.marker or not line.follows_blank) else None
        # An export may indent an option below the one before it.
        for depth in range(len(above), 0, -1)[: None if self.layout.is_export else 1]:
            if above[depth - 1].draft.offered(subject) or subject.kind == "literal":
                return above[:depth]
        is_unit = bool(self.root.offered(subject)) or subject.kind == "literal"
        # An option's bullet may be level with that of its unit.
        beside = self._levels[len(above) :] if line.marker or above else []
        taker = next((level for level in reversed(beside) if level.draft.offered(subject)), None)
        if taker and not is_unit:
            return self._levels[: self._levels.index(taker) + 1]
        if taker and not above and len(beside) > 1 and beside[-1].is_level_with(line):
            names = {"unit": subject.text, "holder": taker.draft.title}
            advice = Message("indent the members of {holder} below it, or put {unit} above {holder}", **names)
            line.kind = "unit"
            raise UnclearError(Message("{unit} could be a part of {holder} or stand alone", **names), advice)
        if above:
            return [] if is_unit and _stands_alone(line, subject, above) else above
        if is_unit or beside:
            return [] if is_unit else beside[:1]
        # An option with no unit above it is left for `check` to refuse, unless it is part of a sentence or a mistake.
        is_plain = all(token.kind != "unknown" for token in line.tokens)
        return [] if is_plain and not self._levels and not self._unread_line_above(line) else None

    def _unread_line_above(self, line: Line) -> Line | None:
        """Returns the line that this one is set under, if that was not understood."""
        previous = self.lines[-1] if self.lines and (line.marker or line.indent) and not line.follows_blank else None
        return previous.under or previous if previous and (previous.kind is None or previous.fault) else None

    def _runs_on(self, line: Line, subject: Token | None) -> bool:
        """Says whether a line with no indent or bullet goes on with the line above, which leaves room for that."""
        previous, first = (
            self.lines[-1],
            next((token for token in line.tokens if not (token.is_figure or token.kind == "mark")), NO_TOKEN),
        )
        is_detail = subject.kind == "name" and not subject.is_unit if subject else first.means.stats or first.means.gear
        is_open = token_at(previous.tokens, len(previous.tokens) - 1).is_mark(",:+") or previous.marker == _RUN_ON
        has_room = is_open or self.layout.runs_on or first.says("options") or first.means.stats
        return bool(is_detail and has_room) and not (line.marker or line.follows_blank)

    def _refuse_quoted_units(self) -> None:
        """Refuses what is quoted more deeply than another unit, as it is most likely from an older list."""
        depth = min((line.quote_depth for line in self.lines if line.kind == "unit"), default=0)
        counting = {draft.line for draft in (*self.army.choices.options, *self.army.forces.walk()) if self.root.options}
        for line in self.lines:
            if line.quote_depth > depth and (line.kind in ("unit", "option") or line in counting):
                wording = Message('this line is quoted, but other units are not: "{line}"', line=line.text)
                line.refuse(UnclearError(wording, Message("delete it if it is from an older list, or remove its >")))


def _is_heading(line: Line) -> bool:
    """Says whether a line names tags and nothing else, but perhaps for what the units below it cost."""
    words = [token for token in line.tokens if token.kind not in ("mark", "price", "square")]
    has_tag = any(token.means.is_tag for token in words)
    return has_tag and all(token.means.is_tag or token.says("and", "teams", "the") for token in words)


def _goes_on(line: Line, above: list[_Level]) -> bool:
    """Says whether a line gives an option or a property of the innermost level above it."""
    first, subject = token_at(line.tokens, 0), subject_of(line)
    if not above or subject is None:
        return bool(above and (first.says(*TEXT_KEYS) or first.means.stats or first.means.links or first.is_entry))
    return bool(above[-1].draft.offered(subject)) or (subject.kind == "literal" and bool(line.marker))


def _stands_alone(line: Line, subject: Token, above: list[_Level]) -> bool:
    """Says whether a line that is set under a unit, and names a unit that is no option of it, is a unit of its own."""
    holders = [entry for level in above for entry in level.draft.entries]
    is_link = any(entry.links.matches(subject.text) for entry in holders)
    is_gear = any(level.draft.has_gear(subject) for level in above)
    is_own_name = any(entry in subject.means.entries for entry in holders)
    first = above[0].line
    if not line.marker or (line.marker == first.marker and line.indent - first.indent < 2):
        # Stray spaces and aligned prices indent a unit too. Under a unit with members, it may be meant as a member.
        return not is_link and not any(option.is_unit for entry in holders for option in entry.options.values())
    lists_models = is_own_name and token_at(line.tokens, line.tokens.index(subject) - 1).kind == "times"
    return not (is_link or is_gear or lists_models)
