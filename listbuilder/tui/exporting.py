"""The export dialog, and the printing that follows it in the background."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import click

from listbuilder.files.writing import safe_stem
from listbuilder.printing.options import CardSize, PrintOptions
from listbuilder.problems import FileError
from listbuilder.storage.folders import lists_folder
from listbuilder.tui.background import ShouldStop, in_background
from listbuilder.tui.dialogs import Answers, question, tell_failure
from listbuilder.tui.forms import Field
from listbuilder.tui.paths import PathForm, shown_path

if TYPE_CHECKING:
    from listbuilder.tui.editor import Editor

_FORMATS = {".pdf": "PDF", ".html": "Web page", ".md": "Markdown", ".txt": "Text"}
_PAPERS = {"a4": "A4", "letter": "Letter"}
_CARDS = {size: size.title() for size in get_args(CardSize)}


class ExportForm(PathForm):
    def __init__(self, editor: "Editor") -> None:
        self._editor, document, last = editor, editor.document, editor.app.last_export
        fields = [
            Field(id, id.title(), last.get(id, ""), help, choices=choices)
            for id, choices, help in (
                ("format", _FORMATS, "A PDF also holds the list itself, so it can be checked and opened again."),
                ("paper", _PAPERS, "For a PDF or a web page."),
                ("cards", _CARDS, "The size of the units' cards."),
            )
        ]
        path = document.filing.path or lists_folder() / f"{safe_stem(document.title)}.toml"
        super().__init__("Export", fields, path, self._confirm)

    def _confirm(self, values: Mapping[str, Any]) -> None:
        editor, path = self._editor, self.path(values["format"])
        editor.app.last_export = dict(values)
        start = partial(_export, editor, path, PrintOptions(paper=values["paper"], cards=values["cards"]))
        if path not in editor.exported and editor.document.would_overwrite(path):
            answers: Answers = {"Replace it": start, "Choose another name…": editor.action_export}
            editor.app.push_screen(question("The file exists", f"There is already a file {shown_path(path)}.", answers))
        else:
            start()


def _export(editor: "Editor", path: Path, options: PrintOptions) -> None:
    app, report = editor.app, editor.report

    def write(_: ShouldStop) -> Path | FileError:
        from listbuilder.printing.exporting import export_reports  # Slow to import.

        try:
            return export_reports([report], path, options)
        except FileError as error:
            return error

    def tell(written: Path | FileError) -> None:
        app.clear_notifications()
        if isinstance(written, FileError):
            tell_failure(app, "Not exported", written)
            return
        editor.exported.add(written)
        message = f"It is in {shown_path(written)}"
        if written.suffix != path.suffix:
            from listbuilder.printing.engines import install_advice

            message += f"\n\n{install_advice()}"
        answers = {"Open it": partial(launch, written), "Open its folder": partial(launch, written.parent)}
        app.push_screen(question("Exported", message, {**answers, "Close": None}))

    def launch(target: Path) -> None:
        def opened(status: int) -> None:
            if status:
                app.say(f"No program here opens {shown_path(target)}")

        in_background(app, "launch", lambda _: click.launch(str(target)), opened)

    app.say(f"Exporting {path.name}…", seconds=60)
    in_background(app, f"export {path}", write, tell)
