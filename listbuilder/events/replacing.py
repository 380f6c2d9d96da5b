"""Decides which rows of a form replace earlier ones, and when that needs a look."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import chain, pairwise

from listbuilder.events.comparing import describe_changes, is_single_unit, join_changes, looks_like_addition
from listbuilder.intake.forms.time_stamps import TimeStamp, order_of_sending
from listbuilder.intake.submissions.submission import Submission
from listbuilder.messages import Message, Wording
from listbuilder.names import fold
from listbuilder.problems import Problem


def replace_rows(own: Sequence[Submission], language: str | None) -> Iterator[Problem]:
    """Marks the rows that later ones replace among one player's submissions, and yields a warning for each.

    Rows are versions of one list only if they are in the same form, and agree in all that tells lists apart.
    """
    versions: dict[Hashable, list[Submission]] = {}
    for submission in own:
        if entry := submission.origin.form_entry:
            key = entry.form, entry.contacts, entry.labels, entry.descriptions
            versions.setdefault(key, []).append(submission)
    for rows in chain.from_iterable(map(_by_own_name, versions.values())):
        if len(rows) > 1:
            stamps = list(filter(None, map(_time_stamp, rows)))
            order, is_order_sure = order_of_sending(stamps) if stamps else (range(len(rows)), True)
            yield from _replace_in_turn([rows[index] for index in order], is_order_sure, language)


def _by_own_name(rows: list[Submission]) -> list[list[Submission]]:
    """Groups rows by the name that each list gives itself. If one has no name, all are one group."""
    groups: dict[str, list[Submission]] = {}
    for row in rows:
        if not row.name:
            return [rows]
        groups.setdefault(fold(row.name), []).append(row)
    return list(groups.values())


def _time_stamp(row: Submission) -> TimeStamp | None:
    return row.origin.form_entry.time_stamp if row.origin.form_entry else None


def _replace_in_turn(rows: Sequence[Submission], is_order_sure: bool, language: str | None) -> Iterator[Problem]:
    """Lets each row replace the one before it. The last row needs a look if it may not replace all the others."""
    last = rows[-1]
    doubt = next(filter(None, (_doubt(earlier, last, is_order_sure) for earlier in rows[:-1])), None)
    if doubt:
        last.doubts.append(Problem("replaced-entry", doubt, "warning", language=language))
    for earlier, later in pairwise(rows):
        earlier.replaced_by, later.changes = later, describe_changes(earlier, later)
        wording = Message(
            "{player}: {later} replaces {earlier}: {changes}",
            player=later.who or "?",
            later=later.origin.describe_briefly(),
            earlier=earlier.origin.describe_briefly(),
            changes=join_changes(later.changes),
        )
        advice = doubt if later is last else None
        problem = Problem("replaced-entry", wording, "warning", advice, subject=later.who, language=language)
        later.notes.append(problem)
        yield problem


def _doubt(earlier: Submission, later: Submission, is_order_sure: bool) -> Wording | None:
    """Returns why the later row may not have been meant to replace the earlier one, or None if it surely was."""
    names = {"later": later.origin.describe_briefly(), "earlier": earlier.origin.describe_briefly()}
    addition = Message("{later} may be an addition to {earlier}, and not a whole list", **names)
    # Rows of one unit each, with no time stamps, may be one army that was typed with a unit on each row.
    if not _time_stamp(later) and is_single_unit(earlier) and is_single_unit(later):
        return addition
    if not describe_changes(earlier, later):
        return None
    if not is_order_sure:
        return Message("the time stamps do not show whether {later} was sent after {earlier}", **names)
    if looks_like_addition(earlier, later):
        return addition
    pairs = (earlier.name, later.name), (earlier.limit, later.limit), (_game(earlier), _game(later))
    if any(first and second and first != second for first, second in pairs):
        return Message("{later} has another name, game or limit than {earlier}, and may be a second list", **names)
    return None


def _game(submission: Submission) -> str | None:
    return submission.catalog.id if submission.catalog else None
