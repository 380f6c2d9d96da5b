"""Gives `fix` a head start on a list that is far over its caps, where one edit at a time would take too long."""

import math
from dataclasses import replace

from listbuilder.advice.evaluator import PlanEvaluator
from listbuilder.advice.plans import REMOVE_UNIT, Plan, PlanLine
from listbuilder.validator import Report


def remove_most_of_excess(evaluator: PlanEvaluator, report: Report) -> Plan:
    """Removes the units that add most to each broken cap, and stops one unit short of meeting the cap.

    The last of the excess is left to a finer search, since a smaller edit may be enough for it.
    """
    lines = evaluator.start[: len(report.units)]
    units = [line.original for line in lines]
    per_copy = [evaluator.check_alone(unit).amounts for unit in units]
    counts, amounts = [unit.count for unit in units], list(evaluator.amounts_in(report))
    # Of units that add the same to a cap, the cheapest goes first, unless the total is over its limit too.
    cost_order = 1 if report.gauges[0].holds else -1
    # The total comes last, because what is removed for the other caps lowers it too.
    for position, gauge in reversed(list(enumerate(evaluator.gauges_in(report)))):
        if gauge is None or gauge.max is None or gauge.actual <= gauge.max:
            continue
        for index in sorted(range(len(units)), key=lambda i: (-per_copy[i][position], cost_order * per_copy[i][0])):
            each, excess = per_copy[index][position], amounts[position] - gauge.max
            if each <= 0 or excess <= each:
                break
            removed = min(counts[index], math.ceil(excess / each) - 1)
            counts[index] -= removed
            amounts = [amount - removed * share for amount, share in zip(amounts, per_copy[index], strict=True)]
    return (*map(_line_with_count, lines, counts), *evaluator.start[len(lines) :])


def _line_with_count(line: PlanLine, count: int) -> PlanLine:
    unit = line.original
    if count == unit.count:
        return line
    kept = (replace(unit, count=count, claimed_cost=None),) if count else ()
    return PlanLine(unit, kept, (REMOVE_UNIT,) * (unit.count - count))
