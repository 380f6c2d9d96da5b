"""Defines an army list and its units and options, and finds or replaces one by its address."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from listbuilder.numbers import Number
from listbuilder.problems import Address, Problem, Source

NEW_RECRUIT = "new-recruit"


@dataclass(frozen=True, slots=True, kw_only=True)
class Selection:
    """A unit, an option or a force in a list."""

    id: str  # This is as typed: an id, a name, an alias, or something that the catalog does not know.
    count: int = 1
    size: int | None = None
    name: str | None = None
    notes: str | None = None
    options: tuple["Selection", ...] = ()
    stats: Mapping[str, Number | str] = field(default_factory=dict)
    links: Mapping[str, str] = field(default_factory=dict)
    within: str | None = None  # This is the name of the force that a unit or a force stands in, as typed.
    claimed_cost: Number | None = None  # This is the price that the list states for all its copies, with options.
    # This is its address in the file that it came from, by which saving keeps its comments after any edits.
    origin: Address | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        for key, number, least in (("count", self.count, 1), ("size", self.size or 0, 0)):
            if not isinstance(number, int) or number < least:
                raise ValueError(f"{key} must be a whole number, {least} or more, not {number!r}")


@dataclass(frozen=True, slots=True, kw_only=True)
class Roster:
    """An army list, before it is checked."""

    catalog: str | None = None  # This is an id, a name or a path, as typed.
    name: str | None = None
    player: str | None = None
    notes: str | None = None
    limit: Number | None = None
    other_limits: Mapping[str, Number] = field(default_factory=dict)  # These are of further resources, as typed.
    builder: str | None = None  # With NEW_RECRUIT, BattleScribe data is read by that program's rules.
    friendly: bool = False
    language: str | None = None
    colour: str | None = None  # Its printouts have this colour, which is as typed: a name or a code.
    options: tuple[Selection, ...] = ()  # These are what the list itself chooses, such as its faction.
    forces: tuple[Selection, ...] = ()  # Units and forces name the one that they stand in, so both stay flat.
    units: tuple[Selection, ...] = ()
    unread: tuple[str, ...] = ()  # These lines of a text list were not understood. Each is an error.
    skipped: tuple[str, ...] = ()  # These lines were taken for a title or a greeting. Each is a warning.
    claimed_total: Number | None = None
    catalog_version: str | None = None
    # These are the prices when the list was last saved, by resource and then by selection.
    saved_prices: Mapping[str, Mapping[str, Number]] = field(default_factory=dict)
    # The reader found these problems. One placed at ("unread", i) or ("skipped", i) says why that line was not read.
    remarks: tuple[Problem, ...] = field(default=(), compare=False, repr=False)
    source: Source | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        if any(force.count != 1 for force in self.forces):
            raise ValueError("a force cannot have a count; list each one")


def selection_at(roster: Roster, address: Address) -> Selection:
    """Returns the unit at `("units", 0)`, the option at `("units", 0, "options", 1)`, and so on.

    An address may also start with "forces", or with "options" for what the list itself chooses.
    """
    selection: Selection = getattr(roster, str(address[0]))[address[1]]
    for index in address[3::2]:
        selection = selection.options[int(index)]
    return selection


def with_selections(roster: Roster, address: Address, *selections: Selection) -> Roster:
    """Returns the roster with `selections` in place of the one at `address`. An index past the end appends.

    The source, the stated total and the stated prices of what changed are dropped, as they describe the old list.
    """
    part = str(address[0])
    changed: dict[str, Any] = {
        part: _spliced(getattr(roster, part), [int(index) for index in address[1::2]], selections)
    }
    return replace(roster, **changed, claimed_total=None, source=None)


def _spliced(old: tuple[Selection, ...], indexes: list[int], new: tuple[Selection, ...]) -> tuple[Selection, ...]:
    """Puts `new` in place of one selection. `indexes` lead to it, with one index for each level of options."""
    index, *deeper = indexes
    if deeper:
        new = (replace(old[index], options=_spliced(old[index].options, deeper, new)),)
    return (*old[:index], *(replace(selection, claimed_cost=None) for selection in new), *old[index + 1 :])
