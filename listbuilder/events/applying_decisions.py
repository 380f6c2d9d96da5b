"""Applies an event's decisions to the submissions that count, and tells of those that have lapsed."""

from collections.abc import Sequence
from functools import cache

from listbuilder.events.decisions import Decision, acceptance_seal, waiver_seals
from listbuilder.events.entries import EventProblem
from listbuilder.events.event import Event
from listbuilder.intake.submissions.submission import Submission
from listbuilder.messages import Message, Wording
from listbuilder.problems import Problem


class DecisionApplier:
    """Applies the decisions in two steps: call `accept`, check the rules across lists, and then call `waive`."""

    def __init__(self, event: Event, counted: Sequence[Submission]) -> None:
        self._event = event
        self._lists: dict[tuple[str, str | None], list[Submission]] = {}  # The keys are a player and a label.
        for each in counted:
            if each.who:
                self._lists.setdefault((event.people.entrants.key(each.who), each.label), []).append(each)
        self.warnings: list[EventProblem] = []  # These tell what became of each decision.
        self.settled: set[Problem] = set()  # These problems of the event no longer stand.

    def accept(self) -> None:
        """Accepts each list that is still as it was when the organiser accepted it."""
        seal_of = cache(acceptance_seal)
        for decision in (each for each in self._event.decisions if not each.waived_code):
            lists = self._lists_of(decision)
            accepted = [submission for submission in lists if seal_of(submission) == decision.seal]
            for submission in accepted:
                self._settle([doubt for doubt in submission.doubts if doubt in submission.entry_problems], [submission])
                submission.accept(decision.reason)
                seal_of.cache_clear()
            self._warn(decision, lists, accepted, None)

    def waive(self) -> None:
        """Waives each problem that is still as it was when the organiser waived it."""
        seals_of = cache(waiver_seals)  # Working these out may check the list again.
        for decision in (each for each in self._event.decisions if each.waived_code):
            lists, problem = self._lists_of(decision), None
            waived: list[Submission] = []
            for submission in lists:
                for candidate, seal in seals_of(submission).items():
                    if (candidate.code, seal) == (decision.waived_code, decision.seal):
                        problem = candidate
                        concerned = submission.entry_problems.get(problem, [submission])
                        self._settle([problem] if problem in submission.entry_problems else [], concerned)
                        waived += concerned
                        for each in concerned:
                            each.waivers[problem] = decision.reason
            self._warn(decision, lists, list(dict.fromkeys(waived)), problem)

    def _lists_of(self, decision: Decision) -> list[Submission]:
        return self._lists.get((self._event.people.entrants.key(decision.player), decision.label), [])

    def _settle(self, problems: Sequence[Problem], concerned: Sequence[Submission]) -> None:
        """Withdraws problems of the event, and takes them out of the submissions' notes."""
        self.settled.update(problems)
        for submission in concerned:
            submission.notes = [note for note in submission.notes if note not in problems]

    def _warn(
        self, decision: Decision, lists: Sequence[Submission], decided: Sequence[Submission], waived: Problem | None
    ) -> None:
        """Warns that a decision applies to the `decided` lists, or has lapsed. With no `lists`, it says nothing."""
        player, reason = decision.player, decision.reason
        wording: Wording
        if waived:
            wording = Message(
                "waived for {player}: {problem}. Reason: {reason}", player=player, problem=waived.wording, reason=reason
            )
            self.warnings.append((Problem("waived-problem", wording, "warning", subject=player), decided))
        elif decided:
            file = decided[0].origin.describe_briefly()
            wording = Message(
                "{player}: {file} is accepted as it was read: {reason}", player=player, file=file, reason=reason
            )
            self.warnings.append((Problem("accepted-list", wording, "warning", subject=player), decided))
        elif lists:
            wording = Message(
                'the decision on {player} ("{reason}") no longer applies, as the list or its problems have changed',
                player=player,
                reason=reason,
            )
            advice = Message("delete it from the event file, and decide again if there is still a need")
            places = (decision.place,) if decision.place else ()
            problem = Problem(
                "lapsed-decision", wording, "warning", advice, subject=player, places=places, source=self._event.source
            )
            self.warnings.append((problem, lists))
