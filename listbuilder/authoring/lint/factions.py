"""Finds factions and forces that serve nothing, and entries whose `factions` and `within` let them stand nowhere."""

from collections.abc import Iterator

from listbuilder.authoring.lint.findings import Finding, Inspection
from listbuilder.authoring.structure import own_labels
from listbuilder.catalog import Entry
from listbuilder.editing.offers import factions_of, is_banned, price_list
from listbuilder.messages import either


def find_unused_forces(inspection: Inspection) -> Iterator[Finding]:
    """Warns of a kind of force that nothing may stand in, or that makes no difference to any list."""
    catalog = inspection.catalog
    named = {id for entry in inspection.entries for id in entry.within}
    has_free_units = any(not unit.within for unit in catalog.units.values())
    asked = _asked_labels(inspection) if catalog.forces else set()
    for id, force in catalog.forces.items():
        does_something = force.min or force.cost or force.rules or force.offers or own_labels(force) & asked
        advice = 'name it in the "within" of a unit'
        if id not in named and not has_free_units:
            yield Finding(force.address, "unused", f'nothing may stand in the force "{id}"', f"{advice}, or remove it")
        elif id not in named and not does_something:
            advice += ' or the "each" of a restriction, or remove it'
            yield Finding(force.address, "unused", f'the force "{id}" is never used', advice)


def find_unused_factions(inspection: Inspection) -> Iterator[Finding]:
    """Warns of a faction that can take no unit, or that nothing belongs to or asks about."""
    catalog = inspection.catalog
    users = (inspection.entries, catalog.effects.values(), catalog.restrictions.values())
    named = {id for group in users for user in group for id in user.factions}
    # Where every unit is for all factions, one that changes nothing is the plain army.
    for faction in factions_of(catalog) if any(unit.factions for unit in catalog.units.values()) else ():
        id, advice = faction.id, 'list it in the "factions" of its units, or remove it'
        is_quoted = any(f"'{id}'" in use.formula.text for use in inspection.formulas)
        is_named = any(option.id in named for option in faction.family()) or is_quoted
        if not (is_named or faction.rules or own_labels(faction) & _asked_labels(inspection)):
            yield Finding(faction.address, "unused", f'nothing belongs to the faction "{id}"', advice)
        elif not is_banned(catalog, faction) and not price_list(catalog, lists_banned=True, faction=faction):
            yield Finding(faction.address, "unused", f'the faction "{id}" can take no unit', advice)


def find_never_offered(inspection: Inspection) -> Iterator[Finding]:
    """Warns of a unit, a force or an option that is on offer in no list, whatever that list chooses."""
    catalog = inspection.catalog
    if not any(entry.factions or entry.within for entry in inspection.entries):
        return
    offered = {listing.entry.id for listing in inspection.listings if listing.offer.is_on_offer}
    offered.add(catalog.list_options.id)
    for entry in (*catalog.entries.values(), *catalog.forces.values()):
        holders = [holder for holder in inspection.holders.get(entry.id, ()) if holder.id in offered]
        # House rules that remove a faction or a force mean its units to go with it.
        is_meant = is_banned(catalog, entry) or not catalog.merged.removed.isdisjoint((*entry.factions, *entry.within))
        if entry.id in offered or is_meant:
            continue
        if entry.is_unit or entry.is_force:
            yield _stands_nowhere(entry)
        elif holders and entry.factions:
            message = f'"{entry.id}" is for {either(entry.factions)}, but nothing that offers it can be of that faction'
            yield Finding((*entry.address, "factions"), "never-legal", message, "check the factions of both")


def _stands_nowhere(entry: Entry) -> Finding:
    """Makes the warning for a unit or a force that no place offers."""
    factions, forces = either(entry.factions), either(entry.within)
    if entry.factions and entry.within:
        cause = f"no list has {factions} chosen within {forces}"
    else:
        cause = f"no list can choose {factions}" if entry.factions else f"no list can have {forces}"
    address = (*entry.address, "within" if entry.within else "factions")
    advice = 'check its "factions" and "within", and those of the forces and factions that they name'
    return Finding(address, "never-legal", f'"{entry.id}" can stand nowhere: {cause}', advice)


def _asked_labels(inspection: Inspection) -> set[str]:
    """Returns the ids and tags that some formula counts or tests for, or that some `each` names."""
    catalog = inspection.catalog
    labels = {read.id for use in inspection.formulas for read in use.formula.reads if read.what == "label"}
    sections = (catalog.restrictions, catalog.effects, catalog.tracks)
    return labels | {label for section in sections for one in section.values() for label in one.each or ()}
