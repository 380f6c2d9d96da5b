"""Values that are not what the formulas that read them expect."""

import ast
import re
from collections.abc import Iterator
from itertools import pairwise

from listbuilder.authoring.lint.findings import Finding, Inspection
from listbuilder.authoring.offers import field_alone, lineups
from listbuilder.catalog.context import Context
from listbuilder.catalog.dependencies import tree_of
from listbuilder.catalog.entries import address_of
from listbuilder.catalog.formulas import FormulaError, Vocabulary, compile_formula
from listbuilder.catalog.sizes import parse_band
from listbuilder.names import fold
from listbuilder.numbers import show_number

_DIGIT = re.compile("[0-9]")


def find_text_for_numbers(inspection: Inspection) -> Iterator[Finding]:
    catalog, vocabulary = inspection.catalog, Context(inspection.catalog.layers).vocabulary
    ordered = {id: use.owner.id for use in inspection.formulas for id in _ordered_stats(tree_of(use.formula))}
    for entry in catalog.entries.values():
        for key, values in (("stats", entry.stats), ("sets", entry.sets)):
            for id, formula in values.items():
                text, address = formula.constant, (*address_of(entry), key, id)
                if not isinstance(text, str) or text in catalog.stats[id].values:
                    continue
                if _is_formula(text, vocabulary):
                    message = f'"{text}" is printed as it stands, not worked out'
                    yield Finding(address, "doubtful-formula", message, f'start a stat\'s formula with =, as "={text}"')
                elif id in ordered and not _DIGIT.search(text):  # With a digit in it, the formula fails aloud.
                    message = f'"{text}" is not a number, so it never matches where "{ordered[id]}" compares "{id}"'
                    advice = f"write a number; or, if the word is meant, list it in the values of [stats.{id}]"
                    yield Finding(address, "doubtful-formula", message, advice)


def find_overlapping_rows(inspection: Inspection) -> Iterator[Finding]:
    """A look-up takes the first row that fits."""
    for id in sorted(inspection.read_tables):
        cells = [row[0] for row in inspection.catalog.tables[id].rows if row]
        keys = [cell if isinstance(cell, str) else show_number(cell) for cell in cells]
        for earlier, later in _overlaps(keys):
            message = f'the rows "{keys[earlier]}" and "{keys[later]}" overlap, and lookup() takes the first'
            yield Finding(("tables", id, "rows", later), "doubtful-formula", message, "give each value one row")


def find_failing_formulas(inspection: Inspection) -> Iterator[Finding]:
    """Tries each unit and option by itself, at the ends of its sizes."""
    catalog = inspection.catalog
    addresses = {use.formula: use.address for use in reversed(inspection.formulas)}
    for lineup in lineups(catalog.root).values() if addresses else ():
        usual = field_alone(catalog, lineup)
        ends = {end for band in usual.sizes for end in band if end is not None} - {usual.size}
        for node in (usual, *(field_alone(catalog, lineup, {len(lineup) - 1: end}) for end in sorted(ends))):
            failures = [problem.message for problem in node.state.problems if problem.code == "formula-error"]
            for formula in sorted(node.state.failed_formulas & addresses.keys(), key=lambda one: one.text):
                message = next(message for message in failures if f'"{formula.text}"' in message)
                yield Finding(addresses.pop(formula), "formula-error", message, "such a list would be called illegal")


def _is_formula(text: str, vocabulary: Vocabulary) -> bool:
    try:
        return not text.isalpha() and bool(compile_formula(text, vocabulary).reads)
    except FormulaError:
        return False


def _overlaps(keys: list[str]) -> Iterator[list[int]]:
    """Pairs of indexes."""
    words = sorted((fold(key), index) for index, key in enumerate(keys) if not _DIGIT.search(key))
    yield from ([first, second] for (one, first), (other, second) in pairwise(words) if one == other)
    bands = [(band, index) for index, key in enumerate(keys) if (band := parse_band(key))]
    for ((_, end), first), ((start, _), second) in pairwise(sorted(bands, key=lambda pair: pair[0][0])):
        if end is None or start <= end:
            yield sorted((first, second))


def _ordered_stats(tree: ast.AST) -> Iterator[str]:
    """Those that are compared by size."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Lt | ast.LtE | ast.Gt | ast.GtE):
            for side in (node.left, *node.comparators):
                match side:
                    case ast.Call(ast.Name("stat") | ast.Attribute(attr="stat"), [ast.Constant(str(id))]):
                        yield id
