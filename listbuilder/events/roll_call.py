"""The rules between lists: which row counts, and who is missing, unknown or entered twice."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from listbuilder.events.entrants import Entrants
from listbuilder.events.submission import Submission
from listbuilder.intake.kinds import base_name
from listbuilder.names import join_words, nearest
from listbuilder.numbers import show_number
from listbuilder.problems import Problem, has_errors
from listbuilder.validator.fielded import Fielded


class RollCall:
    """Outside an event, one player may well have many lists, so only the rule for form rows applies."""

    def __init__(self, submissions: Sequence[Submission], entrants: Entrants, is_event: bool) -> None:
        self.submissions = submissions
        self.problems: list[Problem] = []
        self.by_player: dict[str, list[Submission]] = {}
        for submission in submissions:
            if submission.player:
                self.by_player.setdefault(entrants.key(submission.player), []).append(submission)
        entered = {submission.entrant for submission in submissions}
        self.missing = [name for name in entrants.names if name not in entered]

        for own in self.by_player.values():
            self._replace_rows(own)
            if is_event:
                self._require_one_list(own)
        if not submissions:
            self.problems.append(Problem("no-list", "no list was found", advice="give a list, or a folder of lists"))
        for name in self.missing:
            self.problems.append(Problem("missing-entrant", f"{name} has sent no list", "warning", subject=name))
        if entrants.names:
            self._find_unknown()
        self.problems.sort(key=lambda problem: (problem.severity != "error", problem.code))

    @property
    def counted(self) -> list[Submission]:
        return [submission for submission in self.submissions if not submission.replaced_by]

    @property
    def exit_code(self) -> int:
        verdicts = {submission.verdict for submission in self.counted}
        if not verdicts or "unreadable" in verdicts:
            return 2
        return int("illegal" in verdicts or has_errors(self.problems))

    def distinct_lists(self) -> list[Submission]:
        """The readable lists that count, each once, however often its player sent it."""
        repeats = {id(repeat) for own in self.by_player.values() for same in _alike(own) for repeat in same[1:]}
        return [entry for entry in self.counted if entry.verdict != "unreadable" and id(entry) not in repeats]

    def _replace_rows(self, own: Sequence[Submission]) -> None:
        forms: dict[str, list[Submission]] = {}
        for submission in own:
            if submission.origin.form:
                forms.setdefault(submission.origin.form, []).append(submission)
        for rows in forms.values():
            for earlier, later in pairwise(sorted(rows, key=lambda row: row.origin.turn)):
                earlier.replaced_by, later.changes = later, _changes(earlier, later)
                changes = "; ".join(later.changes) or "the same army"
                message = f"{later.who}: {base_name(later.source)} replaces {base_name(earlier.source)}: {changes}"
                self._note(Problem("replaced-entry", message, "warning", subject=later.who), later)

    def _require_one_list(self, own: Sequence[Submission]) -> None:
        if len(own) > 1 and len(groups := _alike(own)) > 1:
            files = join_words((same[0].source for same in groups), "and")
            message = f"{own[0].who} has entered {len(groups)} different lists: {files}"
            advice = "ask which one counts, and remove the others"
            concerned = [submission for same in groups for submission in same]
            self._note(Problem("duplicate-entrant", message, advice=advice, subject=own[0].who), *concerned)

    def _find_unknown(self) -> None:
        for own in self.by_player.values():
            last = own[-1]
            if last.player and not last.entrant:
                close = nearest(last.player, self.missing)
                advice = f'is it "{close}"? Correct the name' if close else "add them to the event's entrants"
                message = f"{last.player}, who sent {last.source}, is not an entrant"
                self._note(Problem("unknown-entrant", message, "warning", advice, subject=last.player), *own)
        for submission in self.submissions:
            if not submission.player:
                message = f"{submission.source} names no player, and its name matches no one entrant"
                advice = "rename the file after its player"
                self._note(Problem("unknown-entrant", message, "warning", advice), submission)

    def _note(self, problem: Problem, *concerned: Submission) -> None:
        self.problems.append(problem)
        for submission in concerned:
            submission.notes.append(problem)


def _alike(own: Sequence[Submission]) -> list[list[Submission]]:
    """A player's readable lists that count, in groups of the same army."""
    groups: dict[object, list[Submission]] = {}
    for submission in own:
        if not submission.replaced_by and submission.verdict != "unreadable":
            army = submission.fingerprint or frozenset(_tally(submission).items())
            groups.setdefault((army, submission.verdict), []).append(submission)
    return list(groups.values())


def _changes(earlier: Submission, later: Submission) -> list[str]:
    if earlier.total is None or later.total is None:
        return [f"the {'earlier' if later.total is not None else 'later'} one cannot be read"]
    before, after = _tally(earlier), _tally(later)
    changes = [
        f"{verb} {f'{count}x ' if count > 1 else ''}{line}"
        for verb, lines in (("removed", before - after), ("added", after - before))
        for line, count in lines.items()
    ]
    if earlier.total != later.total:
        changes.append(f"total {show_number(earlier.total)} → {show_number(later.total)}")
    if earlier.verdict != later.verdict:
        changes.append(f"now {later.verdict}")
    return changes


def _tally(submission: Submission) -> Counter[str]:
    """How many it has of each unit as equipped, and its lines that were not understood."""
    tally: Counter[str] = Counter()
    if report := submission.report():
        for unit in report.units:
            tally[_described(unit, report.language)] += unit.count
        tally.update(f'"{line}"' for line in report.roster.unread)
    return tally


def _described(node: Fielded, language: str | None) -> str:
    """The same for the same unit, whatever its name and the order of its options."""
    options = (f"{option.count}x " * (option.count > 1) + _described(option, language) for option in node.options)
    details = [
        *([str(node.size)] if node.size > 1 else []),
        *sorted(options),
        *(f"{stat} {value}" for stat, value in sorted(node.given_stats.items())),
        *(f"{link} {target.kind_name(language)}" for link, target in sorted(node.links.items())),
    ]
    return node.kind_name(language) + (f" ({', '.join(details)})" if details else "")
