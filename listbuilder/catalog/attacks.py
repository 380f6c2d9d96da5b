"""Compiles a catalog's attacks, with their settings and typical targets. Only odds and lint ask for this."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from listbuilder import limits
from listbuilder.catalog.budget import OverBudgetError
from listbuilder.catalog.context import Context, named, problem_at
from listbuilder.catalog.cycles import find_circle
from listbuilder.catalog.formulas import Formula, FormulaError
from listbuilder.catalog.formulas.dice import (
    AttackVocabulary,
    Call,
    UnitReading,
    calls,
    is_yes_or_no,
    parse_attack_formula,
)
from listbuilder.catalog.formulas.tree import possible_constants, refuse_word_as_condition
from listbuilder.catalog.layers import merge
from listbuilder.catalog.model import Catalog, Entry, Index, Named
from listbuilder.catalog.schema import SettingData, TargetData
from listbuilder.catalog.text import NO_TEXT, Text
from listbuilder.messages import suggest
from listbuilder.numbers import Number
from listbuilder.problems import Address, FileError, Problem

_INHERITED = ("when", "reason", "steps", "harm")


@dataclass(eq=False, repr=False, kw_only=True)
class Setting(Named):
    """A circumstance of an attack that the player chooses, such as the distance or cover."""

    type: Literal["yes-no", "number", "whole", "word"]
    values: Index[Named]  # These are the words that it may be.
    default: Formula  # This is read on the attacker.
    suffix: str


@dataclass(eq=False, repr=False, kw_only=True)
class Step(Named):
    """A named part of an attack, such as its hits. It is rolled once, so all that read it see the same value."""

    address: Address  # This is where its formula is written, which may be in the attack that its own is like.
    value: Formula
    when: Formula | None
    outcomes: Index[Named]  # If there are any, its value is the id of one. The gravest comes last.
    role: Literal["result", "step", "hidden"]

    @cached_property
    def is_yes_or_no(self) -> bool:
        return is_yes_or_no(self.value.tree)

    @property
    def formulas(self) -> list[Formula]:
        return [self.value, self.when] if self.when else [self.value]


@dataclass(eq=False, repr=False, kw_only=True)
class Attack(Named):
    """A way in which one unit attacks another."""

    text: Text
    when: Formula | None
    reason: Text  # This says why it cannot be made where `when` does not hold.
    steps: Mapping[str, Step]  # Each comes after those that it reads. Hidden ones that nothing reads are left out.
    harm: Formula | None

    @cached_property
    def formulas(self) -> list[Formula]:
        return [*filter(None, (self.when, self.harm)), *(one for step in self.steps.values() for one in step.formulas)]

    @cached_property
    def steps_before_when(self) -> list[Step]:
        """The steps that its `when` depends on."""
        needed = set(_steps_read([self.when] if self.when else []))
        for step in reversed(list(self.steps.values())):
            if step.id in needed:
                needed.update(_steps_read(step.formulas))
        return [step for step in self.steps.values() if step.id in needed]

    @cached_property
    def settings(self) -> frozenset[str]:
        """The ids of the settings that it reads."""
        return frozenset(call.ids[0] for formula in self.formulas for call in calls(formula, "setting"))

    @cached_property
    def reads_enemy(self) -> bool:
        parts = (part for formula in self.formulas for part in formula.tree.walk())
        return any(isinstance(part, UnitReading | Call) and part.subject == "enemy" for part in parts)


@dataclass(eq=False, repr=False, kw_only=True)
class Target(Named):
    """A typical enemy, which odds are given against when there is no opponent's list."""

    unit: Entry
    size: int | None
    options: Sequence[str]


class AttackRules(NamedTuple):
    attacks: Index[Attack]
    settings: Index[Setting]
    targets: Index[Target]

    @property
    def formulas(self) -> list[Formula]:
        defaults = [setting.default for setting in self.settings.values()]
        return defaults + [formula for attack in self.attacks.values() for formula in attack.formulas]


def compile_attacks(catalog: Catalog) -> tuple[AttackRules, list[Problem]]:
    """Returns what the catalog says of attacks, and the errors in that. With any error, no odds can be trusted."""
    compiler = _Compiler(catalog)
    try:
        return compiler.rules(), list(compiler.context.problems)
    except FileError as error:  # There are too many errors to go on.
        return AttackRules(Index(), Index(), Index()), list(error.problems)
    except OverBudgetError:
        message = f"the formulas of its attacks come to more than the limit of {limits.LOADING_STEPS:,} characters"
        problem = problem_at(catalog.layers, catalog.merged.data, ("attacks",), "too-large", message)
        return AttackRules(Index(), Index(), Index()), [problem]


