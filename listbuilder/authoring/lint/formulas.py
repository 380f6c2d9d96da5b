"""Formulas that compile, but do not ask what they seem to."""

import ast
from collections.abc import Iterator, Sequence

from listbuilder.authoring.lint.findings import Finding, FormulaUse, Inspection
from listbuilder.authoring.offers import has_models, lineups
from listbuilder.authoring.syntax import tree_of
from listbuilder.catalog import Entry
from listbuilder.catalog.context import Context
from listbuilder.catalog.entries import address_of
from listbuilder.catalog.formulas import FormulaError, compile_formula
from listbuilder.catalog.model import EVERY_UNIT, Restriction
from listbuilder.names import join_words

_CONDITIONS = ("when", "require", "required", "to")
_QUERIES = ("count", "total", "has")


def find_empty_conditions(inspection: Inspection) -> Iterator[Finding]:
    """A quoted word is always true, so a check made of one lets everything pass."""
    for use in inspection.formulas:
        tree = tree_of(use.formula)
        for node in _conditions(tree, use.key in _CONDITIONS):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                message = f"'{node.value}' by itself is always true"
                advice = f"write has('{node.value}') or count('{node.value}') > 0, or compare something with it"
                yield Finding(use.address, "doubtful-formula", message, advice)


def find_wrong_scopes(inspection: Inspection) -> Iterator[Finding]:
    """A bare `has(…)` or `models` reads the very unit or option, and a bare `count(…)` the whole list."""
    for use in inspection.formulas:
        if isinstance(use.owner, Entry) and "this" in use.formula.scopes:
            yield from _reads_of_itself(inspection, use, use.owner)
        elif isinstance(use.owner, Restriction) and use.key == "measure":
            yield from _counts_of_the_list(inspection, use, use.owner)


def find_text_for_numbers(inspection: Inspection) -> Iterator[Finding]:
    catalog, vocabulary = inspection.catalog, Context(inspection.catalog.layers).vocabulary
    compared = {id: use.owner.id for use in inspection.formulas for id in _ordered_stats(tree_of(use.formula))}
    for entry in catalog.entries.values():
        for key, values in (("stats", entry.stats), ("sets", entry.sets)):
            for id, formula in values.items():
                text, address = formula.constant, (*address_of(entry), key, id)
                if not isinstance(text, str) or text in catalog.stats[id].values:
                    continue
                try:
                    is_formula = not text.isalpha() and bool(compile_formula(text, vocabulary).reads)
                except FormulaError:
                    is_formula = False
                if is_formula:
                    message = f'"{text}" is printed as it stands, not worked out'
                    yield Finding(address, "doubtful-formula", message, f'start a stat\'s formula with =, as "={text}"')
                elif id in compared:
                    message = f'"{text}" is not a number, so it never matches where "{compared[id]}" compares "{id}"'
                    advice = f"write a number, and give [stats.{id}] a suffix; or, if this is meant, list it in values"
                    yield Finding(address, "doubtful-formula", message, advice)


def _conditions(node: ast.AST, is_condition: bool) -> Iterator[ast.AST]:
    """The parts that are read as true or false."""
    if is_condition:
        yield node
    for part in ast.iter_child_nodes(node):
        match node:
            case ast.BoolOp():
                yield from _conditions(part, is_condition)
            case ast.IfExp(test=test):
                yield from _conditions(part, is_condition or part is test)
            case _:
                yield from _conditions(part, isinstance(getattr(node, "op", None), ast.Not))


def _bare_reads(node: ast.AST) -> Iterator[tuple[str, list[str], ast.AST]]:
    """Each name and call with no dot before it, with its quoted ids. A query's conditions read what it matches."""
    match node:
        case ast.Name(name):
            yield name, [], node
        case ast.Call(ast.Name(name), arguments) if name in (*_QUERIES, "stat", "gear", "chosen"):
            yield name, [str(part.value) for part in arguments if isinstance(part, ast.Constant)], node
        case ast.Call(ast.Name(), arguments):
            for argument in arguments:
                yield from _bare_reads(argument)
        case ast.Call() | ast.Attribute():
            pass
        case _:
            for part in ast.iter_child_nodes(node):
                yield from _bare_reads(part)


def _reads_of_itself(inspection: Inspection, use: FormulaUse, entry: Entry) -> Iterator[Finding]:
    for name, ids, node in _bare_reads(tree_of(use.formula)):
        if _can_answer(inspection, entry, name, ids):
            continue
        if not entry.is_unit and any(
            _can_answer(inspection, one, name, ids) for one in inspection.holders.get(entry, ())
        ):
            scope = "parent"
        elif use.key == "when" and name == "has":
            scope = "list"
        else:
            continue
        written = ast.unparse(node)
        message = f'{written} is read on "{entry.id}" itself, where it never finds anything'
        yield Finding(use.address, "doubtful-formula", message, f"write {scope}.{written}")


def _can_answer(inspection: Inspection, entry: Entry, name: str, ids: Sequence[str]) -> bool:
    """Whether reading this on the entry can ever find anything."""
    catalog, within = inspection.catalog, [entry, *lineups(entry)]
    effects = catalog.effects.values()
    if name in ("size", "models"):
        return has_models(entry)
    if name == "has" and ids:
        held = {label for one in within for label in (one.id, *one.tags, *one.grants)}
        held |= {EVERY_UNIT} if entry.is_unit else set()
        for effect in effects:
            held |= set(effect.grants) if held.intersection(effect.each) else set()
        return any(held.intersection(catalog.choices[id].options if id in catalog.choices else [id]) for id in ids)
    if name == "gear":
        return any(ids[0] in one.gear for one in within)
    if name == "chosen":
        return not entry.options.keys().isdisjoint(catalog.choices[ids[0]].options)
    if name == "stat":
        changes = [*entry.options.values(), *(one for one in effects if one.each != [EVERY_UNIT] or entry.is_unit)]
        is_changed = any(ids[0] in change.sets or ids[0] in change.adds for change in changes)
        return is_changed or ids[0] in entry.stats or bool(entry.asks or entry.blanks)
    return True


def _counts_of_the_list(inspection: Inspection, use: FormulaUse, restriction: Restriction) -> Iterator[Finding]:
    query, each = use.formula.query, set(restriction.each or ())
    bounds = [bound for bound in (restriction.min, restriction.max) if bound]
    if not (each and query and query.labels and use.formula.text.startswith(_QUERIES)) or query.labels & each:
        return
    entries = inspection.catalog.entries.values()
    counted = [entry for entry in entries if query.labels.intersection((entry.id, *entry.tags))]
    if counted and not any(entry.is_unit for entry in counted) and not any("list" in one.scopes for one in bounds):
        message = f"{use.formula.text} counts in the whole list, not in each {join_words(sorted(each))}"
        advice = f"write this.{use.formula.text} for what each holds, or list.{use.formula.text} if this is meant"
        yield Finding(use.address, "doubtful-formula", message, advice)


def _ordered_stats(tree: ast.AST) -> Iterator[str]:
    """The stats that are compared as greater or less."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Lt | ast.LtE | ast.Gt | ast.GtE):
            for side in (node.left, *node.comparators):
                match side:
                    case ast.Call(ast.Name("stat") | ast.Attribute(attr="stat"), [ast.Constant(str(id))]):
                        yield id
