"""The XML parts of a Word or Excel file, read within limits."""

import posixpath
from typing import NamedTuple, NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from listbuilder import limits
from listbuilder.intake.archives import Archive, damaged, require_unpacked_size
from listbuilder.limits import MEGABYTE
from listbuilder.problems import file_error


class Relation(NamedTuple):
    kind: str  # Such as "worksheet" or "header".
    part: str


class Package:
    """Tags and attributes lose their namespaces, which differ from one program to another."""

    def __init__(self, content: bytes, name: str) -> None:
        self.name = name
        self._archive = Archive(content, name)
        self._parts = {member.filename.replace("\\", "/").lower(): member for member in self._archive.members}
        if len(self._parts) < len(self._archive.members):  # Word might show one of the two, and we read the other.
            raise damaged(name)
        self._bytes_left = limits.TEXT_BYTES
        self._elements_left = limits.XML_ELEMENTS
        self._depth = 0
        self._trees: dict[str, Element] = {}

    def check_unread_parts(self) -> None:
        """Checks the rest of the zip against the limits, so that a library may then read any part of it."""
        require_unpacked_size(
            sum(member.file_size for member in self._parts.values()), limits.UNPACKED_BYTES, self.name
        )
        for part, member in self._parts.items():
            start = self._archive.read(member, member.file_size, self.name)[:100]
            if start.lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n").startswith(b"<"):
                self.tree(part)

    def main_part(self, usual: str) -> str:
        return next((part for kind, part in self.relations("").values() if kind == "officeDocument"), usual)

    def relations(self, part: str) -> dict[str, Relation]:
        """The parts that this one refers to, by their ids."""
        folder, file = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{file}.rels")
        return {
            item.get("Id", ""): Relation(
                item.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join(folder, item.get("Target", ""))).lstrip("/"),
            )
            for item in (self.tree(listing) if listing.lower() in self._parts else ())
        }

    def tree(self, part: str) -> Element:
        if part.lower() not in self._trees:
            self._trees[part.lower()] = self._parse(part)
        return self._trees[part.lower()]

    def _parse(self, part: str) -> Element:
        member = self._parts.get(part.lower())
        if member is None:
            raise damaged(self.name)
        self._bytes_left -= member.file_size
        if self._bytes_left < 0:
            self._refuse(f"unpacked, its text is larger than the limit of {limits.TEXT_BYTES / MEGABYTE:g} MB")
        xml = self._archive.read(member, member.file_size, self.name)
        if xml.count(b"=") > limits.XML_ATTRIBUTES:  # expat builds all of one tag's before it tells of them.
            self._refuse(f"it has more than the limit of {limits.XML_ATTRIBUTES:,} XML attributes")
        self._builder = TreeBuilder()
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._builder.data
        parser.StartDoctypeDeclHandler = self._refuse_doctype
        try:
            parser.Parse(xml, True)
        except (expat.ExpatError, LookupError, ValueError):  # The last two are for encodings that expat lacks.
            raise damaged(self.name) from None
        return self._builder.close()

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._elements_left -= 1
        self._depth += 1
        if self._elements_left < 0:
            self._refuse(f"it has more than the limit of {limits.XML_ELEMENTS:,} XML elements")
        if self._depth > limits.XML_DEPTH:
            self._refuse(f"it nests deeper than the limit of {limits.XML_DEPTH} levels")
        self._builder.start(_local(tag), {_local(key): value for key, value in attributes.items()})

    def _end(self, tag: str) -> None:
        self._depth -= 1
        self._builder.end(_local(tag))

    def _refuse_doctype(self, *_: object) -> NoReturn:
        """Office writes none, and the entities that one declares can grow without end."""
        raise damaged(self.name)

    def _refuse(self, message: str) -> NoReturn:
        raise file_error("too-large", self.name, message)


def text_of(holder: Element) -> str:
    """A line for each paragraph."""
    pieces = ("\n" if node.tag == "p" else node.text for node in holder.iter() if node.tag in ("p", "t", "delText"))
    return "".join(filter(None, pieces)).strip()


def _local(name: str) -> str:
    return name.rpartition(":")[2]
