"""A selection of BattleScribe data as it stands on the table, and what it may still take."""

import math
from collections.abc import Sequence
from functools import cached_property

from listbuilder.catalog.battlescribe.definitions import Definition, Faction
from listbuilder.catalog.battlescribe.entries import ANY, DataChoice, DataEntry, DataOffer
from listbuilder.catalog.battlescribe.game import FactionEntry, ForceKind
from listbuilder.catalog.battlescribe.rules import number_in
from listbuilder.catalog.model import Choice, Entry, Profile, RuleUse, Tag
from listbuilder.messages import Wording
from listbuilder.numbers import Number
from listbuilder.validator.battlescribe.bounds import measure
from listbuilder.validator.battlescribe.constraints import menu_of
from listbuilder.validator.battlescribe.instances import Instance
from listbuilder.validator.battlescribe.profiles import shown_name, shown_profiles, shown_rules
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
        return shown_profiles(self._state.catalog, self._state.evaluation, self.instance) if self.instance else ()

    @property
    def rules(self) -> Sequence[RuleUse]:
        return shown_rules(self._state.catalog, self._state.evaluation, self.instance) if self.instance else ()

    @cached_property
    def unit_offers(self) -> Sequence[Entry]:
        is_force = self.instance and self.instance.role == "force"
        entries = menu_of(self._state, self.instance).index.values() if self.instance and is_force else ()
        return [entry for entry in entries if self.offers(entry)]

    def offers(self, entry: Entry) -> bool:
        state, holder = self._state, self.instance
        if isinstance(entry, FactionEntry):
            return entry in self._factions
        if isinstance(entry, ForceKind):
            if self._node.role == "list":
                is_outermost = self._node.entry is not None and self._node.entry.id in entry.within
                factions = (option.faction for option in state.catalog.factions.values())
                return is_outermost and any(self._shows_force(entry.definition, faction) for faction in factions)
            kinds = force_definitions(holder.definition, holder.faction) if holder and holder.faction else ()
            found = (kind for kind in kinds if kind.id == entry.definition.id)
            return any(
                holder and not state.evaluation.hider(state.evaluation.imagine_part(holder, one)) for one in found
            )
        stand_in = self._stand_in(entry)
        return stand_in is not None and state.evaluation.is_on_offer(stand_in)

    def name_of(self, offer: Entry | Choice) -> Wording:
        stand_in = self._stand_in(offer)
        return shown_name(self._state.evaluation, stand_in) if stand_in else offer.name

    def category_of(self, entry: Entry) -> Tag | None:
        stand_in = self._stand_in(entry)
        return self._state.catalog.tags.get(stand_in.primary or "") if stand_in else None

    def allowance(self, offer: Entry | Choice) -> tuple[Number, Number | None]:
        if offer is self._state.catalog.faction_choice:
            return 0 if self.force or len(self._state.catalog.factions) == 1 else 1, 1
        if not ((owner := self._stand_in(offer)) and owner.definition):
            return 0, 1 if isinstance(offer, FactionEntry) else None
        evaluation = self._state.evaluation
        least, most = list[Number]([0]), []
        for constraint in owner.definition.constraints:
            query, bound = constraint.query, evaluation.bound(constraint, owner)
            if bound is not None and query.field == "selections" and not (query.is_percent or query.child):
                is_group_itself = query.scope == "self" and isinstance(offer, DataChoice)
                if constraint.type != "min" and (query.scope != "self" or is_group_itself):
                    most.append(max(bound, 0))
                if constraint.type != "max" and (query.scope == "parent" or is_group_itself):
                    least.append(0 if evaluation.hider(owner) else bound)
        return max(least), min(most, default=None)

    def default_of(self, choice: Choice) -> Entry | None:
        if not ((group := self._stand_in(choice)) and group.definition):
            return None
        evaluation, id = self._state.evaluation, group.definition.setting("defaultSelectionEntryId")
        for modifier, _, _ in evaluation.applying(evaluation.candidates(group, "defaultSelectionEntryId")):
            id = modifier.value
        members = (entry for entry in choice.options.values() if isinstance(entry, DataEntry))
        return next((entry for entry in members if id in entry.definition.path and self.offers(entry)), None)

    def missing_defaults(self) -> list[tuple[Entry, int]]:
        holder = self.instance
        if self._node.role == "force" and not self.options:  # A saved roster names each force's faction too.
            factions = [one.entry for one in self.chosen if one.entry] if self.force else self._factions
            if len(factions) == 1:
                return [(factions[0], 1)]
        if not holder:
            return []
        due: list[tuple[Entry, int]] = []
        waiting: set[DataChoice] = set()  # A group is filled only after all within it has its own minimum.
        for offer in menu_of(self._state, holder).flat:
            if offer in waiting or not (number := self._lack(holder, offer)):
                continue
            entry = offer if isinstance(offer, DataEntry) else self.default_of(offer)
            if entry and self.offers(entry):
                most, taken = self.allowance(entry)[1], self._count_of(entry)
                if (number := number if most is None else min(number, math.floor(most - taken))) > 0:
                    due.append((entry, number))
                    waiting.update(offer.around)
        return due

    def _lack(self, holder: Instance, offer: DataOffer) -> int:
        """Returns how many an entry or a group needs for its minimum, or has by default."""
        evaluation, definition = self._state.evaluation, offer.definition
        usual = number_in(definition.setting("defaultAmount").partition(",")[0]) or 0
        has_usual = isinstance(offer, DataEntry) and (usual or "defaultAmount" in definition.modifiers)
        minimums = [
            one
            for one in definition.constraints
            if one.type != "max" and one.query.field == "selections" and not (one.query.is_percent or one.query.child)
        ]
        if not ((has_usual or minimums) and (owner := self._stand_in(offer))):
            return 0
        lacks = [evaluation.number(owner, "defaultAmount", usual) if has_usual and not owner.number else 0]
        for found in filter(None, (measure(evaluation, constraint, owner) for constraint in minimums)):
            if found.bound and (found.scope is holder or holder.role == "force"):
                lacks.append(found.bound - found.amount)
        return max(0, math.ceil(max(lacks)))

    def _count_of(self, entry: Entry) -> int:
        return sum(one.count for one in (self.units if entry.is_unit else self.options) if one.entry is entry)

    def _stand_in(self, offer: Entry | Choice) -> Instance | None:
        """Returns the first selection of one of its own offers, or an imagined one. It is None for any other."""
        holder = self.instance
        if not (holder and isinstance(offer, DataEntry | DataChoice)):
            return None
        if isinstance(offer, DataEntry) and menu_of(self._state, holder).index.get(offer.id) is not offer:
            return None
        taken = (child for child in holder.children if child.offer is offer)
        return next(taken, None) or self._state.evaluation.imagine(holder, offer)

    @cached_property
    def _factions(self) -> list[FactionEntry]:
        """For a force, the factions that it may have. A force of the game system needs no catalogue to be parsed."""
        game, kind = self._state.catalog, self.entry
        options = list(game.factions.values()) if self._node.role == "force" else []
        if self.force or not isinstance(kind, ForceKind):
            return options
        if kind.definition.faction.file is not game.data.system:
            options = [one for one in options if any(own.id == kind.definition.id for own in one.faction.forces)]
        return [option for option in options if self._shows_force(kind.definition, option.faction)] or options

    def _shows_force(self, kind: Definition, faction: Faction) -> bool:
        """Tells whether a force would be on offer directly in the list if it had this faction."""
        state = self._state
        if "hidden" not in kind.modifiers or not hasattr(state, "evaluation"):  # A check that gave up has none.
            return not kind.is_hidden
        force = Instance("force", state.evaluation.queries.roster, state.root, kind, 0)
        force.faction, force.labels = faction, frozenset((ANY, *kind.path, faction.id))
        return not state.evaluation.is_hidden(force)
