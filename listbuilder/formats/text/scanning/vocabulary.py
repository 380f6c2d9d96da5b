"""Finds the names of a catalog, the names of games and the words of words.toml in a line, also in inflected forms."""

import re
from bisect import bisect_left, insort
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import tomli

from listbuilder.catalog.finding import user_folder
from listbuilder.catalog.loading import installed_headers
from listbuilder.catalog.model import (
    Catalog,
    Choice,
    Entry,
    Gear,
    Index,
    Link,
    Named,
    Resource,
    Rule,
    Stat,
    Tag,
    header_spellings,
)
from listbuilder.messages import ENGLISH
from listbuilder.names import fold

INVISIBLE = "\u00ad\u200b-\u200f\u2060\ufe0e\ufe0f"
_LETTER = r"[^\W0-9_]"
# An atom is a word, a number or one sign. The x of "2xName" is a word of its own.
ATOM = re.compile(
    rf"(?<=[0-9])[xх](?=[A-ZА-Я][a-zа-я])|{_LETTER}(?:{_LETTER}|[\u0300-\u036f]|['’](?={_LETTER}))*"
    rf"|[0-9]+|[-=]>|\t|[^\s{INVISIBLE}]"
)
# The atoms of a name are parted by spaces, or by a hyphen with none around it. A spaced dash or a tab ends the name.
_NEXT_ATOM = re.compile(rf"([-_\u2010\u2011](?=\w)|(?:[^\S\t]|[{INVISIBLE}])*+)({ATOM.pattern})")
MOST_ENTRIES_AT_ONCE = 1000  # A larger catalog's options are known only once their unit is named.
_SHORTEST_STEM = 2
_LONGEST_ENDING = 7

_Prefix = tuple[str, str | None]  # This is the start of a folded name, and the language whose endings led to it.


class NamedGame(NamedTuple):
    """A game that a text may name."""

    id: str
    is_own: bool  # It is the catalog that reads the text, or one that this catalog extends.


class Meanings(NamedTuple):
    """All that some words can stand for. Within each kind, an exact name hides those that match only as inflected."""

    entries: Sequence[Entry] = ()
    tags: Sequence[Tag] = ()
    gear: Sequence[Gear] = ()
    rules: Sequence[Rule] = ()
    stats: Sequence[Stat] = ()
    links: Sequence[Link] = ()
    choices: Sequence[Choice] = ()
    resources: Sequence[Resource] = ()
    games: Sequence[NamedGame] = ()
    numbers: Sequence[int] = ()
    words: frozenset[str] = frozenset()  # These are keys of words.toml. The name of an entry has none.
    is_inflected: bool = False  # It names its entries in the plural or with another ending.
    is_tag: bool = False  # It names a tag more exactly than any entry.


# These follow the fields of `Meanings`.
_KINDS = (Entry, Tag, Gear, Rule, Stat, Link, Choice, Resource, NamedGame, int)


class Vocabulary:
    """The names and words that one text may use. With no catalog, it has the games and the words of every language.

    Of a large catalog it has at first only what a line can start with. It learns a unit's options once that is named.
    """

    def __init__(self, catalog: Catalog | None) -> None:
        folder = user_folder()  # The shared names are made anew once the user has installed or removed a game.
        self._shared = _shared_names(catalog, (folder, folder.stat().st_mtime_ns) if folder.is_dir() else None)
        self.languages, self.entries = self._shared.languages, self._shared.entries
        self.list_level = self._shared.list_level
        self._learnt: _NameTable | None = None

    def learn(self, holders: Iterable[Entry]) -> bool:
        """Adds the names of all that these entries can hold, and says whether any are new."""
        if new := [offer for holder in holders for offer in self._shared.unknown_within(holder)]:
            self._learnt = self._learnt or _NameTable(self.languages)
            return self._learnt.add_named(new)
        return False

    def match(self, text: str, atom: re.Match[str]) -> tuple[int, Meanings] | None:
        """Returns the end and the meanings of the longest name or word that starts with this atom of the text."""
        known = self._shared.match(text, atom)
        learnt = self._learnt.match(text, atom) if self._learnt else None
        if not (known and learnt):
            return known or learnt
        if known[0] == learnt[0]:
            return known[0], _merged(known[1], learnt[1])
        return known if known[0] > learnt[0] else learnt


