"""What the editor shows of one unit's odds against the typical targets, and the form for their settings."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from listbuilder.catalog.attacks import Setting
from listbuilder.messages import Message, Wording, capitalize, local
from listbuilder.odds import Settings, calculator_for, matchups, read_setting, typical_targets
from listbuilder.problems import FileError
from listbuilder.validator import Fielded, Report
from listbuilder.views.forms import Field, FormView
from listbuilder.views.odds import AttackView, OddsTable, attack_view, describe_unit, odds_table

# Translators: the chances of what a unit's attacks will do.
ODDS = Message("Odds")
_MOST_OWN_TARGETS = 5  # Without typical targets, this many of the list's own units stand in.


class UnitOddsView(NamedTuple):
    table: OddsTable  # It has one unit.
    attacks: Sequence[AttackView]  # These are the attacks that can be made, or that have a problem.
    has_settings: bool


def unit_odds_view(
    report: Report, unit: Fielded, typed: Mapping[str, str], opponents: Sequence[Fielded] = ()
) -> UnitOddsView:
    """`typed` are valid values of `settings_form`, and any `opponents` take the place of the typical targets.

    Raises `FileError` if the catalog's attacks have errors.
    """
    calculator, language = calculator_for(report.catalog), report.language
    targets: list[tuple[Wording, Fielded]] = [(describe_unit(one), one) for one in opponents]
    targets = targets or [(one.target.name, one.unit) for one in typical_targets(report.catalog)]
    targets = targets or [(describe_unit(one), one) for one in report.units[:_MOST_OWN_TARGETS]]
    names = {position: name for position, (name, _) in enumerate(targets)}
    enemies = {position: enemy for position, (_, enemy) in enumerate(targets)}
    attacks = list(calculator.rules.attacks.values())
    found = matchups(calculator, {0: unit}, enemies, attacks, _settings(calculator.rules.settings, typed))
    details = [
        attack_view(calculator, odds, names[matchup.target], language)
        for matchup in found
        for odds in matchup.odds
        if not odds.refusal and (odds.attack.reads_enemy or matchup.target == 0)
    ]
    table = odds_table(calculator, found, {0: describe_unit(unit)}, names, language)
    return UnitOddsView(table, details, bool(calculator.rules.settings))


def settings_form(report: Report, typed: Mapping[str, str]) -> FormView:
    """Returns a field for each setting. One that is left empty has its default."""
    language = report.language

    def field(setting: Setting) -> Field:
        label, value = setting.name.local(language), typed.get(setting.id, "")
        if setting.type == "yes-no":
            return Field(
                setting.id, label, typed.get(setting.id, "on" if setting.default.constant else ""), kind="switch"
            )
        if setting.type == "word":
            choices = tuple((id, word.name.local(language)) for id, word in setting.values.items())
            return Field(setting.id, label, value or str(setting.default.constant), kind="choice", choices=choices)
        return Field(setting.id, label, value, Message("Leave it empty for the usual value.").local(language))

    return FormView(ODDS.local(language), tuple(map(field, calculator_for(report.catalog).rules.settings.values())))


def setting_error(report: Report, field: str, text: str) -> str | None:
    try:
        _settings(calculator_for(report.catalog).rules.settings, {field: text})
    except FileError as error:
        return capitalize(local(error.problems[0].wording, report.language))
    return None


def _settings(known: Mapping[str, Setting], typed: Mapping[str, str]) -> Settings:
    """A switch that is off holds no text, and so does any other field that is to have its default."""
    given = ((known[id], text.strip()) for id, text in typed.items() if id in known)
    return {one.id: read_setting(one, text or "no") for one, text in given if text or one.type == "yes-no"}
