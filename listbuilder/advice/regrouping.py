"""Proposes changes to a list's faction and forces for the greedy search.

Such a change bears on many units at once, so no estimate can rank it, and each proposal is checked in full.
"""

from collections.abc import Iterator, Sequence

from listbuilder.advice.diagnosis import blamed_paths, helpful_labels, is_misfit, is_missing_choice
from listbuilder.advice.force_edits import ForceEditGenerator
from listbuilder.advice.holders import Force, Holder, ListItself, meanings_of
from listbuilder.advice.plans import REMOVE_UNIT, Edit, Plan, PlanLine, selection_key, unit_positions, with_line
from listbuilder.advice.unit_edits import EditGenerator
from listbuilder.catalog.model import Entry
from listbuilder.problems import Problem
from listbuilder.validator import Fielded, Report

_MOST_UNITS_MOVED = 6  # No more of the units that a problem blames are tried in other places.


class Regrouper:
    """Proposes plans that may clear one problem of `plan`, whose report is `report`."""

    def __init__(self, generator: EditGenerator, plan: Plan, report: Report, problem: Problem) -> None:
        self._generator = generator
        self._plan = plan
        self._report = report
        self._problem = problem
        self._forces = ForceEditGenerator(generator, report)
        self._helpful = helpful_labels(generator.evaluator.dependencies, problem)
        force_lines = [index for index, line in enumerate(plan) if line.units and isinstance(line.original, Force)]
        self._positions = dict(zip(report.units, unit_positions(plan), strict=True))
        self._positions.update((force, (index, 0)) for force, index in zip(report.forces, force_lines, strict=True))
        addresses = {place.address[:2] for place in problem.places}
        self._blamed_forces = [force for force in report.forces if force.address in addresses]
        self._blames_choices = any(address[:1] == ("options",) for address in addresses)

    def keeping_units(self) -> Iterator[Plan]:
        """Yields the plans that change a choice, add a force or move something."""
        yield from self._with_other_choices()
        if self._problem.code == "unknown-force" or self._helpful:
            for line in self._forces.new_forces():
                if self._problem.code == "unknown-force" or self._is_helpful(line.edits[0]):
                    yield with_line(self._plan, len(self._plan), line)
        if self._report.forces or self._report.catalog.forces:
            yield from self._with_moves()

    def without_forces(self) -> Iterator[Plan]:
        """Yields the plans that remove a blamed force, and either move all that it holds elsewhere or remove it too."""
        for force in () if self._generator.only_adds else self._blamed_forces:
            if self._positions[force][0] >= len(self._generator.evaluator.start):
                continue
            without = self._with_edits(self._plan, [(force, REMOVE_UNIT)])
            held = [node for node in self._positions if self._forces.find(node.selection.within) is force]
            yield from self._moved_together(without, held, with_new_forces=False)
            if held and not self._generator.keeps_units:
                for node in held:
                    held += node.units + node.forces
                yield self._with_edits(without, [(node, REMOVE_UNIT) for node in held])

    def _with_other_choices(self) -> Iterator[Plan]:
        """Edits the options of the list and its forces: any way if they are blamed, and else to bring in what helps."""
        blamed = {self._positions[force][0] for force in self._blamed_forces}
        may_be_shared_name = self._generator.evaluator.has_shared_names and self._problem.code.startswith("unknown")
        for index, line in enumerate(self._plan):
            if line.units and isinstance(line.original, Holder):
                is_blamed = self._blames_choices if isinstance(line.original, ListItself) else index in blamed
                if is_missing_choice(self._problem) and not is_blamed:
                    continue
                may_any_help = may_be_shared_name or (is_blamed and not is_missing_choice(self._problem))
                for edit in self._generator.edits(line.units[0]):
                    if edit.result and not self._is_detour(line, edit) and (may_any_help or self._is_helpful(edit)):
                        yield with_line(self._plan, index, line.with_edit(0, edit))

    def _with_moves(self) -> Iterator[Plan]:
        """Moves one copy of what is blamed or helpful. All that is in a wrong place is also moved together."""
        report = self._report
        for is_of_kind in (test for test in (is_misfit, _is_in_wrong_force) if test(self._problem)):
            addresses = {other.places[0].address[:2] for other in report.problems if is_of_kind(other)}
            misplaced = [node for node in self._positions if node.address in addresses]
            yield from self._moved_together(self._plan, misplaced, with_new_forces=True)
        blamed = [report.units[path[0]] for path in blamed_paths(self._problem)]
        helpful = [unit for unit in report.units if self._helpful and not self._helpful.isdisjoint(unit.labels)]
        for node in (*self._blamed_forces, *list(dict.fromkeys([*blamed, *helpful]))[:_MOST_UNITS_MOVED]):
            index, part = self._positions[node]
            for edit in self._moves(node):
                yield with_line(self._plan, index, self._plan[index].with_edit(part, edit))

    def _moved_together(self, plan: Plan, nodes: Sequence[Fielded], with_new_forces: bool) -> Iterator[Plan]:
        """Yields, for each place, the plan that moves there those of the nodes that it offers."""
        moves = [(node, edit) for node in nodes for edit in self._moves(node)]
        if not nodes:
            yield plan
        for place in self._forces.destinations if with_new_forces else self._forces.existing.values():
            if edits := [(node, edit) for node, edit in moves if edit.destination is place]:
                yield self._with_edits(plan, edits)

    def _moves(self, node: Fielded) -> Iterator[Edit]:
        """Yields the moves to the places that offer the node. What the search added or moved stays where it is."""
        index, part = self._positions[node]
        unit = self._plan[index].units[part]
        entries = meanings_of(self._report.catalog, unit)
        is_as_written = (
            index < len(self._generator.evaluator.start) and unit.within == self._plan[index].original.within
        )
        for edit in self._forces.moves(unit) if is_as_written else ():
            if not edit.destination or any(map(edit.destination.offers, entries)):
                yield edit

    def _with_edits(self, plan: Plan, edits: Sequence[tuple[Fielded, Edit]]) -> Plan:
        """Makes each edit to every copy of its node."""
        for node, edit in edits:
            index, part = self._positions[node]
            line, unit = plan[index], self._plan[index].units[part]
            for _ in range(unit.count):
                key = selection_key(unit)
                line = line.with_edit([selection_key(one) for one in line.units].index(key), edit)
            plan = with_line(plan, index, line)
        return plan

    def _is_detour(self, line: PlanLine, edit: Edit) -> bool:
        """Tells whether the edit takes back an option that the search chose, or fills a gap that the search made."""
        if edit.kind == "add":
            removed = (old.options[0] for old in line.edits if old.kind == "remove" and old.options)
            return any(isinstance(option, Entry) and option.id in self._helpful for option in removed)
        chosen = [old.entry for old in line.edits if old.kind in ("add", "swap")]
        return edit.kind in ("swap", "remove") and bool(edit.options) and edit.options[0] in chosen

    def _is_helpful(self, edit: Edit) -> bool:
        dependencies = self._generator.evaluator.dependencies
        return edit.entry is not None and not dependencies.labels(edit.entry).isdisjoint(self._helpful)


def _is_in_wrong_force(problem: Problem) -> bool:
    """Takes in unknown units, as a shared name is unknown where none of its meanings may stand."""
    return problem.code in ("wrong-force", "unknown-force") or (problem.code == "unknown-unit" and not problem.subject)
