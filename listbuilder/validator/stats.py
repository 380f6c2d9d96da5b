"""Each selection's stats: the catalog's, then the player's, then what options and effects set and add."""

from collections.abc import Mapping
from typing import NamedTuple

from listbuilder.catalog.formulas import Formula, FormulaError, Read, Value
from listbuilder.catalog.formulas.values import number_unless_word, within_limit
from listbuilder.catalog.model import Change, Effect, Entry
from listbuilder.catalog.stats import describe_valid, parts_of, read_stat
from listbuilder.names import join_words
from listbuilder.numbers import Number, exact, show_number
from listbuilder.validator.army import Army
from listbuilder.validator.fielded import Fielded, StatChange
from listbuilder.validator.fingerprint import mark_of

_BASE, _SET, _ADD = range(3)


class _Step(NamedTuple):
    stat: str
    kind: int
    formula: Formula
    target: Fielded
    subject: Fielded  # Where the formula is read: the option that makes the change, or else the target.
    cause: Change


def settle_stats(army: Army) -> None:
    steps: list[_Step] = []
    for node in army.selections:
        if not (entry := node.entry):
            continue
        for stat, formula in entry.stats.items():
            if not formula.is_constant:
                steps.append(_Step(stat, _BASE, formula, node, node, entry))
            elif formula.constant is not None:
                node.stats[stat] = formula.constant
        if node.selection.stats or entry.asks:
            _fill_in(army, node, entry)
        if (entry.sets or entry.adds) and node.parent and node.parent is not army.root:
            steps += _steps(entry, node.parent, node)
    for effect in army.catalog.effects.values():
        if effect.sets or effect.adds:
            nodes = army.labelled(effect.each, len(effect.sets) + len(effect.adds))
            steps += [step for node in nodes for step in _steps(effect, node, node)]
    order = army.catalog.stat_order
    ranked: dict[tuple[int, ...], list[_Step]] = {}
    for step in steps:
        ranked.setdefault((order[step.stat], step.kind, step.cause.position, step.target.order), []).append(step)
    for _, alike in sorted(ranked.items()):
        for step in _least_first(army, alike) if len(alike) > 1 else alike:
            if not isinstance(step.cause, Effect) or army.applies(step.cause, step.target):
                _apply(army, step)


def _least_first(army: Army, steps: list[_Step]) -> list[_Step]:
    """Copies of one option may come to different values, and their order in the list must not decide between them."""

    def rank(step: _Step) -> tuple[Number, str]:
        value = army.value(step.formula, step.subject)
        return value if isinstance(value, Number) else 0, mark_of(step.subject)

    return steps if steps[0].formula.is_constant else sorted(steps, key=rank)


def _steps(change: Change, target: Fielded, subject: Fielded) -> list[_Step]:
    kinds: Mapping[int, Mapping[str, Formula]] = {_SET: change.sets, _ADD: change.adds}
    return [
        _Step(stat, kind, formula, target, subject, change) for kind in kinds for stat, formula in kinds[kind].items()
    ]


def _apply(army: Army, step: _Step) -> None:
    node, before = step.target, step.target.stats.get(step.stat)
    if step.kind == _BASE and step.stat in node.given_stats:
        return
    # Two copies of an option do what the option listed twice would.
    copies = 1 if step.subject is node else step.subject.count
    compounds = copies > 1 and Read("stat", step.stat, "parent") in step.formula.reads
    for _ in range(copies if compounds else 1):
        value = _next_value(army, step, 1 if compounds else copies)
        if army.is_doubtful:
            node.unknown |= {("stat", step.stat)}
        if value is None:
            node.stats.pop(step.stat, None)
        else:
            node.stats[step.stat] = +value if isinstance(value, bool) else value
    if step.kind != _BASE and node.stats.get(step.stat) != before:
        earlier = node.changes.get(step.stat, StatChange(before, ()))
        node.changes = {**node.changes, step.stat: StatChange(earlier.before, (*earlier.causes, step.cause.name))}


def _next_value(army: Army, step: _Step, times: int) -> Value:
    if step.kind != _ADD:
        return army.value(step.formula, step.subject)
    current, added = step.target.stats.get(step.stat), army.number(step.formula, step.subject)
    try:
        if isinstance(current, str):  # "No save" plus one is still no save.
            number_unless_word(current)
            return current
        return within_limit(exact((current or 0) + times * added))
    except FormulaError as error:
        army.fail(step.formula, step.subject, error)
        return current


def _fill_in(army: Army, node: Fielded, entry: Entry) -> None:
    stats = army.catalog.stats
    given: dict[str, Value] = {}
    mentioned: set[str] = set()
    open_stats = [*entry.asks, *entry.blanks]

    def refuse(key: str, message: str, advice: str, stat_id: str | None = None) -> None:
        army.report("invalid-stat", message, (*node.address, "stats", key), help=advice, subject=stat_id)
        if stat_id in open_stats:
            node.unknown |= {("stat", part) for part in (stat_id, *parts_of(stats[stat_id]))}

    for key, written in node.selection.stats.items():
        stat = next((match for match in stats.matches(key) if match.id in open_stats), None) or stats.find(key)
        if stat is None:
            meant = stats.nearest(key)
            mentioned.update([meant.id] if meant else [])
            refuse(key, f'{node.title} has no stat "{key}"', stats.advise(key), meant.id if meant else None)
            continue
        name = army.local(stat.name)
        army.budget.spend(stat.steps)
        if stat.id not in open_stats:
            advice = f"remove it; a list may give {join_words(open_stats, 'and') or 'no stats'} for {node.title}"
            refuse(key, f"{name} of {node.title} is not the list's to give", advice, stat.id)
        elif stat.id in given:
            refuse(key, f"{name} of {node.title} is given twice", "remove one", stat.id)
        elif written == "":
            continue
        elif (values := read_stat(stat, exact(written) if isinstance(written, float) else written, stats)) is None:
            shown = show_number(written) if isinstance(written, Number) else written
            advice = f"write {describe_valid(stat, stats, army.language)}"
            refuse(key, f'"{shown}" is not a valid {name} for {node.title}', advice, stat.id)
        else:
            given |= {part: values.get(part) for part in (stat.id, *parts_of(stat))}
        mentioned.add(stat.id)
    for id in entry.asks:
        if id not in mentioned:
            advice = f"give {id}: {describe_valid(stats[id], stats, army.language)}"
            refuse(id, f"{node.title} needs a value for {army.local(stats[id].name)}", advice, id)
    node.given_stats = given
    node.stats = {stat: value for stat, value in (node.stats | given).items() if value is not None}
