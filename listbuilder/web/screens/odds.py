"""The dialog with one unit's odds, against the game's typical targets or the units of an opponent."""

from collections.abc import Sequence
from functools import partial

from listbuilder.messages import Layout, Message, capitalize
from listbuilder.validator import Fielded, Report
from listbuilder.views.odds import AttackView, Chart, OddsCell
from listbuilder.views.odds_dialog import ODDS, setting_error, settings_form, unit_odds_view
from listbuilder.web.dialogs import Values, show_form
from listbuilder.web.elements import Element, el
from listbuilder.web.icons import icon
from listbuilder.web.tab import DialogContent, Tab
from listbuilder.web.verdicts import share_bar
from listbuilder.web.widgets import button, note, section


class _Situations(dict[str, dict[str, str]]):
    """This keeps the settings of each game's odds as they were typed, so that they stay for the next unit."""


def show_odds(tab: Tab, report: Report, unit: Fielded, enemies: Sequence[Fielded] = ()) -> None:
    typed = tab.state(_Situations).setdefault(report.catalog.id, {})
    view = unit_odds_view(report, unit, typed, enemies)
    own = view.table.units[0]

    def change(values: Values) -> None:
        typed.update(values)
        show_odds(tab, report, unit, enemies)

    def ask() -> None:
        show_form(tab, settings_form(report, typed), change, partial(setting_error, report), Message("OK"))

    body = [
        [note(capitalize(text)) for text in (view.table.settings, own.note)],
        el("ul.rows", map(_target, own.rows)) if own.rows else None,
        section(Message("Details"), el("div.rows", map(_attack, view.attacks))) if view.attacks else None,
    ]
    situation = button(Message("Situation"), ask, "settings") if view.has_settings else None
    tab.show(lambda: DialogContent(Layout("{odds}: {unit}", odds=ODDS, unit=own.title), body, situation))


def _target(cells: Sequence[OddsCell]) -> Element:
    lines = [
        el(
            f"div.chance.{'' if cell.is_possible else 'impossible'}",
            el("span", cell.attack),
            el("b", cell.summary),
            None if cell.harm is None else share_bar(cell.harm),
        )
        for cell in cells
    ]
    return el("li.target", el("h3", cells[0].target), lines)


def _attack(attack: AttackView) -> Element:
    steps = el("dl.steps", [el("div", el("dt", name), el("dd", value)) for name, value in attack.steps])
    inside = el("div", map(note, attack.notes), steps if attack.steps else None, map(_chart, attack.charts))
    return el("details", el("summary", icon("next"), attack.title), inside)


def _chart(chart: Chart) -> Element:
    bars = [
        el("div", el("span", bar.label), share_bar(bar.chance), el("b", bar.percent), el("i", bar.at_least))
        for bar in chart.bars
    ]
    return el("div.chart", el("h3", chart.title), bars)
