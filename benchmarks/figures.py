"""A measured figure, and ways to take one."""

import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple


class Figure(NamedTuple):
    """A measurement. Its floor is a baseline from the same run, and is left out where none would mean anything."""

    name: str
    value: float
    floor_name: str = ""
    floor: float = 0
    most_ratio: float | None = None  # The target is a ratio to the floor, or else a value.
    most_value: float | None = None
    unit: str = "ms"

    @property
    def meets_target(self) -> bool:
        return (self.most_ratio is None or self.value <= self.most_ratio * self.floor) and (
            self.most_value is None or self.value <= self.most_value
        )


def median_times(*actions: Callable[[], object], rounds: int) -> list[float]:
    """Milliseconds for each action. They take turns, after one unmeasured round, so that noise falls on all alike."""
    times: list[list[float]] = [[] for _ in actions]
    for _ in range(rounds + 1):
        for action, taken in zip(actions, times, strict=True):
            start = time.perf_counter()
            action()
            taken.append((time.perf_counter() - start) * 1000)
    return [statistics.median(taken[1:]) for taken in times]


def process(*command: object, statuses: Sequence[int] = (0,)) -> Callable[[], None]:
    def run() -> None:
        result = subprocess.run([str(part) for part in command], capture_output=True, check=False)
        if result.returncode not in statuses:
            raise RuntimeError(f"{command} ended with {result.returncode}: {result.stderr.decode()[-500:]}")

    return run
