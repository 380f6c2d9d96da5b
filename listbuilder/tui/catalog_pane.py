"""The catalog by category, or the matches of a search."""

from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from listbuilder.catalog import Entry
from listbuilder.editing import edits
from listbuilder.editing.previews import Preview, alone, emptied, preview_adding, prices_by_size
from listbuilder.editing.searching import Search
from listbuilder.numbers import show_number
from listbuilder.tui.background import in_background
from listbuilder.tui.pane import Pane
from listbuilder.tui.row import NEVER, Row, Tone, heading

if TYPE_CHECKING:
    from listbuilder.tui.editor import Editor

_ROOMY_HEIGHT = 36


class CatalogPane(Pane):
    WRAPS = False

    def __init__(self, editor: "Editor") -> None:
        super().__init__(editor, "catalog")
        self.typed = ""
        self._rules: object = None  # What the names and prices were worked out under.
        self._unit_rows: dict[Entry, Row] = {}
        self._before_search: object = None
        self._all_rows: list[Row] = []
        self._prices: dict[Entry, str] = {}

    @cached_property
    def _search(self) -> Search:
        return Search(self.editor.document.catalog, self.editor.document.catalog.units.values())

    def on_mount(self) -> None:
        # On a large catalog, the first letter typed would otherwise wait for the index.
        self.call_after_refresh(in_background, self, "search", lambda _: self._search, lambda _: None, can_wait=True)

    @property
    def is_active(self) -> bool:
        return self.screen.focused in (self, self.editor.search_box)

    def update(self) -> None:
        report = self.editor.report
        if self._rules != (rules := (report.language, report.limit)):
            self._rules = rules
            self._prices.clear()
            self._empty = emptied(report)
            self._unit_rows = {entry: self._unit_row(entry) for entry in report.catalog.units.values()}
            self._all_rows = self._by_category()
        elif not self.typed:
            self.repaint()
            return
        self.show(self._matches() if self.typed else self._all_rows)

    def search(self, typed: str) -> None:
        """When it ends, the cursor goes back to where it was."""
        if typed.strip() == self.typed:
            return
        if not self.typed:
            self._before_search = self.current.key if self.current else None
        self.typed = typed.strip()
        if self.typed:
            self.show(self._matches(), from_top=True)
        else:
            self.show(self._all_rows, self._before_search)

    def dressed(self, row: Row) -> Row:
        if isinstance(entry := row.key, Entry):
            row = replace(row, value=self._price(entry), value_width=5 if self.line_width > 24 else 0)
            if entry.id in self.editor.never_legal:
                row.flag, row.tone = NEVER, "quiet"
        return super().dressed(row)

    def hint_for(self, row: Row) -> tuple[Tone, str]:
        if isinstance(row.key, Entry) and (never := self.editor.never_legal.get(row.key.id)):
            return "error", never
        tone, hint = super().hint_for(row)
        return tone, hint or f"Enter or a click adds {row.label}."

    def _by_category(self) -> list[Row]:
        catalog, language = self.editor.report.catalog, self.editor.report.language
        groups: dict[object, list[Row]] = {tag: [heading(tag.name.local(language))] for tag in catalog.tags.values()}
        groups[None] = [heading("Other")]
        for entry, row in self._unit_rows.items():
            groups[catalog.category(entry)].append(row)
        if len(groups[None]) > len(self._unit_rows):
            return groups[None][1:]
        gap = [Row("")] if self.app.size.height >= _ROOMY_HEIGHT else []
        return [row for rows in groups.values() if len(rows) > 1 for row in gap + rows]

    def _matches(self) -> list[Row]:
        """Units, and then the options of the selected unit; the other way round if an option matches better."""
        unit, units = self.editor.document.unit, self._search.ranked(self.typed)
        offered = Search(self.editor.report.catalog, unit.entry.options.values() if unit and unit.entry else ())
        options = offered.ranked(self.typed)
        if not units and not options:
            near = self._search.near(self.typed)
            return [heading("Did you mean"), self._unit_rows[near]] if near else [Row("Nothing matches", tone="quiet")]
        unit_rows = [self._unit_rows[entry] for _, entry in units]
        if not (unit and options):
            return unit_rows
        title = heading(f"For {unit.selection.name or unit.kind_name(self.editor.report.language)}")
        option_rows = [title, *(self._option_row(entry) for _, entry in options)]
        if units and units[0][0] <= options[0][0]:
            return unit_rows + option_rows
        return option_rows + ([heading("Units"), *unit_rows] if units else [])

    def _unit_row(self, entry: Entry) -> Row:
        name = entry.name.local(self.editor.report.language)
        return Row(name, entry, choose=partial(self._add_unit, entry), trial=partial(self._try_unit, entry))

    def _option_row(self, entry: Entry) -> Row:
        report, index = self.editor.report, self.editor.document.selected
        unit = report.units[index]

        def add() -> None:
            self.editor.end_search()
            self.editor.apply(edits.take(report, unit, entry))

        trial = partial(preview_adding, report, unit, entry)
        return Row(entry.name.local(report.language), (index, entry), choose=add, trial=trial)

    def _add_unit(self, entry: Entry) -> None:
        report = self.editor.report
        self.editor.end_search()
        self.editor.apply(edits.add_smallest(report, entry), len(report.units))

    def _try_unit(self, entry: Entry) -> Preview:
        return preview_adding(self.editor.report, self.editor.report.root, entry)

    def _price(self, entry: Entry) -> str:
        if entry not in self._prices:
            single = alone(self._empty, entry)
            prices, sizes = prices_by_size(single), single.units[0].sizes
            text = "–".join(map(show_number, sorted({min(prices), max(prices)})))
            text += "+" if len(prices) == 1 and (len(sizes) > 1 or any(least != most for least, most in sizes)) else ""
            self._prices[entry] = text if any(prices) else ""
        return self._prices[entry]
