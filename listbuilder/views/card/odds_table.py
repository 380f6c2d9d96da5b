"""Builds the small table of what a unit does to the catalog's typical targets."""

from collections.abc import Iterator

from listbuilder.messages import Message
from listbuilder.validator import Fielded
from listbuilder.views.card.blocks import LACKING, TableBlock, TableRow
from listbuilder.views.card.localizer import Localizer


def typical_odds_table(localizer: Localizer, unit: Fielded) -> Iterator[TableBlock]:
    """Yields a table with a row for each target and a column for each attack, or nothing if there are none."""
    if not (localizer.catalog.has_attacks and unit.entry and unit.is_known):
        return
    from listbuilder.views.odds import unit_odds  # The editor's cards have no odds, and need not wait for them.

    cells = unit_odds(unit, localizer.catalog, localizer.language)
    attacks = list(dict.fromkeys(cell.attack for cell in cells))
    figures: dict[tuple[str, str], dict[str, str]] = {}
    for cell in cells:
        figures.setdefault((cell.target, cell.result), {})[cell.attack] = cell.figure
    rows = (
        TableRow((f"{target}: {result}", *(own.get(attack, LACKING) for attack in attacks)), emphasis="minor")
        for (target, result), own in figures.items()
    )
    if cells:
        # Translators: this heads a column of typical targets, in a table of what a unit does to them on average.
        yield TableBlock((localizer.text(Message("Against")), *attacks), tuple(rows))
