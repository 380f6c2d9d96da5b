"""Finds formulas that look for something in the wrong unit or option, and so never find it."""

from collections.abc import Iterator, Sequence

from listbuilder.authoring.lint.findings import Finding, FormulaUse, Inspection
from listbuilder.authoring.structure import has_models, own_labels
from listbuilder.catalog import Entry
from listbuilder.catalog.formulas import MODELS
from listbuilder.catalog.formulas.tree import Aggregate, Attribute, Comparison
from listbuilder.catalog.model import EVERY_UNIT


def find_wrong_scopes(inspection: Inspection) -> Iterator[Finding]:
    """Checks common mistakes, such as a missing `parent.` or `list.`, and a `count()` that is meant to see options."""
    for use in inspection.formulas:
        if isinstance(use.owner, Entry) and not use.owner.is_force and "this" in use.formula.scopes:
            yield from _reads_of_itself(inspection, use, use.owner)
        yield from _stats_that_units_lack(inspection, use)
        yield from _choices_of_the_list(inspection, use)
        yield from _comparisons_with_itself(use)


def _reads_of_itself(inspection: Inspection, use: FormulaUse, entry: Entry) -> Iterator[Finding]:
    """Warns where an entry's formula asks the entry itself for something that only its holder or the list has."""
    for reading in use.formula.readings:
        if isinstance(reading, Attribute):
            name, ids = str(reading.name), [reading.id]
        else:
            name, ids = MODELS if reading.query.summing == MODELS else reading.name, sorted(reading.query.labels or ())
        if reading.scope.is_written or reading.scope.name != "this" or _can_find(inspection, entry, name, ids):
            continue
        if not entry.is_unit and any(
            _can_find(inspection, one, name, ids) for one in inspection.holders.get(entry.id, ())
        ):
            scope = "parent"
        elif use.key == "when" and name == "has":
            scope = "list"
        else:
            continue
        written = use.formula.text_of(reading)
        message = f'{written} is read on "{entry.id}" itself, where it never finds anything'
        yield Finding(use.address, "doubtful-formula", message, f"write {scope}.{written}")


def _choices_of_the_list(inspection: Inspection, use: FormulaUse) -> Iterator[Finding]:
    """Warns where a unit or an option is asked what it has chosen, and only the list or a force makes that choice."""
    catalog, owner = inspection.catalog, use.owner
    for reading in use.formula.readings:
        if isinstance(reading, Attribute) and reading.name == "chosen" and reading.scope.name == "this":
            choosers = [one for id in catalog.choices[reading.id].options for one in inspection.holders.get(id, ())]
            force_labels = {label for force in catalog.forces.values() for label in own_labels(force)}
            is_for_a_force = not force_labels.isdisjoint((owner.id, *(getattr(owner, "each", None) or ())))
            if choosers and not is_for_a_force and all(one.is_force or one is catalog.list_options for one in choosers):
                message = f'no unit or option chooses from "{reading.id}", so this never finds anything'
                yield Finding(use.address, "doubtful-formula", message, f"write force.chosen('{reading.id}')")


def _comparisons_with_itself(use: FormulaUse) -> Iterator[Finding]:
    """Warns where a condition in a query compares a value of what is counted with that same value."""
    queries = (part.query for part in use.formula.tree.walk(with_conditions=True) if isinstance(part, Aggregate))
    for query in queries:
        for part in (part for condition in query.conditions for part in condition.walk()):
            match part:
                case Comparison(_, [Attribute() as left, Attribute() as right]) if _are_same_value(left, right):
                    message = f"{use.formula.text_of(part)} reads both sides on what is counted, so they are the same"
                    advice = "compare outside the brackets, as in stat('rank') >= highest('rank', 'officer')"
                    yield Finding(use.address, "doubtful-formula", message, advice)


def _are_same_value(left: Attribute, right: Attribute) -> bool:
    """Within the condition of a query, `this` and `unit` both mean what is counted."""
    return (left.name, left.id) == (right.name, right.id) and {left.scope.name, right.scope.name} <= {"this", "unit"}


def _stats_that_units_lack(inspection: Inspection, use: FormulaUse) -> Iterator[Finding]:
    """Warns where a `count` or `total` with no id, which sees only units, tests a stat that no unit has."""
    catalog = inspection.catalog
    for reading in use.formula.readings:
        if isinstance(reading, Aggregate) and reading.scope.name == "list" and reading.query.labels is None:
            name, query = reading.name, reading.query
            parts = (part for condition in query.conditions for part in condition.walk())
            stats = {
                part.id
                for part in parts
                if isinstance(part, Attribute) and (part.name, part.scope.name) == ("stat", "this")
            }
            stats.update([query.summing] if query.sums_stat and query.summing else [])
            for id in sorted(stats):
                if not any(_can_find(inspection, unit, "stat", [id]) for unit in catalog.units.values()):
                    message = f'with no id, {name}() looks only at units, and no unit has the stat "{id}"'
                    advice = "to look at options, name them or their tag first; formulas cannot read the stats of gear"
                    yield Finding(use.address, "doubtful-formula", message, advice)


def _can_find(inspection: Inspection, entry: Entry, name: str, ids: Sequence[str]) -> bool:
    """Whether the name or function `name`, with these quoted ids, can ever find anything when read on the entry."""
    catalog, within = inspection.catalog, entry.family()
    effects = catalog.effects.values()
    if name in ("size", "models"):
        return has_models(entry)
    if name == "has" and ids:
        held = {label for one in within for label in (*own_labels(one), *one.grants)}
        for effect in effects:
            held |= set(effect.grants) if held.intersection(effect.each) else set()
        return not held.isdisjoint(ids)
    if name == "gear":
        return any(ids[0] in one.gear for one in within)
    if name == "chosen":
        return not entry.options.keys().isdisjoint(catalog.choices[ids[0]].options)
    if name == "stat":
        changes = [*entry.options.values(), *(one for one in effects if one.each != [EVERY_UNIT] or entry.is_unit)]
        is_changed = any(ids[0] in change.sets or ids[0] in change.adds for change in changes)
        return is_changed or ids[0] in entry.stats or bool(entry.asks or entry.blanks)
    return True
