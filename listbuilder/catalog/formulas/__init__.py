"""The formula language. `parsing` turns a formula's text into the typed tree of `tree`, which every analysis shares."""

from listbuilder.catalog.formulas.formula import Formula, Read
from listbuilder.catalog.formulas.parsing import parse_formula
from listbuilder.catalog.formulas.readings import FormulaVocabulary
from listbuilder.catalog.formulas.tree import MODELS, Query
from listbuilder.catalog.formulas.values import FormulaError, Outcome, Unknown, Value, as_number, estimate

__all__ = [
    "MODELS",
    "Formula",
    "FormulaError",
    "FormulaVocabulary",
    "Outcome",
    "Query",
    "Read",
    "Unknown",
    "Value",
    "as_number",
    "estimate",
    "parse_formula",
]
