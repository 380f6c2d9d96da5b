"""The `odds` command."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from listbuilder.catalog.model import Index, Item, Named
from listbuilder.cli.options import format_option, rules_options, settings_for
from listbuilder.cli.terminal import print_json, print_problems, print_table, say, styled
from listbuilder.intake.check_settings import CheckSettings
from listbuilder.messages import Layout, Message, Wording
from listbuilder.names import fold
from listbuilder.problems import FileError, Problem, file_error
from listbuilder.validator import Fielded, Report

if TYPE_CHECKING:
    from listbuilder.views.odds import AttackView, OddsTable

_BAR_WIDTH = 30


@click.command("odds")
@click.argument("list_file", metavar="LIST", type=click.Path(path_type=Path))
@click.argument("targets_file", metavar="[TARGETS]", required=False, type=click.Path(path_type=Path))
@click.option("--attack", "attack_ids", metavar="ID", multiple=True, help="Show only this attack.")
@click.option(
    "--set", "assignments", metavar="NAME[=VALUE]", multiple=True, help="Give a setting, such as the distance or cover."
)
@click.option("--unit", metavar="N_OR_NAME", help="Show only this unit of LIST.")
@click.option("--target", metavar="N_OR_NAME", help="Show only this target.")
@rules_options
@format_option()
def command(
    list_file: Path,
    targets_file: Path | None,
    attack_ids: Sequence[str],
    assignments: Sequence[str],
    unit: str | None,
    target: str | None,
    output_format: str,
    **rules: Any,
) -> int:
    """Show the exact odds of each unit against each target.

    The targets are the units of the list TARGETS, or else the game's typical ones. For one unit against one target, it
    shows the chance of every result, and the steps that lead to it.

    \b
    Examples:
      listbuilder odds green.toml
      listbuilder odds green.toml tan.toml --set distance=24 --set cover
      listbuilder odds green.toml tan.toml --unit 1 --target 3
    """
    from listbuilder import odds  # "listbuilder --help" need not wait for these.
    from listbuilder.views import odds as views

    checking = settings_for(**rules)
    report = _open(checking, list_file)
    catalog, language = report.catalog, report.language
    if not catalog.has_attacks:
        advice = Message('its author can add them; "Odds" in the manual shows how')
        raise file_error("no-attacks", str(catalog.path), views.NO_ATTACKS, advice)
    calculator = odds.calculator_for(catalog)
    attacks = list(dict.fromkeys(_find(calculator.rules.attacks, id, "--attack") for id in attack_ids))
    settings = {}
    for name, sign, value in (assignment.partition("=") for assignment in assignments):
        setting = _find(calculator.rules.settings, name.strip(), "--set")
        settings[setting.id] = odds.read_setting(setting, value if sign else None)

    enemies: Sequence[Fielded] = report.units  # A game without typical targets has the list fight itself.
    typical = [] if targets_file else odds.typical_targets(catalog)
    if targets_file:
        same_game = CheckSettings(catalog, checking.limit, checking.language, checking.allows_friendly)
        enemies = _open(same_game, targets_file).units
    elif typical:
        enemies = [one.unit for one in typical]
    unit_names = [views.describe_unit(one) for one in report.units]
    target_names: list[Wording] = [one.target.name for one in typical] or list(map(views.describe_unit, enemies))
    found = odds.matchups(
        calculator,
        _picked(report.units, unit, "--unit"),
        _picked(enemies, target, "--target", [one.target for one in typical]),
        attacks or list(calculator.rules.attacks.values()),
        settings,
    )

    problems = list(dict.fromkeys(one.problem for matchup in found for one in matchup.odds if one.problem))
    if output_format == "json":
        failures = {"problems": [one.in_language(checking.language).to_json() for one in problems]} if problems else {}
        print_json(odds=[item for matchup in found for item in matchup.to_json()], **failures)
    elif len(found) == 1:
        click.echo(styled(unit_names[found[0].attacker], bold=True, language=language))
        for one in found[0].odds:
            _print_attack(views.attack_view(calculator, one, target_names[found[0].target], language))
    else:
        table = views.odds_table(calculator, found, _numbered(unit_names), _numbered(target_names), language)
        _print_table(table)
        say(Message("For every chance of one pair, add --unit and --target with their numbers."), language=language)
    print_problems(problems, to_errors=True, language=language)
    return 2 if problems else 0


def _open(checking: CheckSettings, path: Path) -> Report:
    """Opens a list. It need not be legal, but it must have units of the right game."""
    report = checking.open(path)
    if hopeless := [one for one in report.problems if one.code in ("wrong-catalog", "empty-list", "too-large")]:
        raise FileError(*hopeless)
    if not report.units:
        raise FileError(*report.problems)
    if report.roster.unread or not all(unit.entry and unit.is_known for unit in report.units):
        warning = Message(
            '{file} has mistakes, so some odds are missing; "listbuilder check" shows them', file=str(path)
        )
        say(warning, to_errors=True, language=report.language)
    return report


def _find(among: Index[Item], typed: str, flag: str) -> Item:
    if found := among.find(typed):
        return found
    wording = Message('this game has no "{name}" for {flag}', name=typed, flag=flag)
    raise FileError(Problem("unknown-reference", wording, advice=among.advise(typed)))


def _numbered(names: Sequence[Wording]) -> Mapping[int, Wording]:
    return {index: Layout("{number}. {name}", number=index + 1, name=name) for index, name in enumerate(names)}


def _picked(
    units: Sequence[Fielded], typed: str | None, flag: str, typical: Sequence[Named] = ()
) -> dict[int, Fielded]:
    """Returns by position the units that have this number or name, or with nothing typed all of them."""

    def is_meant(position: int, unit: Fielded) -> bool:
        names = (str(position + 1), unit.selection.name or "", *(unit.entry.spellings if unit.entry else ()))
        as_target = typical[position].spellings if typical else ()
        return typed is None or fold(typed) in map(fold, filter(None, (*names, *as_target)))

    if picked := {position: unit for position, unit in enumerate(units) if is_meant(position, unit)}:
        return picked
    wording = Message('there is no "{name}" for {flag}', name=typed or "", flag=flag)
    advice = Message("give a name, or a number from 1 to {count}", count=len(units))
    raise FileError(Problem("unknown-reference", wording, advice=advice))


def _print_table(table: "OddsTable") -> None:
    if table.settings:
        say(f"{table.settings}\n")
    for unit in table.units:
        click.echo(styled(unit.title, "cyan", bold=True))
        if unit.note:
            say(f"  {unit.note}")
        if unit.rows:
            heading = [table.target_heading, *(cell.attack for cell in unit.rows[0])]
            rows = ([row[0].target, *(cell.summary for cell in row)] for row in unit.rows)
            print_table([heading, *rows], indent="  ", has_header=True)
        say()


def _print_attack(view: "AttackView") -> None:
    click.echo("\n" + styled(view.title, "cyan", bold=True))
    for note in view.notes:
        say(f"  {note}")
    if view.steps:
        say()
        print_table(view.steps, indent="  ")
    for chart in view.charts:
        click.echo("\n  " + styled(chart.title, bold=True))
        rows = ((bar.label, bar.percent, "█" * round(bar.chance * _BAR_WIDTH), bar.at_least) for bar in chart.bars)
        print_table(rows, indent="  ")
