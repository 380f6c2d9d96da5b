"""The catalog as rows that add something to one place of a list: all that it offers, or the matches of a search."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from operator import itemgetter

from listbuilder.catalog import Catalog, Entry
from listbuilder.editing import forces
from listbuilder.editing.commands import Add, AddForce, AddOneMore
from listbuilder.editing.defaults import settings_of
from listbuilder.editing.edits import fielded_at
from listbuilder.editing.offers import Listing, offer, unit_listing
from listbuilder.editing.searching import Search
from listbuilder.messages import Message, local
from listbuilder.names import fold
from listbuilder.numbers import show_number
from listbuilder.problems import Address
from listbuilder.validator import Fielded, Report
from listbuilder.views.army_list import NO_CATEGORY, key_stats, label_of
from listbuilder.views.card import Card, unit_card
from listbuilder.views.card.pictures import emblem_of
from listbuilder.views.descriptions import description
from listbuilder.views.option_groups import option_groups
from listbuilder.views.rows import ViewRow, heading

# Translators: forces are the groups that units stand in, such as platoons or detachments.
FORCES = Message("Forces")


class CatalogViews:
    """Keeps the view of each place for as long as it is true, because a large one is slow to price again."""

    def __init__(self) -> None:
        self._basis: object = None  # The views stay true for as long as this is the same.
        self._views: dict[Address, CatalogView] = {}

    def at(self, report: Report, place: Fielded) -> "CatalogView":
        kind: type[CatalogView] = CatalogView
        basis: object = report.catalog, report.language, report.limit, report.roster.options, report.roster.forces
        if report.catalog.has_opaque_rules:
            kind, basis = _BattleScribeView, report
        if basis != self._basis:
            self._basis, self._views = basis, {}
        if place.address not in self._views:
            self._views[place.address] = kind(report, place.address)
        return self._views[place.address]


class CatalogView:
    """What the list or one of its forces can take. It stays true while only the list's units change."""

    def __init__(self, report: Report, place: Address = ()) -> None:
        self._report = report
        self._place = fielded_at(report, place)
        self._home = self._place  # New units go here.
        self._listings: dict[str, Listing] = {}
        self._rows: dict[Entry, ViewRow] = {}
        self._priced_rows: dict[str, ViewRow] = {}

    @cached_property
    def rows(self) -> list[ViewRow]:
        """What must be chosen first, the forces, and the units by category. `priced` adds a unit's price and stats."""
        language, place = self._report.language, self._place
        kinds = force_rows(self._report, place)
        kinds = [heading(FORCES.local(language)), *kinds] if kinds else []
        first, units = list(self._open_choices()), self._by_category(needs_heading=bool(kinds))
        return [*first, *units, *kinds] if place.address else [*first, *kinds, *units]

    def matches(self, typed: str, selected: Fielded | None) -> list[ViewRow]:
        """Returns the matching units and forces, and the matching options of what is selected, the better first."""
        report, language = self._report, self._report.language
        units = self._matching_units(typed)
        offered = (entry for group in option_groups(report, selected) for entry in group.entries()) if selected else ()
        options = Search(report.catalog, dict.fromkeys(offered), selected.name_of).ranked(typed) if selected else []
        if not units and not options:
            if (near := self._search.near(typed, self._offered)) is not None:
                # Translators: a heading above the unit whose name is closest to what the player typed.
                return [heading(Message("Did you mean").local(language)), self._row(near)]
            return [ViewRow(Message("Nothing matches").local(language), role="note")]
        unit_rows = [self._row(entry) for _, entry in units]
        if not (selected and options):
            return unit_rows
        # Translators: a heading above the options that the selected unit can take.
        title = Message("For {unit}", unit=label_of(selected, language))
        option_rows = [heading(title.local(language)), *(self._option_row(selected, entry) for _, entry in options)]
        if units and units[0][0] <= options[0][0]:
            return unit_rows + option_rows
        return option_rows + ([heading(Message("Units").local(language)), *unit_rows] if units else [])

    def priced(self, row: ViewRow) -> ViewRow:
        """Returns a unit's row with its price and key stats, which take a few checks. Other rows stay as they are."""
        if not row.subject:
            return row
        if row.subject not in self._priced_rows:
            listing = self._listing(row.subject)
            stats, emblem = key_stats(self._report, listing.node), emblem_of(self._report.catalog, listing.node)
            self._priced_rows[row.subject] = replace(row, value=_price_range(listing), stats=stats, emblem=emblem)
        return self._priced_rows[row.subject]

    def is_priced(self, row: ViewRow) -> bool:
        """Tells whether `priced` has no work to do for a row."""
        return not row.subject or row.subject in self._priced_rows

    def card(self, row: ViewRow) -> Card | None:
        """Returns the card that a row's unit would have in a list of no other, or None for any other row."""
        if not row.subject:
            return None
        listing = self._listing(row.subject)
        return unit_card(listing.offer.after, listing.node)

    def _open_choices(self) -> Iterator[ViewRow]:
        """Yields each choice that the place must make and has not made, such as its faction."""
        report, language = self._report, self._report.language
        for holder in self._choosers():
            taken = forces.options_of(report, holder)
            for group in (inner for outer in option_groups(report, holder) for inner in outer.with_inner_groups()):
                if group.needs_a_pick(taken):
                    yield heading(group.title(language), group.bounds(language))
                    yield from self._choice_rows(holder, group.entries())

    def _choosers(self) -> list[Fielded]:
        return [self._place]

    def _choice_rows(self, holder: Fielded, entries: list[Entry]) -> list[ViewRow]:
        return [self._option_row(holder, entry) for entry in entries]

    def _by_category(self, needs_heading: bool) -> list[ViewRow]:
        catalog, language = self._report.catalog, self._report.language
        groups: dict[object, list[ViewRow]] = {}
        for entry in self._units():
            groups.setdefault(self._home.category_of(entry), []).append(self._row(entry))
        if list(groups) == [None]:  # No unit has a category, so a heading only sets them apart from the forces.
            return [heading(Message("Units").local(language)), *groups[None]] if needs_heading else groups[None]
        used = (
            (tag.name if tag else NO_CATEGORY, groups[tag]) for tag in (*catalog.tags.values(), None) if tag in groups
        )
        return [row for title, rows in used for row in (heading(local(title, language)), *rows)]

    def _units(self) -> Iterable[Entry]:
        return (unit for unit in self._report.catalog.units.values() if unit in self._offered)

    @cached_property
    def _search(self) -> Search:
        return search_index(self._report.catalog)

    @cached_property
    def _offered(self) -> set[Entry]:
        """The list itself offers all the units of its faction, since adding one also adds the force that it needs."""
        report, place = self._report, self._place
        is_offered = place.offers if place.address else partial(forces.is_in_faction, place)
        return {*filter(is_offered, report.catalog.units.values()), *_force_kinds(report, place)}

    def _matching_units(self, typed: str) -> list[tuple[int, Entry]]:
        """Returns the matches that the place offers, and then those of its faction that belong in other places."""
        found = self._search.ranked(typed)
        own = [match for match in found if match[1] in self._offered]
        others = [match for match in found if match[1].is_unit and match[1] not in self._offered]
        return sorted(
            own + [match for match in others if forces.is_in_faction(self._place, match[1])], key=itemgetter(0)
        )

    def _listing(self, id: str) -> Listing:
        if id not in self._listings:
            self._listings[id] = unit_listing(self._report, self._report.catalog.units[id], self._place)
        return self._listings[id]

    def _row(self, entry: Entry) -> ViewRow:
        if entry.is_force:
            return _force_row(self._report, self._place, entry)
        if entry not in self._rows:
            add, name = Add(self._home.address, entry.id), local(self._home.name_of(entry), self._report.language)
            self._rows[entry] = ViewRow(name, (entry.id,), subject=entry.id, choose=add, trial=add)
        return self._rows[entry]

    def _option_row(self, holder: Fielded, entry: Entry) -> ViewRow:
        add, name = AddOneMore(holder.address, entry.id), local(holder.name_of(entry), self._report.language)
        key = (*holder.address, "options", entry.id)
        trial = trial_of(self._report, holder, add)
        return ViewRow(name, key, hint=description(self._report, entry), choose=add, trial=trial)


