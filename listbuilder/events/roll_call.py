"""Applies the rules between lists: which row counts, and who is missing, unknown or entered twice."""

from collections.abc import Hashable, Iterable, Iterator, Sequence

from listbuilder.events.comparing import army_key
from listbuilder.events.intake import Intake
from listbuilder.intake.submissions.submission import Submission
from listbuilder.messages import Message, Plural, all_of
from listbuilder.names import nearest
from listbuilder.problems import Problem, has_errors


class RollCall:
    """All submissions of one check, with the problems between them, which are in the language that was asked for.

    Outside an event one player may well have many lists, so only the rule for the rows of a form applies.
    """

    def __init__(self, submissions: Sequence[Submission], intake: Intake) -> None:
        self.submissions = submissions
        self.language = intake.settings.language
        self.problems: list[Problem] = []
        self.by_player: list[list[Submission]] = []  # Each item holds the submissions of one player.
        entered = {submission.entrant for submission in submissions}
        self.missing = [name for name in intake.entrants.names if name not in entered]

        by_name: dict[str, list[Submission]] = {}
        for submission in submissions:
            if submission.player:
                by_name.setdefault(intake.entrants.key(submission.player), []).append(submission)
        for namesakes in by_name.values():
            self._add_players(namesakes, is_event=intake.event is not None)
        if not submissions:
            advice = Message("give a list, or a folder of lists")
            self._add(Problem("no-list", Message("no list was found"), advice=advice))
        for name in self.missing:
            wording = Message("{player} has sent no list", player=name)
            self._add(Problem("missing-entrant", wording, "warning", subject=name))
        if intake.entrants.names:
            self._report_unknown_players()
        for warning in intake.settings.catalog.warnings if intake.settings.catalog else ():
            self._add(warning)
        self.problems.sort(key=lambda problem: (problem.severity != "error", problem.code))

    @property
    def counted(self) -> list[Submission]:
        """Returns the submissions that no later row replaces."""
        return [submission for submission in self.submissions if not submission.replaced_by]

    def exit_code(self, is_strict: bool = False) -> int:
        """Returns 2 if something is unreadable, 1 for an error or, if `is_strict`, a list that needs a look, or 0."""
        verdicts = {submission.verdict for submission in self.counted}
        if not verdicts or "unreadable" in verdicts:
            return 2
        needs_look = any(submission.needs_look for submission in self.counted)
        return 1 if "illegal" in verdicts or has_errors(self.problems) or (is_strict and needs_look) else 0

    def distinct_lists(self) -> list[Submission]:
        """Returns the readable lists that count, each once, however often its player sent it."""
        repeats = {repeat for own in self.by_player for same in _by_army(own) for repeat in same[1:]}
        return [entry for entry in self.counted if entry.verdict != "unreadable" and entry not in repeats]

    def _add_players(self, namesakes: list[Submission], is_event: bool) -> None:
        """Applies the rules to the submissions under one name."""
        if len(namesakes) == 1:
            self.by_player.append(namesakes)
            return
        from listbuilder.events.replacing import replace_rows  # A check of one list need not wait for it to load.

        self.problems += replace_rows(namesakes, self.language)
        players = _tell_apart(namesakes)
        self.by_player += players
        if not is_event:
            return
        if len(players) > 1:
            wording = Message(
                "{files} give the name {player} with different addresses or clubs, and count as different players",
                files=all_of(own[-1].origin.describe() for own in players),
                player=namesakes[0].who or "?",
            )
            advice = Message("add an initial to the names; or, if it is one player, ask which list counts")
            self._add(Problem("duplicate-entrant", wording, "warning", advice, subject=namesakes[0].who), namesakes)
        for own in players:
            for same_label in _by_label(own):
                self._require_one_army(same_label)

    def _require_one_army(self, own: Sequence[Submission]) -> None:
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
            self._add(Problem("duplicate-entrant", wording, advice=advice, subject=own[0].who), concerned)

    def _report_unknown_players(self) -> None:
        for own in self.by_player:
            last = own[-1]
            if last.player and not last.entrant:
                file = last.origin.describe()
                wording = Message("{player}, who sent {file}, is not an entrant", player=last.player, file=file)
                if close := nearest(last.player, self.missing):
                    advice = Message('is it "{entrant}"? Correct the name', entrant=close)
                else:
                    advice = Message("add them to the event's entrants")
                self._add(Problem("unknown-entrant", wording, "warning", advice, subject=last.player), own)
        for submission in self.submissions:
            if not submission.player:
                file = submission.origin.describe()
                wording = Message("{file} names no player, and its name matches no one entrant", file=file)
                advice = Message("rename the file after its player")
                self._add(Problem("unknown-entrant", wording, "warning", advice), [submission])

    def _add(self, problem: Problem, concerned: Iterable[Submission] = ()) -> None:
        """Records a problem of the event, and notes it on the submissions that it concerns."""
        problem = problem.in_language(self.language)
        self.problems.append(problem)
        for submission in concerned:
            submission.notes.append(problem)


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
    """Groups a player's lists by a form's label, such as "List 2". If one of them has none, all are one group."""
    groups: dict[Hashable, list[Submission]] = {}
    for submission in own:
        entry = submission.origin.form_entry
        if not (entry and any(entry.labels)):
            yield own
            return
        groups.setdefault(entry.labels, []).append(submission)
    yield from groups.values()


def _by_army(own: Sequence[Submission]) -> list[list[Submission]]:
    """Groups a player's readable lists that count, so that each group has one army."""
    readable = [each for each in own if not each.replaced_by and each.verdict != "unreadable"]
    if len(readable) == 1:  # Comparing would check the list again.
        return [readable]
    groups: dict[Hashable, list[Submission]] = {}
    for submission in readable:
        groups.setdefault(army_key(submission), []).append(submission)
    return list(groups.values())
