"""Checks one of the catalog's restrictions: a measure against its bounds, or a plain condition."""

import math
from collections.abc import Hashable, Mapping

from listbuilder.catalog.formulas import MODELS, Formula, FormulaError, Unknown, estimate
from listbuilder.catalog.formulas.tree import Aggregate
from listbuilder.catalog.model import Restriction
from listbuilder.catalog.text import AuthorMessage, Text
from listbuilder.messages import Argument, Layout, Message, Wording, all_of, either
from listbuilder.names import fold
from listbuilder.numbers import Number
from listbuilder.problems import Address, Place
from listbuilder.validator.arithmetic import Tally, with_working
from listbuilder.validator.costs import guessed_part
from listbuilder.validator.effects import labelled
from listbuilder.validator.factions import is_in_faction
from listbuilder.validator.gauges import Gauge
from listbuilder.validator.missing_limit import warn_if_unchecked
from listbuilder.validator.node import Node
from listbuilder.validator.reader import answer, is_own_total, scope_node
from listbuilder.validator.requirements import requirement
from listbuilder.validator.state import CheckState


def check_each(state: CheckState, restriction: Restriction) -> None:
    """Checks a restriction for every node that its `each` names."""
    failed: set[Hashable] = set()
    for node in labelled(state, restriction.each or ()):
        key: Hashable = node
        if node.entry and restriction.per != "selection":
            key = node.entry.id if restriction.per == "kind" else fold(node.entry.name)
        if key not in failed and is_in_faction(restriction.factions, node):
            problems_before = len(state.problems)
            check_once(state, restriction, node)
            if len(state.problems) > problems_before and state.problems[-1].code != "unchecked-restriction":
                failed.add(key)


def check_once(state: CheckState, restriction: Restriction, node: Node) -> Gauge | None:
    """Checks a restriction for one node, which may be the list. For a measure of the list, it returns the gauge."""
    if restriction.when:
        warn_if_unchecked(state, restriction, [restriction.when])
        if not state.holds(restriction.when, node):
            return None
    if restriction.measure:
        warn_if_unchecked(state, restriction, [restriction.measure, restriction.min, restriction.max])
        return _check_measure(state, restriction, restriction.measure, node)
    if restriction.require and state.holds(restriction.require, node) is False:
        _report_condition(state, restriction, restriction.require, node)
    else:
        warn_if_unchecked(state, restriction, [restriction.require])
    return None


def _check_measure(state: CheckState, restriction: Restriction, measure: Formula, node: Node) -> Gauge | None:
    measured = state.number(measure, node, missing=0)
    actual, least, most = estimate(measured), state.bound(restriction.min, node), state.bound(restriction.max, node)
    surely: Number | None = actual
    if isinstance(measured, Unknown):
        # The part of a plain count or total that is known may be too much already.
        surely = actual - guessed_part(state, measure.query.summing) if measure.query and node is state.root else None
    if most is not None and surely is not None and surely > most:
        _report_measure(state, restriction, measure, node, actual, most)
    elif least is not None and actual < least and not isinstance(measured, Unknown):
        _report_measure(state, restriction, measure, node, actual, least)
    if node is not state.root:
        return None
    resource = state.catalog.resources.get(measure.query.summing or "") if measure.query else None
    return Gauge(restriction.id, restriction.name, actual, least, most, resource, restriction.severity)


def _report_measure(
    state: CheckState, restriction: Restriction, measure: Formula, node: Node, actual: Number, bound: Number
) -> None:
    is_over, tallies = actual > bound, _tallies(state, measure, node)
    tally = tallies[0] if isinstance(measure.tree, Aggregate) and tallies else None
    shown = tally.with_sum(actual) if tally else with_working(state, actual, measure, node)
    allowed = with_working(state, bound, restriction.max if is_over else restriction.min, node)
    rule = _heading(restriction, node)
    is_unexplained_ban = is_over and bound == 0 and not restriction.reason
    if is_unexplained_ban and tally and tally.matches and (needed := requirement(state, restriction.max, node)):
        kinds = all_of(dict.fromkeys(match.kind for match in tally.matches))
        wording = Message("{selection} needs {requirement}", selection=kinds, requirement=needed)
    elif is_over:
        wording = Message(
            "{rule}: {actual}, but the most allowed is {allowed}", rule=rule, actual=shown, allowed=allowed
        )
    else:
        wording = Message(
            "{rule}: {actual}, but the least allowed is {allowed}", rule=rule, actual=shown, allowed=allowed
        )
    advice = (
        _advise_lowering(restriction, tally, actual - bound)
        if is_over
        else _advise_adding(state, tally, bound - actual)
    )
    values = {"unit": node.title, "actual": shown, "allowed": allowed}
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


def _advise_lowering(restriction: Restriction, tally: Tally | None, excess: Number) -> Message:
    amount = tally.amount(excess) if tally else excess
    if restriction.max and any(read.what == "cost" for read in restriction.max.reads):
        return Message("bring it down by at least {amount}, or spend more on the rest", amount=amount)
    return (
        tally.advise_removal(excess) if tally and tally.matches else Message("bring it down by {amount}", amount=amount)
    )


def _advise_adding(state: CheckState, tally: Tally | None, gap: Number) -> Message:
    amount: Argument = gap
    if tally:
        amount = tally.amount(math.ceil(gap) if tally.query.summing in (None, MODELS) else gap)
        if names := either(state.catalog.names_of(tally.query.labels or ())):
            return Message("add at least {amount} more of {names}", amount=amount, names=names)
    return Message("add at least {amount} more", amount=amount)


def _report_condition(state: CheckState, restriction: Restriction, require: Formula, node: Node) -> None:
    values = {"unit": node.title}
    own_wording = _filled(restriction.message, values)
    cause: Wording = restriction.reason
    if not (cause or own_wording):
        needed = requirement(state, require, node)
        cause = (
            Message("this needs {requirement}", requirement=needed)
            if needed
            else Message('"{formula}" does not hold', formula=require.text)
        )
    state.report(
        restriction.code,
        own_wording or Layout("{rule}: {cause}", rule=_heading(restriction, node), cause=cause),
        *_places(node, _tallies(state, require, node)),
        severity=restriction.severity,
        advice=state.advise_limit(require) or _filled(restriction.help, values),
        rationale=restriction.reason if own_wording else None,
        subject=restriction.id,
    )


def _heading(restriction: Restriction, node: Node) -> Wording:
    if node.role == "list":
        return restriction.name
    return Message("{rule}, for {selection}", rule=restriction.name, selection=node.title)


def _tallies(state: CheckState, formula: Formula, node: Node) -> list[Tally]:
    """Returns what each count and total in the formula is made of."""
    tallies = []
    for reading in formula.readings:
        if isinstance(reading, Aggregate) and reading.name in ("count", "total"):
            scope, query = scope_node(state, reading.scope, node), reading.query
            try:
                is_whole = is_own_total(scope, query) and scope.role in ("unit", "option")
                tallies.append(Tally(state, scope, query, [scope] if is_whole else answer(state, scope, query).matches))
            except FormulaError:  # The query stands in a branch that the formula did not take.
                continue
    return tallies


def _places(node: Node, tallies: list[Tally]) -> list[Place | Address]:
    """Points at the node first, and then at all that the tallies are made of."""
    places = {place.address: place for tally in tallies for place in tally.places()}
    own = [places.pop(node.place, node.place)] if node.address else []
    return [*own, *places.values()]


def _filled(text: Text, values: Mapping[str, Argument]) -> Wording | None:
    """Returns the catalog author's own wording with the values in it, or None if there is none."""
    return AuthorMessage(text, **values) if text else None
