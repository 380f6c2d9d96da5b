"""Checks rules that several lists share, such as those of a team. Each list keeps the values of its own check."""

from collections.abc import Iterable, Sequence

from listbuilder import limits
from listbuilder.catalog.budget import Budget, OverBudgetError
from listbuilder.catalog.formulas import Unknown, estimate
from listbuilder.catalog.formulas.values import unknown_if
from listbuilder.catalog.model import Restriction
from listbuilder.messages import Message
from listbuilder.numbers import Number
from listbuilder.problems import Problem
from listbuilder.roster import Roster
from listbuilder.validator.costs import total_cost
from listbuilder.validator.factions import is_in_any_force
from listbuilder.validator.reader import ListReader
from listbuilder.validator.report import Report
from listbuilder.validator.restrictions import check_each, check_once
from listbuilder.validator.state import CheckState


def check_together(
    reports: Sequence[Report], restrictions: Iterable[Restriction], limit: Number | None, is_complete: bool
) -> list[Problem]:
    """Returns the problems of lists of one catalog, whose formulas read them as one list.

    Their `limit` is the shared one, or else the sum of the lists' own. Unless the lists are complete, only what no
    further list could mend is reported.
    """
    states = [report._state for report in reports]
    own_limits = [state.limit for state in states if state.limit is not None]
    state = _joined(states, limit or (sum(own_limits) if len(own_limits) == len(states) else None))
    state.has_invalid_limit = limit is None and not is_complete
    has_mistake = any(own.root.is_incomplete for own in states)
    forces = [force for own in states for force in (own.root, *own.forces)]
    try:
        for restriction in restrictions:
            state.answers.clear()
            state.root.is_incomplete = has_mistake or not (is_complete or _is_plain_cap(restriction))
            if restriction.each is not None:
                check_each(state, restriction)
            elif is_in_any_force(restriction.factions, forces):
                check_once(state, restriction, state.root)
    except (OverBudgetError, RecursionError):
        most = limits.CHECKING_STEPS
        wording = Message("checking these lists together takes more than the limit of {limit:,} steps", limit=most)
        return [Problem("too-large", wording)]
    return list(dict.fromkeys(state.problems))


def _is_plain_cap(restriction: Restriction) -> bool:
    """Says whether it only caps a count or a total at a fixed number, so that no further list can mend it."""
    measure, most = restriction.measure, restriction.max
    is_plain = measure and measure.query and not measure.query.conditions and most and most.constant is not None
    return bool(is_plain) and not (restriction.min or restriction.when)


def _joined(states: Sequence[CheckState], limit: Number | None) -> CheckState:
    """Returns a state whose list holds the nodes of all the states, with the costs, tags and stats that they have."""
    joined = CheckState(Roster(), states[0].catalog, limit, Budget(limits.CHECKING_STEPS))
    joined.reader = ListReader(joined)
    root = joined.root
    for state in states:
        root.children += state.root.children
        root.members += state.root.members
        root.chosen = {**state.root.chosen, **root.chosen}
        joined.forces += state.forces
        joined.nodes += state.nodes
        for label, nodes in state.by_label.items():
            joined.by_label.setdefault(label, []).extend(nodes)
        joined.values |= state.values
        joined.guessed_costs |= state.guessed_costs
        joined.unevenly_priced |= state.unevenly_priced
    for resource in joined.catalog.resources:
        totals = [total_cost(state, state.root, resource) for state in states]
        is_unknown = any(isinstance(total, Unknown) for total in totals)
        root.totals[resource] = unknown_if(is_unknown, sum(map(estimate, totals)))
    return joined
