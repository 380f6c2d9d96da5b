"""Limits on work. Files within their size limits can still multiply: many users of a large template, or many
restrictions on many selections. docs/catalog-reference.md lists these."""

LOADING_STEPS = 1_000_000  # A step is an id or a value that a template or a choice hands on.
CHECKING_STEPS = 1_000_000  # A step is a value worked out, a selection looked at, or ten characters of a formula.
RESOURCES = 100
CATALOG_PROBLEMS = 50  # Loading stops there, as each searches the catalog for a suggestion.
DENOMINATOR_BITS = 4_096  # Of all the fractions in one check together.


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
