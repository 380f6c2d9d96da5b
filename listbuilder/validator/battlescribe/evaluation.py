"""Applies the data's modifiers to a list: first to categories, then to costs, and to all else when it is asked for."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from listbuilder.catalog.battlescribe.definitions import Definition
from listbuilder.catalog.battlescribe.entries import Offer
from listbuilder.catalog.battlescribe.rules import Constraint, Modifier, Reach
from listbuilder.numbers import Number
from listbuilder.validator.battlescribe.changes import changed_number, stage
from listbuilder.validator.battlescribe.instances import ANY, Instance, base_categories, fixed_labels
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
        """`instances` are the forces and the selections, parents first."""
        self.queries = queries
        self.instances = instances
        self.unsettled: list[Instance] = []  # The categories or the costs of these never stop changing.
        self.has_broadcasts = False
        self._imagined: dict[tuple[Instance, Offer | Definition], Instance] = {}
        self._settle_categories()
        self._settle_costs()

    def imagine(self, holder: Instance, offer: Offer) -> Instance:
        """Returns the instance that stands for a group, or for an entry that the holder has not taken."""
        if (instance := self._imagined.get((holder, offer))) is None:
            instance = self._imagined[holder, offer] = Instance("selection", holder, holder.node, offer.definition, 0)
            instance.offer = offer
            self._reset_categories(instance)
            if "category" in offer.definition.modifiers:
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

    def candidates(self, instance: Instance, field: str) -> list[tuple[Modifier, Instance]]:
        """Returns the modifiers of a field, each with the instance that its conditions are asked of."""
        own = instance.definition.modifiers.get(field, ()) if instance.definition else ()
        found = [(modifier, instance) for modifier in own]
        if self.has_broadcasts:
            found += [pair for pair in self.reaching(instance, "") if pair[0].field == field]
        return found

    def applying(self, candidates: list[tuple[Modifier, Instance]]) -> list[Applied]:
        """Returns those of the modifiers that apply, in the order in which they do."""
        if self.queries.is_new_recruit and len(candidates) > 1:
            candidates = sorted(candidates, key=lambda pair: stage(pair[0]))
        times = self.queries.times
        return [Applied(one, count, asker) for one, asker in candidates if (count := times(one.gates, asker))]

    def reaching(self, instance: Instance, part: str) -> Iterator[tuple[Modifier, Instance]]:
        """Yields the modifiers of other elements that reach the instance, or its rules or its profiles of one type."""
        around = list(instance.upwards())
        for depth in reversed(range(len(around))):
            for modifier, asker in around[depth].broadcasts:
                reach = modifier.reach
                if reach and reach.part == part and _is_reached(reach, around[:depth], instance):
                    yield modifier, asker

    def is_hidden(self, instance: Instance) -> bool:
        """Tells whether the instance itself is hidden, whatever its groups are."""
        is_hidden = bool(instance.definition and instance.definition.is_hidden)
        candidates = self.candidates(instance, "hidden")
        for modifier, _, asker in self.applying(candidates) if candidates else ():
            if modifier.type == "set":
                is_hidden = modifier.value.lower() in ("true", "1")
            else:
                self.refuse(modifier, asker)
        return is_hidden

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
        """A force that has slots for some categories offers no unit whose primary category is another."""
        force = instance.parent.definition if instance.parent and instance.offer else None
        has_slot = not (force and force.slots and instance.primary) or instance.primary in force.slots
        return has_slot and not self.hider(instance)

    def bound(self, constraint: Constraint, owner: Instance) -> Number | None:
        """Returns a constraint's value after modifiers, or None if it sets no bound."""
        value = self._changed(constraint.value, self.candidates(owner, constraint.id))
        return None if value == -1 and not constraint.allows_negative else value

    def number(self, instance: Instance, field: str, base: Number) -> Number:
        return self._changed(base, self.candidates(instance, field))

    def refuse(self, modifier: Modifier, asker: Instance) -> None:
        self.queries.unsupported.setdefault(f'modifier type="{modifier.type}" value="{modifier.value}"', asker)

    def _changed(self, number: Number, candidates: list[tuple[Modifier, Instance]]) -> Number:
        for modifier, times, asker in self.applying(candidates) if candidates else ():
            result = changed_number(number, modifier, times)
            if result is None:
                self.refuse(modifier, asker)
            else:
                number = result
        return number

    def _settle_categories(self) -> None:
        for instance in self.instances:
            self._reset_categories(instance)
        self.queries.index(self.instances)
        changing: list[Instance] = []
        for _ in range(_ROUNDS):
            self._send_broadcasts()
            concerned = (one for one in self.instances if self.candidates(one, "category"))
            if not (changing := [one for one in concerned if self._update_categories(one)]):
                return
        self.unsettled += changing

    def _reset_categories(self, instance: Instance) -> None:
        if offer := instance.offer:
            instance.categories = base_categories(offer, inherits=not self.queries.is_new_recruit)
            instance.primary = offer.definition.primary_category
            instance.labels = fixed_labels(offer).union(instance.categories)

    def _update_categories(self, instance: Instance) -> bool:
        """Works out an instance's categories anew, and tells whether they changed."""
        if not (offer := instance.offer):
            return False
        categories = dict.fromkeys(base_categories(offer, inherits=not self.queries.is_new_recruit))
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
        instance.labels = fixed_labels(offer).union(categories)
        if instance.number:
            self.queries.index([instance])
        return True

    def _send_broadcasts(self) -> None:
        """Files each modifier that reaches beyond its owner under the instance that it starts from."""
        for instance in (self.queries.roster, *self.instances) if self.has_broadcasts else ():
            instance.broadcasts.clear()
        sent: set[tuple[Instance | None, Definition]] = set()
        for instance in self.instances if self.queries.is_new_recruit else ():
            owners = [instance.definition] if instance.definition else []
            if instance.faction:
                owners += filter(None, map(instance.faction.categories.get, instance.categories))
            for group in instance.offer.around if instance.offer else ():
                if group.definition.reaching_modifiers and (instance.parent, group.definition) not in sent:
                    sent.add((instance.parent, group.definition))
                    owners.append(group.definition)
            for modifier in (modifier for owner in owners for modifier in owner.reaching_modifiers):
                if modifier.reach and (start := self.queries.scope(modifier.reach.scope, instance)):
                    start.broadcasts.append((modifier, instance))
                    self.has_broadcasts = True

    def _settle_costs(self) -> None:
        queries, varying = self.queries, []
        for instance in self.instances:
            assert instance.definition
            for cost_type, amount in instance.definition.costs.items():
                if amount is None:
                    queries.unsupported.setdefault(f'cost typeId="{cost_type}"', instance)
                elif cost_type in queries.limits:
                    instance.costs[cost_type] = amount
            if instance.definition.modifiers or self.has_broadcasts:
                fields = {*instance.definition.modifiers, *(pair[0].field for pair in self.reaching(instance, ""))}
                varying += [(instance, cost_type) for cost_type in queries.limits if cost_type in fields]
        for _ in range(_ROUNDS):
            queries.has_read_costs = False
            changing = [instance for instance, cost_type in varying if self._update_cost(instance, cost_type)]
            if not (changing and queries.has_read_costs):
                return
        self.unsettled += changing

    def _update_cost(self, instance: Instance, cost_type: str) -> bool:
        """Works out a cost anew, and tells whether it changed. In BattleScribe, a price never counts itself."""
        assert instance.definition
        self.queries.being_priced = None if self.queries.is_new_recruit else instance
        cost = self.number(instance, cost_type, instance.definition.costs.get(cost_type) or 0)
        self.queries.being_priced = None
        has_changed = cost != instance.costs.get(cost_type, 0)
        instance.costs[cost_type] = cost
        return has_changed


def _is_reached(reach: Reach, steps: Sequence[Instance], instance: Instance) -> bool:
    """`steps` are the instances from the one that is reached up to, but without, the one that the reach starts from."""
    if not instance.labels.issuperset(reach.filters):
        return False
    if not steps:
        return "self" in reach.words
    forces = sum(step.role == "force" for step in steps)
    if (forces and "forces" not in reach.words) or (len(steps) > forces and "entries" not in reach.words):
        return False
    return "recursive" in reach.words or (forces <= 1 and len(steps) - forces <= 1)
