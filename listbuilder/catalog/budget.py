"""A bound on the work of loading a catalog or checking a list, counted in steps so that it is the same anywhere."""


class OverBudgetError(Exception):
    """The work has taken more steps than its budget allows."""


class Budget:
    """Counts down the steps that are left, and raises `OverBudgetError` when they run out."""

    __slots__ = ("left",)

    def __init__(self, steps: float) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise OverBudgetError
