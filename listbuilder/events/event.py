"""Loads an event file, which gives a game, a limit, changes to the rules, and who is expected."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import with_config
from typing_extensions import TypedDict

from listbuilder import limits
from listbuilder.catalog.compiling import overlay
from listbuilder.catalog.layers import Layer
from listbuilder.catalog.loading import find_catalog, load_catalog_file
from listbuilder.catalog.model import Catalog
from listbuilder.catalog.schema import SECTIONS, OverlayData
from listbuilder.files.reading import read_bytes
from listbuilder.files.toml import parse_toml
from listbuilder.files.validation import NO_OTHER_KEYS, Amount, Positive, SingleLine, validate, with_plain_keys
from listbuilder.intake.opening import CheckSettings
from listbuilder.messages import Message, Wording
from listbuilder.names import fold
from listbuilder.numbers import Number
from listbuilder.problems import Address, FileError, Place, Problem, Source

_CatalogVersion = TypedDict("_CatalogVersion", {"catalog-version": SingleLine}, total=False)


@with_config(NO_OTHER_KEYS)
class EventData(OverlayData, _CatalogVersion, total=False):
    """The keys of an event file."""

    format: Positive
    name: SingleLine
    catalog: SingleLine
    limit: Amount
    entrants: list[SingleLine]


class Event(NamedTuple):
    """A loaded event, with the flags of the command applied."""

    name: str
    catalog: Catalog  # It has the event's changes.
    limit: Number | None
    entrants: Sequence[str]  # If there are none, anybody may enter.
    overrides: Sequence[Wording]  # These sentences say what flags set in place of what the file says.
    path: Path

    def check_settings(self, language: str | None = None) -> CheckSettings:
        """Returns the settings with which this event's lists are checked."""
        return CheckSettings(self.catalog, self.limit, language, allows_friendly=False)


def load_event(path: Path, catalog: Catalog | None = None, limit: Number | None = None) -> Event:
    """Loads an event, or raises `FileError`. `catalog` and `limit` take the place of the event's own."""
    parsed, source = parse_toml(read_bytes(path, limits.LIST_BYTES), str(path))
    plain = _with_plain_keys(parsed, (), source)
    if isinstance(plain.get("units"), list):
        message = Message("this is an army list, not an event")
        raise _error(source, ("units",), "bad-value", message, Message('start one with "event new"'))
    data = validate(EventData, plain, source)
    if data.get("limit", 1) <= 0:
        advice = Message("correct it, or remove the line")
        raise _error(source, ("limit",), "bad-value", Message('"limit" must be above 0'), advice)

    overrides = []
    own_limit, own_catalog = data.get("limit"), data.get("catalog")
    if limit is not None and own_limit not in (None, limit):
        overrides.append(Message("the limit is {limit}, not the event's {own}", limit=limit, own=data["limit"]))
    if catalog and own_catalog and not _refers_to(own_catalog, catalog, path.parent):
        overrides.append(Message('the catalog is "{id}", not the event\'s "{own}"', id=catalog.id, own=own_catalog))
    else:
        catalog = catalog or _own_catalog(own_catalog, path.parent, source)
        _require_version(data.get("catalog-version"), catalog, source)

    changes = {key: value for key, value in data.items() if key in OverlayData.__annotations__ and value}
    return Event(
        name=data.get("name") or path.stem,
        catalog=overlay(catalog, Layer(changes, source)) if changes else catalog,
        limit=own_limit if limit is None else limit,
        entrants=_distinct_entrants(data.get("entrants", []), source),
        overrides=overrides,
        path=path,
    )


def _with_plain_keys(table: dict[str, Any], address: Address, source: Source) -> dict[str, Any]:
    """Returns the table with its keys in lower case. The ids of units and the like stay as they were typed."""
    plain = with_plain_keys(table, address, source)
    for key, value in plain.items():
        if key == "add" and not address and isinstance(value, dict):
            plain[key] = _with_plain_keys(value, (key,), source)
        elif key in SECTIONS and isinstance(value, dict):
            plain[key] = {
                id: with_plain_keys(keys, (*address, key, id), source) if isinstance(keys, dict) else keys
                for id, keys in value.items()
            }
    return plain


def _refers_to(reference: str, catalog: Catalog, folder: Path) -> bool:
    """Says whether an id or a path, as the event file has it, means this catalog."""
    try:
        return find_catalog(reference, folder).resolve() == catalog.path.resolve()
    except FileError:  # It is not installed, which may be why a flag gives its file.
        return fold(reference) in map(fold, catalog.spellings)


def _own_catalog(reference: str | None, folder: Path, source: Source) -> Catalog:
    if not reference:
        advice = Message('add a line such as catalog = "…" at the top; "catalog list" shows the games')
        raise _error(source, ("catalog",), "missing-key", Message("the event does not name its game"), advice)
    return load_catalog_file(find_catalog(reference, folder, source))


def _require_version(pinned: str | None, catalog: Catalog, source: Source) -> None:
    if pinned and pinned != catalog.version:
        if catalog.version:
            message = Message(
                'the event is played with version {version} of "{id}", but this computer has version {found}',
                version=pinned,
                id=catalog.id,
                found=catalog.version,
            )
        else:
            message = Message(
                'the event is played with version {version} of "{id}", but this computer has one with no version',
                version=pinned,
                id=catalog.id,
            )
        advice = Message(
            "install version {version}; or, if you run the event, look at what changed and correct this line",
            version=pinned,
        )
        raise _error(source, ("catalog-version",), "wrong-version", message, advice)


def _distinct_entrants(entrants: list[str], source: Source) -> list[str]:
    """Returns the names that are not blank. It raises `FileError` if two differ only in case, accents or spaces."""
    seen: dict[str, str] = {}
    for index, entrant in enumerate(entrants):
        if fold(entrant) in seen:
            message = Message(
                'the entrants "{first}" and "{second}" cannot be told apart', first=seen[fold(entrant)], second=entrant
            )
            advice = Message("remove one, or add an initial or a club")
            raise _error(source, ("entrants", index), "name-clash", message, advice)
        if fold(entrant):
            seen[fold(entrant)] = entrant
    return list(seen.values())


def _error(source: Source, address: Address, code: str, message: Wording, advice: Wording) -> FileError:
    return FileError(Problem(code, message, advice=advice, places=(Place(address),), source=source))
