"""The list as rows: its units by force and category, with subtotals, and then the lines that were not read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from listbuilder import limits
from listbuilder.editing import forces
from listbuilder.editing.arranging import by_category
from listbuilder.editing.commands import Remove, SetCount
from listbuilder.messages import Message, Plural, local
from listbuilder.numbers import Number, show_number
from listbuilder.validator import Fielded, Report
from listbuilder.views.card import with_count
from listbuilder.views.card.pictures import emblem_of
from listbuilder.views.problems import ProblemIndex
from listbuilder.views.rows import THE_LISTS_CHOICES, Ask, GoTo, ViewRow, heading

# Translators: the heading of the units that belong to no category.
NO_CATEGORY = Message("Other")


def list_view(report: Report) -> list[ViewRow]:
    """Returns the rows of the list. The key of a unit, a force or a line is its address."""
    problems = ProblemIndex(report)
    own = [problems.mark(_place_row(report, report.root, 0))] if is_structured(report) else []
    return [*own, *_content_rows(report, report.root, problems, 0), *_unread_rows(report, problems)]


def first_step(report: Report) -> Message:
    """Says how to go on with a list that has no units."""
    if report.catalog.has_opaque_rules and not any(force.unit_offers for force in report.forces):
        return Message("No units yet. First pick a force from the catalog, and then its faction.")
    return Message("No units yet. Pick one from the catalog, or press / and type its name.")


def is_structured(report: Report) -> bool:
    """Tells whether the list is more than its units: whether it makes choices of its own, or can have forces."""
    return bool(report.catalog.list_options.offers or report.options) or has_forces(report)


def has_forces(report: Report) -> bool:
    """Tells whether the game or the list has any forces."""
    return bool(report.catalog.forces or report.forces)


def label_of(node: Fielded, language: str | None) -> str:
    """Returns the name that the player gave a selection, or else its kind."""
    # Translators: the row that stands for the whole list, where its faction is chosen.
    return (node.selection.name or local(node.kind, language)) if node.address else Message("Army").local(language)


def unit_row(report: Report, unit: Fielded, depth: int = 0) -> ViewRow:
    language = report.language
    details = [
        _kind_if_renamed(unit, language),
        models_text(unit.size).local(language) if unit.size > 1 else "",
        *(_loadout(report, option) for option in _worth_naming(report, unit)),
        *(f"→ {name}" for name in unit.selection.links.values() if name),
    ]
    increase, decrease = count_steps(unit)
    return ViewRow(
        with_count(unit.count, label_of(unit, language)),
        unit.address,
        "unit",
        depth,
        value=cost_text([unit]),
        stats=key_stats(report, unit),
        detail=", ".join(filter(None, details)),
        emblem=emblem_of(report.catalog, unit),
        place=unit.address,
        is_unwanted=unit.entry is None,
        choose=GoTo(unit.address),
        increase=increase,
        decrease=decrease,
        remove=removal(unit),
    )


def removal(node: Fielded) -> Remove | Ask:
    """Returns the way to remove a unit or a force. For a force that holds anything, the player is asked first."""
    return Ask("remove", node.address) if node.units or node.forces else Remove(node.address)


def count_steps(node: Fielded) -> tuple[SetCount | None, SetCount | Remove | None]:
    """Returns the commands for one more and for one fewer.

    The last copy of an option can be counted away. A unit's cannot, as a key held down must not empty the list.
    """
    more = SetCount(node.address, node.count + 1) if node.count < limits.COUNT else None
    if node.count > 1:
        return more, SetCount(node.address, node.count - 1)
    return more, None if node is node.unit else Remove(node.address)


def key_stats(report: Report, unit: Fielded) -> tuple[tuple[str, str], ...]:
    """Returns the label and the value of each stat that the catalog puts in a card's row of stats."""
    values = unit.stats
    stats = (stat for stat in report.catalog.stats.values() if stat.placement == "row" and stat.id in values)
    pairs = ((stat.name.local(report.language), stat.show(values[stat.id], report.language)) for stat in stats)
    return tuple(pair for pair in pairs if pair[1])


def models_text(count: int) -> Plural:
    return Plural("{count} model", "{count} models", count=count)


def price_text(price: Number | None) -> str:
    """Returns a price as text, and nothing for what is free."""
    return show_number(price) if price else ""


def cost_text(nodes: Sequence[Fielded]) -> str:
    """Returns what units or places cost together, with a question mark if a mistake leaves part of that unknown."""
    return price_text(sum(node.line_total for node in nodes)) + ("" if all(node.is_priced for node in nodes) else "?")


def _content_rows(report: Report, place: Fielded, problems: ProblemIndex, depth: int) -> Iterator[ViewRow]:
    """Yields the units that stand directly in a place, by category, and then each of its forces with its contents."""
    groups = by_category(place)
    for category, units in groups.items():
        if category or len(groups) > 1:
            yield heading(local(category.name if category else NO_CATEGORY, report.language), cost_text(units), depth)
        yield from (problems.mark(unit_row(report, unit, depth)) for unit in units)
    for force in place.forces:
        yield problems.mark(_place_row(report, force, depth))
        yield from _content_rows(report, force, problems, depth + 1)


def _place_row(report: Report, place: Fielded, depth: int) -> ViewRow:
    language, at = report.language, place.address or THE_LISTS_CHOICES
    chosen = (_loadout(report, option) for option in forces.options_of(report, place))
    return ViewRow(
        label_of(place, language),
        at,
        "place",
        depth,
        value=cost_text([place]),
        detail=", ".join(filter(None, (_kind_if_renamed(place, language), *chosen))),
        place=at,
        is_unwanted=place.entry is None,
        choose=GoTo(at),
        remove=removal(place) if place.address else None,
    )


def _kind_if_renamed(node: Fielded, language: str | None) -> str:
    name = node.selection.name
    return kind if name and name != (kind := local(node.kind, language)) else ""


def _loadout(report: Report, option: Fielded) -> str:
    name = with_count(option.count, option.selection.name or local(option.kind, report.language))
    inner = ", ".join(_loadout(report, nested) for nested in _worth_naming(report, option))
    return f"{name} ({inner})" if inner else name


def _worth_naming(report: Report, holder: Fielded) -> Iterator[Fielded]:
    """Yields the options that tell the holder from others of its kind.

    A list of BattleScribe data also spells out the gear that nobody has a say in, which is left out here.
    """
    for option in holder.options:
        may_be_fixed = report.catalog.has_opaque_rules and not (option.size or option.selection.name)
        is_fixed = may_be_fixed and option.entry and holder.allowance(option.entry)[0] == option.count
        if not option.is_implied and (not is_fixed or any(_worth_naming(report, option))):
            yield option


def _unread_rows(report: Report, problems: ProblemIndex) -> Iterator[ViewRow]:
    advice = Message("Put what it means into the list, then delete it.").local(report.language)
    # Translators: these are headings above lines of a pasted or typed list.
    for kind, title in (("unread", Message("Not understood")), ("skipped", Message("Skipped"))):
        for index, line in enumerate(getattr(report.roster, kind)):
            if index == 0:
                yield heading(title.local(report.language))
            at = (kind, index)
            row = problems.mark(ViewRow(line, at, "problem", status="warning", place=at, remove=Remove(at)))
            yield replace(row, is_unwanted=True, hint=f"{row.hint}. {advice}" if row.hint else advice)
