"""What an edit of a list would cost and which rules it would break, found by checking the edited list."""

from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from listbuilder.catalog.model import Entry
from listbuilder.editing import adding, forces
from listbuilder.editing.edits import fielded_at, recheck
from listbuilder.numbers import Number, exact
from listbuilder.problems import Address, Problem
from listbuilder.roster import Roster
from listbuilder.validator import Fielded, Report

Amounts = Mapping[str, Number]
"""An amount of every resource of the catalog, by the resource's id. An amount may be zero or negative."""

# These say that a selection may not be there at all, so nothing that the player fills in would mend them.
_REFUSALS = (
    "banned",
    "unknown-unit",
    "unknown-option",
    "unknown-force",
    "wrong-faction",
    "wrong-force",
    "formula-error",
    "hidden-entry",
    "data-message",
    "unsupported-feature",
)
# These compare a price with one that the list states, which is no rule of the game.
_PRICE_NOTES = ("price-mismatch", "price-changed")


class Offer(NamedTuple):
    """What one edit would do to a list. Each problem that it causes or worsens is in one of the three sequences.

    A list with no units is not checked further, so a force or a choice that is tried in one breaks nothing.
    """

    before: Report
    after: Report  # Its `roster` is the edited list.
    node: Fielded  # This is what the edit adds or changes, in `after`. Its `totals` are its whole cost.
    price: Amounts  # This is the change in the list's totals, for each copy of whatever holds `node`.
    overspending: Sequence[Problem]  # These say that the list would be over its limit, or further over it.
    breaks: Sequence[Problem]  # These are all other broken rules, errors before warnings.
    needs: Sequence[Problem]  # These say what the player has yet to fill in or choose for `node`, or to put in it.

    @property
    def is_on_offer(self) -> bool:
        """Whether it belongs there at all, by its faction and its force. If not, a menu should leave it out."""
        entry = self.node.entry
        return entry is not None and forces.holder_of(self.after, self.node).offers(entry)

    @property
    def amount(self) -> Number:
        """The price in the first resource, which is the one that the list's limit is of."""
        return self.price[self.after.catalog.resource.id]

    @property
    def other_amounts(self) -> Amounts:
        """The price in further resources, without zeros and without resources that only count models."""
        _, *others = self.after.catalog.resources.values()
        return {other.id: self.price[other.id] for other in others if self.price[other.id] and not other.cost}

    @property
    def is_priced(self) -> bool:
        """False if part of the price is unknown, as when it rests on a stat that the player has yet to give."""
        return self.node.is_priced

    @property
    def is_affordable(self) -> bool:
        """Whether the list has enough left of every resource. What costs nothing is always affordable."""
        return not self.overspending


def offer(report: Report, parent: Fielded, entry: Entry) -> Offer:
    """Tries adding a unit or a force to `report.root` or to a force, or an option to the list or to any selection.

    It comes as `adding.add` adds it, so an option takes the place of a default and of its rivals in a choice of one,
    as in a swap of faction. This takes one to five checks, however large the catalog is.
    """
    if parent.is_implied and parent.parent and parent.entry:
        # A default can hold options only after the list spells it out, which changes no price.
        spelt_out = offer(report, parent.parent, parent.entry)
        report, parent = spelt_out.after, spelt_out.node
    return preview(report, *adding.add(report, parent, entry))


def preview(report: Report, edited: Roster, address: Address = ()) -> Offer:
    """Tries any edit, with one check. `address` leads to the added or changed selection in the edited list.

    With no address, as for a removal, the offer's `node` is the list itself and it has no `needs`.
    """
    after = recheck(report, edited)
    try:
        node = fielded_at(after, address)
    except LookupError:  # A list that is too much work to check keeps only its units.
        node = after.root
    copies = node.parent.copies if node.parent else 1
    price = {id: exact(Fraction(after.totals[id] - total, copies)) for id, total in report.totals.items()}
    overspending, breaks, needs = [], [], []
    for problem in _caused_problems(report, after):
        if problem.code == "over-limit":
            overspending.append(problem)
        elif address and _points_into(problem, address) and _is_unfinished(problem, node):
            needs.append(problem)
        else:
            breaks.append(problem)
    return Offer(report, after, node, price, overspending, breaks, needs)


def _caused_problems(before: Report, after: Report) -> list[Problem]:
    """Returns the problems of `after` that are new or have other numbers, where their rule is now missed by more."""
    old_gaps, new_gaps = _gaps(before), _gaps(after)
    unchanged = set(map(_identity, before.problems))
    caused = [
        problem
        for problem in after.problems
        if problem.code not in _PRICE_NOTES
        and _identity(problem) not in unchanged
        and new_gaps[_rule(problem)] > old_gaps.get(_rule(problem), 0)
    ]
    if before.units:
        return caused
    # The report on an empty list does not say what the list lacks, and the first unit is not to blame for that.
    return [problem for problem in caused if _is_excess(problem) or _points_into(problem, ("units", 0))]


def _gaps(report: Report) -> dict[Hashable, Number]:
    """Adds up how far the list is from keeping each rule. A problem without numbers counts as 1."""
    gaps: dict[Hashable, Number] = {}
    for problem in report.problems:
        gap = 0 if problem.actual is None or problem.allowed is None else problem.actual - problem.allowed
        gaps[_rule(problem)] = gaps.get(_rule(problem), 0) + (max(gap, -gap) or 1)
    return gaps


def _rule(problem: Problem) -> Hashable:
    """Identifies the broken rule. The upper and the lower bound of one restriction count as two rules."""
    return problem.code, problem.subject, _is_excess(problem)


def _identity(problem: Problem) -> Hashable:
    """Returns what stays the same about a problem for as long as an edit does not touch it."""
    return problem.code, problem.subject, problem.actual, problem.allowed, *(one.address for one in problem.places[:1])


def _is_excess(problem: Problem) -> bool:
    """Whether the problem is that there is too much of something."""
    return problem.actual is not None and problem.allowed is not None and problem.actual > problem.allowed


def _points_into(problem: Problem, address: Address) -> bool:
    """Whether the problem is about the selection at an address, or about anything within it."""
    return bool(problem.places) and problem.places[0].address[: len(address)] == address


def _is_unfinished(problem: Problem, node: Fielded) -> bool:
    """Whether the problem is an error that asks for something more, such as a stat, a link or an option.

    A new force is empty, so any minimum that it misses is yet to be filled.
    """
    if problem.actual is None:
        is_lack = problem.code not in _REFUSALS
    else:
        is_lack = problem.code == "too-few-options" or (forces.is_place(node) and not _is_excess(problem))
    return is_lack and problem.severity == "error"
