"""Draws a list's verdict, and the gauges that show how much of each limit is used."""

from listbuilder.messages import Message
from listbuilder.validator import Report
from listbuilder.views.problems import problems_view
from listbuilder.views.summary import GaugeView, gauge_views, verdict_view
from listbuilder.web.elements import Element, Handler, el
from listbuilder.web.icons import icon
from listbuilder.web.widgets import control

_VERDICT_SIGNS = {"legal": "good", "illegal": "error", "empty": "list"}


def verdict_badge(report: Report, use: Handler | None = None) -> Element:
    """Returns the verdict. With a handler it is a button, which also has the number of problems."""
    verdict = verdict_view(report)
    parts = icon(_VERDICT_SIGNS[verdict.state]), el("span", verdict.label)
    if not use:
        return el(f"span.verdict.{verdict.state}", parts)
    count = len(problems_view(report))
    number = el("b", str(count)) if count else None
    return control(f"verdict.{verdict.state}", use, parts, number, title=Message("Problems"), aria_live="polite")


def verdict_bar(report: Report, use: Handler | None = None) -> Element:
    """Returns the verdict with the first gauge beside it, and the other gauges below."""
    gauges = [gauge_element(gauge) for gauge in gauge_views(report)]
    others = el("div.gauges", gauges[1:], tabindex=0, role="group", aria_label=Message("Limits"))
    return el("div.verdict-bar", verdict_badge(report, use), gauges[:1], others if gauges[1:] else None)


def gauge_element(gauge: GaugeView) -> Element:
    return el(
        f"div.gauge.{gauge.severity or ''}",
        el("p", el("span", el("span", gauge.label), el("b", gauge.figures)), el("i", gauge.remainder)),
        None if gauge.share is None else share_bar(gauge.share),
    )


def share_bar(share: float) -> Element:
    return el("span.meter", css={"--share": round(share, 3)})
