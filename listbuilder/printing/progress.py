"""Lets a long job report how far it has come, and what the user should know of its result."""

from collections.abc import Callable, Collection, Iterator
from typing import TypeVar

from listbuilder.messages import Wording

Progress = Callable[[Wording, int, int | None], object]
"""A function that is called with the name of a stage, the number of steps done, and the number of steps if known."""

Warn = Callable[[Wording], object]
"""A function that tells the user of a flaw in what was written."""

Step = TypeVar("Step")


def ignore_progress(stage: Wording, done: int, total: int | None) -> None:
    """Does nothing, for a job that nobody watches."""


def ignore_warning(warning: Wording) -> None:
    """Does nothing, for a job that has nobody to tell."""


def counted(steps: Collection[Step], stage: Wording, progress: Progress) -> Iterator[Step]:
    """Yields the steps, and reports progress before each and after the last."""
    for done, step in enumerate(steps):
        progress(stage, done, len(steps))
        yield step
    progress(stage, len(steps), len(steps))
