"""From the paths that an organiser gives to every submission in them, checked.

Whatever is met becomes a submission or is named in `skipped`. Only the litter of operating systems goes unmentioned.
"""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from listbuilder import limits
from listbuilder.events import sorting
from listbuilder.events.entrants import Entrants
from listbuilder.events.submission import Origin, Submission
from listbuilder.files.decoding import clean_line, clean_text
from listbuilder.files.reading import read_bytes, require_size
from listbuilder.formats.toml_reader import read_toml
from listbuilder.intake.kinds import ASK_FOR_TEXT, kind_of, size_limit, suffix_of
from listbuilder.intake.opening import CheckSettings, parse_lists
from listbuilder.limits import LIST_PROBLEMS
from listbuilder.problems import FileError, Problem, file_error
from listbuilder.roster import Roster

if TYPE_CHECKING:
    from listbuilder.events.event import Event
    from listbuilder.events.unpacking import Unpacker

STANDARD_INPUT = "<stdin>"

_PLAYER_LINE = re.compile(r"""(?im)^[ \t]*player[ \t]*=[ \t]*["'“„]([^"“”\n]{1,200})["'“”]""")
_CATALOG_ID = re.compile(rb"(?m)^id *=")


class Skipped(NamedTuple):
    name: str
    reason: str


