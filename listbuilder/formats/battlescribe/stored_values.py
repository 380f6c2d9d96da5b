"""Tells where the prices, names and profiles that a roster stores are not those that the data gives."""

from collections.abc import Iterable, Iterator, Mapping

from listbuilder.catalog.battlescribe.elements import DataElement
from listbuilder.catalog.battlescribe.game import Game
from listbuilder.catalog.battlescribe.rules import number_in
from listbuilder.files.decoding import clean_line
from listbuilder.messages import Message, Wording, all_of, local
from listbuilder.names import fold
from listbuilder.numbers import Number
from listbuilder.problems import Address, Place, Problem
from listbuilder.roster import Roster
from listbuilder.validator import Fielded, check

_TOLERANCE = 0.01  # The programs store fractions as they print them.
_MOST_NAMED = 5


def stored_differences(
    roster: Roster, game: Game, root: DataElement, elements: Mapping[Address, DataElement]
) -> list[Problem]:
    """Returns a warning for each unit whose stored price is wrong, and one for all wrong names and profiles."""
    report = check(roster, game)
    if not report.root.is_priced:  # Something that is not known would make much else differ.
        return []
    problems: list[Problem] = []
    changed: dict[Address, Wording] = {}
    states_prices = any(element.children("costs") for element in elements.values())
    for unit in report.units:
        nodes = [unit, *unit.walk()]
        for id, resource in game.resources.items() if states_prices else ():
            stored = [_costs(elements[node.address]).get(id, 0) for node in nodes]
            if _differ(sum(stored), unit.line_totals[id]):
                stated, actual = sum(stored), resource.amount(unit.line_totals[id])
                wording = Message(
                    "{selection} is stated as {stated}, but comes to {actual}",
                    selection=unit.title,
                    stated=stated,
                    actual=actual,
                )
                problems.append(_price_warning(wording, unit.address, unit.line_totals[id], stated))
        changed |= {node.address: fact for node in nodes for fact in _other_words(node, elements[node.address])}
    for id, stated in _costs(root).items() if not problems else ():
        if id in game.resources and _differ(stated, report.totals[id]):
            actual = game.resources[id].amount(report.totals[id])
            wording = Message("the list is stated as {stated}, but comes to {actual}", stated=stated, actual=actual)
            problems.append(_price_warning(wording, (), report.totals[id], stated))
    if changed:
        facts = all_of(dict.fromkeys(changed.values()), _MOST_NAMED)
        wording = Message("the roster differs from the data: {facts}", facts=facts)
        advice = Message("play from a new printout; the data decides")
        problems.append(Problem("stored-text", wording, "warning", advice, places=(Place(next(iter(changed))),)))
    return problems


def differing_profiles(node: Fielded, element: DataElement) -> list[str]:
    """Returns the names of the stored profiles that the selection does not have with those very values."""
    stored = [one for one in element.children("profiles") if not one.flag("hidden")]
    actual = [(fold(one.name), _cells(map(str, one.stats.values()))) for one in node.profiles] if stored else []

    def is_actual(profile: DataElement) -> bool:
        """BattleScribe adds, in brackets after the name, what changed a profile."""
        name = fold(clean_line(profile.get("name")))
        cells = _cells(cell.text() for cell in profile.children("characteristics"))
        return any(cells == values and (name == own or name.startswith(f"{own}(")) for own, values in actual)

    return [clean_line(one.get("name")) for one in stored if not is_actual(one)]


def _cells(texts: Iterable[str]) -> list[str]:
    """Puts values into a form that the order of the columns, empty cells and spacing make no difference to."""
    return sorted(filter(None, ("".join(clean_line(text).split()) for text in texts)))


def _other_words(node: Fielded, element: DataElement) -> Iterator[Wording]:
    stored = clean_line(element.get("name"))
    if stored and fold(stored) != fold(local(node.kind, None)):
        yield Message('"{stored}" is {actual}', stored=stored, actual=node.kind)
    elif names := differing_profiles(node, element):
        yield Message("{selection} has another profile for {name}", selection=node.kind, name=names[0])


def _price_warning(wording: Wording, address: Address, actual: Number, stated: Number) -> Problem:
    advice = Message("the true price decides the verdict; the data may have changed since the roster was saved")
    return Problem("price-mismatch", wording, "warning", advice, actual, stated, places=(Place(address),))


def _costs(element: DataElement) -> dict[str, Number]:
    return {cost.get("typeId"): number_in(cost.get("value")) or 0 for cost in element.children("costs")}


def _differ(stored: Number, actual: Number) -> bool:
    return abs(float(stored - actual)) > _TOLERANCE
