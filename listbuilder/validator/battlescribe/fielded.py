"""A selection of BattleScribe data as it stands on the table, and what it may still take."""

import math
from collections.abc import Iterator, Sequence

from listbuilder.catalog.battlescribe.entries import DataChoice, DataEntry, Offer
from listbuilder.catalog.battlescribe.game import FactionEntry, ForceKind
from listbuilder.catalog.battlescribe.rules import number_in
from listbuilder.catalog.model import Choice, Entry, Profile, RuleUse, Tag
from listbuilder.messages import Wording
from listbuilder.numbers import Number
from listbuilder.validator.battlescribe.bounds import measure
from listbuilder.validator.battlescribe.constraints import menu_of
from listbuilder.validator.battlescribe.instances import Instance
from listbuilder.validator.battlescribe.profiles import profiles_of, rules_of
from listbuilder.validator.battlescribe.resolving import DataNode, DataState, force_definitions
from listbuilder.validator.fielded import Fielded


class DataFielded(Fielded):
    """Where the copies of a unit differ, it describes the first."""

    _state: DataState

    @property
    def instances(self) -> Sequence[Instance]:
        """There is one for each copy of its unit, and none for the list, a faction, or what the data does not know."""
        return self._node.instances if isinstance(self._node, DataNode) else ()

    @property
    def instance(self) -> Instance | None:
        return self.instances[0] if self.instances else None

    @property
    def category(self) -> Tag | None:
        return self._state.catalog.tags.get(self.instance.primary or "") if self.instance else None

    @property
    def keywords(self) -> Sequence[Wording]:
        categories = self.instance.faction.categories if self.instance and self.instance.faction else {}
        ids = self.instance.categories if self.instance else ()
        return [categories[id].name for id in ids if id in categories and not categories[id].is_hidden]

    @property
    def profiles(self) -> Sequence[Profile]:
        return profiles_of(self._state.catalog, self._state.evaluation, self.instance) if self.instance else ()

    @property
    def rules(self) -> Sequence[RuleUse]:
        return rules_of(self._state.catalog, self._state.evaluation, self.instance) if self.instance else ()

    @property
    def unit_offers(self) -> Sequence[Entry]:
        is_force = self.instance and self.instance.role == "force"
        entries = menu_of(self._state, self.instance).index.values() if self.instance and is_force else ()
        return [entry for entry in entries if self.offers(entry)]

    def offers(self, entry: Entry) -> bool:
        state, holder = self._state, self.instance
        if isinstance(entry, FactionEntry):
            return self._node.role == "force" and (bool(self.force) or self._has_kind(entry))
        if isinstance(entry, ForceKind):
            if self._node.role == "list":
                return self._node.entry is not None and self._node.entry.id in entry.within
            kinds = force_definitions(holder.definition, holder.faction) if holder and holder.faction else ()
            found = (kind for kind in kinds if kind.id == entry.definition.id)
            return any(
                holder and not state.evaluation.hider(state.evaluation.imagine_part(holder, one)) for one in found
            )
        if not (holder and isinstance(entry, DataEntry) and menu_of(state, holder).index.get(entry.id) is entry):
            return False
        return state.evaluation.is_on_offer(self._stand_in(holder, entry))

    def allowance(self, offer: Entry | Choice) -> tuple[Number, Number | None]:
        if offer is self._state.catalog.faction_choice:
            return 0 if self.force else 1, 1
        if not (self.instance and isinstance(offer, DataEntry | DataChoice)):
            return 0, 1 if isinstance(offer, FactionEntry) else None
        evaluation, owner = self._state.evaluation, self._stand_in(self.instance, offer)
        least, most = list[Number]([0]), []
        for constraint in offer.definition.constraints:
            query, bound = constraint.query, evaluation.bound(constraint, owner)
            if bound is not None and query.field == "selections" and not (query.is_percent or query.child):
                if constraint.type != "min" and (query.scope != "self" or isinstance(offer, DataChoice)):
                    most.append(max(bound, 0))
                if constraint.type != "max" and query.scope == "parent" and not evaluation.hider(owner):
                    least.append(bound)
        return max(least), min(most, default=None)

    def missing_defaults(self) -> list[tuple[Entry, int]]:
        holder = self.instance
        if not holder:
            return []
        offers = menu_of(self._state, holder).flat
        entries = [pair for offer in offers if isinstance(offer, DataEntry) for pair in self._default(holder, offer)]
        # A group is filled only after its members' own minimums, and an inner group before the one around it.
        groups = (pair for offer in offers if isinstance(offer, DataChoice) for pair in self._default(holder, offer))
        return entries or [pair for pair, _ in zip(groups, [0], strict=False)]

    def _default(self, holder: Instance, offer: Offer) -> Iterator[tuple[Entry, int]]:
        """Yields the entry and the number of it that the offer needs for its minimum, or has by default."""
        evaluation, definition = self._state.evaluation, offer.definition
        usual = number_in(definition.setting("defaultAmount").partition(",")[0]) or 0
        if not (usual or definition.constraints or "defaultAmount" in definition.modifiers):
            return
        owner = self._stand_in(holder, offer)
        lacks = [
            0 if owner.number or isinstance(offer, DataChoice) else evaluation.number(owner, "defaultAmount", usual)
        ]
        for constraint in definition.constraints:
            query = constraint.query
            if constraint.type != "max" and query.field == "selections" and not (query.is_percent or query.child):
                found = measure(evaluation, constraint, owner)
                is_own = found and (found.scope is holder or holder.role == "force")
                lacks += [found.bound - found.amount] if found and is_own and found.bound else []
        entry = offer if isinstance(offer, DataEntry) else self._default_member(owner, offer)
        if entry and max(lacks) > 0 and self.offers(entry):
            yield entry, math.ceil(max(lacks))

    def _default_member(self, group: Instance, choice: DataChoice) -> Entry | None:
        evaluation, id = self._state.evaluation, choice.definition.setting("defaultSelectionEntryId")
        for modifier, _, _ in evaluation.applying(evaluation.candidates(group, "defaultSelectionEntryId")):
            id = modifier.value
        members = (entry for entry in choice.options.values() if isinstance(entry, DataEntry))
        return next((entry for entry in members if id in entry.definition.path), None)

    def _stand_in(self, holder: Instance, offer: Offer) -> Instance:
        """Returns the first selection of an offer, or an imagined one."""
        taken = (child for child in holder.children if child.offer is offer)
        return next(taken, None) or self._state.evaluation.imagine(holder, offer)

    def _has_kind(self, option: FactionEntry) -> bool:
        """Tells whether a faction has this kind of force. Those of the game system need no catalogue to be parsed."""
        kind = self.entry
        if not isinstance(kind, ForceKind) or kind.definition.faction.file is self._state.catalog.data.system:
            return True
        return any(one.id == kind.definition.id for one in option.faction.forces)
