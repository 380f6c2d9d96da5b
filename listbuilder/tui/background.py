"""Long work, done on another thread without slowing the keys."""

import gc
import time
from collections.abc import Callable
from typing import TypeVar

from textual.dom import DOMNode
from textual.worker import get_current_worker

Result = TypeVar("Result")
ShouldStop = Callable[[], bool]

# Seconds after a key or a click in which the screen has Python to itself. Keys in a burst come faster than this.
QUIET = 0.25

_YOUNG_OBJECTS = 5_000
_SWEEPS = 50  # Of the young objects, before one of all.

_last_input = 0.0


def note_input() -> None:
    global _last_input
    _last_input = time.monotonic()


def is_quiet(seconds: float = QUIET) -> bool:
    return time.monotonic() - _last_input >= seconds


def collect_garbage() -> None:
    """For a timer. Left to itself, Python would stop for this in the middle of a key, which is when it allocates."""
    young, middling, _ = gc.get_count()
    if middling > _SWEEPS and is_quiet(10 * QUIET):
        gc.collect()
    elif young > _YOUNG_OBJECTS and is_quiet():
        gc.collect(0)


def in_background(
    owner: DOMNode, group: str, work: Callable[[ShouldStop], Result], then: Callable[[Result], object]
) -> None:
    """Runs `then` on the screen's thread, unless `owner` has gone or has started other work of the same `group`."""

    def run() -> None:
        worker = get_current_worker()

        def should_stop() -> bool:
            while not (is_quiet() or worker.is_cancelled):  # Threads take turns, so working would delay the repaint.
                time.sleep(QUIET / 10)
            return worker.is_cancelled

        def deliver(result: Result) -> None:
            if not worker.is_cancelled:
                then(result)

        if not should_stop():
            owner.call_later(deliver, work(should_stop))

    owner.run_worker(run, group=group, exclusive=True, thread=True)
