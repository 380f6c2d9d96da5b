"""The menus that an `Ask` opens: the targets of a link, and what an unknown unit or option could be."""

from dataclasses import dataclass

from listbuilder.editing.commands import SetKind, SetLink
from listbuilder.editing.edits import fielded_at
from listbuilder.messages import Message, local
from listbuilder.validator import Fielded, Report
from listbuilder.views.previews import preview_of
from listbuilder.views.rows import Ask, ViewRow

_MOST_PREVIEWS = 30  # Each takes a check of the whole list, and the menu waits for them.


@dataclass(frozen=True)
class MenuView:
    title: str
    rows: tuple[ViewRow, ...]
    message: str = ""


def menu_view(report: Report, ask: Ask) -> MenuView:
    """Returns the menu for the topic "link" or "kind"."""
    node = fielded_at(report, ask.address)
    return _link_menu(report, node, ask.key) if ask.topic == "link" else _kind_menu(report, node)


def _link_menu(report: Report, unit: Fielded, link_id: str) -> MenuView:
    language, link = report.language, report.catalog.links[link_id]

    def row(label: str, target: Fielded | None, is_previewed: bool) -> ViewRow:
        command = SetLink(unit.address, link_id, target.address if target else None)
        _, status, why = preview_of(report, command) if is_previewed else ("", None, "")
        is_taken, key = unit.links.get(link_id) is target, command.target or ()
        return ViewRow(label, key, status=status, is_taken=is_taken, is_exclusive=True, detail=why, choose=command)

    targets = [target for target in report.units if unit.may_link(link, target)]
    rows = [row(local(target.title, language), target, n < _MOST_PREVIEWS) for n, target in enumerate(targets)]
    # Translators: the choice of linking to no unit.
    rows.append(row(Message("None").local(language), None, False))
    nobody = Message("No unit qualifies yet. A link can lead only to a unit with a count of 1.")
    message = "" if targets else f"{nobody.local(language)} {link.reason.local(language)}"
    return MenuView(f"{link.name.local(language)}: {local(unit.title, language)}", tuple(rows), message)


def _kind_menu(report: Report, node: Fielded) -> MenuView:
    """Lists all that the node's parent offers, with the nearest spelling first."""
    title = Message('Replace "{name}" with', name=node.selection.id).local(report.language)
    if not (node.parent and node.parent.entry):
        return MenuView(title, ())
    offered = node.parent.entry.options
    nearest = offered.nearest(node.selection.id)
    entries = sorted(offered.values(), key=lambda entry: entry is not nearest)
    rows = (ViewRow(e.name.local(report.language), (e.id,), choose=SetKind(node.address, e.id)) for e in entries)
    return MenuView(title, tuple(rows))
