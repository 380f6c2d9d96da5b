"""The keys of a catalog file. Every key is optional here, as a file may hold only a part, or only changes."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, with_config
from typing_extensions import TypedDict

from listbuilder.catalog.fields import (
    Cost,
    GearItems,
    Id,
    Ids,
    Languages,
    Names,
    Plurals,
    RuleItems,
    Rulings,
    Sizes,
    Value,
    WordedIds,
    Words,
    WrittenFormula,
)
from listbuilder.files.values import NO_OTHER_KEYS, ExactNumber, Flag, Paragraphs, Positive, SingleLine


@with_config(NO_OTHER_KEYS)
class NamedData(TypedDict, total=False):
    name: Words
    aliases: Names
    formerly: Ids
    ruling: Rulings


class ResourceData(NamedData, total=False):
    singular: Words
    plurals: Plurals
    required: Flag
    limits: list[ExactNumber]
    max: WrittenFormula
    cost: WrittenFormula
    show: WrittenFormula


class TagData(NamedData, total=False):
    category: Flag
    emblem: Id
    leads: Flag


class StatData(NamedData, total=False):
    type: Literal["any", "number", "whole", "dice", "text"]
    min: ExactNumber
    max: ExactNumber
    above: ExactNumber
    dice: list[Positive]
    values: list[Words]
    forms: list[SingleLine]
    suffix: SingleLine
    hint: Words
    show: Literal["row", "line", "hidden"]
    blank: WrittenFormula


class RuleData(NamedData, total=False):
    text: Words
    when: WrittenFormula


@with_config(NO_OTHER_KEYS)
class ProfileData(TypedDict, total=False):
    name: Words
    stats: dict[Id, Value]
    rules: RuleItems


class GearData(NamedData, total=False):
    stats: dict[Id, Value]
    rules: RuleItems
    profiles: dict[Id, ProfileData]
    emblem: Id
    backup: Flag


@with_config(NO_OTHER_KEYS)
class SizeData(TypedDict, total=False):
    min: WrittenFormula
    max: WrittenFormula
    default: WrittenFormula


def _fixed_size(value: Any) -> Any:
    if isinstance(value, list):
        raise ValueError("must be one number or { min = …, max = … }; for a few sizes, write sizes = [5, 10]")
    return value if isinstance(value, dict) else {"min": value, "max": value, "default": value}


class ChangeData(NamedData, total=False):
    """What an option and an effect have in common."""

    when: WrittenFormula
    factions: Ids
    cost: Cost
    rules: RuleItems
    grants: Ids
    revokes: Ids
    sets: dict[Id, Value]
    adds: dict[Id, WrittenFormula]


@with_config(NO_OTHER_KEYS)
class OfferData(TypedDict, total=False):
    """What a unit, option or force may change in an option or a choice that it offers."""

    name: Words
    options: Ids
    stats: dict[Id, Value]
    cost: Cost
    when: WrittenFormula
    min: WrittenFormula
    max: WrittenFormula
    default: Id
    reason: Words


class HolderData(TypedDict, total=False):
    """The keys of whatever offers options."""

    options: Ids
    changes: dict[Id, OfferData]


class KindOfForceData(NamedData, HolderData, total=False):
    text: Words
    tags: Ids
    within: Ids
    factions: Ids
    when: WrittenFormula
    cost: Cost
    rules: RuleItems
    min: WrittenFormula
    max: WrittenFormula
    reason: Words


class EntryData(ChangeData, HolderData, total=False):
    template: Ids
    without: Ids
    text: Words
    emblem: Id
    tags: Ids
    size: Annotated[SizeData, BeforeValidator(_fixed_size, json_schema_input_type=SizeData | int | str)]
    sizes: Sizes
    counts: Literal["models", "teams"]
    gear: GearItems
    replaces: GearItems
    stats: dict[Id, Value]
    asks: Ids
    blanks: Ids
    profiles: dict[Id, ProfileData]
    within: Ids
    links: Ids
    min: WrittenFormula
    max: WrittenFormula
    reason: Words


class EffectData(ChangeData, total=False):
    each: Ids


class ChoiceData(NamedData, total=False):
    options: Ids
    min: WrittenFormula
    max: WrittenFormula
    default: Id
    reason: Words


class LinkData(NamedData, total=False):
    reverse: Words
    when: WrittenFormula
    to: WrittenFormula
    max: WrittenFormula
    required: WrittenFormula
    reason: Words


class RestrictionData(NamedData, total=False):
    each: Ids
    per: Literal["selection", "kind", "name"]
    factions: Ids
    when: WrittenFormula
    measure: WrittenFormula
    min: WrittenFormula
    max: WrittenFormula
    require: WrittenFormula
    severity: Literal["error", "warning"]
    code: Id
    message: Words
    reason: Words
    help: Words


class TableData(NamedData, total=False):
    text: Words
    columns: list[Words]
    rows: list[list[Value]]
    print: Flag
    explains: Ids


@with_config(NO_OTHER_KEYS)
class MarkData(TypedDict):
    name: Words
    left: ExactNumber


class TrackData(NamedData, total=False):
    each: Ids
    when: WrittenFormula
    boxes: WrittenFormula
    labels: list[Words]
    per: Literal["unit", "model"]
    mark: MarkData


class RollData(NamedData, total=False):
    each: Ids
    when: WrittenFormula
    needs: Words
    instead: dict[Id, Words]
    show: Literal["row", "line"]


@with_config(NO_OTHER_KEYS)
class LookData(TypedDict, total=False):
    corners: Literal["round", "cut", "notched", "square"]
    emblem: Id
    badge: Id
    trim: Id


@with_config(NO_OTHER_KEYS)
class StepData(TypedDict, total=False):
    name: Words
    ruling: Rulings
    value: WrittenFormula
    when: WrittenFormula
    outcomes: WordedIds
    show: Literal["result", "step", "hidden"]


def _step_table(value: Any) -> Any:
    """Lets a step be written as its formula alone."""
    return value if isinstance(value, dict) else {"value": value}


class AttackData(NamedData, total=False):
    text: Words
    like: Id
    when: WrittenFormula
    reason: Words
    steps: dict[Id, Annotated[StepData, BeforeValidator(_step_table, json_schema_input_type=StepData | float | str)]]
    harm: WrittenFormula


class SettingData(NamedData, total=False):
    type: Literal["yes-no", "number", "whole"]
    values: WordedIds
    default: WrittenFormula
    suffix: SingleLine


class TargetData(NamedData, total=False):
    unit: Id
    size: Positive
    options: Ids


class OddsData(TypedDict, total=False):
    """The sections that only odds read. No verdict depends on them, and `attacks.py` compiles them on first use."""

    attacks: dict[Id, AttackData]
    settings: dict[Id, SettingData]
    targets: dict[Id, TargetData]


@with_config(NO_OTHER_KEYS)
class DefinitionsData(TypedDict, total=False):
    resources: dict[Id, ResourceData]
    tags: dict[Id, TagData]
    stats: dict[Id, StatData]
    rules: dict[Id, RuleData]
    gear: dict[Id, GearData]
    templates: dict[Id, EntryData]
    units: dict[Id, EntryData]
    options: dict[Id, EntryData]
    choices: dict[Id, ChoiceData]
    forces: dict[Id, KindOfForceData]
    links: dict[Id, LinkData]
    effects: dict[Id, EffectData]
    restrictions: dict[Id, RestrictionData]
    tables: dict[Id, TableData]
    tracks: dict[Id, TrackData]
    rolls: dict[Id, RollData]


class OverlayData(DefinitionsData, OddsData, total=False):
    """What house rules and events may say."""

    add: DefinitionsData
    chooses: Ids
    remove: list[SingleLine]
    ban: Names


class CatalogData(OverlayData, NamedData, total=False):
    format: Positive
    id: Id
    version: SingleLine
    languages: Languages
    text: Words
    credit: Words
    accent: SingleLine
    look: LookData
    emblems: dict[Id, Paragraphs]
    words: dict[Id, Names]
    extends: SingleLine
    include: list[SingleLine]


SECTIONS = tuple(DefinitionsData.__annotations__)
ODDS_SECTIONS = tuple(OddsData.__annotations__)
