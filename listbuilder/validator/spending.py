"""The list's limit, and what is spent against it."""

from listbuilder.messages import Message, either
from listbuilder.numbers import show_number
from listbuilder.validator.arithmetic import Tally, worked_out
from listbuilder.validator.report import Gauge
from listbuilder.validator.state import CheckState


def check_limit(state: CheckState) -> None:
    """Whoever runs the check may impose any limit."""
    limit, offered = state.limit, state.catalog.resource.limits
    choices = either(offered)
    if limit is None:
        if offered:
            state.doubts_limit = True
            wording = Message("the list has no limit; it must be {limits}", limits=choices)
            state.report("invalid-limit", wording, ("limit",), advice=Message("set it to {limits}", limits=choices))
    elif limit <= 0:
        state.limit, state.doubts_limit = None, True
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
            state.doubts_limit = True
            advice = Message("set it to {limits}; or, for a friendly game, add friendly = true", limits=choices)
            state.report("invalid-limit", wording, ("limit",), actual=limit, advice=advice)


def check_spending(state: CheckState) -> list[Gauge]:
    gauges = []
    for resource in state.catalog.resources.values():
        spent, cap = state.root.totals[resource.id], state.bound(resource.max, state.root)
        limit = state.limit if resource is state.catalog.resource else None
        most = limit if cap is None else cap if limit is None else min(cap, limit)
        surely_spent = spent - state.guessed.get(resource.id, 0)
        if most is not None and surely_spent > most and (most == cap or not state.doubts_limit):
            tally = Tally(state.root, resource.id, state.root.options)
            arithmetic = worked_out(resource.max, state.root) if most == cap else ""
            state.report(
                "over-limit",
                Message(
                    "the list comes to {total}, {excess} over the limit of {limit}",
                    total=tally.with_sum(spent),
                    excess=spent - most,
                    limit=show_number(most) + arithmetic,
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
