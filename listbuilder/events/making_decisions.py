"""Makes the decisions that an organiser asks for, and writes them into the text of the event file."""

from collections.abc import Sequence
from copy import copy
from typing import Any

import tomlrt

from listbuilder.events.decisions import Decision, acceptance_seal, is_checked_in_full, waiver_seals
from listbuilder.events.roll_call import RollCall
from listbuilder.events.summary import describe_with_line
from listbuilder.files.positions import plain_key
from listbuilder.intake.submissions.submission import Submission
from listbuilder.messages import Joined, Layout, Message, Wording, all_of, suggest
from listbuilder.names import fold
from listbuilder.problems import FileError, Problem


def lists_of(roll_call: RollCall, player: str | None, label: str | None) -> list[Submission]:
    """Returns the copies of the one army that is meant, or raises `FileError`."""
    found = [each for each in roll_call.counted if each.verdict != "unreadable"]
    if player:
        key, names = roll_call.entrants.key, [each.who for each in found if each.who]
        if key(player) not in map(key, names):
            player = roll_call.entrants.owner_of(player) or player  # A first name will do, if only one entrant has it.
        found = [each for each in found if each.who and key(each.who) == key(player)]
        if not found:
            message = Message("no list from {player} could be read", player=player)
            raise _refusal(message, suggest(player, dict.fromkeys(names)) if names else None)
    if label:
        found = [each for each in found if fold(each.label or "") == fold(label)]
    if not found:
        raise _refusal(Message("no list was found"), Message("give a list, or a folder of lists"))
    if len({(each.who, each.label, each.fingerprint or each) for each in found}) > 1:
        files = all_of(each.origin.describe_briefly() for each in found)
        advice = Message("say which with --player and --list, or give only its file")
        raise _refusal(Message("it is not clear which list is meant: {files}", files=files), advice)
    if not found[0].who or (roll_call.entrants.names and not found[0].entrant):
        message = Message("{file} is not from an entrant", file=found[0].origin.describe())
        raise _refusal(message, Message("rename the file after its player, or add them to the event's entrants"))
    return found


def make_acceptances(copies: Sequence[Submission], reason: str, may_leave_out: bool) -> list[Decision]:
    """Returns the decisions that accept the copies of a list as they were read, or raises `FileError`.

    What may be part of the army is left out only if the organiser has said so, as the list would pass without its cost.
    """
    decisions = []
    for submission in copies:
        trial = copy(submission)
        trial.accept(reason)
        if trial.doubts:
            message = Message(
                "this list cannot be accepted, as its army is not known: {problem}", problem=trial.doubts[0].wording
            )
            raise _refusal(message, Message("correct the list, or ask the player to"))
        if not may_leave_out and (uncounted := [each for each in submission.doubts if each.severity == "error"]):
            advice = Message("if it is part of the army, correct the list; if it is not, add --leave-out")
            raise FileError(*(_refusal(describe_with_line(submission, each), advice).problems[0] for each in uncounted))
        if seal := acceptance_seal(submission):
            decisions.append(Decision(submission.who or "", submission.label, None, reason, seal))
    if not decisions:
        raise _refusal(Message("this list does not need a look"), Message('for a broken rule, use "event waive"'))
    return decisions


def make_waivers(copies: Sequence[Submission], chosen: str | None, reason: str) -> list[Decision]:
    """Returns the decisions that waive one problem, given by its code or its number, or raises `FileError`."""
    decisions: dict[str, Decision] = {}
    for submission in copies:
        seals = {
            problem: seal for problem, seal in waiver_seals(submission).items() if problem not in submission.waivers
        }
        numbered = {str(number): problem for number, problem in enumerate(seals, 1)}
        meant = [one for number, one in numbered.items() if not chosen or fold(chosen) in (number, fold(one.code))]
        is_unknown = submission.verdict == "illegal" and not is_checked_in_full(submission)
        if len(meant) == 1 and (chosen or not is_unknown):
            seal = seals[meant[0]]
            decisions[seal] = Decision(submission.who or "", submission.label, meant[0].code, reason, seal)
        elif is_unknown:
            message = Message("this list was not checked in full, so a waiver could hide other errors")
            raise _refusal(
                message, Message('correct its other errors first; if it only needs a look, use "event accept"')
            )
        elif seals:
            shown = (
                Layout(
                    "{number} = {code} ({problem})",
                    number=number,
                    code=one.code,
                    problem=describe_with_line(submission, one),
                )
                for number, one in numbered.items()
            )
            advice = Message("give --problem one of these numbers: {problems}", problems=Joined("; ", shown))
            raise _refusal(Message("it is not clear which problem is to be waived"), advice)
    if not decisions:
        raise _refusal(Message("this list has no problem that can be waived"), None)
    return list(decisions.values())


def with_decisions(event_text: str, decisions: Sequence[Decision]) -> str:
    """Returns the text of a valid event file with more decisions. Its comments and layout stay as they are."""
    document = tomlrt.loads(event_text)
    key = next((key for key in document if plain_key(key) == "decisions"), "decisions")
    tables: list[dict[str, Any]] = [dict(decision.to_data()) for decision in decisions]
    if key in document:
        document[key].extend(tables)
        return document.render()
    return f"{event_text.rstrip()}\n\n{tomlrt.dumps({key: tomlrt.AoT(tables)})}"


def _refusal(message: Wording, advice: Wording | None) -> FileError:
    return FileError(Problem("cannot-decide", message, advice=advice))
