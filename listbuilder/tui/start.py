"""The start screen, with unsaved lists, recent lists and the examples."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from listbuilder.catalog import finding
from listbuilder.intake.check_settings import CheckSettings
from listbuilder.messages import Message
from listbuilder.problems import FileError
from listbuilder.storage.drafts import Draft
from listbuilder.storage.folders import recent_lists
from listbuilder.tui.bars import VERDICT_STATUSES, TextBar
from listbuilder.tui.base import ShouldStop
from listbuilder.tui.dialogs import Callback, MenuItem
from listbuilder.tui.footer import MainScreen, ShortcutFooter
from listbuilder.tui.keys import APP_SHORTCUTS
from listbuilder.tui.paths import shown_path
from listbuilder.tui.row_list import RowList
from listbuilder.validator import Report
from listbuilder.views.card import with_dots
from listbuilder.views.rows import ViewRow, heading
from listbuilder.views.summary import gauge_views, verdict_view


class Start(MainScreen):
    AUTO_FOCUS = "RowList"
    FOOTER_ACTIONS = ("new", "open", "paste", "quit", "switch_theme")

    def __init__(
        self,
        find_drafts: Callable[[], Sequence[Draft]],
        offer_draft: Callable[[Draft], object],
        open_list: Callable[[Path], object],
    ) -> None:
        super().__init__()
        self._find_drafts, self._offer_draft, self._open_list = find_drafts, offer_draft, open_list
        self._row_list = RowList(self._use, id="start")
        self._row_callbacks: dict[object, Callback | None] = {}
        self._recent = recent_lists()
        self._examples = [path for main in finding.installed_files() for path in finding.example_files(main)]
        self._reports: dict[Path, Report | None] = {}  # None stands for a list that cannot be read.

    def compose(self) -> ComposeResult:
        purpose = self.app.words(Message("Build, check and print army lists"))
        with Vertical(id="middle"):
            yield TextBar("masthead", Content.assemble(("listbuilder  ", "bold $primary"), (purpose, "$quiet")))
            yield self._row_list
        yield ShortcutFooter()

    def on_mount(self) -> None:
        self._show_rows()
        self.app.in_background(self, "verdicts", self._check_lists, self._show_verdicts)

    def on_screen_resume(self) -> None:
        self._show_rows()

    def _use(self, row: ViewRow, field: str) -> None:
        if field == "choose" and (callback := self._row_callbacks[row.key]):
            callback()

    def _show_rows(self) -> None:
        words = self.app.words
        items: list[MenuItem] = [
            (
                ViewRow(words(shortcut.description), (shortcut.action,), "button", value=shortcut.key_label),
                getattr(self.app, f"action_{shortcut.action}"),
            )
            for shortcut in APP_SHORTCUTS
            if shortcut.action in ("new", "open", "paste")
        ]
        sections = {
            Message("Not saved"): [self._draft_item(draft) for draft in self._find_drafts()],
            Message("Recent"): [self._list_item(path, shown_path(path)) for path in self._recent],
            Message("Examples"): [self._list_item(path, "") for path in self._examples],
        }
        for title, section in sections.items():
            if section:
                items += [(ViewRow(""), None), (heading(words(title)), None), *section]
        self._row_callbacks = {row.key: callback for row, callback in items}
        self._row_list.show([row for row, _ in items])

    def _draft_item(self, draft: Draft) -> MenuItem:
        title = draft.list_file.title(draft.roster, self.app.language)
        row = ViewRow(title, (str(draft.file),), "problem", status="warning", value=f"{draft.time:%Y-%m-%d %H:%M}")
        return row, partial(self._offer_draft, draft)

    def _list_item(self, path: Path, detail: str) -> MenuItem:
        words, label, status, value = self.app.words, path.stem, None, ""
        if report := self._reports.get(path):
            verdict = verdict_view(report, self.app.language or "en")
            label = with_dots(report.roster.name or path.stem, words(report.catalog.name))
            spent = f"{gauge_views(report)[0].figures} {words(report.catalog.resource.name)}"
            status, value = VERDICT_STATUSES.get(verdict.state), with_dots(spent, verdict.label.lower())
        elif path in self._reports:
            status, value = "error", words(Message("cannot be read"))
        row = ViewRow(
            label, (str(path), detail), "problem" if status else "item", status=status, value=value, detail=detail
        )
        return row, partial(self._open_list, path)

    def _check_lists(self, should_stop: ShouldStop) -> dict[Path, Report | None]:
        reports: dict[Path, Report | None] = {}
        for path in (*self._recent, *self._examples):
            try:
                if not should_stop():
                    reports[path] = (self.app.settings if path in self._recent else CheckSettings()).open(path)
            except FileError:
                reports[path] = None
        return reports

    def _show_verdicts(self, reports: dict[Path, Report | None]) -> None:
        self._reports = reports
        self._show_rows()
