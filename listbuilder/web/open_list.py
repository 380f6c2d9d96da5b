"""A list that a tab has open. Every edit is stored at once, and never over what something else has stored."""

from dataclasses import replace
from pathlib import Path

from listbuilder.formats.toml_reader import read_toml
from listbuilder.formats.toml_writer import write_toml
from listbuilder.messages import Message, Wording
from listbuilder.problems import FileError, file_error
from listbuilder.roster import Roster
from listbuilder.storage.document import Document, ListFile
from listbuilder.validator import Report
from listbuilder.web.folder_store import Conflict
from listbuilder.web.library import Library, ListRules


class OpenList:
    def __init__(self, library: Library, key: str, language: str, roster: Roster, file: ListFile) -> None:
        """`file.on_disk` is what the store holds under the key, and is None for a list that it does not hold yet."""
        self.key = key
        self.failure: FileError | None = None  # The latest edit could not be stored, for this reason.
        self._library = library
        self._revision = library.revision
        self._rules = ListRules(library)
        self._rules.follow(roster, language)
        self._rules.collection = library.collection_for(self._rules.catalog_for(roster, file.folder))
        self.document = Document(roster, self._rules, file, is_saved=file.on_disk is not None)
        self.history = self.document.history

    @classmethod
    def stored(cls, library: Library, key: str, language: str) -> "OpenList":
        """Opens a list of the store. Raises `FileError` if it or its catalog cannot be read."""
        if (content := library.store.read("lists", key)) is None:
            raise file_error("cannot-read", key, Message("there is no such file"))
        roster = read_toml(content, key)
        file = ListFile(None, content, _worth_keeping(content, roster), library.store.folder_of(key), Path(key).stem)
        return cls(library, key, language, roster, file)

    @classmethod
    def new(cls, library: Library, roster: Roster, language: str, stem: str, toml: bytes | None) -> "OpenList":
        """Gives a list an unused key. `toml` is the file that it was read from, whose comments are kept."""
        file = ListFile(original=toml and _worth_keeping(toml, roster), stem=stem)
        return cls(library, library.unused_key(file.title(roster, language)), language, roster, file)

    @property
    def report(self) -> Report:
        return self.history.report

    @property
    def title(self) -> str:
        return replace(self.document.file, path=None).title(self.report.roster, self.report.language)

    @property
    def is_new(self) -> bool:
        """Whether the store has never held it."""
        return self.document.file.on_disk is None

    def is_outdated(self) -> bool:
        """Tells whether something else has changed or deleted the stored list. Unsaved changes are never outdated."""
        try:
            return not self.failure and self._library.store.read("lists", self.key) != self.document.file.on_disk
        except FileError:
            return True

    def follow_rules(self, language: str) -> None:
        """Checks the list again if the language, the rules or the collection has changed."""
        rules, collection = self._rules, self._library.collection_for(self.report.catalog)
        if (self._revision, rules.language, rules.collection) != (self._library.revision, language, collection):
            rules.follow(self.report.roster, language)
            rules.collection = collection
            self.history.check_again()
            self._revision = self._library.revision

    def save(self) -> Wording | None:
        """Stores any change, and returns what the player should know of that. A failure is kept in `failure`."""
        self.failure = None
        try:
            try:
                return self._write() if self.document.is_changed else None
            except Conflict:
                self.key, self.document.file.on_disk = self._library.unused_key(self.title), None
                self._write()
                return Message("The list was changed elsewhere at the same time, so this version is kept as a copy.")
        except FileError as error:
            self.failure = error
            return None

    def _write(self) -> Wording | None:
        store, expected = self._library.store, self.document.file.on_disk
        path = (store.folder_of(self.key) or Path()) / self.key
        return self.document.save(path, lambda _, content: store.write("lists", self.key, content, expected))


def _worth_keeping(content: bytes, roster: Roster) -> bytes | None:
    """Returns a file unless it is just as it would be written anew, which is much quicker than updating it."""
    return None if content == write_toml(roster).encode() else content
