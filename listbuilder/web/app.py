"""Answers the page's requests. It knows nothing of HTTP, so it runs both behind the local server and in a browser."""

import contextlib
import importlib
import logging
import os
import time
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from pydantic import Base64Bytes, BaseModel, ValidationError

from listbuilder.messages import ENGLISH, Message, languages
from listbuilder.problems import FileError, Problem
from listbuilder.web.colours import game_colour
from listbuilder.web.dialogs import failure_screen, tell_failure
from listbuilder.web.elements import Handler, to_json
from listbuilder.web.folder_store import Conflict, FolderStore
from listbuilder.web.frame import frame
from listbuilder.web.library import Library
from listbuilder.web.tab import Exchange, OfferStop, PageProgress, Screen, Tab, route

if TYPE_CHECKING:
    from listbuilder.events.event import Event

# These are the module and the function for the first part of a route. A module is imported when it is first shown.
_SCREENS = {
    "": ("home", "home_screen"),
    "list": ("editor", "editor_screen"),
    "example": ("preview", "example_screen"),
    "share": ("sharing", "sharing_screen"),
    "play": ("play", "play_screen"),
    "organise": ("organise", "organiser_screen"),
    "settings": ("settings", "settings_screen"),
}
_WITH_DIALOG = "?dialog"  # A route ends with this while a dialog is open, so that the back button closes the dialog.
_MOST_TABS = 20
_SPARE_SECONDS, _IDLE_SECONDS = 0.025, 0.06  # Work that can wait gets this long on a new screen, and when idle.


class _File(BaseModel):
    name: str
    content: Base64Bytes


class _Request(BaseModel):
    tab: str
    route: str = route()
    address: str = ""
    languages: list[str] = []  # The browser prefers these.
    wide: bool = False
    idle: bool = False
    replaces: bool = False  # The route takes the place of the present one in the history.
    drawing: str = ""
    on: int | None = None  # The player used the element with this handler, in that drawing.
    values: dict[str, str] = {}
    files: list[_File] = []


