"""Works out how far a catalog's formulas look. A unit whose formulas read only itself can be checked by itself."""

from collections.abc import Collection, Iterator
from functools import cached_property

from listbuilder.catalog.formulas import Formula
from listbuilder.catalog.formulas.tree import Aggregate, Attribute, CopyNumber, Expression, Limit
from listbuilder.catalog.model import EVERY_UNIT, Catalog, Change, Entry, Restriction
from listbuilder.problems import Problem

_ALWAYS_OWN_CODES = ("banned", "invalid-size", "invalid-stat")


class FormulaDependencies:
    """Answers questions about a TOML catalog. BattleScribe data has no formulas, so only `labels` holds for it."""

    def __init__(self, catalog: Catalog, is_limit_known: bool = True) -> None:
        self.catalog = catalog
        self.is_limit_known = is_limit_known
        self._labels: dict[Entry, set[str]] = {}
        self._sure_labels: dict[Entry, set[str]] = {}
        self._contained: dict[Entry, bool] = {}

    def is_local(self, *formulas: Formula | None, on_option: bool = False) -> bool:
        """Tells whether the formulas read only the unit that they are read in.

        `on_option` says that they are read on an option, whose parent is in the unit. A unit's own parent is not.
        """
        return all(
            self._is_local(formula.tree, on_option) for formula in formulas if formula and not formula.is_constant
        )

    def is_fixed(self, *formulas: Formula | None) -> bool:
        """Tells whether the formulas have the same value in every list with this limit."""
        return not any(formula and formula.scopes for formula in formulas) and self.is_local(*formulas)

    def is_sum(self, restriction: Restriction) -> bool:
        """Tells whether the restriction holds a sum over the units to fixed bounds."""
        query = restriction.measure and restriction.measure.query
        if restriction.each is not None or restriction.factions or not query:
            return False
        is_separable = all(self._is_local(condition, on_option=False) for condition in query.conditions)
        return is_separable and self.is_fixed(restriction.when, restriction.min, restriction.max)

    def is_own(self, rule: Restriction) -> bool:
        """Tells whether the restriction judges each unit by that unit alone."""
        formulas = (rule.when, rule.measure, rule.min, rule.max, rule.require)
        if rule.each is None or rule.factions:
            return False
        return all(
            self.labels(force).isdisjoint(rule.each) for force in self.catalog.forces.values()
        ) and self.is_local(*formulas)

    def labels(self, entry: Entry) -> set[str]:
        """Returns the entry's id, and every tag that it may come to have."""
        if entry not in self._labels:
            labels = {entry.id, *entry.tags, *(tag for option in entry.options.values() for tag in option.grants)}
            labels.update([EVERY_UNIT] if entry.is_unit else [])
            waiting = list(labels)
            while waiting:
                granted = self._granted_for.get(waiting.pop(), set()) - labels
                labels |= granted
                waiting += granted
            self._labels[entry] = labels
        return self._labels[entry]

    def sure_labels(self, entry: Entry) -> set[str]:
        """Returns the entry's id, and those of its tags that nothing can revoke."""
        if entry not in self._sure_labels:
            revoked = {tag for option in entry.options.values() for tag in option.revokes}
            self._sure_labels[entry] = {entry.id, *entry.tags} - revoked - self._revoked_by_effects
        return self._sure_labels[entry]

    def may_hold(self, entry: Entry, labels: Collection[str]) -> bool:
        """Tells whether the entry, or an option at any depth within it, may have one of the labels."""
        return any(not self.labels(member).isdisjoint(labels) for member in entry.family())

    def is_self_contained(self, unit: Entry) -> bool:
        """Tells whether the unit's tags, sizes, gear, stats and costs are the same whatever else is in the list."""
        if unit not in self._contained:
            options = {option for member in unit.family() for option in member.options.values()}
            self._contained[unit] = (
                self._has_local_default_costs
                and not (self._changed_from_outside and self.may_hold(unit, self._changed_from_outside))
                and self.is_local(*value_formulas(unit))
                and all(self.is_local(*value_formulas(option), on_option=True) for option in options)
            )
        return self._contained[unit]

    def restriction_behind(self, problem: Problem) -> Restriction | None:
        restriction = self.catalog.restrictions.get(problem.subject or "")
        return restriction if restriction and restriction.code == problem.code else None

    def is_lasting(self, problem: Problem) -> bool:
        """Tells whether a problem of a self-contained unit, checked alone, stays with the unit in every list."""
        if problem.places and problem.places[0].address[:1] in (("options",), ("forces",)):
            return False
        if rule := self.restriction_behind(problem):
            return self.is_own(rule)
        catalog, subject = self.catalog, problem.subject or ""
        original = catalog.entries.get(subject) or catalog.choices.get(subject)
        offers = [original, *(variant for variant in catalog.variants if variant.id == subject)] if original else []
        entries = [offer for offer in offers if isinstance(offer, Entry)]
        match problem.code:
            case "unknown-unit" | "unknown-option":
                on_option = problem.code == "unknown-option"
                return all(not one.factions and self.is_local(one.when, on_option=on_option) for one in entries)
            case "too-many-options" | "too-few-options":
                is_within_unit = bool(problem.places) and problem.places[0].address[:1] == ("units",)
                if problem.code == "too-few-options" and any(one.factions for one in entries):
                    return False
                return is_within_unit and all(self.is_local(one.min, one.max, on_option=True) for one in offers)
            case "too-many-units":
                return bool(entries) and self.is_fixed(entries[0].max)
        return problem.code in _ALWAYS_OWN_CODES

    @cached_property
    def are_choices_fixed(self) -> bool:
        """It is True if the tags, sizes and costs of what the list itself chooses do not depend on its units."""
        chosen, catalog = self.catalog.list_options.family()[1:], self.catalog
        changed = {label for effect in catalog.effects.values() for label in effect.each}
        default_costs = [resource.cost for resource in catalog.resources.values()]
        return all(
            self.is_fixed(*value_formulas(one), *default_costs) and self.labels(one).isdisjoint(changed)
            for one in chosen
        )

    @cached_property
    def do_links_matter(self) -> bool:
        """It is False where taking a link away can neither make a legal list illegal nor change its cost."""
        links = self.catalog.links.values()
        return bool(links) and (any(link.required for link in links) or self.are_links_read)

    @cached_property
    def are_links_read(self) -> bool:
        """It is True if a formula that can decide a cost or a verdict follows a link."""
        catalog = self.catalog
        formulas: list[Formula | None] = []
        for offer in (
            *catalog.entries.values(),
            *catalog.forces.values(),
            *catalog.choices.values(),
            *catalog.variants,
        ):
            formulas += [
                offer.min,
                offer.max,
                *([offer.when, *value_formulas(offer)] if isinstance(offer, Entry) else []),
            ]
        for effect in catalog.effects.values():
            formulas += [effect.when, *change_formulas(effect)]
        formulas += [formula for link in catalog.links.values() for formula in (link.when, link.to, link.max)]
        formulas += [formula for resource in catalog.resources.values() for formula in (resource.cost, resource.max)]
        for rule in catalog.restrictions.values():
            if rule.severity == "error":
                formulas += [rule.when, rule.measure, rule.min, rule.max, rule.require]
        return any(read.what == "link" for formula in formulas if formula for read in formula.reads)

    @cached_property
    def _granted_for(self) -> dict[str, set[str]]:
        """The tags that effects may grant to a selection with a label, by that label."""
        granted: dict[str, set[str]] = {}
        for effect in self.catalog.effects.values():
            for label in effect.each if effect.grants else ():
                granted.setdefault(label, set()).update(effect.grants)
        return granted

    @cached_property
    def _revoked_by_effects(self) -> set[str]:
        return {tag for effect in self.catalog.effects.values() for tag in effect.revokes}

    @cached_property
    def _changed_from_outside(self) -> set[str]:
        """The labels of the selections that effects change because of the rest of the list."""
        return {
            label
            for effect in self.catalog.effects.values()
            if effect.factions or not self.is_local(effect.when, *change_formulas(effect))
            for label in effect.each
        }

    @cached_property
    def _has_local_default_costs(self) -> bool:
        return self.is_local(*(resource.cost for resource in self.catalog.resources.values()))

    def _is_local(self, expression: Expression, on_option: bool) -> bool:
        match expression:
            case Limit():
                return self.is_limit_known
            case CopyNumber():
                return False
            case Attribute(scope) | Aggregate(scope) if scope.name not in (
                "this",
                "unit",
                *(["parent"] if on_option else []),
            ):
                return False
            case Aggregate(scope, name, query):
                # The conditions of `has` are read on the scope itself too, which may be the unit.
                is_on_options = name != "has" or (on_option and scope.name == "this")
                return all(self._is_local(condition, on_option and is_on_options) for condition in query.conditions)
        return all(self._is_local(part, on_option) for part in expression.parts())


def change_formulas(change: Change) -> Iterator[Formula]:
    """Yields the formulas of an option's or an effect's cost, and of the stats that it sets and adds to."""
    for formulas in (change.cost, change.sets, change.adds):
        yield from formulas.values()


def value_formulas(entry: Entry) -> Iterator[Formula | None]:
    """Yields every formula that decides an entry's size, gear, stats or cost."""
    yield from (entry.size.min, entry.size.max, entry.size.default, *change_formulas(entry))
    for formulas in (entry.gear, entry.replaces, entry.stats, *entry.size.prices.values()):
        yield from formulas.values()
