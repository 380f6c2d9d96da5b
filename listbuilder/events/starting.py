"""Writes a new event's file, and the blank list that goes out to its players."""

import os
from pathlib import Path

from listbuilder.catalog.model import Catalog
from listbuilder.events.event import Event, load_event
from listbuilder.events.event_template import event_template
from listbuilder.files.writing import safe_stem, write_atomically
from listbuilder.formats.text import blank_list
from listbuilder.intake.overwriting import require_replaceable
from listbuilder.intake.submissions.manifest import Manifest
from listbuilder.numbers import Number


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
    name = name or path.stem.replace("-", " ").title()
    write_atomically(path, event_template(path, catalog, name, limit, language))
    return path, write_blank_lists(load_event(path), language, force)[0]


def write_blank_lists(event: Event, language: str | None, force: bool) -> list[Path]:
    """Writes a blank list beside the event's file, or one for each label, and returns their paths."""
    manifest = Manifest(event.path.parent)
    limits = {_blank_name(event.path, label): limit for label, limit in event.labels.limits.items()}
    limits = limits or {_blank_name(event.path): event.limit}
    for name in limits:
        manifest.require_replaceable(name, [], force)
    paths = [manifest.write(name, blank_list(event.catalog, limit, language)) for name, limit in limits.items()]
    manifest.save()
    return paths


def _blank_name(event: Path, label: str | None = None) -> str:
    return f"{event.stem}-blank-list-{safe_stem(label)}.txt" if label else f"{event.stem}-blank-list.txt"
