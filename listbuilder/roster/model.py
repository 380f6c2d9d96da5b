from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from listbuilder.numbers import Number
from listbuilder.problems import Address, Problem, Source


@dataclass(frozen=True, slots=True, kw_only=True)
class Selection:
    """A unit or an option in a list."""

    id: str  # As typed: an id, a name, an alias, or something that the catalog does not know.
    count: int = 1
    size: int | None = None
    name: str | None = None
    notes: str | None = None
    options: tuple["Selection", ...] = ()
    stats: Mapping[str, Number | str] = field(default_factory=dict)
    links: Mapping[str, str] = field(default_factory=dict)
    claimed_cost: Number | None = None  # Of all its copies, with their options.
    # Where it stood in the file that it came from, so that saving can keep its comments after any edits.
    origin: Address | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        for key, number, least in (("count", self.count, 1), ("size", self.size or 0, 0)):
            if not isinstance(number, int) or number < least:
                raise ValueError(f"{key} must be a whole number, {least} or more, not {number!r}")


@dataclass(frozen=True, slots=True, kw_only=True)
class Roster:
    catalog: str | None = None  # An id, a name or a path, as typed.
    name: str | None = None
    player: str | None = None
    notes: str | None = None
    limit: Number | None = None
    friendly: bool = False
    language: str | None = None
    units: tuple[Selection, ...] = ()
    unread: tuple[str, ...] = ()  # Lines of a text list that were not understood: errors.
    skipped: tuple[str, ...] = ()  # Lines taken for a title or a greeting: warnings.
    claimed_total: Number | None = None
    catalog_version: str | None = None
    saved_prices: Mapping[str, Mapping[str, Number]] = field(default_factory=dict)  # By resource, then selection.
    # What the reader found wrong. One placed at ("unread", i) or ("skipped", i) says why that line was not read.
    remarks: tuple[Problem, ...] = field(default=(), compare=False, repr=False)
    source: Source | None = field(default=None, compare=False, repr=False)


def selection_at(roster: Roster, address: Address) -> Selection:
    """The unit at `("units", 0)`, or the option at `("units", 0, "options", 1)` and deeper."""
    selection = roster.units[int(address[1])]
    for index in address[3::2]:
        selection = selection.options[int(index)]
    return selection


def with_selections(roster: Roster, address: Address, *selections: Selection) -> Roster:
    """The roster with `selections` in place of the one at `address`. An index past the end appends.

    What described the list before the change goes: its lines in the file, and the prices claimed for what changed.
    """
    units = _spliced(roster.units, [int(index) for index in address[1::2]], selections)
    return replace(roster, units=units, claimed_total=None, source=None)


def _spliced(old: tuple[Selection, ...], indexes: list[int], new: tuple[Selection, ...]) -> tuple[Selection, ...]:
    index, *deeper = indexes
    if deeper:
        new = (replace(old[index], options=_spliced(old[index].options, deeper, new)),)
    return (*old[:index], *(replace(selection, claimed_cost=None) for selection in new), *old[index + 1 :])
