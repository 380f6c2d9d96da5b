"""Searches that try everything, written apart from the package's own, with `check` as their only knowledge."""

from collections import Counter
from dataclasses import replace
from functools import cache

from listbuilder import Selection, check
from listbuilder.catalog.model import NO_MODELS

LARGEST = 12  # No test catalog that meets the oracle offers a larger size.
SHORT_NAME = 3  # A name of no more letters is never corrected.
CORRECTED = "corrected"  # This note marks a selection whose name was unknown at first.
AT_FAULT = "at fault"  # This note marks a unit that may be swapped for another of its category.


def singles(selections):
    """Puts each copy on a line of its own."""
    return tuple(replace(s, count=1, options=singles(s.options)) for s in selections for _ in range(s.count))


def shape(selections):
    return frozenset(
        Counter(
            (s.id, s.size, s.name, s.within, *s.links.items(), *s.stats.items(), shape(s.options)) for s in selections
        ).items()
    )


def list_shape(roster):
    return shape(roster.units), shape(roster.options), shape(roster.forces)


@cache
def sizes(entry):
    if entry.size is NO_MODELS:
        return [None]
    least, most, default = (bound and bound.constant for bound in entry.size[:3])
    bands = entry.size.prices or [(least or 1, most)]
    found = [size for low, high in bands for size in range(low, (high or LARGEST) + 1)]
    return [None if size == default else size for size in found]


def size_of(entry, size):
    return entry.size.default.constant if size is None and entry.size.default else size or 0


def neighbours(siblings, holder, only_adds, deletes_unknown):
    """Yields what one edit can make of these units or options. With `deletes_unknown`, no edit adds anything."""
    for entry in () if deletes_unknown else holder.options.values():
        for size in sizes(entry):
            yield (*siblings, Selection(id=entry.id, size=size))
    for index, node in enumerate(siblings):
        entry, changed = holder.options.find(node.id), []
        if not only_adds:
            if deletes_unknown or (entry and node.notes != CORRECTED):
                yield (*siblings[:index], *siblings[index + 1 :])
            changed += [replace(node, links={k: v for k, v in node.links.items() if k != key}) for key in node.links]
            if entry is None and len(node.id) > SHORT_NAME and (meant := holder.options.nearest(node.id)):
                changed.append(replace(node, id=meant.id, notes=CORRECTED))
            for choice in holder.choices:
                for other in choice.options.values() if node.id in choice.options else ():
                    changed += [Selection(id=other.id, size=size) for size in sizes(other)]
        if entry:
            larger = [size for size in sizes(entry) if size_of(entry, size) > size_of(entry, node.size)]
            changed += [replace(node, size=size) for size in (larger if only_adds else sizes(entry))]
            within = neighbours(node.options, entry, only_adds, deletes_unknown)
            changed += [replace(node, options=options) for options in within]
        for new in changed:
            yield (*siblings[:index], new, *siblings[index + 1 :])


def places(roster, catalog, entry):
    """Yields each `within` that the entry may have, with the forces that the list then has. No test game nests them."""
    found = [(None, "list", roster.forces), *((f.name, f.id, roster.forces) for f in roster.forces)]
    for kind in catalog.forces.values():
        name = f"{kind.id} {len(roster.forces) + 10}"
        factions = [(Selection(id=id),) for choice in kind.choices if choice.min for id in choice.options]
        found += [
            (name, kind.id, (*roster.forces, Selection(id=kind.id, name=name, options=o))) for o in factions or [()]
        ]
    return [(name, forces) for name, kind, forces in found if not entry.within or kind in entry.within]


def marked_units(report):
    """Marks the units that are banned, foreign or over a cap, or that break a rule of the catalog by being there."""
    blamed = set()
    for error in report.problems:
        is_rule = error.subject in report.catalog.restrictions and (
            error.actual is None or error.actual > error.allowed
        )
        is_kind = error.code in ("banned", "too-many-units", "wrong-faction", "unknown-unit")
        if error.severity == "error" and (is_rule or is_kind):
            blamed |= {p.address[1] for p in error.places if p.address[:1] == ("units",) and 1 < len(p.address) < 4}
    return [replace(unit, notes=AT_FAULT) if n in blamed else unit for n, unit in enumerate(report.roster.units)]


