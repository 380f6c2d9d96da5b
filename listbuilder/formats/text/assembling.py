"""Making the roster from what was read, with a place in the text for everything in it."""

from collections.abc import Iterator, Sequence

from listbuilder.files.decoding import clean_line
from listbuilder.formats.text.courtesy import is_courtesy
from listbuilder.formats.text.drafts import Draft, Stated
from listbuilder.formats.text.header import Header
from listbuilder.formats.text.lines import Line
from listbuilder.formats.text.readings import LineReading, TextSource
from listbuilder.messages import Message
from listbuilder.numbers import Number, show_number
from listbuilder.problems import Address, Place, Problem, Source, Span
from listbuilder.roster import Roster


def drop_unread(draft: Draft) -> None:
    """Takes out what stands on an unclear line, or under one."""
    draft.options = [option for option in draft.options if not option.line.fault]
    for option in draft.options:
        drop_unread(option)


def assemble(
    root: Draft,
    lines: Sequence[Line],
    header: Header,
    title: str | None,
    wrong_figures: Sequence[tuple[Stated, Number]],
    source: Source,
) -> Roster:
    for draft in root.walk():
        if draft.token.is_misspelt:
            draft.id = clean_line(draft.title)
    spans = {**header.spans, **dict(_spans(root, ()))}
    remarks: list[Problem] = []
    unread = _unread(lines)
    for index, line in enumerate(unread):
        spans["unread", index] = line.span()
        if fault := line.fault:
            remarks.append(Problem(fault.code, fault.message, advice=fault.advice, places=(Place(("unread", index)),)))
    skipped = [line for line in lines if line.kind == "skipped"]
    spans |= {("skipped", index): line.span() for index, line in enumerate(skipped)}
    for index, line in enumerate(skipped):
        if is_courtesy(line.meaning, header.catalog):
            wording = Message('this line was skipped: "{line}"', line=line.meaning)
            place = Place(("skipped", index))
            remarks.append(Problem("skipped-line", wording, "warning", subject="courtesy", places=(place,)))
    for index, ((line, token), actual) in enumerate(wrong_figures):
        spans["figures", index] = line.span(token)
        message = f'"{token.text}" is stated, but it comes to {show_number(actual)}'
        places = (Place(("figures", index)),)
        advice = "correct it, or look for what is missing"
        remarks.append(Problem("price-mismatch", message, "warning", advice, actual, token.value, places=places))
    lost = {line for group in unread.values() for line in group}
    readings = [_reading(line, line in lost) for line in lines]
    return Roster(
        catalog=header.values.get("catalog"),
        name=header.values.get("list") or header.values.get("name") or title,
        player=header.player,
        notes="\n".join(header.notes).strip() or None,
        limit=header.limit.token.value if header.limit else None,
        friendly=header.is_friendly,
        language=header.values.get("language", "").lower() or None,
        units=root.selection().options,
        unread=tuple(" / ".join(_kept(line) for line in group) for group in unread.values()),
        skipped=tuple(line.meaning for line in skipped),
        claimed_total=root.claimed_cost,
        remarks=tuple(remarks),
        source=TextSource(source.name, source.text, spans, readings),
    )


def _unread(lines: Sequence[Line]) -> dict[Line, list[Line]]:
    """Each unread line with those that stand under it, as they are one mistake."""
    groups: dict[Line, list[Line]] = {}
    heads: dict[Line | None, Line] = {}
    for line in lines:
        if head := heads.get(line.under) or (line if line.fault or line.kind == "unread" else None):
            heads[line] = head
            groups.setdefault(head, []).append(line)
    return groups


def _kept(line: Line) -> str:
    return line.meaning if line.kind == "unread" and not line.fault else line.text


def _reading(line: Line, is_lost: bool) -> LineReading:
    kind = "unread" if is_lost else line.kind or "unread"
    meaning = {"unread": "not understood", "skipped": "no part of the army"}.get(kind, line.meaning or "said before")
    return LineReading(line.number, line.raw.strip(), kind, meaning)


def _spans(draft: Draft, address: Address) -> Iterator[tuple[Address, Span]]:
    if address:
        yield address, draft.line.span(draft.token)
    yield from (((*address, *part), span) for part, span in draft.spans.items())
    for index, option in enumerate(draft.options):
        yield from _spans(option, (*address, "options" if address else "units", index))
