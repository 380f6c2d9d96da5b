"""Adds to a row what its command would cost and break.

Each preview takes a check of the whole list, so a front end asks only for those of the rows that are in view.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from listbuilder.editing import commands
from listbuilder.editing.applying import apply
from listbuilder.editing.edits import fielded_at
from listbuilder.editing.forces import is_place
from listbuilder.editing.offers import Offer, preview
from listbuilder.messages import Message, Plural, all_of
from listbuilder.problems import Address
from listbuilder.validator import Report
from listbuilder.views.army_list import price_text
from listbuilder.views.card.describing import signed
from listbuilder.views.descriptions import fielded_description
from listbuilder.views.rows import Status, ViewRow


class Preview(NamedTuple):
    price: str
    status: Status | None
    hint: str
    gain: str = ""


def preview_of(report: Report, command: commands.Command) -> Preview:
    """Tries a command. What the player cannot afford is "unaffordable", whatever else it would break."""
    tried = _try(report, command)
    if isinstance(command, commands.SetSize):  # Sizes are compared by what the whole unit would cost.
        price = price_text(tried.node.totals.get(report.catalog.resource.id))
    else:
        price = signed(tried.amount) if tried.amount else ""
    status: Status | None = None
    hint: Message | Plural | None = None
    if problems := [*tried.overspending, *tried.breaks]:
        status = problems[0].severity if tried.is_affordable else "unaffordable"
        listed = all_of([problem.wording for problem in problems], most=2)
        if isinstance(command, commands.SetCount):
            hint = Message("With one more: {problems}", problems=listed)
        elif isinstance(command, commands.MoveInto):
            hint = Message("If you move it there: {problems}", problems=listed)
        else:
            hint = Message("If you take it: {problems}", problems=listed)
    elif tried.needs:
        hint = Message("Still to do if you take it: {problem}", problem=tried.needs[0].wording)
    elif tried.other_amounts:
        amounts = (report.catalog.resources[id].amount(amount) for id, amount in tried.other_amounts.items())
        hint = Message("It also costs {amounts}.", amounts=all_of(amounts))
    gain = _gain(tried, command)
    hints = (hint.local(report.language) if hint else "", gain, _described(tried, command))
    return Preview(price if tried.is_priced else "", status, " · ".join(filter(None, hints)), gain)


def _described(tried: Offer, command: commands.Command) -> str:
    """Gives the profiles and rules of what is added, as BattleScribe data has those only for what is in a list."""
    is_new = isinstance(command, commands.Add | commands.AddOneMore) and not is_place(tried.node)
    return fielded_description(tried.after, tried.node) if is_new else ""


def _gain(tried: Offer, command: commands.Command) -> str:
    """Says what an option, or one more of it, adds to its unit's odds."""
    report, unit = tried.before, tried.node.unit
    is_option = isinstance(command, commands.Add | commands.SetCount) and tried.node is not unit
    if not (is_option and unit.address[:1] == ("units",) and report.catalog.has_attacks):
        return ""
    from listbuilder.views.odds import gain  # The editor need not wait for it to start.

    return gain(fielded_at(report, unit.address), unit, report.catalog, report.language)


class Previews:
    """Remembers the previews of one pane's rows. One of an earlier list stays on show until it is worked out again."""

    def __init__(self, report: Report) -> None:
        self.never_legal: Mapping[str, str] = {}  # This says why no legal list can hold a row's `subject`.
        self._report = report
        self._previews: dict[Address | None, Preview] = {}
        self._up_to_date: dict[Address | None, commands.Command] = {}  # These were tried on the present list.

    def follow(self, report: Report) -> None:
        """Takes note that the list has been edited."""
        if report is not self._report:
            self._report = report
            self._up_to_date.clear()

    def is_due(self, row: ViewRow) -> bool:
        return row.trial is not None and self._up_to_date.get(row.key) != row.trial

    def work_out(self, row: ViewRow) -> None:
        if row.trial:
            self._previews[row.key] = preview_of(self._report, row.trial)
            self._up_to_date[row.key] = row.trial

    def added_to(self, row: ViewRow) -> ViewRow:
        """Returns the row with the price, status and hint that are known for it so far."""
        known = self._previews.get(row.key) if row.trial else None
        if known and row.amount is not None:  # The row shows what the list has, and the preview is of one more.
            return row if row.status else replace(row, hint=known.hint or row.hint, gain=known.gain)
        if known:
            hint = known.hint if known.status else f"{known.hint} {row.hint}".strip()
            row = replace(row, value=row.value or known.price, status=row.status or known.status, hint=hint)
            row = replace(row, gain=known.gain)
        if reason := self.never_legal.get(row.subject):
            return replace(row, status="never", hint=reason)
        return row


def _try(report: Report, command: commands.Command) -> Offer:
    roster, focus = apply(report, command)
    changed = command.address if isinstance(command, commands.SetSize | commands.SetCount) else ()
    return preview(report, roster, focus or changed)
