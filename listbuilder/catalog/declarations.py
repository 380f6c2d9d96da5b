"""Compiles each simple kind of definition from its validated data, and reports its mistakes to the context."""

import re

from listbuilder.catalog import schema
from listbuilder.catalog.context import Context, Use, named
from listbuilder.catalog.formulas.tree import is_condition
from listbuilder.catalog.model import EVERY_UNIT, Link, Resource, Restriction, Roll, Rule, Stat, Table, Tag, Track
from listbuilder.catalog.text import NO_TEXT, Text, resource_name
from listbuilder.problems import Address

_PART = re.compile(r"\{([^{}]*)\}")


def compile_resource(context: Context, id: str, data: schema.ResourceData) -> Resource:
    address = ("resources", id)
    for key in ("limits", "required"):
        if key in data and id != next(iter(context.section("resources"))):
            context.report((*address, key), "bad-value", "only the first resource has limits", "give this one a max")
    if any(limit <= 0 for limit in data.get("limits", ())):
        context.report((*address, "limits"), "bad-value", "a limit must be above 0")
    fields = named(id, data)
    # The name follows a number, so it has no capital.
    fields["name"] = resource_name(data.get("name") or Text.of(id.replace("-", " ")))
    plurals = data.get("plurals", {})
    fields["aliases"] = [*fields["aliases"], *(form for forms in plurals.values() for form in forms.values())]
    return Resource(
        **fields,
        singular=resource_name(data.get("singular", fields["name"])),
        plurals=plurals,
        is_limit_required=data.get("required", False),
        limits=sorted(set(data.get("limits", ()))),
        max=context.optional(data, "max", address, "list"),
        cost=context.optional(data, "cost", address, "price"),
        shown_when=context.optional(data, "show", address),
    )


def compile_tag(context: Context, id: str, data: schema.TagData) -> Tag:
    return Tag(
        **named(id, data),
        emblem=context.emblem(data, ("tags", id)),
        is_category=data.get("category", False),
        is_leader=data.get("leads", False),
    )


def compile_stat(context: Context, id: str, data: schema.StatData) -> Stat:
    address = ("stats", id)
    context.require_order(data.get("min"), data.get("max"), (*address, "min"))
    is_bounded = any(key in data for key in ("min", "max", "above"))
    forms = [_compile_form(context, form, (*address, "forms", form)) for form in data.get("forms", ())]
    return Stat(
        **named(id, data),
        type=data.get("type", "dice" if "dice" in data else "number" if is_bounded else "any"),
        min=data.get("min"),
        max=data.get("max"),
        above=data.get("above"),
        dice=data.get("dice", ()),
        values=data.get("values", ()),
        forms=[form for form in forms if form],
        suffix=data.get("suffix", ""),
        hint=data.get("hint", NO_TEXT),
        placement=data.get("show", "row"),
        blank_when=context.optional(data, "blank", address),
    )


def _compile_form(context: Context, written: str, address: Address) -> list[str] | None:
    """Splits a pattern such as "{missile}*{melee}" into fixed text and stat ids, by turns."""
    form = _PART.split(written.replace(" ", ""))
    form[::2] = [fixed.lower() for fixed in form[::2]]
    if len(form) == 1 or not all(form[2:-1:2]):
        advice = 'write it like "{missile}*{melee}"'
        context.report(address, "bad-value", "a form needs parts in {braces}, with fixed text between them", advice)
        return None
    plain_stats = [id for id, stat in context.section("stats").items() if "forms" not in stat]
    return form if context.known(form[1::2], plain_stats, "stat without forms", address) == form[1::2] else None


def compile_rule(context: Context, id: str, data: schema.RuleData) -> Rule:
    return Rule(**named(id, data), text=data.get("text", NO_TEXT), when=context.optional(data, "when", ("rules", id)))


def compile_link(context: Context, id: str, data: schema.LinkData) -> Link:
    address, fields = ("links", id), named(id, data)
    return Link(
        **fields,
        reverse=data.get("reverse", NO_TEXT),
        when=context.optional(data, "when", address),
        to=context.optional(data, "to", address),
        max=context.optional(data, "max", address),
        required=context.optional(data, "required", address),
        reason=data.get("reason", NO_TEXT),
    )


