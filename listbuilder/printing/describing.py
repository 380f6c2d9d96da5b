"""The parts of a unit's description that its card and its roster entry share."""

from collections.abc import Iterable, Iterator, Mapping

from listbuilder.catalog.formulas import Value
from listbuilder.catalog.model import Gear, RuleUse, Stat
from listbuilder.catalog.stats import parts_of
from listbuilder.numbers import Number, show_number
from listbuilder.printing.blocks import BLANK, CHANGED, Paragraph, capital, joined, times
from listbuilder.printing.words import Voice
from listbuilder.validator.fielded import SIZE, Fielded

_SHORT = 24  # Letters. A stat and its value that are shorter stay on one line.


def title_of(voice: Voice, node: Fielded) -> str:
    return node.selection.name or node.kind_name(voice.language)


def full_title(voice: Voice, node: Fielded) -> str:
    """`First Squad (Veterans)`."""
    kind, name = node.kind_name(voice.language), node.selection.name
    return f"{name} ({kind})" if name and name != kind else kind


def cost_of(node: Fielded, resource: str, copies: int = 1) -> str:
    """`40+?` where a mistake left a part unknown."""
    known = show_number(copies * node.totals.get(resource, 0))
    return known if node.is_priced else "?" if known == "0" else f"{known}+?"


def models_of(node: Fielded, copies: int = 1) -> str:
    return "?" if SIZE in node.unknown or not node.entry else str(copies * node.models)


def tells_more(voice: Voice, unit: Fielded, models: str) -> bool:
    """Whether the number of models is worth showing. In some games it is the cost."""
    resource = voice.catalog.resource
    return bool(unit.entry) and models not in ("", "0") and not (resource.cost and models == cost_of(unit, resource.id))


def is_member(option: Fielded) -> bool:
    """Whether the option has a profile of its own, and is not only a change to its parent."""
    return bool(option.entry and (option.models or option.stats or option.entry.asks or option.entry.blanks))


def members_of(unit: Fielded) -> list[Fielded]:
    return [node for node in walk(unit) if node is not unit and is_member(node)]


def in_order(node: Fielded) -> list[Fielded]:
    """Its options as the catalog lists them, so that the order of typing makes no difference."""
    if len(node.options) < 2 or not node.entry:
        return node.options
    places = {id: place for place, id in enumerate(node.entry.options)}
    return sorted(node.options, key=lambda option: places[option.entry.id] if option.entry else len(places))


def walk(node: Fielded) -> Iterator[Fielded]:
    yield node
    for option in in_order(node):
        yield from walk(option)


def copies_in_unit(node: Fielded) -> int:
    return node.copies // node.unit.copies


def member_title(voice: Voice, member: Fielded) -> str:
    """`2× Gun team (3)`: as in a text list, the number in brackets is the size of one."""
    size = models_of(member)
    return times(copies_in_unit(member), full_title(voice, member)) + ("" if size in ("0", "1") else f" ({size})")


def shown_stats(voice: Voice, values: Mapping[str, Value], placement: str) -> dict[Stat, str]:
    stats = (stat for stat in voice.catalog.stats.values() if stat.placement == placement and stat.id in values)
    return {stat: text for stat in stats if (text := stat.show(values[stat.id], voice.language))}


def stats_of(voice: Voice, node: Fielded, placement: str) -> dict[Stat, str]:
    """In the catalog's order, with a blank for each that the list may give and does not."""
    stats = voice.catalog.stats
    values: dict[str, Value] = dict(node.stats)
    for id in (*node.entry.asks, *node.entry.blanks) if node.entry else ():
        if id not in node.stats:
            values = dict.fromkeys(parts_of(stats[id]) if stats[id].placement == "hidden" else [], BLANK) | values
            values[id] = BLANK
    for id in node.changes:
        values.setdefault(id, "–")
    shown = shown_stats(voice, values, placement)
    return {stat: f"{text}{CHANGED}" if stat.id in node.changes else text for stat, text in shown.items()}


def stats_in_a_line(voice: Voice, stats: Mapping[Stat, str]) -> str:
    pairs = (f"{voice.label(stat)}{':' * (stat.placement == 'line')} {text}" for stat, text in stats.items())
    return joined(*(pair.replace(" ", "\N{NO-BREAK SPACE}") if len(pair) < _SHORT else pair for pair in pairs))


