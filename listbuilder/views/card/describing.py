"""Describes the parts of a checked unit in words. Its card, the printed roster and the reference deck share these."""

from collections.abc import Iterator, Mapping

from listbuilder.catalog.formulas import Value
from listbuilder.catalog.model import Gear, Profile, Stat
from listbuilder.catalog.stats import parts_of
from listbuilder.messages import Joined, Layout, Message, Plural
from listbuilder.numbers import Number, show_number
from listbuilder.validator import Fielded
from listbuilder.views.card.blocks import BLANK, CHANGED, LACKING, Paragraph, field, labelled, with_count, with_dots
from listbuilder.views.card.localizer import Localizer
from listbuilder.views.card.unit_parts import copies_in_unit, forces_around, holds, is_member, sorted_options

# Translators: a heading or label for the weapons and equipment that a unit carries.
GEAR = Message("Gear")
# Translators: a heading or label for the miniatures of a unit.
MODELS = Message("Models")
# Translators: a label for the part of an army that a unit stands in, such as a platoon or a group of allies.
FORCE = Message("Force")
NOTES = Message("Notes")
# Translators: a heading or label for the upgrades of a unit.
OPTIONS = Message("Options")
SPECIAL_RULES = Message("Special rules")

_UNBROKEN_LETTERS = 24  # A stat and its value are kept on one line if together they are shorter than this.


def short_title(localizer: Localizer, node: Fielded) -> str:
    """Returns the name that the player gave a unit or an option, or else the catalog's."""
    return node.selection.name or localizer.text(node.kind)


def kind_if_renamed(localizer: Localizer, node: Fielded) -> str:
    """Returns the catalog's name for a unit or an option if the player gave it another, and otherwise nothing."""
    kind = localizer.text(node.kind)
    return "" if short_title(localizer, node) == kind else kind


def full_title(localizer: Localizer, node: Fielded) -> str:
    """Returns the player's name with the catalog's, as in `First Squad (Veterans)`."""
    return with_brackets(short_title(localizer, node), kind_if_renamed(localizer, node))


def member_title(localizer: Localizer, member: Fielded) -> str:
    """Returns a title such as `2× Gun team (3)`, where the number in brackets is the size of one team."""
    title, size = with_count(copies_in_unit(member), full_title(localizer, member)), model_count(member)
    return title if size in ("0", "1") else with_brackets(title, size)


def own_models_title(localizer: Localizer, unit: Fielded) -> str:
    """Names the models of a unit that none of its options brings, as in `4× Wardens`."""
    return with_count(unit.size if unit.is_size_known else "?", localizer.text(unit.kind))


def profile_title(localizer: Localizer, profile: Profile) -> str:
    """Returns a profile's name, marked as belonging to the name above it."""
    return f"›\N{NO-BREAK SPACE}{localizer.text(profile.name)}"


def force_path(localizer: Localizer, force: Fielded) -> str:
    """Names a force after those around it, as in `Company › First (Platoon)`."""
    return " › ".join(
        [*(short_title(localizer, outer) for outer in forces_around(force)), full_title(localizer, force)]
    )


def lost_force(localizer: Localizer, node: Fielded) -> Iterator[Paragraph]:
    """Repeats, with `(?)`, the force that a unit or a force names but was not found to stand in."""
    if node.selection.within and not node.force:
        yield field(localizer.text(FORCE), f"{node.selection.within} (?)")


def with_brackets(text: str, inside: str) -> str:
    """Returns `text (inside)`, or the text alone if there is nothing to put inside."""
    return f"{text} ({inside})" if inside else text


def signed(amount: Number) -> str:
    """Returns an amount with its sign, as in `+5` or `−4`."""
    return f"−{show_number(-amount)}" if amount < 0 else f"+{show_number(amount)}"


def cost(localizer: Localizer, node: Fielded, copies: int = 1) -> str:
    """Returns the cost in the first resource. Where a mistake left a part unknown, it reads `40+?` or `?`."""
    return partly_known(copies * node.totals.get(localizer.catalog.resource.id, 0), node.is_priced)


def partly_known(amount: Number, is_whole: bool) -> str:
    """Returns the known part of a cost, with a question mark unless it is the whole cost."""
    if is_whole:
        return show_number(amount)
    return f"{show_number(amount)}+?" if amount else "?"


def model_count(node: Fielded) -> str:
    """Returns the number of models in one copy, or `?` if a mistake left it unknown."""
    return "?" if not node.is_size_known or not node.entry else str(node.models)


