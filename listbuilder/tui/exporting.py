"""The export dialog, which offers all that the command `export` does, and the printing that follows it."""

import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from listbuilder.files.writing import safe_stem
from listbuilder.intake.check_settings import CheckSettings
from listbuilder.messages import Joined, Message, Wording
from listbuilder.printing.export_form import export_fields, print_options
from listbuilder.problems import FileError, Source
from listbuilder.storage.folders import lists_folder
from listbuilder.tui.base import BaseApp, ShouldStop
from listbuilder.tui.dialogs import CLOSE, ask, tell_failure
from listbuilder.tui.editor_protocol import EditorProtocol
from listbuilder.tui.paths import FILE_EXISTS, PathForm, browse, file_exists_message, shown_path, usual_folder
from listbuilder.views.forms import Field


class Exporter:
    """Exports one open list. It remembers the last choices, and the files that it may replace without asking."""

    def __init__(self, editor: EditorProtocol) -> None:
        self._editor = editor
        self._last_values: Mapping[str, str] = {}
        self._written: set[Path] = set()

    def show_form(self) -> None:
        def confirm(values: Mapping[str, str]) -> None:
            self._last_values = {id: value for id, value in values.items() if id != "language"}
            path = form.path(values["format"])
            start = partial(self._export, path, values, form.other_lists(values["others"]))
            if os.path.isfile(path) and path not in self._written:
                answers = (Message("Replace it"), start), (Message("Choose another name…"), self.show_form)
                ask(self._editor.app, FILE_EXISTS, file_exists_message(path), *answers)
            else:
                start()

        form = _ExportForm(self._editor, self._last_values, confirm)
        self._editor.app.push_screen(form)

    def _export(self, path: Path, values: Mapping[str, str], other_lists: list[Path]) -> None:
        app, document = self._editor.app, self._editor.document
        rules, folder, roster = document.settings, document.file.folder, document.roster
        if folder:  # An exported TOML file names its catalog by a path that starts from the list's source.
            roster = replace(roster, source=Source(str(folder / path.name)))
        is_translated = values["language"] != (document.report.language or "en")
        language = values["language"] if is_translated else rules.language
        options = print_options(values)
        warnings: list[Wording] = []

        def write(_: ShouldStop) -> Path | FileError:
            from listbuilder.printing.exporting import export_reports  # It is slow to import.

            settings = CheckSettings(rules.catalog, rules.limit, language, rules.allows_friendly)
            try:
                reports = [settings.check(roster, folder), *map(settings.open, other_lists)]
                return export_reports(reports, path, options, warn=warnings.append)
            except FileError as error:
                return error

        app.say(Message("Exporting {file}…", file=path.name), seconds=60)
        app.in_background(app, f"export {path}", write, partial(self._tell_result, warnings))

    def _tell_result(self, warnings: list[Wording], written: Path | FileError) -> None:
        app = self._editor.app
        app.clear_notifications()
        if isinstance(written, FileError):
            tell_failure(app, Message("Not exported"), written)
            return
        self._written.add(written)
        message = Joined("\n\n", [Message("It is in {path}", path=shown_path(written)), *warnings])
        open_file = Message("Open it"), partial(_launch, app, written)
        open_folder = Message("Open its folder"), partial(_launch, app, written.parent)
        ask(app, Message("Exported"), message, open_file, open_folder, (CLOSE, None))


class _ExportForm(PathForm):
    def __init__(
        self, editor: EditorProtocol, last: Mapping[str, str], done: Callable[[Mapping[str, str]], object]
    ) -> None:
        document, words = editor.document, editor.app.words
        self._document = document

        others_help = Message("Their files, with ; between them. While you are here, ctrl+o adds one.")
        before, after = export_fields(document.report, last)
        after.append(Field("others", words(Message("Add other lists")), last.get("others", ""), words(others_help)))
        proposed = document.file.path or lists_folder() / f"{safe_stem(document.title)}.toml"
        super().__init__(Message("Export"), proposed, done, before, after)

    def other_lists(self, typed: str) -> list[Path]:
        names = filter(None, map(str.strip, typed.split(";")))
        return [usual_folder(self._document) / os.path.expanduser(name) for name in names]

    def find_error(self, field: str, text: str) -> str | None:
        if field == "others" and (gone := [path for path in self.other_lists(text) if not os.path.isfile(path)]):
            return self.app.words(Message("There is no file {path}.", path=shown_path(gone[0])))
        if field == "file" and self._would_replace_a_list():
            return self.app.words(Message("That is the file of a list that you are exporting. Choose another name."))
        return super().find_error(field, text)

    def action_browse(self) -> None:
        def add(path: Path) -> None:
            self.fill("others", "; ".join(filter(None, (self.values["others"], shown_path(path)))))

        if self.focused is self.inputs["others"]:
            browse(self.app, Message("Add other lists"), usual_folder(self._document), add)
        else:
            super().action_browse()

    def _would_replace_a_list(self) -> bool:
        inputs = [
            self._document.file.path,
            self._document.report.catalog.path,
            *self.other_lists(self.values["others"]),
        ]
        target = os.path.realpath(self.path(self.values["format"]))
        return any(os.path.realpath(path) == target for path in inputs if path)


def _launch(app: BaseApp, path: Path) -> None:
    """Opens a file or a folder with the system's program for it."""

    def finished(status: int) -> None:
        if status:
            app.say(Message("No program here opens {path}", path=shown_path(path)))

    app.in_background(app, "launch", lambda _: click.launch(str(path)), finished)
