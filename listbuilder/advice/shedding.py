"""A short cut for a list that is far over its caps, where weighing every edit at every step would take too long."""

import math
from dataclasses import replace

from listbuilder.advice.judge import Judge
from listbuilder.advice.plans import REMOVAL, Line, Plan
from listbuilder.validator import Report


def shed(judge: Judge, report: Report) -> Plan:
    """The player's list without the units that weigh most on each cap, but for the last, which takes more care."""
    units = report.roster.units
    weights = [judge.assay(unit).figures for unit in units]
    counts, figures = [unit.count for unit in units], list(judge.figures(report))
    # The total comes last, as what goes for the other caps helps with it too.
    for position, gauge in reversed(list(enumerate(judge.gauges(report)))):
        if gauge is None or gauge.max is None or gauge.actual <= gauge.max:
            continue
        thrift = 1 if report.gauges[0].holds else -1  # Among equals the cheapest goes, unless the total is over too.
        for index in sorted(range(len(units)), key=lambda i: (-weights[i][position], thrift * weights[i][0])):
            each = weights[index][position]
            if each <= 0 or figures[position] - gauge.max <= each:
                break
            gone = min(counts[index], math.ceil((figures[position] - gauge.max) / each) - 1)
            counts[index] -= gone
            figures = [figure - gone * weight for figure, weight in zip(figures, weights[index], strict=True)]
    lines = []
    for unit, count in zip(units, counts, strict=True):
        kept = unit if count == unit.count else replace(unit, count=count, claimed_cost=None) if count else None
        lines.append(Line(unit, (kept,) if kept else (), (REMOVAL,) * (unit.count - count)))
    return tuple(lines)
