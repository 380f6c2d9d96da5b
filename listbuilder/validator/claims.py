"""What a list says about itself, against what is so: stated prices, saved prices and unread lines."""

from collections.abc import Iterator
from dataclasses import replace

from listbuilder.numbers import Number, show_number
from listbuilder.validator.army import Army
from listbuilder.validator.fielded import OWN_COST, Fielded
from listbuilder.validator.wording import place_of


def check_reading(army: Army) -> None:
    roster = army.roster
    explained = {remark.places[0].address for remark in roster.remarks if remark.places}
    army.problems += [replace(remark, source=roster.source) for remark in roster.remarks]
    for index, line in enumerate(roster.unread):
        if ("unread", index) not in explained:
            advice = "put what it means into the list, then delete the line"
            army.report("unread-line", f'this line was not understood: "{line}"', ("unread", index), help=advice)
    for index, line in enumerate(roster.skipped):
        if ("skipped", index) not in explained:
            message, advice = f'this line was skipped: "{line}"', "make sure that it is no part of the army"
            army.report("skipped-line", message, ("skipped", index), severity="warning", help=advice)


def check_prices(army: Army) -> None:
    resource, roster = army.catalog.resource, army.roster
    for node in (*army.selections, army.root):
        claimed = roster.claimed_total if node is army.root else node.selection.claimed_cost
        if claimed is not None and node.is_priced and claimed != (actual := node.count * node.totals[resource.id]):
            army.report(
                "price-mismatch",
                f"{node.title} is stated as {show_number(claimed)}, "
                f"but comes to {resource.show(actual, army.language)}",
                (*node.address, "cost" if node.address else "total"),
                severity="warning",
                help="correct it, or look for a missing option; the true price decides the verdict",
                actual=actual,
                allowed=claimed,
            )
    if roster.saved_prices:
        _check_saved_prices(army)


def current_prices(army: Army) -> Iterator[tuple[str, str, Number, Fielded]]:
    """The resource, key and price of each distinct selection. The keys use ids as typed, so they outlive renaming."""
    keys = {army.root: ""}
    seen = set()
    for node in army.selections:
        size = "" if node.selection.size is None else f" ({node.selection.size})"
        key = keys[node] = f"{keys[node.parent or army.root]} / {node.selection.id}{size}".removeprefix(" / ")
        if key not in seen and OWN_COST not in node.unknown:
            seen.add(key)
            yield from ((resource, key, price, node) for resource, price in node.cost.items())


def _check_saved_prices(army: Army) -> None:
    roster, catalog = army.roster, army.catalog
    is_updated = roster.catalog_version and catalog.version and roster.catalog_version != catalog.version
    then, now = (
        (f"in version {roster.catalog_version}", f"in {catalog.version}") if is_updated else ("when saved", "now")
    )
    saved = {catalog.resources.find(name): prices for name, prices in roster.saved_prices.items()}
    for id, key, price, node in current_prices(army):
        resource = catalog.resources[id]
        if (old := saved.get(resource, {}).get(key, price)) != price:
            holder = f" for {node.parent.title}" if node.parent and node.parent is not army.root else ""
            army.report(
                "price-changed",
                f"{node.title}{holder} cost {show_number(old)} {then}, "
                f"and costs {resource.show(price, army.language)} {now}",
                place_of(node),
                severity="warning",
                help="save the list again to clear this note",
                actual=price,
                allowed=old,
                subject=node.entry and node.entry.id,
            )
