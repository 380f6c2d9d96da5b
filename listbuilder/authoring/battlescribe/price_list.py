"""Prices each unit of a faction as a player would get it: with its defaults, alone in a force."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from listbuilder.catalog.battlescribe.game import FactionEntry, ForceKind, Game
from listbuilder.catalog.model import THE_LIST, Catalog, Entry
from listbuilder.editing.defaults import with_defaults
from listbuilder.messages import Message, local
from listbuilder.numbers import Number, plain_number
from listbuilder.printing.progress import Progress, counted, ignore_progress
from listbuilder.problems import FileError, Problem
from listbuilder.roster import Roster, Selection
from listbuilder.validator import Fielded, Report, check
from listbuilder.views.card import Card
from listbuilder.views.card.building import unit_card


class PricedUnit(NamedTuple):
    """One unit of a faction, with its defaults."""

    report: Report  # This is of a list that holds nothing else.
    is_on_offer: bool  # Otherwise the data hides it from such a list.

    @property
    def unit(self) -> Fielded:
        return self.report.units[0]

    def to_json(self) -> dict[str, Any]:
        unit = self.unit
        return {
            "id": unit.selection.id,
            "name": local(unit.kind, None),
            "category": str(unit.category.name) if unit.category else None,
            "models": unit.models,
            "cost": {id: plain_number(amount) for id, amount in unit.totals.items()},
            "on_offer": self.is_on_offer,
        }


def faction_cards(game: Catalog, typed: str | None, language: str | None, progress: Progress) -> list[Card] | None:
    """Returns a card for each unit of a faction of BattleScribe data, or None if there is no such faction to print."""
    if not (isinstance(game, Game) and (faction := find_faction(game, typed))):
        return None
    reports = (check(one.report.roster, game, language=language) for one in priced_units(game, faction, None, progress))
    return [unit_card(one, one.units[0]) for one in reports if one.units[0].models or one.units[0].line_total]


def find_faction(game: Game, typed: str | None) -> FactionEntry | None:
    """Returns the faction of this name. With no name, it returns the game's only one, or else None."""
    if not typed:
        return next(iter(game.factions.values())) if len(game.factions) == 1 else None
    if faction := game.factions.find(typed):
        return faction
    wording = Message('{game} has no faction "{name}"', game=game.name, name=typed)
    raise FileError(Problem("unknown-option", wording, advice=game.factions.advise(typed)))


def priced_units(
    game: Game, faction: FactionEntry, limit: Number | None = None, progress: Progress = ignore_progress
) -> list[PricedUnit]:
    """Returns the faction's units by category and name. Raises `FileError` if its catalogue cannot be read."""
    entries = list(game.menus.of(faction.faction).index.values())
    empty = list(_empty_forces(game, faction, limit))
    priced = [
        _priced(entry, empty) for entry in counted(entries if empty else [], Message("Pricing the units"), progress)
    ]
    order: dict[object, int] = {tag: number for number, tag in enumerate(game.tags.values())}
    return sorted(priced, key=lambda one: (order.get(one.unit.category, len(order)), one.unit.selection.id))


def _empty_forces(game: Game, faction: FactionEntry, limit: Number | None) -> Iterator[Report]:
    """Yields a list for each of the faction's forces and for those that they can hold. That force is its last."""
    ids = {force.id for force in faction.faction.forces}
    kinds = [kind for kind in game.forces.values() if isinstance(kind, ForceKind)]
    outermost = [kind for kind in kinds if THE_LIST in kind.within and kind.definition.id in ids]
    frames: list[tuple[Entry, ...]] = [(kind,) for kind in sorted(outermost, key=lambda one: one.definition.is_hidden)]
    frames += [(*outer, kind) for kind in kinds for outer in [one for one in frames if one[0].id in kind.within][:1]]
    for frame in frames:
        forces = tuple(
            Selection(id=kind.id, name=str(at), within=str(at - 1) if at else None, options=(Selection(id=faction.id),))
            for at, kind in enumerate(frame)
        )
        yield check(Roster(forces=forces, limit=limit), game)


def _priced(entry: Entry, empty: list[Report]) -> PricedUnit:
    home = next((report for report in empty if report.forces[-1].offers(entry)), None)
    report = home or empty[0]
    roster = replace(report.roster, units=(Selection(id=entry.plain_id, within=report.roster.forces[-1].name),))
    return PricedUnit(check(with_defaults(report, roster, ("units", 0)), report.catalog), home is not None)
