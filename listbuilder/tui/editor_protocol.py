"""What the dialogs for saving, exporting, copying and advice need from the main screen, which imports them."""

from typing import Protocol

from listbuilder.storage.document import Document
from listbuilder.tui.base import BaseApp
from listbuilder.views.rows import Action


class EditorProtocol(Protocol):
    document: Document

    @property
    def app(self) -> BaseApp: ...

    def perform(self, action: Action) -> None:
        """Runs a command, opens a form or moves the cursor."""

    def show_list(self) -> None:
        """Brings all that is shown up to date with the document."""
