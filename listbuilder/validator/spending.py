"""The list's limit, and what is spent against it."""

from listbuilder.names import join_words
from listbuilder.numbers import show_number
from listbuilder.validator.army import Army
from listbuilder.validator.report import Gauge
from listbuilder.validator.wording import Tally, worked_out


def check_limit(army: Army) -> None:
    """Whoever runs the check may impose any limit."""
    limit, offered = army.limit, army.catalog.resource.limits
    choices = join_words(map(show_number, offered))
    if limit is None:
        if offered:
            army.doubts_limit = True
            army.report(
                "invalid-limit", f"the list has no limit; it must be {choices}", ("limit",), help=f"set it to {choices}"
            )
    elif limit <= 0:
        army.limit, army.doubts_limit = None, True
        message = f"the limit is {show_number(limit)}; it must be {choices or 'above 0'}"
        army.report("invalid-limit", message, ("limit",), actual=limit, help="correct the limit")
    elif offered and limit not in offered and army.imposed_limit is None:
        message = f"a limit of {show_number(limit)} is not one that {army.local(army.catalog.name)} offers: {choices}"
        if army.roster.friendly:
            army.report("friendly-limit", f"friendly game: {message}", ("limit",), severity="warning", actual=limit)
        else:
            army.doubts_limit = True
            advice = f"set it to {choices}; or, for a friendly game, add friendly = true"
            army.report("invalid-limit", message, ("limit",), actual=limit, help=advice)


def check_spending(army: Army) -> list[Gauge]:
    gauges = []
    for resource in army.catalog.resources.values():
        spent, cap = army.root.totals[resource.id], army.bound(resource.max, army.root)
        limit = army.limit if resource is army.catalog.resource else None
        most = limit if cap is None else cap if limit is None else min(cap, limit)
        surely_spent = spent - army.guessed.get(resource.id, 0)
        if most is not None and surely_spent > most and (most == cap or not army.doubts_limit):
            tally = Tally(army.root, resource.id, army.root.options)
            arithmetic = worked_out(resource.max, army.root) if most == cap else ""
            army.report(
                "over-limit",
                f"the list comes to {tally.show(spent)}{tally.sum()}, "
                f"{show_number(spent - most)} over the limit of {show_number(most)}{arithmetic}",
                *([("limit",)] if most == army.roster.limit and resource is army.catalog.resource else []),
                *tally.places(),
                help=tally.advise_removal(spent - most),
                actual=spent,
                allowed=most,
                subject=resource.id,
            )
        gauges.append(Gauge(resource.id, resource.name, spent, None, most, resource, "error"))
    return gauges
