"""Matches the names of players and of their files to an event's entrants."""

import re
from collections.abc import Collection, Mapping, Sequence

from listbuilder.files.decoding import clean_line
from listbuilder.names import fold

# People add these words to their name when they name a file.
_FILLER = frozenset(("list", "army", "roster", "final", "new", "fixed", "copy", "v", "s", "pts", "lista", "список"))
_NAME_CHARACTERS = 200


class Entrants:
    """The players whom an event expects. Letter case, accents, punctuation and the order of words do not matter."""

    def __init__(
        self,
        names: Sequence[str] = (),
        aliases: Mapping[str, str] | None = None,
        addresses: Mapping[str, Sequence[str]] | None = None,
        other_words: Collection[str] = (),
    ) -> None:
        """`aliases` lead to names, and names to `addresses`. A file's name may also have `other_words`."""
        self.names = names
        self.addresses = addresses or {}
        self._filler = _FILLER.union(other_words)
        known = {name: name for name in names} | dict(aliases or {})
        self._by_spelling = {fold(spelling): name for spelling, name in known.items()}
        # A file may be named with or without a gap where the name has an apostrophe.
        self._spellings = [(known[each], _words(re.sub("['’]", gap, each))) for each in known for gap in ("", " ")]
        self._by_letters: dict[str, list[str]] = {}
        self._by_words: dict[str, list[str]] = {}
        for spelling, name in known.items():
            self._by_letters.setdefault("".join(_words(spelling)), []).append(name)
            self._by_words.setdefault(_in_any_order(spelling), []).append(name)

    def address_of(self, name: str) -> str | None:
        return next(iter(self.addresses.get(name, ())), None)

    def with_address(self, address: str | None) -> str | None:
        """Returns the entrant who alone has this address. A family may share one."""
        return _only([name for name, own in self.addresses.items() if (address or "") in map(str.casefold, own)])

    def named(self, player: str) -> str | None:
        """Returns the entrant who has this name. A name that is only similar matches nobody."""
        if not self.names:
            return None
        player = player[:_NAME_CHARACTERS]
        return (
            self._by_spelling.get(fold(player))
            or _only(self._by_letters.get("".join(_words(player)), []))
            or _only(self._by_words.get(_in_any_order(player), []))
        )

    def key(self, player: str) -> str:
        """Returns a key that is the same for every spelling of one player's name, whether an entrant's or not."""
        entrant = self.named(player)
        return f"={entrant}" if entrant else _in_any_order(player) or player

    def owner_of(self, stem: str) -> str | None:
        """Returns the entrant whose whole name is in a file's name, or else the only one whose name holds its words."""
        exact = self.named(stem)
        if exact or not self.names:
            return exact
        # This splits "KovacsOrs300" into its words.
        spaced = re.sub(r"(?<=[^\W\d_])(?=\d)|(?<=[a-zà-ÿőűа-я])(?=[A-ZÀ-ÞŐŰА-Я])", " ", stem[:_NAME_CHARACTERS])
        spellings = stem, spaced, re.sub("['’]", " ", stem)  # The last one is for "Ben's list".
        words = {word for spelling in spellings for word in _words(spelling)}
        whole = [(name, {*own}) for name, own in self._spellings if own and ({*own} <= words or "".join(own) in words)]
        if whole:
            return _only([name for name, own in whole if not any(own < other for _, other in whole)])
        spaced = re.sub("['’]s\\b", "", spaced)
        telling = {word for word in _words(spaced) if word not in self._filler and not word.isdigit()}
        return _only([name for name, own in self._spellings if telling and telling <= {*own}])


def _words(name: str) -> list[str]:
    """Returns the folded words of a name. An apostrophe is dropped, as people often leave it out of O'Dea."""
    return [fold(word) for word in re.findall(r"[^\W_]+", re.sub("['’‘`´ʼ]", "", clean_line(name)))]


def _in_any_order(name: str) -> str:
    return " ".join(sorted(_words(name)))


def _only(names: Sequence[str]) -> str | None:
    return names[0] if len({*names}) == 1 else None
