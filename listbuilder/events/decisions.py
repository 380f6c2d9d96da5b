"""An organiser's decisions: accepting a list that needs a look, and waiving one problem.

A decision holds a seal, which is a digest of what was submitted and of the problems that were decided on. It applies
only while a submission gives the same seal, so a changed list, or a worse problem, is never covered.
"""

import hashlib
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from listbuilder.events.people import entrant_named
from listbuilder.events.schema import DecisionData, EventData, mistake
from listbuilder.intake.submissions.entrants import Entrants
from listbuilder.intake.submissions.labels import ListLabels
from listbuilder.intake.submissions.submission import Submission
from listbuilder.messages import Message, suggest
from listbuilder.problems import Place, Problem, Source

# After one of these errors, some rules were not checked at all.
_HIDING_OTHERS = ("formula-error", "too-large", "invalid-limit", "invalid-link", "empty-list", "unsupported-feature")
_NEVER_WAIVED = (*_HIDING_OTHERS, "unknown-label")


class Decision(NamedTuple):
    player: str
    label: str | None
    waived_code: str | None  # This is None if the decision accepts the list.
    reason: str
    seal: str
    place: Place | None = None  # This is where the event file has it.

    def to_data(self) -> DecisionData:
        """Returns the keys that the event file gets."""
        data: DecisionData = {"player": self.player}
        if self.label:
            data["list"] = self.label
        if self.waived_code:
            data["waive"] = self.waived_code
        else:
            data["accept"] = True
        return {**data, "reason": self.reason, "submitted": self.seal}


def read_decisions(data: EventData, source: Source, entrants: Entrants, labels: ListLabels) -> list[Decision]:
    """Returns the decisions of an event file, or raises `FileError` for a mistake in one."""
    decisions = []
    for index, keys in enumerate(data.get("decisions", [])):
        address = ("decisions", index)
        is_whole = keys.get("player") and keys.get("reason") and keys.get("submitted")
        if not is_whole or keys.get("accept", False) == bool(keys.get("waive")):
            message = Message('a decision needs "player", "reason", "submitted", and either "accept" or "waive"')
            advice = Message('delete it, and let "event accept" or "event waive" write it')
            raise mistake(source, address, "missing-key", message, advice)
        player, label = keys["player"], keys.get("list")
        if entrants.names:
            player = entrant_named(player, entrants, (*address, "player"), source)
        if label is not None and label not in labels.limits:
            message = Message('the event has no list "{label}"', label=label)
            raise mistake(source, (*address, "list"), "unknown-reference", message, suggest(label, labels.limits))
        decisions.append(Decision(player, label, keys.get("waive"), keys["reason"], keys["submitted"], Place(address)))
    return decisions


def acceptance_seal(submission: Submission) -> str | None:
    """Returns the seal for accepting a list with all its doubts, or None if it has none or cannot be read."""
    if submission.verdict == "unreadable" or not submission.doubts:
        return None
    return _digest("accept", sorted(seal for _, seal in _seals(submission, submission.doubts)))


def waiver_seals(submission: Submission) -> dict[Problem, str]:
    """Returns each problem that may be waived, with its seal."""
    own = [problem for problem in submission.problems if problem.severity == "error"]
    entry = [problem for problem in submission.entry_problems if problem not in submission.doubts]
    problems = [*(own if own and is_checked_in_full(submission) else ()), *entry]
    return dict(_seals(submission, [problem for problem in problems if problem.code not in _NEVER_WAIVED]))


def is_checked_in_full(submission: Submission) -> bool:
    """Says whether the army is wholly known, so that no error hides another."""
    report = submission.report()
    if not (report and report.fingerprint and all(each.is_known for each in (report.root, *report.root.walk()))):
        return False
    errors = [problem for problem in submission.problems if problem.severity == "error"]
    return not any(error.code in _HIDING_OTHERS or error in submission.doubts for error in errors)


def _seals(submission: Submission, problems: Sequence[Problem]) -> Iterator[tuple[Problem, str]]:
    """Yields each problem with its seal.

    A seal holds no wording and no file name, so it outlasts a translation, an update and a moved folder.
    """
    seen: Counter[Hashable] = Counter()
    for problem in problems:
        contents = sorted(map(_content, submission.entry_problems.get(problem, [submission])))
        addresses = tuple(sorted(str(place.address) for place in problem.places))
        # A problem of the event may have a name as its subject, which the organiser may spell anew.
        subject = problem.subject if problem.places else None
        key = problem.code, subject, str(problem.actual), str(problem.allowed), addresses
        seen[key] += 1
        yield problem, _digest(contents, key, seen[key])


def _content(submission: Submission) -> str:
    """Returns a digest of what was sent. One file may hold several lists, so the list's own text counts too."""
    report = submission.report()
    text = report.roster.source.text if report and report.roster.source else ""
    return _digest(submission.origin.digest.hex(), text, submission.label)


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:24]
