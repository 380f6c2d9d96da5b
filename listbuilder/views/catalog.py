"""The catalog as rows that add a unit: all its units by category, or the matches of a search."""

from dataclasses import replace
from functools import cached_property

from listbuilder.catalog import Entry
from listbuilder.editing.commands import Add, AddOneMore
from listbuilder.editing.offers import Listing, unit_listing
from listbuilder.editing.searching import Search
from listbuilder.messages import Message, local
from listbuilder.numbers import show_number
from listbuilder.validator import Fielded, Report
from listbuilder.views.army_list import NO_CATEGORY, key_stats
from listbuilder.views.card import Card, unit_card
from listbuilder.views.rows import ViewRow, heading


class CatalogView:
    """The catalog in one language and at one limit. It stays true while the list's units change."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._unit_rows = {entry: self._unit_row(entry) for entry in report.catalog.units.values()}
        self._listings: dict[str, Listing] = {}
        self._priced_rows: dict[str, ViewRow] = {}

    def is_for(self, report: Report) -> bool:
        return (report.language, report.limit) == (self._report.language, self._report.limit)

    @cached_property
    def index(self) -> Search:
        return Search(self._report.catalog, self._unit_rows)

    @cached_property
    def rows(self) -> list[ViewRow]:
        """All the units under the headings of their categories. `priced` adds a row's price and stats."""
        catalog, language = self._report.catalog, self._report.language
        groups: dict[object, list[ViewRow]] = {
            tag: [heading(tag.name.local(language))] for tag in catalog.tags.values()
        }
        groups[None] = [heading(NO_CATEGORY.local(language))]
        for entry, row in self._unit_rows.items():
            groups[catalog.category(entry)].append(row)
        if len(groups[None]) > len(self._unit_rows):  # No unit has a category, so a heading would say nothing.
            return groups[None][1:]
        return [row for rows in groups.values() if len(rows) > 1 for row in rows]

    def matches(self, typed: str, selected: Fielded | None) -> list[ViewRow]:
        """Returns the matching units and the matching options of the selected unit, with the better match first."""
        language, units = self._report.language, self.index.ranked(typed)
        offered = selected.entry.options.values() if selected and selected.entry else ()
        options = Search(self._report.catalog, offered).ranked(typed)
        if not units and not options:
            if near := self.index.near(typed):
                # Translators: a heading above the unit whose name is closest to what the player typed.
                return [heading(Message("Did you mean").local(language)), self._unit_rows[near]]
            return [ViewRow(Message("Nothing matches").local(language), role="note")]
        unit_rows = [self._unit_rows[entry] for _, entry in units]
        if not (selected and options):
            return unit_rows
        # Translators: a heading above the options that the selected unit can take.
        title = Message("For {unit}", unit=selected.selection.name or selected.kind)
        option_rows = [heading(title.local(language)), *(self._option_row(selected, entry) for _, entry in options)]
        if units and units[0][0] <= options[0][0]:
            return unit_rows + option_rows
        return option_rows + ([heading(Message("Units").local(language)), *unit_rows] if units else [])

    def priced(self, row: ViewRow) -> ViewRow:
        """Returns a unit's row with its price and key stats, which take a few checks. Other rows stay as they are."""
        if not isinstance(row.choose, Add):
            return row
        if row.subject not in self._priced_rows:
            listing = self._listing(row.subject)
            stats = key_stats(self._report, listing.node)
            self._priced_rows[row.subject] = replace(row, value=_price_range(listing), stats=stats)
        return self._priced_rows[row.subject]

    def card(self, row: ViewRow) -> Card | None:
        """Returns the card that a row's unit would have in a list of nothing else, or None for any other row."""
        if not isinstance(row.choose, Add):
            return None
        listing = self._listing(row.subject)
        return unit_card(listing.offer.after, listing.node)

    def _listing(self, id: str) -> Listing:
        if id not in self._listings:
            self._listings[id] = unit_listing(self._report, self._report.catalog.units[id])
        return self._listings[id]

    def _unit_row(self, entry: Entry) -> ViewRow:
        add = Add((), entry.id)
        return ViewRow(local(entry.name, self._report.language), (entry.id,), subject=entry.id, choose=add, trial=add)

    def _option_row(self, unit: Fielded, entry: Entry) -> ViewRow:
        add = AddOneMore(unit.address, entry.id)
        return ViewRow(local(entry.name, self._report.language), (*unit.address, entry.id), choose=add, trial=add)


def _price_range(listing: Listing) -> str:
    """Returns `40`, `40–80` for the cheapest and the dearest size, or `2+` if there is no largest size."""
    resource = listing.empty_list.catalog.resource.id
    prices = [amounts[resource] for price in listing.prices for amounts in (price.first, price.last)]
    least, most = min(prices), max(prices)
    if least == most:
        return show_number(least) if least else ""
    is_unbounded = any(price.sizes[1] is None for price in listing.prices)
    return f"{show_number(least)}+" if is_unbounded else f"{show_number(least)}–{show_number(most)}"
