"""One tab of the browser: where it is, what it has open, what the request brought, and what the reply will do."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, ParamSpec, TypeVar
from urllib.parse import quote

from listbuilder.messages import ENGLISH, Wording, local
from listbuilder.web.elements import Child, Handler
from listbuilder.web.library import Library
from listbuilder.web.open_list import OpenList

State = TypeVar("State")
Arguments = ParamSpec("Arguments")

PageProgress = Callable[[str, int, int], object]
"""This takes the name of a stage, the steps done, and the number of steps, which is 0 if it is not known."""

OfferStop = Callable[[], bool]
"""This makes the page show a button that stops the running search, and tells whether the player has pressed that."""

_STOP_SECONDS = 0.3  # A search asks the page this often whether to stop.


class Screen(NamedTuple):
    title: Wording
    body: Child
    colour: str | None = None  # This is the army's or the game's colour.


class DialogContent(NamedTuple):
    """What a dialog over the screen shows."""

    title: Wording
    body: Child
    buttons: Child = None


class Notice(NamedTuple):
    """A line that shows for a few seconds, perhaps with a button."""

    text: Wording
    label: Wording = ""
    on: Handler | None = None


@dataclass
class Exchange:
    """What holds for one request and its reply."""

    progress: PageProgress = lambda *_: None
    offer_stop: OfferStop = lambda: False
    values: Mapping[str, str] = field(default_factory=dict)  # These are the fields of the form that was used.
    files: Mapping[str, bytes] = field(default_factory=dict)
    is_idle: bool = False  # The player waits for nothing, and the page only asks for the rest of the screen.
    deadline: float = 0  # Work that can wait is not begun after this moment.
    has_worked: bool = False
    has_more: bool = False  # Some such work was left for another request.
    replaces_route: bool = False
    download: tuple[str, bytes] | None = None


class Tab:
    def __init__(self, library: Library) -> None:
        self.library = library
        self.now = Exchange()
        self.route = route()
        self.address = ""  # This is the URL of the page, without its fragment.
        self.language = ENGLISH
        self.is_wide = False
        self.dialog: Callable[[], DialogContent] | None = None
        self.notice: Notice | None = None
        self.opened: OpenList | None = None
        self.unsaved: list[OpenList] = []  # The store has refused the latest changes to these.
        self.handlers: list[Handler] = []
        self.drawing = ""  # This names the latest reply, whose elements the handlers belong to.
        self._states: dict[Callable[[], Any], Any] = {}

    def state(self, kind: Callable[[], State]) -> State:
        """Returns this tab's one object of a class, in which a screen keeps what it needs between requests."""
        if kind not in self._states:
            self._states[kind] = kind()
        state: State = self._states[kind]
        return state

    def words(self, wording: Wording) -> str:
        return local(wording, self.language)

    def go(self, to: str, replaces: bool = False) -> None:
        """Closes any dialog and goes to a route. If it `replaces` the present one, the back button skips that."""
        self.route, self.dialog = to, None
        self.now.replaces_route |= replaces

    def show(self, dialog: Callable[[], DialogContent] | None) -> None:
        self.dialog, self.notice = dialog, None

    def close_dialog(self) -> None:
        self.dialog = None

    def closing(self, then: Callable[Arguments, object]) -> Callable[Arguments, object]:
        """Returns a handler that closes the dialog first."""

        def handler(*arguments: Arguments.args, **named: Arguments.kwargs) -> None:
            self.close_dialog()
            then(*arguments, **named)

        return handler

    def say(self, text: Wording, label: Wording = "", on: Handler | None = None) -> None:
        self.notice = Notice(text, label, on)

    def progress(self, stage: Wording, done: int = 0, total: int | None = None) -> None:
        self.now.progress(self.words(stage), done, total or 0)

    def search_limit(self, seconds: float) -> Callable[[], bool]:
        """Returns a function that tells a search to stop once the time is up, or the player has pressed Stop."""
        asked = time.monotonic()
        end = asked + seconds

        def should_stop() -> bool:
            nonlocal asked, end
            if not self.now.is_idle and asked + _STOP_SECONDS <= time.monotonic() < end:
                asked = time.monotonic()
                end = asked if self.now.offer_stop() else end
            return time.monotonic() >= end

        return should_stop

    def has_time(self) -> bool:
        """Tells whether to do a piece of work that can wait. If not, the page asks again once it has been drawn."""
        now = self.now
        if time.monotonic() < now.deadline or (now.is_idle and not now.has_worked):
            now.has_worked = True
            return True
        now.has_more = True
        return False

    def open(self, key: str) -> OpenList:
        """Returns a list as the store now holds it. Raises `FileError` if it cannot be read."""
        opened = next((each for each in self.unsaved if each.key == key), self.opened)
        if not opened or opened.key != key or opened.is_outdated():
            opened = OpenList.stored(self.library, key, self.language)
        opened.follow_rules(self.language)
        self.opened = opened
        return opened

    def save(self, opened: OpenList) -> None:
        """Stores a list's changes. A list that cannot be stored stays with the tab, which tries again later."""
        old_key = opened.key
        if note := opened.save():
            self.say(note)
        self.unsaved = [each for each in self.unsaved if each is not opened] + [opened] * bool(opened.failure)
        if opened.key != old_key:
            self.go(route("list", opened.key), replaces=True)


def route(*parts: str | int) -> str:
    """Returns the fragment of a screen's address, such as `#/list/green.toml/units/0`."""
    return "#/" + "/".join(quote(str(part), safe="", errors="surrogateescape") for part in parts)
