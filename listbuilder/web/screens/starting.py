"""The ways to get a list: a new one, pasted text, a file, or a copy of another."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePath

from listbuilder.catalog import Catalog
from listbuilder.catalog.finding import is_path
from listbuilder.editing.commands import with_header
from listbuilder.intake.kinds import kind_of
from listbuilder.intake.opening import parse_lists
from listbuilder.intake.parsing import parse_text
from listbuilder.messages import ENGLISH, Layout, Message, Plural, Wording, capitalize, either
from listbuilder.problems import FileError
from listbuilder.roster import Roster
from listbuilder.validator import Report
from listbuilder.views.forms import Field, FormView, field_error, form_view, proposed_list, settings_command
from listbuilder.views.rows import Ask
from listbuilder.web.colours import game_colour
from listbuilder.web.dialogs import Values, show_form, tell_failure
from listbuilder.web.elements import Element, el
from listbuilder.web.icons import icon
from listbuilder.web.open_list import OpenList
from listbuilder.web.tab import DialogContent, Tab, route
from listbuilder.web.widgets import button, control, note

PASTE = Message("Paste a list")


def ask_for_game(tab: Tab, title: Wording, then: Callable[[Catalog], object], why: Wording = "") -> None:
    def item(game: Catalog) -> Element:
        limits = Layout("{limits} {name}", limits=either(game.resource.limits, most=4), name=game.resource.name)
        text = el("span.text", el("span.label", game.name), el("span.detail", limits) if game.resource.limits else None)
        choose = control("main", tab.closing(partial(then, game)), el("span.swatch"), text, icon("next"))
        return el("li.row", choose, css={"--game": game_colour(game.accent)})

    games = tab.library.games()[0]
    if (event := tab.library.event) and tab.library.preferences.event:
        games = sorted(games, key=lambda game: game.id != event.game.id)
    another = button(Message("Add a game"), route("settings"), "plus")
    tab.show(lambda: DialogContent(title, [note(why), el("ul.rows", map(item, games))], another))


def ask_for_new_list(tab: Tab) -> None:
    ask_for_game(tab, Message("Which game?"), partial(_ask_for_settings, tab))


def _ask_for_settings(tab: Tab, game: Catalog) -> None:
    event, question = tab.library.event_for(Roster(catalog=game.id)), Ask("settings")
    language = None if tab.language == ENGLISH else tab.language
    roster = proposed_list(event.catalog if event else game, event.limit if event else None, language)
    roster = replace(roster, catalog=game.id, player=tab.library.preferences.player or None)
    report = tab.library.check(roster, None, tab.language)

    def start(values: Values) -> None:
        header = settings_command(report, question, with_hidden(report, question, values))
        opened = add_list(tab, with_header(roster, header))
        tab.go(route("list", opened.key, "add"))
        tab.library.prefer(player=header.player or "")

    title = tab.words(Message("New list for {game}", game=game.name))
    form = replace(list_form(report, question, "colour"), title=title)
    show_form(tab, form, start, partial(field_error, report, question), Message("Start"))


def list_form(report: Report, question: Ask, *left_out: str) -> FormView:
    """The app speaks the player's language whatever a list says, so a list's settings do not ask for one."""
    form, hidden = form_view(report, question), ("language", *left_out) if question.topic == "settings" else ()
    return replace(form, fields=tuple(field for field in form.fields if field.id not in hidden))


def with_hidden(report: Report, question: Ask, values: Values) -> Values:
    """Adds the values of the fields that `list_form` left out."""
    return {field.id: field.value for field in form_view(report, question).fields} | dict(values)


def paste_form(tab: Tab, title: Wording = PASTE) -> FormView:
    help = Message("Write one unit on each line, or paste a link or another builder's text.")
    return FormView(tab.words(title), (Field("text", tab.words(Message("Text")), "", tab.words(help), "paragraphs"),))


def read_pasted(tab: Tab, text: str, game: Catalog | None) -> Roster:
    """Reads a pasted list or link. Raises `FileError`."""
    return parse_text(text, tab.words(Message("the pasted text")), game)


def ask_for_text(tab: Tab) -> None:
    def take(values: Values) -> None:
        _take_lists(tab, lambda game: [(read_pasted(tab, values["text"], game), "", None)])

    show_form(tab, paste_form(tab), take, label=Message("Open it"))


def open_files(tab: Tab) -> None:
    """Makes a new list of each that the picked files hold. The files themselves are never changed."""
    _take_or_tell(tab, partial(_read_files, tab.now.files), None)


def add_list(tab: Tab, roster: Roster, stem: str = "", toml: bytes | None = None) -> OpenList:
    opened = tab.opened = OpenList.new(tab.library, roster, tab.language, stem, toml)
    tab.save(opened)
    return opened


def add_copy(tab: Tab, report: Report, name: str | None = None) -> OpenList:
    """Adds a copy of a checked list. A path to its catalog would not hold in another folder, so it gets the id."""
    roster = report.roster
    catalog = report.catalog.id if not roster.catalog or is_path(roster.catalog) else roster.catalog
    return add_list(tab, replace(roster, catalog=catalog, name=name or roster.name, source=None))


_Found = Sequence[tuple[Roster, str, bytes | None]]  # Each list comes with its file's stem, and its file if TOML.


def _read_files(files: Mapping[str, bytes], game: Catalog | None) -> _Found:
    return [
        (roster, PurePath(name).stem, content if kind_of(content, name) == "toml" else None)
        for name, content in files.items()
        for roster in parse_lists(content, name, game)
    ]


def _take_lists(tab: Tab, read: Callable[[Catalog | None], _Found], game: Catalog | None = None) -> None:
    """Adds the lists that `read` finds. If any does not say which installed game it is for, the player is asked."""
    try:
        found = [(_for_game(tab, roster, game), stem, toml) for roster, stem, toml in read(game)]
    except FileError as error:
        if game or error.problems[0].code != "unknown-catalog":
            raise
        why = capitalize(tab.words(error.problems[0].wording))
        ask_for_game(tab, Message("Which game is this list for?"), partial(_take_or_tell, tab, read), why)
        return
    added = [add_list(tab, *one) for one in found]
    if len(added) == 1:
        tab.go(route("list", added[0].key))
    else:
        tab.say(Plural("Added {count} list.", "Added {count} lists.", count=len(added)))


def _take_or_tell(tab: Tab, read: Callable[[Catalog | None], _Found], game: Catalog | None) -> None:
    try:
        _take_lists(tab, read, game)
    except FileError as error:
        tell_failure(tab, Message("This list cannot be opened"), error)


def _for_game(tab: Tab, roster: Roster, game: Catalog | None) -> Roster:
    """Returns the list as one that finds its catalog. A stranger's path to a catalog is never followed."""
    try:
        tab.library.catalog_for(roster)
    except FileError:
        if not game:
            raise
        return replace(roster, catalog=game.id)
    return roster
