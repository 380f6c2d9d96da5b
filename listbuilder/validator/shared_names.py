"""Decides which entry a name means when several entries share it."""

from collections.abc import Callable, Mapping, Sequence

from listbuilder.catalog.formulas import estimate
from listbuilder.catalog.model import Entry
from listbuilder.problems import Address
from listbuilder.validator.availability import is_offered_in
from listbuilder.validator.costs import total_cost
from listbuilder.validator.node import Node
from listbuilder.validator.state import CheckState


def pick_entries(
    ambiguous: Mapping[Address, Sequence[Entry]], try_out: Callable[[Mapping[Address, Entry]], CheckState]
) -> dict[Address, Entry]:
    """Returns the meaning of each name for which one entry is left: on offer there, with its options, at its price.

    `try_out` builds the list with some meanings filled in. All the names take their first meaning in the first
    trial, their second in the next, and so on, so the number of trials does not grow with the list.
    """
    # Each test narrows the entries that passed the one before it.
    passed: dict[Address, list[list[Entry]]] = {address: [[], [], []] for address in ambiguous}
    for turn in range(max(map(len, ambiguous.values()))):
        tried = {address: entries[turn] for address, entries in ambiguous.items() if turn < len(entries)}
        state = try_out(tried)
        state.budget.spend(len(state.nodes))
        for node in state.nodes:
            if (entry := tried.get(node.address)) and not node.is_implied and _is_on_offer(state, node, entry):
                on_offer, with_options, at_price = passed[node.address]
                on_offer.append(entry)
                if all(entry.options.matches(option.id) for option in node.selection.options):
                    with_options.append(entry)
                    price = node.count * estimate(total_cost(state, node, state.catalog.resource.id))
                    if price == node.selection.claimed_cost:
                        at_price.append(entry)
    return {address: entries[0] for address, tests in passed.items() for entries in tests if len(entries) == 1}


def _is_on_offer(state: CheckState, node: Node, entry: Entry) -> bool:
    """Tells whether the entry may stand there. An unknown condition counts as its estimate, as other names are open."""
    if node.is_withheld or not (state.catalog.has_opaque_rules or is_offered_in(node.parent or state.root, entry)):
        return False
    return entry.when is None or bool(estimate(state.value(entry.when, node)))