class App:
    def __init__(self, store: FolderStore, event: "Event | None" = None, site_url: str | None = None) -> None:
        """Lists for the `event`'s game are checked by its rules. Links lead to `site_url`, or else to the page."""
        self._library = Library(store, event, site_url)
        self._tabs: dict[str, Tab] = {}

    def handle(
        self, request: dict[str, Any], progress: PageProgress = lambda *_: None, offer_stop: OfferStop = lambda: False
    ) -> dict[str, Any]:
        """Does what the player asked for, and returns the whole screen.

        It raises only `ImportError`, after which a browser may load what is missing and send the request again.
        """
        try:
            asked = _Request.model_validate(request)
        except ValidationError:
            return {"alert": str(Message("The page sent something that cannot be read. Load it again."))}
        tab = self._tab_for(asked, Exchange(progress, offer_stop, asked.values, _by_name(asked.files), asked.idle))
        if asked.on is not None:
            self._use(tab, asked.drawing, asked.on)
        for opened in () if asked.idle else tab.unsaved:
            tab.save(opened)
        tab.language = self._language(asked)
        is_edit = asked.on is not None and tab.route == asked.route  # The rows keep their old previews for a moment.
        tab.now.deadline = time.monotonic() + (_IDLE_SECONDS if asked.idle else 0 if is_edit else _SPARE_SECONDS)
        return self._reply(tab, asked)

    def _tab_for(self, asked: _Request, exchange: Exchange) -> Tab:
        self._library.refresh()
        tab = self._tabs.pop(asked.tab) if asked.tab in self._tabs else Tab(self._library)
        self._tabs[asked.tab] = tab  # The tab that was used last stands last.
        if len(self._tabs) > _MOST_TABS:
            del self._tabs[next(iter(self._tabs))]
        tab.now = exchange
        tab.address, tab.is_wide, tab.language = asked.address, asked.wide, self._language(asked)
        if asked.route != tab.route + _WITH_DIALOG:
            tab.go(asked.route.removesuffix(_WITH_DIALOG), asked.replaces)
        if not asked.idle:
            tab.notice = None
        return tab

    def _language(self, asked: _Request) -> str:
        wanted = (code.partition("-")[0].lower() for code in (self._library.preferences.language, *asked.languages))
        return next((code for code in wanted if code == ENGLISH or code in languages()), ENGLISH)

    def _use(self, tab: Tab, drawing: str, handler: int) -> None:
        """Calls an element's handler, unless the screen or the list has changed since the player saw it."""
        if drawing != tab.drawing or handler not in range(len(tab.handlers)):
            tab.say(Message("The page was out of date, and nothing was changed. Please try again."))
        elif tab.opened and tab.opened.is_outdated():
            tab.say(Message("The list was changed elsewhere. This is how it stands now, so please try again."))
        else:
            try:
                tab.handlers[handler]()
            except ImportError:
                raise
            except Exception as error:  # noqa: BLE001 (the player's work is safe, and the page must go on)
                tell_failure(tab, Message("That did not work"), _explained(error))

    def _reply(self, tab: Tab, asked: _Request) -> dict[str, Any]:
        handlers: list[Handler] = []
        try:
            screen = _screen(tab)
            nodes = to_json(frame(tab, screen), tab.language, handlers)
        except ImportError:
            raise
        except Exception as error:  # noqa: BLE001
            tab.close_dialog()
            screen = failure_screen(tab, _explained(error))
            nodes = to_json(frame(tab, screen), tab.language, handlers)
        tab.handlers, tab.drawing = handlers, os.urandom(6).hex()
        reply: dict[str, Any] = {
            "drawing": tab.drawing,
            "nodes": nodes,
            "title": tab.words(screen.title),
            "language": tab.language,
            "theme": self._library.preferences.theme,
            "colour": game_colour(screen.colour),
            "route": tab.route + (_WITH_DIALOG if tab.dialog else ""),
            "replaces": tab.now.replaces_route or asked.route.endswith(_WITH_DIALOG),
            "more": tab.now.has_more,
            "unsaved": bool(tab.unsaved),
        }
        if download := tab.now.download:
            reply["download"] = _File.model_construct(name=download[0], content=download[1]).model_dump(mode="json")
        return reply


def _screen(tab: Tab) -> Screen:
    """Draws the screen that the tab's route names. A fragment that is no route is taken for a shared list."""
    if len(tab.route) < 2:
        tab.go(route(), replaces=True)
    first, *rest = (unquote(part, errors="surrogateescape") for part in tab.route[2:].split("/"))
    if not tab.route.startswith("#/"):
        (module, function), rest = ("preview", "link_screen"), []
    elif first in _SCREENS:
        module, function = _SCREENS[first]
    else:
        raise FileError(Problem("cannot-read", Message("there is no such page")))
    if first not in ("list", "share", "play"):
        tab.opened = None
    screen: Screen = getattr(importlib.import_module(f"listbuilder.web.screens.{module}"), function)(tab, rest)
    return screen


def _by_name(files: list[_File]) -> dict[str, bytes]:
    """Two picked files may have one name, and neither may be lost. The later is then put in a numbered folder."""
    named: dict[str, bytes] = {}
    for number, file in enumerate(files, 1):
        named[f"{number}/{file.name}" if file.name in named else file.name] = file.content
    return named


def _explained(error: Exception) -> FileError:
    if isinstance(error, FileError):
        return error
    if isinstance(error, Conflict):
        return FileError(Problem("cannot-write", Message("it was changed elsewhere at the same time; try again")))
    with contextlib.suppress(OSError):
        logging.getLogger(__name__).error("A request failed.", exc_info=error)
    return FileError(Problem("cannot-read", Message("the program met a fault of its own: {fault}", fault=repr(error))))
