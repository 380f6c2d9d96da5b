"""Compares the armies of two submissions."""

import re
from collections import Counter
from collections.abc import Hashable

from listbuilder.intake.submissions.submission import Submission
from listbuilder.messages import Joined, Layout, Message, Wording
from listbuilder.validator.fielded import Fielded

_GOING_ON = re.compile(
    r"(?i)\b(also|add\w*|plus|more|rest|half|part|continu\w+|forgot\w*|még|plusz|folytat\w+|kiegész\w+|része?"
    r"|myös|lisä\w+|loput|jatko\w*|osa|ещ[её]|плюс|дополн\w+|продолж\w+|часть)\b|\+"
)


def army_identity(submission: Submission) -> Hashable:
    """Returns a value that two readable submissions share only if they have the same army and verdict."""
    return submission.fingerprint or frozenset(_count_units(submission).items()), submission.verdict


def describe_changes(earlier: Submission, later: Submission) -> list[Wording]:
    """Returns a phrase for each difference between two lists, and none if they have the same army."""
    if later.total is None:
        return [Message("the later one cannot be read")]
    if earlier.total is None:
        return [Message("the earlier one cannot be read")]
    before, after = _count_units(earlier), _count_units(later)
    changes: list[Wording] = [
        *(Message("removed {unit}", unit=_times(count, unit)) for unit, count in (before - after).items()),
        *(Message("added {unit}", unit=_times(count, unit)) for unit, count in (after - before).items()),
    ]
    if earlier.total != later.total:
        changes.append(Message("total {before} → {after}", before=earlier.total, after=later.total))
    if earlier.verdict != later.verdict:
        changes.append(Message("now legal") if later.verdict == "legal" else Message("now illegal"))
    return changes


def join_changes(changes: list[Wording]) -> Wording:
    """Returns the result of `describe_changes` as one phrase."""
    return Joined("; ", changes) or Message("the same army")


def looks_like_addition(earlier: Submission, later: Submission) -> bool:
    """Says whether the later list may be more units for the earlier army, and not a whole army in its place.

    A player has little reason to shrink a legal list much, or to swap all of it for a smaller one. An illegal list may
    well be cut down, but seldom to half of it without keeping each kind of unit.
    """
    if earlier.total is None or later.total is None:
        return False
    before, after = _unit_kinds(earlier), _unit_kinds(later)
    # People go on in a second e-mail more readily than they fill in a form for a few more units.
    if later.origin.envelope and (before.isdisjoint(after) or _GOING_ON.search(later.origin.envelope.subject)):
        return True
    if earlier.verdict == "illegal":
        return 2 * later.total <= min(earlier.total, later.limit or earlier.total) and not before <= after
    both_fit = later.limit is not None and earlier.total + later.total <= later.limit
    is_much_smaller = 4 * later.total < 3 * earlier.total
    return is_much_smaller or (before.isdisjoint(after) and (later.total < earlier.total or both_fit))


def is_single_unit(submission: Submission) -> bool:
    report = submission.report()
    return report is not None and len(report.units) == 1


def _unit_kinds(submission: Submission) -> set[str]:
    report = submission.report()
    return {unit.entry.id for unit in report.units if unit.entry} if report else set()


def _count_units(submission: Submission) -> Counter[Wording]:
    """Counts each unit as it is equipped, and each line that was not understood."""
    counts: Counter[Wording] = Counter()
    if report := submission.report():
        for unit in report.units:
            counts[_describe(unit)] += unit.count
        counts.update(f'"{line}"' for line in report.roster.unread)
    return counts


def _describe(node: Fielded) -> Wording:
    """Returns wording that is equal for equal units, whatever their own names and the order of their options."""
    details: list[Wording] = [
        *([str(node.size)] if node.size > 1 else []),
        *sorted((_times(option.count, _describe(option)) for option in node.options), key=str),
        *(f"{stat} {value}" for stat, value in sorted(node.given_stats.items())),
        *(Joined(" ", (link, target.kind)) for link, target in sorted(node.links.items())),
    ]
    return Layout("{kind} ({details})", kind=node.kind, details=Joined(", ", details)) if details else node.kind


def _times(count: int, unit: Wording) -> Wording:
    return Layout("{count}x {unit}", count=count, unit=unit) if count > 1 else unit
