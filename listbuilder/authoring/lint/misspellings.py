"""Gives one error for an id that is misspelt in its own definition, in place of one for each place that names it."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from typing import Any

from listbuilder.catalog import Catalog
from listbuilder.catalog.context import problem_at
from listbuilder.catalog.schema import SECTIONS
from listbuilder.names import nearest
from listbuilder.problems import Problem

_STANDING_ALONE = ("units", "restrictions", "effects")  # These are in use even if nothing names them.
_QUOTED = re.compile(r"""['"]([\w-]+)['"]""")


def without_repeats(errors: Sequence[Problem], catalog: Catalog) -> list[Problem]:
    """Where several errors miss one id, and nothing names a definition with a like id, only the first is kept."""
    data = catalog.merged.data
    sections = {id: section for section in SECTIONS for id in data.get(section, {})}
    named = {id for section in SECTIONS for written in data.get(section, {}).values() for id in _ids_in(written)}
    named.update(data.get("chooses", ()))
    unused = [id for id, section in sections.items() if id not in named and section not in _STANDING_ALONE]
    missing: dict[str, list[Problem]] = {}
    for error in errors:
        if id := _missing_id(error, catalog, sections):
            missing.setdefault(id, []).append(error)
    kept = {error: error for error in errors}
    for id, (first, *others) in missing.items():
        if others and (typed := nearest(id, unused)):
            heading = problem_at(catalog.layers, data, (sections[typed], typed), first.code, "")
            where = f"{heading.source.name}:{heading.line}" if heading.source else sections[typed]
            advice = f'{len(others) + 1} places name it; if "{typed}" at {where} is meant, correct its id there'
            kept[first] = replace(first, advice=advice)
            kept = {error: shown for error, shown in kept.items() if error not in others}
    return list(kept.values())


def _missing_id(error: Problem, catalog: Catalog, defined: Container[str]) -> str | None:
    """Returns the unknown id that an error points at, which may stand within a formula."""
    if error.code != "unknown-reference" or not error.places:
        return None
    value: Any = next((layer.data for layer in catalog.layers if layer.source is error.source), None)
    for key in error.places[0].address:
        if not (isinstance(value, dict) and key in value):
            return str(key)
        value = value[key]
    quoted = _QUOTED.findall(value) if isinstance(value, str) else []
    return next((id for id in quoted if id not in defined), None) if quoted else str(error.places[0].address[-1])


def _ids_in(written: Any) -> Iterator[str]:
    """Yields all that may be an id in a definition: its keys, its texts, and what its formulas have in quotes."""
    if isinstance(written, str):
        yield from (written, *_QUOTED.findall(written))
    elif isinstance(written, dict | list):
        for part in (*written, *written.values()) if isinstance(written, dict) else written:
            yield from _ids_in(part)