def swaps(unit, catalog):
    old = catalog.units.find(unit.id) if unit.notes == AT_FAULT else None
    for new in catalog.units.values() if old and catalog.category(old) else ():
        if new is not old and catalog.category(new) is catalog.category(old) and not new.asks:
            options = tuple(o for o in unit.options if new.options.find(o.id) or not old.options.find(o.id))
            same = [size for size in sizes(new) if size_of(new, size) == size_of(old, unit.size)]
            for size in same or sizes(new):
                yield replace(unit, id=new.id, size=size, options=options, notes=None)


def nearby(roster, catalog, only_adds, deletes_unknown):
    """Yields what one edit can make of the list."""
    for options in neighbours(roster.options, catalog.list_options, only_adds, deletes_unknown):
        yield replace(roster, options=options)
    for units in neighbours(roster.units, catalog.root, only_adds, deletes_unknown):
        if len(units) <= len(roster.units):
            yield replace(roster, units=units)
            continue
        for name, forces in places(roster, catalog, catalog.units[units[-1].id]):
            yield replace(roster, units=(*units[:-1], replace(units[-1], within=name)), forces=forces)
    for index, unit in enumerate(() if only_adds else roster.units):
        for new in swaps(unit, catalog):
            yield replace(roster, units=(*roster.units[:index], new, *roster.units[index + 1 :]))
        for name, forces in places(roster, catalog, catalog.units[unit.id]) if unit.id in catalog.units else ():
            units = (*roster.units[:index], replace(unit, within=name), *roster.units[index + 1 :])
            yield replace(roster, units=units, forces=forces)
    for index, force in enumerate(roster.forces):
        edited = neighbours(force.options, catalog.forces[force.id], only_adds, deletes_unknown)
        for new in [*([] if only_adds else [()]), *([replace(force, options=options)] for options in edited)]:
            yield replace(roster, forces=(*roster.forces[:index], *new, *roster.forces[index + 1 :]))
    for _, forces in () if deletes_unknown else places(roster, catalog, catalog.root):
        yield replace(roster, forces=forces)


def levels(report, only_adds, goes_on=lambda _: True, deletes_unknown=False):
    """Yields the reports on all lists that are no edits away, then one, and so on."""
    level = [replace(report.roster, units=singles(marked_units(report)))]
    seen = {list_shape(level[0])}
    while level:
        reports = [check(roster, report.catalog, limit=report.imposed_limit) for roster in level]
        yield reports
        level = []
        for earlier in filter(goes_on, reports):
            for roster in nearby(earlier.roster, report.catalog, only_adds, deletes_unknown):
                if (key := list_shape(roster)) not in seen:
                    seen.add(key)
                    level.append(roster)


def best_fix(report, most_edits):
    """Returns the fewest edits and the highest total, or None if a fix takes more edits.

    A fix may add things or delete unknown names, but not both, so there is a search for each.
    """
    searches = [levels(report, only_adds=False)]
    if any(node.entry is None for node in report.root.walk()):
        searches.append(levels(report, only_adds=False, deletes_unknown=True))
    for edits in range(most_edits + 1):
        if totals := [found.total for search in searches for found in next(search, []) if found.verdict == "legal"]:
            return edits, max(totals)
    return None


def legal_extensions(report, discount=0):
    """Returns every legal list that holds this one. `discount` is the most that an addition can take off the total."""

    def goes_on(found):
        # Free options would otherwise be added for ever. None in these catalogs may be taken thrice for nothing.
        repeats = (Counter(o.entry for o in unit.options if not any(o.totals.values())) for unit in found.units)
        repeats = (*repeats, Counter(option.entry for option in found.options))
        is_overloaded = any(times > 1 for counts in repeats for times in counts.values())
        return found.total <= report.limit + discount and not is_overloaded

    return [found for reports in levels(report, True, goes_on) for found in reports if found.verdict == "legal"]
