"""The dialog with the models that the player owns for a game, and what a list leaves of them."""

from dataclasses import replace
from functools import partial

from listbuilder.editing.collection import with_owned
from listbuilder.formats.collection import read_collection, write_collection
from listbuilder.messages import Message
from listbuilder.roster.collection import ModelCollection
from listbuilder.validator.collection import require_fit
from listbuilder.views.collection import COLLECTION, collection_form, collection_view, owned_command, owned_error
from listbuilder.views.rows import ViewRow
from listbuilder.web.dialogs import Values, show_form
from listbuilder.web.elements import Element
from listbuilder.web.open_list import OpenList
from listbuilder.web.rows import row_element, row_groups, stepper
from listbuilder.web.tab import DialogContent, Tab
from listbuilder.web.widgets import UNDO, button, file_button, icon_button, note, paged


def show_collection(tab: Tab, opened: OpenList) -> None:
    library, game = tab.library, opened.report.catalog
    order: dict[object, int] = {}  # A row stays where it first stood, as the player may tap it many times.

    def save(values: Values) -> None:
        before = library.collection_for(game) or ModelCollection(catalog=game.id)
        library.keep_collection(game, with_owned(before, owned_command(opened.report, values)))
        tab.show(dialog)

    def replace_all(new: ModelCollection | None) -> None:
        old = library.collection_for(game)
        library.keep_collection(game, new)
        tab.say(Message("The collection was changed."), UNDO, partial(library.keep_collection, game, old))

    def load() -> None:
        name, content = next(iter(tab.now.files.items()))
        require_fit(new := read_collection(content, name), game)
        replace_all(new)

    def download(collection: ModelCollection) -> None:
        tab.now.download = "collection.toml", write_collection(collection).encode()

    def draw(row: ViewRow) -> Element:
        report, key, owned = opened.report, str(row.key[0]) if row.key else "", row.amount or 0
        fewer = None if row.amount is None else partial(save, {key: str(owned - 1) if owned else ""})
        more = None if owned_error(report, key, str(owned + 1)) else partial(save, {key: str(owned + 1)})
        shown = replace(row, value="", detail="" if row.status else row.value, hint=row.value if row.status else "")

        def type_it() -> None:
            show_form(tab, collection_form(report, key), save, partial(owned_error, report))

        return row_element(shown, None, stepper(row.label, owned, fewer, more), use=type_it)

    def dialog() -> DialogContent:
        view, own = collection_view(opened.report), opened.report.collection
        for row in view.rows:
            order.setdefault(row.key, len(order))
        rows, more = paged(
            tab, "collection", sorted((row for row in view.rows if row.key), key=lambda row: order[row.key])
        )
        first = Message("Say which models you own, and your lists and their suggestions will keep to those.")
        buttons = [
            file_button(Message("Open a file"), load, multiple=False),
            button(Message("Download"), partial(download, own), "download") if own else None,
            icon_button(Message("Clear the collection"), partial(replace_all, None), "delete") if own else None,
        ]
        return DialogContent(COLLECTION, [note(view.message if own else first), row_groups(rows, draw), more], buttons)

    tab.show(dialog)
