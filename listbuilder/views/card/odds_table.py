"""Builds the small table of what a unit does to the catalog's typical targets."""

from collections.abc import Iterator

from listbuilder.messages import Message
from listbuilder.validator import Fielded
from listbuilder.views.card.blocks import LACKING, Table, TableRow
from listbuilder.views.card.localizer import Localizer


def odds_table(localizer: Localizer, unit: Fielded) -> Iterator[Table]:
    """Yields a table with a row for each target and a column for each attack, or nothing if there are none."""
    if not (localizer.catalog.has_attacks and unit.entry and unit.is_known):
        return
    from listbuilder.views.odds import unit_odds  # The editor's cards have no odds, and need not wait for them.

    cells = {(one.target, one.attack): one.summary for one in unit_odds(unit, localizer.catalog, localizer.language)}
    targets, attacks = (list(dict.fromkeys(key[part] for key in cells)) for part in (0, 1))
    rows = (TableRow((target, *(cells.get((target, attack), LACKING) for attack in attacks))) for target in targets)
    if cells:
        # Translators: this heads a column of typical targets, in a table of what a unit does to them on average.
        yield Table((localizer.text(Message("Against")), *attacks), tuple(rows))
