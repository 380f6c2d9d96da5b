"""textual-fspicker's dialogs, made to show a folder's name as it is and to open a file with one choice."""

from pathlib import Path

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual_fspicker import FileOpen, Icons, SelectDirectory
from textual_fspicker.base_dialog import FileSystemPickerScreen
from textual_fspicker.parts import CurrentDirectory, DirectoryNavigation
from textual_fspicker.safe_tests import is_dir

Icons.set_picker(lambda path: Text("▸" if is_dir(Path(path)) else " "))  # Not every console has the emoji.


class _ClosesOnce(FileSystemPickerScreen):
    def dismiss(self, result: Path | None = None) -> AwaitComplete:
        """A key held down would otherwise close the screen below too."""
        return super().dismiss(result) if self.app.screen is self else AwaitComplete()


class FileBrowser(_ClosesOnce, FileOpen):
    def _header_area(self) -> ComposeResult:
        yield CurrentDirectory(markup=False)

    @on(DirectoryNavigation.Selected)
    def _open_at_once(self, event: DirectoryNavigation.Selected) -> None:
        event.prevent_default()
        self.dismiss(event.path)


class FolderBrowser(_ClosesOnce, SelectDirectory):
    def _input_bar(self) -> ComposeResult:
        yield CurrentDirectory(markup=False)
