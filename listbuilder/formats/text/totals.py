"""Compares the numbers that a text gives about several units with the truth: totals, headings and numbering."""

from collections.abc import Iterator, Sequence

from listbuilder.formats.text.drafts import Draft, Figure
from listbuilder.formats.text.header import Header
from listbuilder.formats.text.lines import Line, UnclearError
from listbuilder.formats.text.pricing import Pricer
from listbuilder.messages import Message
from listbuilder.numbers import Number


def claim_totals(header: Header, pricer: Pricer) -> Iterator[tuple[Figure, Number]]:
    """Sets the list's `claimed_cost`, for `check` to judge. Yields wrong figures of other kinds, with the true ones."""
    root, units, total = pricer.army.units, pricer.army.units.options, pricer.list_total()
    for figure in header.totals:
        line, token = figure
        if token.kind == "count":
            number = sum(unit.count or 1 for unit in units)
            if total is not None and token.value not in (number, len(units)):
                wording = Message('"{text}" is stated, but the list has {number}', text=token.text, number=number)
                line.refuse(UnclearError(wording, Message("correct it, or look for a missing unit")))
        elif token.kind == "models" or token.resource not in (None, pricer.catalog.resource):
            models = sum(unit.node.count * unit.node.models for unit in units if unit.node)
            actual = models if token.kind == "models" else pricer.list_total(token)
            if total is not None and actual is not None and token.value != actual:
                yield figure, actual
        elif root.claimed_cost in (None, total):  # The first wrong total is the one to tell of.
            root.claimed_cost, root.spans["total",] = token.value, line.span(token)
    limit = header.limit.token.value if header.limit else pricer.limit
    for figure in header.unspent if limit is not None and total is not None else ():
        is_comparable = figure.token.resource in (None, pricer.catalog.resource)
        if is_comparable and limit is not None and total is not None and figure.token.value != limit - total:
            yield figure, limit - total


def check_headings(lines: Sequence[Line], pricer: Pricer) -> None:
    """Refuses a heading that could hide a unit: one whose price is not that of the units below it, or one with none."""
    forces = {force.line for force in pricer.army.forces.options}  # `check` judges the prices of these.
    choices = [option for holder in (pricer.army.choices, *pricer.army.forces.options) for option in holder.options]
    by_line = {draft.line: draft for draft in (*choices, *pricer.army.units.options)}
    section: list[Draft] = []  # These stand below the line, up to the next heading.
    force: list[Draft] = []  # These stand below it, up to the next heading between "++".
    is_broken = False
    for line in reversed(lines):
        if line.kind == "heading":
            is_force = line.text.endswith("++")
            if not is_broken and line not in forces:
                _check_heading(line, force if is_force else section, pricer)
            section, force, is_broken = [], [] if is_force else force, is_broken and not is_force and bool(force)
        elif line.fault or line.kind is None:
            is_broken |= bool(section) or line.fault is not None
        elif line in by_line:
            section.append(by_line[line])
            force.append(by_line[line])


def misnumbered_lines(lines: Sequence[Line]) -> Iterator[Line]:
    """Yields the numbered lines that follow no line with the number before, as their number may be a count."""
    seen = {0}
    for line in lines:
        if line.ordinal is not None:
            if line.ordinal - 1 not in seen and line.kind in ("unit", "option") and not line.fault:
                yield line
            seen.add(line.ordinal)


def _check_heading(line: Line, units: Sequence[Draft], pricer: Pricer) -> None:
    if not units and any(token.is_entry for token in line.tokens):
        wording = Message('"{line}" could be a heading or a unit', line=line.text)
        line.refuse(UnclearError(wording, Message("write 1x before a unit's name")))
    for token in line.tokens:
        actual = pricer.total(units, token) if token.kind in ("price", "square") else None
        if actual is not None and token.value not in (actual, sum(unit.claimed_cost or 0 for unit in units)):
            wording = Message(
                'the heading "{line}" has a price, but the units below it come to {total}', line=line.text, total=actual
            )
            line.refuse(UnclearError(wording, Message("correct it, or look for a missing unit")))