class _BattleScribeView(CatalogView):
    """In BattleScribe data, any edit may change what is on offer and its price. So this is true of one report only."""

    def __init__(self, report: Report, place: Address = ()) -> None:
        super().__init__(report, place)
        if not place and report.forces:  # No unit can stand in the list itself.
            self._home = report.forces[0]

    def priced(self, row: ViewRow) -> ViewRow:
        """Leaves the row as it is, as its preview gives the price."""
        return row

    def is_priced(self, row: ViewRow) -> bool:
        return True

    def card(self, row: ViewRow) -> Card | None:
        """Returns the card that a row's unit would have in this very list."""
        entry = next((unit for unit in self._home.unit_offers if unit.id == row.subject), None)
        tried = entry and offer(self._report, self._home, entry)
        return unit_card(tried.after, tried.node) if tried and tried.node.address else None

    def _choosers(self) -> list[Fielded]:
        """The settings of the army come first too, as they decide what else is on offer."""
        return [self._home, *(node for unit in settings_of(self._home) for node in (unit, *unit.walk()))]

    def _choice_rows(self, holder: Fielded, entries: list[Entry]) -> list[ViewRow]:
        """Factions' names often start alike, so a narrow pane needs the last part of each, if no other shares it."""
        rows, uses = super()._choice_rows(holder, entries), Counter(alias for one in entries for alias in one.aliases)
        for index, entry in enumerate(entries):
            if entry.aliases and uses[entry.aliases[0]] == 1:
                rows[index] = replace(rows[index], label=entry.aliases[0], hint=rows[index].label)
        return sorted(rows, key=lambda row: fold(row.label)) if uses else rows

    def _units(self) -> Iterable[Entry]:
        """Leaves out a setting that the force has already, and may have only once."""
        home = self._home
        settled = {unit.entry for unit in settings_of(home) if unit.entry and home.allowance(unit.entry)[1] == 1}
        return sorted(
            (one for one in home.unit_offers if one not in settled), key=lambda one: fold(self._row(one).label)
        )

    @cached_property
    def _search(self) -> Search:
        kinds = (kind for kind in self._report.catalog.forces.values() if kind in self._offered)
        return Search(self._report.catalog, (*self._units(), *kinds), self._home.name_of)

    @cached_property
    def _offered(self) -> set[Entry]:
        return {*self._home.unit_offers, *_force_kinds(self._report, self._place)}


