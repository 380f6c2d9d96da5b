"""The start screen: unsaved, recent and new lists, and the examples."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.screen import Screen

from listbuilder.catalog import Catalog, finding
from listbuilder.intake.opening import CheckSettings
from listbuilder.names import join_words
from listbuilder.numbers import show_number
from listbuilder.problems import FileError
from listbuilder.storage.folders import recent_lists
from listbuilder.storage.sources import installed_games
from listbuilder.tui.background import ShouldStop, in_background
from listbuilder.tui.bars import Bar, key_line, verdict_of
from listbuilder.tui.dialogs import tell_failure
from listbuilder.tui.paths import shown_path
from listbuilder.tui.row import Row, heading
from listbuilder.tui.rows import Rows
from listbuilder.validator import Report

if TYPE_CHECKING:
    from listbuilder.tui.app import ListBuilder

_FOOTER = ("new", "open", "paste", "switch_theme", "quit", "help", "menu")


class Start(Screen[None]):
    AUTO_FOCUS = "Rows"
    app: "ListBuilder"

    def __init__(self) -> None:
        super().__init__()
        self.rows = Rows(id="start")
        self._recent = recent_lists()
        self._examples = [path for main in finding.installed_files() for path in finding.example_files(main)]
        self._reports: dict[Path, Report | None] = {}

    def compose(self) -> ComposeResult:
        with Vertical(id="middle"):
            name = Content.assemble(("listbuilder", "bold $primary"), ("  Build, check and print army lists", "$quiet"))
            yield Bar("masthead", name)
            yield self.rows
        yield Bar("keys", key_line(_FOOTER, self.app.size.width))

    def on_mount(self) -> None:
        self.update()
        self.call_after_refresh(in_background, self, "verdicts", self._check_lists, self._show_verdicts, can_wait=True)

    def on_screen_resume(self) -> None:
        self.update()

    def update(self) -> None:
        app = self.app
        actions = [
            Row("New list…", "new", "strong", "+", "button", value="ctrl+n", choose=app.action_new),
            Row("Open a file…", "open", "strong", "›", "button", value="ctrl+o", choose=app.action_open),
            Row("Paste a list…", "paste", "strong", "»", "button", value="ctrl+v", choose=app.action_paste),
        ]
        unsaved = [
            Row(draft.title, draft.file, mark="●", mark_tone="warning", value=f"{draft.time:%Y-%m-%d %H:%M}")
            for draft in app.abandoned
        ]
        for row, draft in zip(unsaved, app.abandoned, strict=True):
            row.choose = partial(app.offer_draft, draft)
        sections = {
            "Not saved": unsaved,
            "Recent": [self._list_row(path, shown_path(path)) for path in self._recent],
            "Examples": [self._list_row(path, "") for path in self._examples],
        }
        self.rows.show(
            actions + [row for title, rows in sections.items() if rows for row in (Row(""), heading(title), *rows)]
        )

    def _list_row(self, path: Path, detail: str) -> Row:
        row = Row(path.stem, (path, detail), detail=detail, value_width=15, choose=partial(self.app.open, path))
        if report := self._reports.get(path):
            row.flag_tone, verdict = verdict_of(report)
            game = report.catalog.name.local(report.language)
            row.label = f"{report.roster.name or path.stem} · {game}"
            spent = (
                f"{report.gauges[0].figures().replace(' ', '')} {report.catalog.resource.name.local(report.language)}"
            )
            row.flag, row.value = f"{verdict.lower():<9}", spent
        elif path in self._reports:
            row.flag = "✗ unreadable"
        return row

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
        self.update()


def game_rows(app: "ListBuilder", choose: Callable[[Catalog], object]) -> list[Row]:
    games, errors = installed_games()
    language = app.settings.language
    rows = [
        Row(game.name.local(language), game, "strong", value=_measure(game, language), choose=partial(choose, game))
        for game in games
    ]
    for error in errors:
        source = error.problems[0].source
        explain = partial(tell_failure, app, "This catalog has errors", error)
        rows.append(Row(source.name if source else "A catalog", error, "quiet", flag="✗ has errors", choose=explain))
    return rows


def _measure(game: Catalog, language: str | None) -> str:
    limits = join_words(map(show_number, game.resource.limits), most=4)
    return f"{limits or 'counts'} {game.resource.name.local(language)}"
