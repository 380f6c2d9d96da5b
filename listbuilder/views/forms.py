"""The forms that an `Ask` opens: their fields, what is wrong with a typed value, and the command that results."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from listbuilder import limits
from listbuilder.catalog import Catalog
from listbuilder.catalog.sizes import describe_sizes
from listbuilder.catalog.stats import describe_valid, read_stat
from listbuilder.editing import commands, edits
from listbuilder.editing.forces import is_place
from listbuilder.messages import ENGLISH, Message, Wording, capitalize, either, languages, local
from listbuilder.numbers import Number, parse_number, show_number
from listbuilder.roster import Roster
from listbuilder.roster.colours import colour_code
from listbuilder.validator import Fielded, Report
from listbuilder.views.rows import Ask

NAME, NOTES, LANGUAGE = Message("Name"), Message("Notes"), Message("Language")
# Translators: the number of models in one unit.
SIZE = Message("Size")
# Translators: the number of copies of a unit in the list.
COUNT = Message("Count")

_ANY_LIMIT = Message("The most that the list may cost. Leave it empty for no limit.")
_REQUIRED_LIMIT = Message("Write the most that the list may cost. This game needs a limit.")
_OTHER_LIMIT = "limit-"  # The id of the field for a further resource starts with this.


@dataclass(frozen=True)
class Field:
    id: str
    label: str
    value: str = ""  # A switch holds "on", or nothing when it is off.
    help: str = ""
    kind: Literal["line", "paragraphs", "choice", "switch"] = "line"
    choices: tuple[tuple[str, str], ...] = ()  # These are the values of a "choice", each with its label.
    suggestions: tuple[str, ...] = ()  # A click puts one of these into a "line".


@dataclass(frozen=True)
class FormView:
    title: str
    fields: tuple[Field, ...]
    first: str = ""  # This is the id of the field that gets the cursor, if that is not the top one.
    accepts_errors: bool = False  # A wrong value is then stored, and becomes a problem of the list.


def form_view(report: Report, ask: Ask) -> FormView:
    """Returns the form for a topic that is not a menu."""
    if ask.topic == "settings":
        return FormView(Message("List settings").local(report.language), _settings_fields(report), ask.key)
    language, node = report.language, edits.fielded_at(report, ask.address)
    title = local(node.title if ask.address else Message("List notes"), language)
    if ask.topic == "stats":
        return FormView(title, _stat_fields(report, node), ask.key, accepts_errors=True)
    if ask.topic == "name":
        help = "" if is_place(node) else Message("Links to it follow the new name.").local(language)
        field = Field("name", NAME.local(language), node.selection.name or "", help)
    elif ask.topic == "notes":
        notes = node.selection.notes if ask.address else report.roster.notes
        field = Field("notes", NOTES.local(language), notes or "", kind="paragraphs")
    elif ask.topic == "size":
        field = Field("size", SIZE.local(language), str(node.size), sizes_hint(node).local(language))
    else:
        field = Field("count", COUNT.local(language), str(node.count))
    return FormView(title, (field,))


def field_error(report: Report, ask: Ask, field: str, text: str) -> str | None:
    """Says what is wrong with the text of a field, or returns None if nothing is."""
    error, catalog = None, report.catalog
    if ask.topic == "stats":
        entry, stat = edits.fielded_at(report, ask.address).entry, catalog.stats[field]
        if read_stat(stat, text, catalog.stats) is None and (text or (entry and field in entry.asks)):
            error = Message("Needed: {value}", value=describe_valid(stat, catalog.stats))
    elif ask.topic in ("size", "count"):
        number, least = parse_number(text), 0 if ask.topic == "size" else 1
        if not (isinstance(number, int) and least <= number <= limits.COUNT):
            error = Message("Write a whole number from {least} to {most}.", least=least, most=limits.COUNT)
    elif field == "colour" and text and not colour_code(text):
        error = Message("Write a colour's English name, such as tan, or a code such as #4b6b2f.")
    elif field.startswith(_OTHER_LIMIT) and text:
        if (limit := parse_number(text)) is None or not 0 <= limit <= limits.NUMBER:
            error = Message("Write a number, or leave it empty for no limit.")
    elif field == "limit" and not text and catalog.resource.is_limit_required and not report.imposed_limit:
        error = _REQUIRED_LIMIT
    elif field == "limit" and text != _limit_text(report.roster.limit) and (text or catalog.resource.limits):
        limit = parse_number(text)
        if not (limit and 0 < limit <= limits.NUMBER):
            error = Message("Write a number above 0.")
    return error.local(report.language) if error else None


def form_command(report: Report, ask: Ask, values: Mapping[str, str]) -> commands.Command:
    """Returns the command for a form that the player has filled in, from the text of each field by its id."""
    match ask.topic:
        case "name":
            return commands.SetName(ask.address, values["name"])
        case "notes":
            return commands.SetNotes(ask.address, values["notes"])
        case "size":
            return commands.SetSize(ask.address, int(parse_number(values["size"]) or 0))
        case "count":
            return commands.SetCount(ask.address, int(parse_number(values["count"]) or 1))
        case "stats":
            changed = (field.id for field in form_view(report, ask).fields if values[field.id] != field.value)
            return commands.SetStats(ask.address, tuple((id, values[id]) for id in changed))
    return settings_command(report, ask, values)


def settings_command(report: Report, ask: Ask, values: Mapping[str, str]) -> commands.SetHeader:
    """Returns the command for the settings form. A limit that the game does not offer makes the game friendly."""
    roster = report.roster
    header = replace(commands.header_of(roster), name=values["name"] or None, player=values["player"] or None)
    header = replace(header, colour=values.get("colour", roster.colour) or None)
    header = replace(header, other_limits=tuple(_other_limits(report, values)))
    if values["language"] != (roster.language or ENGLISH):
        header = replace(header, language=values["language"])
    is_retyped = values["limit"] != _limit_text(roster.limit)
    if is_retyped or ask.key == "limit":  # A form that was opened at the limit confirms that limit.
        limit = parse_number(values["limit"]) if is_retyped else roster.limit
        header = replace(header, limit=limit, friendly=_is_friendly(report.catalog, limit))
    return header


def proposed_list(catalog: Catalog, limit: Number | None, language: str | None) -> Roster:
    """Returns the empty list that the form for a new list starts from. Its limit is by default the game's largest."""
    limit = limit or max(catalog.resource.limits, default=None)
    return Roster(limit=limit, friendly=_is_friendly(catalog, limit), language=language)


