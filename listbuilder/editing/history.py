"""A list while it is edited: its report, what is selected in it, and the steps that can be undone."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from listbuilder import limits
from listbuilder.editing.applying import apply
from listbuilder.editing.commands import Command
from listbuilder.editing.edits import fielded_at, owner_of
from listbuilder.editing.forces import places_around
from listbuilder.messages import Message
from listbuilder.problems import Address, FileError, Problem
from listbuilder.roster import Roster, Selection
from listbuilder.validator import Fielded, Report

_KEPT_REPORTS = 16  # Undoing this many steps needs no new check.


class _Snapshot(NamedTuple):
    roster: Roster
    selected: Address


class History:
    def __init__(self, roster: Roster, check: Callable[[Roster], Report]) -> None:
        """`check` gives the report on a list under the rules that hold while it is edited."""
        self._check = check
        self._recent_reports: deque[Report] = deque(maxlen=_KEPT_REPORTS)
        self._past: list[_Snapshot] = []
        self._future: list[_Snapshot] = []
        self.report = self._report_on(roster)
        self.selected: Address = ()  # This is a unit, a force or the list itself. Undo brings it back too.
        self.select(("units", 0))

    @property
    def node(self) -> Fielded:
        """The selected unit or force, or the list itself."""
        return fielded_at(self.report, self.selected)

    @property
    def unit(self) -> Fielded | None:
        """The selected unit, if a unit is selected."""
        return self.node if self.selected[:1] == ("units",) else None

    @property
    def place(self) -> Fielded:
        """Where new units go: the selected force, the one that the selected unit stands in, or the list itself."""
        return places_around(self.report, self.node)[0]

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def run(self, command: Command) -> Address | None:
        """Applies a command as one step, and returns where the cursor should go, if it should move.

        Raises `FileError`, and changes nothing, if the list would be too large to be opened again.
        """
        roster, focus = apply(self.report, command)
        if roster != self.report.roster:
            # A reader's other remarks point at units, which edits move.
            remarks = (r for r in roster.remarks if r.places and r.places[0].address[0] in ("unread", "skipped"))
            report = self._report_on(replace(roster, remarks=tuple(remarks)))
            _require_size(report)
            self._past.append(_Snapshot(self.report.roster, self.selected))
            self._future.clear()
            self.report = report
        self.select(self.selected if focus is None else focus)
        return focus

    def undo(self) -> None:
        self._go_to_last(self._past, self._future)

    def redo(self) -> None:
        self._go_to_last(self._future, self._past)

    def select(self, address: Address) -> None:
        """Selects the unit or the force that an address points into, or the last one if there are fewer."""
        owner = owner_of(address)
        count = len(getattr(self.report, str(owner[0]))) if owner else 0
        self.selected = (owner[0], min(int(owner[1]), count - 1)) if count else ()

    def amend(self, roster: Roster) -> None:
        """Replaces the list without making a step, as when saving has recorded today's prices in it."""
        self.report = self._report_on(roster)

    def check_again(self) -> None:
        """Forgets the reports, as when the player's collection has changed. The steps stay."""
        self._recent_reports.clear()
        self.report = self._report_on(self.report.roster)

    def _go_to_last(self, source: list[_Snapshot], other: list[_Snapshot]) -> None:
        """Goes to the last step of `source`, and puts the present state on `other`."""
        if source:
            other.append(_Snapshot(self.report.roster, self.selected))
            roster, self.selected = source.pop()
            self.report = self._report_on(roster)

    def _report_on(self, roster: Roster) -> Report:
        report = next((report for report in self._recent_reports if report.roster is roster), None)
        if report is None:
            report = self._check(roster)
            self._recent_reports.append(report)
        return report


def _require_size(report: Report) -> None:
    roster = report.roster
    units = (*roster.forces, *roster.units)  # A file's reader counts forces as units too.
    if len(units) > limits.UNITS or _count((*roster.options, *units)) > limits.SELECTIONS:
        wording = Message(
            "the list would pass the limit of {units:,} units, or of {selections:,} units and options",
            units=limits.UNITS,
            selections=limits.SELECTIONS,
        )
        raise FileError(Problem("too-large", wording))


def _count(selections: Iterable[Selection]) -> int:
    return sum(1 + _count(selection.options) for selection in selections)
