"""Puts into words, for `catalog show`, the bounds and conditions of a catalog's entries and rules."""

import re
from collections.abc import Iterator, Sequence

from listbuilder.authoring.overview import OverviewItem, conditional_prices
from listbuilder.authoring.prices import has_fixed_bounds
from listbuilder.authoring.structure import has_models
from listbuilder.catalog import Catalog, Choice, Entry
from listbuilder.catalog.attacks import Setting, compile_attacks
from listbuilder.catalog.formulas import Formula
from listbuilder.catalog.model import THE_LIST, Restriction, Size
from listbuilder.catalog.sizes import describe_sizes
from listbuilder.messages import Joined, Layout, Message, Plural, Wording, all_of, either

_SHARE_OF_MODELS = re.compile(r"parent\.models(?: *// *([0-9]+))?")


def describe_item(item: OverviewItem, has_no_size: bool, faction: Entry | None) -> Iterator[Wording]:
    """Yields what the table's other columns do not say: how many may be taken, and on what condition.

    `faction` is the one whose table this is, which then goes without saying.
    """
    listing, entry, catalog = item.listing, item.listing.entry, item.listing.catalog
    if entry.factions and not (faction and faction.id in entry.factions):
        yield _only_for(catalog, entry.factions)
    yield "" if listing.is_option else _describe_place(catalog, entry)
    if has_no_size and has_models(entry):
        # Translators: A note beside a unit whose models are all chosen as its options.
        yield Message("made of its options")
    yield _describe_varying_size(item)
    if listing.is_default:
        # Translators: A note beside the option that a unit has unless the player picks another.
        yield Message("default")
    elif listing.is_included:
        # Translators: A note beside a required option, which the price of its unit covers.
        yield Message("included")
    bounds = describe_bounds(entry)
    if entry.is_unit and bounds:
        # Translators: {amount} is a phrase such as "at most 2".
        yield Message("{amount} in a list", amount=bounds)
    elif entry.is_force:
        yield bounds
    elif listing.is_option and not (entry.max and entry.max.constant == 1 and not _has_minimum(entry)):
        yield bounds or Message("any number")  # Most options may be taken once, so that goes without saying.
    if entry.when:
        yield entry.reason or Message("if {condition}", condition=entry.when.text)
    if entry.profiles:
        # Translators: A note that names a unit's further rows of stats, such as its steed's.
        yield Message("profiles: {names}", names=all_of(profile.name for profile in entry.profiles))


def _describe_varying_size(item: OverviewItem) -> Wording:
    """Says what the item's allowed sizes depend on, or gives "" if they are always the same."""
    entry, by_option = item.listing.entry, item.sizes_by_option
    if not by_option:
        return "" if has_fixed_bounds(entry) else Message("size {sizes}", sizes=describe_bounds(entry.size))
    if len(set(map(tuple, by_option.values()))) == 1:
        return ""
    cases = (
        # Translators: The sizes that a unit may have if it takes an option, as in "8 or more if Small".
        Message("{sizes} if {option}", sizes=describe_sizes(bands) or "–", option=option.name)
        for option, bands in by_option.items()
    )
    return Message("size {sizes}", sizes=Joined(", ", cases))


def _has_minimum(bounded: Entry | Choice | Restriction | Size) -> bool:
    return bounded.min is not None and bounded.min.constant != 0


def describe_bounds(bounded: Entry | Choice | Restriction | Size) -> Wording:
    """Gives `at most 2`, `exactly 1`, `1 to 3` or `at least 1`, or "" if there is no bound."""
    most = _describe_formula(bounded.max) if bounded.max else None
    if not (bounded.min and _has_minimum(bounded)):
        return Message("at most {most}", most=most) if most else ""
    least = _describe_formula(bounded.min)
    if not (bounded.max and most):
        return Message("at least {least}", least=least)
    if bounded.min.text == bounded.max.text:
        return Message("exactly {number}", number=most)
    return Message("{least} to {most}", least=least, most=most)


