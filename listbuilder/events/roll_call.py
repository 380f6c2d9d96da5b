"""Applies the rules between lists: which counts, who is missing or late, and what the organiser has decided.

It reads no file, and never changes what `check` says of a list.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from listbuilder.events.comparing import army_identity
from listbuilder.events.intake import Intake
from listbuilder.intake.submissions.submission import Submission
from listbuilder.messages import Message, Plural, all_of
from listbuilder.names import fold, nearest
from listbuilder.problems import Problem, has_errors

if TYPE_CHECKING:
    from listbuilder.events.event import Event


class RollCall:
    """All submissions of one check, with the problems between them, which are in the language that was asked for.

    Outside an event one player may well have many lists, so only the rule for the rows of a form applies.
    """

    def __init__(self, submissions: Sequence[Submission], intake: Intake) -> None:
        self.submissions = submissions
        self.event, self.entrants, self.language = intake.event, intake.entrants, intake.settings.language
        self.problems: list[Problem] = []
        self.by_player: list[list[Submission]] = []  # Each item holds the submissions of one player.
        entered = {submission.entrant for submission in submissions}
        self.missing = [name for name in self.entrants.names if name not in entered]
        self._corrects_mail = bool(self.event and self.event.has_mail_corrections)
        self._has_labels = bool(self.event and self.event.labels)
        self._disputed: set[Submission] = set()

        for namesakes in self._by_name():
            self._add_players(namesakes)
        if not submissions:
            advice = Message("give a list, or a folder of lists")
            self.add(Problem("no-list", Message("no list was found"), advice=advice))
        for name in self.missing:
            wording = Message("{player} has sent no list", player=name)
            self.add(Problem("missing-entrant", wording, "warning", subject=name))
        if self.entrants.names:
            self._report_unknown_players()
        for warning in intake.settings.catalog.warnings if intake.settings.catalog else ():
            self.add(warning)
        if self.event:
            self._apply_rules(self.event)
        self.problems.sort(key=lambda problem: (problem.severity != "error", problem.code))

    @property
    def counted(self) -> list[Submission]:
        """Returns the submissions that no later one replaces."""
        return [submission for submission in self.submissions if not submission.replaced_by]

    def exit_code(self, is_strict: bool = False) -> int:
        """Returns 2 if something is unreadable, 1 for an error or, if `is_strict`, a list that needs a look, or 0."""
        counted = self.counted
        if not counted or any(submission.verdict == "unreadable" for submission in counted):
            return 2
        fails = any(not submission.passes or (is_strict and submission.needs_look) for submission in counted)
        return 1 if fails or has_errors(self.problems) else 0

    def distinct_lists(self) -> list[Submission]:
        """Returns the readable lists that count, each once, however often its player sent it."""
        repeats = {repeat for own in self.by_player for same in _by_army(own) for repeat in same[1:]}
        return [each for each in self.counted if each.verdict != "unreadable" and each not in repeats]

    def settled_lists(self) -> list[Submission]:
        """Returns those of the distinct lists that are surely their player's one list of that label."""
        return [each for each in self.distinct_lists() if self._is_placed(each) and each not in self._disputed]

    def team_of(self, entrant: str) -> str | None:
        """Returns the team that the event file puts an entrant in."""
        return self.event.people.team_of.get(entrant) if self.event else None

    def add(self, problem: Problem, concerned: Iterable[Submission] = ()) -> Problem:
        """Records a problem of the event, and notes it on the submissions that it concerns."""
        problem = problem.in_language(self.language)
        self.problems.append(problem)
        for submission in concerned:
            submission.notes.append(problem)
        return problem

    def _by_name(self) -> Iterable[list[Submission]]:
        """Groups the submissions by their player's name. One address may show its sender's name in several ways."""
        by_name: dict[str, list[Submission]] = {}
        by_address: dict[str, str] = {}
        for submission in self.submissions:
            if submission.player:
                key, mail = self.entrants.key(submission.entrant or submission.player), submission.origin.envelope
                is_sender = mail and submission.player == mail.sender and not submission.entrant
                if self._corrects_mail and is_sender and submission.address:
                    key = by_address.setdefault(submission.address, key)
                by_name.setdefault(key, []).append(submission)
        return by_name.values()

    def _apply_rules(self, event: "Event") -> None:
        """Applies the deadline, the acceptances, the rules across a player's or a team's lists, and the waivers.

        An acceptance may change an army, so it comes before those rules, and the waivers after them.
        """
        from listbuilder.events.applying_decisions import DecisionApplier
        from listbuilder.events.entries import check_entries  # A check without an event need not load these.

        if event.deadline:
            from listbuilder.events.deadlines import check_deadline

            for submission in self.counted:
                if problem := check_deadline(submission, event.deadline):
                    self._add_to_entry(problem, [submission])
                    if problem.code == "unclear-time":
                        submission.doubts.append(self.problems[-1])
        decisions = DecisionApplier(event, self.counted)
        decisions.accept()
        if event.labels or event.has_teams or any(event.per_player):
            nameless = ([submission] for submission in self.distinct_lists() if not submission.player)
            for problem, concerned in check_entries(event, [*self.by_player, *nameless], {*self.settled_lists()}):
                if problem.code in ("missing-list", "unchecked-restriction"):
                    self.add(problem, concerned)
                else:
                    self._add_to_entry(problem, concerned)
        decisions.waive()
        self.problems = [problem for problem in self.problems if problem not in decisions.settled]
        for problem, concerned in decisions.warnings:
            self.add(problem, concerned)

    def _add_to_entry(self, problem: Problem, concerned: Sequence[Submission]) -> None:
        """Records a problem that a decision may settle."""
        problem = self.add(problem, concerned)
        for submission in concerned:
            submission.entry_problems[problem] = concerned

    def _is_placed(self, submission: Submission) -> bool:
        """Says whether it stands for one of its player's lists, as a mere note or a list with no label does not."""
        return not ((self._has_labels and not submission.label) or (self._corrects_mail and submission.is_only_note))

    def _add_players(self, namesakes: list[Submission]) -> None:
        """Lets later submissions under one name replace earlier ones, and files them in `by_player`."""
        if len(namesakes) == 1:
            self.by_player.append(namesakes)
            return
        # A check of one list need not wait for it to load.
        from listbuilder.events.replacing import replace_mails, replace_rows

        # With no label, it is not known which of the player's lists a submission would replace.
        labelled = [each for each in namesakes if each.label or each.is_only_note or not self._has_labels]
        self.problems += replace_rows(labelled, self.language)
        if self._corrects_mail:
            self.problems += replace_mails(labelled, self.language)
        players = _tell_apart(namesakes)
        self.by_player += players
        if not self.event:
            return
        if len(players) > 1:
            wording = Message(
                "{files} give the name {player} with different addresses or clubs, and count as different players",
                files=all_of(own[-1].origin.describe() for own in players),
                player=namesakes[0].who or "?",
            )
            advice = Message("add an initial to the names; or, if it is one player, ask which list counts")
            self.add(Problem("duplicate-entrant", wording, "warning", advice, subject=namesakes[0].who), namesakes)
        for own in players:
            for same_label in _by_label([each for each in own if self._is_placed(each)]):
                self._require_one_army(same_label)

    def _require_one_army(self, own: Sequence[Submission]) -> None:
        """Reports a player whose lists of one label are different armies, and marks those lists as disputed."""
        if len(groups := _by_army(own)) > 1:
            wording = Plural(
                "{player} has entered {count} different list: {files}",
                "{player} has entered {count} different lists: {files}",
                count=len(groups),
                player=own[0].who or "?",
                files=all_of(same[0].origin.describe() for same in groups),
            )
            advice = Message("ask which one counts, and remove the others")
            concerned = [submission for same in groups for submission in same]
            envelopes = [submission.origin.envelope for submission in concerned]
            if not self._corrects_mail and all(envelopes) and len({each and each.mail for each in envelopes}) > 1:
                advice = Message(
                    "ask which one counts, and remove the others; or, to let a later e-mail replace an earlier one, "
                    "add mail-corrections = true to the event"
                )
            self._disputed.update(concerned)
            self.add(Problem("duplicate-entrant", wording, advice=advice, subject=own[0].who), concerned)

    def _report_unknown_players(self) -> None:
        for own in self.by_player:
            last = own[-1]
            if last.player and not last.entrant:
                file = last.origin.describe_briefly()
                wording = Message("{player}, who sent {file}, is not an entrant", player=last.player, file=file)
                close = self.entrants.with_address(last.address) or self.entrants.owner_of(last.player)
                if close := close or nearest(last.player, self.missing):
                    advice = Message('is it "{entrant}"? Correct the name', entrant=close)
                else:
                    advice = Message("add them to the event's entrants")
                self.add(Problem("unknown-entrant", wording, "warning", advice, subject=last.player), own)
        for submission in self.submissions:
            if not submission.player:
                file = submission.origin.describe()
                wording = Message("{file} names no player, and its name matches no one entrant", file=file)
                advice = Message("rename the file after its player")
                self.add(Problem("unknown-entrant", wording, "warning", advice), [submission])


