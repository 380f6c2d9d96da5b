"""Says what each line is, and gathers the items of each unit under its force."""

import re
from collections.abc import Sequence
from contextlib import suppress

from listbuilder import limits
from listbuilder.catalog.battlescribe.entries import DataEntry, OfferMenu
from listbuilder.catalog.battlescribe.game import FactionEntry
from listbuilder.files.toml import too_deep
from listbuilder.formats.text.battlescribe.forces import ForceSection, SectionReader
from listbuilder.formats.text.battlescribe.free_text import units_in
from listbuilder.formats.text.battlescribe.header import DataHeader, split_label
from listbuilder.formats.text.battlescribe.items import IsName, ItemReader, TypedItem, read_prices
from listbuilder.formats.text.battlescribe.names import NameIndex, Spellings
from listbuilder.formats.text.battlescribe.writer import blank_advice
from listbuilder.formats.text.scanning.courtesies import is_greeting
from listbuilder.formats.text.scanning.layouts import EXPORT_TEXT, FILLER, ExportLayout
from listbuilder.formats.text.scanning.lines import LABELS, PRICE_LIST_MARK, Line, UnclearError
from listbuilder.formats.toml_reader import require_list_size
from listbuilder.messages import Message
from listbuilder.roster import Selection

_FORCE_HEADING = re.compile(r"(?:#+ )?\+\+ (?P<text>.*?) \+\+(?P<price> \[[^\[\]]*\])?")
_TITLE = re.compile(r"\+\+\+ (?P<text>.*?) \+\+\+")
_HEADING = re.compile(r"(?:\+ .* \+|##+ .*)")
_NUMBERING = re.compile(r"[0-9]{1,3}[.)] *$")
_LAST_BRACKETS = re.compile(r"(?P<text>.*?)(?: -)? ?[\[(](?P<inside>[^()\[\]]*)[\])]")
_NUMBERED_FORCE = re.compile(r"(?:\w+['’]s )?(?P<kind>.*?)(?: [0-9]+)?")
_SHARE = re.compile(r"(?P<text>.*) (?P<total>[0-9]{1,9})/(?P<limit>[0-9]{1,9}) ?(?:pts|points)", re.IGNORECASE)
_UNIT_COUNT = re.compile(r"number of units: [0-9]+", re.IGNORECASE)
_INNER_BULLETS = "◦○▪"


