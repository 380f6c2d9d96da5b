"""Shows a list that is not the player's own, such as an example or a shared one, and offers to copy it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial

from listbuilder.catalog import finding
from listbuilder.formats.link import is_link, read_link
from listbuilder.intake.opening import read_list
from listbuilder.messages import Message
from listbuilder.problems import FileError, Problem
from listbuilder.validator import Report
from listbuilder.views.army_list import list_view
from listbuilder.views.card import Card, list_cards
from listbuilder.views.problems import problems_view
from listbuilder.views.rows import ViewRow
from listbuilder.views.summary import list_facts
from listbuilder.web.cards import card_element
from listbuilder.web.colours import colour_of
from listbuilder.web.elements import Child, el
from listbuilder.web.game_in_progress import GameInProgress
from listbuilder.web.rows import row_element, row_groups
from listbuilder.web.screens.other_lists import ask_for_other_list
from listbuilder.web.screens.starting import add_copy
from listbuilder.web.tab import Screen, Tab, route
from listbuilder.web.verdicts import verdict_bar
from listbuilder.web.widgets import button, note, page, paged, section, top_bar

_NO_SUCH_PAGE = Problem("cannot-read", Message("there is no such page"))


def example_screen(tab: Tab, parts: Sequence[str]) -> Screen:
    for main in finding.installed_files():
        for path in finding.example_files(main):
            if [main.parent.name, path.stem] == parts:
                return _preview(tab, tab.library.check(read_list(path), path.parent, tab.language), path.stem)
    raise FileError(_NO_SUCH_PAGE)


def link_screen(tab: Tab, _: Sequence[str]) -> Screen:
    """Shows the list in a link. Nothing is stored unless the player asks for a copy."""
    if not is_link(tab.route):
        raise FileError(_NO_SUCH_PAGE)
    report = tab.library.check(read_link(tab.route, tab.words(Message("the link"))), None, tab.language)
    against = button(Message("Play against it"), partial(_ask_for_own_list, tab, report), "die")
    return _preview(tab, report, "", against)


def _ask_for_own_list(tab: Tab, opponent: Report) -> None:
    def play(key: str, _: Report) -> None:
        GameInProgress(tab.library.store, key).face(opponent)
        tab.go(route("play", key))

    ask_for_other_list(tab, opponent, play)


def army_rows(tab: Tab, report: Report) -> Child:
    """Draws a list's units so that they can only be read."""
    rows, more = paged(tab, "army", list_view(report))
    return [row_groups(rows, lambda row: row_element(_inert(row), None)), more]


@lru_cache(maxsize=2)
def _cards_of(report: Report) -> list[Card]:
    return [card for card, _ in list_cards(report)]


def _inert(row: ViewRow) -> ViewRow:
    return replace(row, hint="") if row.role == "problem" else row


def _preview(tab: Tab, report: Report, stem: str, *offers: Child) -> Screen:
    def keep() -> None:
        tab.go(route("list", add_copy(tab, report, report.roster.name or stem or None).key), replaces=True)

    title = report.roster.name or stem or Message("Shared list")
    problems, more_problems = paged(tab, "problems", problems_view(report), 20)
    cards, more_cards = paged(tab, "cards", _cards_of(report), 30)
    body = page(
        tab.route,
        el("ul.rows", map(partial(row_element, perform=None), problems)) if problems else None,
        more_problems,
        el("div.columns", army_rows(tab, report)),
        note(report.roster.notes or ""),
        section(Message("Cards"), el("div.deck", map(card_element, cards)), more_cards),
        look="broad",
    )
    event = tab.library.event_for(report.roster)
    facts = [event.name] if event else []
    bar = top_bar(title, route(), subtitle=" · ".join([*facts, *list_facts(report, False)]))
    foot = el("footer.buttons", offers, button(Message("Copy to my lists"), keep, "copy", "primary"))
    return Screen(title, [el("header", bar, verdict_bar(report)), body, foot], colour_of(report))
