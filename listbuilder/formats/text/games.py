"""The games that a text may name."""

import contextlib
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from listbuilder.catalog.finding import installed_files
from listbuilder.catalog.layers import Layer
from listbuilder.catalog.loading import installed_headers
from listbuilder.catalog.model import Catalog, header_spellings


class Game(NamedTuple):
    id: str
    spellings: tuple[str, ...]
    is_own: bool  # The catalog that reads the text, or one that it extends.


def games_beside(catalog: Catalog | None) -> tuple[Game, ...]:
    """The catalog's own lineage, nearest first, and every other installed game."""
    own = _games(reversed(catalog.layers), is_own=True) if catalog else []
    versions = []
    for path in installed_files():
        with contextlib.suppress(OSError):
            versions.append((path, path.stat().st_mtime_ns))
    ids = {game.id for game in own}
    return (*own, *(game for game in _installed(tuple(versions)) if game.id not in ids))


@lru_cache(maxsize=1)
def _installed(_versions: object) -> list[Game]:
    """Read once for all the lists of an event, and again if a catalog's file changes."""
    return _games(installed_headers(), is_own=False)


def _games(layers: Iterable[Layer], is_own: bool) -> list[Game]:
    spelt = (header_spellings(layer.data) for layer in layers)
    return list({names[0]: Game(names[0], tuple(names), is_own) for names in spelt if names}.values())
