"""Checks the list's limit, and what the list spends against it."""

from listbuilder.catalog.formulas import Query, Unknown, estimate
from listbuilder.messages import Message, either
from listbuilder.validator.arithmetic import Tally, with_working
from listbuilder.validator.costs import guessed_part, total_cost
from listbuilder.validator.gauges import Gauge
from listbuilder.validator.node import Node
from listbuilder.validator.state import CheckState


def check_limit(state: CheckState) -> None:
    """Reports a limit that is missing or not on offer. One that whoever runs the check imposes need not be on offer."""
    limit, offered = state.limit, state.catalog.resource.limits
    choices, resources = either(offered), state.catalog.resources
    for name in (name for name in state.roster.other_limits if not resources.find(name)):
        wording = Message('the limit "{line}" is not one that this game has', line=name)
        state.report("invalid-limit", wording, ("other-limits", name), advice=resources.advise(name))
    if limit is None:
        if offered:
            state.has_invalid_limit = True
            wording = Message("the list has no limit; it must be {limits}", limits=choices)
            state.report("invalid-limit", wording, ("limit",), advice=Message("set it to {limits}", limits=choices))
        elif state.catalog.resource.is_limit_required:
            state.has_invalid_limit = True
            wording = Message("the list has no limit, and this game needs one")
            state.report(
                "invalid-limit", wording, ("limit",), advice=Message("give the list the limit that you play to")
            )
    elif limit <= 0:
        state.limit, state.has_invalid_limit = None, True
        if offered:
            wording = Message("the limit is {limit}; it must be {limits}", limit=limit, limits=choices)
        else:
            wording = Message("the limit is {limit}; it must be above 0", limit=limit)
        state.report("invalid-limit", wording, ("limit",), actual=limit, advice=Message("correct the limit"))
    elif offered and limit not in offered and state.imposed_limit is None:
        wording = Message(
            "a limit of {limit} is not one that {game} offers: {limits}",
            limit=limit,
            game=state.catalog.name,
            limits=choices,
        )
        if state.roster.friendly:
            wording = Message("friendly game: {problem}", problem=wording)
            state.report("friendly-limit", wording, ("limit",), severity="warning", actual=limit)
        else:
            state.has_invalid_limit = True
            advice = Message("set it to {limits}; or, for a friendly game, add friendly = true", limits=choices)
            state.report("invalid-limit", wording, ("limit",), actual=limit, advice=advice)


def check_spending(state: CheckState) -> list[Gauge]:
    """Reports each resource of which the list spends too much, and returns a gauge for every resource."""
    gauges, root = [], state.root
    for resource in state.catalog.resources.values():
        total, cap = total_cost(state, root, resource.id), state.bound(resource.max, root)
        spent = estimate(total)
        limit = state.limit_of(resource)
        most = limit if cap is None else cap if limit is None else min(cap, limit)
        surely_spent = spent - guessed_part(state, resource.id) if isinstance(total, Unknown) else spent
        if most is not None and surely_spent > most and (most == cap or not state.has_invalid_limit):
            tally = Tally(state, root, Query("", resource.id, None), _spenders(state, resource.id))
            state.report(
                "over-limit",
                Message(
                    "the list comes to {total}, {excess} over the limit of {limit}",
                    total=tally.with_sum(spent),
                    excess=spent - most,
                    limit=with_working(state, most, resource.max if most == cap else None, root),
                ),
                *([("limit",)] if most == state.roster.limit and resource is state.catalog.resource else []),
                *tally.places(),
                advice=tally.advise_removal(spent - most),
                actual=spent,
                allowed=most,
                subject=resource.id,
            )
        gauges.append(Gauge(resource.id, resource.name, spent, None, most, resource, "error"))
    return gauges


def _spenders(state: CheckState, resource: str) -> list[Node]:
    """Returns what the list's total is the sum of: its units, or what it holds directly if other things cost too."""
    root = state.root
    in_units = sum(unit.count * estimate(total_cost(state, unit, resource)) for unit in root.members)
    return root.members if in_units == estimate(total_cost(state, root, resource)) else root.children
