"""Shares out the models that a player owns among those that a list needs.

Each line of a collection is a *pile*. A model may come from any pile that names its id or one of its tags, so the
sharing is a maximum matching: no model is called missing if another could have made room by using another pile.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from listbuilder.catalog.model import Named


class Pile(NamedTuple):
    """One line of a collection."""

    key: str  # This is as the player typed it.
    named: Sequence[Named]  # It names these units, options or tags. There are several only if they share the name.
    owned: int


class ModelKind(NamedTuple):
    """Models that may be drawn from the same piles."""

    id: str  # This is the id of their unit or option.
    labels: frozenset[str]  # A pile that names one of these ids and tags covers them.


class Shortage(NamedTuple):
    """Kinds of model that together need more than all the piles which they may use."""

    kinds: Sequence[ModelKind]
    piles: Sequence[Pile]
    needed: int
    owned: int


class Stock:
    """What a list draws from each pile, and what it still lacks."""

    def __init__(self, piles: Sequence[Pile], needed: Mapping[ModelKind, int]) -> None:
        self.piles = piles
        self.needed = needed
        self.left = [pile.owned for pile in piles]  # The list leaves this many in each pile.
        self._piles_by_label: dict[str, list[int]] = {}
        for number, pile in enumerate(piles):
            for named in pile.named:
                self._piles_by_label.setdefault(named.id, []).append(number)
        self._usable = {kind: self.piles_for(kind) for kind in needed}
        self._drawn = [Counter[ModelKind]() for _ in piles]
        self._lacking = dict(needed)
        for kind in needed:
            while self._lacking[kind] and self._draw(kind):
                pass

    @property
    def missing(self) -> int:
        """The number of the list's models that the player does not own."""
        return sum(self._lacking.values())

    def left_for(self, kind: ModelKind) -> int:
        """Returns how many models are left in the piles that cover the kind."""
        return sum(self.left[number] for number in self.piles_for(kind))

    def covers(self, kind: ModelKind) -> bool:
        """Tells whether the player owns any model of the kind, in use or not."""
        return any(self.piles[number].owned for number in self.piles_for(kind))

    def shortages(self) -> Iterator[Shortage]:
        """Yields a shortage for each set of kinds that compete for too few models."""
        short = dict.fromkeys(kind for kind in self.needed if self._lacking[kind])
        for start in list(short):
            short.update(dict.fromkeys(other for number in self._paths(start) for other in +self._drawn[number]))
        while short:
            kinds = [next(iter(short))]
            for kind in kinds:
                usable = set(self._usable[kind])
                kinds += [other for other in short if other not in kinds and usable.intersection(self._usable[other])]
            piles = [self.piles[number] for number in sorted({n for kind in kinds for n in self._usable[kind]})]
            short = {kind: None for kind in short if kind not in kinds}
            yield Shortage(kinds, piles, sum(self.needed[kind] for kind in kinds), sum(pile.owned for pile in piles))

    def piles_for(self, kind: ModelKind) -> list[int]:
        """Returns the piles that cover the kind: first its own id's, and then the others in the collection's order."""
        by_tag = sorted(number for label in kind.labels for number in self._piles_by_label.get(label, ()))
        return list(dict.fromkeys([*self._piles_by_label.get(kind.id, ()), *by_tag]))

    def _draw(self, kind: ModelKind) -> bool:
        """Finds more models for the kind, if need be by moving others to other piles. Tells whether it found any."""
        paths = self._paths(kind)
        end = next((number for number in paths if self.left[number]), None)
        if end is None:
            return False
        moves = []  # In each move a kind takes models from one pile, and gives as many back to another.
        target: int | None = end
        while target is not None:
            mover, source = paths[target]
            moves.append((mover, source, target))
            target = source
        in_use = (self._drawn[source][mover] for mover, source, _ in moves if source is not None)
        amount = min(self._lacking[kind], self.left[end], *in_use)
        for mover, source, target in moves:
            self._drawn[target][mover] += amount
            if source is not None:
                self._drawn[source][mover] -= amount
        self._lacking[kind] -= amount
        self.left[end] -= amount
        return True

    def _paths(self, kind: ModelKind) -> dict[int, tuple[ModelKind, int | None]]:
        """Returns the piles that could help the kind, nearest first, each with who would use it instead of which."""
        paths: dict[int, tuple[ModelKind, int | None]] = dict.fromkeys(self._usable[kind], (kind, None))
        queue = list(paths)
        for source in queue:
            if self.left[source]:
                break
            for mover in +self._drawn[source]:
                further = [number for number in self._usable[mover] if number not in paths]
                paths.update(dict.fromkeys(further, (mover, source)))
                queue += further
        return paths
