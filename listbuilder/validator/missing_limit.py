"""Warns of the rules that need a limit when the list has none, as they would otherwise pass it in silence."""

from collections.abc import Iterable

from listbuilder.catalog.dependencies import change_formulas, value_formulas
from listbuilder.catalog.formulas import Formula
from listbuilder.catalog.formulas.tree import Limit
from listbuilder.catalog.model import Entry, Named
from listbuilder.messages import Message
from listbuilder.validator.effects import has_any_label
from listbuilder.validator.factions import is_in_faction
from listbuilder.validator.node import Node
from listbuilder.validator.state import CheckState


def warn_if_unchecked(state: CheckState, owner: Named, formulas: Iterable[Formula | None]) -> None:
    """Warns once for the owner if one of these formulas of its needs the missing limit."""
    if state.limit is not None or state.has_invalid_limit or owner in state.unchecked:
        return
    condition = getattr(owner, "when", None)
    for formula in formulas:
        # The condition `when = "limit"` asks whether there is a limit, and a formula that failed is an error already.
        is_handled = formula in state.failed_formulas or (
            formula is condition and formula and isinstance(formula.tree, Limit)
        )
        if formula and formula.needs_limit and not is_handled:
            state.unchecked.add(owner)
            state.report(
                "unchecked-restriction",
                Message('the rule for "{name}" needs a limit, so it could not be checked', name=owner.name),
                ("limit",),
                severity="warning",
                advice=Message("give the list a limit, as this depends on it"),
                subject=owner.id,
            )
            return


def warn_of_other_rules(state: CheckState, refused: set[Node]) -> None:
    """Warns of the bounds, conditions and prices that concern the list's selections. It leaves out restrictions."""
    if state.limit is not None or state.has_invalid_limit:
        return
    catalog = state.catalog
    for resource in catalog.resources.values():
        warn_if_unchecked(state, resource, [resource.max, resource.cost])
    _warn_of_offers(state, state.root, catalog.root)
    _warn_of_offers(state, state.root, catalog.list_options)
    for force in catalog.forces.values():
        warn_if_unchecked(state, force, [force.min])
    for node in state.nodes:
        if (entry := node.entry) and node not in refused:
            warn_if_unchecked(state, entry, [entry.when, entry.max, *value_formulas(entry)])
            _warn_of_offers(state, node, entry)
            for link in entry.links.values():
                made = [link.when, link.to, link.max] if link.id in node.links else []
                warn_if_unchecked(state, link, [link.required, *made])
            for effect in node.facts.effects:
                if is_in_faction(effect.factions, node) and has_any_label(state, node, effect.each):
                    warn_if_unchecked(state, effect, [effect.when, *change_formulas(effect)])


def _warn_of_offers(state: CheckState, parent: Node, holder: Entry) -> None:
    """Warns of the minimums of what the holder offers, and of the maximums of the choices that it has taken from."""
    for option in holder.required_options:
        warn_if_unchecked(state, option, [option.min])
    for choice in holder.choices:
        is_used = any(child.entry and child.entry.id in choice.options for child in parent.children)
        warn_if_unchecked(state, choice, [choice.min, choice.max if is_used else None])
