"""Tells how each line of a text list was read, for a person to look over."""

from typing import NamedTuple

from listbuilder.formats.text.source import TextSource
from listbuilder.formats.text.writing.writer import Writer
from listbuilder.messages import Joined, Message, Wording, local
from listbuilder.problems import Source
from listbuilder.validator import Report

_NOT_READ = {"unread": Message("not understood"), "skipped": Message("no part of the army")}


class LineReading(NamedTuple):
    line: int
    text: str
    kind: str  # This is unit, option, header, heading, total, skipped or unread.
    meaning: str


def readings(report: Report, language: str | None = None) -> list[LineReading]:
    """Returns none for a list that was not read from text. With no `language`, they are in that of the problems."""
    source, language = report.roster.source, language or report.requested_language
    if not isinstance(source, TextSource):
        return []
    said = {} if report.catalog.has_opaque_rules else _parts_by_line(report, source, language)
    found = []
    for number, kind, meanings in source.meanings:
        parts = [*meanings, *said.get(number, ())] if kind == "header" else said.get(number, meanings)
        meaning = _NOT_READ.get(kind) or Joined(", ", parts) or Message("said before")
        found.append(LineReading(number, source.lines[number - 1].strip(), kind, local(meaning, language)))
    return found


def _parts_by_line(report: Report, source: Source, language: str | None) -> dict[int, list[Wording]]:
    """Words the parts of the army that each line gives. The reader of BattleScribe data has done so already."""
    writer = Writer(report.catalog, language)
    said: dict[int, list[Wording]] = {}
    nodes = [node for one in (*report.options, *report.forces, *report.units) for node in (one, *one.walk())]
    lines = {node: span.line for node in nodes if (span := source.locate(node.address))}
    for node, line in lines.items():
        if node.is_implied or not node.parent:
            continue
        if line != lines.get(node.parent):
            summary: Wording = writer.summary(node, {option for option in node.walk() if lines.get(option) == line})
            if node.parent is not report.root:
                summary = Message("{option} for {holder}", option=summary, holder=node.parent.title)
            elif node.force:
                # Translators: this tells how a line of a text list was read. The selection is a unit or a force.
                summary = Message("{selection} in {force}", selection=summary, force=node.force.title)
            said.setdefault(line, []).append(summary)
        for part, text in writer.properties(node):
            if (span := source.locate((*node.address, *part))) and span.line != line:
                said.setdefault(span.line, []).append(text)
    return said
