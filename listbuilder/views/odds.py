"""Odds as plain data: a table of units against targets, one attack with its bars, and what an edit would add."""

import math
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from listbuilder.catalog import Catalog
from listbuilder.catalog.attacks import Setting
from listbuilder.catalog.formulas import Value
from listbuilder.messages import Joined, Layout, Message, Plural, Wording, capitalize, local
from listbuilder.numbers import Number
from listbuilder.odds import AttackOdds, Calculator, Distribution, Matchup, calculator_for, typical_targets
from listbuilder.problems import FileError
from listbuilder.validator import Fielded

NO_ATTACKS = Message("this game's catalog describes no attacks, so there are no odds")


class OddsCell(NamedTuple):
    """One attack on one target, in a few words."""

    target: str
    attack: str
    summary: str  # This gives the results, as in "Casualties 1.25, Pinned 5%", or says why there are none.
    harm: float | None  # This is the mean share of the target that is taken out, if that is known.
    is_possible: bool = True
    result: str = ""  # This names the first result, for a card that has room for no more.
    figure: str = ""  # This is that result's mean or chance.


class UnitOdds(NamedTuple):
    """What one unit does. Each row is for one target, and has a cell for each attack."""

    title: str
    note: str  # This gives the settings that are its own or, if it has no rows, why it can make no attack.
    rows: Sequence[Sequence[OddsCell]]


class OddsTable(NamedTuple):
    settings: str
    target_heading: str
    units: Sequence[UnitOdds]


class Bar(NamedTuple):
    label: str
    chance: float
    percent: str
    at_least: str  # This gives the chance of this value or a graver one. It is empty for the first bar.


class Chart(NamedTuple):
    """The whole distribution of one result."""

    title: str
    bars: Sequence[Bar]


class AttackView(NamedTuple):
    """One attack on one target in full. One that cannot be made has only a title and a note."""

    title: str
    notes: Sequence[str]
    steps: Sequence[tuple[str, str]] = ()  # These are the name and the value of each step on the way.
    charts: Sequence[Chart] = ()


def describe_unit(unit: Fielded) -> Wording:
    """Gives a unit's name with what tells it from others of its kind, as in `Guards (5 models, Banner)`."""
    details: list[Wording] = [Plural("{count} model", "{count} models", count=unit.models)] if unit.models > 1 else []
    for option in unit.options:
        if not option.is_implied:
            details.append(Layout("{n}× {kind}", n=option.count, kind=option.kind) if option.count > 1 else option.kind)
    name = unit.selection.name or unit.kind
    return Layout("{name} ({details})", name=name, details=Joined(", ", details)) if details else name


def unit_odds(unit: Fielded, catalog: Catalog, language: str | None) -> list[OddsCell]:
    """Returns each attack that the unit can make on each typical target, at the default settings."""
    return [_cell(odds, name, language) for name, odds in _against_typical(unit, catalog) if odds.results]


def gain(before: Fielded, after: Fielded, catalog: Catalog, language: str | None) -> str:
    """Says how an edit changes a unit's first result against each typical target, or nothing if it does not."""
    changes = []
    for (target, old), (_, new) in zip(
        _against_typical(before, catalog), _against_typical(after, catalog), strict=True
    ):
        was, will_be = (_figure(odds.results[0]) if odds.results else "–" for odds in (old, new))
        if was != will_be and not (old.problem or new.problem):
            result = _label((new.results or old.results)[0])
            change = Layout("{result} {was} → {will_be}", result=result, was=was, will_be=will_be)
            changes.append(Layout("{attack}: {change}", attack=_attack_on(new, target), change=change))
    return " ".join(dict.fromkeys(f"{change.local(language)}." for change in changes))


