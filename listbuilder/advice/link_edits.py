"""Generates the edits to a unit's links. A link names another unit, so these edits depend on the rest of the list."""

from collections.abc import Iterator
from dataclasses import replace

from listbuilder.advice.budget import WORK_PER_EDIT
from listbuilder.advice.evaluator import PlanEvaluator
from listbuilder.advice.plans import Edit, Plan, link_target_names, units_of
from listbuilder.advice.unknown_names import clearly_meant
from listbuilder.editing.edits import unique_name
from listbuilder.names import fold
from listbuilder.roster import Roster, Selection


class LinkEditGenerator:
    """Generates link edits within one plan. With `only_adds`, it leaves existing links as they are."""

    def __init__(self, evaluator: PlanEvaluator, plan: Plan, only_adds: bool = False) -> None:
        self._evaluator = evaluator
        self._plan = plan
        self._only_adds = only_adds
        self._units = units_of(plan)
        self._names = [fold(unit.name) for unit in self._units if unit.name]
        self._targets: dict[int, str] | None = None

    @property
    def has_ambiguous_link(self) -> bool:
        """Tells whether a link leads to a name that several units have."""
        return any(self._names.count(fold(name)) > 1 for unit in self._units for name in unit.links.values())

    def has_dangling_link(self, unit: Selection) -> bool:
        """Tells whether one of the unit's links leads to a name that no unit has."""
        return any(map(self._names_nobody, unit.links.values()))

    def edits(self, index: int, unit: Selection, with_new_links: bool) -> Iterator[Edit]:
        """Yields the edits that correct, remove and optionally set the links of a unit on line `index`."""
        entry = self._evaluator.catalog.units.find(unit.id)
        if entry is None:
            return
        written = {key: entry.links.find(key) for key, name in unit.links.items() if name}
        if not self._only_adds:
            for key, link in written.items():
                yield from self._corrections_and_removal(unit, key, is_known_link=link is not None)
        if with_new_links:
            for link in entry.links.values():
                key = next((key for key in written if written[key] is link), link.id)
                if not (self._only_adds and key in written):
                    yield from self._new_links(index, unit, key)

    def _corrections_and_removal(self, unit: Selection, key: str, is_known_link: bool) -> Iterator[Edit]:
        is_mistake = not is_known_link or self._names_nobody(unit.links[key])
        if is_known_link and is_mistake:
            names = {other.name: [other.name] for other in self._units if other.name}
            if name := clearly_meant(unit.links[key], names):
                result = replace(unit, links={**unit.links, key: name})
                yield Edit("correct", result, for_all_copies=True, key=("link", key), value=name)
        result = replace(unit, links={other: name for other, name in unit.links.items() if other != key})
        yield Edit("unlink", result, for_all_copies=is_mistake, key=("link", key))

    def _new_links(self, index: int, unit: Selection, key: str) -> Iterator[Edit]:
        """Yields an edit for each other unit that the link could lead to."""
        is_mistake = self._names_nobody(unit.links.get(key, ""))
        for target, name in self._target_names().items():
            if target != index and unit.links.get(key) != name:
                self._evaluator.budget.spend(WORK_PER_EDIT)
                result = replace(unit, links={**unit.links, key: name})
                yield Edit("link", result, for_all_copies=is_mistake, link_target=target, key=("link", key), value=name)

    def _target_names(self) -> dict[int, str]:
        """Returns a name to link to for each line of a single unit: its own if that is unique, or else a new one."""
        if self._targets is None:
            self._targets = {}
            evaluator, given = self._evaluator, link_target_names(self._plan)
            linked_names = (Selection(id="", name=name) for unit in self._units for name in unit.links.values())
            taken = [*self._units, *linked_names]
            for index, line in enumerate(self._plan):
                unit = line.units[0] if len(line.units) == 1 and line.units[0].count == 1 else None
                if unit and (entry := evaluator.catalog.units.find(unit.id)):
                    evaluator.budget.spend(len(taken))
                    name = given.get(index, unit.name)
                    if not name or self._names.count(fold(name)) > 1:
                        wanted = name or entry.name.local(evaluator.report.language)
                        name = unique_name(Roster(units=tuple(taken)), wanted)
                        taken.append(Selection(id="", name=name))
                    self._targets[index] = name
        return self._targets

    def _names_nobody(self, name: str) -> bool:
        """Tells whether no unit has the name, and none is to be given it for a new link."""
        return bool(name) and fold(name) not in self._names and name not in (self._targets or {}).values()
