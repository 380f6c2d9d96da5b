"""A selection as it stands on the table: the read-only result of a check, for one unit, option or force."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from listbuilder.catalog.formulas import Query, Unknown, Value, estimate
from listbuilder.catalog.formulas.tree import Expression
from listbuilder.catalog.model import Choice, Effect, Entry, Link, Profile, RuleUse, Tag, Track
from listbuilder.catalog.sizes import Band
from listbuilder.messages import Wording
from listbuilder.numbers import Number, exact
from listbuilder.validator.availability import is_offered_in
from listbuilder.validator.bounds import allowance
from listbuilder.validator.costs import own_cost, total_cost
from listbuilder.validator.effects import applies, has_any_label, tags_of
from listbuilder.validator.gear import gear_amount
from listbuilder.validator.links import qualifies
from listbuilder.validator.node import Node
from listbuilder.validator.reader import amount_of, answer, is_own_total
from listbuilder.validator.rules_and_tracks import rules_of, tracks_of
from listbuilder.validator.sizes import allowed_sizes, models_of, size_of
from listbuilder.validator.stat_steps import StatChange
from listbuilder.validator.state import CheckState
from listbuilder.validator.stats import final_stat, varying_stats


class Fielded:
    """A unit, an option or a force after checking, or the list itself.

    Amounts are for one copy, with its options, unless they say otherwise. Where a mistake leaves one unknown, it is
    the best estimate. The list's `options` are all its units, whatever forces they stand in.
    """

    def __init__(self, state: CheckState, node: Node, parent: Fielded | None, made: dict[Node, Fielded]) -> None:
        self._state = state
        self._node = node
        self._made = made
        made[node] = self
        self.parent = parent  # A unit's and a force's parent is the list.
        self.entry = node.entry  # It is None if the catalog does not know the selection, or does not offer it here.
        self.selection = node.selection
        self.address = node.address  # An implied option has its parent's.
        self.count = node.count
        self.copies = node.copies  # This many are in the whole list.
        self.order = node.order  # This is its position among all the known selections.
        self.is_implied = node.is_implied  # It is the default of a choice, which the list does not spell out.
        options = node.members if node.role == "list" else [child for child in node.children if child.role == "option"]
        self.options = [type(self)(state, option, self, made) for option in options]

    def __repr__(self) -> str:
        return f"<Fielded {self.count}× {self.selection.id}>"

    # Where it stands.

    @property
    def unit(self) -> Fielded:
        """The unit that it is in, or itself if it is in none."""
        return self._made[self._node.unit]

    @property
    def force(self) -> Fielded | None:
        """The force that it stands in, or None if it stands in the list itself."""
        around = self._node.parent and self._node.parent.force
        return self._made[around] if around and around.role == "force" else None

    @property
    def units(self) -> list[Fielded]:
        """For the list or a force, the units that stand directly in it."""
        return [self._made[child] for child in self._node.children if child.role == "unit"]

    @property
    def forces(self) -> list[Fielded]:
        """For the list or a force, the forces that stand directly in it."""
        return [self._made[child] for child in self._node.children if child.role == "force"]

    @property
    def chosen(self) -> list[Fielded]:
        """The options of the list and of its forces that are in effect where it stands, such as the faction."""
        return [self._made[option] for option in self._node.force.chosen.values()]

    @property
    def links(self) -> dict[str, Fielded]:
        return {link: self._made[target] for link, target in self._node.links.items()}

    @property
    def linked(self) -> dict[str, list[Fielded]]:
        """The selections that link to it, by link."""
        return {link: [self._made[node] for node in nodes] for link, nodes in self._node.linked.items()}

    def walk(self) -> Iterator[Fielded]:
        """Yields its options at every depth, parents first."""
        for option in self.options:
            yield option
            yield from option.walk()

    # What it is.

    @property
    def kind(self) -> Wording:
        """The catalog's name for it, or what the player typed if the catalog does not know it."""
        return self._node.kind

    @property
    def title(self) -> Wording:
        """What a message calls it: its kind, with the name that the player gave it."""
        return self._node.title

    @property
    def labels(self) -> set[str]:
        """Its id and its tags, after all that options and effects grant and revoke."""
        node = self._node
        return {label for label in node.facts.possible_labels if has_any_label(self._state, node, [label])}

    @property
    def category(self) -> Tag | None:
        """The heading that it stands under. A category that is granted comes before its entry's own."""
        return self._state.catalog.last_category(tags_of(self._state, self._node))

    @property
    def effects(self) -> list[Effect]:
        """The effects that apply to it."""
        return [effect for effect in self._node.facts.effects if applies(self._state, effect, self._node)]

    @property
    def rules(self) -> Sequence[RuleUse]:
        """Its own rules and those from effects, without the rules of its options and gear."""
        return rules_of(self._state, self._node)

    @property
    def profiles(self) -> Sequence[Profile]:
        """Its further rows of stats, without those of its options and gear."""
        return self.entry.profiles if self.entry else ()

    @property
    def keywords(self) -> Sequence[Wording]:
        """The names of the categories that its rules may refer to. Only BattleScribe data prints these."""
        return ()

    @property
    def tracks(self) -> Sequence[tuple[Track, int]]:
        """Its tracks, each with its number of boxes."""
        return tracks_of(self._state, self._node)

    # Its numbers.

    @property
    def size(self) -> int:
        """Its own models, without those of its options."""
        return estimate(size_of(self._state, self._node))

    @property
    def sizes(self) -> Sequence[Band]:
        """The sizes that it may have."""
        return allowed_sizes(self._state, self._node)

    @property
    def models(self) -> int:
        return estimate(models_of(self._state, self._node))

    @property
    def gear(self) -> dict[str, Number]:
        """How many it has of each piece of gear. What its own models carry comes before what other models do."""
        ids = list(self.entry.gear if self.entry else ())
        for option in sorted(self.options, key=lambda option: option.size > 0):
            ids += option.gear
        amounts = {
            id: estimate(gear_amount(self._state, self._node, id)) for id in (*ids, *sorted(self._node.gear_ids))
        }
        return {id: amount for id, amount in amounts.items() if amount}

    @property
    def stats(self) -> dict[str, Value]:
        """Its stats, after options and effects."""
        node = self._node
        ids = (*(node.entry.stats if node.entry else ()), *node.given_stats, *varying_stats(node))
        values = {id: estimate(final_stat(self._state, node, id).value) for id in ids}
        return {id: value for id, value in values.items() if value is not None}

    @property
    def given_stats(self) -> Mapping[str, Value]:
        """The stats that the list states for it."""
        return self._node.given_stats

    @property
    def changes(self) -> dict[str, StatChange]:
        """What options and effects changed in its stats."""
        changes = {id: final_stat(self._state, self._node, id).change for id in varying_stats(self._node)}
        return {id: change for id, change in changes.items() if change}

    @property
    def cost(self) -> dict[str, Number]:
        """Its own cost by resource, without its options."""
        resources = self._state.catalog.resources if self.entry else ()
        return {id: estimate(own_cost(self._state, self._node, id)) for id in resources}

    @property
    def totals(self) -> dict[str, Number]:
        """Its cost by resource. Where the copies have different prices, this is their mean."""
        resources = self._state.catalog.resources if self.entry or self._node.role != "option" else ()
        return {id: estimate(total_cost(self._state, self._node, id)) for id in resources}

    @property
    def line_totals(self) -> dict[str, Number]:
        """What all `count` copies of it cost together, by resource."""
        return {resource: exact(self.count * amount) for resource, amount in self.totals.items()}

    @property
    def line_total(self) -> Number:
        """What all `count` copies of it cost together in the first resource."""
        return self.line_totals.get(self._state.catalog.resource.id, 0)

    def measure(self, query: Query) -> Number:
        """Returns what a query of a formula counts or adds up within it."""
        state, node = self._state, self._node
        return estimate(
            amount_of(state, node, query) if is_own_total(node, query) else answer(state, node, query).amount
        )

    def read(self, expression: Expression) -> Value:
        """Returns what a formula, or a part of one, comes to when it is read on it. Raises `FormulaError`."""
        return estimate(expression.evaluate(self._state.reader, self._node))

    # What mistakes leave unknown.

    @property
    def is_size_known(self) -> bool:
        return not isinstance(size_of(self._state, self._node), Unknown)

    @property
    def is_priced(self) -> bool:
        """It is False where a mistake leaves a part of its cost unknown."""
        totals = (total_cost(self._state, self._node, id) for id in self._state.catalog.resources)
        return not self._node.is_incomplete and not any(isinstance(total, Unknown) for total in totals)

    @property
    def is_known(self) -> bool:
        """It is False where a mistake leaves its cost, its models, its gear or one of its stats unknown."""
        state, node = self._state, self._node
        values = [models_of(state, node), *(gear_amount(state, node, id) for id in node.gear_ids)]
        stats = (final_stat(state, node, id).value for id in (*node.invalid_stats, *varying_stats(node)))
        return self.is_priced and not any(isinstance(value, Unknown) for value in (*values, *stats))

    # What it may take.

    def allowance(self, offer: Entry | Choice) -> tuple[Number, Number | None]:
        """Returns the least and the most of an entry, or of a choice's options together, that one copy may take."""
        return allowance(self._state, self._node, offer)

    def offers(self, entry: Entry) -> bool:
        """Tells whether a unit, force or option of the catalog belongs here, by its faction and its force."""
        return is_offered_in(self._node, entry)

    @property
    def unit_offers(self) -> Sequence[Entry]:
        """For the list or a force, the units that belong in it. In a large game this is quicker than asking of each."""
        return [entry for entry in self._state.catalog.units.values() if self.offers(entry)]

    def name_of(self, offer: Entry | Choice) -> Wording:
        """Returns what one of its offers is called here."""
        return offer.name

    def category_of(self, entry: Entry) -> Tag | None:
        """Returns the heading under which the list or a force offers a unit."""
        return self._state.catalog.category(entry)

    def default_of(self, choice: Choice) -> Entry | None:
        """Returns the option that fills one of its choices until the player picks another."""
        return choice.default

    def missing_defaults(self) -> list[tuple[Entry, int]]:
        """Returns what a new selection or force should be given next, each with its number.

        Only BattleScribe data has such defaults, which act when adding. Those of a TOML catalog are implied instead.
        """
        return []

    def may_link(self, link: Link, target: Fielded) -> bool:
        """Tells whether the two qualify for the link, leaving aside how many others link to the target."""
        return qualifies(self._state, self._node, link, target._node)