def other_amounts(localizer: Localizer, unit: Fielded, copies: int = 1) -> list[str]:
    """Returns what copies of the unit come to in each resource but the first, where the catalog has that shown."""
    resources = localizer.catalog.resources
    shown = {id: copies * amount for id, amount in unit.totals.items() if holds(resources[id].shown_when, unit)}
    return localizer.other_amounts(shown)


def rolls_of(localizer: Localizer, unit: Fielded, placement: str) -> list[tuple[str, str]]:
    """Returns the name of each roll that is shown in a "row" or on a "line", and what the unit needs, if anything."""
    rolls = []
    for roll in (roll for roll in localizer.catalog.rolls.values() if roll.placement == placement):
        labels = unit.labels
        needs = next((needs for label, needs in roll.instead.items() if label in labels), roll.needs)
        applies = not labels.isdisjoint(roll.each) and holds(roll.when, unit)
        rolls.append((localizer.label(roll), localizer.text(needs) if applies else ""))
    return rolls


def size_label(localizer: Localizer, unit: Fielded) -> str:
    """Returns a text such as `5 models`, unless there is only one, or the game counts men and so it is the cost."""
    models = model_count(unit)
    if not unit.entry or models in ("0", "1") or (localizer.catalog.resource.cost and models == cost(localizer, unit)):
        return ""
    if models == "?":
        return f"{localizer.text(MODELS)} ?"
    return localizer.text(Plural("{count} model", "{count} models", count=unit.models))


def stat_texts(localizer: Localizer, values: Mapping[str, Value], placement: str) -> dict[Stat, str]:
    """Returns, in the catalog's order, the text of each value whose stat is shown in a "row" or on a "line"."""
    stats = (stat for stat in localizer.catalog.stats.values() if stat.placement == placement and stat.id in values)
    return {stat: text for stat in stats if (text := stat.show(values[stat.id], localizer.language))}


def stats_of(localizer: Localizer, node: Fielded, placement: str) -> dict[Stat, str]:
    """Returns the `stat_texts` of a unit or an option. Changed stats are marked, and those left out are blanks."""
    stats = localizer.catalog.stats
    values: dict[str, Value] = dict(node.stats)
    for id in (*node.entry.asks, *node.entry.blanks) if node.entry else ():
        if id not in node.stats and holds(stats[id].blank_when, node):
            values[id] = BLANK
            if stats[id].placement == "hidden":  # A hidden stat is shown through the stats that hold its parts.
                values = dict.fromkeys(parts_of(stats[id]), BLANK) | values
    for id in node.changes:
        values.setdefault(id, LACKING)
    texts = stat_texts(localizer, values, placement)
    return {stat: f"{text}{CHANGED}" if stat.id in node.changes else text for stat, text in texts.items()}


def inline_stats(localizer: Localizer, stats: Mapping[Stat, str]) -> str:
    """Returns stats as running text, as in `Move 6″ · Armour 2`."""
    pairs = []
    for stat, text in stats.items():
        pair = f"{localizer.label(stat)}: {text}" if stat.placement == "line" else f"{localizer.label(stat)} {text}"
        pairs.append(pair.replace(" ", "\N{NO-BREAK SPACE}") if len(pair) < _UNBROKEN_LETTERS else pair)
    return with_dots(*pairs)


def stat_changes(localizer: Localizer, node: Fielded) -> Iterator[Paragraph]:
    """Explains each changed stat, as in `◆ Armour: Extra armour (was 3)`."""
    for id, change in node.changes.items():
        stat = localizer.catalog.stats[id]
        if stat.placement == "hidden":
            continue
        name, causes = localizer.label(stat), Joined(", ", dict.fromkeys(map(localizer.text, change.causes)))
        wording = Layout("{stat}: {causes}", stat=name, causes=causes)
        if before := stat.show(change.before, localizer.language):
            # Translators: as in "Armour: Extra armour (was 3)". The causes are the options that changed the stat.
            wording = Message("{stat}: {causes} (was {before})", stat=name, causes=causes, before=before)
        yield Paragraph(f"{CHANGED} {localizer.text(wording)}", tone="quiet")


def option_list(localizer: Localizer, node: Fielded, with_costs: bool = False) -> str:
    """Names the options that get no row of their own. Each one's own options, links and notes follow it in brackets.

    An option that shows as gear, a rule or a changed stat is left out, unless it has a cost to show.
    """
    options = (option for option in sorted_options(node) if not is_member(localizer.catalog, option))
    return ", ".join(filter(None, (option_text(localizer, option, with_costs) for option in options)))


