"""Reads the XML parts of a Word, Excel or OpenDocument file, which is a zip, and refuses one that passes a limit."""

import posixpath
from typing import NamedTuple, NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from listbuilder import limits
from listbuilder.files.archives import Archive, damaged
from listbuilder.intake.kinds import OLD_OFFICE_MARK
from listbuilder.intake.unpacking import require_unpacked_size
from listbuilder.messages import Message
from listbuilder.problems import file_error

_BEFORE_FIRST_TAG = b"\xef\xbb\xbf\xfe\xff\0 \t\r\n"  # A byte order mark and white space may come first.


class Relation(NamedTuple):
    """A reference from one part of a Word or Excel file to another."""

    kind: str  # This is a word such as "worksheet" or "header".
    part: str  # This is the path within the zip.


class Package:
    """The parts of one file. Tags and attributes lose their namespaces, which differ from one program to another."""

    def __init__(self, content: bytes, name: str) -> None:
        self._name = name
        if content.startswith(OLD_OFFICE_MARK):
            message = Message("the file has a password, or is in an old Office format")
            advice = Message("ask the player to save it again, with no password, as .docx or .xlsx")
            raise file_error("damaged-file", name, message, advice)
        self._archive = Archive(content, name)
        self._parts = {member.filename.replace("\\", "/").lower(): member for member in self._archive.members}
        if len(self._parts) < len(self._archive.members):  # Word might show one of the two, and we read the other.
            raise damaged(name)
        self._trees: dict[str, Element] = {}
        self._bytes_left = limits.TEXT_BYTES
        self._elements_left = limits.XML_ELEMENTS
        self._depth = 0

    def check_all_parts(self) -> None:
        """Checks the whole zip against the limits, so that a library may then read any part of it."""
        size = sum(member.file_size for member in self._parts.values())
        require_unpacked_size(size, limits.UNPACKED_BYTES, self._name)
        for part, member in self._parts.items():
            content = self._archive.read(member, member.file_size, self._name)
            if content.lstrip(_BEFORE_FIRST_TAG).startswith(b"<") and not part.endswith((".svg", ".rdf")):
                self.tree(part)

    def main_part(self, usual: str) -> str:
        """Returns the path of the document or workbook itself, or `usual` if the file does not say."""
        return next((part for kind, part in self.relations("").values() if kind == "officeDocument"), usual)

    def relations(self, part: str) -> dict[str, Relation]:
        """Returns the parts that this one refers to, by their ids."""
        folder, file = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{file}.rels")
        return {
            item.get("Id", ""): Relation(
                item.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join(folder, item.get("Target", ""))).lstrip("/"),
            )
            for item in (self.tree(listing) if listing.lower() in self._parts else ())
        }

    def related(self, part: str, kind: str) -> Element:
        """Returns the XML of the first part of this kind that `part` refers to, or else an empty element."""
        found = (self.tree(other.part) for other in self.relations(part).values() if other.kind == kind)
        return next(found, Element(kind))

    def tree(self, part: str) -> Element:
        """Returns the XML of a part. Each is parsed, and counted against the limits, only once."""
        if part.lower() not in self._trees:
            self._trees[part.lower()] = self._parse(part)
        return self._trees[part.lower()]

    def _parse(self, part: str) -> Element:
        member = self._parts.get(part.lower())
        if member is None:
            raise damaged(self._name)
        self._bytes_left -= member.file_size
        if self._bytes_left < 0:
            most = limits.TEXT_BYTES // limits.MEGABYTE
            self._refuse(Message("its text is larger than the limit of {limit} MB", limit=most))
        xml = self._archive.read(member, member.file_size, self._name)
        if xml.count(b"=") > limits.XML_ATTRIBUTES:  # expat builds all of a tag's attributes before it reports any.
            most = limits.XML_ATTRIBUTES
            self._refuse(Message("it has more than the limit of {limit:,} XML attributes", limit=most))
        self._builder = TreeBuilder()
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._builder.data
        parser.StartDoctypeDeclHandler = self._refuse_declarations
        try:
            parser.Parse(xml, True)
        except (expat.ExpatError, LookupError, ValueError):  # The last two are for encodings that expat lacks.
            raise damaged(self._name) from None
        return self._builder.close()

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._elements_left -= 1
        self._depth += 1
        if self._elements_left < 0:
            self._refuse(Message("it has more than the limit of {limit:,} XML elements", limit=limits.XML_ELEMENTS))
        if self._depth > limits.XML_DEPTH:
            self._refuse(Message("it nests deeper than the limit of {limit} levels", limit=limits.XML_DEPTH))
        self._builder.start(_without_prefix(tag), {_without_prefix(key): value for key, value in attributes.items()})

    def _end(self, tag: str) -> None:
        self._depth -= 1
        self._builder.end(_without_prefix(tag))

    def _refuse_declarations(self, _name: str, _system: str | None, _public: str | None, has_subset: bool) -> None:
        """Refuses a document type with declarations of its own, as entities can grow without end."""
        if has_subset:
            raise damaged(self._name)

    def _refuse(self, message: Message) -> NoReturn:
        raise file_error("too-large", self._name, message)


def all_text_in(holder: Element) -> str:
    """Returns all the text within an element of a Word or Excel file, with a line for each paragraph."""
    pieces = ("\n" if node.tag == "p" else node.text for node in holder.iter() if node.tag in ("p", "t", "delText"))
    return "".join(filter(None, pieces)).strip()


def _without_prefix(name: str) -> str:
    return name.rpartition(":")[2]
