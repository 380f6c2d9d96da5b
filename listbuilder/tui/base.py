"""What every screen and dialog needs from the app: its language, keys that act in order, and work in the background."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from typing import TypeVar

from textual import events
from textual.app import App
from textual.dom import DOMNode
from textual.worker import get_current_worker

from listbuilder.files.decoding import clean_text
from listbuilder.intake.check_settings import CheckSettings
from listbuilder.messages import Wording, local

Result = TypeVar("Result")
ShouldStop = Callable[[], bool]

TYPING_PAUSE = 0.25  # After this many seconds with no key or click, the player is taken to have paused.
_LONGEST_WAIT = 1.0  # A key waits at most this many seconds for the one before it to take effect.


class BaseApp(App[None]):
    def __init__(self, settings: CheckSettings) -> None:
        super().__init__()
        self.settings = settings
        self.language = settings.language  # While a list is open, the editor keeps this at the list's language.
        self._last_input = time.monotonic()

    def words(self, wording: Wording) -> str:
        """Puts wording into the present language, without any character that could steer the terminal."""
        return clean_text(local(wording, self.language))

    def say(self, wording: Wording, seconds: float = 4) -> None:
        """Shows a short notice in a corner of the screen."""
        self.clear_notifications()
        self.notify(self.words(wording), markup=False, timeout=seconds)

    def seconds_since_input(self) -> float:
        return time.monotonic() - self._last_input

    async def on_event(self, event: events.Event) -> None:
        """Lets each key take effect before the next is read, so that fast typing never lands in the wrong place."""
        if not (is_input(event) and self.screen_stack):
            await super().on_event(event)
            return
        self._last_input = time.monotonic()
        with self.batch_update():  # All that a key changes is drawn in one frame.
            await super().on_event(event)
            await self.wait_for_screen()
        if self.screen_stack:
            self.screen.check_idle()

    async def wait_for_screen(self) -> None:
        """Waits until the focused widget and the screen have handled the messages that they have now."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_LONGEST_WAIT):
                for node in filter(None, (self.focused, self.screen) if self.screen_stack else ()):
                    handled = asyncio.Event()
                    if node.call_later(handled.set):
                        await handled.wait()

    def simulate_key(self, key: str) -> None:
        """Runs the action of a key that was clicked in the footer, even if a text box would take that key as text."""
        if active := self.screen.active_bindings.get(key):
            self.call_later(self.run_action, active.binding.action, active.node)

    def in_background(
        self, owner: DOMNode, group: str, work: Callable[[ShouldStop], Result], then: Callable[[Result], object]
    ) -> None:
        """Runs `work` on a thread and gives its result to `then`, unless `owner` closes or starts more of `group`.

        The function that `work` gets tells it when to give up. That function also waits while the player is typing,
        because a busy thread would slow the keys.
        """

        def run() -> None:
            worker = get_current_worker()

            def should_stop() -> bool:
                while self.seconds_since_input() < TYPING_PAUSE and not worker.is_cancelled:
                    time.sleep(TYPING_PAUSE / 10)
                return worker.is_cancelled

            def deliver(result: Result) -> None:
                if not worker.is_cancelled:
                    then(result)

            owner.call_later(deliver, work(should_stop))

        owner.run_worker(run, group=group, exclusive=True, thread=True)


def is_input(event: events.Event) -> bool:
    """Whether the event is a key, a paste or a click that has just come from the terminal."""
    return isinstance(event, events.Key | events.Paste | events.MouseDown) and not event.is_forwarded
