"""Tells whether a submission came after the deadline. Only the rows of a form and e-mails say when they were sent."""

from datetime import datetime, timedelta

from listbuilder.events.comparing import army_identity
from listbuilder.intake.envelope import Envelope
from listbuilder.intake.forms.time_stamps import TimeStamp, has_clock, possible_date_orders, possible_times
from listbuilder.intake.submissions.submission import Submission
from listbuilder.messages import Message
from listbuilder.problems import Problem


def check_deadline(submission: Submission, deadline: datetime) -> Problem | None:
    """Returns the warning `late-entry`, or `unclear-time` if it may be late. An army sent again keeps its time."""
    first = submission
    while first.replaces and first.verdict != "unreadable" and army_identity(first.replaces) == army_identity(first):
        first = first.replaces
    entry, envelope = first.origin.form_entry, first.origin.envelope
    if not (stamp := entry.time_stamp if entry else envelope and _stamp(envelope)):
        return None
    is_late = _is_late(stamp, deadline)
    if envelope and envelope.forwarder and not is_late:  # Anybody can type an early date into what they forward.
        stamp = _stamp(envelope.forwarder)
        is_late = False if _is_late(stamp, deadline) is False else None
    if is_late is False:
        return None
    facts = {"player": submission.who or "?", "file": submission.origin.describe_briefly()}
    if is_late:
        times = {_in_zone_of(deadline, time) for time in possible_times(stamp)}
        facts["time"] = show_time(times.pop()) if len(times) == 1 and has_clock(stamp) else stamp.text
        wording = Message("{player}: {file} was sent after the deadline, on {time}", **facts)
        return Problem("late-entry", wording, "warning", subject=submission.who)
    wording = Message("{player}: it is not certain that {file} was sent before the deadline", **facts)
    return Problem("unclear-time", wording, "warning", Message("look at when it first came"), subject=submission.who)


def show_time(time: datetime) -> str:
    return time.isoformat(" ", "minutes").replace("+", " +")


def _stamp(envelope: Envelope) -> TimeStamp:
    return TimeStamp(envelope.sent, possible_date_orders([envelope.sent]))


def _is_late(stamp: TimeStamp, deadline: datetime) -> bool | None:
    """Returns None if the stamp leaves it open. The whole of the deadline's last minute is in time."""
    spread = timedelta() if has_clock(stamp) else timedelta(hours=23, minutes=59)
    last = deadline.replace(tzinfo=None)
    times = (_in_zone_of(deadline, time).replace(second=0, microsecond=0) for time in possible_times(stamp))
    answers = {time - last > -gap for time in times for gap in (timedelta(), spread)}
    return answers.pop() if len(answers) == 1 else None


def _in_zone_of(deadline: datetime, time: datetime) -> datetime:
    """Returns what the deadline's clock showed. If either has no zone, both are taken to have the same one."""
    own, wanted = time.utcoffset(), deadline.utcoffset()
    is_shifted = own is not None and wanted is not None and 1 < time.year < 9999
    return time.astimezone(deadline.tzinfo).replace(tzinfo=None) if is_shifted else time.replace(tzinfo=None)