def _shows_elsewhere(localizer: Localizer, option: Fielded) -> bool:
    entry, parent = option.entry, option.parent
    if not entry or not parent or option.selection.name:
        return False
    if entry.gear and all(id in option.unit.gear for id in entry.gear):
        return True
    shown = (change for id, change in parent.changes.items() if localizer.catalog.stats[id].placement != "hidden")
    names = [*(use.rule.name for use in option.rules), *(cause for change in shown for cause in change.causes)]
    return option.count == 1 and entry.name in names


def option_text(localizer: Localizer, option: Fielded, with_costs: bool = False) -> str:
    """Names one option as `option_list` does, or returns nothing if that leaves it out."""
    details: list[str | None] = []
    if with_costs and (own_cost := option.count * option.cost.get(localizer.catalog.resource.id, 0)):
        details.append(signed(own_cost))
    if not option.entry and option.parent and option.parent.entry:
        # Translators: this stands in brackets after an option that the unit does not offer.
        details.append(localizer.text(Message("unknown here")))
    if not option.entry:
        details.append(_stated_size(localizer, option))
    details.append(option_list(localizer, option, with_costs))
    details += [*(f"{link.lead} {link.text}" for link in links_both_ways(localizer, option)), option.selection.notes]
    if not any(details) and _shows_elsewhere(localizer, option):
        return ""
    return with_brackets(with_count(option.count, full_title(localizer, option)), "; ".join(filter(None, details)))


def gear_titles(localizer: Localizer, gear: Mapping[str, Number]) -> dict[str, str]:
    """Returns a title such as `9× Rifle` for each piece of gear, by id."""
    return {id: with_count(show_number(n), localizer.name(localizer.catalog.gear[id])) for id, n in gear.items()}


def gear_list(localizer: Localizer, gear: Mapping[str, Number]) -> str:
    """Names gear with its amounts, as in `9× Rifle, Bazooka`."""
    return ", ".join(gear_titles(localizer, gear).values())


def profile_summary(localizer: Localizer, profile: Profile) -> str:
    """Returns all the stats and rules of a profile as running text."""
    return with_dots(
        inline_stats(localizer, stat_texts(localizer, profile.stats, "row")), gear_details(localizer, profile)
    )


def gear_details(localizer: Localizer, gear: Gear | Profile) -> str:
    """Returns the stats and rules that a row of stats does not show. The value `D6 X` already shows the rule X."""
    in_row = {word for text in stat_texts(localizer, gear.stats, "row").values() for word in text.split()}
    rules = localizer.rule_names(use for use in gear.rules if use.title(localizer.language) not in in_row)
    return with_dots(inline_stats(localizer, stat_texts(localizer, gear.stats, "line")), rules)


def links_from(localizer: Localizer, unit: Fielded) -> Iterator[Paragraph]:
    """Names the units that this one links to, such as its commander. A broken link shows as typed, with `(?)`."""
    for key, typed in unit.selection.links.items():
        link = localizer.catalog.links.find(key)
        target = unit.links.get(link.id) if link else None
        if typed:
            name = title_in_list(localizer, target) if target else f"{typed} (?)"
            yield field(localizer.label(link) if link else key, name)


def links_to(localizer: Localizer, unit: Fielded) -> Iterator[Paragraph]:
    """Names the units that link to this one, such as those that it commands."""
    for id, others in unit.linked.items():
        link = localizer.catalog.links[id]
        names = ", ".join(with_count(other.copies, title_in_list(localizer, other)) for other in others)
        yield labelled(localizer.text(link.reverse) or f"← {localizer.label(link)}", names)


def links_both_ways(localizer: Localizer, node: Fielded) -> list[Paragraph]:
    """Names what a selection links to, and then what links to it."""
    return [*links_from(localizer, node), *links_to(localizer, node)]


def title_in_list(localizer: Localizer, node: Fielded) -> str:
    """Returns a selection's name. One that is within a unit has that unit's name after it, in brackets."""
    return with_brackets(short_title(localizer, node), "" if node is node.unit else short_title(localizer, node.unit))


def unknown_unit(localizer: Localizer, unit: Fielded) -> Paragraph:
    """Says that the catalog does not know the unit, and repeats the size and stats that the list gives for it."""
    given = unit.selection.stats.items()
    stats = (f"{key} {value if isinstance(value, str) else show_number(value)}" for key, value in given)
    lead = localizer.text(Message("Not in the catalog."))
    return Paragraph(with_dots(_stated_size(localizer, unit), *stats), lead, "alert")


def _stated_size(localizer: Localizer, node: Fielded) -> str:
    size = node.selection.size
    # Translators: the size is the number of models in a unit.
    return "" if size is None else localizer.text(Message("Size {size}", size=size))