class _NameTable:
    """Finds the names that were added to it, one atom at a time."""

    def __init__(self, languages: Sequence[str]) -> None:
        self.languages = languages
        self._exact: dict[str, list[object]] = {}
        self._inflecting: dict[_Prefix, list[object]] = {}
        self._named: set[Named] = set()
        self._keys: list[str] = []  # These are the keys of `_exact`, sorted.
        self._step = lru_cache(maxsize=16384)(self._take_atom)

    def match(self, text: str, atom: re.Match[str]) -> tuple[int, Meanings] | None:
        end = atom.end()
        prefixes, meanings = self._step((("", None),), atom[0], False)
        best = (end, meanings) if meanings else None
        while prefixes and (following := _NEXT_ATOM.match(text, end)):
            end = following.end()
            prefixes, meanings = self._step(prefixes, following[2], not following[1].isspace())
            if meanings:
                best = end, meanings
        return best

    def _take_atom(
        self, prefixes: tuple[_Prefix, ...], atom: str, is_glued: bool
    ) -> tuple[tuple[_Prefix, ...], Meanings | None]:
        """Returns the prefixes that go on through this atom, and the meanings of the names that end with it."""
        piece, longer = fold(atom), []
        # An ending may stand apart from an abbreviation, after a hyphen or a digit.
        least = 0 if is_glued else _SHORTEST_STEM
        for key, language in prefixes if piece else ():
            longer.append((_joined(key, piece), language))
            for other in ([language] if language else self.languages) if piece[0].isalpha() else ():
                longer += [(key + stem + end, other) for stem, end in base_forms(piece, other) if len(stem) >= least]
        onward = tuple(prefix for prefix in dict.fromkeys(longer) if self._starts_a_key(prefix[0]))
        exact = [item for key, language in onward if not language for item in self._exact.get(key, ())]
        inflected = [item for prefix in onward for item in self._inflecting.get(prefix, ())]
        return onward, _sort_meanings(exact, inflected) if exact or inflected else None

    def _starts_a_key(self, prefix: str) -> bool:
        index = bisect_left(self._keys, prefix)
        return index < len(self._keys) and self._keys[index].startswith(prefix)

    def add_named(self, items: Iterable[Named]) -> bool:
        """Adds those of a catalog's definitions that it lacks, and says whether there were any."""
        new = [item for item in dict.fromkeys(items) if item not in self._named]
        self._named.update(new)
        for item in new:
            # A name takes only its own language's endings, or an English plural could change a Hungarian name.
            for language, name in item.name.translations.items():
                self._add(item, [name], [language])
            self._add(item, [item.id, *item.former_ids], [ENGLISH])
            self._add(item, item.aliases, self.languages)
        if new:
            self._step.cache_clear()
        return bool(new)

    def _add(self, meaning: object, spellings: Iterable[str], inflecting_in: Sequence[str] = ()) -> None:
        for spelling in spellings:
            key = ""
            for atom in ATOM.findall(spelling):
                key = _joined(key, fold(atom))
            if key not in self._exact:
                insort(self._keys, key)
            self._exact.setdefault(key, []).append(meaning)
            for language in inflecting_in:
                self._inflecting.setdefault((key, language), []).append(meaning)


