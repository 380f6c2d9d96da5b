"""Compares the numbers that a text gives about its units with the truth: totals, headings, numbering and plurals."""

from collections.abc import Sequence

from listbuilder.formats.text.amounts.pricing import Pricer
from listbuilder.formats.text.drafts import ArmyDraft, SelectionDraft
from listbuilder.formats.text.parsing.header import Header
from listbuilder.formats.text.scanning.lines import Line, UnclearError
from listbuilder.formats.text.scanning.tokens import Token
from listbuilder.messages import Message


def claim_totals(header: Header, pricer: Pricer) -> None:
    """Sets the list's `claimed_cost`, for `check` to judge, and warns of wrong figures of other kinds."""
    root, units, total = pricer.army.units, pricer.army.units.options, pricer.list_total()
    for line, token in header.totals:
        if token.kind == "count":
            number = sum(unit.count or 1 for unit in units)
            if total is not None and token.value not in (number, len(units)):
                wording = Message('"{text}" is stated, but the list has {number}', text=token.text, number=number)
                line.refuse(UnclearError(wording, Message("correct it, or look for a missing unit")))
        elif token.kind == "models" or token.resource not in (None, pricer.catalog.resource):
            models = sum(unit.node.count * unit.node.models for unit in units if unit.node)
            actual = models if token.kind == "models" else pricer.list_total(token)
            if total is not None and actual is not None and token.value != actual:
                line.warn_of_figure(token, actual)
        elif root.claimed_cost in (None, total):  # The first wrong total is the one to tell of.
            root.claimed_cost, root.spans["total",] = token.value, line.span(token)
    limit = header.limit.token.value if header.limit else pricer.limit
    if limit is not None and total is not None:
        for line, token in header.unspent:
            if token.resource in (None, pricer.catalog.resource) and token.value != limit - total:
                line.warn_of_figure(token, limit - total)


def check_headings(lines: Sequence[Line], pricer: Pricer) -> None:
    """Refuses a heading that could hide a unit: one whose price is not that of the units below it, or one with none."""
    forces = {force.line for force in pricer.army.forces.options}  # `check` judges the prices of these.
    choices = [option for holder in (pricer.army.choices, *pricer.army.forces.options) for option in holder.options]
    by_line = {draft.line: draft for draft in (*choices, *pricer.army.units.options)}
    section: list[SelectionDraft] = []  # These stand below the line, up to the next heading.
    force: list[SelectionDraft] = []  # These stand below it, up to the next heading between "++".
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


def check_numbering(lines: Sequence[Line]) -> None:
    """Warns of a numbered line that follows no line with the number before, as its number may be a count."""
    seen = {0}
    for line in lines:
        if (number := line.ordinal) is not None:
            if number - 1 not in seen and line.kind in ("unit", "option") and not line.fault:
                wording = Message("the number {number} was skipped as numbering, but it is out of order", number=number)
                advice = Message("write a count as 2x before the name, and make sure that no line is missing")
                line.warn(None, "skipped-line", wording, advice)
            seen.add(number)


def check_plurals(army: ArmyDraft) -> None:
    """Warns where a name in the English plural is read as one model or one weapon, and no figure confirms that."""
    for draft in army.walk():
        node, entry, token = draft.node, draft.entry, draft.token
        if not (node and entry and token.means.is_inflected and token.text.lower().endswith("s")):
            continue
        is_single = node.copies == 1 and (node.size == 1 if node.size else [*node.gear.values()] == [1])
        is_confirmed = draft.figures or any(holder.prices for holder in draft.lineage())
        if is_single and not is_confirmed and not entry.name.lower().endswith("s"):
            wording = Message('"{text}" is read as only one {name}', text=token.text, name=entry.name)
            draft.line.warn(token, "skipped-line", wording, Message("write how many before the name, as in 1x or 2x"))


def _check_heading(line: Line, units: Sequence[SelectionDraft], pricer: Pricer) -> None:
    if not units and any(token.is_entry or _is_plain_tag(token) for token in line.tokens):
        wording = Message('"{line}" could be a heading or a unit', line=line.text)
        line.refuse(UnclearError(wording, Message("write 1x before a unit's name")))
    for token in line.tokens:
        actual = pricer.total(units, token) if token.kind in ("price", "square") else None
        if actual is not None and token.value not in (actual, sum(unit.claimed_cost or 0 for unit in units)):
            wording = Message(
                'the heading "{line}" has a price, but the units below it come to {total}', line=line.text, total=actual
            )
            line.refuse(UnclearError(wording, Message("correct it, or look for a missing unit")))


def _is_plain_tag(token: Token) -> bool:
    """A category may stand empty in a form, but a tag such as "Captain" may be meant for a unit that has it."""
    return bool(token.means.tags) and not any(tag.is_category for tag in token.means.tags)
