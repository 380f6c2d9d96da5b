"""Checks what a list says about itself: the lines that could not be read, stated prices and saved prices."""

from collections.abc import Iterator
from dataclasses import replace

from listbuilder.catalog.formulas import Unknown
from listbuilder.messages import Message, Wording
from listbuilder.numbers import Number, exact
from listbuilder.validator.costs import own_cost, total_cost
from listbuilder.validator.node import Node
from listbuilder.validator.state import CheckState


def check_reading(state: CheckState) -> None:
    """Reports what the list's reader remarked on, and each unread or skipped line that it did not explain."""
    roster = state.roster
    explained = {remark.places[0].address for remark in roster.remarks if remark.places}
    state.problems += [replace(remark, source=roster.source) for remark in roster.remarks]
    for index, line in enumerate(roster.unread):
        if ("unread", index) not in explained:
            wording = Message('this line was not understood: "{line}"', line=line)
            advice = Message("put what it means into the list, then delete the line")
            state.report("unread-line", wording, ("unread", index), advice=advice)
    for index, line in enumerate(roster.skipped):
        if ("skipped", index) not in explained:
            wording = Message('this line was skipped: "{line}"', line=line)
            advice = Message("make sure that it is no part of the army")
            state.report("skipped-line", wording, ("skipped", index), severity="warning", advice=advice)


def check_prices(state: CheckState) -> None:
    """Warns where a price that the list states, or that was saved with it, is not the true one."""
    resource, roster = state.catalog.resource, state.roster
    for node in (*state.nodes, state.root):
        claimed = roster.claimed_total if node is state.root else node.selection.claimed_cost
        if claimed is None or node.is_incomplete:
            continue
        each = total_cost(state, node, resource.id)
        if isinstance(each, Unknown) or claimed == (total := exact(node.count * each)):
            continue
        actual = resource.amount(total)
        if node is state.root:
            wording = Message("the list is stated as {stated}, but comes to {actual}", stated=claimed, actual=actual)
        else:
            wording = Message(
                "{selection} is stated as {stated}, but comes to {actual}",
                selection=node.title,
                stated=claimed,
                actual=actual,
            )
        state.report(
            "price-mismatch",
            wording,
            (*node.address, "cost" if node.address else "total"),
            severity="warning",
            advice=Message("correct it, or look for a missing option; the true price decides the verdict"),
            actual=total,
            allowed=claimed,
        )
    if roster.saved_prices:
        _check_saved_prices(state)


def current_prices(state: CheckState) -> Iterator[tuple[str, str, Number, Node]]:
    """Yields the resource, key and price of each distinct selection. Keys use ids as typed, to outlive renaming."""
    keys: dict[Node | None, str] = {}
    seen = set()
    for node in state.nodes:
        key = node.selection.id + ("" if node.selection.size is None else f" ({node.selection.size})")
        if node.role == "option" and node.parent in keys:
            key = f"{keys[node.parent]} / {key}"
        keys[node] = key
        costs = {resource: own_cost(state, node, resource) for resource in state.catalog.resources}
        known = {resource: cost for resource, cost in costs.items() if not isinstance(cost, Unknown)}
        if key not in seen and len(known) == len(costs):
            seen.add(key)
            yield from ((resource, key, price, node) for resource, price in known.items())


def _check_saved_prices(state: CheckState) -> None:
    roster, catalog = state.roster, state.catalog
    saved = {catalog.resources.find(name): prices for name, prices in roster.saved_prices.items()}
    for id, key, price, node in current_prices(state):
        resource = catalog.resources[id]
        if (old := saved.get(resource, {}).get(key, price)) != price:
            state.report(
                "price-changed",
                _describe_price_change(state, node, old, resource.amount(price)),
                node.place,
                severity="warning",
                advice=Message("save the list again to clear this note"),
                actual=price,
                allowed=old,
                subject=node.entry and node.entry.id,
            )


def _describe_price_change(state: CheckState, node: Node, old: Number, new: Wording) -> Message:
    selection, old_version, new_version = node.full_title, state.roster.catalog_version, state.catalog.version
    if not (old_version and new_version) or old_version == new_version:
        return Message("{selection} cost {old} when saved, and costs {new} now", selection=selection, old=old, new=new)
    return Message(
        "{selection} cost {old} in version {old_version}, and costs {new} in {new_version}",
        selection=selection,
        old=old,
        old_version=old_version,
        new=new,
        new_version=new_version,
    )
