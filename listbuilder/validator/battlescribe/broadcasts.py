"""Carries New Recruit's modifiers that have a `scope` or `affects` to what they change."""

from collections.abc import Iterator, Sequence

from listbuilder.catalog.battlescribe.definitions import Definition
from listbuilder.catalog.battlescribe.rules import Modifier, Reach
from listbuilder.validator.battlescribe.instances import Instance
from listbuilder.validator.battlescribe.scopes import Scopes

Candidate = tuple[Modifier, Instance]
"""A modifier, and the instance that its conditions are asked of."""


class Broadcasts:
    """The modifiers in a list that reach beyond their owners, as the categories of its instances now stand."""

    def __init__(self, scopes: Scopes, instances: Sequence[Instance]) -> None:
        self.sent = list(_reaching_modifiers(instances))
        # These fields of selections and forces may be changed from elsewhere.
        self.fields = {modifier.field for modifier, _ in self.sent if modifier.reach and not modifier.reach.part}
        self._by_start: dict[tuple[Instance, str], list[tuple[Reach, Candidate]]] = {}
        for modifier, asker in self.sent:
            assert modifier.reach
            for start, reach in _starts(scopes, modifier.reach, asker):
                self._by_start.setdefault((start, reach.part or modifier.field), []).append((reach, (modifier, asker)))

    def reaching(self, instance: Instance, subject: str) -> Iterator[Candidate]:
        """Yields those that reach a field of the instance. `subject` may also be "rules", or "profiles." and a type."""
        around = list(instance.upwards()) if self._by_start else []
        for depth in reversed(range(len(around))):
            for reach, candidate in self._by_start.get((around[depth], subject), ()):
                if _is_reached(reach, around[:depth], instance):
                    yield candidate


def _reaching_modifiers(instances: Sequence[Instance]) -> Iterator[Candidate]:
    """Yields those of each instance and its categories, and once those of each group that something is taken from."""
    groups: set[tuple[Instance | None, Definition]] = set()
    for instance in instances:
        assert instance.definition and instance.faction
        owners = [instance.definition, *filter(None, map(instance.faction.categories.get, instance.categories))]
        for group in instance.offer.around if instance.offer else ():
            if group.definition.reaching_modifiers and (instance.parent, group.definition) not in groups:
                groups.add((instance.parent, group.definition))
                owners.append(group.definition)
        for owner in owners:
            for modifier in owner.reaching_modifiers:
                yield modifier, instance


def _starts(scopes: Scopes, reach: Reach, asker: Instance) -> Iterator[tuple[Instance, Reach]]:
    """Yields each instance that a modifier starts from, with how far it reaches from there."""
    if start := scopes.find(reach.scope, asker):
        yield start, reach
        if "group" in reach.words:
            yield from ((other, reach._replace(words=reach.words | {"self"})) for other in start.attached_group())


def _is_reached(reach: Reach, steps: Sequence[Instance], instance: Instance) -> bool:
    """`steps` are the instances from the one that is reached up to, but without, the one that the reach starts from."""
    if not instance.labels.issuperset(reach.filters):
        return False
    if not steps:
        return "self" in reach.words
    forces = sum(step.role == "force" for step in steps)
    entries = len(steps) - forces
    if (forces and "forces" not in reach.words) or (entries and "entries" not in reach.words):
        return False
    return "recursive" in reach.words or (forces <= 1 and entries <= 1)
