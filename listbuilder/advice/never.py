"""Finds the units and options that no legal list can hold. It warns only of what it can prove."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from listbuilder.advice.budget import ShouldStop, WorkBudget
from listbuilder.advice.evaluator import Cap, PlanEvaluator
from listbuilder.advice.exhaustive import LineVariants
from listbuilder.advice.intervals import Bound
from listbuilder.advice.shared_names import has_shared_id
from listbuilder.advice.unit_edits import EditGenerator
from listbuilder.catalog.context import problem_at
from listbuilder.catalog.formulas import MODELS
from listbuilder.catalog.model import EVERY_UNIT, Catalog, Choice, Entry
from listbuilder.limits import NESTING
from listbuilder.messages import Argument, Layout, Message, Plural, Wording
from listbuilder.numbers import Number, exact
from listbuilder.problems import Problem
from listbuilder.roster import Roster, Selection
from listbuilder.validator import check

_MOST_PATHS = 500  # No more paths than this are followed from one unit.
_PERCENT_PER_UNIT = 20  # Trying the ways to build one unit may take this much of the work that is left.

_EntryPath = tuple[Entry, ...]
"""A unit, then one of its options, then one of that option's options, and so on."""


class _Reason(NamedTuple):
    """Why no legal list can hold something. A ban holds at every limit, so its warning names none."""

    wording: Wording
    is_ban: bool = False


_Reasons = dict[Entry | None, _Reason]
"""The reasons for one unit: by option or, if the unit itself is never legal, a single one under None."""


def never_legal(
    catalog: Catalog,
    limit: Number | None = None,
    *,
    language: str | None = None,
    should_stop: ShouldStop = None,
    progress: Callable[[int, int], object] | None = None,
) -> list[Problem]:
    """Returns a warning for each unit and option that is never legal at the limit.

    With no limit, it must be so at every limit that the catalog offers. A warning's subject is the unit's id, or
    `unit/option`. The options of a unit that is itself never legal are not listed. `progress` is told how many
    units are done, and how many there are.
    """
    if catalog.has_opaque_rules:
        return []
    offered = sorted(catalog.resource.limits, reverse=True)
    limits: Sequence[Number | None] = [limit] if limit is not None or not offered else offered
    highest, *lower = (_Prover(catalog, each, should_stop) for each in limits)
    changed = {variant.id for variant in catalog.variants}
    problems = []
    for done, unit in enumerate(catalog.units.values()):
        if should_stop and should_stop():
            break
        if progress:
            progress(done, len(catalog.units))
        reasons = highest.reasons(unit)
        for prover in lower:
            if reasons:
                reasons = _at_both_limits(reasons, prover.reasons(unit))
        # Where it is offered with changes, the same unit or option may be legal.
        if None in reasons and unit.id in changed and not reasons[None].is_ban:
            continue
        possible = {option.id for option in unit.family()[1:] if option not in reasons} if reasons else set()
        by_id = {option and option.id: (option, reason) for option, reason in reasons.items()}
        problems += [
            _warning(catalog, unit, option, reason, limits)
            for id, (option, reason) in by_id.items()
            if id not in possible
        ]
    return [problem.in_language(language) for problem in problems]


def _at_both_limits(first: _Reasons, second: _Reasons) -> _Reasons:
    """Keeps what is never legal at either of two limits. Where a unit is never legal, so are all its options."""
    if None in second:
        return first
    if None in first:
        return second
    return {option: reason for option, reason in first.items() if option in second}


def _warning(
    catalog: Catalog, unit: Entry, option: Entry | None, reason: _Reason, limits: Sequence[Number | None]
) -> Problem:
    title = Message("{unit} with {options}", unit=unit.name, options=option.name) if option else unit.name
    if limits[0] is None or reason.is_ban:
        claim = Message("no legal list can hold {unit}", unit=title)
    elif len(limits) == 1:
        claim = Message(
            "no legal list can hold {unit} at {limit}", unit=title, limit=catalog.resource.amount(limits[0])
        )
    else:
        highest = catalog.resource.amount(limits[0])
        claim = Message("no legal list can hold {unit}, even at {limit}", unit=title, limit=highest)
    wording = Layout("{claim}: {reason}", claim=claim, reason=reason.wording)
    subject = f"{unit.id}/{option.id}" if option else unit.id
    address = (*unit.address, "options") if option else unit.address
    return problem_at(catalog.layers, catalog.merged.data, address, "never-legal", wording, None, "warning", subject)


