"""Work that must not slow the keys: short jobs between them, and long ones on another thread."""

import asyncio
import gc
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from textual.dom import DOMNode
from textual.worker import get_current_worker

Result = TypeVar("Result")
ShouldStop = Callable[[], bool]
Job = Callable[[], bool | None]  # True if it has more to do.

# Seconds after a key or a click in which the screen has Python to itself. Keys in a burst come faster than this.
QUIET = 0.25

_BREATH = 0.002  # Seconds between two jobs, in which a key that is waiting gets its turn.
_YOUNG_OBJECTS = 5_000
_SWEEPS = 200  # Of the young objects, before one of all.

_last_input = 0.0
_jobs: dict[Job, float] = {}  # Each with the pause that it waits for.


def note_input() -> None:
    global _last_input
    _last_input = time.monotonic()


def between_keys(job: Job, pause: float) -> None:
    """Runs it on the screen's thread, when no key has come for `pause` seconds."""
    _jobs[job] = pause


async def run_jobs() -> None:
    """One at a time, so that a key never waits for more than one."""
    try:
        while True:
            job = _garbage_job() or next((job for job, pause in _jobs.items() if _is_quiet(pause)), None)
            if job and job():  # It stays listed while it runs, which keeps the threads waiting.
                _jobs[job] = _jobs.pop(job)
            elif job:
                _jobs.pop(job, None)
            await asyncio.sleep(_BREATH if job else QUIET / 5)
    finally:
        _jobs.clear()


def in_background(
    owner: DOMNode,
    group: str,
    work: Callable[[ShouldStop], Result],
    then: Callable[[Result], object],
    can_wait: bool = False,
) -> None:
    """Runs `then` on the screen's thread, unless `owner` has gone or has started other work of the same `group`.

    Work that the player did not ask for `can_wait`: it starts only in a pause, and lets the short jobs go first.
    """

    def run() -> None:
        worker = get_current_worker()

        def should_stop() -> bool:
            # Threads take turns, so working would delay the repaint, or draw out a job that a key may be waiting for.
            while ((can_wait and _jobs) or not _is_quiet(QUIET)) and not worker.is_cancelled:
                time.sleep(QUIET / 10)
            return worker.is_cancelled

        def deliver(result: Result) -> None:
            if not worker.is_cancelled:
                then(result)

        if not (can_wait and should_stop()):
            owner.call_later(deliver, work(should_stop))

    owner.run_worker(run, group=group, exclusive=True, thread=True)


def _is_quiet(seconds: float) -> bool:
    return time.monotonic() - _last_input >= seconds


def _garbage_job() -> Job | None:
    """Left to itself, Python would stop for this in the middle of a key, which is when it allocates."""
    young, sweeps, _ = gc.get_count()
    if sweeps > _SWEEPS and _is_quiet(10 * QUIET):
        return partial(_collect, 2)
    return partial(_collect, 0) if young > _YOUNG_OBJECTS and _is_quiet(QUIET / 2) else None


def _collect(generation: int) -> None:
    gc.collect(generation)
