"""What the steps of compiling a catalog share: its data, its formulas and the problems found so far."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import IntEnum
from typing import Any, Literal, TypedDict

from listbuilder.catalog.formulas import (
    Formula,
    FormulaError,
    Read,
    Value,
    Vocabulary,
    compile_formula,
    refuse_as_condition,
)
from listbuilder.catalog.formulas.formula import Budget
from listbuilder.catalog.layers import Layer, ever_listed, find_origin, merge_layers
from listbuilder.catalog.model import EVERY_UNIT, Stat
from listbuilder.catalog.schema import NamedData
from listbuilder.catalog.stats import advise_on_match
from listbuilder.catalog.text import Text
from listbuilder.limits import LOADING_STEPS
from listbuilder.messages import Wording, suggest
from listbuilder.names import nearest
from listbuilder.numbers import Number, show_number
from listbuilder.problems import Address, FileError, Place, Problem, Severity

NO_MAXIMUM = "any"
_MOST_PROBLEMS = 50  # Loading stops there, as each searches the catalog for a suggestion.
_CONDITIONS = ("when", "require", "required", "to")
_SECTION_OF = {kind: f"{kind}s" for kind in ("tag", "stat", "rule", "link", "template", "resource")}
_SECTION_OF |= {"gear": "gear", "option or choice": "options", "unit or option": "options"}


class Phase(IntEnum):
    """The order in which the validator works things out. A formula reads only what comes before its own phase."""

    TAGS = 1
    SIZES = 2
    GEAR = 3
    STATS = 4
    COSTS = 5
    CHECKS = 6


_KNOWN_AFTER = {"size": Phase.SIZES, "gear": Phase.GEAR, "stat": Phase.STATS, "cost": Phase.COSTS}

Standpoint = Literal["list", "offer", "selection"]
_SCOPES_FROM = {"list": {"list"}, "offer": {"list", "parent", "unit"}}
_SCOPE_ADVICE = {
    "list": "this is read once for the whole list: use count(), total() or list.…, or add each = …",
    "offer": "min and max are read before the option is taken: write parent.models, parent.has(…) and so on",
}


class NamedFields(TypedDict):
    id: str
    name: Text
    aliases: Sequence[str]
    former_ids: Sequence[str]
    rulings: Sequence[Text]


def named(id: str, data: NamedData) -> NamedFields:
    return {
        "id": id,
        "name": data.get("name") or Text.of((id[:1].upper() + id[1:]).replace("-", " ")),
        "aliases": data.get("aliases", ()),
        "former_ids": data.get("formerly", ()),
        "rulings": data.get("ruling", ()),
    }


def problem_at(
    layers: Sequence[Layer],
    data: Mapping[str, Any],
    address: Address,
    code: str,
    message: str,
    advice: Wording | None = None,
    severity: Severity = "error",
    subject: str | None = None,
) -> Problem:
    """A problem with the merged `data` at `address`, placed in the file, or the template, that gave the value."""
    candidates = [address]
    for candidate in candidates:  # It grows as templates of templates are found.
        if len(candidate) > 2 and candidate[0] in ("units", "options", "templates"):
            templates = data.get(str(candidate[0]), {}).get(candidate[1], {}).get("template", ())
            inherited = [("templates", template, *address[2:]) for template in reversed(templates)]
            candidates += [place for place in inherited if place not in candidates]
    source, origin = find_origin(layers, candidates)
    return Problem(code, message, severity, advice, subject=subject, places=(Place(origin),), source=source)


class Context:
    def __init__(self, layers: Sequence[Layer]) -> None:
        self.layers = layers
        self.merged = merge_layers(layers)
        self.data = self.merged.data
        self.problems: dict[Problem, None] = {}  # A template's mistake is found once for each user, and kept once.
        self.budget = Budget(LOADING_STEPS)
        self.formulas: dict[Number | str, Formula] = {}
        self.early_formulas: set[Formula] = set()  # Those that are read before prices are settled.
        self.stats: Mapping[str, Stat] = {}  # Compiled before any formula is.
        labels = (*self.section("units"), *self.section("options"), *self.section("choices"), *self.section("tags"))
        self.vocabulary = Vocabulary(
            labels=dict.fromkeys((*labels, EVERY_UNIT, *sorted(self.merged.removed))),
            choices={id: choice.get("options", []) for id, choice in self.section("choices").items()},
            resources=self.section("resources"),
            stats=self.section("stats"),
            gear=self.section("gear"),
            links=self.section("links"),
            tables={
                id: (table.get("columns", []), table.get("rows", [])) for id, table in self.section("tables").items()
            },
            require_possible=self._require_possible,
        )

    def _require_possible(self, function: str, id: str, word: str) -> None:
        """House rules may take a word off a list, and leave their base's formulas as they are."""
        if function == "chosen" and word not in ever_listed(self.layers, "choices", id, "options"):
            advice = suggest(word, self.vocabulary.choices[id])
            raise FormulaError(f'there is no option of "{id}" called "{word}"', advice, "unknown-reference")
        if function == "stat" and id in self.stats and (help := advise_on_match(self.stats[id], word, self.stats)):
            former = (value.casefold() for value in ever_listed(self.layers, "stats", id, "values"))
            if word.casefold() not in former:
                raise FormulaError(f"the stat \"{id}\" is never '{word}'", help)

    def section(self, name: str) -> dict[str, Any]:
        section: dict[str, Any] = self.data.get(name, {})
        return section

    def report(self, address: Address, code: str, message: str, advice: Wording | None = None) -> None:
        self.add(problem_at(self.layers, self.data, address, code, message, advice))

    def add(self, problem: Problem) -> None:
        self.problems[problem] = None
        self.budget.spend(100)
        if len(self.problems) == _MOST_PROBLEMS:
            raise FileError(*self.problems)

    def known(self, ids: Iterable[str], among: Collection[str], kind: str, address: Address) -> list[str]:
        """Those of the ids that are defined. The others are reported."""
        found = []
        for id in ids:
            if id in among:
                found.append(id)
            else:
                self.budget.spend(len(among))
                is_new = kind in _SECTION_OF and not nearest(id, among)
                advice = f"define it with a heading [{_SECTION_OF[kind]}.{id}]" if is_new else suggest(id, among)
                self.report((*address, id), "unknown-reference", f'there is no {kind} "{id}"', advice)
        return found

    def labels(self, ids: Iterable[str], address: Address) -> list[str]:
        """The entries and tags that `each` names. A choice stands for its options."""
        found = self.known(ids, self.vocabulary.labels, "unit, option, choice or tag", address)
        labels = [label for id in found for label in self.vocabulary.choices.get(id, [id])]
        self.budget.spend(len(labels))
        return labels

    def formula(
        self, written: Number | str, address: Address, phase: Phase = Phase.CHECKS, standpoint: Standpoint = "selection"
    ) -> Formula:
        try:
            formula = self.formulas.get(written)
            if formula is None:
                formula = compile_formula(written, self.vocabulary) if isinstance(written, str) else Formula.of(written)
                self.formulas[written] = formula
                self.budget.spend(formula.steps // 10)
            if not formula.is_constant:
                self.budget.spend(len(formula.reads))
                _require_readable(formula, phase, standpoint)
                if phase < Phase.CHECKS:
                    self.early_formulas.add(formula)
                refuse_as_condition(formula.word if len(address) == 3 and address[2] in _CONDITIONS else None)
        except FormulaError as error:
            self.budget.spend(len(self.vocabulary.labels))
            self.report(address, error.code, f'the formula "{str(written)[:80]}" is wrong: {error}', error.advice)
            return Formula("0", lambda _: 0)
        return formula

    def optional(
        self,
        data: Mapping[str, Any],
        key: str,
        address: Address,
        phase: Phase = Phase.CHECKS,
        standpoint: Standpoint = "selection",
    ) -> Formula | None:
        if key not in data or (key == "max" and data[key] == NO_MAXIMUM):
            return None
        if key == "max" and str(data[key]).lower() in ("unlimited", "none", "infinite", "all", NO_MAXIMUM):
            self.report((*address, key), "bad-formula", f'"{data[key]}" is not a maximum', f'write "{NO_MAXIMUM}"')
            return None
        return self.formula(data[key], (*address, key), phase, standpoint)

    def require_order(self, least: Formula | Value, most: Formula | Value, address: Address) -> None:
        low, high = (bound.constant if isinstance(bound, Formula) else bound for bound in (least, most))
        if isinstance(low, Number) and isinstance(high, Number) and low > high:
            message = f"the minimum {show_number(low)} is above the maximum {show_number(high)}"
            self.report(address, "min-above-max", message, "lower min or raise max")


def _require_readable(formula: Formula, phase: Phase, standpoint: Standpoint) -> None:
    if standpoint in _SCOPES_FROM and not _SCOPES_FROM[standpoint].issuperset(formula.scopes):
        raise FormulaError("there is no one unit or option for it to read here", _SCOPE_ADVICE[standpoint])
    for read in formula.reads:
        if _is_too_late(read, phase):
            what = "a cost" if read.what == "cost" else "gear" if read.what == "gear" else f"a {read.what}"
            advice = "tags come first, then sizes, gear, stats and costs; a cost may read only its own options' costs"
            raise FormulaError(f"it is circular, as it reads {what} before that is worked out", advice, "cycle")


def _is_too_late(read: Read, phase: Phase) -> bool:
    known_after = _KNOWN_AFTER.get(read.what)
    if known_after is None or known_after < phase:
        return False
    # Stats that read stats are put in order later, and costs are worked out from the options upwards.
    return known_after > phase or not (read.what == "stat" or read.where == "options")
