"""What `listbuilder catalog show` prints for BattleScribe data, which is too large to show all at once."""

from itertools import groupby

import click

from listbuilder.authoring.battlescribe.price_list import PricedUnit, find_faction, priced_units
from listbuilder.authoring.overview_json import summary_json
from listbuilder.catalog.battlescribe.game import Game
from listbuilder.catalog.model import THE_LIST, Catalog
from listbuilder.cli.progress import ProgressLine
from listbuilder.cli.terminal import print_json, print_table, say, styled
from listbuilder.messages import Message, Wording, capitalize
from listbuilder.numbers import Number, show_number

_LEAST_STEPS_SHOWN = 50
# Translators: A note beside a unit that the game's data hides until the list has something else.
_HIDDEN = Message("only in some lists")


def show_battlescribe(
    game: Catalog, typed: str | None, limit: Number | None, language: str | None, as_json: bool
) -> None:
    """Prints one faction's units and prices, or else the game's factions and forces."""
    assert isinstance(game, Game)
    faction = find_faction(game, typed)
    with ProgressLine(least_steps=_LEAST_STEPS_SHOWN) as progress:
        units = priced_units(game, faction, limit, progress) if faction else []
    if as_json:
        print_json(
            catalog=summary_json(game, language),
            factions=list(game.factions),
            forces=list(game.forces),
            faction=faction and faction.id,
            units=[unit.to_json() for unit in units],
        )
        return
    click.echo(styled(f"{game.name} {game.version}".strip(), bold=True))
    if faction:
        say(Message("Units of {faction}", faction=faction.name))
        _print_units(game, units)
        say()
        say(Message("Each price is that of the unit with its defaults. The editor shows its options."))
        return
    forces = [(kind.id, "" if THE_LIST in kind.within else Message("within another")) for kind in game.forces.values()]
    factions = [(one.id, one.faction.file.revision) for one in game.factions.values()]
    for header, rows in (((Message("Forces"), ""), forces), ((Message("Faction"), Message("Version")), factions)):
        say()
        print_table([header, *rows], has_header=True)
    say()
    say(Message('For units and prices, add a faction, as in: --faction "{name}"', name=factions[0][0]))


def _print_units(game: Game, units: list[PricedUnit]) -> None:
    used = [one for id, one in game.resources.items() if not one.is_hidden and any(u.unit.totals[id] for u in units)]
    rows: list[list[Wording]] = [[Message("Name"), Message("Models"), *(capitalize(one.name) for one in used), ""]]
    for category, members in groupby(units, lambda one: one.unit.category):
        rows.append([category.name if category else Message("Other"), "", *("" for _ in used), ""])
        for unit, is_on_offer in ((one.unit, one.is_on_offer) for one in members):
            figures = (
                show_number(number) if number else ""
                for number in (unit.models, *(unit.totals[one.id] for one in used))
            )
            rows.append([f"· {unit.selection.id}", *figures, "" if is_on_offer else _HIDDEN])
    print_table(rows, "  ", has_header=True)
