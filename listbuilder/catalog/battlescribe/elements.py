"""Parses BattleScribe's XML and New Recruit's JSON into one kind of tree. Data and rosters share it."""

import json
from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any, NamedTuple
from xml.etree import ElementTree
from xml.parsers import expat

from listbuilder import limits
from listbuilder.files.archives import Archive, damaged
from listbuilder.messages import Message, Wording
from listbuilder.problems import FileError, Place, Problem, Source, Span, file_error

_BEFORE_FIRST_SIGN = b"\xef\xbb\xbf\xfe\xff\0 \t\r\n"  # A byte order mark and white space may come first.
_SUPPORTED_VERSIONS = ("2.02", "2.03")
_HEADER = ("id", "name", "revision", "battleScribeVersion", "gameSystemId", "library", "authorName")
OUTLINE = ("costTypes", "categoryEntries")  # These wrappers are needed of every file, and not only of a list's own.


class DataElement(ABC):
    """An element of either format. Its children stand in plural wrappers, such as `constraints`."""

    __slots__ = ()

    @abstractmethod
    def get(self, key: str, default: str = "") -> str:
        """Returns an attribute as XML would spell it."""

    @abstractmethod
    def children(self, wrapper: str) -> Sequence["DataElement"]:
        """Returns the elements in a wrapper. Each call returns the same objects, so they can serve as keys."""

    @abstractmethod
    def wrappers(self) -> Collection[str]:
        """Returns the names of its wrappers that hold something."""

    @abstractmethod
    def text(self, child: str = "") -> str:
        """Returns its own text, or that of a child such as `description`."""

    def flag(self, key: str, default: bool = False) -> bool:
        value = self.get(key)
        return value.lower() in ("true", "1") if value else default

    def walk(self, wrappers: Collection[str]) -> Sequence["DataElement"]:
        """Returns each element that can be reached through these wrappers, the outermost first."""
        found: list[DataElement] = [self]
        for element in found:  # The list grows as children are found.
            for wrapper in element.wrappers():
                if wrapper in wrappers:
                    found += element.children(wrapper)
        return found[1:]


class _XmlElement(DataElement):
    __slots__ = ("_children", "_xml")

    def __init__(self, xml: ElementTree.Element) -> None:
        self._xml = xml
        self._children: dict[str, list[DataElement]] | None = None

    def get(self, key: str, default: str = "") -> str:
        return self._xml.get(key, default)

    def children(self, wrapper: str) -> Sequence[DataElement]:
        return self._by_wrapper().get(wrapper, ())

    def wrappers(self) -> Collection[str]:
        return self._by_wrapper().keys()

    def text(self, child: str = "") -> str:
        return (self._xml.findtext("{*}" + child) if child else self._xml.text) or ""

    def _by_wrapper(self) -> dict[str, list[DataElement]]:
        if self._children is None:
            self._children = {}
            for wrapper in filter(len, self._xml):
                self._children.setdefault(wrapper.tag.rpartition("}")[2], []).extend(map(_XmlElement, wrapper))
        return self._children


class _JsonElement(DataElement):
    __slots__ = ("_children", "_data")

    def __init__(self, data: dict[str, Any]) -> None:
        self._data = data
        self._children: dict[str, list[DataElement]] = {}

    def get(self, key: str, default: str = "") -> str:
        value = self._data.get(key)
        return value if isinstance(value, str) else default if value is None else str(value).lower()

    def children(self, wrapper: str) -> Sequence[DataElement]:
        items = self._data.get(wrapper)
        if not isinstance(items, list):
            return ()
        if wrapper not in self._children:
            self._children[wrapper] = [_JsonElement(item) for item in items if isinstance(item, dict)]
        return self._children[wrapper]

    def wrappers(self) -> Collection[str]:
        return [key for key, value in self._data.items() if value and isinstance(value, list)]

    def text(self, child: str = "") -> str:
        return self.get(child or "$text")


class Root(NamedTuple):
    kind: str  # This is "gameSystem", "catalogue" or "roster" in a file that we can use.
    element: DataElement


def unzipped(content: bytes, name: str, most: int) -> bytes:
    """Returns the one file in a .gstz, .catz or .rosz. Other content is returned as it is, whatever its name says."""
    if not content.startswith(b"PK"):
        return content
    archive = Archive(content, name)
    members = [member for member in archive.members if not member.filename.startswith("__MACOSX/")]
    if len(members) != 1:
        raise damaged(name)
    return archive.read(members[0], most, name)


