"""The result of a check."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple

from listbuilder.catalog.model import Resource
from listbuilder.catalog.text import Text
from listbuilder.messages import Wording, capitalize, local
from listbuilder.numbers import Number, plain_number, show_number
from listbuilder.problems import Problem, Severity, has_errors
from listbuilder.validator.fielded import MEMBERS, Fielded
from listbuilder.validator.fingerprint import fingerprint
from listbuilder.validator.state import CheckState


class Gauge(NamedTuple):
    """What the list has of a resource, or of a restriction's measure, beside its bounds."""

    id: str
    name: Text
    actual: Number
    min: Number | None
    max: Number | None
    resource: Resource | None  # What it is measured in.
    severity: Severity

    @property
    def holds(self) -> bool:
        return (self.min is None or self.actual >= self.min) and (self.max is None or self.actual <= self.max)

    def label(self, language: str | None = None) -> str:
        return capitalize(self.name.local(language))

    def figures(self) -> str:
        """`160 / 150`, `240 / ≥250`, `2 / 1–3`, or the bare amount where nothing bounds it."""
        least, most = (None if bound is None else show_number(bound) for bound in (self.min, self.max))
        bounds = most if least in (None, most) else f"≥{least}" if most is None else f"{least}–{most}"
        return show_number(self.actual) + (f" / {bounds}" if bounds else "")


class Report:
    """Every unit as fielded, and every problem. Errors come before warnings."""

    def __init__(self, state: CheckState, gauges: Sequence[Gauge], overrides: Sequence[Wording]) -> None:
        self.roster = state.roster
        self.catalog = state.catalog
        self.limit = state.limit
        self.imposed_limit = state.imposed_limit
        self.requested_language = state.language  # The problems and the JSON are in this, or else in English.
        self.language = state.language or state.roster.language  # Whatever is shown to the player is in this.
        self.root = state.root
        self.units: Sequence[Fielded] = state.root.options
        self.totals: Mapping[str, Number] = state.root.totals
        self.gauges = gauges  # The resources first.
        self.overrides = overrides  # What the checker set in place of what the list says, as sentences.
        self.problems: Sequence[Problem] = sorted(
            (problem.in_language(state.language) for problem in dict.fromkeys(state.problems)),
            key=lambda problem: problem.severity != "error",
        )
        self.verdict: Literal["legal", "illegal"] = "illegal" if has_errors(self.problems) else "legal"

    def __repr__(self) -> str:
        return f"<Report {self.verdict}: {[problem.code for problem in self.problems]}>"

    @property
    def total(self) -> Number:
        """Of the first resource."""
        return self.totals[self.catalog.resource.id]

    @property
    def is_friendly(self) -> bool:
        return any(problem.code == "friendly-limit" for problem in self.problems)

    @cached_property
    def fingerprint(self) -> str | None:
        """None where it is not known which army the list means."""
        is_unclear = MEMBERS in self.root.unknown or self.root.state.has_broken_link
        if is_unclear or any(problem.code in ("invalid-stat", "wrong-catalog") for problem in self.problems):
            return None
        return fingerprint(self.units, self.catalog.digest, self.limit)

    def to_json(self) -> dict[str, Any]:
        """One item of `lists` in the JSON report."""
        return {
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
                for gauge in self.gauges
            ],
            "units": [_selection_json(unit, "unit") for unit in self.units],
            "problems": [problem.to_json() for problem in self.problems],
        }


def _selection_json(node: Fielded, key: str) -> dict[str, Any]:
    return {
        key: node.entry.id if node.entry else node.selection.id,
        "name": node.selection.name,
        "count": node.count,
        "models": node.models,
        "totals": _plain_values(node.totals),
        "stats": _plain_values(node.stats),
        "gear": _plain_values(node.gear),
        "options": [_selection_json(option, "option") for option in node.options],
    }


def _plain(value: Number | str | None) -> int | float | str | None:
    return None if value is None else str(value) if isinstance(value, str) else plain_number(value)


def _plain_values(values: Mapping[str, Number | str | None]) -> dict[str, Any]:
    return {key: _plain(value) for key, value in values.items()}
