"""Words a constraint that a list breaks: the amount, the bound with its arithmetic, the cause, and what to do."""

import math

from listbuilder.catalog.battlescribe.entries import DataChoice, DataEntry
from listbuilder.catalog.battlescribe.rules import number_in
from listbuilder.messages import Layout, Message, Wording, all_of, either
from listbuilder.numbers import Number, show_number
from listbuilder.problems import Place
from listbuilder.validator.battlescribe.bounds import Measured
from listbuilder.validator.battlescribe.causes import Causes
from listbuilder.validator.battlescribe.evaluation import Evaluation
from listbuilder.validator.battlescribe.resolving import DataState
from listbuilder.validator.bounds import describe_excess

_MOST_KINDS = 5
_SIGNS = {"increment": "+", "decrement": "−"}


def report_breach(state: DataState, causes: Causes, measured: Measured) -> None:
    constraint, owner, scope = measured.constraint, measured.owner, measured.scope
    assert owner.definition
    what = _counted(causes, measured)
    wording = _describe(state.evaluation, causes, measured, what)
    if facts := causes.of_bound(owner, constraint, measured.is_over):
        wording = Message("{problem}, because {facts}", problem=wording, facts=facts)
    nodes = dict.fromkeys(match.node for match in measured.matches) if measured.is_over else [scope.node]
    state.report(
        f"too-{'many' if measured.is_over else 'few'}-{_role(measured)}s",
        wording,
        *(Place(node.place) for node in nodes),
        advice=_advice(state, measured, what),
        actual=measured.amount,
        allowed=measured.bound,
        rationale=constraint.message or None,
        subject=owner.offer.id if owner.offer else owner.definition.id,
    )


def warn_of_missing_limit(state: DataState, measured: Measured) -> None:
    definition = measured.owner.definition
    assert definition
    wording = Message("the bound on {name} is a share of the limit, and the list has none", name=definition.name)
    advice = Message("give the list the limit that you play to")
    state.report("unchecked-restriction", wording, ("limit",), severity="warning", advice=advice, subject=definition.id)


def _describe(evaluation: Evaluation, causes: Causes, measured: Measured, what: Wording | None) -> Wording:
    assert measured.owner.definition
    query, allowed, scope = measured.constraint.query, _with_working(evaluation, measured), measured.scope
    if what and query.field in ("selections", "forces") and (measured.amount, allowed) == (0, "1"):
        return Message("{holder} has no {choice}", holder=causes.place(scope), choice=what)
    taken = causes.measured(query, measured.amount, what)
    kinds = dict.fromkeys(match.node.kind for match in measured.matches if match.role == "selection")
    if kinds and (measured.owner.definition.kind != "entry" or measured.counts_all):
        taken = Layout("{taken} ({kinds})", taken=taken, kinds=all_of(kinds, _MOST_KINDS))
    return describe_excess(None if scope.role == "roster" else causes.place(scope), taken, allowed, measured.is_over)


def _counted(causes: Causes, measured: Measured) -> Wording | None:
    """Names what the constraint counts, or returns None if that is everything in its scope or in its force."""
    owner, query = measured.owner, measured.constraint.query
    assert owner.definition
    if query.child:
        return causes.name(query.child, owner)
    is_of_units = owner.role == "force" and query.field == "selections"
    return None if measured.counts_all or is_of_units else owner.definition.name


def _role(measured: Measured) -> str:
    owner = measured.owner
    if measured.constraint.query.field == "forces":
        return "force"
    return "unit" if owner.role == "force" or (owner.parent and owner.parent.role == "force") else "option"


def _advice(state: DataState, measured: Measured, what: Wording | None) -> Wording | None:
    query, owner, evaluation = measured.constraint.query, measured.owner, state.evaluation
    if query.is_share:
        return None
    if resource := state.catalog.resources.get(query.cost_type):
        if measured.is_over:
            return Message("remove at least {amount}", amount=resource.amount(measured.gap))
        return Message("add at least {amount}", amount=resource.amount(measured.gap))
    if measured.is_over:
        return Message("remove {number} of them", number=math.ceil(measured.gap))
    if isinstance(owner.offer, DataChoice) and owner.parent and not query.child:
        entries = (entry for entry in owner.offer.options.values() if isinstance(entry, DataEntry))
        with evaluation.queries.only_shown():
            shown = [entry.name for entry in entries if not evaluation.hider(evaluation.imagine(owner.parent, entry))]
        what = either(dict.fromkeys(shown)) or what
    return Message("add {number} × {names}", number=math.ceil(measured.gap), names=what) if what else None


def _with_working(evaluation: Evaluation, measured: Measured) -> str:
    """Gives `7 (1 + 3 × 2)` or `200 (25% × 800)` for a bound that was worked out, and else the bare number."""
    constraint, bound = measured.constraint, _shown(measured.bound)
    query = constraint.query
    if query.is_percent and query.reads_limit:
        share, limit = evaluation.bound(constraint, measured.owner), evaluation.queries.limits.get(query.cost_type)
        return f"{bound} ({_shown(share)}% × {_shown(limit)})"
    bound += "%" * query.is_percent
    terms = [_shown(constraint.value)]
    for modifier, times, _ in evaluation.applying(evaluation.candidates(measured.owner, constraint.id)):
        value = _shown(number_in(modifier.value))
        if modifier.type == "set":
            terms = [value]
        elif sign := _SIGNS.get(modifier.type):
            terms.append(f"{sign} {value}" if times == 1 else f"{sign} {times} × {value}")
        else:
            return bound
    return f"{bound} ({' '.join(terms)})" if len(terms) > 1 else bound


def _shown(number: Number | None) -> str:
    return show_number(number or 0)