def odds_table(
    calculator: Calculator,
    found: Sequence[Matchup],
    units: Mapping[int, Wording],
    targets: Mapping[int, Wording],
    language: str | None,
) -> OddsTable:
    """Takes the names of the units and targets by their positions. A unit keeps only the attacks that it can make."""
    shared = _common_settings(odds for matchup in found for odds in matchup.odds)
    groups = []
    for position, group in groupby(found, key=lambda matchup: matchup.attacker):
        own = list(group)
        usable = {odds.attack for matchup in own for odds in matchup.odds if not odds.refusal}
        title = local(units[position], language)
        if not usable:
            reasons = dict.fromkeys(_summary(odds, language) for matchup in own for odds in matchup.odds)
            groups.append(UnitOdds(title, "; ".join(reasons), []))
            continue
        shown = [[odds for odds in matchup.odds if odds.attack in usable] for matchup in own]
        rows = [
            [_cell(odds, targets[matchup.target], language) for odds in row]
            for matchup, row in zip(own, shown, strict=True)
        ]
        if not any(odds.attack.reads_enemy for odds in shown[0]):
            rows = [[cell._replace(target=Message("Any target").local(language)) for cell in rows[0]]]
        settings = _common_settings(odds for row in shown for odds in row)
        differing = {id: value for id, value in settings.items() if id not in shared}
        groups.append(UnitOdds(title, _settings(calculator, differing, language), rows))
    # Translators: the heading of the column that names the target of an attack.
    return OddsTable(_settings(calculator, shared, language), Message("Against").local(language), groups)


def attack_view(calculator: Calculator, odds: AttackOdds, target: Wording, language: str | None) -> AttackView:
    title = local(_attack_on(odds, target), language)
    if not odds.results:
        return AttackView(title, [capitalize(_summary(odds, language))])
    notes = [_settings(calculator, odds.settings, language), odds.attack.text.local(language)]
    # A step that is always 0, such as the dice of a kind of weapon that the unit lacks, explains nothing.
    on_the_way = [one for one in odds.steps if one.step.role == "step" and one.chances.get(0) != 1]
    steps = [(one.step.name.local(language), local(_spread(one), language)) for one in on_the_way]
    return AttackView(title, list(filter(None, notes)), steps, [_chart(one, language) for one in odds.results])


def _against_typical(unit: Fielded, catalog: Catalog) -> list[tuple[Wording, AttackOdds]]:
    if not catalog.has_attacks:
        return []
    try:
        calculator, targets = calculator_for(catalog), typical_targets(catalog)
    except FileError:  # Cards and hints go on without odds. The odds themselves, and lint, report the errors.
        return []
    attacker = calculator.read(unit)
    return [
        (typical.target.name, calculator.odds(attack, attacker, typical.combatant, {}))
        for typical in targets
        for attack in calculator.rules.attacks.values()
    ]


def _attack_on(odds: AttackOdds, target: Wording) -> Wording:
    if not odds.attack.reads_enemy:
        return odds.attack.name
    # Translators: an attack, such as "Shooting", and the name of its target in its plain form.
    return Message("{attack} against {target}", attack=odds.attack.name, target=target)


def _cell(odds: AttackOdds, target: Wording, language: str | None) -> OddsCell:
    harm = None if odds.harm is None else float(odds.harm)
    attack = odds.attack.name.local(language)
    cell = OddsCell(local(target, language), attack, _summary(odds, language), harm, bool(odds.results))
    if not odds.results:
        return cell
    return cell._replace(result=local(_label(odds.results[0]), language), figure=_figure(odds.results[0]))


def _summary(odds: AttackOdds, language: str | None) -> str:
    if odds.problem:
        return Message("cannot be worked out").local(language)
    if odds.refusal:
        return local(odds.refusal, language)
    # A further result that cannot happen is left out, to keep the line short.
    results = [odds.results[0], *(one for one in odds.results[1:] if one.mean != 0)]
    return ", ".join(f"{local(_label(result), language)} {_figure(result)}" for result in results)


def _label(result: Distribution) -> Wording:
    """Names what `_figure` gives."""
    return next(reversed(result.step.outcomes.values()), result.step).name


