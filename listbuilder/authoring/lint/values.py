"""Finds stats and table rows that are not what the formulas that read them expect."""

import re
from collections.abc import Iterator
from itertools import pairwise

from listbuilder.authoring.lint.findings import Finding, FormulaUse, Inspection
from listbuilder.catalog import Entry
from listbuilder.catalog.context import Context
from listbuilder.catalog.formulas import FormulaError, FormulaVocabulary, parse_formula
from listbuilder.catalog.formulas.tree import Attribute, Comparison, Expression
from listbuilder.catalog.sizes import parse_band
from listbuilder.names import fold
from listbuilder.numbers import show_number
from listbuilder.validator import Report

_DIGIT = re.compile("[0-9]")


def find_text_for_numbers(inspection: Inspection) -> Iterator[Finding]:
    """Warns of a stat's text that looks like a formula without its `=`, or that a formula compares as a number."""
    catalog, vocabulary = inspection.catalog, Context(inspection.catalog.layers).vocabulary
    compared = {id: use.owner.id for use in inspection.formulas for id in _compared_stats(use.formula.tree)}
    for entry in catalog.entries.values():
        for key, values in (("stats", entry.stats), ("sets", entry.sets)):
            for id, formula in values.items():
                text, address = formula.constant, (*entry.address, key, id)
                if not isinstance(text, str) or text in catalog.stats[id].values:
                    continue
                if _is_formula(text, vocabulary):
                    message = f'"{text}" is printed as it stands, not worked out'
                    yield Finding(address, "doubtful-formula", message, f'start a stat\'s formula with =, as "={text}"')
                elif id in compared and not _DIGIT.search(text):  # A digit gives a formula-error instead.
                    message = f'"{text}" is not a number, so it never matches where "{compared[id]}" compares "{id}"'
                    advice = f"write a number; or, if the word is meant, list it in the values of [stats.{id}]"
                    yield Finding(address, "doubtful-formula", message, advice)


def find_overlapping_rows(inspection: Inspection) -> Iterator[Finding]:
    """Warns of two rows of a table that fit the same value, as `lookup` takes only the first."""
    for id in sorted(inspection.read_tables):
        cells = [row[0] for row in inspection.catalog.tables[id].rows if row]
        keys = [cell if isinstance(cell, str) else show_number(cell) for cell in cells]
        for earlier, later in _overlaps(keys):
            message = f'the rows "{keys[earlier]}" and "{keys[later]}" overlap, and lookup() takes the first'
            yield Finding(("tables", id, "rows", later), "doubtful-formula", message, "give each value one row")


def find_failing_formulas(inspection: Inspection) -> Iterator[Finding]:
    """Tries each unit and option by itself, at the ends of its sizes, and warns once of each formula that fails."""
    reported = set()
    for listing in inspection.listings if inspection.formulas else ():
        ends = {end for band in listing.node.sizes for end in band if end is not None} - {listing.node.size}
        for tried in (listing, *map(listing.with_size, sorted(ends))):
            for use, message in _failures(inspection, tried.offer.after):
                if use.formula not in reported:
                    reported.add(use.formula)
                    yield Finding(use.address, "formula-error", message, "such a list would be called illegal")


def _failures(inspection: Inspection, report: Report) -> Iterator[tuple[FormulaUse, str]]:
    """Yields each of the catalog's formulas that a report says has failed, with the report's message."""
    for formula, problem in report.failed_formulas.items():
        # Several definitions may have the same formula, so those of entries outside this list come last.
        tops = (*report.options, *report.forces, *report.units)
        listed = {node.entry for top in tops for node in (top, *top.walk())}
        uses = [use for use in inspection.formulas if use.formula is formula]
        uses.sort(key=lambda use: isinstance(use.owner, Entry) and use.owner not in listed)
        yield from ((use, problem.message) for use in uses[:1])


def _is_formula(text: str, vocabulary: FormulaVocabulary) -> bool:
    """Whether a text would compile as a formula that reads something. A single word is taken as plain text."""
    try:
        return not text.isalpha() and bool(parse_formula(text, vocabulary).reads)
    except FormulaError:
        return False


def _overlaps(keys: list[str]) -> Iterator[list[int]]:
    """Yields the indexes of each two rows whose keys are the same word, or are ranges that share a number."""
    words = sorted((fold(key), index) for index, key in enumerate(keys) if not _DIGIT.search(key))
    yield from ([first, second] for (one, first), (other, second) in pairwise(words) if one == other)
    bands = [(band, index) for index, key in enumerate(keys) if (band := parse_band(key))]
    for ((_, end), first), ((start, _), second) in pairwise(sorted(bands, key=lambda pair: pair[0][0])):
        if end is None or start <= end:
            yield sorted((first, second))


def _compared_stats(tree: Expression) -> Iterator[str]:
    """Yields the ids of the stats that a formula compares with <, <=, > or >=."""
    for part in tree.walk(with_conditions=True):
        if isinstance(part, Comparison) and part.signs[0] in ("<", "<=", ">", ">="):
            yield from (side.id for side in part.sides if isinstance(side, Attribute) and side.name == "stat")
