"""Builds the figures of a unit of BattleScribe data, where models, weapons and all else are options with profiles."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from listbuilder.names import fold
from listbuilder.validator import Fielded
from listbuilder.views.card import describing as describe
from listbuilder.views.card.blocks import (
    LACKING,
    Block,
    Paragraph,
    Stats,
    TableBlock,
    TableRow,
    labelled,
    non_empty,
    with_count,
)
from listbuilder.views.card.localizer import Localizer
from listbuilder.views.card.prose import FIGURE_LETTERS, is_prose, labelled_values, plain, values_of
from listbuilder.views.card.unit_parts import carrier_of, copies_in_unit

_ROW_LETTERS = 36  # The columns of figures may take about this many letters, so that a card has room for the names.


@dataclass
class _Row:
    """A profile, with all its equals in the unit."""

    name: str
    values: dict[str, str]
    count: int = 0
    rank: int = 0  # The higher this is, the likelier it is the profile of a model.


def figure_blocks(localizer: Localizer, unit: Fielded) -> Iterator[Block]:
    """Yields a table for each kind of profile, with the models' first. Their profile is a row of stats if only one."""
    kinds: dict[tuple[str, ...], dict[tuple[str, ...], _Row]] = {}
    for node in (unit, *unit.walk()):
        for profile in node.profiles:
            name, values = plain(profile.name), values_of(localizer.catalog, profile)
            if not is_prose(values):
                rows = kinds.setdefault((profile.kind, *values), {})
                row = rows.setdefault((name, *values.values()), _Row(name, values))
                row.count += copies_in_unit(node)
                row.rank = max(row.rank, _rank(localizer, name, node))
    ranked = sorted(kinds.items(), key=lambda item: (-max(row.rank for row in item[1].values()), -len(item[0])))
    for number, ((kind, *_), rows) in enumerate(ranked):
        are_models = number == 0 and any(row.rank for row in rows.values())
        yield from _blocks(kind, _alike_joined(list(rows.values())) if are_models else list(rows.values()), are_models)


def _rank(localizer: Localizer, name: str, node: Fielded) -> int:
    """Returns 2 for a profile that is named like its model or unit, 1 for another that those have, and else 0."""
    is_model = node is node.unit or node.size > 0
    owner = fold(localizer.text((node if is_model else node.unit).kind))
    return 2 if fold(name).startswith(owner) or (is_model and fold(name) in owner) else int(is_model)


def _alike_joined(rows: Sequence[_Row]) -> list[_Row]:
    """Gives models that differ only in name one row, with no count."""
    names: dict[tuple[tuple[str, str], ...], list[str]] = {}
    for row in rows:
        names.setdefault(tuple(row.values.items()), []).append(row.name)
    return [_Row(" / ".join(own), dict(values), 1) for values, own in names.items()]


def _blocks(kind: str, rows: Sequence[_Row], are_models: bool) -> Iterator[Block]:
    """Yields the rows of one kind. Columns of text, and the widest of too many, go under their rows instead."""
    widths = {name: max(len(row.values[name]) for row in rows) for name in rows[0].values}
    columns = {
        name: max(width, *map(len, name.split()), 1) + 1
        for name, width in widths.items()
        if width <= FIGURE_LETTERS and (width or are_models)
    }
    while sum(columns.values()) > _ROW_LETTERS and (wordy := [name for name in columns if widths[name] > 5]):
        del columns[max(wordy, key=widths.__getitem__)]

    def notes(row: _Row) -> tuple[Paragraph, ...]:
        rest = {name: value for name, value in row.values.items() if value and name not in columns}
        # A lone column of words explains itself, where a lone figure would not.
        is_lone = len(rest) == 1 and widths[next(iter(rest))] > 5
        return non_empty(Paragraph("".join(rest.values()) if is_lone else labelled_values(rest)))

    if are_models and len(rows) == 1 and columns:
        yield Stats(tuple((name, rows[0].values[name] or LACKING) for name in columns))
        yield from notes(rows[0])
        return
    table_rows = (
        TableRow(
            (with_count(row.count, row.name), *(row.values[name] or LACKING for name in columns)),
            notes(row),
            emphasis="strong",
        )
        for row in rows
    )
    yield TableBlock((kind, *columns), tuple(table_rows))


def loadout_lines(localizer: Localizer, unit: Fielded) -> Iterator[Paragraph]:
    """Yields a line for each kind of model, and one of the unit's own options.

    What shows as a profile or a rule is named only where some kinds of model have it and others do not.
    """
    models: Counter[tuple[str, tuple[tuple[str, bool], ...]]] = Counter()
    for model in (node for node in unit.walk() if node.size):
        models[_title(localizer, model), tuple(sorted(set(_options(localizer, model))))] += copies_in_unit(model)
    alike = []
    for (title, options), count in models.items():
        names = [name for name, shows in options if not (shows and all((name, shows) in own for _, own in models))]
        if names:
            yield labelled(with_count(count, title), ", ".join(names))
        elif len(models) > 1 or fold(title) not in fold(localizer.text(unit.kind)):
            alike.append(with_count(count, title))
    if alike:
        yield Paragraph("", ", ".join(alike))
    own_options = dict.fromkeys(name for name, shows in _options(localizer, unit) if not shows)
    yield from non_empty(labelled(localizer.text(describe.OPTIONS), ", ".join(own_options)))


def _options(localizer: Localizer, holder: Fielded) -> Iterator[tuple[str, bool]]:
    """Yields the title of each option, at any depth, that is no model and in none, and whether it shows elsewhere."""
    for option in (option for option in holder.options if not option.size):
        if not option.entry:
            yield describe.option_text(localizer, option), False
            continue
        name = fold(localizer.text(option.kind))
        shows = bool(option.profiles) or any(fold(use.rule.name).startswith(name) for use in option.rules)
        is_personal = option.selection.name or option.selection.notes
        count = copies_in_unit(option) // copies_in_unit(carrier_of(option))
        yield with_count(count, _title(localizer, option)), shows and not is_personal
        yield from _options(localizer, option)


def _title(localizer: Localizer, node: Fielded) -> str:
    return describe.with_brackets(plain(describe.full_title(localizer, node)), node.selection.notes or "")


def keyword_line(localizer: Localizer, unit: Fielded) -> tuple[Paragraph, ...]:
    """Returns the keywords of the unit and its models, or nothing if there are none."""
    nodes = (unit, *(node for node in unit.walk() if node.size))
    category = localizer.category(unit)
    in_head = {localizer.text(unit.kind), category.name if category else ""}
    keywords = (localizer.text(keyword) for node in nodes for keyword in node.keywords)
    names = {keyword.removesuffix(":") for keyword in keywords if keyword not in in_head}
    return non_empty(Paragraph(", ".join(sorted(names)), tone="quiet"))