def sizes_hint(node: Fielded) -> Message:
    if not node.sizes:
        return Message("The rules allow no size.")
    return Message("Sizes that the rules allow: {sizes}.", sizes=describe_sizes(node.sizes))


def language_field(report: Report, chosen: str | None, help: Wording) -> Field:
    """Returns a choice among the languages of the catalog and of the program, each under its own name."""
    codes = dict.fromkeys((ENGLISH, *report.catalog.languages, *languages(), chosen or ENGLISH))
    choices = tuple((code, language_name(code)) for code in codes)
    label = LANGUAGE.local(report.language)
    return Field("language", label, chosen or ENGLISH, local(help, report.language), "choice", choices)


def _settings_fields(report: Report) -> tuple[Field, ...]:
    roster, resource = report.roster, report.catalog.resource

    def field(id: str, label: Message, value: str | None, help: Message) -> Field:
        return Field(id, label.local(report.language), value or "", help.local(report.language))

    if report.imposed_limit:
        limit_help = Message("The list is checked at {limit}, whatever this says.", limit=report.imposed_limit)
    elif resource.limits:
        limit_help = Message(
            "The game offers {limits}. Any other makes a friendly game.", limits=either(resource.limits)
        )
    else:
        limit_help = _REQUIRED_LIMIT if resource.is_limit_required else _ANY_LIMIT
    language_help = Message("The editor and the printout use this language.")
    if report.requested_language:
        language_help = Message("While --lang is given, it decides the language.")
    limit = field("limit", Message("Limit"), _limit_text(roster.limit), limit_help)
    return (
        field("name", NAME, roster.name, Message("It heads the printout and names the file.")),
        field("player", Message("Player"), roster.player, Message("Your name, as an event's organiser knows it.")),
        replace(limit, suggestions=tuple(map(show_number, resource.limits))),
        *(_other_limit_field(report, id, key) for id, key in _other_limit_keys(report).items()),
        field("colour", Message("Colour"), roster.colour, Message("Your army's colour, for the printout.")),
        language_field(report, roster.language, language_help),
    )


def _other_limit_keys(report: Report) -> dict[str, str]:
    """Returns the keys of `Roster.other_limits` that the form has a field for, by the field's id.

    A TOML catalog bounds its further resources itself, so there a field is only for a limit that the list has already.
    """
    resources, keys = report.catalog.resources, list(report.roster.other_limits)
    limited = set(map(resources.find, keys))
    for other in list(resources.values())[1:] if report.catalog.has_opaque_rules else ():
        if not (other in limited or other.is_hidden):
            keys.append(str(other.name) if resources.find(other.name) is other else other.id)
    return {f"{_OTHER_LIMIT}{number}": key for number, key in enumerate(keys)}


def _other_limit_field(report: Report, id: str, key: str) -> Field:
    resource = report.catalog.resources.find(key)
    # Translators: the label of a list's limit in a further resource, such as command points.
    label = Message("Limit: {resource}", resource=resource.name if resource else key).local(report.language)
    return Field(id, label, _limit_text(report.roster.other_limits.get(key)), _ANY_LIMIT.local(report.language))


def _other_limits(report: Report, values: Mapping[str, str]) -> Iterator[tuple[str, Number]]:
    for id, key in _other_limit_keys(report).items():
        old = report.roster.other_limits.get(key)
        limit = old if values.get(id) in (None, _limit_text(old)) else parse_number(values[id])
        if limit is not None:
            yield key, limit


def _stat_fields(report: Report, node: Fielded) -> tuple[Field, ...]:
    stats, language, fields = report.catalog.stats, report.language, []
    for id in dict.fromkeys((*node.entry.asks, *node.entry.blanks) if node.entry else ()):
        given = next((local(node.selection.stats[key], None) for key in edits.stat_keys(report, node, id)), "")
        label, help = (capitalize(local(text, language)) for text in (stats[id].name, describe_valid(stats[id], stats)))
        fields.append(Field(id, label, given, help, suggestions=tuple(v.local(language) for v in stats[id].values)))
    return tuple(fields)


def _is_friendly(catalog: Catalog, limit: Number | None) -> bool:
    return bool(catalog.resource.limits and limit and limit not in catalog.resource.limits)


def _limit_text(limit: Number | None) -> str:
    return "" if limit is None else show_number(limit)


def language_name(code: str) -> str:
    from babel import Locale, UnknownLocaleError  # It is slow to import, and only a form needs it.

    try:
        return capitalize(Locale.parse(code, sep="-").get_display_name() or code)
    except (UnknownLocaleError, ValueError):
        return code
