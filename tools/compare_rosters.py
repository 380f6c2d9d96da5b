"""Measures how often the names, costs, categories and profiles that we work out are those that saved rosters store.

    python -m tools.compare_rosters [--show] DATA ROSTERS [DATA ROSTERS]...

Each pair is a folder of BattleScribe data and a folder of rosters that were saved with that very data.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from listbuilder import check, limits, load_catalog, read_list
from listbuilder.catalog.battlescribe import elements
from listbuilder.catalog.battlescribe.elements import DataElement
from listbuilder.formats.battlescribe.stored_values import differing_profiles
from listbuilder.validator.battlescribe.fielded import DataFielded


def stored_selections(holder: DataElement) -> Iterator[DataElement]:
    """Yields a roster's selections in the order in which a report has its units and their options."""
    for selection in holder.children("selections"):
        if selection.get("number") != "0":
            yield selection
            yield from stored_selections(selection)
    for force in holder.children("forces"):
        yield from stored_selections(force)


def comparisons(node: DataFielded, stored: DataElement) -> Iterator[tuple[str, object, object]]:
    """Yields what is compared, our value and the stored one."""
    instance = node.instance
    assert instance and instance.faction
    yield "names", str(node.kind), " ".join(stored.get("name").split())
    costs = {cost.get("typeId"): round(float(cost.get("value")), 2) for cost in stored.children("costs")}
    ours = {id: round(float(cost * node.copies), 2) for id, cost in node.cost.items() if cost}
    yield "costs", ours, {id: cost for id, cost in costs.items() if cost}
    known = instance.faction.categories
    categories = {one.get("entryId") for one in stored.children("categories")}
    yield "categories", known.keys() & instance.categories, known.keys() & categories
    wrong = differing_profiles(node, stored)
    yield from (("profiles", "", name) for name in wrong)
    yield from [("profiles", "", "")] * (len(stored.children("profiles")) - len(wrong))


def main(arguments: list[str]) -> None:
    folders = [Path(argument) for argument in arguments if argument != "--show"]
    right, compared, verdicts = Counter[str](), Counter[str](), Counter[str]()
    for data, rosters in zip(folders[::2], folders[1::2], strict=True):
        game = load_catalog(data)
        for path in sorted(rosters.iterdir()):
            report = check(read_list(path, game), game)
            verdicts[report.verdict] += 1
            root = elements.parse(elements.unzipped(path.read_bytes(), path.name, limits.TEXT_BYTES), path.name).element
            for node, stored in zip(report.root.walk(), stored_selections(root), strict=True):
                assert isinstance(node, DataFielded)
                for what, ours, theirs in comparisons(node, stored) if node.entry else [("names", None, "unknown")]:
                    compared[what] += 1
                    right[what] += ours == theirs
                    if ours != theirs and "--show" in arguments:
                        print(f"{path}: {node.kind}: {what}: {ours!r}, but stored {theirs!r}")
    print(", ".join(f"{count} {verdict}" for verdict, count in verdicts.items()))
    for what, count in compared.items():
        print(f"{what}: {right[what]:,} of {count:,} ({right[what] / count:.2%})")


if __name__ == "__main__":
    main(sys.argv[1:])
