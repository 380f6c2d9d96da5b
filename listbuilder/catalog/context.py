"""What the steps of compiling a catalog share: its data, its formulas and the problems found so far."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Literal, TypedDict

from listbuilder.catalog.budget import Budget
from listbuilder.catalog.formulas import Formula, FormulaError, FormulaVocabulary, Value, parse_formula
from listbuilder.catalog.formulas.tables import LookupTable
from listbuilder.catalog.formulas.tree import Attribute, Constant, Operation, refuse_word_as_condition
from listbuilder.catalog.layers import Layer, ever_listed, find_origin, merge_layers
from listbuilder.catalog.model import EVERY_UNIT, Stat
from listbuilder.catalog.schema import NamedData
from listbuilder.catalog.stats import advise_on_match
from listbuilder.catalog.text import Text, name_from
from listbuilder.limits import LOADING_STEPS
from listbuilder.messages import Wording, suggest
from listbuilder.names import nearest
from listbuilder.numbers import Number, show_number
from listbuilder.problems import Address, FileError, Place, Problem, Severity

NO_MAXIMUM = "any"
_MOST_PROBLEMS = 50  # Loading stops there, as each searches the catalog for a suggestion.
# This takes the place of a faulty formula. It is no constant, so it brings no second error about a bound.
_STAND_IN = Formula("0", Operation("+", [Constant(0), Constant(0)]))
_CONDITIONS = ("when", "require", "required", "to")
_SECTION_OF = {kind: f"{kind}s" for kind in ("tag", "stat", "rule", "link", "template", "resource", "force")}
_SECTION_OF |= {"gear": "gear", "option or choice": "options"}


Use = Literal["list", "offer", "condition", "value", "price"]
"""What a formula is for: a rule of the whole list, the bound of an option, a condition or bound that is read on a
selection, one of a selection's tags, size, gear and stats, or its price."""

_SCOPES_FOR = {"list": {"list"}, "offer": {"list", "force", "parent", "unit"}}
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
    """Returns the fields that every definition has. A missing name is made from the id."""
    return {
        "id": id,
        "name": data.get("name") or name_from(id),
        "aliases": data.get("aliases", ()),
        "former_ids": data.get("formerly", ()),
        "rulings": data.get("ruling", ()),
    }


def problem_at(
    layers: Sequence[Layer],
    data: Mapping[str, Any],
    address: Address,
    code: str,
    message: Wording,
    advice: Wording | None = None,
    severity: Severity = "error",
    subject: str | None = None,
) -> Problem:
    """Makes a problem with the merged `data` at `address`, placed in the file or template that gave the value."""
    candidates = [address]
    for candidate in candidates:  # It grows as templates of templates are found.
        if len(candidate) > 2 and candidate[0] in ("units", "options", "templates"):
            templates = data.get(str(candidate[0]), {}).get(candidate[1], {}).get("template", ())
            inherited = [("templates", template, *address[2:]) for template in reversed(templates)]
            candidates += [place for place in inherited if place not in candidates]
    source, origin = find_origin(layers, candidates)
    return Problem(code, message, severity, advice, subject=subject, places=(Place(origin),), source=source)


