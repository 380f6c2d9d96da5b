"""Adds what a text leaves out and the data leaves no choice about: fixed parts, and a stated size's models.

A number that the text gives is never raised, and a default is never taken, as either could make an illegal list legal.
"""

from collections.abc import Iterator

from listbuilder.catalog.battlescribe.entries import DataChoice, DataEntry, OfferMenu
from listbuilder.formats.text.battlescribe.names import NameIndex
from listbuilder.formats.text.battlescribe.placing import Part, is_model
from listbuilder.formats.text.scanning.lines import UnclearError
from listbuilder.messages import Message, either
from listbuilder.validator import Fielded

WRITE_IN_FULL = Message("give each kind of model a line of its own below the unit, with its number and its options")


def fixed_parts(menu: OfferMenu, holder: Fielded) -> Iterator[tuple[DataEntry, int]]:
    """Yields what the holder lacks altogether, and must have in just one number. A force gets only its settings."""
    is_force = holder.entry is not None and holder.entry.is_force
    taken = {one.entry for one in (holder.units if is_force else holder.options)}
    for offer in menu.watched:
        members = list(offer.options.values()) if isinstance(offer, DataChoice) else [offer]
        if not taken.isdisjoint(members):
            continue
        least, most = holder.allowance(offer)
        if not isinstance(least, int) or not least:
            continue
        offered = [one for one in members if isinstance(one, DataEntry) and holder.offers(one)]
        is_fixed = len(offered) == 1 and least in (most, holder.allowance(offered[0])[1])
        if is_fixed and (not is_force or offered[0].is_setting):
            taken.add(offered[0])
            yield offered[0], least


def add_fixed(names: NameIndex, part: Part, fielded: Fielded, has_size: bool) -> bool:
    """Adds the fixed parts at every depth, and says whether any were new. Listed models get more only by a size."""
    has_added = False
    for inner, option in zip(part.parts, fielded.options, strict=False):
        has_added |= add_fixed(names, inner, option, False)
    if part.entry and fielded.entry and all(inner.entry for inner in part.parts):
        for entry, count in fixed_parts(names.menu(part.entry), fielded):
            if entry not in part.declined and (has_size or not (part.lists_models and is_model(entry))):
                part.parts.append(Part(entry, count))
                has_added = True
    return has_added


def add_models(names: NameIndex, unit: Part, fielded: Fielded, size: int) -> bool:
    """Brings a unit to its stated size with the one kind of model that can make up the number."""
    if (lack := size - fielded.models) <= 0 or not unit.entry or unit.lists_models:
        return False
    models = [one for one in names.menu(unit.entry).flat if isinstance(one, DataEntry) and is_model(one)]
    bounds = {one: fielded.allowance(one) for one in models if fielded.offers(one)}
    free = [one for one, (least, most) in bounds.items() if least != most]
    had = {one: sum(part.count for part in unit.parts if part.entry is one) for one in free}
    roomy = [one for one in free if (most := bounds[one][1]) is None or most >= lack + had[one]]
    kinds = [one for one in free if bounds[one][0]] or roomy or free
    if len(kinds) > 1:
        wording = Message("the models that make up its size could be {names}", names=either(one.name for one in kinds))
        raise UnclearError(wording, WRITE_IN_FULL)
    unit.parts += [Part(kind, lack) for kind in kinds]
    return bool(kinds)