class _SharedNames(_NameTable):
    """The names and words that every text of one catalog starts with."""

    def __init__(self, catalog: Catalog | None) -> None:
        wanted = dict.fromkeys([*(catalog.languages if catalog else word_tables()), ENGLISH])
        super().__init__([language for language in wanted if language in word_tables()])
        self.entries = Index[Entry]()  # These are known before any unit is named.
        self.list_level: set[Entry] = set()  # These are the forces, and what they and the list choose from.
        self._within: dict[Entry, list[Named]] = {}
        own = [header_spellings(layer.data) for layer in reversed(catalog.layers)] if catalog else []
        for spellings in filter(None, [*own, *(header_spellings(layer.data) for layer in installed_headers())]):
            self._add(NamedGame(spellings[0], any(spellings[:1] == other[:1] for other in own)), spellings)
        tables = [word_tables()[language] for language in self.languages]
        for table in tables:
            for number, forms in enumerate(table["numbers"], 1):
                self._add(number, forms.split("|"))
        for words in (*(table["words"] for table in tables), catalog.words if catalog else {}):
            for word, forms in words.items():
                self._add(word, forms)
                if catalog and (resource := catalog.resources.find(word)):
                    self._add(resource, forms)
        if catalog:
            self._add_catalog(catalog)

    def unknown_within(self, holder: Entry) -> list[Named]:
        """Returns the options and choices at any depth in an entry that this table lacks."""
        if holder not in self._within:
            offers = dict.fromkeys(offer for member in holder.family() for offer in (member, *member.choices))
            self._within[holder] = [offer for offer in offers if offer not in self._named]
        return self._within[holder]

    def _add_catalog(self, catalog: Catalog) -> None:
        choosers = [catalog.list_options, *catalog.forces.values()]
        list_level = [*choosers[1:], *(option for one in choosers for option in one.options.values())]
        named: list[Named] = [*catalog.units.values()]
        self.entries, self.list_level = catalog.units, set(list_level)
        if len(catalog.entries) <= MOST_ENTRIES_AT_ONCE:
            self.entries, named = catalog.entries, [*catalog.entries.values(), *catalog.choices.values()]
        named += [*list_level, *(choice for one in choosers for choice in one.choices)]
        for index in (catalog.tags, catalog.resources, catalog.gear, catalog.rules, catalog.stats, catalog.links):
            named += index.values()
        self.add_named(named)
        for resource in catalog.resources.values():
            self._add(resource, resource.singular.translations.values())


@lru_cache(maxsize=8)
def _shared_names(catalog: Catalog | None, _state_of_user_folder: object) -> _SharedNames:
    return _SharedNames(catalog)


@cache
def word_tables() -> Mapping[str, Any]:
    """Returns the tables of words.toml, by language."""
    return tomli.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))


def base_forms(word: str, language: str) -> list[tuple[str, str]]:
    """Returns each stem and ending that a name could have, if the folded `word` is an inflected form of that name."""
    cuts = range(max(len(word) - _LONGEST_ENDING, 0), len(word) + 1)
    return [(word[:cut], ending) for cut in cuts for ending in _endings_by_form(language).get(word[cut:], ())]


@cache
def _endings_by_form(language: str) -> Mapping[str, Sequence[str]]:
    endings: dict[str, list[str]] = {}
    for ending, forms in word_tables()[language]["endings"].items():
        for form in forms:
            endings.setdefault(fold(form), []).append(fold(ending))
    return endings


def _sort_meanings(exact: Sequence[object], inflected: Sequence[object]) -> Meanings:
    sure, loose = (
        [[item for item in dict.fromkeys(items) if isinstance(item, kind)] for kind in _KINDS]
        for items in (exact, inflected)
    )
    fields: list[Any] = [first or second for first, second in zip(sure, loose, strict=True)]
    meanings, exact_only = Meanings(*fields), Meanings(*sure)  # type: ignore[arg-type]
    return meanings._replace(
        words=frozenset(item for item in exact if isinstance(item, str) and not meanings.entries),
        is_inflected=not exact_only.entries,
        is_tag=bool(meanings.tags) and not (exact_only if exact_only.tags else meanings).entries,
    )


def _merged(known: Meanings, learnt: Meanings) -> Meanings:
    """Adds the entries and choices that a text has learnt to what the same words mean elsewhere."""
    known = known._replace(choices=[*known.choices, *learnt.choices])
    if not learnt.entries:
        return known
    return known._replace(
        entries=list(dict.fromkeys([*known.entries, *learnt.entries])),
        words=frozenset(),
        is_inflected=known.is_inflected and learnt.is_inflected,
        is_tag=known.is_tag and learnt.is_inflected,
    )


def _joined(key: str, piece: str) -> str:
    """Adds an atom to a folded name. Two numbers stay apart, so that "Squad 1 10" is not "Squad 110"."""
    return f"{key} {piece}" if key[-1:].isdigit() and piece[:1].isdigit() else key + piece