class _Prover:
    """Proves units and options never legal at one limit."""

    def __init__(self, catalog: Catalog, limit: Number | None, should_stop: ShouldStop) -> None:
        empty = check(Roster(), catalog, limit=limit)
        self._evaluator = evaluator = PlanEvaluator(empty, WorkBudget(should_stop), is_limit_known=limit is not None)
        self._catalog = catalog
        self._bounds = evaluator.bounds
        self._dependencies = evaluator.dependencies
        self._caps = [cap for cap in evaluator.caps if not isinstance(cap.most, float)]  # These have a maximum.
        self._has_conditional_ban = any(cap.query.has_condition and cap.most < 1 for cap in self._caps)
        self._caps_by_label: dict[str | None, list[Cap]] = {}  # Those that cover every unit are filed under None.
        for cap in self._caps:
            for label in [None] if cap.query.labels is None else cap.query.labels:
                self._caps_by_label.setdefault(label, []).append(cap)
        # A large catalog offers each option in hundreds of places.
        self._caps_on = cache(self._find_caps_on)
        self._has_conditions = cache(self._find_conditions)
        unit_rules = filter(self._dependencies.is_own, catalog.restrictions.values())
        self._restricted_labels = {label for rule in unit_rules for label in rule.each or ()}

    def reasons(self, unit: Entry) -> _Reasons:
        """Returns why the unit, or each of its options, is never legal. It tries the cheap proof from bounds first."""
        if reason := self._reason_from_bounds((unit,)):
            return {None: reason}
        paths = list(islice(self._option_paths(unit), _MOST_PATHS))
        possible = {path[-1] for path, reason in paths if not reason}
        if len(paths) == _MOST_PATHS:  # A path that was not followed may lead to any nested option.
            nested = {option for holder in unit.family()[1:] for option in holder.options.values()}
            possible |= nested | (set(unit.options.values()) if unit in nested else set())
        reasons: _Reasons = {path[-1]: reason for path, reason in paths if reason and path[-1] not in possible}
        with self._evaluator.budget.stage(_PERCENT_PER_UNIT):
            found = self._reasons_from_checks(unit, [path for path, reason in paths if not reason])
            return found if None in found else reasons | found
        return reasons  # The stage ran out of work.

    def _option_paths(self, unit: Entry) -> Iterator[tuple[_EntryPath, _Reason | None]]:
        """Yields each path from the unit to an option, and what rules it out. It does not extend one that is."""
        queue: list[_EntryPath] = [(unit,)]
        for path in queue:
            for option in path[-1].options.values() if len(path) <= NESTING else ():
                reason = self._reason_from_bounds((*path, option))
                yield (*path, option), reason
                if not reason:
                    queue.append((*path, option))

    def _reason_from_bounds(self, path: _EntryPath) -> _Reason | None:
        """Rules out the path's last entry if it is banned, has a maximum of 0 or no size, or must break a cap."""
        entry = path[-1]
        if self._catalog.banned and self._catalog.banned & self._dependencies.sure_labels(entry):
            return _Reason(Message("{selection} is banned", selection=entry.name), is_ban=True)
        holder = path[-2] if len(path) > 1 else self._catalog.root
        offers: list[Entry | Choice] = [entry, *(choice for choice in holder.choices if entry.id in choice.options)]
        for offer in offers:
            if self._bounds.most_copies(offer, holder) < 1:
                return _Reason(Message("the most allowed of {name} is 0", name=offer.name))
        if not self._bounds.sizes(entry):
            return _Reason(Message("no size of {name} is allowed", name=entry.name))
        for _, cap in sorted({cap.position: cap for member in path for cap in self._caps_on(member)}.items()):
            least = self._least_sum(path, cap)
            if least is not None and not isinstance(least, float) and least > cap.most:
                return self._over_cap(cap, least)
        return None

    def _find_caps_on(self, entry: Entry) -> list[Cap]:
        """Returns the caps that the entry is sure to count towards, on any path."""
        labels = (None, EVERY_UNIT, *self._dependencies.sure_labels(entry))
        return [cap for label in labels for cap in self._caps_by_label.get(label, ())]

    def _least_sum(self, path: _EntryPath, cap: Cap) -> Bound | None:
        """Returns the least that the cap's sum can be in a list that holds the path, or None if that is not known."""
        query = cap.query
        if query.has_condition:
            return None
        if query.labels is None:
            return self._bounds.least_cost((self._catalog.root, *path), query.summing) if query.summing else 1
        is_counted = [not query.labels.isdisjoint(self._dependencies.sure_labels(entry)) for entry in path]
        is_counted[0] |= EVERY_UNIT in query.labels
        if query.summing is None:
            return sum(is_counted) or None
        if not any(is_counted) or not self._evaluator.only_rises(cap):
            return None
        first = is_counted.index(True)
        # If a holder can be granted the tag, its whole cost is summed instead, and its other options may lower that.
        if any(query.labels & self._dependencies.labels(holder) for holder in path[:first]):
            return None
        return self._bounds.least_cost(path[first:], query.summing)

    def _over_cap(self, cap: Cap, least: Number) -> _Reason:
        amount: Argument = cap.gauge.resource.amount(least) if cap.gauge.resource else least
        if cap.query.summing == MODELS:
            amount = Plural("{count} model", "{count} models", count=least)
        if cap.position < len(self._catalog.resources):
            wording = Message(
                "the list would come to at least {amount}, but the most allowed is {most}",
                amount=amount,
                most=exact(cap.most),
            )
        else:
            wording = Message(
                "{name} would come to at least {amount}, but the most allowed is {most}",
                name=cap.gauge.name,
                amount=amount,
                most=exact(cap.most),
            )
        return _Reason(wording)

    def _reasons_from_checks(self, unit: Entry, paths: list[_EntryPath]) -> _Reasons:
        """Rules out the unit, or an option on the paths, if every way to build the unit with it has an error."""
        suspects = [path for path in ((unit,), *paths) if any(map(self._has_conditions, path))]
        if not suspects or any(entry.asks or entry.blanks for entry in unit.family()):
            return {}  # A stat that the player fills in might meet any condition.
        is_shared = any(has_shared_id(entry, self._catalog.entries) for entry in unit.family())
        if is_shared or not self._dependencies.is_self_contained(unit):
            return {}
        possible = {path[-1] for path in suspects if not self._reason_against(self._simplest_build(path))}
        # An entry stays here, with the first reason found against it, until a build that holds it has no error.
        doubtful: dict[Entry, _Reason | None] = {path[-1]: None for path in suspects if path[-1] not in possible}
        if not doubtful:
            return {}
        generator = EditGenerator(evaluator=self._evaluator, only_adds=True)
        for line in LineVariants(generator.new_lines(unit), generator.edits):
            ids = set(_ids_in(line.units[0]))
            for entry in [entry for entry in doubtful if entry.id in ids]:
                if reason := self._reason_against(line.units[0]):
                    doubtful[entry] = doubtful[entry] or reason
                else:
                    del doubtful[entry]
            if not doubtful:
                break
        if generator.untried_sizes or generator.has_unknown_untried_sizes:
            return {}
        if reason := doubtful.get(unit):
            return {None: reason}
        return {entry: reason for entry, reason in doubtful.items() if reason}

    def _simplest_build(self, path: _EntryPath) -> Selection:
        """Builds the unit so that each entry holds only the next, in its largest size if it has one."""
        least, most = self._bounds.sizes(path[0])[-1]
        size = least if isinstance(most, float) else int(most)
        options = (self._simplest_build(path[1:]),) if len(path) > 1 else ()
        return Selection(id=path[0].id, size=size or None, options=options)

    def _reason_against(self, unit: Selection) -> _Reason | None:
        """Returns the unit's first error of its own, or else a cap that it breaks alone."""
        checked = self._evaluator.check_alone(unit)
        if checked.errors:
            return _Reason(checked.errors[0].wording)
        for cap in self._caps:
            if checked.amounts[cap.position] > cap.most and self._evaluator.only_rises(cap):
                return self._over_cap(cap, checked.amounts[cap.position])
        return None

    def _find_conditions(self, entry: Entry) -> bool:
        """Tells whether the entry is subject to rules that the bounds do not capture, so that it must be checked."""
        formulas = [entry.max, entry.size.min, entry.size.max, *(choice.max for choice in entry.choices)]
        labels = self._dependencies.labels(entry)
        return bool(
            entry.when
            or entry.required_options
            or entry.replaces
            or any(choice.min for choice in entry.choices)
            or any(formula and not formula.is_constant for formula in formulas)
            or self._has_conditional_ban
            or labels & self._restricted_labels
            or labels & self._catalog.banned
        )


def _ids_in(selection: Selection) -> Iterator[str]:
    """Yields the id of the selection, and those of its options at every depth."""
    yield selection.id
    for option in selection.options:
        yield from _ids_in(option)
