"""Gauges, which show what a list has of a resource or of a restriction's measure beside the bounds on it."""

from collections.abc import Sequence
from typing import NamedTuple

from listbuilder.catalog.model import Resource
from listbuilder.catalog.text import Text
from listbuilder.messages import capitalize
from listbuilder.numbers import Number, show_number
from listbuilder.problems import Severity

MOST_SHOWN = 6  # Besides the resources and the broken ones, this many gauges fit on a screen or a roster.


class Gauge(NamedTuple):
    id: str
    name: Text
    actual: Number
    min: Number | None
    max: Number | None
    resource: Resource | None  # It is measured in this. With None, it counts something.
    severity: Severity

    @property
    def holds(self) -> bool:
        return (self.min is None or self.actual >= self.min) and (self.max is None or self.actual <= self.max)

    def label(self, language: str | None = None) -> str:
        return capitalize(self.name.local(language))

    def figures(self) -> str:
        """Gives `160 / 150`, `240 / ≥250`, `2 / 1–3`, or the bare amount where nothing bounds it."""
        least, most = (None if bound is None else show_number(bound) for bound in (self.min, self.max))
        bounds = most if least in (None, most) else f"≥{least}" if most is None else f"{least}–{most}"
        return show_number(self.actual) + (f" / {bounds}" if bounds else "")


def worth_showing(gauges: Sequence[Gauge]) -> list[Gauge]:
    """Picks, in their order, the broken gauges and the few others that a player builds against.

    Those are the minimums, and then the fullest caps. A cap of one, which only makes something unique, is left out.
    """
    minimums = [gauge for gauge in gauges if gauge.holds and gauge.min]
    caps = [gauge for gauge in gauges if gauge.holds and not gauge.min and gauge.actual and (gauge.max or 0) > 1]
    caps.sort(key=lambda gauge: gauge.actual / (gauge.max or 1), reverse=True)
    shown = {gauge.id for gauge in (*minimums, *caps)[:MOST_SHOWN]}
    return [gauge for gauge in gauges if not gauge.holds or gauge.id in shown]