def _tell_apart(namesakes: list[Submission]) -> list[list[Submission]]:
    """Splits the submissions under one name by player.

    They count as several players' only if all are rows of one form, which gives them different addresses or clubs.
    An entrant's name always means one player.
    """
    players: dict[Hashable, list[Submission]] = {}
    first = namesakes[0].origin.form_entry
    for submission in namesakes:
        entry = submission.origin.form_entry
        if submission.entrant or not (entry and first and entry.form == first.form and any(entry.contacts)):
            return [namesakes]
        players.setdefault(entry.contacts, []).append(submission)
    return list(players.values())


def _by_label(own: Sequence[Submission]) -> Iterator[Sequence[Submission]]:
    """Groups a player's lists by their labels, or a form's, such as "List 2". If one has none, all are one group."""
    groups: dict[Hashable, list[Submission]] = {}
    for submission in own:
        entry = submission.origin.form_entry
        in_form = tuple(map(fold, entry.labels)) if entry else ()
        if not (submission.label or any(in_form)):
            yield own
            return
        groups.setdefault(submission.label or in_form, []).append(submission)
    yield from groups.values()


def _by_army(own: Sequence[Submission]) -> list[list[Submission]]:
    """Groups a player's readable lists that count, so that each group has one label and one army."""
    readable = [each for each in own if not each.replaced_by and each.verdict != "unreadable"]
    if len(readable) == 1:  # Comparing would check the list again.
        return [readable]
    groups: dict[Hashable, list[Submission]] = {}
    for submission in readable:
        groups.setdefault((submission.label, army_identity(submission)), []).append(submission)
    return list(groups.values())
