"""Works out the odds of a catalog's attacks, and remembers them for units that are alike."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from functools import lru_cache

from listbuilder import limits
from listbuilder.catalog import Catalog
from listbuilder.catalog.attacks import Attack, AttackRules, Step, compile_attacks
from listbuilder.catalog.budget import Budget, OverBudgetError
from listbuilder.catalog.context import problem_at
from listbuilder.catalog.formulas import FormulaError, Value
from listbuilder.messages import Message
from listbuilder.numbers import Number
from listbuilder.odds.combatants import Combatant, CombatantReader
from listbuilder.odds.results import AttackOdds, Distribution, mean_of
from listbuilder.odds.settings import Settings
from listbuilder.odds.terms import NOT_THERE, Binder, Operand, Term
from listbuilder.problems import Address, FileError, Problem
from listbuilder.validator import Fielded

_HARM = ""  # An attack's `harm` is rolled as a last step, under an id that no step can have.

Chances = Mapping[Number | str, Fraction]


@lru_cache(maxsize=4)
def calculator_for(catalog: Catalog) -> "Calculator":
    """Returns the calculator that all callers share. Raises `FileError` if the catalog's attacks have errors."""
    rules, problems = compile_attacks(catalog)
    if problems:
        raise FileError(*problems)
    return Calculator(catalog, rules)


