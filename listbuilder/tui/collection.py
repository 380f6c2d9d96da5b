"""The dialog that shows what is left in the player's collection, and edits it. Each edit is saved at once."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from listbuilder.messages import Message
from listbuilder.problems import FileError
from listbuilder.storage.collection import change_collection
from listbuilder.tui.dialogs import CLOSE_BUTTON, Menu, tell_failure
from listbuilder.tui.editor_protocol import EditorProtocol
from listbuilder.tui.forms import Form
from listbuilder.views.collection import collection_form, collection_view, owned_command, owned_error
from listbuilder.views.rows import ViewRow


def show_collection(editor: EditorProtocol) -> None:
    collection = editor.document.report.collection
    if collection and collection.source:
        editor.app.push_screen(_CollectionMenu(editor, Path(collection.source.name)))
    elif editor.document.settings.collection:
        editor.app.say(Message("Your collection is for another game."))
    else:
        editor.app.say(Message("To keep to the models that you own, start the editor with --collection box.toml."))


class _CollectionMenu(Menu):
    """Stays open while numbers are changed, as a player often changes several."""

    buttons = (CLOSE_BUTTON,)

    def __init__(self, editor: EditorProtocol, path: Path) -> None:
        view = collection_view(editor.document.report)
        super().__init__(view.title, [(row, None) for row in view.rows], view.message)
        self._editor, self._path = editor, path

    def use(self, row: ViewRow, field: str) -> None:
        report, key = self._editor.document.report, str(row.key[0]) if row.key else ""
        if field == "choose":
            self.app.push_screen(Form(collection_form(report, key), partial(owned_error, report), self._save))
            return
        text = "" if field == "remove" else str((row.amount or 0) + (1 if field == "increase" else -1))
        if not owned_error(report, key, text):
            self._save({key: text})

    def _save(self, values: Mapping[str, str]) -> None:
        document = self._editor.document
        try:
            command = owned_command(document.report, values)
            document.settings.collection = change_collection(self._path, command, document.report.catalog.id)
        except FileError as error:
            tell_failure(self.app, Message("The collection was not saved"), error)
            return
        document.history.check_again()
        self._editor.show_list()
        view = collection_view(document.report)
        self.explain(view.title, view.message)
        self.row_list.show(view.rows, tuple(values))