class DataOutline:
    """Reads lines into the `header`, the force `sections` and their units. `read` gives every line its kind."""

    def __init__(self, lines: Sequence[Line], names: NameIndex, layout: ExportLayout, file_name: str) -> None:
        self.lines, self.header, self.sections = lines, DataHeader(names.game), SectionReader(names, file_name)
        self.loose_units: list[TypedItem] = []  # These stand in no force.
        self.settings: list[TypedItem] = []  # These options of the first force are given without what holds them.
        self.references: list[tuple[Line, str]] = []  # These lines of a header name parts of the army again.
        self.courtesies: set[Line] = set()
        self.title: str | None = None
        self._names, self._game, self._layout, self._file_name = names, names.game, layout, file_name
        self._texts = {line: _text_of(line) for line in lines}
        self._open: list[tuple[int, TypedItem]] = []  # These are the last unit and its open options, with their depths.
        self._is_name: IsName = lambda _: False  # It knows the names within the last unit.
        self._has_units = False
        self._unit_count = 0
        self._heading = ""
        self._faction: FactionEntry | None = None  # This is the first force's.

    def read(self) -> None:
        quoted = {line.quote_depth for line in self.lines}
        first, least_quoted = self._open_first_force(), min(quoted, default=0)
        for line in self.lines:
            try:
                if line.is_crossed_out or line.quote_depth > least_quoted:
                    self._leave_unread(line)
                elif line.kind is None:
                    self._read_line(line, self._texts[line], line is first)
            except UnclearError as fault:
                line.refuse(fault)
                if not line.under:
                    self._open = [(_depth(line), TypedItem(line, ""))]
            require_list_size(self._unit_count + len(self.sections.forces), 0, self._file_name)
            if len(self._open) > limits.NESTING + 1:
                raise too_deep(self._file_name)

    def _leave_unread(self, line: Line) -> None:
        line.kind = "unread"
        if self._open and _depth(line) <= self._open[0][0]:
            self._open = [(_depth(line), TypedItem(line, ""))]

    def _open_first_force(self) -> Line | None:
        """Opens a force if no heading gives an outermost one. It returns the line that may be the title."""
        headings = [force for line in self.lines if (force := self._heading_on(line, is_trial=True))]
        first = next((line for line in self.lines if not is_greeting(self._texts[line])), None)
        if headings and (headings[0].options or not headings[0].kind) and self.sections.is_outermost(headings[0]):
            self._faction = headings[0].faction
            return first
        texts = [(line, text) for line, text in self._texts.items() if not text.startswith(PRICE_LIST_MARK)]
        above = (text for line, text in texts if line.marker in ("", "+") and not split_label(text)[2])
        named = list(dict.fromkeys(one for text in above for one in self.sections.factions_in(text)))
        named = [force.faction for force in headings[:1] if force.faction] or named
        is_spelt_out = any(split_label(text)[0] == "within" for _, text in texts)
        self._faction = None if is_spelt_out and not named else self.sections.choose_faction(named, texts)
        if self._faction and not is_spelt_out and not (headings and self.sections.is_outermost(headings[0])):
            inner = headings[0] if headings else None
            self.sections.open_implied(self.lines[0], self._faction, self._layout.usual_force, inner, texts)
        return first

    def _heading_on(self, line: Line, is_trial: bool = False) -> ForceSection | None:
        """Returns the force of a heading, of a line with the label `Force:`, or of a line that is a force's name."""
        text = self._texts[line]
        if found := _FORCE_HEADING.fullmatch(_whole_text(line)):
            text = found["text"] + (found["price"] or "")
        key = split_label(text)[0]
        is_marked = bool(found and not key) or key == "force"
        text = text.partition(":")[2].strip() if key == "force" else text
        if not is_marked and (line.marker or key):
            return None
        numbered = _NUMBERED_FORCE.fullmatch(text)
        if numbered and not self.sections.is_kind(text) and self.sections.is_kind(numbered["kind"]):
            text = numbered["kind"]
        try:
            force = self.sections.read_heading(line, text)
        except UnclearError:
            if is_marked and not is_trial:
                raise
            return None
        is_force = self.sections.is_kind(force.item.name) and (force.faction or not force.options)
        return force if is_marked or (is_force and not force.item.is_id) else None

    def _read_line(self, line: Line, text: str, may_be_title: bool) -> None:
        force = self.sections.forces[-1] if self.sections.forces else None
        menu = self.sections.menu(force.faction) if force and force.faction else None
        key, value, is_quoted = split_label(text)
        is_inside = bool(self._open) and _depth(line) > self._open[0][0]
        is_unit = not is_quoted and menu is not None and self._names_unit(line, text, menu)
        is_marked, (role, inside) = _FORCE_HEADING.fullmatch(_whole_text(line)), self._layout.role_of(text)
        if is_quoted and key in ("notes", "within") and self._read_property(line, key, value):
            return
        if (is_marked or not (is_unit or is_inside)) and (heading := self._heading_on(line)):
            self._open_force(line, heading)
        elif _HEADING.fullmatch(_whole_text(line)) and self._is_category(text):
            line.kind, line.meanings, self._open, self._heading = "heading", [EXPORT_TEXT], [], self._unpriced(text)
        elif is_inside and not is_marked and not (is_unit and self._open[0][1].line.marker == "+"):
            self._read_options(line, text)
        elif role == "choice" and not self._layout.lists_everything and self._read_settings(line, inside.strip()):
            self._open = []
        elif is_unit and not _TITLE.fullmatch(_whole_text(line)):
            self._read_unit(line, text, force, menu)
        elif self._open and not line.follows_blank and not key and self._continues_unit(line, text):
            self._read_options(line, text)
        else:
            if not is_quoted:
                self._refuse_hidden_units(line, key or role, value or inside, menu)
            if not (self.header.read(line, text) or self._read_other(line, text, force, may_be_title)):
                self._read_unit(line, text, force, menu)

    def _refuse_hidden_units(self, line: Line, label: str, value: str, menu: OfferMenu | None) -> None:
        """Refuses a note that names a unit, a player's name that is more than a name, and any value that counts one."""
        if label not in (*LABELS, "remark") or label == "unread":
            return
        menu = menu or (self.sections.menu(self._faction) if self._faction else None)  # No force is open yet.
        for unit in units_in(value, self._names, menu):
            if unit.has_figure or label in ("notes", "skipped") or (label == "player" and unit.is_set_apart):
                names = {"name": unit.entries[0].name, "line": line.text}
                wording = Message('this line was not understood, and it may mean {name}: "{line}"', **names)
                advice = Message("put the text after the colon in quotes, and any units on lines of their own")
                raise UnclearError(wording, advice)

    def _open_force(self, line: Line, force: ForceSection) -> None:
        line.kind, self._open, self._heading = "heading", [], ""
        self.sections.open(force)
        if not (force.options or force.outer or force.faction) and self._faction and len(self.sections.forces) == 1:
            force.faction, force.options = self._faction, [Selection(id=self._faction.id)]

    def _read_property(self, line: Line, key: str, value: str) -> bool:
        """Gives a note, or the force that it stands in, to the item or the heading above."""
        items = [item for depth, item in self._open if depth < _depth(line)]
        items = items or [one.item for one in self.sections.forces[-1:] if one.item.line.kind == "heading"]
        if not items or not (line.indent or key == "within"):
            return False
        line.kind, line.meanings, line.under = "option", [line.text], items[0].line
        if key == "notes":
            items[-1].notes.append(value)
        else:
            items[0].within = value
        return True

    def _names_unit(self, line: Line, text: str, menu: OfferMenu) -> bool:
        head = ItemReader(line, text, self._game).read_head(lambda name: bool(self._names.entries(menu, name)))
        return head.is_id or bool(self._names.entries(menu, head.name))

    def _continues_unit(self, line: Line, text: str) -> bool:
        """Says whether a line with no indent starts with something that the unit above can hold."""
        head = ItemReader(line, text, self._game).read_head(self._is_name)
        return self._is_name(head.name) or not head.name or self._layout.end_of_detail_label(text, 0) is not None

    def _read_unit(self, line: Line, text: str, force: ForceSection | None, menu: OfferMenu | None) -> None:
        reader = ItemReader(line, text, self._game)
        unit = reader.read_head(lambda name: bool(menu and self._names.entries(menu, name)))
        entries = self._names.entries(menu, unit.name, unit.is_id) if menu else []
        names = self._names.within(entries)
        self._is_name = lambda name: bool(names.find(name))
        reader.read_contents(unit, self._is_name)
        reader.require_end()
        if not unit.name:
            raise UnclearError(Message('this line was not understood: "{line}"', line=text), Message("correct it"))
        unit.heading = self._heading
        self._unit_count += 1
        (force.units if force else self.loose_units).append(unit)
        line.kind, self._open = "unit", [(_depth(line), unit)]
        self._has_units |= not any(entry.is_setting for entry in entries)
        if unit.price is None and "round" in self._layout.figures:  # Such a layout has its prices in round brackets.
            unit.price, unit.size = unit.size, None

    def _read_options(self, line: Line, text: str) -> None:
        while len(self._open) > 1 and self._open[-1][0] >= _depth(line):
            self._open.pop()
        line.kind, line.under = "option", self._open[0][1].line
        if self._layout.is_description(text):
            line.meanings = [EXPORT_TEXT]
            return
        label_end = self._layout.end_of_detail_label(text, 0) or 0
        if not self._is_name(text[:label_end].rstrip(":")):
            text = text[label_end:].strip()
        if (prices := read_prices(text, self._game)) and label_end:
            self._open[0][1].price = prices.get(self._game.resource.id)
        elif items := ItemReader(line, text, self._game).read_all(self._is_name):
            self._open[-1][1].items += items
            self._open.append((_depth(line), items[-1]))

    def _unpriced(self, text: str) -> str:
        priced = _LAST_BRACKETS.fullmatch(text)
        return priced["text"] if priced and read_prices(priced["inside"], self._game) is not None else text

    def _is_category(self, text: str) -> bool:
        """Says whether a heading is not a unit's line that happens to look like one."""
        name = self._unpriced(text)
        faction = self.sections.forces[-1].faction if self.sections.forces else None
        categories = Spellings[None]()
        categories.add(None, (one.name for one in faction.faction.categories.values()) if faction else ())
        return bool(categories.find(name)) or self._layout.is_plain_heading(name) or not faction

    def _read_other(self, line: Line, text: str, force: ForceSection | None, may_be_title: bool) -> bool:
        """Takes in a line that is no unit: a heading, a setting, a title, a greeting, or an export's remark."""
        role, inside = self._layout.role_of(text)
        key, value, _ = split_label(text)
        line.kind, line.meanings = "header", [EXPORT_TEXT]
        if role == "remark" or _UNIT_COUNT.fullmatch(text) or text in blank_advice():
            return True
        if force and force.faction and not line.marker.strip("+") and self._is_category(text):
            line.kind, self._open = "heading", []
        elif role == "reference" and not self._has_units:
            self.references.append((line, inside))
        elif _TITLE.fullmatch(_whole_text(line)) or (may_be_title and self._layout.has_title and not (key or role)):
            self._read_title(line, text)
        elif not self._read_settings(line, inside.strip() if role == "choice" else value or text):
            return self._skip(line, text, may_be_title, role)
        return True

    def _read_title(self, line: Line, text: str) -> None:
        if self._read_settings(line, text):
            return
        if share := _SHARE.fullmatch(text):
            text, self.header.total = share["text"], int(share["total"])
            self.header.set_limits(line, share["limit"])
        while found := _LAST_BRACKETS.fullmatch(text):
            prices = read_prices(found["inside"], self._game)
            if prices is None and not self.header.is_game(found["inside"]):
                break
            text = found["text"]
            if prices and self.header.total is None:
                self.header.total, self.header.spans["total",] = prices.get(self._game.resource.id), line.span()
        self.title = text

    def _read_settings(self, line: Line, text: str) -> bool:
        """Reads a line of factions, and of options such as a battle's size that are given without their entry."""
        offers = self.sections.menu(self._faction).flat if self._faction else []
        entries = [one for one in offers if isinstance(one, DataEntry) and one.is_setting]
        names = self._names.within(entries)

        def is_faction(name: str) -> bool:
            """An app may name the faction's family too, whose catalogue the faction's links to."""
            files = self._faction.faction.files if self._faction else None
            return any(files is None or one.faction.file in files for one in self.sections.factions_named(name))

        with suppress(UnclearError):
            reader = ItemReader(line, text.replace(" | ", ", "), self._game)
            items = reader.read_all(lambda name: bool(names.find(name)) or is_faction(name))
            if items and all(names.find(item.name) or is_faction(item.name) for item in items):
                for item in (item for item in items if not is_faction(item.name)):
                    item.items = []  # An export adds the name of the setting's rule in brackets.
                    self.settings.append(item)
                line.kind, line.meanings = "header", [text]
                return True
        return False

    def _skip(self, line: Line, text: str, may_be_title: bool, role: str) -> bool:
        """Skips a greeting, or a title. What has a figure, or stands among the units, is an unknown unit instead."""
        has_figure = any(map(str.isdigit, text))
        line.kind, line.meanings = None, []
        if is_greeting(text) or (not has_figure and text.istitle() and self.courtesies and self._follows(line)):
            self.courtesies.add(line)
        elif may_be_title and not (has_figure or line.marker or ":" in text):
            self.title = text
        elif role != "choice" and not text.startswith(PRICE_LIST_MARK):
            return False
        line.kind, self._open = "skipped" if line in self.courtesies or self.title is text else "unread", []
        return True

    def _follows(self, line: Line) -> bool:
        """Says whether a line is the name directly below the thanks that end a text."""
        return self._has_units and line is self.lines[-1] and self.lines[-2] in self.courtesies


def _whole_text(line: Line) -> str:
    """Returns a line with the signs that make it a heading."""
    return " ".join(line.raw.replace(FILLER, "").lstrip("> \t").split())


def _text_of(line: Line) -> str:
    """Returns a line without its decoration. Numbering stays, as many names of such data start with it."""
    whole = _whole_text(line)
    if found := _TITLE.fullmatch(whole) or _FORCE_HEADING.fullmatch(whole):
        return found["text"]
    numbering = _NUMBERING.search(line.raw, 0, line.start)
    text = ((numbering[0] if numbering else "") + line.text).lstrip(_INNER_BULLETS + " ")
    return text.removesuffix(" +") if line.marker == "+" else text


def _depth(line: Line) -> int:
    """Returns about the column of a line's text, so that a line with no bullet can go on with a bulleted list."""
    is_inner = any(bullet in line.raw[: line.start + 1] for bullet in _INNER_BULLETS)
    bullet = 3 if is_inner else len(line.marker) + 1 if line.marker not in ("", "1.") else 0
    return line.indent + bullet
