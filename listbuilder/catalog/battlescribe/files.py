"""Finds the files of one game: in a folder, in a zip, or beside its game system."""

import os
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from listbuilder import limits
from listbuilder.catalog.battlescribe import elements
from listbuilder.catalog.battlescribe.elements import DataElement
from listbuilder.catalog.finding import DATA_SUFFIXES
from listbuilder.files.archives import Archive, member_name
from listbuilder.files.reading import read_bytes, require_size
from listbuilder.messages import Message, all_of, either
from listbuilder.numbers import Number, parse_number
from listbuilder.problems import FileError, Problem, file_error

# Only New Recruit writes these, so a file that has one was made to be read by New Recruit's rules.
_EXTENSIONS = (
    re.compile(rb"<(?:localConditionGroup|forceEntryLink|association)[ >]"),
    re.compile(rb"<modifier [^>]*(?:affects=|scope=|join=|\"(?:error|warning|annotation)\")"),
    re.compile(rb' type="(?:multiply|divide|modulo|power|floor|ceil|replace|prepend|exactly|always|never|count)"'),
)
_UNSHARED = (
    "selectionEntries",
    "selectionEntryGroups",
    "forceEntries",
    "profiles",
    "rules",
    "infoGroups",
    "associations",
)
_DEFINING = (*_UNSHARED, *(f"shared{wrapper[0].upper()}{wrapper[1:]}" for wrapper in _UNSHARED))
_NAMED = frozenset((*_DEFINING, "entryLinks", "forceEntryLinks", "categoryEntries", "categoryLinks", "costTypes"))
_UPDATE = Message("download the game's current data, or open and save it in BattleScribe's Data Editor 2.03")


class DataFile:
    """A game system or a catalogue. It is parsed only when a list needs it."""

    def __init__(self, name: str, content: bytes) -> None:
        self.name = name
        self.content = content
        self.kind, self.header = elements.peek(content, name)
        self.id = self.header.get("id")
        self.title = self.header.get("name").strip() or self.id
        self.revision = self.header.get("revision")

    @cached_property
    def root(self) -> DataElement:
        elements.require_version(self.header, self.name, _UPDATE)
        return elements.parse(self.content, self.name).element

    @cached_property
    def is_readable(self) -> bool:
        """One file that is damaged or too old stops only the lists that need it, and `root` tells them why."""
        try:
            return bool(self.root)
        except FileError:
            return False

    def outline(self, wrapper: str) -> Sequence[DataElement]:
        """Returns the root's children in one of `elements.OUTLINE`, without parsing more of the file than it must."""
        if self.is_json:
            return self.header.children(wrapper)
        end = self._ascii.rfind(f"{wrapper}>".encode())
        if end < 0:
            return ()
        if self._ascii is not self.content or end > len(self.content) // 4:  # A list may need the whole file anyway.
            return self.root.children(wrapper) if self.is_readable else ()
        try:
            return elements.parse_start(self.content[:end], self.name).children(wrapper)
        except FileError:  # `root` raises it again for a list that needs this file.
            return ()

    @cached_property
    def shared(self) -> dict[str, DataElement]:
        """The definitions at its top level, by id. Nearly every link leads to one of these."""
        return {one.get("id"): one for wrapper in _DEFINING for one in self.root.children(wrapper)}

    def nested(self, id: str) -> DataElement | None:
        """Returns the element with this id at any depth. Only a file that mentions the id is searched."""
        return self._by_id.get(id) if self.may_have(id) else None

    @cached_property
    def _by_id(self) -> dict[str, DataElement]:
        return {one.get("id"): one for one in self.root.walk(_NAMED)}

    def may_have(self, words: str) -> bool:
        """Looks for words in the bytes, which is far quicker than parsing. Escapes would hide some."""
        return not words.isascii() or any(sign in words for sign in "&<>\"'\\/") or words.encode() in self._ascii

    @cached_property
    def _ascii(self) -> bytes:
        """The content, with each ASCII letter as one byte even in UTF-16."""
        return self.content.replace(b"\0", b"") if b"\0" in self.content[:4] else self.content

    @cached_property
    def is_json(self) -> bool:
        return elements.is_json(self.content)

    @cached_property
    def has_extensions(self) -> bool:
        return self.is_json or any(mark.search(self._ascii) for mark in _EXTENSIONS)


