"""Judges what is worth adding to a list, beyond what is legal: what a unit can hurt, and whom a leader can lead."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from operator import add

from listbuilder.advice.budget import WORK_PER_ODDS
from listbuilder.advice.evaluator import PlanEvaluator
from listbuilder.advice.holders import Holder
from listbuilder.advice.link_edits import LinkEditGenerator
from listbuilder.advice.plans import Plan, selection_key, unit_positions, units_of, with_line
from listbuilder.catalog.model import Entry
from listbuilder.odds import harm_to_targets
from listbuilder.roster import Selection

Harm = tuple[float, ...]
"""The share of each typical target that one round of attacks takes out. It is empty if the catalog does not say."""


class Usefulness:
    """Answers for the catalog of one search. Where the catalog has no attacks and no leaders, all is useful."""

    def __init__(self, evaluator: PlanEvaluator) -> None:
        self._evaluator = evaluator
        self._catalog = evaluator.catalog
        self._leader_tags = {tag.id for tag in self._catalog.tags.values() if tag.is_leader}
        self._harms: dict[Hashable, Harm] = {}

    def harm(self, units: Iterable[Selection]) -> Harm:
        """Adds up the harm that the units can do."""
        total: Harm = ()
        for unit in units:
            if each := tuple(unit.count * share for share in self._harm_of_one(unit)):
                total = tuple(map(add, total, each)) if total else each
        return total

    def is_filler(self, unit: Selection) -> bool:
        """Tells whether the unit can hurt nothing, and is no leader."""
        if not self._catalog.has_attacks or self.is_leader(self._catalog.units.find(unit.id)):
            return False
        # The plain unit is asked first, as that one answer serves for all the ways to equip it.
        harms = (self._harm_of_one(one) for one in (replace(unit, options=()), unit))
        return all(harm and not any(harm) for harm in harms)

    def weaknesses(self, unit: Selection) -> int:
        """Counts one if the unit cannot hurt every typical target, and one more if it is unarmed but for options."""
        return (not all(self._harm_of_one(unit))) + self.is_filler(replace(unit, options=()))

    def weakest_harm(self, units: Iterable[Selection]) -> float:
        """Returns what the units do to the typical target that they can hurt least."""
        return min(self.harm(units), default=0)

    def is_leader(self, entry: Entry | None) -> bool:
        return entry is not None and not self._leader_tags.isdisjoint(entry.tags)

    def has_room_for_leader(self, plan: Plan) -> bool:
        """A player takes about one leader for every two other units."""
        leaders, others = self._leaders_and_others(plan)
        return 2 * leaders < others

    def adds_idle_leader(self, plan: Plan) -> bool:
        """Tells whether the plan adds a leader, and then has more leaders than other units."""
        added, _ = self._leaders_and_others(plan[len(self._evaluator.start) :])
        leaders, others = self._leaders_and_others(plan)
        return added > 0 and leaders > others

    def with_followers(self, plan: Plan) -> Plan:
        """Links a unit to each new leader, where the game has a link for that and it changes nothing else."""
        evaluator, catalog = self._evaluator, self._catalog
        leaders = [index for index, line in enumerate(plan) if self.is_leader(catalog.units.find(line.original.id))]
        new_leaders = [index for index in leaders if index >= len(evaluator.start)]
        if not (new_leaders and catalog.links):
            return plan
        before = evaluator.check(plan)
        for leader in new_leaders:
            if any(edit.link_target == leader for line in plan for edit in line.edits):
                continue
            links = LinkEditGenerator(evaluator, plan, only_adds=True)
            linked = (
                with_line(plan, index, plan[index].with_edit(part, edit))
                for index, part in reversed(unit_positions(plan))  # The new units come before the player's own.
                if index not in leaders
                for edit in links.edits(index, plan[index].units[part], with_new_links=True)
                if edit.link_target == leader
            )
            for candidate in linked:
                after = evaluator.check(candidate)
                is_same = after.totals == before.totals and len(after.problems) == len(before.problems)
                if is_same and evaluator.accepts(after):
                    plan = candidate
                    break
        return plan

    def _leaders_and_others(self, plan: Plan) -> tuple[int, int]:
        if not self._leader_tags:
            return 0, 0
        units = [unit for unit in units_of(plan) if not isinstance(unit, Holder)]
        leaders = sum(unit.count for unit in units if self.is_leader(self._catalog.units.find(unit.id)))
        return leaders, sum(unit.count for unit in units) - leaders

    def _harm_of_one(self, unit: Selection) -> Harm:
        if not self._catalog.has_attacks or isinstance(unit, Holder):
            return ()
        if (key := selection_key(replace(unit, within=None))) not in self._harms:
            fielded = self._evaluator.check_alone(unit).fielded
            found = harm_to_targets(fielded, self._catalog) if fielded and fielded.entry else []
            self._evaluator.budget.spend(WORK_PER_ODDS * len(found))
            self._harms[key] = tuple(map(float, found))
        return self._harms[key]
