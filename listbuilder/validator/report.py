"""The result of a check."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Literal

from listbuilder.catalog.formulas import Formula, Value, estimate
from listbuilder.messages import Wording, local
from listbuilder.numbers import Number, plain_number
from listbuilder.problems import Problem, has_errors
from listbuilder.roster.collection import ModelCollection
from listbuilder.validator.claims import current_prices
from listbuilder.validator.costs import total_cost
from listbuilder.validator.fielded import Fielded
from listbuilder.validator.fingerprint import fingerprint
from listbuilder.validator.gauges import Gauge
from listbuilder.validator.node import Node
from listbuilder.validator.restriction_index import RestrictionGauges
from listbuilder.validator.state import CheckState
from listbuilder.validator.stock import Stock


class Report:
    """Every unit as fielded, and every problem. Errors come before warnings."""

    def __init__(
        self,
        state: CheckState,
        fielded: type[Fielded],
        language: str | None,
        resource_gauges: Sequence[Gauge],
        restriction_gauges: RestrictionGauges,
        overrides: Sequence[Wording],
        collection: ModelCollection | None = None,
        stock: Stock | None = None,
    ) -> None:
        self._state = state
        self._fielded_class = fielded
        self._resource_gauges = resource_gauges
        self._restriction_gauges = restriction_gauges
        self.roster = state.roster
        self.catalog = state.catalog
        self.limit = state.limit
        self.imposed_limit = state.imposed_limit
        self.requested_language = language  # The problems and the JSON are in this, or else in English.
        self.language = language or state.roster.language  # Whatever is shown to the player is in this.
        self.totals = {id: estimate(total_cost(state, state.root, id)) for id in state.catalog.resources}
        self.overrides = overrides  # These say what the checker set in place of what the list says.
        self.collection = collection
        self.stock = stock  # With a collection, this says what the list draws from it.
        problems = (problem.in_language(language) for problem in dict.fromkeys(state.problems))
        self.problems: Sequence[Problem] = sorted(problems, key=lambda problem: problem.severity != "error")
        self.failed_formulas: Mapping[Formula, Problem] = dict(state.failed_formulas)
        self.selection_count = len(state.nodes)  # This counts the known units, options and forces.
        self.verdict: Literal["legal", "illegal"] = "illegal" if has_errors(self.problems) else "legal"

    def __repr__(self) -> str:
        return f"<Report {self.verdict}: {[problem.code for problem in self.problems]}>"

    @property
    def root(self) -> Fielded:
        """The list itself, whose `options` are its units."""
        return self._fielded[self._state.root]

    @property
    def units(self) -> Sequence[Fielded]:
        """All the units in the list's order, whatever forces they stand in."""
        return self.root.options

    @property
    def forces(self) -> Sequence[Fielded]:
        """All the forces in the list's order, also those within others."""
        return [self._fielded[force] for force in self._state.forces]

    @property
    def options(self) -> Sequence[Fielded]:
        """What the list itself has chosen, such as its faction. Defaults follow what it spells out."""
        return [self._fielded[node] for node in self._state.root.children if node.role == "option"]

    @cached_property
    def _fielded(self) -> dict[Node, Fielded]:
        state = self._state
        made: dict[Node, Fielded] = {}
        root = self._fielded_class(state, state.root, None, made)
        for node in (*state.forces, *(child for child in state.root.children if child.role == "option")):
            self._fielded_class(state, node, root, made)
        return made

    @cached_property
    def caps(self) -> Sequence[Gauge]:
        """A gauge for every resource, and then for every measure of the whole list that applies."""
        return [*self._resource_gauges, *self._restriction_gauges.all()]

    @cached_property
    def gauges(self) -> Sequence[Gauge]:
        """The `caps` that are worth showing for this list: every resource, and then a few of the others."""
        return [*self._resource_gauges, *self._restriction_gauges.worth_showing()]

    @property
    def total(self) -> Number:
        """What the list costs in the first resource."""
        return self.totals[self.catalog.resource.id]

    @property
    def is_friendly(self) -> bool:
        return any(problem.code == "friendly-limit" for problem in self.problems)

    @cached_property
    def fingerprint(self) -> str | None:
        """It is None where it is not known which army the list means."""
        is_unclear = self._state.root.is_incomplete or self._state.has_broken_link
        if is_unclear or any(problem.code in ("invalid-stat", "wrong-catalog") for problem in self.problems):
            return None
        return fingerprint(self._state, sorted((id, str(total)) for id, total in self.totals.items()))

    def prices(self) -> list[tuple[str, str, Number]]:
        """Returns the resource, key and price of each distinct selection, as a saved list records them."""
        return [(resource, key, price) for resource, key, price, _ in current_prices(self._state)]

    def to_json(self) -> dict[str, Any]:
        """Returns one item of `lists` in the JSON report."""
        data = {
            "source": self.roster.source.name if self.roster.source else None,
            "name": self.roster.name,
            "player": self.roster.player,
            "catalog": self.catalog.id,
            "catalog_version": self.catalog.version or None,
            "verdict": self.verdict,
            "limit": _plain(self.limit),
            "totals": _plain_values(self.totals),
            "fingerprint": self.fingerprint,
            "overrides": [local(override, self.requested_language) for override in self.overrides],
            "caps": [
                {"id": gauge.id, "actual": _plain(gauge.actual), "min": _plain(gauge.min), "max": _plain(gauge.max)}
                for gauge in self.caps
            ],
            "units": [_selection_json(unit, "unit") for unit in self.units],
            "problems": [problem.to_json() for problem in self.problems],
        }
        if self.catalog.list_options.offers or self.options:
            data["options"] = [_selection_json(option, "option") for option in self.options]
        if self.catalog.forces or self.forces:
            data["forces"] = [_selection_json(force, "force") for force in self.forces]
        return data


def _selection_json(selection: Fielded, key: str) -> dict[str, Any]:
    data = {
        key: selection.entry.id if selection.entry else selection.selection.id,
        "name": selection.selection.name,
        "count": selection.count,
        "models": selection.models,
        "totals": _plain_values(selection.totals),
        "stats": _plain_values(selection.stats),
        "gear": _plain_values(selection.gear),
        "options": [_selection_json(option, "option") for option in selection.options],
    }
    if key != "option" and selection.force:
        data["within"] = selection.force.address[1]
    if profiles := selection.profiles:
        data["profiles"] = {profile.id: _plain_values(profile.stats) for profile in profiles}
    return data


def _plain(value: Value) -> int | float | str | None:
    return None if value is None else str(value) if isinstance(value, str) else plain_number(value)


def _plain_values(values: Mapping[str, Value]) -> dict[str, Any]:
    return {key: _plain(value) for key, value in values.items()}
