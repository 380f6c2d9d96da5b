"""Finds names that could mean two things in a list, and ids that house rules misspell."""

from collections.abc import Iterator

from listbuilder.authoring.lint.findings import Finding, Inspection
from listbuilder.authoring.structure import definitions
from listbuilder.catalog import Catalog
from listbuilder.catalog.model import Index, Named
from listbuilder.catalog.schema import SECTIONS
from listbuilder.names import fold, nearest


def find_clashes(inspection: Inspection) -> Iterator[Finding]:
    """Warns of two definitions with one name among which a list must choose. Options of different units may share."""
    catalog = inspection.catalog
    sections = {named: section for section, named in definitions(catalog)}
    open_stats = {id for entry in catalog.entries.values() for id in (*entry.asks, *entry.blanks)}
    groups: list[Index[Named]] = [
        Index.of(group)
        for entry in (catalog.root, *catalog.entries.values())
        for group in (entry.options.values(), entry.links.values())
        if len(group) > 1
    ]
    groups += [Index.of(stat for stat in catalog.stats.values() if stat.id in open_stats)]
    groups += [Index.of(catalog.resources.values()), Index.of(catalog.tags.values())]
    seen = set()
    for group in groups:
        for spelling, (first, *others) in group.by_spelling.items():
            for other in others:
                if (clash := (spelling, frozenset((first, other)))) not in seen:
                    seen.add(clash)
                    yield _clash(spelling, first, other, sections)


def find_misspelt_ids(catalog: Catalog, base: Catalog) -> Iterator[Finding]:
    """Warns where house rules define a nameless new id that is nearly one of their base's, which stays unchanged."""
    for section in SECTIONS:
        now, before = catalog.merged.data.get(section, {}), base.merged.data.get(section, {})
        kept = [id for id in before if id in now]
        for id, data in now.items():
            if id not in before and "name" not in data and (meant := nearest(id, kept)):
                message = f'"{id}" is new, and changes nothing in "{meant}"'
                advice = f'to change that one, write [{section}.{meant}]; if "{id}" is meant to be new, give it a name'
                yield Finding((section, id), "misspelt-id", message, advice)


def _clash(spelling: str, first: Named, second: Named, sections: dict[Named, str]) -> Finding:
    # An alias or a former id is likelier to be the mistake than a name or an id.
    """Makes the warning for two definitions that share a spelling. `sections` gives each one's section."""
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
