"""Finding a catalog's names, and the words of its languages, in a line."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from listbuilder.catalog.model import Catalog, Named
from listbuilder.formats.text.games import Game, games_beside
from listbuilder.formats.text.words import base_forms, known_languages, languages
from listbuilder.messages import ENGLISH
from listbuilder.names import fold

Meaning = Named | Game | str | int
"""A definition, a game, the English word that a word stands for, or a number in words."""
_Path = tuple[str, str | None]  # The start of a key, and the language whose endings led to it.

INVISIBLE = "\u00ad\u200b-\u200f\u2060\ufe0e\ufe0f"
_LETTER = r"[^\W0-9_]"
# A word, a number or one sign. The x of "2xName" is a word of its own.
ATOM = re.compile(
    rf"(?P<word>(?<=[0-9])[xх](?=[A-ZА-Я][a-zа-я])|{_LETTER}(?:{_LETTER}|[\u0300-\u036f]|['’](?={_LETTER}))*)"
    rf"|(?P<number>[0-9]+)|(?P<mark>[-=]>|\t|[^\s{INVISIBLE}])"
)
# Within a name: spaces, or a hyphen with none around it. A spaced dash or a tab ends the name.
_GAP = re.compile(rf"[-_\u2010\u2011](?=\w)|(?:[^\S\t]|[{INVISIBLE}])*")
_SHORTEST_STEM = 2
_REMEMBERED_STEPS = 16384


class Match(NamedTuple):
    end: int
    exact: Sequence[Meaning]
    inflected: Sequence[Meaning]


class Lexicon:
    """With no catalog, it knows only the games' names and the words of every language."""

    def __init__(self, catalog: Catalog | None, games: Sequence[Game]) -> None:
        self.languages = known_languages(catalog.languages if catalog else list(languages()))
        self._exact: dict[str, list[Meaning]] = {}
        self._inflecting: dict[tuple[str, str], list[Meaning]] = {}
        for game in games:
            self._add(game, game.spellings)
        for language in self.languages:
            for word, spellings in languages()[language]["words"].items():
                self._add_word(word, spellings, catalog)
            for number, spellings in enumerate(languages()[language]["numbers"], 1):
                self._add(number, spellings.split("|"))
        if catalog:
            for word, spellings in catalog.words.items():
                self._add_word(word, spellings, catalog)
            names = (catalog.entries, catalog.tags, catalog.resources, catalog.gear, catalog.rules)
            for index in (*names, catalog.stats, catalog.links, catalog.choices):
                for item in index.values():
                    self._add_named(item)
            for resource in catalog.resources.values():
                self._add(resource, resource.singular.translations.values())
        self._keys = sorted(self._exact)
        self._steps = lru_cache(maxsize=_REMEMBERED_STEPS)(self._step)

    def match(self, text: str, start: int) -> Match | None:
        """The longest name or word that starts here."""
        best, position, is_glued = None, start, False
        paths: tuple[_Path, ...] = (("", None),)
        while paths and (atom := ATOM.match(text, position)):
            paths, exact, inflected = self._steps(paths, atom[0], is_glued)
            if exact or inflected:
                best = Match(atom.end(), exact, inflected)
            gap = _GAP.match(text, atom.end())
            position = gap.end() if gap else atom.end()
            is_glued = not text[atom.end() : position].isspace()
        return best

    def _step(
        self, paths: tuple[_Path, ...], atom: str, is_glued: bool
    ) -> tuple[tuple[_Path, ...], list[Meaning], list[Meaning]]:
        """The paths that go on through this atom, and what those that end with it mean, exactly and inflected."""
        piece = fold(atom)
        onward = (path for key, language in paths if piece for path in self._extend(key, language, piece, is_glued))
        paths = tuple(dict.fromkeys(onward))
        exact = [meaning for key, language in paths if not language for meaning in self._exact.get(key, ())]
        inflected = (item for key, language in paths if language for item in self._inflecting.get((key, language), ()))
        return paths, exact, list(dict.fromkeys(inflected))

    def _extend(self, key: str, language: str | None, piece: str, is_glued: bool) -> list[_Path]:
        paths = [(_joined(key, piece), language)]
        if piece[0].isalpha():
            for other in [language] if language else self.languages:
                # An ending may stand apart from an abbreviation, after a hyphen or a digit.
                least = 0 if is_glued else _SHORTEST_STEM
                paths += [(key + stem + end, other) for stem, end in base_forms(piece, other) if len(stem) >= least]
        return [path for path in paths if self._starts_a_key(path[0])]

    def _starts_a_key(self, prefix: str) -> bool:
        index = bisect_left(self._keys, prefix)
        return index < len(self._keys) and self._keys[index].startswith(prefix)

    def _add_word(self, word: str, spellings: Sequence[str], catalog: Catalog | None) -> None:
        self._add(word, spellings)
        if catalog and (resource := catalog.resources.find(word)):
            self._add(resource, spellings)

    def _add_named(self, item: Named) -> None:
        # A name takes only its own language's endings, or an English plural would turn one Hungarian name into another.
        for language, name in item.name.translations.items():
            self._add(item, [name], [language])
        self._add(item, [item.id, *item.former_ids], [ENGLISH])
        self._add(item, item.aliases, self.languages)

    def _add(self, meaning: Meaning, spellings: Iterable[str], inflecting_in: Sequence[str] = ()) -> None:
        for key in filter(None, map(_key_of, spellings)):
            groups = [self._inflecting.setdefault((key, language), []) for language in inflecting_in]
            for meanings in (self._exact.setdefault(key, []), *groups):
                if meaning not in meanings[-1:]:
                    meanings.append(meaning)


def lexicon_for(catalog: Catalog | None) -> Lexicon:
    return _lexicon(catalog, games_beside(catalog))


_lexicon = lru_cache(maxsize=8)(Lexicon)


def _key_of(name: str) -> str:
    key = ""
    for atom in ATOM.finditer(name):
        key = _joined(key, fold(atom[0]))
    return key


def _joined(key: str, piece: str) -> str:
    """Two numbers stay apart, so that "Squad 1 10" is not "Squad 110"."""
    return f"{key} {piece}" if key[-1:].isdigit() and piece[:1].isdigit() else key + piece
