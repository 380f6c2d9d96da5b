"""Presents a game's data as a `Catalog`. A force chooses its catalogue as an option, which is its faction."""

import copy
import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from listbuilder.catalog.battlescribe.definitions import FORCES, Definition, Faction
from listbuilder.catalog.battlescribe.elements import Element
from listbuilder.catalog.battlescribe.entries import Menus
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
from listbuilder.messages import ENGLISH, Message, Wording, did_you_mean, languages
from listbuilder.names import fold, nearest
from listbuilder.problems import FileError, Place, Problem

_POINTS = ("pts", "points", "point(s)", "pt", "point")
_BANNABLE = (
    "selectionEntries",
    "selectionEntryGroups",
    "entryLinks",
    "categoryEntries",
    "forceEntries",
    "sharedSelectionEntries",
    "sharedSelectionEntryGroups",
)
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
        self.menus = Menus()
        self.path = path
        system = files.system
        self.id, self.name, self.version = system.id, Text.of(clean_line(system.title)), system.revision
        self.languages, self.text, self.accent, self.words = [ENGLISH], NO_TEXT, None, {}
        self.credit = Text.of(clean_line(system.header.get("authorName")))
        self.resources = _resources(self._all_files)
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
        self.profile_types: dict[
            str, str
        ] = {}  # This gives the id of each type of profile that has been shown, by name.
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
        entries = {one.get("id"): one for file in self._all_files for one in file.top_level("categoryEntries")}
        slots = (link for force in self._force_definitions() for link in force[1].target.children("categoryLinks"))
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
            plain: dict[str, Any] = dict.fromkeys(("min", "max", "above")) | dict.fromkeys(
                ("dice", "values", "forms"), ()
            )
            title = Text.of(clean_line(name))
            self.stats[id] = Stat(id=id, name=title, type="any", suffix="", hint=NO_TEXT, placement="row", **plain)
        return self.stats[id]

    def rule(self, name: str, text: str) -> Rule:
        """Returns the one rule with these words, so that a card shows it once however many options bring it."""
        if (name, text) not in self._rules:
            id = str(len(self._rules))
            self._rules[name, text] = self.rules[id] = Rule(id=id, name=Text.of(name), text=Text.of(text), when=None)
        return self._rules[name, text]

    def with_overlay(self, layer: Layer) -> Catalog:
        """Returns the game with an event's bans. No other change can be made to such data."""
        if others := [key for key in layer.data if key != "ban"]:
            message = Message(
                'with BattleScribe data an event can set a limit and bans, but not "{key}"', key=others[0]
            )
            raise FileError(Problem("unknown-key", message, places=(Place((others[0],)),), source=layer.source))
        ids_by_name: dict[str, set[str]] = {}
        for element in self._bannable():
            for name in (element.get("name"), element.get("id")):
                ids_by_name.setdefault(clean_line(name), set()).add(element.get("id"))
        by_fold: dict[str, set[str]] = {}
        for name, ids in ids_by_name.items():
            by_fold.setdefault(fold(name), set()).update(ids)
        problems = [
            Problem(
                "unknown-reference",
                Message('"{name}" cannot be banned, as the game has nothing of that name', name=name),
                advice=did_you_mean(close) if (close := nearest(name, ids_by_name)) else None,
                places=(Place(("ban", name)),),
                source=layer.source,
            )
            for name in layer.data.get("ban", ())
            if fold(name) not in by_fold
        ]
        if problems:
            raise FileError(*problems)
        game = copy.copy(self)
        vars(game).pop("digest", None)
        game.banned = self.banned.union(*(by_fold[fold(name)] for name in layer.data.get("ban", ())))
        return game

    @property
    def _all_files(self) -> list[DataFile]:
        return [self.data.system, *self.data.catalogues.values()]

    def _bannable(self) -> Iterator[Element]:
        """Yields the catalogues, and all that they define. A link's name is left out, as it may be out of date."""
        for file in self._all_files:
            yield file.header
            yield from (one for _, one in file.root.walk(_BANNABLE) if not one.get("targetId"))

    def _force_definitions(self) -> list[tuple[str, Definition]]:
        """Returns every force of the game, each with the id of the force that it stands in."""
        files = (file for file in self._all_files if any(map(file.top_level, FORCES)))
        found = [
            (THE_LIST, force) for file in files for force in Faction(self.data, file).definitions_in(file.root, FORCES)
        ]
        seen = set()
        for _, force in found:  # The list grows as inner forces are found.
            if force.elements not in seen:
                seen.add(force.elements)
                found += [(force.id, inner) for inner, _ in force.parts(FORCES)]
        return found

    def _force_kinds(self) -> Index[Entry]:
        kinds: dict[str, ForceKind] = {}
        within: dict[str, list[str]] = {}
        for outer, force in self._force_definitions():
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


def _resources(files: Sequence[DataFile]) -> Index[Resource]:
    """Returns the cost types. The points come first, as a list's limit is of the first resource."""
    types = {one.get("id"): one for file in files for one in file.top_level("costTypes")}
    in_order = sorted(types.values(), key=lambda one: (fold(one.get("name")) not in _POINTS, one.flag("hidden")))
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


def _name_of(element: Element) -> Text:
    return Text.of(clean_line(element.get("name")) or element.get("id"))
