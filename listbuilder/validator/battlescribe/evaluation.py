"""Applies the data's modifiers to a list: first to categories, then to costs, and to all else when it is asked for."""

from collections.abc import Sequence
from typing import NamedTuple

from listbuilder.catalog.battlescribe.definitions import Definition
from listbuilder.catalog.battlescribe.entries import ANY, DataOffer
from listbuilder.catalog.battlescribe.rules import Constraint, Modifier
from listbuilder.numbers import Number
from listbuilder.validator.battlescribe.broadcasts import Broadcasts, Candidate
from listbuilder.validator.battlescribe.changes import changed_number, stage
from listbuilder.validator.battlescribe.instances import Instance
from listbuilder.validator.battlescribe.queries import Queries

_ROUNDS = 12  # Categories and costs that still change after this many rounds are taken to be a circle.


class Applied(NamedTuple):
    """A modifier whose conditions hold."""

    modifier: Modifier
    times: int
    asker: Instance  # Its conditions were asked of this instance.


class Evaluation:
    """The values of one list."""

    def __init__(self, queries: Queries, instances: Sequence[Instance]) -> None:
        """`instances` are the forces and the selections, parents first. Their categories are those of the data."""
        self.queries = queries
        self.instances = instances
        self.unsettled: list[Instance] = []  # The categories or the costs of these never stop changing.
        self.broadcasts = Broadcasts(queries.scopes, ())
        self._imagined: dict[tuple[Instance, DataOffer | Definition], Instance] = {}
        self._hidden: dict[Instance, bool] = {}
        self._settle_categories()
        self._settle_costs()

    def imagine(self, holder: Instance, offer: DataOffer) -> Instance:
        """Returns the instance that stands for a group, or for an entry that the holder has not taken."""
        if (instance := self._imagined.get((holder, offer))) is None:
            instance = self._imagined[holder, offer] = Instance("selection", holder, holder.node, offer.definition, 0)
            instance.stand_for(offer, self.queries.is_new_recruit)
            if self.may_change(instance, "category"):
                self._update_categories(instance)
        return instance

    def imagine_part(self, holder: Instance, definition: Definition) -> Instance:
        """Returns the instance that stands for a category of a force, or for a force that is not taken."""
        if (instance := self._imagined.get((holder, definition))) is None:
            is_force = definition.kind == "force"
            instance = Instance("force" if is_force else "selection", holder, holder.node, definition, 0)
            instance.faction = holder.faction or definition.faction
            instance.labels = frozenset((ANY, *definition.path, *([instance.faction.id] if is_force else ())))
            instance.primary = None if is_force else definition.id
            self._imagined[holder, definition] = instance
        return instance

    def all_definitions(self) -> set[Definition]:
        """Returns the definitions of all that is taken, and of all that has been imagined so far."""
        return {one.definition for one in (*self.instances, *self._imagined.values()) if one.definition}

    def may_change(self, instance: Instance, field: str) -> bool:
        return field in self.broadcasts.fields or bool(instance.definition and field in instance.definition.modifiers)

    def candidates(self, instance: Instance, field: str) -> list[Candidate]:
        """Returns the modifiers of a field. Those from elsewhere change nothing of a group or a category but bounds."""
        assert instance.definition
        found = [(modifier, instance) for modifier in instance.definition.modifiers.get(field, ())]
        if field in self.broadcasts.fields:
            is_node = instance.definition.kind in ("entry", "force")
            if is_node or any(constraint.id == field for constraint in instance.definition.constraints):
                found += self.broadcasts.reaching(instance, field)
        return found

    def applying(self, candidates: list[Candidate]) -> list[Applied]:
        """Returns those of the modifiers that apply, in the order in which they do."""
        if self.queries.is_new_recruit and len(candidates) > 1:
            candidates = sorted(candidates, key=lambda pair: stage(pair[0]))
        times = self.queries.times
        return [Applied(one, count, asker) for one, asker in candidates if (count := times(one.gates, asker))]

    def is_hidden(self, instance: Instance) -> bool:
        """Tells whether the instance itself is hidden, whatever its groups are."""
        is_hidden = bool(instance.definition and instance.definition.is_hidden)
        if not self.may_change(instance, "hidden"):
            return is_hidden
        if instance not in self._hidden:
            for modifier, _, asker in self.applying(self.candidates(instance, "hidden")):
                if modifier.type == "set":
                    is_hidden = modifier.value.lower() in ("true", "1")
                else:
                    self.refuse(modifier, asker)
            self._hidden[instance] = is_hidden
        return self._hidden[instance]

    def hider(self, instance: Instance) -> Instance | None:
        """Returns what hides the instance: itself, or a group around it. It returns None if it is on offer."""
        if self.is_hidden(instance):
            return instance
        for group in instance.offer.around if instance.offer else ():
            may_hide = group.definition.is_hidden or "hidden" in group.definition.modifiers
            if may_hide and instance.parent and self.is_hidden(imagined := self.imagine(instance.parent, group)):
                return imagined
        return None

    def is_on_offer(self, instance: Instance) -> bool:
        return has_slot(instance) and not self.hider(instance)

    def bound(self, constraint: Constraint, owner: Instance) -> Number | None:
        """Returns a constraint's value after modifiers, or None if it sets no bound."""
        value = self.number(owner, constraint.id, constraint.value)
        return None if value == -1 and not constraint.allows_negative else value

    def number(self, instance: Instance, field: str, base: Number) -> Number:
        """Returns a cost, a bound or another number after modifiers."""
        if not self.may_change(instance, field):
            return base
        number = base
        for modifier, times, asker in self.applying(self.candidates(instance, field)):
            result = changed_number(number, modifier, times)
            if result is None:
                self.refuse(modifier, asker)
            else:
                number = result
        return number

    def refuse(self, modifier: Modifier, asker: Instance) -> None:
        self.queries.unsupported.setdefault(f'modifier type="{modifier.type}" value="{modifier.value}"', asker)

    def _settle_categories(self) -> None:
        changing: list[Instance] = []
        for _ in range(_ROUNDS):
            self.broadcasts = Broadcasts(self.queries.scopes, self.instances)
            concerned = (one for one in self.instances if self.may_change(one, "category"))
            if not (changing := [one for one in concerned if self._update_categories(one)]):
                return
        self.unsettled += changing

    def _update_categories(self, instance: Instance) -> bool:
        """Works out an instance's categories anew, and tells whether they changed."""
        if not (offer := instance.offer):
            return False
        categories = dict.fromkeys(offer.filing(self.queries.is_new_recruit).categories)
        primary = offer.definition.primary_category
        for modifier, asker in self.candidates(instance, "category"):
            kind, id = modifier.type, modifier.value
            # Data makes the first hero the leader by asking whether the force has one yet.
            self.queries.being_filed = None if id in categories else (instance, id)
            applies = self.queries.times(modifier.gates, asker)
            self.queries.being_filed = None
            if not applies:
                continue
            if kind in ("add", "set-primary"):
                categories[id] = None
                primary = id if kind == "set-primary" else primary
            elif kind in ("remove", "unset-primary"):
                primary = None if primary == id else primary
                if kind == "remove":
                    categories.pop(id, None)
            else:
                self.refuse(modifier, asker)
        if (tuple(categories), primary) == (instance.categories, instance.primary):
            return False
        instance.categories, instance.primary = tuple(categories), primary
        instance.labels = offer.fixed_labels(self.queries.is_new_recruit).union(categories)
        if instance.number:
            self.queries.index([instance])
        return True

    def _settle_costs(self) -> None:
        """Works out prices until none changes. Those in a circle that never settles go back to their base prices."""
        queries, varying = self.queries, []
        for instance in self.instances:
            self._reset_costs(instance)
            varying += [(instance, cost_type) for cost_type in queries.limits if self.may_change(instance, cost_type)]
        for _ in range(_ROUNDS):
            queries.has_read_costs = False
            changing = [instance for instance, cost_type in varying if self._update_cost(instance, cost_type)]
            if not (changing and queries.has_read_costs):
                return
        self.unsettled += changing
        for instance in changing:
            self._reset_costs(instance)

    def _reset_costs(self, instance: Instance) -> None:
        assert instance.definition
        instance.costs.clear()
        for cost_type, amount in instance.definition.costs.items():
            if amount is None:
                self.queries.unsupported.setdefault(f'cost typeId="{cost_type}"', instance)
            elif cost_type in self.queries.limits:
                instance.costs[cost_type] = amount

    def _update_cost(self, instance: Instance, cost_type: str) -> bool:
        """Works out a cost anew, and tells whether it changed. In BattleScribe, a price never counts itself."""
        assert instance.definition
        self.queries.being_priced = None if self.queries.is_new_recruit else instance
        cost = self.number(instance, cost_type, instance.definition.costs.get(cost_type) or 0)
        self.queries.being_priced = None
        has_changed = cost != instance.costs.get(cost_type, 0)
        instance.costs[cost_type] = cost
        return has_changed


def has_slot(instance: Instance) -> bool:
    """A force that has slots for some categories has no place for a unit whose primary category is another."""
    force = instance.parent.definition if instance.parent and instance.offer else None
    return not (force and force.slots and instance.primary) or instance.primary in force.slots
