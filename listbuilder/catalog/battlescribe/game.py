"""Presents a game's data as a `Catalog`. A force chooses its catalogue as an option, which is its faction."""

import copy
import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from listbuilder.catalog.battlescribe.bans import banned_ids
from listbuilder.catalog.battlescribe.definitions import FORCES, Definition, Faction
from listbuilder.catalog.battlescribe.elements import DataElement
from listbuilder.catalog.battlescribe.entries import OfferMenus
from listbuilder.catalog.battlescribe.files import DataFile, GameFiles, read_game_files
from listbuilder.catalog.formulas import Formula
from listbuilder.catalog.layers import Layer, Merged
from listbuilder.catalog.model import (
    THE_LIST,
    Catalog,
    Choice,
    Entry,
    Index,
    Named,
    PriceDependencies,
    Resource,
    Rule,
    Stat,
    Tag,
)
from listbuilder.catalog.text import NO_TEXT, Text
from listbuilder.files.decoding import clean_line
from listbuilder.messages import ENGLISH, Message, Wording, languages
from listbuilder.names import fold
from listbuilder.problems import FileError

_POINTS = ("pts", "points", "point(s)", "pt", "point")
_PLAIN_STAT: dict[str, Any] = {"type": "any", "suffix": "", "hint": NO_TEXT, "placement": "row"}
_PLAIN_STAT |= {"min": None, "max": None, "above": None, "dice": (), "values": (), "forms": ()}
# Translators: the heading for the choice of an army's catalogue in a game that has several.
_FACTION = Message("Faction")


class FactionEntry(Entry):
    """The option by which a force chooses its catalogue."""

    faction: Faction


class ForceKind(Entry):
    """A kind of force. What it adds to a check is found through the faction, or the force, that offers it."""

    definition: Definition  # This is how the first file that has it defines it.


class Game(Catalog):
    """The fields that need every file to be parsed are worked out on first use, and a check uses none of them."""

    has_opaque_rules = True

    def __init__(self, files: GameFiles, path: Path) -> None:
        self.data = files
        self.menus = OfferMenus()
        self.path = path
        system = files.system
        self.id, self.name, self.version = system.id, Text.of(clean_line(system.title)), system.revision
        self.languages, self.text, self.accent, self.words = [ENGLISH], NO_TEXT, None, {}
        self.credit = Text.of(clean_line(system.header.get("authorName")))
        self.cost_types = {one.get("id"): one for file in self._all_files for one in file.outline("costTypes")}
        self.resources = _resources(self.cost_types.values())
        self.factions = _factions(files)
        name = Text.of({language: _FACTION.local(language) for language in languages()})
        one = Formula.of(1)
        options: list[Entry | Choice] = list(self.factions.values())
        self.faction_choice = Choice(
            id="faction", name=name, offers=options, min=one, max=one, default=None, reason=NO_TEXT
        )
        self.choices = Index.of([self.faction_choice])
        self.forces = self._force_kinds()
        self.stats, self.rules, self.gear, self.links = Index(), Index(), Index(), Index()
        self.effects, self.restrictions, self.tables, self.tracks = Index(), Index(), Index(), Index()
        self.rolls = Index()
        self.variants, self.layers, self.merged = (), (), Merged({}, frozenset())
        self.banned = self.looked_up = frozenset()
        self.price_dependencies = PriceDependencies(frozenset(), frozenset(), reads_copy=True)
        self.list_options = Entry(id=THE_LIST, name=NO_TEXT, position=0)
        self.root = _Root(self)
        self.profile_types: dict[str, str] = {}  # Each type of profile that has been shown has its id here.
        self._rules: dict[tuple[str, str], Rule] = {}

    @property
    def files(self) -> Mapping[str, bytes]:
        """The data by plain file names, so that it can be copied into one folder."""
        found = {}
        for number, file in enumerate(self._all_files):
            stem = "".join(letter if letter.isalnum() else "-" for letter in file.title)[:60]
            suffix = (".cat" if number else ".gst") + (".json" if file.is_json else "")
            found[f"{number:03}-{stem}{suffix}"] = file.content
        return found

    @cached_property
    def entries(self) -> Index[Entry]:  # type: ignore[override]
        """The units and the factions. Options are too many to list, and are found through what offers them."""
        return Index.of([*self.factions.values(), *self.units.values()])

    @cached_property
    def tags(self) -> Index[Tag]:  # type: ignore[override]
        """The categories. Those that forces have slots for come first, in the order of the slots."""
        entries = {one.get("id"): one for file in self._all_files for one in file.outline("categoryEntries")}
        slots = (link for _, force in self._all_forces for link in force.target.children("categoryLinks"))
        ids = dict.fromkeys([*(link.get("targetId") for link in slots), *entries])
        return Index.of(Tag(id=id, name=_name_of(entries[id]), is_category=True) for id in ids if id in entries)

    @cached_property
    def lineage_spellings(self) -> frozenset[str]:
        return frozenset(map(fold, self.spellings))

    @cached_property
    def digest(self) -> str:
        """It leaves out the data, which changes weekly. A fingerprint holds the list's totals in its place."""
        return hashlib.sha256(ascii((self.id, sorted(self.banned))).encode()).hexdigest()

    def advise_completing(self) -> Wording:
        """Says what to do about a catalogue that is missing, which may be one that could not be read."""
        if self.data.unreadable:
            first = self.data.unreadable[0]
            name = first.source.name if first.source else ""
            return Message("it may be {file}, which cannot be read: {cause}", file=name, cause=first.wording)
        return Message("download all the data for {game}, and keep its files together", game=self.name)

    def stat(self, id: str, name: str) -> Stat:
        """Returns the stat for a type of characteristic. `stats` holds those asked for so far, in that order."""
        if id not in self.stats:
            self.stats[id] = Stat(id=id, name=Text.of(clean_line(name)), **_PLAIN_STAT)
        return self.stats[id]

    def rule(self, name: str, text: str) -> Rule:
        """Returns the one rule with these words, so that a card shows it once however many options bring it."""
        if (name, text) not in self._rules:
            id = str(len(self._rules))
            self._rules[name, text] = self.rules[id] = Rule(id=id, name=Text.of(name), text=Text.of(text), when=None)
        return self._rules[name, text]

    def with_overlay(self, layer: Layer) -> Catalog:
        """Returns the game with an event's bans. No other change can be made to such data."""
        game = copy.copy(self)
        vars(game).pop("digest", None)
        game.banned = self.banned.union(banned_ids(layer, self._all_files))
        return game

    @property
    def _all_files(self) -> list[DataFile]:
        return [self.data.system, *self.data.catalogues.values()]

    @cached_property
    def _all_forces(self) -> list[tuple[str, Definition]]:
        """Every force of the game, each with the id of the force that it stands in."""
        found = []
        for file in self._all_files:
            if file.may_have("forceEntr"):
                with suppress(FileError):  # A list that needs the file is told the cause.
                    found += _forces_in(Faction(self.data, file))
        return found

    def _force_kinds(self) -> Index[Entry]:
        kinds: dict[str, ForceKind] = {}
        within: dict[str, list[str]] = {}
        for outer, force in self._all_forces:
            within.setdefault(force.id, []).append(outer)
            if force.id in kinds:
                continue
            name = Text.of(force.name)
            kinds[force.id] = ForceKind(id=force.id, name=name, position=0, is_force=True, offers=[self.faction_choice])
            kinds[force.id].definition = force
        _use_names_as_ids(kinds.values())
        for id, kind in kinds.items():
            kind.within = list(dict.fromkeys(kinds[outer].id if outer in kinds else outer for outer in within[id]))
        return Index.of(kinds.values())


