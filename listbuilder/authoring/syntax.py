"""The form of a formula that has compiled, for tools that describe it and never evaluate it."""

import ast
import warnings
from functools import lru_cache

from listbuilder.catalog.formulas import Formula


def tree_of(formula: Formula) -> ast.expr:
    return ast.Constant(None) if formula.is_constant else _parse(formula.text)


@lru_cache(maxsize=4096)
def _parse(text: str) -> ast.expr:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(text, mode="eval").body
