"""The list as rows: its units by category, with subtotals, and then the lines that were not read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from listbuilder import limits
from listbuilder.editing.arranging import by_category
from listbuilder.editing.commands import Remove, SetCount
from listbuilder.messages import Message, Plural, local
from listbuilder.numbers import Number, show_number
from listbuilder.validator import Fielded, Report
from listbuilder.views.card import with_count
from listbuilder.views.problems import ProblemIndex
from listbuilder.views.rows import GoTo, ViewRow, heading

# Translators: the heading of the units that belong to no category.
NO_CATEGORY = Message("Other")


def list_view(report: Report) -> list[ViewRow]:
    """Returns the rows of the list. The key of a unit or a line is its address."""
    problems, groups, rows = ProblemIndex(report), by_category(report), []
    for category, indexes in groups.items():
        units = [report.units[index] for index in indexes]
        if category or len(groups) > 1:
            rows.append(heading(local(category.name if category else NO_CATEGORY, report.language), _cost(units)))
        rows += [problems.mark(unit_row(report, unit)) for unit in units]
    return [*rows, *_unread_rows(report, problems)]


def unit_row(report: Report, unit: Fielded) -> ViewRow:
    language, kind = report.language, local(unit.kind, report.language)
    details = [
        kind if unit.selection.name not in (None, kind) else "",
        models(unit.size).local(language) if unit.size > 1 else "",
        *(_loadout(option, language) for option in unit.options if not option.is_implied),
        *(f"→ {name}" for name in unit.selection.links.values() if name),
    ]
    increase, decrease = count_steps(unit)
    return ViewRow(
        with_count(unit.count, unit.selection.name or kind),
        unit.address,
        "unit",
        value=_cost([unit]),
        stats=key_stats(report, unit),
        detail=", ".join(filter(None, details)),
        place=unit.address,
        is_unwanted=unit.entry is None,
        choose=GoTo(unit.address),
        increase=increase,
        decrease=decrease,
        remove=Remove(unit.address),
    )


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
    stats = (stat for stat in report.catalog.stats.values() if stat.placement == "row" and stat.id in unit.stats)
    pairs = ((stat.name.local(report.language), stat.show(unit.stats[stat.id], report.language)) for stat in stats)
    return tuple(pair for pair in pairs if pair[1])


def models(count: int) -> Plural:
    return Plural("{count} model", "{count} models", count=count)


def price_text(price: Number | None) -> str:
    """Returns a price as text, and nothing for what is free."""
    return show_number(price) if price else ""


def _cost(units: Sequence[Fielded]) -> str:
    """Returns what the units cost together, with a question mark if a mistake leaves part of that unknown."""
    return price_text(sum(unit.line_total for unit in units)) + ("" if all(unit.is_priced for unit in units) else "?")


def _loadout(option: Fielded, language: str | None) -> str:
    name = with_count(option.count, option.selection.name or local(option.kind, language))
    inner = ", ".join(_loadout(nested, language) for nested in option.options if not nested.is_implied)
    return f"{name} ({inner})" if inner else name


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
