"""Prints the result of checking any number of submissions as JSON."""

import sys
from typing import Any

from pydantic_core import to_json

from listbuilder.events.intake import Intake
from listbuilder.events.marks import marks_of
from listbuilder.events.roll_call import RollCall
from listbuilder.files.decoding import clean_text
from listbuilder.files.toml import FORMAT
from listbuilder.intake.submissions.submission import Submission
from listbuilder.messages import local


class JsonReport:
    """Keeps each list's JSON as bytes until the whole event is known, as thousands of objects would fill the memory."""

    def __init__(self, intake: Intake) -> None:
        self._intake = intake
        self._items: list[bytes] = []

    def add(self, submission: Submission) -> None:
        self._items.append(_encode(submission.to_json(self._intake.settings.language)))

    def print(self, roll_call: RollCall, **more: Any) -> None:
        """Prints the report, with any `more` keys. Each list's item gets the keys that the roll call has settled."""
        event, language = self._intake.event, roll_call.language
        fields = {
            "format": FORMAT,
            "lists": [],
            "skipped": [skipped.name for skipped in self._intake.skipped],
            "problems": [problem.to_json() for problem in roll_call.problems],
            "event": event and {"name": event.name, "overrides": [local(each, language) for each in event.overrides]},
            **more,
        }
        before, after = _encode(fields).split(b"[]", 1)
        output = sys.stdout.buffer
        output.write(before + b"[")
        separator = b""
        for submission, item in zip(roll_call.submissions, self._items, strict=True):
            settled = _settled_json(submission, language)
            if submission.acceptance:  # It has been checked again since its item was made.
                item = _encode(submission.to_json(language))
            whole = b"\n" + item.removesuffix(b"\n}") + b"," + _encode(settled).removeprefix(b"{")
            output.write(separator + whole.replace(b"\n", b"\n    "))
            separator = b","
        output.write((b"\n  ]" if self._items else b"]") + after + b"\n")
        output.flush()


def _settled_json(submission: Submission, language: str | None) -> dict[str, Any]:
    """Returns the keys of a list's JSON that the rules between lists settle."""
    decisions = [{"waived": None, "reason": submission.acceptance}] if submission.acceptance else []
    return {
        "needs_look": submission.needs_look,
        "replaced_by": submission.replaced_by and submission.replaced_by.source,
        "changes": [local(change, language) for change in submission.changes],
        "passes": submission.passes,
        "label": submission.label,
        "team": submission.team,
        "email": submission.address,
        "marks": marks_of(submission),
        "decisions": [
            *decisions,
            *({"waived": one.to_json(), "reason": why} for one, why in submission.waivers.items()),
        ],
        "entry_problems": [problem.to_json() for problem in submission.entry_problems if problem in submission.notes],
    }


def _encode(value: Any) -> bytes:
    """Returns indented JSON without the characters that steer a terminal, of which JSON escapes only some."""
    encoded = to_json(value, indent=2)
    return encoded.replace(b"\x7f", b"") if encoded.isascii() else clean_text(encoded.decode()).encode()
