"""Compiles choices, and gives each unit, option and force the options that it offers, with its changes to them."""

from collections.abc import Mapping
from dataclasses import replace

from listbuilder import limits
from listbuilder.catalog import schema
from listbuilder.catalog.context import Context, named
from listbuilder.catalog.cycles import find_circle, require_finite_options
from listbuilder.catalog.entries import EntryCompiler
from listbuilder.catalog.formulas import Formula
from listbuilder.catalog.model import Choice, Entry, Index
from listbuilder.catalog.text import NO_TEXT
from listbuilder.problems import Address, FileError

_ONE = Formula.of(1)


class OfferCompiler:
    def __init__(self, context: Context, entry_compiler: EntryCompiler, entries: Index[Entry]) -> None:
        self.context = context
        self.entry_compiler = entry_compiler
        self.entries = entries
        self.variants: list[Entry | Choice] = []
        self._changes: dict[Entry, Mapping[str, schema.OfferData]] = {}  # These changes are yet to be applied.
        self._compiled: dict[str, Choice] = {}
        written = context.section("choices")
        self._known_ids = {**entries, **written}
        nested = {id: [one for one in data.get("options", ()) if one in written] for id, data in written.items()}
        if circle := find_circle(nested):
            context.report(("choices", circle[0], "options"), "cycle", f"a choice holds itself: {' → '.join(circle)}")
            raise FileError(*context.problems)
        self.choices = Index.of(self._choice(id, depth=0) for id in written)

    def connect(self, holders: Mapping[Entry, schema.HolderData]) -> None:
        """Fills in what each holder offers. It runs once everything that a holder may name exists."""
        offers: dict[str, Entry | Choice] = {**self.entries, **self.choices}
        for holder, data in holders.items():
            ids = dict.fromkeys(data.get("options", ()))
            ids_known = self.context.known(ids, offers, "option or choice", (*holder.address, "options"))
            holder.offers = [offers[id] for id in ids_known]
            self.context.budget.spend(sum(len(self.choices[id].options) for id in ids if id in self.choices))
        if require_finite_options(self.context, holders):
            self._changes = {holder: data["changes"] for holder, data in holders.items() if data.get("changes")}
            for holder in list(self._changes):
                self._apply_changes(holder)
            if entries := [variant for variant in self.variants if isinstance(variant, Entry)]:
                require_finite_options(self.context, [*holders, *entries])

    def _choice(self, id: str, depth: int) -> Choice:
        if id in self._compiled:
            return self._compiled[id]
        context, address = self.context, ("choices", id)
        if depth > limits.NESTING:
            context.report(address, "too-large", f"choices nest deeper than the limit of {limits.NESTING}")
            raise FileError(*context.problems)
        data: schema.ChoiceData = context.section("choices")[id]
        ids = context.known(
            dict.fromkeys(data.get("options", ())), self._known_ids, "option or choice", (*address, "options")
        )
        choice = self._compiled[id] = Choice(
            **named(id, data),
            offers=[self.entries.get(member) or self._choice(member, depth + 1) for member in ids],
            min=None,
            max=_ONE,
            default=None,
            reason=NO_TEXT,
        )
        context.budget.spend(sum(len(inner.options) for inner in choice.offers if isinstance(inner, Choice)))
        self._fill_choice(choice, data, address)
        return choice

    def _fill_choice(self, choice: Choice, data: schema.ChoiceData | schema.OfferData, address: Address) -> None:
        self._fill_bounds(choice, data, address)
        if "default" in data:
            for id in self.context.known([data["default"]], choice.options, "option", (*address, "default")):
                choice.default = choice.options[id]

    def _fill_bounds(self, offer: Entry | Choice, data: schema.ChoiceData | schema.OfferData, address: Address) -> None:
        if "min" in data:
            offer.min = self.context.optional(data, "min", address, "offer")
        if "max" in data:
            offer.max = self.context.optional(data, "max", address, "offer")
        offer.reason = data.get("reason", offer.reason)
        self.context.require_order(offer.min, offer.max, (*address, "min"))

    def _apply_changes(self, holder: Entry) -> None:
        """Puts a changed copy in the place of each offer that its `changes` name, and of each choice around one."""
        if not (changes := self._changes.pop(holder, None)):
            return
        address = (*holder.address, "changes")
        replaced: dict[str, Entry | Choice] = {}

        def changed(offers: list[Entry | Choice]) -> list[Entry | Choice]:
            """Leaves out an option whose `max` is changed to 0, as it is not on offer here."""
            return [changed_one(offer) for offer in offers if not is_withdrawn(offer)]

        def is_withdrawn(offer: Entry | Choice) -> bool:
            if is_named := changes.get(offer.id, {}).get("max") == 0:
                replaced[offer.id] = offer
            return is_named

        def changed_one(offer: Entry | Choice) -> Entry | Choice:
            if offer.id not in replaced:
                self.context.budget.spend(1)
                variant = offer
                if isinstance(offer, Choice) and (members := changed(offer.offers)) != offer.offers:
                    variant = replace(offer, offers=members)
                    variant.default = offer.default and variant.options.get(offer.default.id)
                if offer.id in changes:
                    variant = self._variant(variant, changes[offer.id], (*address, offer.id))
                replaced[offer.id] = variant
            return replaced[offer.id]

        holder.offers = changed(holder.offers)
        self.context.known(changes, replaced, "option or choice on offer here called", address)

    def _variant(self, offer: Entry | Choice, data: schema.OfferData, address: Address) -> Entry | Choice:
        if isinstance(offer, Entry):
            self._apply_changes(offer)  # The copy must have what the offer itself changes in its own options.
        variant = replace(offer)
        if "name" in data:
            variant.name, variant.aliases = data["name"], [*offer.aliases, *offer.name.translations.values()]
        misplaced: list[str]
        if isinstance(variant, Choice):
            misplaced = [key for key in ("cost", "when", "options", "stats") if key in data]
            self._fill_choice(variant, data, address)
        else:
            # A unit's min and max count its copies in the whole list, so no holder can have its own.
            misplaced = [key for key in (("default", "min", "max") if variant.is_unit else ("default",)) if key in data]
            self._fill_bounds(variant, data, address)
            variant.cost = {**variant.cost, **self.entry_compiler.cost(data.get("cost", {}), (*address, "cost"))}
            variant.stats = {
                **variant.stats,
                **self.entry_compiler.stat_values(data.get("stats", {}), (*address, "stats")),
            }
            added = self.context.known(
                data.get("options", ()), self._known_ids, "option or choice", (*address, "options")
            )
            variant.offers = [*variant.offers, *(self.entries.get(id) or self.choices[id] for id in added)]
            variant.when = self.context.optional(data, "when", address) or variant.when
        for key in misplaced:
            self.context.report((*address, key), "bad-value", f'the "{key}" of "{offer.id}" cannot be changed here')
        self.variants.append(variant)
        return variant
