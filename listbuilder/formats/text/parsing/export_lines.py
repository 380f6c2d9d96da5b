"""Reads the lines that only other builders' exports have: headers, footers, headings and titles."""

from collections.abc import Sequence
from itertools import groupby

from listbuilder.formats.text.parsing.forces import ForceReader
from listbuilder.formats.text.parsing.subject import subject_of
from listbuilder.formats.text.scanning.layouts import EXPORT_TEXT, ExportLayout
from listbuilder.formats.text.scanning.likeness import may_list_units
from listbuilder.formats.text.scanning.lines import Line
from listbuilder.formats.text.scanning.tokens import DASHES, Token, read_tokens, token_at


class ExportReader:
    """Gives a line the role that its shape has in the layout. layouts.toml explains the roles."""

    def __init__(self, layout: ExportLayout, forces: ForceReader) -> None:
        self.layout, self.forces, self.likeness = layout, forces, forces.likeness
        self._references: list[tuple[Line, list[Token]]] = []  # Each has the words after its label.
        self._joins: list[tuple[Line, int]] = []  # Each has the number of units above it.

    def read(self, line: Line) -> bool:
        """Takes in a line that has one of the layout's shapes, unless a unit could hide in it. Says whether it did."""
        (role, text), likeness, units = self.layout.role_of(line.text), self.likeness, self.forces.army.units.options
        words = read_tokens(text, likeness.vocabulary, with_quotes=False)
        if not role or any(word.kind in ("times", "by") for word in words) or (role == "reference" and units):
            return False
        is_heading, must_choose = role in ("force", "heading"), role in ("force", "choice")
        # Where a faction or a force is expected, a name is that even if a unit has it too.
        chosen = [
            one for one in words if likeness.is_list_level(one) and (must_choose or (is_heading and not one.is_unit))
        ]
        if role == "reference":
            self._references.append((line, words))
        elif role == "join":
            self._joins.append((line, len(units)))
        elif likeness.named(" ".join(word.text for word in words if word not in chosen) if chosen else text):
            if is_heading or may_list_units(words) or words[0].is_unit:
                return False
            line.kind = "skipped"
            return True
        line.kind, line.meanings = "heading" if is_heading else "header", [EXPORT_TEXT]
        for word in chosen:
            self.forces.speak_of(line, next((one for one in line.tokens[::-1] if one.text == word.text), word))
        if (must_choose or chosen) and likeness.vocabulary.list_level and not _is_all_known(words):
            line.kind = "skipped"
        return True

    def read_title(self, line: Line, is_first: bool) -> bool:
        """Takes the choices in a title line, such as `Mice | Royal Progress`. `leftovers` judges the rest of it."""
        subject, army = subject_of(line), self.forces.army
        is_force = subject and army.forces.offered(subject) and not is_first
        if not self.layout.has_title or army.units.options or is_force or token_at(line.tokens, 1).is_mark(":"):
            return False
        names = [token for token in line.tokens if self.likeness.is_list_level(token)]
        if (subject and subject.is_unit) or any(token.kind in ("times", "by") for token in line.tokens):
            return False
        for token in names:
            neighbours = [token_at(line.tokens, line.tokens.index(token) + step) for step in (-1, 1)]
            if not token.is_unit and all(one.kind == "mark" or one.is_figure for one in neighbours):
                self.forces.speak_of(line, token)
                line.meanings = [EXPORT_TEXT]
        return bool(line.meanings)

    def finish(self) -> None:
        """Does what needs the whole list."""
        self._link_joined_units()
        drafts = list(self.forces.army.units.walk()) if self._references else []
        for line, words in self._references:
            # In `Banner (on Spears)`, one draft must be the first and stand in the second.
            words = [word for word in words if word.kind != "mark"]
            names = [set(word.means.entries) for word in words if word.is_entry]
            lineages = [{entry for one in draft.lineage() for entry in one.entries} for draft in drafts]
            if not any(all(name & lineage for name in names) for lineage in lineages):
                line.kind = None
            elif words and not words[0].is_entry:
                line.kind = "skipped"

    def _link_joined_units(self) -> None:
        """Links the unit above each "Joined to" line to the unit below it, which gets a name if it has none."""
        root = self.forces.army.units
        for line, index in self._joins:
            units = root.options
            hero = units[index - 1] if index else root
            links = [link for token in line.tokens for link in token.means.links]
            links = links or [link for entry in hero.entries for link in entry.links.values()]
            if not 0 < index < len(units) or len(links) > 1 or hero.links:
                line.kind = "unread"
            elif links:
                target = units[index]
                is_unique = all(target.title not in (unit.title, unit.name) for unit in units if unit is not target)
                target.name = target.name or (target.title if is_unique else f"{target.title} {index + 1}")
                hero.links[links[0].id], hero.spans["links", links[0].id] = target.name, line.span()


def _is_all_known(words: Sequence[Token]) -> bool:
    """Says whether each part of `Family - Faction, Doctrine (Its rule)` is known. What is before a dash need not be."""
    for is_between, run in groupby(words, lambda word: word.is_mark(",;+&/()")):
        part = list(run)
        part = part[max((at + 1 for at, word in enumerate(part) if word.is_mark(DASHES)), default=0) :]
        is_named = any(word.is_entry or word.means.rules or word.is_figure for word in part)
        if not (is_between or (is_named and all(word.kind not in ("unknown", "number") for word in part))):
            return False
    return True
