"""The screen with the player's preferences, the installed games, and the backup."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import date
from functools import partial
from urllib.parse import urlsplit

from listbuilder.catalog import Catalog
from listbuilder.messages import ENGLISH, Message, Plural, Wording, languages
from listbuilder.views.card import with_dots
from listbuilder.views.forms import LANGUAGE, Field, FormView, language_name
from listbuilder.web.backup import backup, restore
from listbuilder.web.colours import game_colour
from listbuilder.web.dialogs import confirm, failure_details, field_element, typed_values
from listbuilder.web.elements import Child, Element, el
from listbuilder.web.tab import Screen, Tab, route
from listbuilder.web.widgets import button, file_button, icon_button, note, page, section, top_bar

_SETTINGS = Message("Settings")


class _Errors(dict[str, str]):
    """This says what was wrong with the fields when they were last sent."""


def settings_screen(tab: Tab, _: Sequence[str]) -> Screen:
    body = page("settings", _preferences(tab), section(Message("Games"), _games(tab)), _backup(tab))
    return Screen(_SETTINGS, [el("header", top_bar(_SETTINGS, route())), body])


def _preferences(tab: Tab) -> Element:
    library, errors = tab.library, tab.state(_Errors)
    now, automatic = asdict(library.preferences), ("", Message("As the device is set"))

    def choice(id: str, label: Message, *choices: tuple[str, Wording]) -> Field:
        named = tuple((value, tab.words(name)) for value, name in choices)
        return Field(id, tab.words(label), now[id], kind="choice", choices=named)

    codes = dict.fromkeys((ENGLISH, *languages()))
    site_help = Message("Shared links lead to this address, if you give one.")
    fields = [
        choice("language", LANGUAGE, automatic, *((code, language_name(code)) for code in codes)),
        # Translators: the choice between a light and a dark screen.
        choice("theme", Message("Appearance"), automatic, ("light", Message("Light")), ("dark", Message("Dark"))),
        Field("site", tab.words(Message("Your club's site")), now["site"], tab.words(site_help)),
    ]
    if library.event:
        label = Message("Check lists by the rules of {event}", event=library.event.name)
        fields.append(Field("event", tab.words(label), now["event"], kind="switch"))

    def store() -> None:
        values = typed_values(tab, FormView("", tuple(fields)))
        errors.clear()
        if values["site"] and not _is_web_address(values["site"]):
            errors["site"] = tab.words(Message("Write the whole address, which starts with https://"))
            del values["site"]
        library.prefer(**values)

    return el("form", [field_element(field, errors.get(field.id)) for field in fields], on=store, data_live=True)


def _is_web_address(text: str) -> bool:
    try:
        parts = urlsplit(text)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.hostname) and len(text.split()) == 1


def _games(tab: Tab) -> Child:
    games, errors = tab.library.games()
    add = partial(_add_game, tab)
    how = Message("Pick a zip, or all the files together: a catalog, or BattleScribe or New Recruit data.")
    return [
        el("ul.rows", [_game(tab, game) for game in games]),
        [failure_details(tab, error) for error in errors],
        el(
            "div.buttons",
            file_button(Message("Add a game"), add, "plus", data_takes_drops=True),
            file_button(Message("Add a folder"), add, "folder", webkitdirectory=True) if tab.is_wide else None,
        ),
        note(how),
    ]


def _game(tab: Tab, game: Catalog) -> Element:
    def remove() -> None:
        tab.library.store.remove_catalog(game.id)
        tab.library.forget_games()

    title = Message("Remove {name}", name=game.name)
    text = Message("Your lists for it are kept, but they open only when the game is added again.")
    ask = partial(confirm, tab, title, text, Message("Remove"), remove)
    detail = el("span.detail", with_dots(game.id, game.version))
    return el(
        "li.row",
        el("div.main", el("span.swatch"), el("span.text", el("span.label", game.name), detail)),
        icon_button(title, ask, "delete") if tab.library.store.can_remove(game) else None,
        css={"--game": game_colour(game.accent)},
    )


def _add_game(tab: Tab) -> None:
    game = tab.library.store.add_catalog(tab.now.files)
    tab.library.forget_games()
    tab.say(Message("Added {name}.", name=game.name))


def _backup(tab: Tab) -> Element:
    def save() -> None:
        tab.now.download = f"listbuilder {date.today()}.zip", backup(tab.library.store)

    def load() -> None:
        try:
            count = sum(restore(tab.library.store, content, name) for name, content in tab.now.files.items())
        finally:
            tab.library.refresh()
            tab.library.forget_games()
        tab.say(Plural("Added {count} list.", "Added {count} lists.", count=count))

    buttons = button(Message("Back up all lists"), save, "download"), file_button(Message("Restore"), load)
    text = Message("A backup is one zip file. Restoring it never replaces a list that you have.")
    return section(Message("Backup"), el("div.buttons", buttons), note(text))
