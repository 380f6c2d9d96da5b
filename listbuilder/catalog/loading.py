"""Finding a catalog and reading its files, with those that it includes and extends."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from listbuilder import limits
from listbuilder.catalog import finding
from listbuilder.catalog.compiling import compile_despite_errors
from listbuilder.catalog.faults import Faults
from listbuilder.catalog.layers import Layer
from listbuilder.catalog.model import Catalog, header_spellings
from listbuilder.catalog.schema import ODDS_SECTIONS, SECTIONS, CatalogData
from listbuilder.catalog.text import Text
from listbuilder.files.reading import read_bytes, require_size
from listbuilder.files.toml import parse_toml
from listbuilder.files.validation import validate
from listbuilder.messages import Message, Wording, suggest
from listbuilder.names import fold, nearest
from listbuilder.problems import Address, FileError, Place, Problem, Source

_MOST_CLASHES = 50  # A file that is included twice would otherwise give an error for each of its definitions.


def load_catalog(reference: str | os.PathLike[str]) -> Catalog:
    """Returns the catalog with this id or name, or at this path. Raises `FileError` with every problem in it."""
    if isinstance(reference, str):
        return load_catalog_file(find_catalog(reference, Path()))
    path = Path(reference)
    found = finding.main_file(path)
    return load_catalog_file(found) if found else _load(path)


def load_catalog_file(path: Path) -> Catalog:
    if not finding.is_toml_catalog(path):
        return _load_data(path, _state_of(path))
    return _load_bundled(path.resolve()) if finding.is_bundled(path) else _load(path)


def load_draft(reference: str) -> Catalog:
    """Loads a catalog that may have the id of a bundled one. It serves to compare versions, never to give verdicts."""
    path = find_catalog(reference, Path())
    return _load(path, is_draft=True) if finding.is_toml_catalog(path) else load_catalog_file(path)


def find_catalog(reference: str, folder: Path | None, source: Source | None = None, key: str = "catalog") -> Path:
    """Returns the main file of the catalog with this id, name or path.

    A path starts from `folder`, and is refused without one. An error points at `key` in `source`, the naming file.
    """

    def refusal(message: Wording, advice: Wording) -> FileError:
        return FileError(Problem("unknown-catalog", message, advice=advice, places=(Place((key,)),), source=source))

    if not finding.is_path(reference):
        if path := _find_installed(reference):
            return path
        if folder and not source and (path := finding.main_file(folder / reference)):
            return path
        known = [_usual_name(header) for header in installed_headers() if "id" in header.data]
        advice: Wording = suggest(reference, known)
        if not nearest(reference, known):
            advice = Message("{advice}; or install its file with: listbuilder catalog add PATH", advice=advice)
        raise refusal(Message('there is no catalog "{name}"', name=reference), advice)
    # Windows would sign in to a network share just to look at it.
    if folder is None or (source and reference.replace("\\", "/").startswith("//")):
        raise refusal(
            Message('the catalog path "{path}" is not followed from here', path=reference),
            Message("name the catalog with --catalog, or install it with `catalog add` and give its id"),
        )
    if not (path := finding.main_file(finding.path_from(folder, reference))):
        raise refusal(
            Message('there is no catalog at "{path}"', path=reference),
            Message(
                "give its .toml file, the folder of its {file}, or the folder or zip of BattleScribe data",
                file=finding.MAIN_FILE,
            ),
        )
    return path


def reference_for(catalog: Catalog, folder: Path) -> str:
    """Returns what a new list or event in `folder` calls the catalog: its id if that finds it, or else its path."""
    return catalog.id if is_found_by(catalog.id, catalog.path) else finding.reference_to(folder, catalog.path)


def is_found_by(id: str, main_file: Path) -> bool:
    """Tells whether the id leads to this very file, as it does for a bundled or an installed catalog."""
    with suppress(FileError, OSError):
        return find_catalog(id, None).samefile(main_file)
    return False


def _usual_name(header: Layer) -> str:
    """Returns what people type for a catalog: its id, or the name of BattleScribe data, whose id is a random code."""
    return str(header.data["id" if finding.is_toml_catalog(Path(header.source.name)) else "name"])


def _find_installed(reference: str) -> Path | None:
    wanted = fold(reference)
    for path in finding.bundled_files():
        if fold(path.parent.name) == wanted:
            return path
    matches = [header for header in installed_headers(wanted) if wanted in map(fold, header_spellings(header.data))]
    matches = [header for header in matches if header.data["id"] == reference] or matches
    if len(matches) > 1:
        message = f'both {matches[0].source.name} and {matches[1].source.name} are called "{reference}"'
        raise FileError(Problem("name-clash", message, advice="give one of them another id, or remove it"))
    return Path(matches[0].source.name) if matches else None


def installed_headers(wanted: str | None = None) -> Iterator[Layer]:
    """Yields the main file of each installed catalog. A broken one is skipped, but raises if `wanted` names it."""
    for path in finding.installed_files():
        try:
            yield read_header(path)
        except FileError as error:
            # One broken catalog must not hide the others, but its own errors say more than "no such catalog".
            text = error.problems[0].source.text if error.problems[0].source else ""
            if wanted and (
                wanted in (fold(path.stem), fold(path.parent.name)) or f'id="{wanted}"' in fold(text[:2000])
            ):
                raise


def read_header(main_file: Path) -> Layer:
    """Reads enough of a catalog to have its id, its names and its version."""
    if finding.is_toml_catalog(main_file):
        return _read_layer(main_file)
    from listbuilder.catalog.battlescribe.files import read_file

    file = read_file(main_file)
    return Layer({"id": file.id, "name": Text.of(file.title), "version": file.revision}, Source(str(main_file)))


@lru_cache(maxsize=2)
def _load_data(path: Path, _state: object) -> Catalog:
    """Loads BattleScribe data once while its files stay as they are, as each of many rosters asks for its game."""
    from listbuilder.catalog.battlescribe.game import load_game  # Only such data needs the XML parser.

    return load_game(path)


def _state_of(path: Path) -> object:
    """Returns a value that changes whenever a file of the data at this path does."""
    if os.path.isdir(path):
        files = [file for pattern in ("*", "*/*", "*/*/*") for file in path.glob(pattern)]
    else:
        files = [path] if path.suffix.lower() == ".zip" else list(path.parent.glob("*"))
    try:
        found = ((file, file.stat()) for file in files if file == path or file.suffix.lower() in finding.DATA_SUFFIXES)
        return frozenset((file, one.st_ino, one.st_size, one.st_mtime_ns, one.st_ctime_ns) for file, one in found)
    except OSError:
        return object()  # Loading tells the cause.


@cache
def _load_bundled(path: Path) -> Catalog:
    return _load(path)


def _load(path: Path, is_draft: bool = False) -> Catalog:
    catalog, faults = load_despite_errors(path, is_draft)
    if faults.problems or not catalog:
        raise FileError(*faults.problems)
    return catalog


def load_despite_errors(path: Path, is_draft: bool = False) -> tuple[Catalog | None, Faults]:
    """Returns as much of a catalog as compiles, with its errors. If there are any, it must never give a verdict."""
    faults, layers = Faults(), []
    try:
        layers = _read_layers(path, is_draft, faults)
    except FileError as error:
        faults.add_fatal(error)
    if faults.is_fatal:
        return None, faults
    try:
        catalog, problems = compile_despite_errors(layers, path)
    except FileError as error:
        faults.add_compiled(error.problems, layers)
        return None, faults
    faults.add_compiled(problems, layers)
    return catalog, faults


def _read_layers(path: Path, is_draft: bool, faults: Faults) -> list[Layer]:
    """Reads a catalog's files and those of the catalogs that it extends, in the order in which they are merged."""
    layers: list[Layer] = []
    chain = [path]
    while True:
        main = _read_layer(chain[-1], faults)
        _check_id(main, is_draft or finding.is_bundled(chain[-1]), faults)
        own = [main]
        for name in main.data.get("include", ())[: limits.CATALOG_FILES]:
            try:
                own.append(_read_included(name, chain[-1].parent, own, faults))
            except FileError as error:
                faults.add_fatal(error)
            _require_within_limits([*own, *layers], path)
        layers[:0] = [layer._replace(is_overlay="extends" in main.data) for layer in own]
        _require_within_limits(layers, path)
        if "extends" not in main.data:
            return layers
        base = find_catalog(main.data["extends"], chain[-1].parent, main.source, "extends")
        if not finding.is_toml_catalog(base):
            advice = "an event can give it a limit and bans"
            raise _error(main, ("extends",), "bad-value", "a catalog cannot extend BattleScribe data", advice)
        if base.resolve() in [file.resolve() for file in chain]:
            raise _error(main, ("extends",), "cycle", "this catalog extends itself, directly or through others")
        chain.append(base)