class _Root(Entry):
    """Stands for the list, and offers the units of every faction."""

    def __init__(self, game: Game) -> None:
        super().__init__(id=THE_LIST, name=NO_TEXT, position=0, is_list=True)
        del self.offers
        self._game = game

    @cached_property
    def offers(self) -> list[Entry | Choice]:  # type: ignore[override]
        menus = []
        for option in self._game.factions.values():
            try:
                menus.append(self._game.menus.of(option.faction))
            except FileError:  # A list of that faction is told the cause, and the other factions stay of use.
                continue
        return [unit for menu in menus for unit in menu.index.values()]


def load_game(path: Path) -> Game:
    """Loads the data in a folder or a zip, or beside a file. Raises `FileError` if it holds no game that is read."""
    return Game(read_game_files(path), path)


def _forces_in(faction: Faction) -> list[tuple[str, Definition]]:
    """Returns the forces in a faction's own file, at any depth, each with the id of the force that it stands in."""
    found = [(THE_LIST, force) for force in faction.definitions_in(faction.file.root, FORCES)]
    seen = set()
    for _, force in found:  # The list grows as inner forces are found.
        if force not in seen:
            seen.add(force)
            found += [(force.id, inner) for inner, _ in force.parts(FORCES)]
    return found


def _factions(files: GameFiles) -> Index[FactionEntry]:
    playable = [file for file in files.catalogues.values() if not file.header.flag("library")] or [files.system]
    options = [FactionEntry(id=file.id, name=Text.of(clean_line(file.title)), position=0) for file in playable]
    _use_names_as_ids(options)
    for option, file in zip(options, playable, strict=True):
        option.faction = Faction(files, file, option.id)
        # A catalogue is often called "Imperium - Space Marines", of which players and apps write the last part.
        option.aliases = option.name.split(" - ")[1:][-1:]
    return Index.of(options)


def _use_names_as_ids(definitions: Iterable[Named]) -> None:
    """Replaces each id by the name, which has the id after it where names are shared. The old id still finds it."""
    named = list(definitions)
    uses = Counter(fold(one.name) for one in named)
    for one in named:
        one.former_ids = [one.id, f"{one.name} [{one.id}]"]
        one.id = str(one.name) if uses[fold(one.name)] == 1 and one.name != THE_LIST else one.former_ids[1]


def _resources(types: Iterable[DataElement]) -> Index[Resource]:
    """Returns the cost types. The points come first, as a list's limit is of the first resource."""
    in_order = sorted(types, key=lambda one: (fold(one.get("name")) not in _POINTS, one.flag("hidden")))
    named = [(one.get("id"), _name_of(one), one.flag("hidden")) for one in in_order]
    return Index.of(
        Resource(
            id=id,
            name=name,
            singular=name,
            plurals={},
            limits=(),
            is_limit_required=False,
            max=None,
            cost=None,
            is_hidden=is_hidden and number > 0,
        )
        for number, (id, name, is_hidden) in enumerate(named or [("points", Text.of("pts"), False)])
    )


def _name_of(element: DataElement) -> Text:
    return Text.of(clean_line(element.get("name")) or element.get("id"))
