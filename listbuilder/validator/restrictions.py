"""The catalog's restrictions: a measure against its bounds, or a plain condition."""

import math
import re
from collections.abc import Callable

from listbuilder.catalog.formulas import MODELS, Formula, FormulaError
from listbuilder.catalog.model import Restriction
from listbuilder.names import join_words
from listbuilder.numbers import Number, show_number
from listbuilder.problems import Address, Place
from listbuilder.validator.army import Army
from listbuilder.validator.fielded import Fielded
from listbuilder.validator.report import Gauge
from listbuilder.validator.wording import Tally, place_of, worked_out

_PLACEHOLDER = re.compile(r"\{(unit|actual|allowed)\}")


def check_restrictions(army: Army) -> list[Gauge]:
    """Returns a gauge for each measure of the whole list."""
    gauges = []
    for restriction in army.catalog.restrictions.values():
        failed_kinds = set()
        for node in [army.root] if restriction.each is None else army.labelled(restriction.each):
            if node.entry in failed_kinds or not army.holds(restriction.when, node):
                continue
            problems_before = len(army.problems)
            if restriction.measure:
                gauge = _check_measure(army, restriction, restriction.measure, node)
                gauges += [gauge] if node is army.root else []
            elif army.holds(restriction.require, node) is False:
                _report_condition(army, restriction, node)
            if restriction.once_per_kind and len(army.problems) > problems_before:
                failed_kinds.add(node.entry)
    return gauges


def _check_measure(army: Army, restriction: Restriction, measure: Formula, node: Fielded) -> Gauge:
    actual = army.number(measure, node, absent=0)
    is_doubtful = army.is_doubtful
    least, most = army.bound(restriction.min, node), army.bound(restriction.max, node)
    # What is known of a plain count or total may be too much already.
    sure = None if is_doubtful else actual
    if is_doubtful and measure.query and node is army.root:
        sure = actual - army.guessed.get(measure.query.summing or "", 0)
    if most is not None and sure is not None and sure > most:
        _report_measure(army, restriction, measure, node, actual, most)
    elif least is not None and actual < least and not is_doubtful:
        _report_measure(army, restriction, measure, node, actual, least)
    resource = army.catalog.resources.get(measure.query.summing or "") if measure.query else None
    return Gauge(restriction.id, restriction.name, actual, least, most, resource, restriction.severity)


def _report_measure(
    army: Army, restriction: Restriction, measure: Formula, node: Fielded, actual: Number, bound: Number
) -> None:
    is_over, tallies = actual > bound, _tallies(measure, node)
    tally = tallies[0] if measure.query and tallies else None
    show = tally.show if tally else show_number
    values = {
        "unit": node.title,
        "actual": show(actual) + (tally.sum() if tally else worked_out(measure, node)),
        "allowed": show_number(bound) + worked_out(restriction.max if is_over else restriction.min, node),
    }
    wording = f"{{actual}}, but the {'most' if is_over else 'least'} allowed is {{allowed}}"
    if not is_over:
        advice = _advise_adding(army, measure, show, bound - actual)
    elif restriction.max and any(read.what == "cost" for read in restriction.max.reads):
        advice = f"bring it down by at least {show(actual - bound)}, or spend more on the rest"
    elif tally and tally.matches:
        advice = tally.advise_removal(actual - bound)
    else:
        advice = f"bring it down by {show(actual - bound)}"
    army.report(
        restriction.code,
        _filled(army.local(restriction.message) or f"{_heading(army, restriction, node)}: {wording}", values),
        *_places(node, tallies),
        severity=restriction.severity,
        help=_filled(army.local(restriction.help), values) or advice,
        actual=actual,
        allowed=bound,
        reason=army.local(restriction.reason) or None,
        subject=restriction.id,
    )


def _advise_adding(army: Army, measure: Formula, show: Callable[[Number], str], gap: Number) -> str:
    query, catalog = measure.query, army.catalog
    labels = sorted(query.labels or ()) if query else []
    known = (catalog.entries.get(label) or catalog.tags.get(label) for label in labels)
    names = [army.local(named.name) for named in known if named]
    is_count = query is not None and query.summing in (None, MODELS)
    return f"add at least {show(math.ceil(gap) if is_count else gap)} more" + f" of {join_words(names)}" * bool(names)


def _report_condition(army: Army, restriction: Restriction, node: Fielded) -> None:
    values, reason = {"unit": node.title}, army.local(restriction.reason)
    message = _filled(army.local(restriction.message), values)
    unmet = f'"{restriction.require.text}" does not hold' if restriction.require else ""
    army.report(
        restriction.code,
        message or f"{_heading(army, restriction, node)}: {reason or unmet}",
        *_places(node, _tallies(restriction.require, node) if restriction.require else []),
        severity=restriction.severity,
        help=army.advise_limit(restriction.require) or _filled(army.local(restriction.help), values) or None,
        reason=reason if message and reason else None,
        subject=restriction.id,
    )


def _heading(army: Army, restriction: Restriction, node: Fielded) -> str:
    name = army.local(restriction.name)
    return name if node is army.root else f"{name}, for {node.title}"


def _tallies(formula: Formula, node: Fielded) -> list[Tally]:
    tallies = []
    for query, scope_name, link in formula.queries:
        scope = node if scope_name == "this" else node.related(scope_name, link)
        try:
            tallies.append(Tally(scope, query.summing, scope.answer(query).matches))
        except FormulaError:  # In a branch that the formula did not take.
            continue
        if query.summing and query.labels is None and not query.condition and scope.parent:
            tallies[-1] = Tally(scope, query.summing, [scope])  # Its own share belongs to its total too.
    return tallies


def _places(node: Fielded, tallies: list[Tally]) -> list[Place | Address]:
    places = {place.address: place for tally in tallies for place in tally.places()}
    own = [places.pop(place_of(node), place_of(node))] if node.address else []
    return [*own, *places.values()]


def _filled(wording: str, values: dict[str, str]) -> str:
    return _PLACEHOLDER.sub(lambda match: values.get(match[1], match[0]), wording)
