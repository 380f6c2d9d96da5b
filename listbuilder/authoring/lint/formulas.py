"""Finds formulas that look for something in the wrong unit or option, and so never find it."""

import ast
from collections.abc import Iterator, Sequence

from listbuilder.authoring.lint.findings import Finding, FormulaUse, Inspection
from listbuilder.authoring.structure import has_models, own_labels, with_nested_options
from listbuilder.catalog import Entry
from listbuilder.catalog.dependencies import tree_of
from listbuilder.catalog.model import EVERY_UNIT

_QUERIES = ("count", "total", "has")


def find_wrong_scopes(inspection: Inspection) -> Iterator[Finding]:
    """Checks two common mistakes: a missing `parent.` or `list.`, and a `count()` that is meant to see options."""
    for use in inspection.formulas:
        if isinstance(use.owner, Entry) and "this" in use.formula.scopes:
            yield from _reads_of_itself(inspection, use, use.owner)
        yield from _stats_that_units_lack(inspection, use)


def _unscoped_reads(node: ast.AST) -> Iterator[tuple[str, list[str], ast.AST]]:
    """Yields each name and call that has no scope such as `parent.` before it, with its quoted ids and its node.

    The conditions within a query are left out, because they are read on whatever the query matches.
    """
    match node:
        case ast.Name(name):
            yield name, [], node
        case ast.Call(ast.Name(name), arguments) if name in (*_QUERIES, "stat", "gear", "chosen"):
            yield name, [str(part.value) for part in arguments if isinstance(part, ast.Constant)], node
        case ast.Call(ast.Name(), arguments):
            for argument in arguments:
                yield from _unscoped_reads(argument)
        case ast.Call() | ast.Attribute():
            pass
        case _:
            for part in ast.iter_child_nodes(node):
                yield from _unscoped_reads(part)


def _reads_of_itself(inspection: Inspection, use: FormulaUse, entry: Entry) -> Iterator[Finding]:
    """Warns where an entry's formula asks the entry itself for something that only its holder or the list has."""
    for name, ids, node in _unscoped_reads(tree_of(use.formula)):
        if _can_find(inspection, entry, name, ids):
            continue
        if not entry.is_unit and any(
            _can_find(inspection, one, name, ids) for one in inspection.holders.get(entry, ())
        ):
            scope = "parent"
        elif use.key == "when" and name == "has":
            scope = "list"
        else:
            continue
        written = ast.unparse(node)
        message = f'{written} is read on "{entry.id}" itself, where it never finds anything'
        yield Finding(use.address, "doubtful-formula", message, f"write {scope}.{written}")


def _stats_that_units_lack(inspection: Inspection, use: FormulaUse) -> Iterator[Finding]:
    """Warns where a `count` or `total` with no id, which sees only units, tests a stat that no unit has."""
    if not any(scope == "list" and query.labels is None for query, scope, _ in use.formula.queries):
        return
    catalog = inspection.catalog
    for name, ids, node in _unscoped_reads(tree_of(use.formula)):
        if isinstance(node, ast.Call) and (name, len(ids)) in (("count", 0), ("total", 1)):
            stats = {ids[0] for part in node.args for name, ids, _ in _unscoped_reads(part) if name == "stat"}
            for id in sorted(stats):
                if not any(_can_find(inspection, unit, "stat", [id]) for unit in catalog.units.values()):
                    message = f'with no id, {name}() looks only at units, and no unit has the stat "{id}"'
                    advice = "to look at options, name them or their tag first; formulas cannot read the stats of gear"
                    yield Finding(use.address, "doubtful-formula", message, advice)


def _can_find(inspection: Inspection, entry: Entry, name: str, ids: Sequence[str]) -> bool:
    """Whether the name or function `name`, with these quoted ids, can ever find anything when read on the entry."""
    catalog, within = inspection.catalog, with_nested_options(entry)
    effects = catalog.effects.values()
    if name in ("size", "models"):
        return has_models(entry)
    if name == "has" and ids:
        held = {label for one in within for label in (*own_labels(one), *one.grants)}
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
