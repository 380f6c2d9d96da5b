"""Finding units and options by a few typed letters, in any of the catalog's languages."""

from collections.abc import Callable, Container, Iterable
from operator import attrgetter

from listbuilder.catalog import Catalog, Entry
from listbuilder.messages import Wording, local
from listbuilder.names import fold, nearest

# These are the ranks of a match, best first.
_EXACT, _START, _WORD, _INSIDE, _TAG = range(5)


class Search:
    """An index of some units or options by their names, aliases and tags."""

    def __init__(
        self, catalog: Catalog, entries: Iterable[Entry], name_of: Callable[[Entry], Wording] = attrgetter("name")
    ) -> None:
        """In BattleScribe data, where an id is no word that a player would type, only `name_of` an entry is found."""
        self._tags = {tag.id: [fold(spelling) for spelling in tag.spellings] for tag in catalog.tags.values()}
        # Each spelling and each word stands on a line of its own, so that one `in` tells how well an entry matches.
        named = ((one, [local(name_of(one), None)] if catalog.has_opaque_rules else one.spellings) for one in entries)
        self._entries = [
            (entry, _lines(names), _lines(" ".join(names).replace("-", " ").split())) for entry, names in named
        ]

    def ranked(self, typed: str) -> list[tuple[int, Entry]]:
        """Returns the matches with their ranks, best first. Those of equal rank keep the catalog's order."""
        wanted = fold(typed)
        exact, start, starts = f"\n{wanted}\n", f"\n{wanted}", [f"\n{fold(word)}" for word in typed.split()]
        tags = {id for id, spellings in self._tags.items() if any(name.startswith(wanted) for name in spellings)}
        found = []
        for entry, spellings, words in self._entries:
            if start in spellings:
                found.append((_EXACT if exact in spellings else _START, entry))
            elif all(start in words for start in starts):
                found.append((_WORD, entry))
            elif wanted in spellings:
                found.append((_INSIDE, entry))
            elif not tags.isdisjoint(entry.tags):
                found.append((_TAG, entry))
        return sorted(found, key=lambda match: match[0])

    def near(self, typed: str, among: Container[Entry] | None = None) -> Entry | None:
        """Returns the entry whose name the text most likely misspells, if any is close."""
        wanted = (
            (entry, spellings) for entry, spellings, _ in reversed(self._entries) if among is None or entry in among
        )
        owners = {name: entry for entry, spellings in wanted for name in spellings.split()}
        return owners.get(nearest(typed, owners) or "")


def _lines(names: Iterable[str]) -> str:
    return "\n" + "\n".join(map(fold, names)) + "\n"
