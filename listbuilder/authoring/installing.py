"""Installs catalogs in the user's data folder, and removes them from it. Either happens whole or not at all."""

import contextlib
import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from listbuilder import limits
from listbuilder.authoring.battlescribe.faults import file_faults
from listbuilder.authoring.packing import Files, pack
from listbuilder.catalog import Catalog, finding
from listbuilder.catalog.battlescribe.game import Game
from listbuilder.catalog.loading import find_catalog, load_catalog_file, read_header
from listbuilder.files.reading import cause, read_bytes
from listbuilder.files.toml import parse_toml
from listbuilder.files.writing import safe_stem, unused_name, write_atomically
from listbuilder.messages import Message, all_of, either, suggest
from listbuilder.names import fold
from listbuilder.problems import FileError, Problem, Source, file_error

# This file holds a digest of what was installed, which tells later whether the user has changed any of it.
_RECEIPT = ".installed"
_KEPT_FOLDER = "old-catalogs"


class Installed(NamedTuple):
    """A catalog in the data folder, which need not be one that loads."""

    id: str  # If its file cannot be read, this is the name of its file or folder.
    version: str | None
    main_file: Path
    name: str = ""

    @property
    def location(self) -> Path:
        """Its folder, or its file if that stands directly in the folder of catalogs."""
        return self.main_file if self.main_file.parent == finding.user_folder() else self.main_file.parent


class Removal(NamedTuple):
    """A catalog that was removed or replaced."""

    catalog: Installed
    kept_at: Path | None  # It was moved here, and not deleted, as it may hold the user's own work.

    def to_json(self) -> dict[str, Any]:
        return {"id": self.catalog.id, "version": self.catalog.version, "kept_at": self.kept_at and str(self.kept_at)}


class Addition(NamedTuple):
    """What installing a catalog did."""

    catalog: Catalog  # This is the installed copy.
    replaced: Sequence[Removal]
    warnings: Sequence[Problem]
    was_installed: bool = False  # The path led to the installed copy itself, so nothing was done.


def add_catalog(typed_path: str) -> Addition:
    """Checks the catalog at a path and installs it, in place of any with its id. Raises `FileError` if it cannot."""
    source = _main_file_at(typed_path)
    catalog = load_catalog_file(source)
    if finding.is_bundled(source):
        raise _bundled_error(catalog.id)
    old = [one for one in _installed() if one.id == catalog.id]
    if len(old) == 1 and old[0].main_file.samefile(source):
        return Addition(catalog, (), catalog.warnings, was_installed=True)
    files, dependants = pack(catalog), _dependants(old)
    # A damaged or missing file of BattleScribe data stops only the lists that need it.
    faults = [replace(one, severity="warning") for one in file_faults(catalog)] if isinstance(catalog, Game) else []
    with _taken_out(old) as (work, removals):
        folder = finding.user_folder()
        target = folder / unused_name(safe_stem(catalog.id), "", _names_in(folder))
        _write_folder(work / "new", files)
        (work / "new").rename(target)
        try:
            installed = load_catalog_file(find_catalog(catalog.id, None))
        except BaseException:
            target.rename(work / "new")
            raise
    return Addition(installed, removals, [*faults, *installed.warnings, *filter(None, map(_breakage, dependants))])


def remove_catalog(typed_id: str) -> list[Removal]:
    """Removes an installed catalog by id or name. Raises `FileError` if there is none, or house rules extend it."""
    installed = list(_installed())
    found = [one for one in installed if one.id == typed_id] or [
        one for one in installed if fold(one.id) == fold(typed_id)
    ]
    named = [one for one in installed if fold(one.name) and fold(one.name) == fold(typed_id)]
    if not found and len(named) > 1:
        advice = Message("write its id: {ids}", ids=either(f'"{one.id}"' for one in named))
        raise FileError(
            Problem("name-clash", Message('several catalogs are called "{name}"', name=typed_id), advice=advice)
        )
    if not (found := found or named):
        if any(fold(path.parent.name) == fold(typed_id) for path in finding.bundled_files()):
            raise _bundled_error(typed_id)
        hint = suggest(typed_id, [one.id for one in installed]) if installed else None
        message = Message('no catalog with the id "{id}" is installed', id=typed_id)
        raise FileError(Problem("unknown-catalog", message, advice=hint))
    if dependants := _dependants(found):
        ids = all_of(one.id for one in dependants)
        message = Message('"{id}" cannot be removed, as it is the base of {others}', id=found[0].id, others=ids)
        raise FileError(Problem("cannot-write", message, advice=Message("remove {others} first", others=ids)))
    with _taken_out(found) as (_, removals):
        return removals


