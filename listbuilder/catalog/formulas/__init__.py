"""The formula language. Python's parser reads it, but only the forms listed in `compiler` are given a meaning."""

from listbuilder.catalog.formulas.compiler import compile_formula
from listbuilder.catalog.formulas.formula import MODELS, Formula, Query, Read, Subject, Vocabulary
from listbuilder.catalog.formulas.values import FormulaError, Value, as_number, refuse_as_condition

__all__ = [
    "MODELS",
    "Formula",
    "FormulaError",
    "Query",
    "Read",
    "Subject",
    "Value",
    "Vocabulary",
    "as_number",
    "compile_formula",
    "refuse_as_condition",
]
