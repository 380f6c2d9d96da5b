"""Finds what is wrong with a game's data: files that cannot be read, missing catalogues, and links to nothing."""

import re
from collections.abc import Iterator
from functools import partial

from listbuilder.catalog.battlescribe.definitions import Faction
from listbuilder.catalog.battlescribe.elements import DataElement
from listbuilder.catalog.battlescribe.files import DataFile
from listbuilder.catalog.battlescribe.game import Game
from listbuilder.files.decoding import clean_line
from listbuilder.messages import Message
from listbuilder.printing.progress import Progress, counted, ignore_progress
from listbuilder.problems import Address, FileError, Place, Problem, Source, Span

_LINKS = ("entryLinks", "infoLinks", "categoryLinks", "forceEntryLinks")
_HOLDERS = (
    *("selectionEntries", "selectionEntryGroups", "forceEntries", "infoGroups", "categoryEntries"),
    *("sharedSelectionEntries", "sharedSelectionEntryGroups", "sharedForceEntries", "sharedInfoGroups"),
)
_MOST_COLUMNS = 100  # A problem shows no more than this of its line, as a whole file may stand on one.


def file_faults(game: Game) -> list[Problem]:
    """Returns an error for each file that cannot be read, and for each linked catalogue that is missing."""
    problems = list(game.data.unreadable)
    for file in (game.data.system, *game.data.catalogues.values()):
        try:
            links = file.root.children("catalogueLinks")
        except FileError as error:
            problems += error.problems
            continue
        missing = [one for one in links if one.get("targetId") not in (*game.data.catalogues, game.id)]
        source = _source(file, missing)
        for link in missing:
            wording = Message(
                '{catalogue} links to the catalogue "{name}", which the data lacks',
                catalogue=clean_line(file.title),
                name=_name(link),
            )
            advice = game.advise_completing()
            problems.append(Problem("missing-catalogue", wording, advice=advice, places=_at(link), source=source))
    return problems


def lint_data(game: Game, progress: Progress = ignore_progress) -> list[Problem]:
    """Returns the faults of the files, and then a warning for each link to nothing that those do not explain."""
    problems = file_faults(game)
    for file in counted([game.data.system, *game.data.catalogues.values()], Message("Following the links"), progress):
        try:
            problems += _dangling_links(game, file)
        except FileError:  # That file is among the faults already.
            continue
    return problems


def _dangling_links(game: Game, file: DataFile) -> Iterator[Problem]:
    """A library may lean on a catalogue that uses it, so a link leads to nothing only if it does so for every user."""
    if (own := Faction(game.data, file)).missing_catalogues:
        return
    links = [one for one in file.root.walk((*_HOLDERS, *_LINKS)) if one.get("targetId")]
    dead = [link for link in links if not own.find(link.get("targetId"))]
    if dead and (file is game.data.system or file.header.flag("library")):
        users = [one.faction for one in game.factions.values() if file in one.faction.files]
        dead = [link for link in dead if not any(user.find(link.get("targetId")) for user in users)]
    source = _source(file, dead)
    for link in dead:
        wording = Message('the link "{name}" leads to nothing, so it is left out', name=_name(link))
        advice = Message("tell the catalog's author")
        yield Problem("dangling-link", wording, "warning", advice, places=_at(link), source=source)


def _name(link: DataElement) -> str:
    return clean_line(link.get("name") or link.get("targetId"))


def _at(link: DataElement) -> tuple[Place]:
    return (Place(("links", link.get("targetId"))),)


def _source(file: DataFile, links: list[DataElement]) -> Source:
    text = file.content.decode("utf-8-sig", "replace") if links else ""
    return Source(file.name, text, partial(_spans, {link.get("targetId") for link in links}))


def _spans(targets: set[str], text: str) -> dict[Address, Span]:
    """Finds the first link to each target."""
    found: dict[Address, Span] = {}
    for number, line in enumerate(text.split("\n"), 1):
        for link in re.finditer(r'targetId"?\s*[=:]\s*"([^"]*)"', line):
            if link[1] in targets:
                end = min(link.end(), link.start() + _MOST_COLUMNS)
                found.setdefault(("links", link[1]), Span(number, link.start(), end))
    return found