class Intake:
    def __init__(
        self,
        settings: CheckSettings,
        event: "Event | None" = None,
        player_column: str | None = None,
        list_column: str | None = None,
    ) -> None:
        self.settings = settings
        self.event = event
        self.entrants = Entrants(event.entrants if event else ())
        self.player_column = player_column
        self.list_column = list_column
        self.skipped: list[Skipped] = []
        self.files: dict[str, None] = {}  # The real path of each that was read.
        rules = [layer.source.name for layer in settings.catalog.layers] if settings.catalog else []
        self._rules = dict.fromkeys(map(os.path.realpath, rules), sorting.CATALOG)
        if event:
            self._rules[os.path.realpath(event.path)] = sorting.EVENT

    def submissions(self, paths: Iterable[str]) -> Iterator[Submission]:
        for given in paths:
            if given == "-":
                yield from self._standard_input()
            elif os.path.isdir(given):
                from listbuilder.events.folders import read_folder

                yield from read_folder(self, given)
            else:
                origin = Origin("").inner(shown(given), Path(given).name)
                yield from self.read_file(given, os.path.realpath(given), origin, is_named=True)

    def read_file(self, path: str, real_path: str, origin: Origin, is_named: bool = False) -> Iterator[Submission]:
        """A file that `is_named` was meant as a list, unless it holds the very rules of this check."""
        if real_path in self._rules:
            self.skip(origin.name, self._rules[real_path])
        elif real_path not in self.files:
            self.files[real_path] = None
            file = Path(path)
            try:
                content = read_bytes(file, most_bytes(path))
            except FileError as error:
                yield self.unreadable(origin, error.problems)
            else:
                folder = file.parent if suffix_of(path) == "toml" else None
                yield from self.read(content, origin, folder, is_named)

    def read(
        self,
        content: bytes,
        origin: Origin,
        folder: Path | None = None,
        is_named: bool = False,
        unpacker: "Unpacker | None" = None,
    ) -> Iterator[Submission]:
        """`folder` is given only for a TOML file on disk, which alone may name its catalog by path."""
        name = origin.name
        if not is_named and sorting.is_litter(name, content):
            return
        try:
            kind = kind_of(content, name)
            if unpacker and kind in ("toml", "text"):
                unpacker.allowance.spend_text(len(content), name)
            if kind == "toml":
                yield from self._toml(content, origin, folder, is_named)
            elif kind == "text":
                yield from self.read_lists(content, origin)
            else:
                from listbuilder.events.unpacking import Unpacker

                yield from (unpacker or Unpacker(self)).unpack(kind, content, origin)
        except Exception as error:  # noqa: BLE001 (one stranger's file must never stop the rest)
            yield self.unreadable(origin, problems_of(error, origin))

    def read_lists(self, content: bytes, origin: Origin) -> Iterator[Submission]:
        for roster in parse_lists(content, origin.name, self.settings.catalog, self.settings.limit):
            yield self.checked(roster, origin._replace(name=roster.source.name) if roster.source else origin)

    def checked(self, roster: Roster, origin: Origin, folder: Path | None = None) -> Submission:
        if (player := self.player_of(roster, origin)) != roster.player:
            roster = replace(roster, player=player)
        try:
            _require_few(len(roster.unread) + len(roster.skipped), origin)
            report = self.settings.check(roster, folder)
            _require_few(len(report.problems), origin)
        except FileError as error:
            return self.unreadable(origin, error.problems, roster.player)
        return self._entered(Submission(origin, roster.player, report))

    def unreadable(self, origin: Origin, problems: Sequence[Problem], player: str | None = None) -> Submission:
        """Its player has still sent something, and is owed a reply."""
        source = problems[0].source
        stated = _PLAYER_LINE.search(source.text) if source and source.name == origin.name else None
        player = player or (stated and clean_line(stated[1])) or self._owner(origin)
        return self._entered(Submission(origin, player, problems))

    def player_of(self, roster: Roster, origin: Origin) -> str | None:
        return roster.player or self._owner(origin)

    def skip(self, name: str, reason: str) -> None:
        self.skipped.append(Skipped(name, reason))

    def _toml(self, content: bytes, origin: Origin, folder: Path | None, is_named: bool) -> Iterator[Submission]:
        roster = refusal = None
        try:
            require_size(len(content), limits.LIST_BYTES, origin.name)
            roster = read_toml(content, origin.name)
        except FileError as error:
            if len(content) > limits.LIST_BYTES and not _CATALOG_ID.search(content, 0, 10_000):
                raise
            refusal = error
        role = None if roster and roster.units else sorting.other_role(content, origin.name)
        if role and not is_named:
            self.skip(origin.name, role)
        elif roster:
            yield self.checked(roster, origin, folder)
        elif role:
            advice = "an event is given with --event, and a catalog with --catalog"
            raise file_error("no-list", origin.name, f"this is {role}, not an army list", advice)
        elif refusal:
            raise refusal

    def _standard_input(self) -> Iterator[Submission]:
        content = sys.stdin.buffer.read(limits.CONTAINER_BYTES + 1) if sys.stdin else b""
        try:
            require_size(len(content), limits.CONTAINER_BYTES, STANDARD_INPUT)
        except FileError as error:
            yield self.unreadable(Origin(STANDARD_INPUT), error.problems)
        else:
            yield from self.read(content, Origin(STANDARD_INPUT), is_named=True)

    def _owner(self, origin: Origin) -> str | None:
        return next(filter(None, map(self.entrants.owner_of, origin.stems)), origin.sender)

    def _entered(self, submission: Submission) -> Submission:
        if submission.player:
            submission.entrant = self.entrants.named(submission.player)
        return submission


def problems_of(error: Exception, origin: Origin) -> Sequence[Problem]:
    if isinstance(error, FileError):
        return error.problems
    message = f"listbuilder failed to read this, through a fault of its own ({type(error).__name__})"
    return file_error("cannot-read", origin.name, message, ASK_FOR_TEXT).problems


def _require_few(problems: int, origin: Origin) -> None:
    if problems > LIST_PROBLEMS:
        raise file_error("too-large", origin.name, f"it has more than the limit of {LIST_PROBLEMS:,} problems")


def shown(path: str) -> str:
    """A file's name may hold anything, even a line end."""
    return clean_text(path).replace("\n", " ")


def most_bytes(name: str) -> int:
    """A TOML file may be a catalog, which can be larger than any list."""
    return limits.CATALOG_BYTES if suffix_of(name) == "toml" else size_limit(name)
