"""The budget of a search. It counts work and not time, so that the same input always gives the same answer."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

BUDGET = 300_000  # docs/advice.md states these.
CHECK = 50
SELECTION = 12  # For each unit and option in a list that is checked.
EDIT = 8  # For each edit that is considered. Adding up one combination of edits is 1.

MOST_SUGGESTIONS = 4
MOST_LINES = 200  # In a list of which every combination is tried: each is a level of recursion.

ShouldStop = Callable[[], bool] | None


class OutOfWork(Exception):
    pass


class Work:
    def __init__(self, should_stop: ShouldStop = None, budget: int = BUDGET) -> None:
        self.left = budget
        self.reserve = 0
        self.should_stop = should_stop

    def spend(self, amount: int) -> None:
        self.left -= amount
        if self.should_stop and self.should_stop():
            self.left = -1
        if self.left < self.reserve:
            raise OutOfWork

    @contextmanager
    def share(self, percent: int = 100) -> Iterator[None]:
        """Leaves the block early once it has used this much of what is left."""
        outer = self.reserve
        self.reserve += max(self.left - outer, 0) * (100 - percent) // 100
        try:
            yield
        except OutOfWork:
            pass
        finally:
            self.reserve = outer
