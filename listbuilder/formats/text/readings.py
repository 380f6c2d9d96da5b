"""How each line of a text list was read, for a person to look over."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from listbuilder.formats.text.writer import Writer
from listbuilder.problems import Address, Source, Span
from listbuilder.validator import Report


class LineReading(NamedTuple):
    line: int
    text: str
    kind: str  # unit, option, header, heading, total, skipped or unread.
    meaning: str


class TextSource(Source):
    def __init__(self, name: str, text: str, spans: Mapping[Address, Span], lines: Sequence[LineReading]) -> None:
        super().__init__(name, text)
        self._spans = spans
        self.readings = lines


def readings(report: Report) -> list[LineReading]:
    """One for each line that says something; none for a list that was not read from text."""
    source = report.roster.source
    if not isinstance(source, TextSource):
        return []
    writer = Writer(report)
    said: dict[int, list[str]] = {}
    lines = {node: span.line for node in report.root.walk() if (span := source.locate(node.address))}
    for node, line in lines.items():
        if node.is_implied:
            continue
        if line != lines.get(node.parent or node) or node.parent is report.root:
            shown = [option for option in node.walk() if lines.get(option) == line]
            holder = f" for {node.parent.title}" if node.parent and node.parent is not report.root else ""
            said.setdefault(line, []).append(writer.summary(node, set(shown)) + holder)
        for table, text in writer.properties(node):
            if (span := source.locate((*node.address, *table))) and span.line != line:
                said.setdefault(span.line, []).append(text)
    return [
        reading._replace(meaning=", ".join(said.get(reading.line, [reading.meaning]))) for reading in source.readings
    ]
