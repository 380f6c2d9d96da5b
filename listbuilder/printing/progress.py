"""Telling how far a long job has come."""

from collections.abc import Callable, Collection, Iterator
from typing import TypeVar

Progress = Callable[[str, int, int | None], object]
"""Takes a stage, and how many of its steps are done out of how many."""

Step = TypeVar("Step")


def unseen(stage: str, done: int, total: int | None) -> None:
    """For a job that nobody watches."""


def counted(steps: Collection[Step], stage: str, progress: Progress) -> Iterator[Step]:
    for done, step in enumerate(steps):
        progress(stage, done, len(steps))
        yield step
    progress(stage, len(steps), len(steps))
