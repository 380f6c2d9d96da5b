"""Checks the constraints of everything that a list has taken or is offered. One mistake gives one problem."""

from collections.abc import Iterator
from itertools import product

from listbuilder.catalog.battlescribe.entries import DataChoice, DataOffer, OfferMenu
from listbuilder.catalog.battlescribe.rules import Constraint
from listbuilder.validator.battlescribe.bounds import Measured, measure
from listbuilder.validator.battlescribe.breaches import report_breach, warn_of_missing_limit
from listbuilder.validator.battlescribe.causes import Causes
from listbuilder.validator.battlescribe.instances import Instance
from listbuilder.validator.battlescribe.resolving import DataState, force_definitions


def menu_of(state: DataState, holder: Instance) -> OfferMenu:
    """Returns what a force or a selection offers."""
    assert holder.faction and holder.definition
    return state.catalog.menus.of(holder.faction if holder.role == "force" else holder.definition)


def rule_owners(state: DataState, holder: Instance) -> Iterator[Instance]:
    """Yields all within the holder whose rules may be broken: entries, then groups from the inside out, then others."""
    yield from holder.children
    if holder.role != "roster":
        yield from _untaken_offers(state, holder)
        yield from _categories(state, holder)
    if holder.role != "selection":
        yield from holder.forces
        yield from _untaken_forces(state, holder)


def _untaken_offers(state: DataState, holder: Instance) -> list[Instance]:
    """Returns the groups, and the entries that are not taken, whose rules the list might break."""
    evaluation, menu = state.evaluation, menu_of(state, holder)
    if not menu.flat:
        return []
    offers: list[DataOffer] = [*menu.watched]
    offers += [group for child in holder.children if child.offer for group in child.offer.around]
    for id in sorted(menu.by_target.keys() & evaluation.queries.present):
        offers += menu.by_target[id]
    for id in sorted(evaluation.broadcasts.fields):
        offers += menu.by_constraint.get(id, ())
    taken = {child.offer for child in holder.children}
    untaken = [offer for offer in dict.fromkeys(offers) if offer not in taken]
    untaken.sort(key=lambda offer: (isinstance(offer, DataChoice), -len(offer.around)))
    return [evaluation.imagine(holder, offer) for offer in untaken]


def _categories(state: DataState, holder: Instance) -> list[Instance]:
    """Returns a force's categories, or within a selection those whose bounds are for a unit or a model."""
    assert holder.faction and holder.definition
    if holder.role == "force":
        categories = holder.faction.category_slots(holder.definition)
    else:
        narrow = holder.faction.narrow_categories
        categories = [one for one in narrow if any(one.id in child.labels for child in holder.children)]
    return [state.evaluation.imagine_part(holder, category) for category in categories]


def _untaken_forces(state: DataState, holder: Instance) -> Iterator[Instance]:
    taken = {force.definition.id for force in holder.forces if force.definition}
    for faction in [holder.faction] if holder.faction else dict.fromkeys(force.faction for force in holder.forces):
        for kind in force_definitions(holder.definition, faction) if faction else ():
            if kind.id not in taken and kind.constraints:
                yield state.evaluation.imagine_part(holder, kind)


class ConstraintChecker:
    """Reports broken constraints, and leaves out those that mending an earlier one would mend too."""

    def __init__(self, state: DataState, causes: Causes, refused: set[Instance]) -> None:
        """The `refused` instances must go in any case, so they are held against no maximum."""
        self._state = state
        self._causes = causes
        self._blamed = set(refused)
        # Something that matches the label has been reported as lacking in this scope, or somewhere below it.
        self._lacking_in: set[tuple[str, Instance]] = set()
        self._lacking_below: set[tuple[str, Instance]] = set()

    def check(self, owner: Instance) -> None:
        assert owner.definition
        for constraint in owner.definition.constraints:
            if self._can_break(constraint, owner) and (measured := measure(self._state.evaluation, constraint, owner)):
                if measured.bound is None:
                    warn_of_missing_limit(self._state, measured)
                elif measured.is_over and self._is_new_excess(measured):
                    self._blamed.update(measured.matches)
                    report_breach(self._state, self._causes, measured)
                elif measured.is_under and self._is_new_shortfall(measured):
                    self._note_shortfall(measured)
                    report_breach(self._state, self._causes, measured)

    def _can_break(self, constraint: Constraint, owner: Instance) -> bool:
        assert owner.definition and owner.parent
        if owner.definition.kind == "category" and constraint.query.is_narrow != (owner.parent.role == "selection"):
            return False
        present = self._state.evaluation.queries.present
        return constraint.type != "max" or (constraint.query.child or owner.definition.id) in present

    def _is_new_excess(self, measured: Measured) -> bool:
        """Tells whether it would still be too many after mending what has been reported already."""
        evaluation, query, owner = self._state.evaluation, measured.constraint.query, measured.owner
        if owner.offer and not owner.number and evaluation.hider(owner):
            return False
        blamed = [match for match in measured.matches if match in self._blamed]
        return not blamed or evaluation.queries.measure(measured.scope, query, blamed, owner) < measured.gap

    def _is_new_shortfall(self, measured: Measured) -> bool:
        """A minimum is waived for what is hidden, and where something unknown or missing there may be the cause."""
        evaluation, owner = self._state.evaluation, measured.owner
        is_on_offer = not evaluation.hider(owner) if owner.number else evaluation.is_on_offer(owner)
        if measured.scope.node.is_incomplete or not is_on_offer:
            return False
        # What an earlier minimum lacks would count towards this one. But each selection must have its own.
        assert owner.definition
        id, scope = owner.definition.id, measured.scope
        around = [scope, *(one for one in scope.upwards() if one.role != "selection")]
        return (id, scope) not in self._lacking_below and all((id, one) not in self._lacking_in for one in around)

    def _note_shortfall(self, measured: Measured) -> None:
        wider = [one for one in measured.scope.upwards() if one.role != "selection"]
        self._lacking_in.update(product(measured.owner.labels, [measured.scope]))
        self._lacking_below.update(product(measured.owner.labels, wider))