def compile_restriction(context: Context, id: str, data: schema.RestrictionData) -> Restriction:
    address = ("restrictions", id)
    use: Use = "condition" if "each" in data else "list"
    when, measure, least, most, require = (
        context.optional(data, key, address, use) for key in ("when", "measure", "min", "max", "require")
    )
    is_bounded = "min" in data or "max" in data
    if ("measure" in data) != is_bounded or is_bounded == ("require" in data):
        message = f'the restriction "{id}" needs either a measure with a min or a max, or else a require'
        context.report(address, "missing-key", message, "if it changes another catalog's restriction, check its id")
    if ("per" in data or "each" in data) and not data.get("each"):
        context.report(address, "missing-key", f'the restriction "{id}" needs "each" to name what it is checked for')
    if measure and is_condition(measure.tree):
        advice = "measure the amount alone and bound it with min or max; or make this a require"
        context.report(
            (*address, "measure"), "bad-formula", "a measure must be an amount, not a comparison or a yes or no", advice
        )
    context.require_order(least, most, (*address, "min"))
    return Restriction(
        **named(id, data),
        each=context.labels(data["each"], (*address, "each")) if "each" in data else None,
        per=data.get("per", "selection"),
        factions=context.factions(data, address),
        when=when,
        measure=measure,
        min=least,
        max=most,
        require=require,
        severity=data.get("severity", "error"),
        code=data.get("code", id),
        message=data.get("message", NO_TEXT),
        reason=data.get("reason", NO_TEXT),
        help=data.get("help", NO_TEXT),
    )


def compile_table(context: Context, id: str, data: schema.TableData) -> Table:
    columns, rows = data.get("columns", []), data.get("rows", [])
    for index, row in enumerate(rows):
        if len(row) != (width := len(columns or rows[0])):
            message = f"this row has {len(row)} cells, and the table has {width} columns"
            context.report(("tables", id, "rows", index), "bad-value", message)
    text = data.get("text", NO_TEXT)
    return Table(
        **named(id, data),
        text=text,
        columns=columns,
        rows=rows,
        is_printed=data.get("print", True),
        explains=context.references(data, "explains", context.section("rules"), "rule", ("tables", id)),
    )


def compile_track(context: Context, id: str, data: schema.TrackData) -> Track:
    address = ("tracks", id)
    if ("boxes" in data) == ("labels" in data):
        context.report(address, "missing-key", f'the track "{id}" needs either boxes or labels')
    if "labels" in data and ("per" in data or "mark" in data):
        context.report((*address, "labels"), "bad-value", "a track with labels takes neither per nor a mark")
    if (mark := data.get("mark")) and not 0 < mark["left"] < 1:
        context.report((*address, "mark", "left"), "bad-value", '"left" must be a share between 0 and 1, such as 0.5')
    return Track(
        **named(id, data),
        each=context.labels(data.get("each", [EVERY_UNIT]), (*address, "each")),
        when=context.optional(data, "when", address),
        boxes=context.optional(data, "boxes", address),
        labels=data.get("labels", ()),
        is_per_model=data.get("per") == "model",
        mark=(mark["left"], mark["name"]) if mark else None,
    )


def compile_roll(context: Context, id: str, data: schema.RollData) -> Roll:
    address = ("rolls", id)
    if "needs" not in data:
        context.report(address, "missing-key", f'the roll "{id}" does not say what it needs', 'add needs = "4+"')
    instead = data.get("instead", {}).items()
    return Roll(
        **named(id, data),
        each=context.labels(data.get("each", [EVERY_UNIT]), (*address, "each")),
        when=context.optional(data, "when", address),
        needs=data.get("needs", NO_TEXT),
        instead={label: needs for key, needs in instead for label in context.labels([key], (*address, "instead"))},
        placement=data.get("show", "row"),
    )
