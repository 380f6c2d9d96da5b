"""The verdict and the gauges, which stay in view above a list."""

from dataclasses import dataclass
from typing import Literal

from listbuilder.messages import Message, Wording, local
from listbuilder.problems import Severity
from listbuilder.validator import Gauge, Report


@dataclass(frozen=True)
class VerdictView:
    state: Literal["legal", "illegal", "empty"]
    label: str


@dataclass(frozen=True)
class GaugeView:
    label: str
    figures: str  # An example is "160/150".
    share: float | None  # This runs from 0 to 1, and is None if nothing bounds the amount.
    severity: Severity | None  # This is None while the amount is within its bounds.
    remainder: str  # An example is "30 left".


def is_unstarted(report: Report) -> bool:
    """Whether all that is wrong with the list is that it has no units yet."""
    return {problem.code for problem in report.problems if problem.severity == "error"} == {"empty-list"}


def verdict_view(report: Report, language: str | None = None) -> VerdictView:
    """Returns the verdict, in the report's language unless another is given. A new list is called empty."""
    language = language or report.language
    if is_unstarted(report):
        # Translators: this stands in place of LEGAL or ILLEGAL for a list with no units.
        return VerdictView("empty", Message("EMPTY").local(language))
    label = Message("LEGAL") if report.verdict == "legal" else Message("ILLEGAL")
    return VerdictView(report.verdict, label.local(language))


def list_facts(report: Report, has_imposed_rules: bool) -> list[str]:
    """Returns what follows the list's name: its game, any unusual rules, and its player."""
    facts: list[Wording | None] = [report.catalog.name]
    if has_imposed_rules:
        # Translators: an event or a flag, and not the list, has set the rules that it is checked by.
        facts.append(Message("imposed rules"))
    elif report.is_friendly:
        facts.append(Message("friendly game"))
    return [local(fact, report.language) for fact in (*facts, report.roster.player) if fact]


def gauge_views(report: Report) -> list[GaugeView]:
    return [_gauge_view(report, gauge) for gauge in report.gauges]


def _gauge_view(report: Report, gauge: Gauge) -> GaugeView:
    bound = gauge.min if gauge.max is None else gauge.max
    share = None
    if bound is not None:
        share = float(min(1, max(0, gauge.actual / bound)) if bound > 0 else gauge.actual > 0)
    remainder = ""
    if gauge.holds and gauge.max is not None:
        # Translators: the number of points, or of whatever else a gauge counts, that can still be spent.
        remainder = Message("{number} left", number=gauge.max - gauge.actual).local(report.language)
    severity = None if gauge.holds or is_unstarted(report) else gauge.severity
    return GaugeView(gauge.label(report.language), gauge.figures().replace(" ", ""), share, severity, remainder)
