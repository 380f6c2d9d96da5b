"""The first screen: the player's lists, the ways to start one, and the examples."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from listbuilder.catalog import finding
from listbuilder.formats.toml_reader import read_toml
from listbuilder.intake.opening import read_list
from listbuilder.messages import Joined, Message, Plural, Wording, capitalize
from listbuilder.problems import FileError
from listbuilder.validator import Report
from listbuilder.views.summary import GaugeView, gauge_views
from listbuilder.web.colours import colour_of, game_colour
from listbuilder.web.elements import Child, Element, el
from listbuilder.web.icons import icon
from listbuilder.web.screens import starting
from listbuilder.web.tab import Screen, Tab, route
from listbuilder.web.verdicts import share_bar, verdict_badge
from listbuilder.web.widgets import MY_LISTS, button, file_button, icon_button, menu_item, note, page, paged, section


class _Summary(NamedTuple):
    title: str
    facts: Wording = ""
    colour: str | None = None
    foot: Child = None


class _Summaries(dict[object, _Summary]):
    """This keeps each list's summary, by the list's version, the language and the library's revision."""


def home_screen(tab: Tab, _: Sequence[str]) -> Screen:
    own, examples = list(_own_lists(tab)), list(_examples(tab))
    brand = el(
        "div.bar.brand",
        el("img", src="icon.svg", alt=""),
        el("div.titles", el("h1", "listbuilder"), el("p", Message("Build, check and print army lists"))),
        icon_button(Message("Settings"), route("settings"), "settings"),
    )
    ways = el(
        "div.ways",
        button(Message("New list"), partial(starting.ask_for_new_list, tab), "plus", "primary", aria_keyshortcuts="n"),
        button(Message("Paste a list"), partial(starting.ask_for_text, tab), "paste"),
        file_button(Message("Open a file"), partial(starting.open_files, tab), data_takes_drops=True),
    )
    empty = note(Message("Your lists will be here. Start a new one, or look at an example."), "empty")
    detail = Message("Check all the submissions, and get the table, the replies and the booklet.")
    organise = menu_item(Message("Run an event"), route("organise"), "cup", detail)
    body = page(
        "home",
        _event_banner(tab),
        ways,
        section(MY_LISTS, el("div.tiles", own) if own else empty),
        section(Message("Examples"), el("div.tiles", examples)),
        section(Message("For organisers"), el("ul.rows", organise)),
        look="broad",
    )
    return Screen("listbuilder", [el("header", brand), body])


def _event_banner(tab: Tab) -> Element | None:
    if not ((event := tab.library.event) and tab.library.preferences.event):
        return None
    text = Message("Lists for {game} get the same verdict here as from the organiser.", game=event.game.name)
    return el("div.banner", icon("cup"), el("div.text", el("b", event.name), el("p", text)))


def _own_lists(tab: Tab) -> Iterator[Child]:
    store = tab.library.store

    def check(key: str) -> Report:
        return tab.library.check(read_toml(store.read("lists", key) or b"", key), store.folder_of(key), tab.language)

    entries, more = paged(tab, "lists", sorted(store.entries("lists"), key=lambda entry: -entry.modified))
    for entry in entries:
        yield _tile(tab, entry, Path(entry.key).stem, route("list", entry.key), partial(check, entry.key))
    yield from (_unsaved_tile(opened.key, opened.title) for opened in tab.unsaved if opened.is_new)
    if more:
        yield more


def _unsaved_tile(key: str, title: str) -> Element:
    return el("a.tile", el("b", title), el("span.detail", Message("Not saved")), href=route("list", key))


def _examples(tab: Tab) -> Iterator[Element]:
    def check(path: Path) -> Report:
        return tab.library.check(read_list(path), path.parent, tab.language)

    for main in finding.installed_files():
        for path in finding.example_files(main):
            yield _tile(tab, path, path.stem, route("example", main.parent.name, path.stem), partial(check, path))


def _tile(tab: Tab, version: object, name: str, to: str, check: Callable[[], Report]) -> Element:
    """Shows a list by its file's name at once, and with its verdict as soon as there is time to check it."""
    known, key = tab.state(_Summaries), (version, tab.language, tab.library.revision)
    if key not in known and tab.has_time():
        known[key] = _summary(tab, name, check)
    title, facts, colour, foot = known.get(key, _Summary(name))
    return el(
        "a.tile",
        el("b", title),
        el("span.detail", facts),
        el("span.tile-foot", foot),
        href=to,
        key=to,
        css={"--game": game_colour(colour)},
    )


def _share(gauge: GaugeView) -> Element:
    return el("span.detail", gauge.label) if gauge.share is None else share_bar(gauge.share)


def _summary(tab: Tab, name: str, check: Callable[[], Report]) -> _Summary:
    try:
        report = check()
    except FileError as error:
        badge = el("span.verdict.illegal", icon("error"), el("span", Message("cannot be read")))
        return _Summary(name, capitalize(tab.words(error.problems[0].wording)), None, badge)
    count = sum(unit.count for unit in report.units)
    facts = Joined(" · ", [report.catalog.name, Plural("{count} unit", "{count} units", count=count)])
    gauges = [
        el(f"span.gauge.{gauge.severity or ''}", el("b", gauge.figures), _share(gauge))
        for gauge in gauge_views(report)[:1]
    ]
    foot = gauges, verdict_badge(report)
    return _Summary(report.roster.name or name, facts, colour_of(report), foot)
