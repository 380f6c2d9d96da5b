"""Long work, done on another thread without slowing the keys."""

import time
from collections.abc import Callable
from typing import TypeVar

from textual.dom import DOMNode
from textual.worker import get_current_worker

Result = TypeVar("Result")
ShouldStop = Callable[[], bool]

QUIET = 0.08  # Seconds after a key or a click in which the screen has Python to itself.

_last_input = 0.0


def note_input() -> None:
    global _last_input
    _last_input = time.monotonic()


def is_quiet() -> bool:
    return time.monotonic() - _last_input >= QUIET


def in_background(
    owner: DOMNode, group: str, work: Callable[[ShouldStop], Result], then: Callable[[Result], object]
) -> None:
    """Runs `then` on the screen's thread, unless `owner` has gone or has started other work of the same `group`."""

    def run() -> None:
        worker = get_current_worker()

        def should_stop() -> bool:
            while not (is_quiet() or worker.is_cancelled):  # Threads take turns, so working would delay the repaint.
                time.sleep(QUIET / 4)
            return worker.is_cancelled

        def deliver(result: Result) -> None:
            if not worker.is_cancelled:
                then(result)

        if not should_stop():
            owner.call_later(deliver, work(should_stop))

    owner.run_worker(run, group=group, exclusive=True, thread=True)
