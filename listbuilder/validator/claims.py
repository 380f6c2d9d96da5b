"""What a list says about itself, against what is so: stated prices, saved prices and unread lines."""

from collections.abc import Iterator
from dataclasses import replace

from listbuilder.messages import Message, Wording
from listbuilder.numbers import Number
from listbuilder.validator.arithmetic import place_of
from listbuilder.validator.fielded import OWN_COST, Fielded
from listbuilder.validator.state import CheckState


def check_reading(state: CheckState) -> None:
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
    for node in (*state.selections, state.root):
        claimed = roster.claimed_total if node is state.root else node.selection.claimed_cost
        if claimed is None or not node.is_priced or claimed == node.line_total:
            continue
        actual = resource.amount(node.line_total)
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
            actual=node.line_total,
            allowed=claimed,
        )
    if roster.saved_prices:
        _check_saved_prices(state)


def current_prices(state: CheckState) -> Iterator[tuple[str, str, Number, Fielded]]:
    """The resource, key and price of each distinct selection. The keys use ids as typed, so they outlive renaming."""
    keys = {state.root: ""}
    seen = set()
    for node in state.selections:
        size = "" if node.selection.size is None else f" ({node.selection.size})"
        key = keys[node] = f"{keys[node.parent or state.root]} / {node.selection.id}{size}".removeprefix(" / ")
        if key not in seen and OWN_COST not in node.unknown:
            seen.add(key)
            yield from ((resource, key, price, node) for resource, price in node.cost.items())


def _check_saved_prices(state: CheckState) -> None:
    roster, catalog = state.roster, state.catalog
    saved = {catalog.resources.find(name): prices for name, prices in roster.saved_prices.items()}
    for id, key, price, node in current_prices(state):
        resource = catalog.resources[id]
        if (old := saved.get(resource, {}).get(key, price)) != price:
            state.report(
                "price-changed",
                _describe_price_change(state, node, old, resource.amount(price)),
                place_of(node),
                severity="warning",
                advice=Message("save the list again to clear this note"),
                actual=price,
                allowed=old,
                subject=node.entry and node.entry.id,
            )


def _describe_price_change(state: CheckState, node: Fielded, old: Number, new: Wording) -> Message:
    selection, old_version, new_version = node.title, state.roster.catalog_version, state.catalog.version
    if node.parent and node.parent is not state.root:
        selection = Message("{option} for {holder}", option=selection, holder=node.parent.title)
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
