"""Checks a second list by the rules of a first, and lets the player pick such a list among their own."""

from collections.abc import Callable
from functools import partial

from listbuilder.editing.edits import require_same_game
from listbuilder.formats.toml_reader import read_toml
from listbuilder.messages import Message, Wording
from listbuilder.problems import FileError
from listbuilder.roster import Roster
from listbuilder.validator import Report, check
from listbuilder.web.elements import el
from listbuilder.web.tab import DialogContent, Tab
from listbuilder.web.widgets import menu_item, note

_WHICH = Message("Which of your lists?")


def checked_like(report: Report, roster: Roster) -> Report:
    """Checks another list against the report's catalog. Raises `FileError` if it is for another game."""
    return require_same_game(check(roster, report.catalog, limit=report.imposed_limit, language=report.language))


def ask_for_other_list(
    tab: Tab, report: Report, then: Callable[[str, Report], object], title: Wording = _WHICH, without: str = ""
) -> None:
    """Offers the player's lists for the report's game, `without` one key. `then` gets a list's key and report."""
    store, items = tab.library.store, []
    for entry in sorted(store.entries("lists"), key=lambda entry: -entry.modified):
        try:
            other = checked_like(report, read_toml(store.read("lists", entry.key) or b"", entry.key))
        except FileError:
            continue
        if entry.key != without and other.units:
            total = report.catalog.resource.amount(other.total)
            items.append(menu_item(other.roster.name or entry.key, partial(then, entry.key, other), "list", total))
    body = el("ul.rows", items) if items else note(Message("You have no other list for this game."))
    tab.show(lambda: DialogContent(title, body))
