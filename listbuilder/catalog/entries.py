"""Compiling units, options, choices, gear and effects."""

from collections.abc import Mapping, Sequence
from itertools import count, pairwise
from typing import Any

from listbuilder.catalog import schema
from listbuilder.catalog.context import Context, Phase, named
from listbuilder.catalog.fields import FIRST_RESOURCE
from listbuilder.catalog.formulas import Formula
from listbuilder.catalog.model import (
    EVERY_UNIT,
    NO_MODELS,
    ONE_MODEL,
    Change,
    Choice,
    Effect,
    Entry,
    Gear,
    Index,
    Link,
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
        self.offered_ids: dict[Entry, Sequence[str]] = {}

    def entry(self, section: str, id: str, written: schema.EntryData) -> Entry:
        context, address, is_unit = self.context, (section, id), section == "units"
        data: schema.EntryData = self.templates.apply(written, address)
        entry = Entry(
            **named(id, data),
            position=next(self.positions),
            is_unit=is_unit,
            text=data.get("text", NO_TEXT),
            counts=data.get("counts", "models"),
            reason=data.get("reason", NO_TEXT),
            size=self.size(data, address) or (ONE_MODEL if is_unit else NO_MODELS),
            max=None if is_unit else _ONE,
        )
        self.fill_change(entry, data, address)
        if "when" in data:
            entry.when = context.optional(data, "when", address)
        if "max" in data:
            entry.max = context.optional(data, "max", address, standpoint="offer")
        if "min" in data:
            entry.min = context.optional(data, "min", address, standpoint="offer")
            context.require_order(entry.min, entry.max, (*address, "min"))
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
        if "options" in data:
            self.offered_ids[entry] = data["options"]
        return entry

    def choice(self, id: str, data: schema.ChoiceData, entries: Index[Entry]) -> Choice:
        context, address = self.context, ("choices", id)
        ids = context.known(data.get("options", ()), entries, "unit or option", (*address, "options"))
        default = context.known([data["default"]] if "default" in data else [], ids, "option", (*address, "default"))
        choice = Choice(
            **named(id, data),
            options=Index.of(entries[option] for option in ids),
            min=context.optional(data, "min", address, standpoint="offer"),
            max=context.optional(data, "max", address, standpoint="offer") if "max" in data else _ONE,
            default=entries[default[0]] if default else None,
            reason=data.get("reason", NO_TEXT),
        )
        context.require_order(choice.min, choice.max, (*address, "min"))
        return choice

    def connect(self, entries: Index[Entry], choices: Index[Choice]) -> None:
        """Gives entries their options, once all that they may name exists."""
        offers: dict[str, Entry | Choice] = {**entries, **choices}
        for entry, ids in self.offered_ids.items():
            address = (*address_of(entry), "options")
            entry.offers = [
                offers[id] for id in self.context.known(dict.fromkeys(ids), offers, "option or choice", address)
            ]
            self.context.budget.spend(sum(len(choices[id].options) for id in ids if id in choices))

    def gear(self, id: str, data: schema.GearData) -> Gear:
        address = ("gear", id)
        stats = self.stat_values(data.get("stats", {}), (*address, "stats"))
        for stat, formula in stats.items():
            if not formula.is_constant:
                self.context.report((*address, "stats", stat), "bad-value", "a stat of gear cannot be a formula")
        return Gear(
            **named(id, data),
            stats={stat: formula.constant for stat, formula in stats.items() if formula.constant is not None},
            rules=self.rule_uses(data.get("rules", ()), address),
        )

    def effect(self, id: str, data: schema.EffectData) -> Effect:
        context, address = self.context, ("effects", id)
        changes_stats = "sets" in data or "adds" in data
        phase = Phase.TAGS if "grants" in data else Phase.STATS if changes_stats else Phase.COSTS
        effect = Effect(
            **named(id, data),
            position=next(self.positions),
            each=context.labels(data.get("each", [EVERY_UNIT]), (*address, "each")),
            when=context.optional(data, "when", address, phase),
        )
        self.fill_change(effect, data, address)
        return effect

    def fill_change(self, change: Change, data: schema.ChangeData, address: Address) -> None:
        context = self.context
        if "cost" in data:
            change.cost = self.cost(data["cost"], (*address, "cost"))
        if "rules" in data:
            change.rules = self.rule_uses(data["rules"], address)
        if "grants" in data:
            change.grants = context.known(data["grants"], context.section("tags"), "tag", (*address, "grants"))
        if "sets" in data:
            change.sets = self.stat_values(data["sets"], (*address, "sets"))
        if "adds" in data:
            change.adds = {
                stat: context.formula(data["adds"][stat], (*address, "adds", stat), Phase.STATS)
                for stat in context.known(data["adds"], self.stats, "stat", (*address, "adds"))
            }

    def cost(self, written: Mapping[str, Number | str], address: Address) -> dict[str, Formula]:
        cost = {}
        for key, amount in written.items():
            if key == FIRST_RESOURCE or self.context.known([key], self.resources, "resource", address):
                cost[key or self.resources[0]] = self.context.formula(amount, (*address, key), Phase.COSTS)
        return cost

    def size(self, data: schema.EntryData, address: Address) -> Size | None:
        if "size" not in data and "sizes" not in data:
            return None
        context, bounds, at = self.context, data.get("size", {}), (*address, "size")
        prices = self.size_prices(data.get("sizes", {}), (*address, "sizes"))
        if isinstance(fixed := bounds.get("default"), str) and bounds.get("min") == fixed == bounds.get("max"):
            formula = context.formula(fixed, at, Phase.SIZES)  # Written once, so any mistake is told once.
            return Size(formula, formula, formula, prices)
        least = context.optional(bounds, "min", at, Phase.GEAR) or _ONE
        most = context.optional(bounds, "max", at, Phase.GEAR)
        default = context.optional(bounds, "default", at, Phase.SIZES)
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
            id: None if amounts[id] is None else self.context.formula(amounts[id], (*address, id), Phase.GEAR)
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
                values[id] = self.context.formula(value, (*address, id), Phase.STATS)
            elif (parts := read_stat(stat, value, self.stats)) is not None:
                values |= {part: self.constant(parts.get(part)) for part in (id, *parts_of(stat))}
            else:
                advice = f"write {describe_valid(stat, self.stats)}"
                self.context.report((*address, id), "bad-value", f'"{value}" is not a valid {stat.name}', advice)
        return values

    def constant(self, value: Number | str | None) -> Formula:
        return self.context.formula(value, ()) if isinstance(value, int) else Formula.of(value)


def address_of(entry: Entry) -> Address:
    return "units" if entry.is_unit else "options", entry.id
