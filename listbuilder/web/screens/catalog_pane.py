"""The editor's pane for the catalog: a search, and all that can be added to the selected place."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from listbuilder.messages import Message
from listbuilder.views.army_list import has_forces, label_of
from listbuilder.views.catalog import CatalogView
from listbuilder.views.rows import Fold, ViewRow
from listbuilder.web.cards import card_element
from listbuilder.web.elements import Element, el, flag
from listbuilder.web.icons import icon
from listbuilder.web.rows import row_element, row_groups
from listbuilder.web.screens.list_editor import CATALOG, ListEditor
from listbuilder.web.screens.list_panes import pane
from listbuilder.web.tab import DialogContent
from listbuilder.web.widgets import button, control, icon_button, note, paged

_LONG_CATALOG = 60  # In a catalog of more rows, the categories start folded.


def catalog_pane(editor: ListEditor) -> Element:
    tab, history, typed = editor.tab, editor.opened.history, editor.memory.typed
    view = editor.memory.catalogs.at(editor.report, history.place)
    found = view.matches(typed, history.node) if typed else list(_folded(editor, view.rows))
    rows, more = paged(tab, f"catalog {typed}", found, _LONG_CATALOG)
    taken: Counter[str] = Counter()
    for unit in editor.report.units:
        taken[unit.entry.id if unit.entry else ""] += unit.count

    def draw(row: ViewRow) -> Element:
        if row.trial:
            row = editor.previewed(CATALOG, view.priced(row) if view.is_priced(row) or tab.has_time() else row)
        if row.role == "heading" or not row.choose:
            return row_element(row, editor.perform)
        count = str(taken[row.subject]) if row.subject and taken[row.subject] else None
        label = Message("Add {name}", name=row.label)
        add = control(
            "icon-button.tinted", partial(editor.perform, row.choose), icon("plus"), aria_label=label, data_count=count
        )
        return row_element(
            row, editor.perform, add, use=partial(_show_unit, editor, view, row) if row.subject else None
        )

    label, key = Message("Catalog"), f"catalog {editor.opened.key}"
    contents = _search_box(editor, view), _places(editor), row_groups(rows, draw), more
    # After a faction or a force is picked, the player starts at the top of what that offers.
    rewinds = editor.memory.revealed[:1] in (("forces",), ("options",))
    return pane("catalog-pane", key, label, contents, data_rewind=rewinds or editor.memory.is_new_search)


def _search_box(editor: ListEditor, view: CatalogView) -> Element:
    def search() -> None:
        editor.memory.typed = editor.tab.now.values.get("search", "").strip()
        editor.memory.is_new_search = True

    def add_first() -> None:
        """On a phone, Enter only puts the keyboard away."""
        search()
        matches = view.matches(editor.memory.typed, editor.opened.history.node) if editor.memory.typed else ()
        if editor.tab.is_wide and (action := next((row.choose for row in matches if row.choose), None)):
            editor.perform(action)

    def clear() -> None:
        editor.memory.typed = ""

    label = Message("Search")
    box = el(
        "input",
        type="search",
        name="search",
        value=editor.memory.typed,
        placeholder=label,
        aria_label=label,
        aria_keyshortcuts="/",
        autocomplete="off",
        on=search,
    )
    cross = icon_button(Message("Clear the search"), clear, "close") if editor.memory.typed else None
    return el("form.search", icon("search"), box, cross, role="search", on=add_first)


def _places(editor: ListEditor) -> Element | None:
    """Lets the player pick the force that new units go into."""
    report, history = editor.report, editor.opened.history
    if not (has_forces(report) and report.forces):
        return None

    def select(address: tuple[str | int, ...]) -> None:
        history.select(address)
        editor.tab.go(editor.route_to(CATALOG), replaces=True)

    chips = [
        control("chip", partial(select, one.address), label_of(one, report.language), aria_pressed=flag(is_current))
        for one in (report.root, *report.forces)
        for is_current in [one is history.place]
    ]
    # Translators: this stands before the forces, such as platoons, one of which will get the new units.
    return el("div.places", el("span", Message("Add to:")), chips)


def _folded(editor: ListEditor, rows: Sequence[ViewRow]) -> Iterator[ViewRow]:
    """Lets each heading fold the units below it."""
    starts = [index for index, row in enumerate(rows) if index == 0 or row.role == "heading"]
    for start, end in pairwise([*starts, len(rows)]):
        first, *rest = rows[start:end]
        if first.role == "heading" and rest and rest[0].subject:
            group = f"catalog {first.label}"
            is_folded = editor.memory.folds.get(group, len(rows) > _LONG_CATALOG)
            count = str(len(rest)) if is_folded else ""
            yield replace(first, is_folded=is_folded, choose=Fold(group, not is_folded), value=count)
            yield from () if is_folded else rest
        else:
            yield from (first, *rest)


def _show_unit(editor: ListEditor, view: CatalogView, row: ViewRow) -> None:
    """Shows the card that a unit would have, before it is added."""
    card, tab = view.card(row), editor.tab

    def add() -> None:
        tab.close_dialog()
        if row.choose:
            editor.perform(row.choose)

    warning = note(row.hint, row.status or "")
    confirm = button(Message("Add {name}", name=row.label), add, "plus", "primary", autofocus=True)
    tab.show(lambda: DialogContent(Message("Card, if added"), [warning, card_element(card) if card else None], confirm))