def is_json(content: bytes) -> bool:
    return content[:1000].lstrip(_BEFORE_FIRST_SIGN).startswith((b"{", b"["))


def element_count(content: bytes) -> int:
    """Returns at least the number of elements, without parsing. A tree takes memory in proportion to it."""
    if is_json(content):  # Three plain values take as much as an element.
        return content.count(b"{") + content.count(b"[") + content.count(b",") // 3
    return content.count(b"<") + content.count(b"=") // 4  # So do four attributes.


def require_few_elements(count: int, most: int, name: str) -> None:
    if count > most:
        message = Message("it has more than the limit of {limit:,} XML elements", limit=most)
        raise file_error("too-large", name, message)


def parse(content: bytes, name: str, most: int = limits.DATA_ELEMENTS) -> Root:
    """Parses a whole file. Raises `FileError` with the line and the cause if it is damaged."""
    require_few_elements(element_count(content), most, name)
    if is_json(content):
        kind, data = _json_root(content, name)
        return Root(kind, _JsonElement(data))
    kind = peek(content, name).kind
    try:
        return Root(kind, _XmlElement(ElementTree.fromstring(content)))
    except ElementTree.ParseError as error:
        raise _syntax_error(content, name, error.position[0], expat.ErrorString(error.code)) from None


def parse_start(content: bytes, name: str) -> DataElement:
    """Returns the root, with what it holds so far, from the first part of XML that `peek` has accepted."""
    builder = ElementTree.TreeBuilder()
    holder = builder.start("file", {})  # The builder gives no root for XML that is cut short, but it fills this.
    try:
        ElementTree.XMLParser(target=builder).feed(content)
    except ElementTree.ParseError as error:
        raise _syntax_error(content, name, error.position[0], expat.ErrorString(error.code)) from None
    return _XmlElement(holder[0] if len(holder) else holder)


def peek(content: bytes, name: str) -> Root:
    """Returns the root with its attributes, which for XML takes no longer than reading its first tag.

    JSON has to be parsed whole, so its root keeps the wrappers in `OUTLINE` too.
    """
    if is_json(content):
        require_few_elements(element_count(content), limits.DATA_ELEMENTS, name)
        kind, data = _json_root(content, name)
        return Root(kind, _JsonElement({key: data.get(key) for key in (*_HEADER, *OUTLINE)}))
    found: list[Root] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        found.append(Root(tag.rpartition(":")[2], _JsonElement(attributes)))
        raise StopIteration

    def refuse_declarations(*_: object) -> None:
        """Refuses a document type, which neither program writes, as its entities could grow without end."""
        raise file_error("damaged-file", name, Message("the file declares XML entities, which are not read"))

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.StartDoctypeDeclHandler = start, refuse_declarations
    try:
        with suppress(StopIteration):
            parser.Parse(content, True)
    except (expat.ExpatError, LookupError, ValueError):  # The last two are for encodings that expat lacks.
        raise _syntax_error(content, name, parser.ErrorLineNumber, expat.ErrorString(parser.ErrorCode)) from None
    return found[0]


def require_version(root: DataElement, name: str, advice: Wording) -> None:
    """Refuses a file of a BattleScribe version whose files have another shape. New Recruit may state none."""
    version = root.get("battleScribeVersion").strip()
    if version and version[:4] not in _SUPPORTED_VERSIONS:
        message = Message("this file is for BattleScribe {version}; only 2.02 and 2.03 are read", version=version)
        raise file_error("unknown-format", name, message, advice)


def _json_root(content: bytes, name: str) -> tuple[str, dict[str, Any]]:
    try:
        data = json.loads(content)
    except json.JSONDecodeError as error:
        raise _syntax_error(content, name, error.lineno, error.msg) from None
    except (ValueError, RecursionError):
        raise damaged(name) from None
    for kind in ("gameSystem", "catalogue", "roster") if isinstance(data, dict) else ():
        if isinstance(data.get(kind), dict):
            return kind, data[kind]
    return "", {}


def decoded(content: bytes) -> str:
    """Returns a file's text for showing its lines."""
    return content.decode("utf-16" if content.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig", "replace")


def _syntax_error(content: bytes, name: str, line: int, cause: str | None) -> FileError:
    source = Source(name, decoded(content), lambda text: {("syntax",): Span(min(line, text.count("\n") + 1), 0, 0)})
    message = Message("the file is damaged or cut short on line {line} ({cause})", line=line, cause=cause or "?")
    advice = Message("download or export it again")
    return FileError(Problem("damaged-file", message, advice=advice, places=(Place(("syntax",)),), source=source))
