"""Asking for what a unit or an option needs typed or picked."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Literal

from listbuilder import limits
from listbuilder.catalog.model import Link, Stat
from listbuilder.catalog.sizes import describe_sizes
from listbuilder.catalog.stats import describe_valid, read_stat
from listbuilder.editing import edits
from listbuilder.editing.previews import preview
from listbuilder.numbers import Number, parse_number, show_number
from listbuilder.printing.blocks import capital
from listbuilder.tui.dialogs import Menu
from listbuilder.tui.forms import Field, Form
from listbuilder.tui.pane import flagged
from listbuilder.tui.row import Row
from listbuilder.validator import Fielded, Report
from listbuilder.validator.links import may_link

if TYPE_CHECKING:
    from listbuilder.tui.editor import Editor

_MOST_PREVIEWS = 30  # Each costs a check, and the menu waits for them.


def name(editor: "Editor", node: Fielded) -> None:
    def done(typed: Mapping[str, str]) -> None:
        editor.apply(edits.rename(editor.report, node, typed["name"] or None))

    field = Field("name", "Name", node.selection.name or "", "Links to it follow the new name.")
    editor.app.push_screen(Form(node.kind_name(editor.report.language), [field], done))


def notes(editor: "Editor", node: Fielded) -> None:
    from listbuilder.tui.text_dialog import TextDialog  # A text area is slow to import.

    def done(text: str) -> None:
        editor.apply(edits.change(editor.report.roster, node.address, notes=text or None))

    editor.app.push_screen(TextDialog(f"Notes on {node.title}", node.selection.notes or "", done))


def number(editor: "Editor", node: Fielded, key: Literal["size", "count"]) -> None:
    least = 0 if key == "size" else 1

    def fault(text: str) -> str | None:
        value = parse_number(text)
        is_valid = isinstance(value, int) and least <= value <= limits.COUNT
        return None if is_valid else f"Write a whole number from {least} to {limits.COUNT}."

    def done(typed: Mapping[str, str]) -> None:
        editor.apply(edits.change(editor.report.roster, node.address, **{key: parse_number(typed[key])}))

    help = f"The rules allow {describe_sizes(node.sizes) or 'none'}." if key == "size" else ""
    editor.app.push_screen(
        Form(str(node.title), [Field(key, capital(key), str(getattr(node, key)), help, fault)], done)
    )


def stats(editor: "Editor", node: Fielded, first: str) -> None:
    report, catalog = editor.report, editor.report.catalog
    asks, blanks = (node.entry.asks, node.entry.blanks) if node.entry else ((), ())

    def fault(id: str, text: str) -> str | None:
        is_valid = read_stat(catalog.stats[id], text, catalog.stats) is not None if text else id not in asks
        return None if is_valid else f"Write {stat_help(report, id)}."

    def field(id: str) -> Field:
        given = next((written(node.selection.stats[key]) for key in edits.stat_keys(node, id)), "")
        label = stat_label(catalog.stats[id], report.language)
        offers = [value.local(report.language) for value in catalog.stats[id].values]
        return Field(id, label, given, f"{capital(stat_help(report, id))}.", partial(fault, id), offers)

    def done(typed: Mapping[str, str]) -> None:
        changed = {field.id: typed[field.id] for field in fields if typed[field.id] != field.value}
        editor.apply(edits.set_stats(report, node, changed))

    fields = [field(id) for id in dict.fromkeys((*asks, *blanks))]
    editor.app.push_screen(Form(str(node.title), fields, done, first=first, is_strict=False))


def link(editor: "Editor", unit: Fielded, link: Link) -> None:
    report = editor.report
    rows: list[Row] = []
    for target in report.units:
        if may_link(unit, link, target):
            roster = edits.set_link(report, unit, link, target)
            mark = "(•)" if unit.links.get(link.id) is target else "( )"
            row = Row(str(target.title), target, mark=mark, choose=partial(editor.apply, roster))
            breaks = preview(report, roster).breaks if len(rows) < _MOST_PREVIEWS else []
            rows.append(flagged(row, breaks))
            row.detail = row.hint
    none = Row("None", "none", mark="( )" if link.id in unit.links else "(•)")
    none.choose = partial(editor.apply, edits.set_link(report, unit, link, None))
    message = (
        "" if rows else f"No unit qualifies yet; one that does has a count of 1. {link.reason.local(report.language)}"
    )
    editor.app.push_screen(Menu(f"{link.name.local(report.language)}: {unit.title}", [*rows, none], message))


def kind(editor: "Editor", node: Fielded) -> None:
    """Says what an unknown unit or option is, keeping all else about it. The nearest spelling comes first."""
    report = editor.report
    if not (node.parent and node.parent.entry):
        return
    offered = node.parent.entry.options
    near = offered.nearest(node.selection.id)

    def replace_with(id: str) -> None:
        editor.apply(edits.change(report.roster, node.address, id=id))

    entries = sorted(offered.values(), key=lambda entry: entry is not near)
    rows = [Row(entry.name.local(report.language), entry, choose=partial(replace_with, entry.id)) for entry in entries]
    editor.app.push_screen(Menu(f'Replace "{node.selection.id}" with', rows))


def stat_label(stat: Stat, language: str | None) -> str:
    return capital(stat.name.local(language))


def stat_help(report: Report, id: str) -> str:
    return str(describe_valid(report.catalog.stats[id], report.catalog.stats)).rstrip(".")


def written(value: Number | str) -> str:
    return value if isinstance(value, str) else show_number(value)
