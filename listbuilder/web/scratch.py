"""Lends a temporary folder to the parts of the engine that work on files. In a browser, that folder is in memory."""

import contextlib
import io
import os
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from listbuilder import limits
from listbuilder.catalog.finding import MAIN_FILE
from listbuilder.files.archives import Archive, member_name
from listbuilder.files.writing import write_atomically
from listbuilder.intake.kinds import suffix_of
from listbuilder.intake.unpacking import UnpackingBudget
from listbuilder.problems import FileError


@contextlib.contextmanager
def folder_with(files: Mapping[str, bytes]) -> Iterator[Path]:
    """Gives a folder that holds the files, whose names may have folders in them. Errors do not mention its path."""
    with tempfile.TemporaryDirectory(prefix="listbuilder-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        try:
            for file, content in files.items():
                write_atomically(folder.joinpath(*_safe_parts(file)), content)
            yield folder
        except FileError as error:
            for source in (problem.source for problem in error.problems if problem.source):
                source.name = source.name.removeprefix(f"{name}{os.sep}").removeprefix(name)
            raise


@contextlib.contextmanager
def catalog_among(files: Mapping[str, bytes]) -> Iterator[Path]:
    """Gives the path by which to load the catalog in the files: its main file, the only file, or their folder."""
    with folder_with(_unzipped(files)) as folder:
        paths = sorted((path for path in folder.rglob("*") if path.is_file()), key=lambda path: len(path.parts))
        main = next((path for path in paths if path.name == MAIN_FILE), None)
        yield main or (paths[0] if len(paths) == 1 else paths[0].parent if paths else folder)


def files_under(folder: Path) -> dict[str, bytes]:
    """Returns the content of each file at any depth, by its path from the folder."""
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def zip_of(files: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def _unzipped(files: Mapping[str, bytes]) -> Mapping[str, bytes]:
    """Unpacks a lone zip that holds a TOML catalog. The engine reads a zip of BattleScribe data as it is."""
    if [suffix_of(name) for name in files] != ["zip"]:
        return files
    ((name, content),) = files.items()
    archive = Archive(content, name)
    members = {path: one for one in archive.members if suffix_of(path := member_name(one)) == "toml"}
    if not any(_safe_parts(path)[-1] == MAIN_FILE for path in members):
        return files
    UnpackingBudget().spend((member.file_size for member in members.values()), name)
    return {path: archive.read(member, limits.CATALOG_BYTES, path) for path, member in members.items()}


def _safe_parts(name: str) -> list[str]:
    """Splits a name from the page into parts that cannot lead out of the folder."""
    parts = name.replace("\\", "/").replace(":", "-").split("/")
    return [part for part in parts if part.strip(". ")] or ["file"]