def _figure(result: Distribution) -> str:
    """Sums a result up in one figure: its mean, the chance of a yes, or that of its gravest outcome."""
    if result.mean is None:
        return _percent(list(result.chances.values())[-1])
    return _percent(result.mean) if result.step.is_yes_or_no else _rounded(result.mean)


def _spread(one: Distribution) -> Wording:
    values = list(one.chances)
    if one.step.is_yes_or_no:
        return _figure(one)
    if len(values) == 1:
        return _value(one, values[0])
    if one.mean is None:
        chances = (Layout("{word} {p}", word=_value(one, word), p=_percent(p)) for word, p in one.chances.items())
        return Joined(", ", chances)
    # Translators: what a roll of dice can come to, as in "0 to 5, on average 2.5".
    return Message("{least} to {most}, on average {mean}", least=values[0], most=values[-1], mean=_rounded(one.mean))


def _chart(result: Distribution, language: str | None) -> Chart:
    title: Wording = result.step.name
    if result.mean is not None and not result.step.is_yes_or_no:
        title = Message("{result}: on average {mean}", result=title, mean=_rounded(result.mean))
    bars: list[Bar] = []
    left = Fraction(1)
    for value, chance in result.chances.items():
        # Translators: the chance of this result or a graver one, as in "at least: 76.3%".
        tail = Message("at least: {chance}", chance=_percent(left, 1)).local(language)
        at_least = tail if bars and len(result.chances) > 2 else ""
        bars.append(Bar(local(_value(result, value), language), float(chance), _percent(chance, 1), at_least))
        left -= chance
    return Chart(local(title, language), bars)


def _value(one: Distribution, value: Number | str) -> Wording:
    if isinstance(value, str):
        return one.step.outcomes[value].name if one.step.outcomes else value
    return _yes_or_no(value) if one.step.is_yes_or_no else _rounded(value)


def _yes_or_no(value: Value) -> Message:
    return Message("yes") if value else Message("no")


def _common_settings(all_odds: Iterable[AttackOdds]) -> dict[str, Value]:
    """Returns the settings that have one value wherever they are read."""
    seen: dict[str, set[Value]] = {}
    for odds in all_odds:
        for id, value in odds.settings.items():
            seen.setdefault(id, set()).add(value)
    return {id: values.pop() for id, values in seen.items() if len(values) == 1}


def _settings(calculator: Calculator, values: Mapping[str, Value], language: str | None) -> str:
    settings = (setting for id, setting in calculator.rules.settings.items() if values.get(id) is not None)
    return ", ".join(
        f"{setting.name.local(language)}: {_setting_value(setting, values[setting.id], language)}"
        for setting in settings
    )


def _setting_value(setting: Setting, value: Value, language: str | None) -> str:
    if setting.type == "yes-no":
        return _yes_or_no(value).local(language)
    if setting.type == "word":
        return setting.values[str(value)].name.local(language)
    return local(value or 0, language) + setting.suffix


def _rounded(number: Number) -> str:
    if number.denominator == 1:
        return str(number.numerator)
    return "<0.01" if 0 < number < Fraction(1, 100) else _with_decimals(number, 2)


def _percent(chance: Fraction, decimals: int = 0) -> str:
    """Rounds a chance, but never shows what is possible as 0%, or what is uncertain as 100%."""
    least = Fraction(1, 10**decimals)
    if 0 < chance * 100 < least:
        return f"<{float(least):g}%"
    if 0 < (1 - chance) * 100 < least:
        return f">{float(100 - least):g}%"
    return f"{_with_decimals(chance * 100, decimals)}%"


def _with_decimals(number: Number, decimals: int) -> str:
    """Takes a half upwards, as people do, which formatting a float does not."""
    return f"{math.floor(number * 10**decimals + Fraction(1, 2)) / 10**decimals:.{decimals}f}"
