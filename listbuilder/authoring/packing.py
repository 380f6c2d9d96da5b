"""Gathers the files of a catalog into a set that works from any folder, for `catalog add` to install."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

import tomlrt

from listbuilder import limits
from listbuilder.authoring.testing import TESTS_FILE, tested_files
from listbuilder.catalog import Catalog, finding
from listbuilder.catalog.battlescribe.game import Game
from listbuilder.catalog.layers import Layer
from listbuilder.catalog.loading import is_found_by
from listbuilder.files.reading import read_bytes, require_size
from listbuilder.files.writing import unused_name

Files = dict[PurePosixPath, bytes]
"""The contents of files, by their paths within one folder."""

_NOTICES = ("readme", "license", "licence", "copying")


def pack(catalog: Catalog) -> Files:
    """Returns the catalog's files with its examples and tests. Its main file becomes catalog.toml.

    A base that house rules name by its path is named by its id if that finds it, and is otherwise copied along.
    """
    if isinstance(catalog, Game):
        return {PurePosixPath(name): content for name, content in catalog.files.items()}
    files: Files = {}
    size = 0
    for path in _companions(catalog):
        content = files[_relative(path, catalog.path.parent)] = read_bytes(path, limits.CATALOG_BYTES)
        size += len(content)
        require_size(size, limits.CATALOG_BYTES, str(catalog.path.parent))
    return files | _definitions(catalog.layers, [path.parts[0] for path in files])


def _definitions(layers: Sequence[Layer], taken: Sequence[str]) -> Files:
    """Returns the files of the last catalog among the layers, and of its bases. `taken` are its other files."""
    starts = [number for number, layer in enumerate(layers) if "id" in layer.data]
    main, *included = layers[starts[-1] :]
    folder = Path(main.source.name).parent
    files = {_relative(Path(layer.source.name), folder): layer.source.text.encode() for layer in included}
    changed: dict[str, object] = {}
    if included and (names := list(map(str, files))) != main.data["include"]:
        changed["include"] = names
    if finding.is_path(main.data.get("extends", "")):
        base = layers[starts[-2]]
        reference = base.data["id"]
        if reference == main.data["id"] or not is_found_by(reference, Path(base.source.name)):
            inner = unused_name("base-catalog", "", [*taken, *(path.parts[0] for path in files)])
            files |= {inner / path: content for path, content in _definitions(layers[: starts[-1]], ()).items()}
            reference = f"{inner}/{finding.MAIN_FILE}"
        changed["extends"] = reference
    return files | {PurePosixPath(finding.MAIN_FILE): _with_keys(main.source.text, changed).encode()}


def _with_keys(text: str, values: dict[str, object]) -> str:
    """Sets keys at the top of a TOML file, and keeps its comments."""
    if not values:
        return text
    document = tomlrt.loads(text)
    document.update(values)
    return tomlrt.dumps(document)


def _companions(catalog: Catalog) -> Iterator[Path]:
    """Yields the tests, examples and notices in a catalog's folder. A catalog that is a single file has none."""
    folder = catalog.path.parent
    if catalog.path.name.lower() == finding.MAIN_FILE:
        notices = (path for path in folder.glob("*") if path.stem.lower() in _NOTICES)
        paths = (folder / TESTS_FILE, *tested_files(catalog), *folder.glob("examples/*"), *notices)
        # A link may lead out of the folder, to something that is no part of the catalog.
        yield from (path for path in paths if path.is_file() and path.resolve().is_relative_to(folder.resolve()))


def _relative(path: Path, folder: Path) -> PurePosixPath:
    return PurePosixPath(Path(os.path.relpath(path, folder)).as_posix())