def _describe_formula(formula: Formula) -> Wording:
    """Puts the commonest formula, a share of the holder's models, into words. Any other is shown as it is written."""
    if not (share := _SHARE_OF_MODELS.fullmatch(formula.text)):
        return formula.text.replace("*", "×")
    if share[1]:
        return Plural("1 for every {count} model", "1 for every {count} models", count=int(share[1]))
    return Message("1 for each model")


def describe_restrictions(catalog: Catalog) -> Iterator[Wording]:
    """Yields a line for each resource that has a cap, and for each restriction that is not switched off."""
    for resource in catalog.resources.values():
        if resource.max:
            cap = Message("at most {most}", most=_describe_formula(resource.max))
            yield Layout("{name}: {rule}", name=resource.name, rule=cap)
    for one in catalog.restrictions.values():
        if not (one.when and one.when.constant == 0):
            name = Message("{name} (warning)", name=one.name) if one.severity == "warning" else one.name
            line = Layout("{name}: {rule}", name=name, rule=one.reason or _describe_by_formulas(one))
            yield _with_factions(catalog, line, one.factions)


def describe_attacks(catalog: Catalog) -> Iterator[Wording]:
    """Yields a line for each attack, with what `odds` takes for `--attack` and `--set`."""
    if not catalog.has_attacks:
        return
    rules, _ = compile_attacks(catalog)
    for attack in rules.attacks.values():
        settings = (setting for id, setting in rules.settings.items() if id in attack.settings)
        flags = Joined(" ", [f"--attack {attack.id}", *(f"--set {one.id}{_values_of(one)}" for one in settings)])
        yield Layout("{name}: {flags}", name=attack.name, flags=flags)


def _values_of(setting: Setting) -> str:
    return "" if setting.type == "yes-no" else f"={'|'.join(setting.values) or 'N'}"


def _describe_by_formulas(restriction: Restriction) -> Wording:
    """Describes a restriction whose author gave no `reason`: what it asks, and then where it applies."""
    notes: list[Wording] = []
    if restriction.measure:
        bounds = describe_bounds(restriction) or Message("any number")
        notes.append(Message("{measure} is {amount}", measure=_describe_formula(restriction.measure), amount=bounds))
    elif restriction.require:
        notes.append(restriction.require.text)
    if restriction.each:
        notes.append(Message("for each {units}", units=either(restriction.each)))
    if restriction.when:
        notes.append(Message("if {condition}", condition=restriction.when.text))
    return Joined("; ", notes)


def describe_conditional_prices(catalog: Catalog) -> Iterator[Wording]:
    """Yields a line for each cost of an effect that applies only in some lists."""
    for effect in conditional_prices(catalog):
        for id, cost in effect.cost.items():
            values = {
                "name": effect.name,
                "amount": _describe_formula(cost),
                "resource": catalog.resources[id].name,
                "units": either(effect.each),
            }
            line = Message("{name}: {amount} {resource} for each {units}", **values)
            if effect.when and not effect.when.is_constant:
                line = Message(
                    "{name}: {amount} {resource} for each {units}, if {condition}", **values, condition=effect.when.text
                )
            yield _with_factions(catalog, line, effect.factions)


def _with_factions(catalog: Catalog, line: Wording, factions: Sequence[str]) -> Wording:
    return Joined("; ", (line, _only_for(catalog, factions))) if factions else line


def _only_for(catalog: Catalog, factions: Sequence[str]) -> Wording:
    # Translators: A note beside what only some factions or doctrines have.
    return Message("only for {factions}", factions=either(catalog.names_of(factions) or factions))


def _describe_place(catalog: Catalog, entry: Entry) -> Wording:
    """Says which forces an entry must stand in, or gives "" if that goes without saying."""
    forces = either(catalog.names_of(entry.within))
    if not forces:
        # Translators: A note beside a unit that may not stand in a force.
        return Message("in no force") if entry.within and entry.is_unit else ""
    if THE_LIST in entry.within:
        return Message("in {forces}, or in no force", forces=forces)
    # Translators: A note beside a unit or a force that must stand in one of these forces.
    return Message("in {forces}", forces=forces)
