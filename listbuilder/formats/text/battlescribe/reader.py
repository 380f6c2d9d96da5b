"""Reads the lines of a text as a list for BattleScribe data, by running the stages that the package lists."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from listbuilder.catalog.battlescribe.entries import DataEntry, OfferMenu
from listbuilder.catalog.battlescribe.game import Game
from listbuilder.formats.text.battlescribe.completing import add_fixed, add_models, fixed_parts
from listbuilder.formats.text.battlescribe.forces import ForceSection
from listbuilder.formats.text.battlescribe.free_text import units_in
from listbuilder.formats.text.battlescribe.items import TypedItem
from listbuilder.formats.text.battlescribe.loose_options import LoosePlacer
from listbuilder.formats.text.battlescribe.names import NameIndex
from listbuilder.formats.text.battlescribe.namesakes import UnitDraft, settle_namesakes
from listbuilder.formats.text.battlescribe.outline import DataOutline
from listbuilder.formats.text.battlescribe.placing import Part, Placer, Spot, is_model
from listbuilder.formats.text.battlescribe.references import check_references
from listbuilder.formats.text.scanning.layouts import ExportLayout
from listbuilder.formats.text.scanning.lines import Line, UnclearError
from listbuilder.formats.toml_reader import require_list_size
from listbuilder.messages import Message, either
from listbuilder.names import fold
from listbuilder.problems import Address, Span
from listbuilder.roster import NEW_RECRUIT, Roster, Selection
from listbuilder.validator import Fielded, Report, check

_MOST_STEPS = 60  # Every unit takes one step of its completion in each check.


class DataListReader:
    """Reads one text. Afterwards, `spans` holds the place in it of each part of the list."""

    def __init__(self, lines: Sequence[Line], game: Game, layout: ExportLayout, file_name: str) -> None:
        self._game, self._layout, self._file_name, self._names = game, layout, file_name, NameIndex(game)
        self.outline = DataOutline(lines, self._names, layout, file_name)
        self.spans: dict[Address, Span] = self.outline.header.spans
        self._forces = self.outline.sections.forces
        self._units: dict[UnitDraft, ForceSection | None] = {}
        self._sizes: dict[UnitDraft, int] = {}
        self._declined: set[tuple[ForceSection | None, DataEntry]] = set()

    def read(self) -> Roster:
        """Returns the army. A line that cannot be read is marked so, and its unit is left out."""
        outline = self.outline
        outline.read()
        for line in (line for line in outline.lines if line.under and (line.fault or line.kind == "unread")):
            if line.under and line.under.kind == "unit":
                line.under.refuse(line.fault or _in_doubt(line))
        stated = [(None, unit) for unit in outline.loose_units]
        items = [*stated, *((force, unit) for force in self._forces for unit in force.units)]
        require_list_size(len(items), sum(1 for _, unit in items for _ in unit.walk()), self._file_name)
        self._name_forces()
        for force, item in items:
            try:
                if not item.line.fault:
                    self._add_unit(self._force_named(item.within) if item.within is not None else force, item)
            except UnclearError as fault:
                item.line.refuse(fault)
        if outline.settings:
            self._add_settings(self._forces[0] if self._forces else None)
        settle_namesakes(list(self._units), self._check)
        self._complete()
        check_references(outline.references, [unit.part for unit in self._units])
        for index, force in enumerate(self._forces):
            self.spans["forces", index] = force.item.line.span()
            if force.item.line.kind == "heading":
                force.item.line.meanings = [_summary(self._force_selection(force))]
        for index, unit in enumerate(self._units):
            self.spans.update(_spans(unit.part, ("units", index)))
            _give_lines_their_meanings(unit.part, None)
        return self._roster()

    def is_beyond_the_army(self, text: str) -> bool:
        """Says whether some words count a unit, or name one that the army which was read does not have."""
        taken, menus = {unit.part.entry for unit in self._units}, dict.fromkeys(map(self._menu, self._forces))
        spoken = (unit for menu in menus for unit in units_in(text, self._names, menu))
        return any(unit.has_figure or taken.isdisjoint(unit.entries) for unit in spoken)

    def _add_unit(self, force: ForceSection | None, item: TypedItem) -> None:
        menu = self._menu(force)
        entries = self._names.entries(menu, item.name, item.is_id) if menu else []
        count, size = 1 if item.count is None else item.count, item.size
        if not count and entries:
            self._declined.update((force, entry) for entry in entries)
            return
        is_size = item.is_bare_count or self._layout.gives_sizes
        if is_size and size is None and item.count and entries and not any(map(is_model, entries)):
            count, size = 1, item.count if item.count > 1 else None

        def make(picks: dict[Spot, DataEntry | None]) -> Part:
            placer = Placer(self._names, picks, self._layout.counts_each)
            return placer.unit(item, menu, count or 1, self._layout.is_export)

        self._units[unit := UnitDraft(make({}), make)] = force
        if size is not None and entries:
            self._sizes[unit] = size

    def _add_settings(self, force: ForceSection | None) -> None:
        """Puts each option that a header gives into the one entry of the force that holds it."""
        offers = menu.flat if (menu := self._menu(force)) else []
        settings = [one for one in offers if isinstance(one, DataEntry) and one.is_setting]
        for item in self.outline.settings:
            holders = [one for one in settings if self._names.entries(self._names.menu(one), item.name)]
            if len(holders) > 1:
                holders = [
                    one for first in self._check().forces[:1] for one in filter(first.offers, holders)
                ] or holders
            stated = [unit.part.item for unit in self._units if unit.part.entry in holders and unit.part.item]
            if len(holders) != 1:
                wording = Message('it is not clear what "{name}" belongs to', name=item.name)
                advice = Message("write it after {names} and a colon", names=either(one.name for one in holders))
                item.line.refuse(UnclearError(wording, advice if holders else Message("correct it")))
            elif not any(fold(inner.name) == fold(item.name) for one in stated for inner in one.items):
                try:
                    self._add_unit(force, TypedItem(item.line, holders[0].plain_id, is_id=True, items=[item]))
                    # An app gives `Raid (500 Point limit)` as `Raid (500 Points)`. That figure is no price.
                    entry = self._names.entries(self._names.menu(holders[0]), item.name)[0]
                    if item.price and str(item.price) in entry.name.replace(",", ""):
                        self.outline.header.set_limits(item.line, str(item.price))
                except UnclearError as fault:
                    item.line.refuse(fault)

    def _complete(self) -> None:
        """Completes the units step by step, as what is fixed may depend on what was added before."""
        for _ in range(_MOST_STEPS):
            report, has_changed = self._check(), False
            for unit, fielded in list(zip(self._units, report.units, strict=True)):
                try:
                    has_changed |= self._step(unit, fielded)
                except UnclearError as fault:
                    self._refuse(unit, fault)
                    has_changed = True
            if not (has_changed or self._add_fixed_settings(report)):
                return
            parts = sum(1 for unit in self._units for _ in unit.part.walk())
            require_list_size(len(self._units), parts, self._file_name)
        for unit in list(self._units):
            if unit in self._sizes or any(part.loose for part in unit.part.walk()):
                wording = Message("too much of {unit} is left out", unit=unit.part.selection().id)
                self._refuse(unit, UnclearError(wording, Message("write each model and its options")))

    def _step(self, unit: UnitDraft, fielded: Fielded) -> bool:
        size, part = self._sizes.get(unit), unit.part
        if not self._layout.lists_everything and add_fixed(self._names, part, fielded, size is not None):
            return True
        if LoosePlacer(self._names, part, fielded, size).place_one():
            return True
        if size and add_models(self._names, part, fielded, size):
            return True
        if size is None or size == fielded.models or not all(one.entry for one in part.walk()):
            return False
        if part.item and part.item.price is None and size == part.item.size == fielded.line_total:
            part.item.price = self._sizes.pop(unit)  # The number in `Captain (80)` is its price.
        else:
            wording = Message(
                "{unit} is given {size} models, but its parts come to {models}",
                unit=fielded.kind,
                size=size,
                models=fielded.models,
            )
            raise UnclearError(wording, Message("write each model and its options"))
        return False

    def _add_fixed_settings(self, report: Report) -> bool:
        before = len(self._units)
        for force, fielded in zip(self._forces, report.forces, strict=False):
            if (menu := self._menu(force)) and not self._layout.lists_everything and self._units:
                for entry, count in fixed_parts(menu, fielded):
                    if (force, entry) not in self._declined:
                        self._units[UnitDraft(part := Part(entry, count), partial(_same, part))] = force
        return len(self._units) > before

    def _refuse(self, unit: UnitDraft, fault: UnclearError) -> None:
        if unit.part.item:
            unit.part.item.line.refuse(fault)
        del self._units[unit]

    def _menu(self, force: ForceSection | None) -> OfferMenu | None:
        return self.outline.sections.menu(force.faction) if force and force.faction else None

    def _name_forces(self) -> None:
        """Gives each force a name that no other answers to, as units name the force that they stand in."""
        uses = Counter(fold(_name_of(force)) for force in self._forces)
        seen: set[str] = set()
        for force in self._forces:
            stem, number = _name_of(force), 1
            while fold(_name_of(force)) in seen or (number > 1 and uses[fold(_name_of(force))]):
                number += 1
                force.item.own_name = f"{stem} {number}"
            seen.add(fold(_name_of(force)))

    def _force_named(self, name: str) -> ForceSection | None:
        return next((force for force in self._forces if fold(_name_of(force)) == fold(name)), None)

    def _force_selection(self, force: ForceSection) -> Selection:
        item, outer = force.item, _name_of(force.outer) if force.outer else None
        return Selection(
            id=force.id,
            name=item.own_name or None,
            notes="\n".join(item.notes) or None,
            options=tuple(force.options),
            within=outer if item.within is None else item.within or None,
        )

    def _roster(self) -> Roster:
        header, first = self.outline.header, self._game.resource.id
        values = header.values
        roster = Roster(
            catalog=values.get("game", self._game.id),
            limit=header.limits.get(first),
            other_limits={id: limit for id, limit in header.limits.items() if id != first},
            builder=values.get("builder")
            or (NEW_RECRUIT if any(name.startswith(NEW_RECRUIT) for name in self._layout.names) else None),
            friendly="friendly" in values,
            forces=tuple(map(self._force_selection, self._forces)),
            units=tuple(_unit_selection(unit.part, force) for unit, force in self._units.items()),
            claimed_total=header.total,
        )
        return header.put_into(roster, self.outline.title)

    def _check(self) -> Report:
        return check(replace(self._roster(), catalog=None), self._game)


def _same(part: Part, _: object) -> Part:
    return part


def _in_doubt(line: Line) -> UnclearError:
    wording = Message('this line was not understood: "{line}"', line=line.text)
    return UnclearError(wording, Message("put what it means into the list, then delete the line"))


def _name_of(force: ForceSection) -> str:
    return force.item.own_name or force.id


def _unit_selection(part: Part, force: ForceSection | None) -> Selection:
    item = part.item
    within = _name_of(force) if force else item.within or None if item else None
    return replace(part.selection(), within=within, claimed_cost=item.price if item else None)


def _spans(part: Part, address: Address) -> Iterator[tuple[Address, Span]]:
    if part.item:
        yield address, part.item.line.span()
    for index, inner in enumerate(part.parts):
        yield from _spans(inner, (*address, "options", index))


def _give_lines_their_meanings(part: Part, line_above: Line | None) -> None:
    """Gives each line the parts that it stands for, with those that were filled in."""
    line = part.item.line if part.item else line_above
    if line and line is not line_above and line.kind in ("unit", "option"):
        line.meanings.append(_summary(_on_line(part, line)))
    for inner in part.parts:
        _give_lines_their_meanings(inner, line)


def _on_line(part: Part, line: Line) -> Selection:
    inner = (one for one in part.parts if not one.item or one.item.line is line)
    return replace(part.selection(), options=tuple(_on_line(one, line) for one in inner))


def _summary(selection: Selection) -> str:
    options = f" ({', '.join(map(_summary, selection.options))})" if selection.options else ""
    return (f"{selection.count}x " if selection.count > 1 else "") + selection.id + options
