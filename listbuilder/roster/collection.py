"""Defines a collection: the models that a player owns."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from listbuilder.problems import Source


@dataclass(frozen=True, slots=True, kw_only=True)
class ModelCollection:
    """A collection as the player gave it, before its names are looked up in a catalog."""

    catalog: str | None = None  # This is the game that it is for, as typed.
    owned: Mapping[str, int] = field(default_factory=dict)  # Each key is a unit, an option or a tag, as typed.
    source: Source | None = field(default=None, compare=False, repr=False)
