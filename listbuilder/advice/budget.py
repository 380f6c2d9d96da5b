"""The budget of a search. It counts work and not time, so that the same input always gives the same answer."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

# docs/advice.md states these figures.
TOTAL_WORK = 300_000
WORK_FOR_FULLEST = 60_000  # `fix` has this much more, to look for the fix that keeps the most.
WORK_FOR_FINISHING = 30_000  # `complete` has this much more, to link new leaders and to compare its ideas.
WORK_PER_CHECK = 50
WORK_PER_SELECTION = 12  # A check also costs this for each unit and option in the list.
WORK_PER_EDIT = 8  # It costs this to generate an edit, and again to estimate its effect.
WORK_PER_ODDS = 100  # It costs this to work out the odds of one way to build a unit against one target.

ShouldStop = Callable[[], bool] | None
"""A function that the search keeps calling, and that returns True to end it early."""


class OutOfWork(Exception):
    """Ends a stage of a search. `WorkBudget.stage` catches it."""


class WorkBudget:
    """Counts down the work that a search may still do."""

    def __init__(self, should_stop: ShouldStop = None) -> None:
        self.left = TOTAL_WORK
        self._reserved = 0  # The running stage must leave this much for later ones.
        self._should_stop = should_stop

    def spend(self, amount: int) -> None:
        """Raises `OutOfWork` if the running stage has used its share, or if the caller wants the search to stop."""
        self.left -= amount
        if self._should_stop and self._should_stop():
            self.left = -1
        if self.left < self._reserved:
            raise OutOfWork

    def renew(self, amount: int) -> None:
        """Sets the work that is left, for a further search."""
        self.left = amount

    @contextmanager
    def stage(self, percent: int = 100) -> Iterator[None]:
        """Runs a block, and leaves it early once it has used `percent` of the work that is left."""
        outer = self._reserved
        self._reserved += max(self.left - outer, 0) * (100 - percent) // 100
        try:
            yield
        except OutOfWork:
            pass
        finally:
            self._reserved = outer
