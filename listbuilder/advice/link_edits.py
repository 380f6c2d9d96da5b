"""Generates the edits to a unit's links. A link names another unit, so these edits depend on the rest of the list."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from listbuilder.advice.budget import WORK_PER_EDIT
from listbuilder.advice.evaluator import PlanEvaluator
from listbuilder.advice.holders import Holder, entry_of
from listbuilder.advice.plans import Edit, Plan, apply_edit, link_target_names, units_of
from listbuilder.advice.unknown_names import clearly_meant
from listbuilder.catalog.model import Entry
from listbuilder.editing.edits import unique_name
from listbuilder.names import fold
from listbuilder.roster import Roster, Selection


class LinkEditGenerator:
    """Generates link edits within one plan. With `only_adds`, it leaves existing links as they are."""

    def __init__(self, evaluator: PlanEvaluator, plan: Plan, only_adds: bool = False) -> None:
        self._evaluator = evaluator
        self._plan = plan
        self._only_adds = only_adds
        self._units = [unit for unit in units_of(plan) if not isinstance(unit, Holder)]
        self._names = [fold(unit.name) for unit in self._units if unit.name]
        self._inner = [option for unit in self._units for option in _at_any_depth(unit.options)]
        self._inner_names = {fold(option.name) for option in self._inner if option.name}
        self._targets: dict[int, str] | None = None

    @property
    def has_ambiguous_link(self) -> bool:
        """Tells whether a link leads to a name that several units have, or that an option has."""
        linked = (name for unit in (*self._units, *self._inner) for name in unit.links.values())
        return any(self._names.count(fold(name)) > 1 or fold(name) in self._inner_names for name in linked)

    def has_dangling_link(self, unit: Selection) -> bool:
        """Tells whether one of the unit's links leads to a name that no unit has."""
        return any(map(self._names_nobody, unit.links.values()))

    def edits(self, index: int, unit: Selection, with_new_links: bool) -> Iterator[Edit]:
        """Yields the edits that correct, remove and optionally set the links of a unit on line `index`."""
        entry = entry_of(self._evaluator.catalog, unit)
        return self._edits_within(index, unit, entry, with_new_links) if entry else iter(())

    def _edits_within(self, index: int, unit: Selection, entry: Entry, with_new_links: bool) -> Iterator[Edit]:
        """Yields the edits to the links of a unit, and then to those of the units that it holds."""
        written = {key: entry.links.find(key) for key, name in unit.links.items() if name}
        if not self._only_adds:
            for key, link in written.items():
                yield from self._corrections_and_removal(unit, key, is_known_link=link is not None)
        if with_new_links:
            for link in entry.links.values():
                key = next((key for key in written if written[key] is link), link.id)
                if not (self._only_adds and key in written):
                    yield from self._new_links(index, unit, key)
        for position, option in enumerate(unit.options):
            if held := entry.options.find(option.id):
                # A held unit is never required to link, so it gets a new link only where that may help otherwise.
                may_help = bool(option.links) or self._evaluator.dependencies.are_links_read
                for edit in self._edits_within(index, option, held, with_new_links and may_help):
                    result = replace(unit, options=apply_edit(unit.options, position, edit))
                    yield edit._replace(result=result, path=(position, *edit.path), options=(*edit.options, held))

    def _corrections_and_removal(self, unit: Selection, key: str, is_known_link: bool) -> Iterator[Edit]:
        is_mistake = not is_known_link or self._names_nobody(unit.links[key])
        if is_known_link and is_mistake:
            names = {other.name: [other.name] for other in (*self._units, *self._inner) if other.name}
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
                if unit and not isinstance(unit, Holder) and (entry := evaluator.catalog.units.find(unit.id)):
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
        is_taken = fold(name) in self._names or fold(name) in self._inner_names
        return bool(name) and not is_taken and name not in (self._targets or {}).values()


def _at_any_depth(selections: Iterable[Selection]) -> Iterator[Selection]:
    for selection in selections:
        yield selection
        yield from _at_any_depth(selection.options)