def _read_layer(path: Path, faults: Faults | None = None) -> Layer:
    """Reads one file. With `faults`, a faulty key is noted there and left out, and otherwise it raises."""
    # The bundled catalogs are known to be UTF-8, which saves every command the time of detecting that.
    content = (
        path.read_text("utf-8")
        if finding.is_bundled(path) and path.is_file()
        else read_bytes(path, limits.CATALOG_BYTES)
    )
    data, source = parse_toml(content, str(path))
    if isinstance(data.get("units"), list):
        advice = "a catalog heads each unit with its id, as in [units.knights]"
        raise _error(Layer(data, source), ("units",), "bad-value", "these are a list's units, not a catalog's", advice)
    return Layer(faults.valid_part(data, source) if faults else validate(CatalogData, data, source), source)


def _read_included(name: str, folder: Path, earlier: list[Layer], faults: Faults) -> Layer:
    path = finding.file_within(folder, name)
    if not path or path.suffix.lower() != ".toml":
        raise _error(
            earlier[0], ("include", name), "cannot-read", f'"{name}" is not a .toml file in the catalog\'s folder'
        )
    layer = _read_layer(path, faults)
    for key in ("id", "extends", "include"):
        if key in layer.data:
            raise _error(layer, (key,), "unknown-key", f'"{key}" belongs in the catalog\'s main file')
    for section in (*SECTIONS, *ODDS_SECTIONS):
        for other in earlier:
            twice = layer.data.get(section, {}).keys() & other.data.get(section, {}).keys()
            if twice and len(faults.problems) < _MOST_CLASHES:
                for id in sorted(twice)[:_MOST_CLASHES]:
                    error = _error(layer, (section, id), "name-clash", f'"{id}" is also defined in {other.source.name}')
                    faults.note(error.problems[0], layer.data)
    return layer


def _check_id(main: Layer, may_be_bundled: bool, faults: Faults) -> None:
    if "id" not in main.data:
        if not faults.is_fatal:  # Otherwise the id is there, but faulty or misspelt.
            raise _error(main, ("id",), "missing-key", "the catalog has no id", 'add id = "my-game" at the top')
        return
    id = main.data["id"]
    if not may_be_bundled and fold(id) in (fold(file.parent.name) for file in finding.bundled_files()):
        advice = f'give it an id of its own; for house rules, add extends = "{id}"'
        faults.problems += _error(
            main, ("id",), "name-clash", f'"{id}" is the id of a bundled catalog', advice
        ).problems


def _require_within_limits(layers: list[Layer], path: Path) -> None:
    require_size(sum(len(layer.source.text) for layer in layers), limits.CATALOG_BYTES, str(path))
    if len(layers) > limits.CATALOG_FILES:
        raise _error(layers[0], (), "too-large", f"the catalog has more than the limit of {limits.CATALOG_FILES} files")


def _error(layer: Layer, address: Address, code: str, message: str, advice: str | None = None) -> FileError:
    return FileError(Problem(code, message, advice=advice, places=(Place(address),), source=layer.source))
