"""Compiles units, options, forces, gear and effects. What an entry offers is filled in later, by `offers`."""

from collections.abc import Mapping, Sequence
from itertools import count, pairwise
from typing import Any

from listbuilder.catalog import schema
from listbuilder.catalog.context import Context, named
from listbuilder.catalog.fields import FIRST_RESOURCE
from listbuilder.catalog.formulas import Formula, Value
from listbuilder.catalog.model import (
    EVERY_UNIT,
    NO_MODELS,
    ONE_MODEL,
    THE_LIST,
    Change,
    Effect,
    Entry,
    Gear,
    Index,
    Link,
    Profile,
    Rule,
    RuleUse,
    Size,
    Stat,
)
from listbuilder.catalog.sizes import Band, parse_band
from listbuilder.catalog.stats import describe_valid, parts_of, read_stat
from listbuilder.catalog.templates import Templates
from listbuilder.catalog.text import NO_TEXT, Text
from listbuilder.numbers import Number
from listbuilder.problems import Address

_ONE = Formula.of(1)


class EntryCompiler:
    def __init__(self, context: Context, stats: Index[Stat], rules: Index[Rule], links: Index[Link]) -> None:
        self.context = context
        self.stats = stats
        self.rules = rules
        self.links = links
        self.templates = Templates(context)
        self.resources = list(context.section("resources"))
        self.positions = count()
        self.holders: dict[Entry, schema.HolderData] = {}  # These entries offer options.

    def entry(self, section: str, id: str, written: schema.EntryData) -> Entry:
        """Compiles a definition from the section "units", "options" or "forces"."""
        context, address, is_unit = self.context, (section, id), section == "units"
        data: schema.EntryData = self.templates.apply(written, address)
        entry = Entry(
            **named(id, data),
            position=next(self.positions),
            is_unit=is_unit,
            is_force=section == "forces",
            text=data.get("text", NO_TEXT),
            counts=data.get("counts", "models"),
            reason=data.get("reason", NO_TEXT),
            size=self.size(data, address) or (ONE_MODEL if is_unit else NO_MODELS),
            max=_ONE if section == "options" else None,
        )
        self.fill_change(entry, data, address)
        if "when" in data:
            entry.when = context.optional(data, "when", address)
        if "max" in data:
            entry.max = context.optional(data, "max", address, "offer")
        if "min" in data:
            entry.min = context.optional(data, "min", address, "offer")
            context.require_order(entry.min, entry.max, (*address, "min"))
        if "emblem" in data:
            entry.emblem = context.emblem(data, address)
        if "tags" in data:
            entry.tags = context.known(data["tags"], context.section("tags"), "tag", (*address, "tags"))
        if "gear" in data:
            entry.gear = self.gear_amounts(data["gear"], (*address, "gear"))
        if "replaces" in data:
            entry.replaces = self.gear_amounts(data["replaces"], (*address, "replaces"))
        if "stats" in data:
            entry.stats = self.stat_values(data["stats"], (*address, "stats"))
        if "asks" in data:
            entry.asks = context.known(data["asks"], self.stats, "stat", (*address, "asks"))
        if "blanks" in data:
            entry.blanks = context.known(data["blanks"], self.stats, "stat", (*address, "blanks"))
        if "links" in data:
            link_ids = context.known(data["links"], self.links, "link", (*address, "links"))
            entry.links = Index.of(self.links[link] for link in link_ids)
        if "profiles" in data:
            entry.profiles = self.profiles(data["profiles"], address)
        if "within" in data:
            if section == "options":
                context.report((*address, "within"), "bad-value", "only a unit or a force stands within a force")
            entry.within = context.references(data, "within", [THE_LIST, *context.section("forces")], "force", address)
        elif entry.is_force:
            entry.within = [THE_LIST]
        if "options" in data or "changes" in data:
            self.holders[entry] = data
        return entry

    def gear(self, id: str, data: schema.GearData) -> Gear:
        address = ("gear", id)
        return Gear(
            **named(id, data),
            stats=self.constant_stats(data.get("stats", {}), (*address, "stats")),
            rules=self.rule_uses(data.get("rules", ()), address),
            profiles=self.profiles(data.get("profiles", {}), address),
            emblem=self.context.emblem(data, address),
            is_backup=data.get("backup", False),
        )

    def profiles(self, written: Mapping[str, schema.ProfileData], address: Address) -> list[Profile]:
        return [
            Profile(
                id,
                data.get("name") or named(id, {})["name"],
                self.constant_stats(data.get("stats", {}), (*address, "profiles", id, "stats")),
                self.rule_uses(data.get("rules", ()), (*address, "profiles", id)),
            )
            for id, data in written.items()
        ]

    def constant_stats(self, written: Mapping[str, Number | Text], address: Address) -> dict[str, Value]:
        stats = self.stat_values(written, address)
        for stat, formula in stats.items():
            if not formula.is_constant:
                self.context.report((*address, stat), "bad-value", "a stat of gear or of a profile cannot be a formula")
        return {stat: formula.constant for stat, formula in stats.items() if formula.constant is not None}

    def effect(self, id: str, data: schema.EffectData) -> Effect:
        context, address = self.context, ("effects", id)
        effect = Effect(
            **named(id, data),
            position=next(self.positions),
            each=context.labels(data.get("each", [EVERY_UNIT]), (*address, "each")),
            when=context.optional(data, "when", address, "value"),
        )
        self.fill_change(effect, data, address)
        return effect

    def fill_change(self, change: Change, data: schema.ChangeData, address: Address) -> None:
        """Sets the fields that an entry and an effect have in common."""
        context = self.context
        if "factions" in data:
            change.factions = context.factions(data, address)
        if "cost" in data:
            change.cost = self.cost(data["cost"], (*address, "cost"))
        if "rules" in data:
            change.rules = self.rule_uses(data["rules"], address)
        if "grants" in data:
            change.grants = context.known(data["grants"], context.section("tags"), "tag", (*address, "grants"))
        if "revokes" in data:
            change.revokes = context.known(data["revokes"], context.section("tags"), "tag", (*address, "revokes"))
        if "sets" in data:
            change.sets = self.stat_values(data["sets"], (*address, "sets"))
        if "adds" in data:
            change.adds = {
                stat: context.formula(data["adds"][stat], (*address, "adds", stat), "value")
                for stat in context.known(data["adds"], self.stats, "stat", (*address, "adds"))
            }

    def cost(self, written: Mapping[str, Number | str], address: Address) -> dict[str, Formula]:
        cost = {}
        for key, amount in written.items():
            if key == FIRST_RESOURCE or self.context.known([key], self.resources, "resource", address):
                cost[key or self.resources[0]] = self.context.formula(amount, (*address, key), "price")
        return cost

    def size(self, data: schema.EntryData, address: Address) -> Size | None:
        if "size" not in data and "sizes" not in data:
            return None
        context, bounds, at = self.context, data.get("size", {}), (*address, "size")
        prices = self.size_prices(data.get("sizes", {}), (*address, "sizes"))
        if isinstance(fixed := bounds.get("default"), str) and bounds.get("min") == fixed == bounds.get("max"):
            formula = context.formula(fixed, at, "value")  # A fixed size is written once, so it is parsed once.
            return Size(formula, formula, formula, prices)
        least = context.optional(bounds, "min", at, "value") or _ONE
        most = context.optional(bounds, "max", at, "value")
        default = context.optional(bounds, "default", at, "value")
        if not default and len(prices) == 1 and (only := next(iter(prices)))[0] == only[1]:
            default = Formula.of(only[0])
        context.require_order(least, most, (*at, "min"))
        context.require_order(least, default, (*at, "default"))
        context.require_order(default, most, (*at, "default"))
        return Size(least, most, default, prices)

    def size_prices(self, written: Mapping[str, Any], address: Address) -> dict[Band, dict[str, Formula]]:
        bands = sorted(((band, key) for key in written if (band := parse_band(key))), key=lambda pair: pair[0][0])
        for band, key in bands:
            self.context.require_order(*band, (*address, key))
        for ((_, end), earlier), ((start, _), later) in pairwise(bands):
            if end is None or end >= start:
                self.context.report((*address, later), "bad-value", f'the sizes "{earlier}" and "{later}" overlap')
        return {band: self.cost(written[key], (*address, key)) for band, key in bands}

    def gear_amounts(self, items: Sequence[tuple[str, Any]], address: Address) -> dict[str, Formula | None]:
        amounts = dict(items)
        return {
            id: None if amounts[id] is None else self.context.formula(amounts[id], (*address, id), "value")
            for id in self.context.known(amounts, self.context.vocabulary.gear, "gear", address)
        }

    def rule_uses(self, items: Sequence[tuple[str, Number | Text | None]], address: Address) -> list[RuleUse]:
        values = dict(items)
        ids = self.context.known(values, self.rules, "rule", (*address, "rules"))
        return [RuleUse(self.rules[id], values[id]) for id in ids]

    def stat_values(self, written: Mapping[str, Number | Text], address: Address) -> dict[str, Formula]:
        values: dict[str, Formula] = {}
        for id in self.context.known(written, self.stats, "stat", address):
            stat, value = self.stats[id], written[id]
            self.context.budget.spend(stat.steps // 100)
            if isinstance(value, str) and value.startswith("=") and not stat.forms:
                values[id] = self.context.formula(value, (*address, id), "value")
            elif (parts := read_stat(stat, value, self.stats)) is not None:
                values |= {part: self.constant(parts.get(part)) for part in (id, *parts_of(stat))}
            else:
                advice = f"write {describe_valid(stat, self.stats)}"
                self.context.report((*address, id), "bad-value", f'"{value}" is not a valid {stat.name}', advice)
        return values

    def constant(self, value: Value) -> Formula:
        """Returns a formula for a plain value. Whole numbers share theirs, as large catalogs repeat them."""
        return self.context.formula(value, ()) if isinstance(value, int) else Formula.of(value)
