"""The dialog with one unit's odds. The main screen imports this module only when it is needed."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from rich.cells import cell_len, set_cell_size
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from listbuilder.files.decoding import clean_line
from listbuilder.messages import Layout, Message, capitalize
from listbuilder.problems import FileError
from listbuilder.tui.base import BaseApp
from listbuilder.tui.dialogs import CLOSE_BUTTON, Dialog, tell_failure
from listbuilder.tui.forms import Form
from listbuilder.tui.keys import bindings
from listbuilder.validator import Fielded, Report
from listbuilder.views.odds import NO_ATTACKS, AttackView, OddsTable
from listbuilder.views.odds_dialog import ODDS, UnitOddsView, setting_error, settings_form, unit_odds_view

_BAR_WIDTH = 24


def show_odds(app: BaseApp, report: Report, unit: Fielded, typed: dict[str, str]) -> None:
    """`typed` holds the settings. The dialog changes it, so that they stay for the next unit."""
    if not report.catalog.has_attacks:
        app.say(capitalize(app.words(NO_ATTACKS)))
        return
    try:
        app.push_screen(OddsDialog(report, unit, typed, unit_odds_view(report, unit, typed)))
    except FileError as error:
        tell_failure(app, ODDS, error)


class OddsDialog(Dialog):
    BINDINGS = bindings({"cancel": "o,q,enter", "settings": "s"})
    AUTO_FOCUS = "#fields"

    def __init__(self, report: Report, unit: Fielded, typed: dict[str, str], view: UnitOddsView) -> None:
        super().__init__(Layout("{odds}: {unit}", odds=ODDS, unit=view.table.units[0].title))
        self._report, self._unit, self._typed, self._view = report, unit, typed, view
        # Translators: a button that sets the distance, cover and the like for an attack.
        settings = [("s", Message("Situation"), "settings")] if view.has_settings else []
        self.buttons = (*settings, CLOSE_BUTTON)

    def body(self) -> ComposeResult:
        details = (line for attack in self._view.attacks for line in _attack_lines(attack))
        with VerticalScroll(id="fields"):
            yield Static(Content("\n").join([*_summary_lines(self._view.table), *details]))

    def action_settings(self) -> None:
        if self._view.has_settings:
            form = settings_form(self._report, self._typed)
            self.app.push_screen(Form(form, partial(setting_error, self._report), self._show_with))

    def _show_with(self, typed: Mapping[str, str]) -> None:
        self._typed.update(typed)
        self.close(partial(show_odds, self.app, self._report, self._unit, self._typed))


def _summary_lines(table: OddsTable) -> Iterator[Content]:
    """Yields a line for each attack on each target, which stays narrow however many attacks there are."""
    unit = table.units[0]
    yield from (_text(capitalize(note), "$quiet") for note in (table.settings, unit.note) if note)
    cells = [(row[0].target if index == 0 else "", cell) for row in unit.rows for index, cell in enumerate(row)]
    columns = _columns([(target, cell.attack, cell.summary) for target, cell in cells])
    for (target, attack, summary), (_, cell) in zip(columns, cells, strict=True):
        yield Content.assemble(
            (target, "bold"), attack, (summary.rstrip(), "$accent" if cell.is_possible else "$quiet")
        )


def _attack_lines(attack: AttackView) -> Iterator[Content]:
    yield from (Content(""), _text(attack.title, "bold $primary"))
    yield from (_text(note, "$quiet") for note in attack.notes)
    yield from (Content.assemble((name, "$quiet"), value.rstrip()) for name, value in _columns(attack.steps))
    for chart in attack.charts:
        yield _text(chart.title, "bold")
        rows = [(bar.label, bar.percent, "█" * round(bar.chance * _BAR_WIDTH), bar.at_least) for bar in chart.bars]
        for label, percent, bar, at_least in _columns(rows):
            yield Content.assemble("  ", label, percent, (bar, "$accent"), (at_least.rstrip(), "$quiet"))


def _text(text: str, style: str) -> Content:
    return Content.styled(clean_line(text), style)


def _columns(rows: Sequence[Sequence[str]]) -> list[list[str]]:
    """Pads each cell to the width of its column."""
    cells = [list(map(clean_line, row)) for row in rows]
    widths = [max(map(cell_len, column)) + 2 for column in zip(*cells, strict=True)]
    return [[set_cell_size(cell, width) for cell, width in zip(row, widths, strict=True)] for row in cells]