def trial_of(report: Report, holder: Fielded, add: Add | AddOneMore) -> Add | AddOneMore | None:
    """Returns the command to preview for an option. A faction of BattleScribe data has none, as it is slow to read."""
    return None if report.catalog.has_opaque_rules and forces.is_place(holder) else add


@lru_cache(maxsize=1)
def search_index(catalog: Catalog) -> Search:
    """Returns the index of all units and forces. A front end may ask for it early, as a large one takes a while."""
    return Search(catalog, (*catalog.units.values(), *catalog.forces.values()))


def force_rows(report: Report, place: Fielded) -> list[ViewRow]:
    """Returns a row for each kind of force that can be added to the list, or to the place or a force around it."""
    return [_force_row(report, place, kind) for kind in _force_kinds(report, place)]


def _force_kinds(report: Report, place: Fielded) -> list[Entry]:
    """Returns the kinds on offer. BattleScribe data has many for the list itself, so there inner ones come first."""
    homes = {kind: home for kind in report.catalog.forces.values() if (home := _place_for_force(report, place, kind))}
    return sorted(homes, key=lambda kind: report.catalog.has_opaque_rules and not homes[kind].address)


def _force_row(report: Report, place: Fielded, kind: Entry) -> ViewRow:
    add = AddForce((_place_for_force(report, place, kind) or place).address, kind.id)
    name = local(kind.name, report.language)
    return ViewRow(name, ("forces", kind.id), hint=description(report, kind), choose=add, trial=add)


def _place_for_force(report: Report, place: Fielded, kind: Entry) -> Fielded | None:
    """Returns the nearest place that the kind asks for. One that may stand anywhere goes into the list itself."""
    around = forces.places_around(report, place)
    return next((one for one in (around if kind.within else reversed(around)) if one.offers(kind)), None)


def _price_range(listing: Listing) -> str:
    """Returns `40`, `40–80` for the cheapest and the dearest size, or `2+` if there is no largest size."""
    resource = listing.empty_list.catalog.resource.id
    prices = [amounts[resource] for price in listing.prices for amounts in (price.first, price.last)]
    least, most = min(prices), max(prices)
    if least == most:
        return show_number(least) if least else ""
    is_unbounded = any(price.sizes[1] is None for price in listing.prices)
    return f"{show_number(least)}+" if is_unbounded else f"{show_number(least)}–{show_number(most)}"