def _named_words(words: Mapping[str, Text]) -> Index[Named]:
    return Index.of(Named(id=id, name=name) for id, name in words.items())


class _Compiler:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        # A context of its own keeps these formulas out of the catalog's digest, and so out of fingerprints.
        self.context = Context(catalog.layers)
        self.context.stats = catalog.stats
        removed = sorted(catalog.merged.removed)  # Formulas may still name these ids; they match nothing.
        self.vocabulary = self.context.vocabulary._replace(gear=dict.fromkeys((*catalog.gear, *removed)))
        self.more = AttackVocabulary(
            steps={},
            settings={},
            rules=dict.fromkeys((*catalog.rules, *removed)),
            profiles=dict.fromkeys(profile.id for entry in catalog.entries.values() for profile in entry.profiles),
        )

    def rules(self) -> AttackRules:
        section = self.context.section
        for name in ("attacks", "settings", "targets"):
            self._require_few(section(name), (name,))
        settings = Index.of(self._setting(id, data) for id, data in section("settings").items())
        self.more = self.more._replace(settings={id: setting.values for id, setting in settings.items()})
        attacks = Index.of(map(self._attack, section("attacks")))
        targets = (self._target(id, data) for id, data in section("targets").items())
        return AttackRules(attacks, settings, Index.of(filter(None, targets)))

    def _require_few(self, definitions: Mapping[str, Any], address: Address) -> None:
        if len(definitions) > limits.ATTACK_PARTS:
            message = f"there are more {address[-1]} than the limit of {limits.ATTACK_PARTS}"
            self.context.report(address, "too-large", message)
            raise FileError(*self.context.problems)

    def _formula(self, written: Number | str, address: Address) -> Formula:
        """Parses a formula, or reports it and returns a harmless one."""
        if not isinstance(written, str):
            return Formula.of(written)
        self.context.budget.spend(len(written))  # An attack that is like another has its formulas parsed again.
        try:
            formula = parse_attack_formula(written, self.vocabulary, self.more)
            if address[-1] == "when":
                refuse_word_as_condition(formula.tree)
        except FormulaError as error:
            self.context.report(address, error.code, f'the formula "{written[:80]}" is wrong: {error}', error.advice)
            return Formula.of(0)
        return formula

    def _setting(self, id: str, data: SettingData) -> Setting:
        address, values = ("settings", id, "default"), _named_words(data.get("values", {}))
        if values:
            word = str(data.get("default", next(iter(values))))
            self.context.known([word], values, "value", address)
            default = Formula.of(word)
        else:
            default = self._formula(data.get("default", 0), address)
            if calls(default, "roll"):
                self.context.report(address, "bad-formula", "a default cannot roll dice")
        return Setting(
            **named(id, data),
            type="word" if values else data.get("type", "number" if "default" in data else "yes-no"),
            values=values,
            default=default,
            suffix=data.get("suffix", ""),
        )

    def _target(self, id: str, data: TargetData) -> Target | None:
        """Returns None for a target whose unit house rules removed, as well as for a faulty one."""
        address, unit_id, removed = ("targets", id), data.get("unit", id), self.catalog.merged.removed
        if not (unit := self.catalog.units.find(unit_id)):
            if unit_id not in removed:
                self.context.known([unit_id], self.catalog.units, "unit", (*address, "unit"))
            return None
        options = [option for option in data.get("options", ()) if option in unit.options or option not in removed]
        options = self.context.known(options, unit.options, f'option of "{unit.id}" called', (*address, "options"))
        return Target(**named(id, data), unit=unit, size=data.get("size"), options=options)

    def _lineage(self, id: str) -> list[str]:
        """Returns the attack's id, that of the attack which it is like, and so on."""
        section, lineage = self.context.section("attacks"), [id]
        while like := section[lineage[-1]].get("like"):
            address = ("attacks", lineage[-1], "like")
            if like in lineage:
                self.context.report(address, "bad-value", f'the attack "{like}" is like itself')
            if like in lineage or not self.context.known([like], section, "attack", address):
                break
            lineage.append(like)
        return lineage

    def _attack(self, id: str) -> Attack:
        section, lineage = self.context.section("attacks"), self._lineage(id)
        data: dict[str, Any] = {}
        for ancestor in reversed(lineage):
            data = merge(data, {key: value for key, value in section[ancestor].items() if key in _INHERITED})

        def address_of(*keys: str) -> Address:
            """Finds the nearest attack that states a value."""
            return "attacks", next((one for one in lineage if _has(section[one], keys)), id), *keys

        def formula(holder: Mapping[str, Any], *keys: str) -> Formula | None:
            return self._formula(holder[keys[-1]], address_of(*keys)) if keys[-1] in holder else None

        written: dict[str, Any] = data.get("steps", {})
        self._require_few(written, ("attacks", id, "steps"))
        self.more = self.more._replace(steps={name: step.get("outcomes", {}) for name, step in written.items()})
        has_results = any(step.get("show") == "result" for step in written.values())
        steps = [
            Step(
                **named(name, step),
                address=address_of("steps", name, "value"),
                value=formula(step, "steps", name, "value") or Formula.of(0),
                when=formula(step, "steps", name, "when"),
                outcomes=_named_words(step.get("outcomes", {})),
                role=step.get("show", "result" if position == len(written) and not has_results else "step"),
            )
            for position, (name, step) in enumerate(written.items(), 1)
        ]
        when, harm = formula(data, "when"), formula(data, "harm")
        attack = Attack(
            **named(id, section[id]),
            text=section[id].get("text", NO_TEXT),
            when=when,
            reason=data.get("reason", NO_TEXT),
            steps=self._in_order(steps, [*filter(None, (when, harm))]),
            harm=harm,
        )
        if not any(step.role == "result" for step in steps):
            advice = 'give it a step, as in steps.hits = "repeat(models, d6 >= 4)"; the last one is its result'
            self.context.report(("attacks", id), "missing-key", f'the attack "{id}" has no result', advice)
        for step in steps:
            self._check_value(step, is_written="value" in written[step.id])
        conditions = {address_of("when"): when} | {address_of("steps", one.id, "when"): one.when for one in steps}
        self._require_no_dice(conditions, attack)
        return attack

    def _in_order(self, steps: Sequence[Step], others: Sequence[Formula]) -> dict[str, Step]:
        """Keeps the order that the steps are written in, but puts each after those that it reads."""
        by_id = {step.id: step for step in steps}
        reads = {step.id: list(_steps_read(step.formulas)) for step in steps}
        if circle := find_circle(reads):
            message = f'the step "{circle[0]}" depends on itself: {" → ".join(circle)}'
            self.context.report(by_id[circle[0]].address, "bad-formula", message)
            return {}
        ordered: dict[str, Step] = {}

        def place(id: str) -> None:
            if id not in ordered:
                for earlier in sorted(reads[id], key=list(by_id).index):
                    place(earlier)
                ordered[id] = by_id[id]

        for id in (*(step.id for step in steps if step.role != "hidden"), *_steps_read(others)):
            place(id)
        return ordered

    def _check_value(self, step: Step, is_written: bool) -> None:
        if not is_written:
            advice = "if it changes another attack's step, check its id"
            self.context.report(step.address, "missing-key", f'the step "{step.id}" needs a value', advice)
        for word in possible_constants(step.value.tree):
            if isinstance(word, str) and word not in step.outcomes and (step.outcomes or step.role == "result"):
                way_out = suggest(word, step.outcomes) if step.outcomes else f'list it in outcomes = ["{word}", …]'
                self.context.report(step.address, "unknown-reference", f'there is no outcome "{word}"', way_out)

    def _require_no_dice(self, conditions: Mapping[Address, Formula | None], attack: Attack) -> None:
        """Reports a `when` that depends on a roll, as it says whether there is anything to roll."""
        rolled: set[str] = set()

        def rolls(formula: Formula) -> bool:
            return bool(calls(formula, "roll")) or not rolled.isdisjoint(_steps_read([formula]))

        for step in attack.steps.values():
            if rolls(step.value):
                rolled.add(step.id)
        for address, condition in conditions.items():
            if condition and rolls(condition):
                advice = "put that condition in a step's value, as in: … if step('hits') > 0 else 0"
                self.context.report(address, "bad-formula", '"when" cannot depend on dice', advice)


def _steps_read(formulas: Sequence[Formula]) -> Iterator[str]:
    return (call.ids[0] for formula in formulas for call in calls(formula, "step"))


def _has(data: Any, keys: Sequence[str]) -> bool:
    return not keys or (keys[0] in data and _has(data[keys[0]], keys[1:]))
