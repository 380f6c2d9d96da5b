"""A new event's file, and the blank list that goes out to its players."""

import os
from pathlib import Path

import tomli_w

from listbuilder.catalog.loading import reference_for
from listbuilder.catalog.model import Catalog
from listbuilder.events.event import Event, load_event
from listbuilder.events.manifest import Manifest
from listbuilder.files.decoding import clean_line
from listbuilder.files.toml import FORMAT
from listbuilder.files.writing import write_atomically
from listbuilder.formats.text import blank_list
from listbuilder.intake.overwriting import require_replaceable
from listbuilder.names import join_words
from listbuilder.numbers import Number, show_number

_TEMPLATE = """\
# An event's rules. Send this file to the players: "listbuilder check --event {file} LIST" gives them your verdict.
# A line that starts with # is a comment. Remove the # from an example to use it.
format = {format}
name = {name}
catalog = {catalog}

# Any other version of the catalog is refused, so that no price changes after the lists are in.
{version}

# The most {resource} that a list may have, whatever the list itself says.{offered}
{limit}

# Units, options or tags that may not be taken, by id or name. "listbuilder catalog show" lists them.
# For example: [{unit}]
ban = []

# Who is expected, so that a check can tell who is missing. With no names, anybody may enter.
# For example: ["Kovács Őrs", "Aino Mäkelä"]
entrants = []
{switching_off}
# Everything below here stands under a [heading]. Keep the lines above at the top of the file.
{restating}
# Add a restriction of your own:
# [restrictions.three-of-a-kind]
# each = "unit"
# per = "kind"
# measure = "kind.count()"
# max = 3
# reason = "No unit may be taken more than three times."
"""
_SWITCHING_OFF = """
# Switch off restrictions of the game. It has {ids}.
# remove = ["restrictions.{id}"]
"""
_RESTATING = """
# Restate a restriction of the game. What you leave out stays as it is.
# [restrictions.{id}]
# {key} = {value}
# reason = "Say here what the rule is at this event."
"""


def start_event(
    path: Path, catalog: Catalog, name: str | None, limit: Number | None, language: str | None, force: bool
) -> tuple[Path, Path]:
    """Writes the event and its blank list, and returns their paths."""
    if os.path.isdir(path):
        path /= "event.toml"
    elif path.suffix.lower() != ".toml":
        path = path.with_name(f"{path.name}.toml")
    require_replaceable(path, [], force)
    Manifest(path.parent).require_replaceable(_blank_name(path), [], force)
    write_atomically(path, _event_text(path, catalog, name or path.stem.replace("-", " ").title(), limit))
    return path, write_blank_list(load_event(path), language, force)


def write_blank_list(event: Event, language: str | None, force: bool) -> Path:
    manifest, name = Manifest(event.path.parent), _blank_name(event.path)
    manifest.require_replaceable(name, [], force)
    path = manifest.write(name, blank_list(event.catalog, event.limit, language))
    manifest.save()
    return path


def _blank_name(event: Path) -> str:
    return f"{event.stem}-blank-list.txt"


def _event_text(path: Path, catalog: Catalog, name: str, limit: Number | None) -> str:
    offered = catalog.resource.limits
    limit = limit or max(offered, default=None)
    restrictions = catalog.merged.data.get("restrictions", {})
    bounds = [(id, key, keys[key]) for id, keys in restrictions.items() for key in ("max", "min") if key in keys]
    id, key, value = min(bounds, key=lambda bound: isinstance(bound[2], str), default=(None, None, ""))
    return _TEMPLATE.format(
        file=clean_line(path.name),
        format=FORMAT,
        name=_literal(clean_line(name)),
        catalog=_literal(reference_for(catalog, path.parent)),
        version=f"catalog-version = {_literal(catalog.version)}" if catalog.version else '# catalog-version = "1.0"',
        resource=clean_line(catalog.resource.name.local(None)),
        offered=f" The game offers {join_words(map(show_number, offered))}." if offered else "",
        limit=f"limit = {_literal(limit)}" if limit else "# limit = 1000",
        unit=", ".join(map(_literal, list(catalog.units)[-1:])),
        switching_off=_SWITCHING_OFF.format(ids=join_words(restrictions, "and"), id=next(iter(restrictions)))
        if restrictions
        else "",
        restating=_RESTATING.format(id=_key(id), key=key, value=_literal(value)) if id else "",
    )


def _literal(value: Number | str) -> str:
    plain = value if isinstance(value, int | str) else str(value)
    return tomli_w.dumps({"key": plain}).removeprefix("key = ").removesuffix("\n")


def _key(id: str) -> str:
    return tomli_w.dumps({id: 0}).removesuffix(" = 0\n")
