"""Each selection's stats: the catalog's, then the player's, then what options and effects set and add."""

from collections.abc import Mapping
from typing import NamedTuple

from listbuilder.catalog.formulas import Formula, FormulaError, Read, Value
from listbuilder.catalog.formulas.values import number_unless_word, within_limit
from listbuilder.catalog.model import Change, Effect, Entry
from listbuilder.catalog.stats import describe_valid, parts_of, read_stat
from listbuilder.messages import Message, Wording, all_of
from listbuilder.numbers import Number, exact
from listbuilder.validator.fielded import Fielded, StatChange
from listbuilder.validator.fingerprint import mark_of
from listbuilder.validator.state import CheckState

_BASE, _SET, _ADD = range(3)


class _Step(NamedTuple):
    stat: str
    kind: int
    formula: Formula
    target: Fielded
    subject: Fielded  # Where the formula is read: the option that makes the change, or else the target.
    cause: Change


def settle_stats(state: CheckState) -> None:
    steps: list[_Step] = []
    for node in state.selections:
        if not (entry := node.entry):
            continue
        for stat, formula in entry.stats.items():
            if not formula.is_constant:
                steps.append(_Step(stat, _BASE, formula, node, node, entry))
            elif formula.constant is not None:
                node.stats[stat] = formula.constant
        if node.selection.stats or entry.asks:
            _fill_in(state, node, entry)
        if (entry.sets or entry.adds) and node.parent and node.parent is not state.root:
            steps += _steps(entry, node.parent, node)
    for effect in state.catalog.effects.values():
        if effect.sets or effect.adds:
            nodes = state.labelled(effect.each, len(effect.sets) + len(effect.adds))
            steps += [step for node in nodes for step in _steps(effect, node, node)]
    order = state.catalog.stat_order
    ranked: dict[tuple[int, ...], list[_Step]] = {}
    for step in steps:
        ranked.setdefault((order[step.stat], step.kind, step.cause.position, step.target.order), []).append(step)
    for _, alike in sorted(ranked.items()):
        for step in _least_first(state, alike) if len(alike) > 1 else alike:
            if not isinstance(step.cause, Effect) or state.applies(step.cause, step.target):
                _apply(state, step)


def _least_first(state: CheckState, steps: list[_Step]) -> list[_Step]:
    """Copies of one option may come to different values, and their order in the list must not decide between them."""

    def rank(step: _Step) -> tuple[Number, str]:
        value = state.value(step.formula, step.subject)
        return value if isinstance(value, Number) else 0, mark_of(step.subject)

    return steps if steps[0].formula.is_constant else sorted(steps, key=rank)


def _steps(change: Change, target: Fielded, subject: Fielded) -> list[_Step]:
    kinds: Mapping[int, Mapping[str, Formula]] = {_SET: change.sets, _ADD: change.adds}
    return [
        _Step(stat, kind, formula, target, subject, change) for kind in kinds for stat, formula in kinds[kind].items()
    ]


def _apply(state: CheckState, step: _Step) -> None:
    node, before = step.target, step.target.stats.get(step.stat)
    if step.kind == _BASE and step.stat in node.given_stats:
        return
    # Two copies of an option do what the option listed twice would.
    copies = 1 if step.subject is node else step.subject.count
    compounds = copies > 1 and Read("stat", step.stat, "parent") in step.formula.reads
    for _ in range(copies if compounds else 1):
        value = _next_value(state, step, 1 if compounds else copies)
        if state.is_doubtful:
            node.unknown |= {("stat", step.stat)}
        if value is None:
            node.stats.pop(step.stat, None)
        else:
            node.stats[step.stat] = +value if isinstance(value, bool) else value
    if step.kind != _BASE and node.stats.get(step.stat) != before:
        earlier = node.changes.get(step.stat, StatChange(before, ()))
        node.changes = {**node.changes, step.stat: StatChange(earlier.before, (*earlier.causes, step.cause.name))}


def _next_value(state: CheckState, step: _Step, times: int) -> Value:
    if step.kind != _ADD:
        return state.value(step.formula, step.subject)
    current, added = step.target.stats.get(step.stat), state.number(step.formula, step.subject)
    try:
        if isinstance(current, str):  # "No save" plus one is still no save.
            number_unless_word(current)
            return current
        return within_limit(exact((current or 0) + times * added))
    except FormulaError as error:
        state.fail(step.formula, step.subject, error)
        return current


def _fill_in(state: CheckState, node: Fielded, entry: Entry) -> None:
    stats = state.catalog.stats
    given: dict[str, Value] = {}
    mentioned: set[str] = set()
    open_stats = [*entry.asks, *entry.blanks]

    def refuse(key: str, wording: Wording, advice: Wording, stat_id: str | None = None) -> None:
        state.report("invalid-stat", wording, (*node.address, "stats", key), advice=advice, subject=stat_id)
        if stat_id in open_stats:
            node.unknown |= {("stat", part) for part in (stat_id, *parts_of(stats[stat_id]))}

    for key, written in node.selection.stats.items():
        stat = next((match for match in stats.matches(key) if match.id in open_stats), None) or stats.find(key)
        if stat is None:
            meant = stats.nearest(key)
            mentioned.update([meant.id] if meant else [])
            wording = Message('{selection} has no stat "{stat}"', selection=node.title, stat=key)
            refuse(key, wording, stats.advise(key), meant.id if meant else None)
            continue
        state.budget.spend(stat.steps)
        if stat.id not in open_stats:
            wording = Message("{stat} of {selection} is not the list's to give", stat=stat.name, selection=node.title)
            if open_stats:
                advice = Message(
                    "remove it; a list may give {ids} for {selection}", ids=all_of(open_stats), selection=node.title
                )
            else:
                advice = Message("remove it; a list may give no stats for {selection}", selection=node.title)
            refuse(key, wording, advice, stat.id)
        elif stat.id in given:
            wording = Message("{stat} of {selection} is given twice", stat=stat.name, selection=node.title)
            refuse(key, wording, Message("remove one"), stat.id)
        elif written == "":
            continue
        elif (values := read_stat(stat, exact(written) if isinstance(written, float) else written, stats)) is None:
            shown = written if isinstance(written, Number) else str(written)
            wording = Message(
                '"{value}" is not a valid {stat} for {selection}', value=shown, stat=stat.name, selection=node.title
            )
            refuse(key, wording, Message("write {valid}", valid=describe_valid(stat, stats)), stat.id)
        else:
            given |= {part: values.get(part) for part in (stat.id, *parts_of(stat))}
        mentioned.add(stat.id)
    for id in entry.asks:
        if id not in mentioned:
            wording = Message("{selection} needs a value for {stat}", selection=node.title, stat=stats[id].name)
            refuse(id, wording, Message("give {id}: {valid}", id=id, valid=describe_valid(stats[id], stats)), id)
    node.given_stats = given
    node.stats = {stat: value for stat, value in (node.stats | given).items() if value is not None}
