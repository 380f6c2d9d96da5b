"""Keeps a text with its list: where each part of the army stands in it, and what became of each line."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from listbuilder.formats.text.scanning.layouts import ExportLayout
from listbuilder.formats.text.scanning.lines import Line
from listbuilder.messages import Message, Wording
from listbuilder.problems import Address, Place, Problem, Source, Span
from listbuilder.roster import Roster


class TextSource(Source):
    """The text of a list, with the number, the kind and the meanings of each line that says something."""

    def __init__(
        self,
        name: str,
        text: str,
        spans: Mapping[Address, Span],
        meanings: Sequence[tuple[int, str, Sequence[Wording]]],
    ) -> None:
        super().__init__(name, text, lambda _: spans)
        self.meanings = meanings


def doubtful_captions(source: Source, layout: ExportLayout, may_add: Callable[[str], bool]) -> Iterator[Line]:
    """Yields a skipped line for each caption that may be meant as a part of the army."""
    for number, found in layout.captions(source.text):
        if may_add(found["text"]):
            yield Line(number, found.string[: found.end()], found.start(), kind="skipped")


def account_for_lines(
    roster: Roster, source: Source, lines: Sequence[Line], courtesies: set[Line], spans: dict[Address, Span]
) -> Roster:
    """Adds to a list the lines that are no part of it, the doubts about the others, and how each was read."""
    unread, skipped = _unread_groups(lines), [line for line in lines if line.kind == "skipped" and not line.fault]
    remarks = list(_explain_lines(list(unread), skipped, courtesies, spans))
    for index, (span, warning) in enumerate(warning for line in lines for warning in line.warnings):
        spans["figures", index] = span
        remarks.append(replace(warning, places=(Place(("figures", index)),)))
    lost = {line for group in unread.values() for line in group}
    meanings = [(line.number, "unread" if line in lost else line.kind or "unread", line.meanings) for line in lines]
    return replace(
        roster,
        unread=tuple(" / ".join(map(_kept_text, group)) for group in unread.values()),
        skipped=tuple(map(_kept_text, skipped)),
        remarks=tuple(remarks),
        source=TextSource(source.name, source.text, spans, sorted(meanings, key=lambda one: one[0])),
    )


def _unread_groups(lines: Sequence[Line]) -> dict[Line, list[Line]]:
    """Returns each unread line with those that stand under it, as they are one mistake."""
    groups: dict[Line, list[Line]] = {}
    heads: dict[Line | None, Line] = {}
    for line in lines:
        if head := heads.get(line.under) or (line if line.fault or line.kind == "unread" else None):
            heads[line] = head
            groups.setdefault(head, []).append(line)
    return groups


def _kept_text(line: Line) -> str:
    return line.text if line.kept is None else line.kept


def _explain_lines(
    unread: Sequence[Line], skipped: Sequence[Line], courtesies: set[Line], spans: dict[Address, Span]
) -> Iterator[Problem]:
    """Yields why lines were not read, where `check` could not tell, and adds their places to `spans`."""
    for index, line in enumerate(unread):
        spans["unread", index] = line.span()
        if fault := line.fault:
            yield Problem(fault.code, fault.wording, advice=fault.advice, places=(Place(("unread", index)),))
    for index, line in enumerate(skipped):
        spans["skipped", index] = line.span()
        if line in courtesies:
            yield courtesy_warning(index, _kept_text(line))


def courtesy_warning(index: int, line: str) -> Problem:
    """Makes the warning for a list's skipped line that is only a greeting or a signature, and so needs no look."""
    wording = Message('this line was skipped: "{line}"', line=line)
    return Problem("skipped-line", wording, "warning", subject="courtesy", places=(Place(("skipped", index)),))
