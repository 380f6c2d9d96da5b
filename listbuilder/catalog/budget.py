"""A bound on the work of loading a catalog or checking a list, counted in steps so that it is the same anywhere."""


class OverBudgetError(Exception):
    pass


class Budget:
    __slots__ = ("left",)

    def __init__(self, steps: float) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise OverBudgetError
