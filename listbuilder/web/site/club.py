"""Gathers the catalogs and the event that a site carries. All of it becomes public."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import tomli
import tomli_w

from listbuilder import limits
from listbuilder.authoring.packing import pack
from listbuilder.catalog import Catalog, finding
from listbuilder.catalog.loading import is_found_by, load_catalog_file
from listbuilder.events.event import Event
from listbuilder.files.positions import plain_key
from listbuilder.files.reading import read_bytes
from listbuilder.files.writing import safe_stem
from listbuilder.messages import Message
from listbuilder.names import fold
from listbuilder.problems import file_error

_ABOUT_PEOPLE = ("entrants", "teams", "decisions")  # These keys of an event hold names and addresses.


def catalog_files(catalogs: Sequence[Catalog], event: Event | None) -> dict[str, bytes]:
    """Returns the files of the catalogs, of the event's game and of their bases, each in a folder named for its id."""
    bundled = {fold(path.parent.name) for path in finding.bundled_files()}
    chosen: dict[str, Catalog] = {}
    for catalog in (each for one in (*catalogs, *([event.game] if event else ())) for each in _with_bases(one)):
        if fold(catalog.id) in bundled:
            continue
        other = chosen.setdefault(safe_stem(catalog.id), catalog)
        if (other.id, other.digest) != (catalog.id, catalog.digest):
            message = Message('another catalog of the site also has the id "{id}"', id=catalog.id)
            raise file_error("name-clash", str(catalog.path), message, Message("give only one of them"))
    return {f"{name}/{path}": content for name, one in chosen.items() for path, content in pack(one).items()}


def event_files(event: Event) -> dict[str, bytes]:
    """Returns the event's rules without its people. It finds its game by id, unless it keeps a copy beside it."""
    data = {plain_key(key): value for key, value in tomli.loads(event.source.text).items()}
    public = {key: value for key, value in data.items() if key not in _ABOUT_PEOPLE}
    public |= {"name": event.name, "catalog": event.game.id}
    files = {}
    if "catalog-files" in public:
        paths = (Path(layer.source.name) for layer in event.game.layers)
        files = {f"{number}.toml": read_bytes(path, limits.CATALOG_BYTES) for number, path in enumerate(paths, 1)}
        public["catalog-files"] = list(files)
    return files | {"event.toml": tomli_w.dumps(public).encode()}


def _with_bases(catalog: Catalog) -> Iterator[Catalog]:
    """Yields a catalog, and those that it extends which are installed on this computer."""
    yield catalog
    for layer in [layer for layer in catalog.layers if "id" in layer.data][:-1]:
        if is_found_by(layer.data["id"], path := Path(layer.source.name)):
            yield load_catalog_file(path)