def _main_file_at(typed: str) -> Path:
    """Finds a catalog's main file from a path as typed. Windows leaves a quote at the end of "C:\\games\\"."""
    for path in (Path(typed), finding.path_from(Path(), typed.strip().strip('"'))):
        if found := finding.main_file(path):
            return found
    advice = Message(
        "give its .toml file, the folder of its {file}, or the folder or zip of BattleScribe data",
        file=finding.MAIN_FILE,
    )
    raise FileError(Problem("unknown-catalog", Message('there is no catalog at "{path}"', path=typed), advice=advice))


def _bundled_error(id: str) -> FileError:
    message = Message('"{id}" comes with the program, so it cannot be added or removed', id=id)
    return FileError(Problem("name-clash", message))


def _installed() -> Iterator[Installed]:
    """Yields the catalogs in the data folder. A file there with no id is a part of another, and is left out."""
    for path in finding.user_files():
        try:
            data = (
                parse_toml(read_bytes(path, limits.CATALOG_BYTES), str(path))[0]
                if finding.is_toml_catalog(path)
                else read_header(path).data
            )
        except FileError:
            yield Installed(path.stem if path.parent == finding.user_folder() else path.parent.name, None, path)
            continue
        if "id" in data:
            name = data["name"] if isinstance(data.get("name"), str) else ""
            yield Installed(str(data["id"]).strip(), str(data.get("version", "")) or None, path, name)


def _dependants(bases: Sequence[Installed]) -> list[Installed]:
    """Returns the other installed catalogs that load now, and extend one of these."""
    base_files, found = {base.main_file.resolve() for base in bases}, []
    for other in _installed() if bases else ():
        with contextlib.suppress(FileError):
            layers = () if other in bases else load_catalog_file(other.main_file).layers
            if any(Path(layer.source.name).resolve() in base_files for layer in layers):
                found.append(other)
    return found


def _breakage(dependant: Installed) -> Problem | None:
    """Returns a warning if house rules no longer load."""
    try:
        load_catalog_file(dependant.main_file)
    except FileError as error:
        return unusable_warning(dependant.main_file, error)
    return None


def unusable_warning(main_file: Path, error: FileError) -> Problem:
    """Turns the error from loading an installed catalog into a warning, so that it does not stop other work."""
    first = error.problems[0]
    message = Message("this catalog cannot be used: {cause}", cause=first.wording)
    advice = Message('run catalog lint "{path}"', path=str(main_file))
    return Problem(first.code, message, "warning", advice, source=Source(str(main_file)))


@contextlib.contextmanager
def _taken_out(catalogs: Sequence[Installed]) -> Iterator[tuple[Path, list[Removal]]]:
    """Moves catalogs out of sight, and puts them back if the block fails. It gives a folder to work in.

    The list that it gives is filled in once the block has succeeded.
    """
    folder, removals = finding.user_folder(), list[Removal]()
    moved: dict[Path, Installed] = {}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # This is on the same drive, so that each move is one step, and catalogs within it are too deep to be found.
        work = Path(tempfile.mkdtemp(prefix=".work-", dir=folder))
        try:
            for number, catalog in enumerate(catalogs):
                moved[catalog.location.rename(work / f"old-{number}")] = catalog
            yield work, removals
        except BaseException:
            for path, catalog in moved.items():
                path.rename(catalog.location)
            shutil.rmtree(work, ignore_errors=True)
            raise
    except OSError as error:
        advice = Message("choose another folder, free some space, or close the program that has the file open")
        message = Message("the file cannot be written: {cause}", cause=cause(error))
        raise file_error("cannot-write", str(folder), message, advice) from None
    removals += [Removal(catalog, _keep_if_changed(path, catalog)) for path, catalog in moved.items()]
    if not any(removal.kept_at and removal.kept_at.parent == work for removal in removals):
        shutil.rmtree(work, ignore_errors=True)


def _keep_if_changed(path: Path, catalog: Installed) -> Path | None:
    """Moves a catalog that was put there or changed by hand to where it is safe, and returns that path."""
    with contextlib.suppress(OSError):
        if path.is_symlink() or (path / _RECEIPT).read_bytes() == _digest(path):
            return None
    try:
        folder, name = finding.data_folder() / _KEPT_FOLDER, catalog.location
        folder.mkdir(exist_ok=True)
        return path.rename(folder / unused_name(name.stem, name.suffix, _names_in(folder)))
    except OSError:
        return path


def _names_in(folder: Path) -> list[str]:
    return [path.name for path in folder.iterdir()]


def _write_folder(folder: Path, files: Files) -> None:
    for path, content in files.items():
        write_atomically(folder / path, content)
    write_atomically(folder / _RECEIPT, _digest(folder))


def _digest(folder: Path) -> bytes:
    """Sums up the names and the contents of the files in a folder, apart from its receipt."""
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*")):
        if path.is_file() and path != folder / _RECEIPT:
            digest.update(os.fsencode(path.relative_to(folder).as_posix()) + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest().encode()
