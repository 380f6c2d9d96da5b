"""Finds names that could mean two things in a list, and ids that house rules misspell."""

from collections.abc import Iterator

from listbuilder.authoring.lint.findings import Finding, Inspection
from listbuilder.authoring.structure import definitions
from listbuilder.catalog import Catalog, Entry
from listbuilder.catalog.model import Index, Named
from listbuilder.catalog.schema import SECTIONS
from listbuilder.names import fold, nearest


def find_clashes(inspection: Inspection) -> Iterator[Finding]:
    """Warns of two definitions with one name among which a list must choose.

    Options of different units may share a name, and so may entries that are never on offer in the same place.
    """
    catalog = inspection.catalog
    sections = {named: section for section, named in definitions(catalog)}
    sections |= {entry: str(entry.address[0]) for entry in inspection.entries}
    open_stats = {id for entry in catalog.entries.values() for id in (*entry.asks, *entry.blanks)}
    groups: list[Index[Named]] = [
        Index.of(group)
        for entry in (catalog.root, catalog.list_options, *inspection.entries)
        for group in (entry.options.values(), entry.links.values())
        if len(group) > 1
    ]
    groups += [Index.of(stat for stat in catalog.stats.values() if stat.id in open_stats)]
    groups += [Index.of(catalog.resources.values()), Index.of(catalog.tags.values()), Index.of(catalog.forces.values())]
    seen = set()
    for group in groups:
        for spelling, sharing in group.by_spelling.items():
            for position in range(1, len(sharing)):
                second = sharing[position]
                first = next((one for one in sharing[:position] if _can_meet(inspection, spelling, one, second)), None)
                if first and (clash := (spelling, frozenset((first.id, second.id)), type(first))) not in seen:
                    seen.add(clash)
                    yield _clash(spelling, first, second, sections)


def find_misspelt_ids(catalog: Catalog, base: Catalog) -> Iterator[Finding]:
    """Warns where house rules define a new id that is nearly one of their base's, which stays unchanged.

    These are the ids that `check` warns of. A definition with no name is seldom new, so for it a looser likeness does.
    """
    similar = {(one.section, one.new_id): one for one in catalog.similar_ids}
    for section in SECTIONS:
        now, before = catalog.merged.data.get(section, {}), base.merged.data.get(section, {})
        kept = [id for id in before if id in now]
        for id, data in now.items():
            if id in before:
                continue
            if found := similar.get((section, id)):
                meant, way_out = found.meant_id, "give it an id that is less alike"
            elif "name" not in data and (near := nearest(id, kept)):
                meant, way_out = near, "give it a name"
            else:
                continue
            advice = f'to change that one, write [{section}.{meant}]; if "{id}" is meant to be new, {way_out}'
            yield Finding((section, id), "misspelt-id", f'"{id}" is new, and changes nothing in "{meant}"', advice)


def _can_meet(inspection: Inspection, spelling: str, first: Named, second: Named) -> bool:
    """Whether a list that gives the spelling may mean either. An exact id always wins, so it always hides the other."""
    if not (isinstance(first, Entry) and isinstance(second, Entry)):
        return True
    if not ((first.factions and second.factions) or (first.within and second.within)):
        return True
    if any(_key_of_spelling(spelling, one)[1] == other.id for one, other in ((first, second), (second, first))):
        return True
    return inspection.places is not None and inspection.places.place_for(first, second) is not None


def _clash(spelling: str, first: Named, second: Named, sections: dict[Named, str]) -> Finding:
    """Makes the warning for two definitions that share a spelling. `sections` gives each one's section."""
    # An alias or a former id is likelier to be the mistake than a name or an id.
    first, second = sorted(
        (first, second), key=lambda named: _key_of_spelling(spelling, named)[0] in ("aliases", "formerly")
    )
    key, typed = _key_of_spelling(spelling, second)
    address = (sections[second], second.id, *((key, typed) if key else ()))
    if typed == first.id:
        message = f'a list that says "{typed}" gets "{first.id}", never "{second.id}"'
    else:
        message = f'"{typed}" could be "{first.id}" or "{second.id}", so a list that says it gets an error'
    return Finding(address, "name-clash", message, "give each a name of its own")


def _key_of_spelling(spelling: str, named: Named) -> tuple[str, str]:
    """Returns the key that gives a definition this folded spelling ("" for its id), and the text as written there."""
    keys = {
        "": [named.id],
        "name": list(named.name.translations.values()),
        "aliases": named.aliases,
        "formerly": named.former_ids,
    }
    return next((key, typed) for key, group in keys.items() for typed in group if fold(typed) == spelling)
