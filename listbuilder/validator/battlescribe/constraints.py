"""Checks the constraints of everything that a list has taken or is offered. One mistake gives one problem."""

import math
from collections.abc import Iterator

from listbuilder.catalog.battlescribe.entries import DataChoice, DataEntry, Menu, Offer
from listbuilder.catalog.battlescribe.rules import number_in
from listbuilder.messages import Layout, Message, Wording, all_of, either
from listbuilder.numbers import Number, show_number
from listbuilder.problems import Place
from listbuilder.validator.battlescribe.bounds import Measured, measure
from listbuilder.validator.battlescribe.causes import Causes
from listbuilder.validator.battlescribe.instances import Instance
from listbuilder.validator.battlescribe.queries import LIMIT
from listbuilder.validator.battlescribe.resolving import DataState, force_definitions
from listbuilder.validator.bounds import describe_excess


def menu_of(state: DataState, holder: Instance) -> Menu:
    """Returns what a force or a selection offers."""
    assert holder.faction and holder.definition
    return state.catalog.menus.of(holder.faction if holder.role == "force" else holder.definition)


def rule_owners(state: DataState, holder: Instance) -> Iterator[Instance]:
    """Yields all within the holder whose rules may be broken: entries, then groups from the inside out, then others."""
    evaluation, present = state.evaluation, state.evaluation.queries.present
    yield from holder.children
    if holder.role != "roster" and (menu := menu_of(state, holder)).flat:
        taken = {child.offer for child in holder.children}
        offers: dict[Offer, None] = dict.fromkeys(menu.watched)
        for child in holder.children:
            offers |= dict.fromkeys(child.offer.around if child.offer else ())
        for id in sorted(menu.by_target.keys() & present):
            offers |= dict.fromkeys(menu.by_target[id])
        untaken = [offer for offer in offers if offer not in taken]
        untaken.sort(key=lambda offer: (isinstance(offer, DataChoice), -len(offer.around)))
        yield from (evaluation.imagine(holder, offer) for offer in untaken)
    if holder.role == "selection":
        return
    if holder.faction and holder.definition:
        yield from (evaluation.imagine_part(holder, slot) for slot in holder.faction.category_slots(holder.definition))
    yield from holder.forces
    kinds = {force.definition.id for force in holder.forces if force.definition}
    for faction in [holder.faction] if holder.faction else dict.fromkeys(force.faction for force in holder.forces):
        for kind in force_definitions(holder.definition, faction) if faction else ():
            if kind.id not in kinds and kind.constraints:
                yield evaluation.imagine_part(holder, kind)


