"""Changes how many of an option a selection of BattleScribe data has, so that its groups stay within their bounds.

Such data lists a squad's plain models and its specialists in one group. So one more in a full group takes the place of
another, and one fewer in a group at its minimum brings the default back.
"""

import math
from collections import Counter
from dataclasses import replace

from listbuilder import limits
from listbuilder.catalog.model import Choice, Entry
from listbuilder.editing import edits
from listbuilder.editing.defaults import with_consequences, with_defaults
from listbuilder.editing.edits import Edited
from listbuilder.roster import Selection
from listbuilder.validator import Fielded, Report

_Line = Fielded | Entry  # This is an option that the holder has, or the entry of one that it is about to get.


def add_option(report: Report, holder: Fielded, entry: Entry) -> Edited:
    """Adds a line of an option with its defaults: one, or as many as are needed to reach a minimum."""
    counts = _OptionCounts(holder)
    counts.give_up_rivals(entry)
    lack = max(counts.lack(offer) for offer in counts.around(entry))
    room = min(counts.room(offer) for offer in counts.around(entry))
    counts.add(entry, math.ceil(max(1, min(lack, room, limits.COUNT))))
    return counts.applied(report, entry)


def set_count(report: Report, holder: Fielded, option: Fielded, count: int) -> Edited:
    """Changes an option's count. With 0, it removes the option, and the result has no focus."""
    counts = _OptionCounts(holder)
    if count > option.count:
        counts.add(option, count - option.count)
    else:
        counts.remove(option, option.count - count)
    return counts.applied(report, option)


class _OptionCounts:
    """The counts of one holder's options while they are changed."""

    def __init__(self, holder: Fielded) -> None:
        self._holder = holder
        self._counts = Counter[_Line]({option: option.count for option in holder.options})

    def around(self, entry: Entry | None) -> list[Entry | Choice]:
        """Returns all that bounds an entry: itself, and then its groups from the inside out."""
        choices = self._holder.entry.choices if self._holder.entry else ()
        return [entry, *(choice for choice in choices if entry.id in choice.options)] if entry else []

    def lack(self, offer: Entry | Choice) -> float:
        """Returns how many are missing from the minimum, which is negative if there are some to spare."""
        return float(self._holder.allowance(offer)[0] - self._total(offer))

    def room(self, offer: Entry | Choice) -> float:
        most = self._holder.allowance(offer)[1]
        return math.inf if most is None else float(most - self._total(offer))

    def give_up_rivals(self, entry: Entry) -> None:
        """Empties each group around the entry that holds only one."""
        for offer in self.around(entry):
            if isinstance(offer, Choice) and self._holder.allowance(offer)[1] == 1:
                for line in self._lines_in(offer):
                    self._counts[line] = 0

    def add(self, line: _Line, number: int) -> None:
        self._counts[line] += number
        for offer in self.around(_entry_of(line)):
            for other in self._stand_ins(offer, line):
                spare = min([self._counts[other], *(-self.lack(one) for one in self._not_shared(other, line))])
                self._counts[other] -= int(max(0, min(spare, number, -self.room(offer))))
            if self.room(offer) < 0:  # The list breaks a rule anyway, so nothing more is given up for it.
                return

    def remove(self, line: Fielded, number: int) -> None:
        self._counts[line] -= number
        for offer in self.around(line.entry):
            others = self._stand_ins(offer, line)
            default = self._holder.default_of(offer) if isinstance(offer, Choice) else None
            if default is line.entry:  # Its place is left open, or specialists would multiply unasked.
                return
            if default and not self._total(default):
                others.insert(0, default)
            for other in others:
                room = min(map(self.room, self._not_shared(other, line)), default=math.inf)
                self._counts[other] += int(max(0, min(room, number, self.lack(offer))))

    def applied(self, report: Report, line: _Line) -> Edited:
        """Returns the list with these counts. A new line comes last, and gets its defaults."""
        holder, kept = self._holder, [one for one, count in self._counts.items() if count > 0]
        selections = (Selection(id=one.plain_id) if isinstance(one, Entry) else one.selection for one in kept)
        options = tuple(
            selection if selection.count == count else replace(selection, count=count, claimed_cost=None)
            for selection, count in zip(selections, (min(self._counts[one], limits.COUNT) for one in kept), strict=True)
        )
        roster = edits.change(report.roster, holder.address, options=options)
        addresses = {one: (*holder.address, "options", index) for index, one in enumerate(kept)}
        for one in kept:
            if isinstance(one, Entry) and one.offers:
                roster = with_defaults(report, roster, addresses[one])
        lessened = (one.entry for one in holder.options if one.entry and self._counts[one] < one.count)
        roster, address = with_consequences(report, roster, holder.unit, lessened, addresses.get(line, holder.address))
        return Edited(roster, address if line in addresses else None)

    def _stand_ins(self, offer: Entry | Choice, line: _Line) -> list[_Line]:
        """Returns the other lines that may give way or fill in: the default first, and then the most numerous.

        An option that can be taken only once was picked for itself, so it stays unless it is the default.
        """
        default = self._holder.default_of(offer) if isinstance(offer, Choice) else None
        others = [
            other
            for other in self._lines_in(offer)
            if other is not line and (entry := _entry_of(other))
            if entry is default or (self._holder.allowance(entry)[1] or math.inf) > 1
        ]
        return sorted(others, key=lambda other: (_entry_of(other) is not default, -self._counts[other]))

    def _not_shared(self, other: _Line, line: _Line) -> list[Entry | Choice]:
        """Returns what bounds the other line, and would feel a swap between the two."""
        shared = self.around(_entry_of(line))
        return [offer for offer in self.around(_entry_of(other)) if offer not in shared]

    def _lines_in(self, offer: Entry | Choice) -> list[_Line]:
        ids = offer.options if isinstance(offer, Choice) else (offer.id,)
        return [line for line, count in self._counts.items() if count and (one := _entry_of(line)) and one.id in ids]

    def _total(self, offer: Entry | Choice) -> int:
        return sum(self._counts[line] for line in self._lines_in(offer))


def _entry_of(line: _Line) -> Entry | None:
    return line if isinstance(line, Entry) else line.entry
