"""Decides which rows of a form, and which e-mails, replace earlier ones, and when that needs a look."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import chain, pairwise

from listbuilder.events.comparing import describe_changes, is_single_unit, join_changes, looks_like_addition
from listbuilder.intake.forms.time_stamps import TimeStamp, order_of_sending, possible_date_orders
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
            which = submission.label or (tuple(map(fold, entry.labels)), entry.descriptions)
            versions.setdefault((entry.form, entry.contacts, which), []).append(submission)
    for rows in chain.from_iterable(map(_by_own_name, versions.values())):
        numbers = {row.origin.form_entry.row for row in rows if row.origin.form_entry}
        if len(rows) == len(numbers) > 1:  # Two lists in one row were sent together.
            stamps = list(filter(None, map(_time_stamp, rows)))
            order, is_order_sure = order_of_sending(stamps) if stamps else (range(len(rows)), True)
            yield from _replace_in_turn([[rows[index]] for index in order], is_order_sure, language)


def replace_mails(own: Sequence[Submission], language: str | None) -> Iterator[Problem]:
    """Does the same for e-mails from one address. If their order is not certain, none replaces another."""
    versions: dict[Hashable, list[Submission]] = {}
    for submission in own:
        if (envelope := submission.origin.envelope) and envelope.address and not submission.is_only_note:
            versions.setdefault((envelope.address, submission.label), []).append(submission)
    for same_list in versions.values():
        by_time: dict[str, list[Submission]] = {}  # One e-mail may hold a list twice, in its text and in a file.
        for submission in same_list:
            sent = submission.origin.envelope.sent if submission.origin.envelope else ""
            by_time.setdefault(sent, []).append(submission)
        if len(by_time) > 1:
            date_orders, mails = possible_date_orders(by_time), list(by_time.values())
            order, is_order_sure = order_of_sending([TimeStamp(sent, date_orders) for sent in by_time])
            if is_order_sure:
                yield from _replace_in_turn([mails[index] for index in order], True, language)
    for note in (submission for submission in own if submission.is_only_note):
        wording = Message(
            "the e-mail {file} holds no list, but may change this one", file=note.origin.describe_briefly()
        )
        for submission in own:
            if not (submission.replaced_by or submission.is_only_note):
                _add_doubt(submission, wording, [note], language)


def _by_own_name(rows: list[Submission]) -> list[list[Submission]]:
    """Groups rows by the name that each list gives itself. If one has no name, or has a label, all are one group."""
    groups: dict[str, list[Submission]] = {}
    for row in rows:
        if row.label or not row.name:
            return [rows]
        groups.setdefault(fold(row.name), []).append(row)
    return list(groups.values())


def _time_stamp(row: Submission) -> TimeStamp | None:
    return row.origin.form_entry.time_stamp if row.origin.form_entry else None


def _replace_in_turn(
    sendings: Sequence[Sequence[Submission]], is_order_sure: bool, language: str | None
) -> Iterator[Problem]:
    """Lets each row or e-mail replace the one before it. The last needs a look if it may not replace all the others."""
    replaced = list(chain.from_iterable(sendings[:-1]))
    doubts: dict[Submission, Wording] = {}
    for last in sendings[-1]:
        if doubt := next(filter(None, (_doubt(earlier, last, is_order_sure) for earlier in replaced)), None):
            doubts[last] = doubt
            _add_doubt(last, doubt, replaced, language)
    for earlier_ones, later_ones in pairwise(sendings):
        earlier = min(earlier_ones, key=lambda each: each.verdict == "unreadable")
        for each in earlier_ones:
            each.replaced_by = later_ones[0]
        for later in later_ones:
            later.replaces, later.changes = earlier, describe_changes(earlier, later)
            wording = Message(
                "{player}: {later} replaces {earlier}: {changes}",
                player=later.who or "?",
                later=later.origin.describe_briefly(),
                earlier=earlier.origin.describe_briefly(),
                changes=join_changes(later.changes),
            )
            problem = Problem(
                "replaced-entry", wording, "warning", doubts.get(later), subject=later.who, language=language
            )
            later.notes.append(problem)
            yield problem


def _add_doubt(submission: Submission, doubt: Wording, others: Sequence[Submission], language: str | None) -> None:
    """Makes a submission need a look. An acceptance of it lapses if any of the `others` changes."""
    problem = Problem("replaced-entry", doubt, "warning", language=language)
    submission.doubts.append(problem)
    submission.entry_problems[problem] = [submission, *others]


def _doubt(earlier: Submission, later: Submission, is_order_sure: bool) -> Wording | None:
    """Returns why the later list may not have been meant to replace the earlier one, or None if it surely was."""
    names = {"later": later.origin.describe_briefly(), "earlier": earlier.origin.describe_briefly()}
    addition = Message("{later} may be an addition to {earlier}, and not a whole list", **names)
    # Rows of one unit each, with no time stamps, may be one army that was typed with a unit on each row.
    if later.origin.form_entry and not _time_stamp(later) and is_single_unit(earlier) and is_single_unit(later):
        return addition
    if not describe_changes(earlier, later):
        return None
    if not is_order_sure:
        return Message("the time stamps do not show whether {later} was sent after {earlier}", **names)
    if any(each.origin.envelope and each.origin.envelope.forwarder for each in (earlier, later)):
        return Message("{later} replaces {earlier} by the sender and time that a forwarded e-mail states", **names)
    if looks_like_addition(earlier, later):
        return addition
    pairs = (earlier.name, later.name), (earlier.limit, later.limit), (_game(earlier), _game(later))
    if any(first and second and first != second for first, second in pairs):
        return Message("{later} has another name, game or limit than {earlier}, and may be a second list", **names)
    return None


def _game(submission: Submission) -> str | None:
    return submission.catalog.id if submission.catalog else None
