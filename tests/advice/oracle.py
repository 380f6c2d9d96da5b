"""Searches that try everything, written apart from the package's own, with `check` as their only knowledge."""

from collections import Counter
from dataclasses import replace
from functools import cache

from listbuilder import Selection, check
from listbuilder.catalog.model import NO_MODELS

LARGEST = 12  # No test catalog that meets the oracle offers a larger size.


def singles(selections):
    """Each copy on a line of its own."""
    return tuple(replace(s, count=1, options=singles(s.options)) for s in selections for _ in range(s.count))


def shape(selections):
    return frozenset(Counter((s.id, s.size, s.name, *s.links.items(), shape(s.options)) for s in selections).items())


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


def neighbours(siblings, holder, only_adds):
    """What one edit can make of these units, or of these options."""
    for entry in holder.options.values():
        for size in sizes(entry):
            yield (*siblings, Selection(id=entry.id, size=size))
    for index, node in enumerate(siblings):
        entry, changed = holder.options.find(node.id), []
        if not only_adds:
            yield (*siblings[:index], *siblings[index + 1 :])
            changed += [replace(node, links={k: v for k, v in node.links.items() if k != key}) for key in node.links]
            if entry is None and (meant := holder.options.nearest(node.id)):
                changed.append(replace(node, id=meant.id))
            for choice in holder.choices:
                for other in choice.options.values() if node.id in choice.options else ():
                    changed += [Selection(id=other.id, size=size) for size in sizes(other)]
        if entry:
            larger = [size for size in sizes(entry) if size_of(entry, size) > size_of(entry, node.size)]
            changed += [replace(node, size=size) for size in (larger if only_adds else sizes(entry))]
            changed += [replace(node, options=options) for options in neighbours(node.options, entry, only_adds)]
        for new in changed:
            yield (*siblings[:index], new, *siblings[index + 1 :])


def levels(report, only_adds, goes_on=lambda _: True):
    """The reports on all lists that are no edits away, then one, and so on."""
    level = [singles(report.roster.units)]
    seen = {shape(level[0])}
    while level:
        reports = [check(replace(report.roster, units=u), report.catalog, limit=report.imposed_limit) for u in level]
        yield reports
        level = []
        for earlier in filter(goes_on, reports):
            for units in neighbours(earlier.roster.units, report.catalog.root, only_adds):
                if (key := shape(units)) not in seen:
                    seen.add(key)
                    level.append(units)


def best_fix(report, most_edits):
    """The fewest edits and the highest total; None if it takes more."""
    for edits, reports in zip(range(most_edits + 1), levels(report, only_adds=False), strict=False):
        if totals := [found.total for found in reports if found.verdict == "legal"]:
            return edits, max(totals)
    return None


def legal_extensions(report, discount=0):
    """Every legal list that holds this one. `discount` is the most that an addition can take off the total."""

    def goes_on(found):
        # Free options would otherwise be added for ever. None in these catalogs may be taken thrice for nothing.
        repeats = (Counter(o.entry for o in unit.options if not any(o.totals.values())) for unit in found.units)
        is_overloaded = any(times > 1 for counts in repeats for times in counts.values())
        return found.total <= report.limit + discount and not is_overloaded

    return [found for reports in levels(report, True, goes_on) for found in reports if found.verdict == "legal"]