class GameFiles(NamedTuple):
    system: DataFile
    catalogues: dict[str, DataFile]  # They are in the order of their names.
    unreadable: list[Problem]  # One such file need not stop the lists that do not use it.


def read_game_files(path: Path) -> GameFiles:
    """Reads a folder or a zip of one game, or the game of one file among those beside it. Raises `FileError`."""
    is_single = path.suffix.lower() in DATA_SUFFIXES and not os.path.isdir(path)
    named = read_file(path) if is_single else None
    files: list[DataFile] = []
    unreadable: list[Problem] = []
    size = count = 0
    for name, content in _contents(path.parent if is_single else path, is_deep=not is_single):
        try:
            file = _data_file(name, content)
        except FileError as error:
            unreadable += error.problems
            continue
        if file.kind in ("gameSystem", "catalogue"):
            files.append(file)
            size, count = size + len(file.content), count + elements.element_count(file.content)
            require_size(size, limits.DATA_BYTES, str(path))
            elements.require_few_elements(count, limits.DATA_ELEMENTS, str(path))
    # BattleScribe keeps old copies beside the current ones, so the highest revision of each file is taken.
    latest = {(file.kind, file.id): file for file in sorted(files, key=_revision)}
    system = named if named and named.kind == "gameSystem" else _system(path, latest, named, unreadable)
    system.root  # noqa: B018 - Every list needs it, so a fault in it is raised now.
    own = (file for file in latest.values() if file.header.get("gameSystemId") == system.id)
    return GameFiles(system, {file.id: file for file in sorted(own, key=lambda file: file.title)}, unreadable)


def read_file(path: Path) -> DataFile:
    return _data_file(str(path), read_bytes(path, limits.DATA_FILE_BYTES))


def _data_file(name: str, content: bytes) -> DataFile:
    return DataFile(name, elements.unzipped(content, name, limits.DATA_FILE_BYTES))


def _revision(file: DataFile) -> Number:
    return parse_number(file.revision) or 0


def _system(
    path: Path, files: dict[tuple[str, str], DataFile], catalogue: DataFile | None, unreadable: list[Problem]
) -> DataFile:
    wanted = catalogue and catalogue.header.get("gameSystemId")
    systems = [file for (kind, id), file in files.items() if kind == "gameSystem" and wanted in (None, id)]
    if len(systems) > 1:
        message = Message("this holds several games: {games}", games=all_of(file.title for file in systems))
        names = either(f'"{os.path.relpath(file.name, path)}"' for file in systems)
        advice = Message("unpack it if it is a zip, and give the file of one game: {files}", files=names)
        raise file_error("unknown-catalog", str(path), message, advice)
    if not systems:
        if unreadable:
            raise FileError(*unreadable)
        message = Message("there is no game system here")
        advice = Message("put the game's .gst file beside its .cat files, or give the whole download")
        raise file_error("unknown-catalog", str(path), message, advice)
    return systems[0]


def _contents(path: Path, is_deep: bool) -> Iterator[tuple[str, bytes]]:
    """Yields the name and the bytes of each file that may be data, from a folder or a zip."""
    if os.path.isdir(path):
        found = (file for pattern in ("*", "*/*", "*/*/*")[: 3 if is_deep else 1] for file in path.glob(pattern))
        paths = sorted(file for file in found if _may_be_data(file.relative_to(path).as_posix()) and file.is_file())
        _require_few(len(paths), path)
        require_size(sum(file.stat().st_size for file in paths), limits.DATA_BYTES, str(path))
        yield from ((str(file), read_bytes(file, limits.DATA_FILE_BYTES)) for file in paths)
        return
    archive = Archive(read_bytes(path, limits.DATA_BYTES), str(path))
    members = [member for member in archive.members if _may_be_data(member_name(member))]
    _require_few(len(members), path)
    require_size(sum(member.file_size for member in members), limits.DATA_BYTES, str(path))
    for member in members:
        name = f"{path}/{member_name(member)}"
        yield name, archive.read(member, limits.DATA_FILE_BYTES, name)


def _may_be_data(name: str) -> bool:
    path = PurePosixPath(name)
    return path.suffix.lower() in DATA_SUFFIXES and not any(part.startswith((".", "__MACOSX")) for part in path.parts)


def _require_few(count: int, path: Path) -> None:
    if count > limits.DATA_FILES:
        message = Message("it holds more than the limit of {limit:,} files", limit=limits.DATA_FILES)
        raise file_error("too-large", str(path), message)
