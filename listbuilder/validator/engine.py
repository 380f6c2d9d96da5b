"""The parts of a check that differ between a TOML catalog and BattleScribe data."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from listbuilder.catalog.model import Entry
from listbuilder.problems import Address
from listbuilder.validator.fielded import Fielded
from listbuilder.validator.gauges import Gauge
from listbuilder.validator.restriction_index import RestrictionGauges
from listbuilder.validator.state import CheckState


class Engine(NamedTuple):
    """Both functions take a state of the engine's own class."""

    state: type[CheckState]
    # It fills the state with nodes, given what some shared names mean, and returns the names that are left undecided.
    build_tree: Callable[[Any, Mapping[Address, Entry]], Mapping[Address, list[Entry]]]
    # It adds the list's problems to the state, and returns the gauges of the resources and of the restrictions.
    judge: Callable[[Any], tuple[list[Gauge], RestrictionGauges]]
    fielded: type[Fielded]
