"""Reads force headings and what the list or a force chooses, such as its faction, and puts each unit in its force."""

from collections import Counter
from collections.abc import Sequence

from listbuilder.catalog.model import THE_LIST
from listbuilder.formats.text.drafts import ArmyDraft, Figure, SelectionDraft
from listbuilder.formats.text.parsing.subject import subject_of
from listbuilder.formats.text.scanning.likeness import Likeness
from listbuilder.formats.text.scanning.lines import LABEL_SIGNS, Line, UnclearError
from listbuilder.formats.text.scanning.tokens import Token, token_at
from listbuilder.messages import Message
from listbuilder.names import fold

_INDENT = 2  # A single space is as likely a slip.


class ForceReader:
    """Follows the headings of a text. A force holds the units from its heading down to the next one."""

    def __init__(self, army: ArmyDraft, likeness: Likeness) -> None:
        self.army, self.likeness = army, likeness
        self._open: list[SelectionDraft] = []  # The next unit stands in these, which are outermost first.
        self._first_indents: dict[SelectionDraft, int] = {}  # This is the indent of each force's first unit.
        # Each choice has the forces that were open there.
        self._spoken_of: list[tuple[Figure, list[SelectionDraft]]] = []

    def holder_of(self, line: Line, is_under_a_unit: bool) -> SelectionDraft | None:
        """Returns the draft that takes a heading or a choice, and takes the label off the line. Others get None."""
        label = self._take_label(line)
        subject = subject_of(line)
        is_force = bool(subject and self.army.forces.offered(subject))
        choosers = [one for one in (*self._open[::-1], self.army.choices) if subject and one.offered(subject)]
        if label:
            return (
                self.army.forces
                if label == "force" or (is_force and not choosers and subject and subject.kind != "literal")
                else (*choosers, self.army.choices)[0]
            )
        if not subject or subject.kind == "literal" or not (is_force or (choosers and not is_under_a_unit)):
            return None
        if self.army.units.offered(subject) and not (is_force and line.is_marked_as_heading):
            if len(line.tokens) > 1 or line.marker:
                return None
            wording = Message('"{line}" could be a heading or a unit', line=line.text)
            raise UnclearError(wording, Message('write 1x before a unit, and "Force:" or "Faction:" before a heading'))
        if any(token.kind == "unknown" for token in line.tokens) and not self.army.units.options:
            return None  # It is a title, such as "Mice of the North".
        if is_force:
            self._take_numbering(line, subject)
        return self.army.forces if is_force else choosers[0]

    def open(self, force: SelectionDraft) -> None:
        """Starts a force. It stands in the one that it is indented under, or else in the last that its kind needs."""
        around = [one for one in self._open if force.line.indent >= one.line.indent + _INDENT]
        if not around and force.entry and THE_LIST not in force.entry.within:
            depths = [at for at, one in enumerate(self._open, 1) if one.id in force.entry.within]
            around = self._open[: max(depths, default=0)]
        if around and force.within is None:
            force.within = around[-1]
        self._open = [*around, force]
        # A heading may name the list's faction too, as in "Warband (Mice)".
        for option in list(force.options):
            is_bare = not (option.entries or option.options or option.name or option.notes or option.mentions)
            if is_bare and self.likeness.is_list_level(option.token):
                force.options.remove(option)
                force.figures += option.figures
                self.speak_of(option.line, option.token)

    def place(self, unit: SelectionDraft) -> None:
        """Puts a unit in the last force, or in the one around that if its indent has gone back."""
        indent = unit.line.indent
        while self._open and unit.within is None:
            force = self._open[-1]
            if indent > force.line.indent or indent + _INDENT > self._first_indents.setdefault(force, indent):
                self._first_indents.setdefault(force, indent)
                unit.within = force
            elif len(self._open) > 1:
                self._open.pop()
            else:
                names = {"unit": unit.title, "holder": force.title}
                advice = Message("indent the members of {holder} below it, or put {unit} above {holder}", **names)
                raise UnclearError(Message("{unit} could be a part of {holder} or stand alone", **names), advice)

    def speak_of(self, line: Line, token: Token) -> None:
        """Takes a force or a choice that is named within a line about something else, such as an export's header."""
        choosers = [one for one in (*self._open, self.army.choices) if one.offered(token)]
        is_first = all(force.line is not line for force in self._open)
        if (kinds := self.army.forces.offered(token)) and is_first and (line.kind == "heading" or not choosers):
            self.open(force := self.army.forces.add(line, token, kinds))
            prices = [one for one in line.tokens if one.kind in ("price", "square") and line.kind == "heading"]
            force.figures = [Figure(line, price) for price in prices]
        else:
            self._spoken_of.append((Figure(line, token), self._open[::-1]))

    def finish(self) -> None:
        """Makes the choices that were only spoken of, unless they are made already, and names the forces apart."""
        army = self.army
        for (line, token), around in self._spoken_of:
            holders = (*around, army.choices, *army.forces.options)
            holder = next((one for one in holders if one.offered(token)), army.choices)
            if all(option.entry not in token.means.entries for option in holder.options):
                holder.add(line, token, holder.offered(token))
        holding = {draft.within for draft in (*army.forces.options, *army.units.options)}
        uses = Counter(name for force in army.forces.options for name in _names_of(force))
        for force in army.forces.options:
            stem, number = force.name or force.title, 0
            is_shared = force in holding and uses[fold(force.name or force.id)] > 1
            while is_shared and uses[fold(force.name or force.id)]:
                number += 1
                force.name = f"{stem} {number}"
            uses[fold(force.name or "")] += is_shared

    def _take_label(self, line: Line) -> str:
        """Removes a label such as `Faction:` or `Force:`, and returns "choice", "force" or nothing."""
        label, army = token_at(line.tokens, 0), self.army
        if label.is_entry or not token_at(line.tokens, 1).is_mark(LABEL_SIGNS):
            return ""
        choices = [choice for one in (*self._open, army.choices) for entry in one.entries for choice in entry.choices]
        is_choice = label.says("choice") or any(choice in choices for choice in label.means.choices)
        is_possible = self.likeness.vocabulary.list_level or any(token.kind == "literal" for token in line.tokens)
        if not (is_possible and (is_choice or label.says("force"))):
            return ""
        del line.tokens[:2]
        return "choice" if is_choice else "force"

    def _take_numbering(self, line: Line, subject: Token) -> None:
        """Removes the 2 of `Warband 2`, if this is the second."""
        after = token_at(line.tokens, line.tokens.index(subject) + 1)
        earlier = [force for force in self.army.forces.options if force.entry in subject.means.entries]
        if after.kind == "number" and after.value == len(earlier) + 1:
            line.tokens.remove(after)


def _names_of(force: SelectionDraft) -> Sequence[str]:
    """Returns the folded names by which a unit's `within` finds the force."""
    return list(set(map(fold, [force.name] if force.name else force.entry.spellings if force.entry else [force.id])))
