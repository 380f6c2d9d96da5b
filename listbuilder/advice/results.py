"""What a search gives back."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from listbuilder.numbers import plain_number
from listbuilder.problems import Problem
from listbuilder.validator import Report

_ONE_COPY = "remove one of the "


@dataclass(frozen=True)
class Suggestion:
    edits: Sequence[str]  # A sentence for each; there are none if the list is best as it is.
    report: Report  # On the edited list, which is legal.

    @property
    def summary(self) -> list[str]:
        """The edits for showing to a player, with those that repeat told once."""
        return [_repeated(edit, times) for edit, times in Counter(self.edits).items()]

    def to_json(self) -> dict[str, Any]:
        return {
            "edits": [{"description": edit} for edit in self.edits],
            "totals": {resource: plain_number(total) for resource, total in self.report.totals.items()},
        }


@dataclass(frozen=True)
class Advice:
    suggestions: Sequence[Suggestion]  # The best first.
    proven: bool  # That nothing beats the first suggestion; or, with none, that there is none.
    needs: Sequence[Problem] = ()  # Errors that the player must settle, as the search cannot or may not.

    def to_json(self) -> dict[str, Any]:
        return {
            "suggestions": [suggestion.to_json() for suggestion in self.suggestions],
            "proven": self.proven,
            "problems": [problem.to_json() for problem in self.needs],
        }


def _repeated(edit: str, times: int) -> str:
    if times == 1:
        return edit
    is_of_copies = edit.startswith(_ONE_COPY)
    return f"remove {times} of the {edit.removeprefix(_ONE_COPY)}" if is_of_copies else f"{edit} ({times} times)"