class Context:
    """The merged data of the catalog that is being compiled, with its formulas and its problems so far."""

    def __init__(self, layers: Sequence[Layer]) -> None:
        self.layers = layers
        self.merged = merge_layers(layers)
        self.data = self.merged.data
        self.problems: dict[Problem, None] = {}  # A template's mistake is found once for each user, and kept once.
        self.budget = Budget(LOADING_STEPS)
        self.formulas: dict[Number | str, Formula] = {}
        self.price_formulas: set[Formula] = set()  # Prices are made of these, or may read what they give.
        self.stats: Mapping[str, Stat] = {}  # They are compiled before any formula is.
        labels = [id for name in ("units", "options", "forces", "choices", "tags") for id in self.section(name)]
        ever_stats = (id for layer in self.layers for id in layer.data.get("stats", ()))  # A removed one has no value.
        self.vocabulary = FormulaVocabulary(
            labels=dict.fromkeys((*labels, EVERY_UNIT, *sorted(self.merged.removed))),
            choices={id: _options_of(id, self.section("choices"), self.budget) for id in self.section("choices")},
            resources=self.section("resources"),
            stats=dict.fromkeys((*self.section("stats"), *(id for id in ever_stats if id in self.merged.removed))),
            gear=self.section("gear"),
            links=self.section("links"),
            tables={
                id: LookupTable(id, table.get("columns", []), table.get("rows", []))
                for id, table in self.section("tables").items()
            },
            require_possible=self._require_possible,
        )

    def _require_possible(self, attribute: Attribute, word: str) -> None:
        """Raises `FormulaError` if `chosen` or `stat` can never equal the word.

        A word that house rules took away is let pass, so that the formulas of their base stay valid.
        """
        id = attribute.id
        if attribute.name == "chosen":
            options = self.vocabulary.choices[id]
            if word not in (*options, *self.merged.removed, *ever_listed(self.layers, "choices", id, "options")):
                message = f'there is no option of "{id}" called "{word}"'
                raise FormulaError(message, suggest(word, options), "unknown-reference")
        if (
            attribute.name == "stat"
            and id in self.stats
            and (advice := advise_on_match(self.stats[id], word, self.stats))
        ):
            former = (value.casefold() for value in ever_listed(self.layers, "stats", id, "values"))
            if word.casefold() not in former:
                raise FormulaError(f"the stat \"{id}\" is never '{word}'", advice)

    def section(self, name: str) -> dict[str, Any]:
        section: dict[str, Any] = self.data.get(name, {})
        return section

    def report(self, address: Address, code: str, message: Wording, advice: Wording | None = None) -> None:
        self.add(problem_at(self.layers, self.data, address, code, message, advice))

    def add(self, problem: Problem) -> None:
        self.problems[problem] = None
        self.budget.spend(100)
        if len(self.problems) == _MOST_PROBLEMS:
            raise FileError(*self.problems)

    def known(self, ids: Iterable[str], among: Collection[str], kind: str, address: Address) -> list[str]:
        """Returns those of the ids that are `among` the defined ones, and reports the others."""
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
        """Returns the ids of the entries and tags that `each` names. A choice stands for its options."""
        found = self.known(ids, self.vocabulary.labels, "unit, option, choice or tag", address)
        labels = [label for id in found for label in self.vocabulary.choices.get(id, [id])]
        self.budget.spend(len(labels))
        return labels

    def references(
        self, data: Mapping[str, Any], key: str, among: Collection[str], kind: str, address: Address
    ) -> list[str]:
        """Returns the ids under `factions` or `within`. One that house rules removed stays, and matches nothing."""
        ids: list[str] = data.get(key, [])
        self.known((id for id in ids if id not in self.merged.removed), among, kind, (*address, key))
        return ids

    def emblem(self, data: Mapping[str, Any], address: Address, key: str = "emblem") -> str:
        """Returns the id of the emblem that a definition names, or nothing if it names none that there is."""
        named = [data[key]] if key in data and data[key] not in self.merged.removed else []
        return "".join(self.known(named, self.data.get("emblems", {}), "emblem", (*address, key)))

    def factions(self, data: Mapping[str, Any], address: Address) -> list[str]:
        return self.references(data, "factions", self.section("options"), "option", address)

    def formula(self, written: Number | str, address: Address, use: Use = "condition") -> Formula:
        """Parses a formula, or reports it and returns a harmless one. Equal texts share one formula."""
        try:
            formula = self.formulas.get(written)
            if formula is None:
                formula = parse_formula(written, self.vocabulary) if isinstance(written, str) else Formula.of(written)
                self.formulas[written] = formula
                self.budget.spend(formula.steps // 10)
            if isinstance(written, str):
                self.budget.spend(len(formula.reads))
                _require_readable(formula, use)
                if use in ("value", "price"):
                    self.price_formulas.add(formula)
                if address[-1] in _CONDITIONS and (len(address) == 3 or address[2] == "changes"):
                    refuse_word_as_condition(formula.tree)
        except FormulaError as error:
            self.budget.spend(len(self.vocabulary.labels))
            self.report(address, error.code, f'the formula "{str(written)[:80]}" is wrong: {error}', error.advice)
            return _STAND_IN
        return formula

    def optional(self, data: Mapping[str, Any], key: str, address: Address, use: Use = "condition") -> Formula | None:
        """Returns the formula under a key, or None if the key is missing or says that there is no maximum."""
        if key not in data or (key == "max" and data[key] == NO_MAXIMUM):
            return None
        if key == "max" and str(data[key]).lower() in ("unlimited", "none", "infinite", "all", NO_MAXIMUM):
            self.report((*address, key), "bad-formula", f'"{data[key]}" is not a maximum', f'write "{NO_MAXIMUM}"')
            return None
        return self.formula(data[key], (*address, key), use)

    def require_order(self, least: Formula | Value, most: Formula | Value, address: Address) -> None:
        """Reports a constant minimum that is above a constant maximum."""
        low, high = (bound.constant if isinstance(bound, Formula) else bound for bound in (least, most))
        if isinstance(low, Number) and isinstance(high, Number) and low > high:
            message = f"the minimum {show_number(low)} is above the maximum {show_number(high)}"
            self.report(address, "min-above-max", message, "lower min or raise max")


def _options_of(choice: str, choices: Mapping[str, Any], budget: Budget) -> list[str]:
    """Returns the ids of a choice's options, with those of the choices within it in their place."""
    options, waiting, seen = [], [choice], set()
    while waiting:
        if (id := waiting.pop()) not in seen:
            seen.add(id)
            if id in choices:
                waiting += reversed(choices[id].get("options", []))
            else:
                options.append(id)
    budget.spend(len(seen))
    return options


def _require_readable(formula: Formula, use: Use) -> None:
    if use in _SCOPES_FOR and not _SCOPES_FOR[use].issuperset(formula.scopes):
        raise FormulaError("there is no one unit or option for it to read here", _SCOPE_ADVICE[use])
    if use != "price" and formula.reads_copy:
        raise FormulaError('only a cost can read "copy"', "to count the copies, write kind.count()")