class Calculator:
    """Answers for one catalog, whose attacks are compiled as `rules`."""

    def __init__(self, catalog: Catalog, rules: AttackRules) -> None:
        from listbuilder.odds import rolling  # This imports icepool, which nothing else need wait for.

        self.catalog = catalog
        self.rules = rules
        self.work = 0  # This counts the steps of work done so far.
        self._rolling = rolling
        self._reader = CombatantReader(catalog, rules)
        self._forget()

    def _forget(self) -> None:
        self._memory = self._rolling.Memory()
        self._by_units: dict[Hashable, AttackOdds] = {}
        self._by_terms: dict[Hashable, dict[str, Chances]] = {}
        self._forget_at = self.work + 2 * limits.ODDS_STEPS

    def read(self, unit: Fielded) -> Combatant | None:
        """Returns what attacks read of a unit, or None if a mistake in its list leaves that unknown."""
        return self._reader.read(unit) if unit.entry and unit.is_known else None

    def between(
        self, unit: Fielded, enemy: Fielded, settings: Settings | None = None, attacks: Iterable[Attack] | None = None
    ) -> list[AttackOdds]:
        """Returns the odds of each attack, or of the given ones, for one copy of the unit against one of the enemy."""
        sides = self.read(unit), self.read(enemy)
        return [self.odds(attack, *sides, settings or {}) for attack in attacks or self.rules.attacks.values()]

    def odds(self, attack: Attack, unit: Combatant | None, enemy: Combatant | None, settings: Settings) -> AttackOdds:
        """Returns the odds of one attack between two units that `read` gave. A failure is in the result's `problem`."""
        if unit is None or enemy is None:
            return AttackOdds(attack, {}, refusal=Message("a mistake in the list must be mended first"))
        if self.work > self._forget_at:  # This bounds the memory of an editor that stays open.
            self._forget()
        key = attack, unit, enemy, frozenset(item for item in settings.items() if item[0] in attack.settings)
        if (odds := self._by_units.get(key)) is None:
            budget = Budget(limits.ODDS_STEPS)
            try:
                odds = self._work_out(attack, Binder(unit, enemy, budget), settings, budget)
            except FileError as error:
                odds = AttackOdds(attack, {}, problem=error.problems[0])
            except (OverBudgetError, RecursionError):  # A long chain of `or` between dice nests too deep.
                odds = AttackOdds(attack, {}, problem=_too_large(attack))
            self.work += limits.ODDS_STEPS - max(int(budget.left), 0)
            self._by_units[key] = odds
        return odds

    def _work_out(self, attack: Attack, binder: Binder, chosen: Settings, budget: Budget) -> AttackOdds:
        settings = {id: self._setting(id, chosen, binder) for id in self.rules.settings if id in attack.settings}
        binder.settings = settings
        bound = self._bind(attack, binder)
        if bound is None:
            return AttackOdds(attack, settings, refusal=attack.reason or Message("it cannot make this attack"))
        key = attack, *bound.items()
        if (chances := self._by_terms.get(key)) is None:
            chances = self._by_terms[key] = self._roll(attack, bound, budget)
        steps = [attack.steps[id] for id in chances if id != _HARM and attack.steps[id].role != "hidden"]
        harm = mean_of(chances[_HARM]) if _HARM in chances else None
        harm = None if harm is None else min(max(harm, Fraction(0)), Fraction(1))
        return AttackOdds(attack, settings, [Distribution(step, chances[step.id]) for step in steps], harm)

    def _setting(self, id: str, chosen: Settings, binder: Binder) -> Value:
        if id in chosen:
            return chosen[id]
        with self._blaming(("settings", id, "default")):
            default = binder.bind(self.rules.settings[id].default.tree)
        assert not isinstance(default, Term)  # The catalog was refused if a default has dice.
        return default

    def _bind(self, attack: Attack, binder: Binder) -> dict[str, Operand] | None:
        """Returns the steps that apply and the harm, or None if the attack cannot be made."""
        self._bind_steps(attack.steps_before_when, binder)  # The other steps may fail where `when` does not hold.
        with self._blaming(("attacks", attack.id, "when")):
            if attack.when and not binder.bind(attack.when.tree):
                return None
        self._bind_steps(attack.steps.values(), binder)
        bound = {id: binder.steps[id] for id in attack.steps}
        if attack.harm:
            with self._blaming(("attacks", attack.id, "harm")):
                bound[_HARM] = binder.bind(attack.harm.tree)
        bound = {id: value for id, value in bound.items() if value is not None}
        return bound if any(step.role == "result" and id in bound for id, step in attack.steps.items()) else None

    def _bind_steps(self, steps: Iterable[Step], binder: Binder) -> None:
        for step in steps:
            if step.id not in binder.steps:
                with self._blaming(step.address):
                    applies = step.when is None or binder.bind(step.when.tree)
                    binder.steps[step.id] = binder.bind(step.value.tree) if applies else None
                    if applies and step.role == "result" and binder.steps[step.id] is None:
                        raise FormulaError(NOT_THERE)

    def _roll(self, attack: Attack, bound: Mapping[str, Operand], budget: Budget) -> dict[str, Chances]:
        roller, found = self._rolling.Roller(self._memory, budget), {}
        reads = [value.steps if isinstance(value, Term) else () for value in bound.values()]
        for position, (id, value) in enumerate(bound.items(), 1):
            step = attack.steps.get(id)
            with self._blaming(step.address if step else ("attacks", attack.id, "harm")):
                if isinstance(value, Term):
                    chances = roller.roll_step(id, value, {read for later in reads[position:] for read in later})
                else:
                    assert value is not None
                    chances = {value: Fraction(1)}
                found[id] = _tidied(step, chances) if step else chances
        return found

    @contextmanager
    def _blaming(self, address: Address) -> Iterator[None]:
        """Turns a formula's failure into a `FileError` that points at it in the catalog."""
        try:
            yield
        except FormulaError as error:
            wording = Message("the odds cannot be worked out: {cause}", cause=error.wording)
            layers, data = self.catalog.layers, self.catalog.merged.data
            raise FileError(problem_at(layers, data, address, "formula-error", wording, error.advice)) from None


def _tidied(step: Step, chances: Chances) -> Chances:
    """Puts a step's values in order, with True as 1. Raises `FormulaError` for a value that the step cannot have."""
    for value in chances:
        if step.outcomes and value not in step.outcomes:
            raise FormulaError(Message('"{value}" is not one of the outcomes of its step', value=value))
        if step.role == "result" and not step.outcomes and not isinstance(value, int):
            raise FormulaError(Message('a result must be a whole number or an outcome, not "{value}"', value=value))
    if step.outcomes:
        return {id: chances.get(id, Fraction(0)) for id in step.outcomes}
    return {value if isinstance(value, str) else +value: chances[value] for value in sorted(chances)}


def _too_large(attack: Attack) -> Problem:
    wording = Message(
        "the odds of {attack} take more than the limit of {limit:,} steps", attack=attack.name, limit=limits.ODDS_STEPS
    )
    return Problem("too-large", wording, advice=Message("try a smaller unit"))
