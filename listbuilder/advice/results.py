"""The results of `fix` and `complete`. Their sentences are messages, which `local` puts into a language."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from listbuilder.messages import Wording, local
from listbuilder.numbers import plain_number
from listbuilder.problems import Problem
from listbuilder.validator import Report

MOST_SUGGESTIONS = 4


@dataclass(frozen=True)
class Suggestion:
    """One legal list, and the edits that turn the player's list into it."""

    edits: Sequence[Wording]  # There is a sentence for each edit, and none if the list is best as it is.
    summary: Sequence[Wording]  # These are the sentences to show a player: an edit that repeats is told once.
    report: Report  # This is the report on the edited list.
    label: Wording = ""  # This says in a few words what sets it apart, such as "keeps the most".

    def to_json(self) -> dict[str, Any]:
        return {
            "label": local(self.label, self.report.requested_language),
            "edits": [{"description": local(edit, self.report.requested_language)} for edit in self.edits],
            "totals": {resource: plain_number(total) for resource, total in self.report.totals.items()},
        }


@dataclass(frozen=True)
class Advice:
    """All that a search found.

    `suggestions` has the best one first. `proven` says that no list beats it in what was asked for or, if there are
    no suggestions, that none is possible. `needs` holds the errors that only the player can settle. Like a report's
    problems, those are in the requested language, so a screen shows `problem.in_language(report.language)`.
    """

    suggestions: Sequence[Suggestion]
    proven: bool
    needs: Sequence[Problem] = ()

    def to_json(self) -> dict[str, Any]:
        return {
            "suggestions": [suggestion.to_json() for suggestion in self.suggestions],
            "proven": self.proven,
            "problems": [problem.to_json() for problem in self.needs],
        }
