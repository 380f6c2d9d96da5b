"""The catalog's restrictions: a measure against its bounds, or a plain condition."""

import math
from collections.abc import Callable, Mapping

from listbuilder.catalog.formulas import MODELS, Formula, FormulaError
from listbuilder.catalog.model import Restriction
from listbuilder.catalog.text import AuthorMessage, Text
from listbuilder.messages import Argument, Layout, Message, Wording, either
from listbuilder.numbers import Number, show_number
from listbuilder.problems import Address, Place
from listbuilder.validator.arithmetic import Tally, place_of, worked_out
from listbuilder.validator.fielded import Fielded
from listbuilder.validator.report import Gauge
from listbuilder.validator.state import CheckState


def check_restrictions(state: CheckState) -> list[Gauge]:
    """Returns a gauge for each measure of the whole list."""
    gauges = []
    for restriction in state.catalog.restrictions.values():
        failed_kinds = set()
        for node in [state.root] if restriction.each is None else state.labelled(restriction.each):
            if node.entry in failed_kinds or not state.holds(restriction.when, node):
                continue
            problems_before = len(state.problems)
            if restriction.measure:
                gauge = _check_measure(state, restriction, restriction.measure, node)
                gauges += [gauge] if node is state.root else []
            elif restriction.require and state.holds(restriction.require, node) is False:
                _report_condition(state, restriction, restriction.require, node)
            if restriction.once_per_kind and len(state.problems) > problems_before:
                failed_kinds.add(node.entry)
    return gauges


def _check_measure(state: CheckState, restriction: Restriction, measure: Formula, node: Fielded) -> Gauge:
    actual = state.number(measure, node, absent=0)
    is_doubtful = state.is_doubtful
    least, most = state.bound(restriction.min, node), state.bound(restriction.max, node)
    # What is known of a plain count or total may be too much already.
    sure = None if is_doubtful else actual
    if is_doubtful and measure.query and node is state.root:
        sure = actual - state.guessed.get(measure.query.summing or "", 0)
    if most is not None and sure is not None and sure > most:
        _report_measure(state, restriction, measure, node, actual, most)
    elif least is not None and actual < least and not is_doubtful:
        _report_measure(state, restriction, measure, node, actual, least)
    resource = state.catalog.resources.get(measure.query.summing or "") if measure.query else None
    return Gauge(restriction.id, restriction.name, actual, least, most, resource, restriction.severity)


def _report_measure(
    state: CheckState, restriction: Restriction, measure: Formula, node: Fielded, actual: Number, bound: Number
) -> None:
    is_over, tallies = actual > bound, _tallies(measure, node)
    tally = tallies[0] if measure.query and tallies else None
    amount = tally.amount if tally else _bare
    values: dict[str, Argument] = {
        "unit": node.title,
        "actual": tally.with_sum(actual) if tally else show_number(actual) + worked_out(measure, node),
        "allowed": show_number(bound) + worked_out(restriction.max if is_over else restriction.min, node),
    }
    heading, shown, allowed = _heading(state, restriction, node), values["actual"], values["allowed"]
    if is_over:
        wording = Message(
            "{rule}: {actual}, but the most allowed is {allowed}", rule=heading, actual=shown, allowed=allowed
        )
    else:
        wording = Message(
            "{rule}: {actual}, but the least allowed is {allowed}", rule=heading, actual=shown, allowed=allowed
        )
    advice: Wording
    if not is_over:
        advice = _advise_adding(state, measure, amount, bound - actual)
    elif restriction.max and any(read.what == "cost" for read in restriction.max.reads):
        advice = Message("bring it down by at least {amount}, or spend more on the rest", amount=amount(actual - bound))
    elif tally and tally.matches:
        advice = tally.advise_removal(actual - bound)
    else:
        advice = Message("bring it down by {amount}", amount=amount(actual - bound))
    state.report(
        restriction.code,
        _filled(restriction.message, values) or wording,
        *_places(node, tallies),
        severity=restriction.severity,
        advice=_filled(restriction.help, values) or advice,
        actual=actual,
        allowed=bound,
        rationale=restriction.reason,
        subject=restriction.id,
    )


def _bare(number: Number) -> Argument:
    return number


def _advise_adding(state: CheckState, measure: Formula, amount: Callable[[Number], Argument], gap: Number) -> Message:
    query, catalog = measure.query, state.catalog
    labels = sorted(query.labels or ()) if query else []
    known = (catalog.entries.get(label) or catalog.tags.get(label) for label in labels)
    is_count = query is not None and query.summing in (None, MODELS)
    missing = amount(math.ceil(gap) if is_count else gap)
    if names := either(named.name for named in known if named):
        return Message("add at least {amount} more of {names}", amount=missing, names=names)
    return Message("add at least {amount} more", amount=missing)


def _report_condition(state: CheckState, restriction: Restriction, require: Formula, node: Fielded) -> None:
    values = {"unit": node.title}
    own_wording = _filled(restriction.message, values)
    cause = restriction.reason or Message('"{formula}" does not hold', formula=require.text)
    state.report(
        restriction.code,
        own_wording or Layout("{rule}: {cause}", rule=_heading(state, restriction, node), cause=cause),
        *_places(node, _tallies(require, node)),
        severity=restriction.severity,
        advice=state.advise_limit(require) or _filled(restriction.help, values),
        rationale=restriction.reason if own_wording else None,
        subject=restriction.id,
    )


def _heading(state: CheckState, restriction: Restriction, node: Fielded) -> Wording:
    if node is state.root:
        return restriction.name
    return Message("{rule}, for {selection}", rule=restriction.name, selection=node.title)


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


def _filled(text: Text, values: Mapping[str, Argument]) -> Wording | None:
    return AuthorMessage(text, **values) if text else None