class ConstraintChecker:
    def __init__(self, state: DataState, causes: Causes, refused: set[Instance]) -> None:
        """The `refused` instances must go in any case, so they are held against no maximum."""
        self._state = state
        self._causes = causes
        self._blamed = set(refused)
        self._shortfalls: list[Measured] = []

    def check(self, owner: Instance) -> None:
        assert owner.definition
        evaluation = self._state.evaluation
        is_absent = owner.definition.id not in evaluation.queries.present
        for constraint in owner.definition.constraints:
            if is_absent and constraint.type == "max" and not constraint.query.child:
                continue
            if not (measured := measure(evaluation, constraint, owner)):
                continue
            if measured.bound is None:
                self._warn_of_missing_limit(measured)
            elif measured.is_over:
                self._check_excess(measured, measured.amount - measured.bound)
            elif measured.is_under:
                self._check_shortfall(measured, measured.bound - measured.amount)

    def _check_excess(self, measured: Measured, excess: Number) -> None:
        """Reports too many, unless mending what has been reported already would mend this too."""
        queries, query, owner = self._state.evaluation.queries, measured.constraint.query, measured.owner
        if not owner.number and self._state.evaluation.hider(owner) and owner.offer:
            return
        blamed = [match for match in measured.matches if match in self._blamed]
        if blamed and queries.measure(measured.scope, query, blamed, owner) >= excess:
            return
        self._blamed.update(measured.matches)
        self._report(measured, excess)

    def _check_shortfall(self, measured: Measured, lack: Number) -> None:
        """Reports too few, unless the entry is hidden, or something unknown or missing there may be the cause."""
        owner, scope = measured.owner, measured.scope
        if scope.node.is_incomplete or not self._state.evaluation.is_on_offer(owner):
            return
        assert owner.definition
        for earlier in self._shortfalls:
            is_near = earlier.scope.is_within(scope) or scope.is_within(earlier.scope)
            if owner.definition.id in earlier.owner.labels and is_near and not _is_other_holder(earlier, measured):
                return
        self._shortfalls.append(measured)
        self._report(measured, lack)

    def _warn_of_missing_limit(self, measured: Measured) -> None:
        assert measured.owner.definition
        name = measured.owner.definition.name
        self._state.report(
            "unchecked-restriction",
            Message("the bound on {name} is a share of the limit, and the list has none", name=name),
            ("limit",),
            severity="warning",
            advice=Message("give the list the limit that you play to"),
            subject=measured.owner.definition.id,
        )

    def _report(self, measured: Measured, gap: Number) -> None:
        constraint, owner, scope, matches, amount, bound, counts_all = measured
        assert owner.definition and bound is not None
        causes, query, is_over = self._causes, constraint.query, amount > bound
        what: Wording | None = causes.name(query.child, owner) if query.child else owner.definition.name
        what = None if counts_all else what
        taken = causes.measured(query, amount, what)
        if matches and (owner.definition.kind in ("group", "category") or counts_all):
            taken = Layout(
                "{taken} ({kinds})", taken=taken, kinds=all_of(dict.fromkeys(m.node.kind for m in matches), 5)
            )
        holder = None if scope.role == "roster" else causes.place(scope)
        wording: Wording = describe_excess(holder, taken, self._with_working(measured), is_over)
        if facts := causes.of_bound(owner, constraint, is_over):
            wording = Message("{problem}, because {facts}", problem=wording, facts=facts)
        nodes = dict.fromkeys(match.node for match in matches) if is_over else [scope.node]
        is_unit = owner.parent is not None and owner.parent.role == "force"
        role = "force" if query.field == "forces" else "unit" if is_unit or owner.role == "force" else "option"
        self._state.report(
            f"too-{'many' if is_over else 'few'}-{role}s",
            wording,
            *(Place(node.place) for node in nodes),
            advice=self._advice(measured, gap, what),
            actual=amount,
            allowed=bound,
            rationale=constraint.message or None,
            subject=owner.offer.id if owner.offer else owner.definition.id,
        )

    def _advice(self, measured: Measured, gap: Number, what: Wording | None) -> Wording | None:
        query, owner, evaluation = measured.constraint.query, measured.owner, self._state.evaluation
        if resource := self._state.catalog.resources.get(query.field.removeprefix(LIMIT)):
            if query.is_percent and not query.field.startswith(LIMIT):
                return None
            if measured.is_over:
                return Message("remove at least {amount}", amount=resource.amount(gap))
            return Message("add at least {amount}", amount=resource.amount(gap))
        if query.is_percent:
            return None
        if measured.is_over:
            return Message("remove {number} of them", number=math.ceil(gap))
        if isinstance(owner.offer, DataChoice) and owner.parent:
            entries = (entry for entry in owner.offer.options.values() if isinstance(entry, DataEntry))
            shown = [entry.name for entry in entries if not evaluation.hider(evaluation.imagine(owner.parent, entry))]
            what = either(dict.fromkeys(shown)) or what
        return Message("add {number} × {names}", number=math.ceil(gap), names=what) if what else None

    def _with_working(self, measured: Measured) -> str:
        """Gives `7 (1 + 3 × 2)` or `200 (25% × 800)` for a bound that was worked out, and else the bare number."""
        constraint, evaluation = measured.constraint, self._state.evaluation
        terms = [show_number(constraint.value)]
        for modifier, times, _ in evaluation.applying(evaluation.candidates(measured.owner, constraint.id)):
            value = show_number(number_in(modifier.value) or 0)
            if sign := {"increment": "+", "decrement": "−"}.get(modifier.type):
                terms.append(f"{sign} {value}" if times == 1 else f"{sign} {times} × {value}")
            else:
                terms = (
                    [value]
                    if modifier.type == "set"
                    else [show_number(evaluation.bound(constraint, measured.owner) or 0)]
                )
                if modifier.type != "set":
                    break
        bound, query, working = show_number(measured.bound or 0), constraint.query, " ".join(terms)
        if query.is_percent and query.field.startswith(LIMIT):
            limit = show_number(evaluation.queries.limits.get(query.field.removeprefix(LIMIT)) or 0)
            return f"{bound} ({show_number(evaluation.bound(constraint, measured.owner) or 0)}% × {limit})"
        return bound + "%" * query.is_percent + (f" ({working})" if len(terms) > 1 else "")


def _is_other_holder(earlier: Measured, later: Measured) -> bool:
    """Tells whether two minimums of one entry are for different selections that each must have their own."""
    return earlier.scope is not later.scope and earlier.scope.role == later.scope.role == "selection"