def changes_of(voice: Voice, node: Fielded) -> Iterator[Paragraph]:
    """`◆ Armour: Extra armour (was 3)`."""
    for id, change in node.changes.items():
        stat = voice.catalog.stats[id]
        if stat.placement != "hidden":
            causes = ", ".join(dict.fromkeys(map(voice.text, change.causes)))
            before = stat.show(change.before, voice.language)
            was = f" ({voice.word('was')} {before})" if before else ""
            yield Paragraph(f"{CHANGED} {voice.label(stat)}: {causes}{was}", tone="quiet")


def options_of(voice: Voice, node: Fielded, with_costs: bool = False) -> str:
    """Its options but for its members, each with its own in brackets."""
    return ", ".join(_option(voice, option, with_costs) for option in in_order(node) if not is_member(option))


def _option(voice: Voice, option: Fielded, with_costs: bool) -> str:
    cost: Number = option.count * option.cost.get(voice.catalog.resource.id, 0)
    details = (
        signed(cost) if cost and with_costs else "",
        voice.word("unoffered") if not option.entry and option.parent and option.parent.entry else "",
        f"{voice.word('size')} {option.selection.size}" if option.selection.size and not option.entry else "",
        options_of(voice, option, with_costs),
        option.selection.notes,
    )
    inside = "; ".join(filter(None, details))
    return times(option.count, full_title(voice, option)) + (f" ({inside})" if inside else "")


def signed(amount: Number) -> str:
    return f"−{show_number(-amount)}" if amount < 0 else f"+{show_number(amount)}"


def gear_of(unit: Fielded) -> dict[str, Number]:
    """Its final loadout: its own gear, and then that of its options."""
    given = (id for node in walk(unit) if node.entry for id in node.entry.gear)
    return {id: unit.gear[id] for id in (*given, *unit.gear) if id in unit.gear}


def gear_names(voice: Voice, gear: Mapping[str, Number]) -> dict[str, str]:
    """`9× Rifle`, by id."""
    return {id: times(show_number(amount), voice.name(voice.catalog.gear[id])) for id, amount in gear.items()}


def gear_details(voice: Voice, gear: Gear) -> str:
    """What its row of stats does not say. A rule that a stat spells out, after its number, is not named again."""
    spelt = {word for text in shown_stats(voice, gear.stats, "row").values() for word in text.split()}
    rules = voice.rule_names(use for use in gear.rules if use.title(voice.language) not in spelt)
    return joined(stats_in_a_line(voice, shown_stats(voice, gear.stats, "line")), rules)


def rules_of(voice: Voice, unit: Fielded) -> list[RuleUse]:
    """Those of the unit, its options and its final gear, each once."""
    own = [use for node in walk(unit) for use in node.rules]
    of_gear: Iterable[RuleUse] = (use for id in gear_of(unit) for use in voice.catalog.gear[id].rules)
    return list(dict.fromkeys([*own, *of_gear]))


def links_from(voice: Voice, unit: Fielded) -> Iterator[Paragraph]:
    """As the list gives them, so that a broken link still shows."""
    for key, typed in unit.selection.links.items():
        link = voice.catalog.links.find(key)
        target = unit.links.get(link.id) if link else None
        if typed:
            yield field(voice.label(link) if link else key, title_of(voice, target) if target else f"{typed} (?)")


def links_to(voice: Voice, unit: Fielded) -> Iterator[Paragraph]:
    for id, others in unit.linked.items():
        link = voice.catalog.links[id]
        names = ", ".join(times(other.count, title_of(voice, other)) for other in others)
        yield labelled(voice.text(link.reverse) or f"← {voice.label(link)}", names)


def unknown_unit(voice: Voice, unit: Fielded) -> Paragraph:
    """With the size and stats that the list gives for it."""
    size, stats = unit.selection.size, unit.selection.stats.items()
    given = joined(
        f"{voice.word('size')} {size}" if size is not None else "",
        *(f"{key} {value if isinstance(value, str) else show_number(value)}" for key, value in stats),
    )
    return Paragraph(given, f"{capital(voice.word('unknown'))}.", "alert")


def labelled(label: str, text: str) -> Paragraph:
    return Paragraph(text, f"{label}:")


def field(label: str, value: str) -> Paragraph:
    return Paragraph(value, f"{label}:", is_field=True)


def stated(*paragraphs: Paragraph) -> tuple[Paragraph, ...]:
    return tuple(paragraph for paragraph in paragraphs if paragraph.text)
