"""The edits to a unit's links, which depend on what else is in the list."""

from collections.abc import Iterator
from dataclasses import replace

from listbuilder.advice.menu import Menu
from listbuilder.advice.plans import Plan, Step, link_names, units_of
from listbuilder.advice.work import EDIT
from listbuilder.editing.edits import unique_name
from listbuilder.names import fold, nearest
from listbuilder.roster import Roster, Selection


class Linker:
    def __init__(self, menu: Menu, plan: Plan) -> None:
        self.menu = menu
        self.plan = plan
        self.units = units_of(plan)
        self.names = [fold(unit.name) for unit in self.units if unit.name]
        self._targets: dict[int, str] | None = None

    @property
    def targets(self) -> dict[int, str]:
        """For each line of one unit, the name that it has, or else one that nothing has or links to."""
        if self._targets is None:
            self._targets = {}
            given = link_names(self.plan)
            taken = [*self.units, *(Selection(id="", name=name) for u in self.units for name in u.links.values())]
            for index, line in enumerate(self.plan):
                unit = line.units[0] if len(line.units) == 1 and line.units[0].count == 1 else None
                if unit and (entry := self.menu.judge.catalog.units.find(unit.id)):
                    self.menu.judge.work.spend(len(taken))
                    name = given.get(index, unit.name)
                    if not name or self.names.count(fold(name)) > 1:
                        name = unique_name(Roster(units=tuple(taken)), name or self.menu.name(entry))
                        taken.append(Selection(id="", name=name))
                    self._targets[index] = name
        return self._targets

    @property
    def is_ambiguous(self) -> bool:
        """Whether a link leads to a name that several units have."""
        return any(self.names.count(fold(name)) > 1 for unit in self.units for name in unit.links.values())

    def dangles(self, unit: Selection) -> bool:
        """Whether one of its links names no unit."""
        return any(self._is_unknown(name) for name in unit.links.values())

    def steps(self, index: int, unit: Selection, with_new_links: bool) -> Iterator[Step]:
        entry = self.menu.judge.catalog.units.find(unit.id)
        if entry is None:
            return
        written = {key: entry.links.find(key) for key, name in unit.links.items() if name}
        for key, link in written.items() if not self.menu.only_adds else ():
            is_slip = link is None or self._is_unknown(unit.links[key])
            if link and is_slip and (name := nearest(unit.links[key], (u.name for u in self.units if u.name))):
                result = replace(unit, links={**unit.links, key: name})
                yield Step("spell", result, f'correct the link "{key}" of ', f' to "{name}"', is_for_all=True)
            result = replace(unit, links={other: name for other, name in unit.links.items() if other != key})
            yield Step("unlink", result, f'remove the link "{key}" from ', is_for_all=is_slip)
        for link in entry.links.values() if with_new_links else ():
            key = next((key for key in written if written[key] is link), link.id)
            if self.menu.only_adds and key in written:
                continue
            is_slip = self._is_unknown(unit.links.get(key, ""))
            for target, name in self.targets.items():
                if target != index and unit.links.get(key) != name:
                    self.menu.judge.work.spend(EDIT)
                    is_named = self.plan[target].units[0].name == name
                    after = f' to "{name}"' if is_named else f' to unit {target + 1}, naming that "{name}"'
                    result = replace(unit, links={**unit.links, key: name})
                    before = f'set the link "{key}" of '
                    yield Step("link", result, before, after, is_for_all=is_slip, target=(target, name))

    def _is_unknown(self, name: str) -> bool:
        return bool(name) and fold(name) not in self.names and name not in (self._targets or {}).values()
