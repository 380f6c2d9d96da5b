"""Whether a figure with no label, on a line with no unit, is the list's limit or its total."""

from collections.abc import Sequence

from listbuilder.formats.text.drafts import Stated
from listbuilder.formats.text.games import Game
from listbuilder.formats.text.header import Header
from listbuilder.formats.text.lines import Line, UnclearError
from listbuilder.numbers import Number, show_number


def place_figures(header: Header, lines: Sequence[Line], first: int, last: int) -> list[Stated]:
    """Below the units (lines `first` to `last`) it is the total. Returns those that may be the limit."""
    above = []
    for stated in header.unlabelled:
        line = stated.line
        if first == len(lines) or line.number < lines[first].number or any(token.find(Game) for token in line.tokens):
            above.append(stated)
        elif line.number > lines[last].number:
            header.totals.append(stated)
        else:
            advice = "put it on its unit's line; the list's total goes below the last unit"
            line.refuse(UnclearError(f'it is not clear what "{line.text}" belongs to', advice))
    if above and not header.limit:
        offered = [stated for stated in above if stated.token.value in header.catalog.resource.limits]
        header.set_limit((offered or above)[-1])
    return above


def settle_limit(header: Header, above: Sequence[Stated], total: Number | None) -> list[Stated]:
    """Once the true total is known, if it can be. Returns the figures that state it."""
    resource, limit = header.catalog.resource, header.limit
    is_on_offer = limit and (not resource.limits or limit.token.value in resource.limits or header.is_friendly)
    if limit in above and not is_on_offer and limit and limit.token.value == total:
        header.limit = None
    totals = list(header.totals)
    for stated in above:
        value = stated.token.value
        if header.limit and value == header.limit.token.value:
            continue
        if total in (None, value):
            totals.append(stated)
        else:
            message = f"{show_number(value)} is neither the list's limit nor its total"
            stated.line.refuse(UnclearError(message, 'write "Limit:" or "Total:" before it'))
    if header.limit:
        _explain(header.limit.line, f"limit: {resource.show(header.limit.token.value)}")
    for line, token in totals:
        line.kind = "header" if line.meaning and line.kind != "total" else "total"
        _explain(line, f"total: {token.text if token.resource or token.exact else show_number(token.value)}")
    return totals


def _explain(line: Line, meaning: str) -> None:
    line.meaning = (
        f"{line.meaning}, {meaning}" if line.meaning and not line.meaning.startswith(("limit", "left")) else meaning
    )
