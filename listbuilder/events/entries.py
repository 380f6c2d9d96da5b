"""Checks whole entries: that a player has sent each list, and that a player's or a team's lists go together."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from listbuilder.events.event import Event, SharedRules
from listbuilder.events.people import wrong_size
from listbuilder.intake.submissions.submission import Submission
from listbuilder.messages import Joined, Layout, Message, Wording, either
from listbuilder.names import fold
from listbuilder.problems import Problem
from listbuilder.validator import Report
from listbuilder.validator.together import check_together

EventProblem = tuple[Problem, Sequence[Submission]]
"""A problem of the event, and the submissions that it concerns."""


class Player(NamedTuple):
    name: str
    sent: Sequence[Submission]  # These are the submissions that nothing replaces.
    lists: Sequence[Submission]  # Each list stands here once, unless it is in dispute or cannot be read.


def check_entries(
    event: Event, by_player: Iterable[Sequence[Submission]], settled: Collection[Submission]
) -> Iterator[EventProblem]:
    """Sets the team of each submission, and yields the problems of the entries, which hold the `settled` lists."""
    teams: dict[str, list[Player]] = {}
    spellings: dict[str, str] = {}
    for own in by_player:
        sent = [submission for submission in own if not submission.replaced_by]
        player = Player(sent[-1].who or "?", sent, [submission for submission in sent if submission in settled])
        yield from _check_labels(event, player)
        yield from _check_shared(player.name, event.per_player, [player], _is_complete(event, player))
        named = _teams_of(event, player) if event.has_teams else []
        if len(named) == 1:
            team = spellings.setdefault(fold(named[0]), named[0])
            teams.setdefault(team, []).append(player)
            for submission in own:
                submission.team = team
        elif event.has_teams:
            wording = Message("it is not known which team {player} is in", player=player.name)
            advice = Message("put them in one team, under [teams] or in the form's column for it")
            yield Problem("invalid-team", wording, advice=advice, subject=player.name), player.sent
    for team, members in teams.items():
        size = len(event.people.teams[team]) if event.people.teams else event.team_size
        if size and len(members) != size and not event.people.teams:
            advice = Message("make sure that each of its players spells the team's name the same way")
            fault = wrong_size(team, len(members), size)
            problem = Problem("invalid-team", fault, advice=advice, actual=len(members), allowed=size, subject=team)
            yield problem, [submission for member in members for submission in member.sent]
        is_complete = len(members) == size and all(_is_complete(event, member) for member in members)
        yield from _check_shared(team, event.per_team, members, is_complete)


def _check_labels(event: Event, player: Player) -> Iterator[EventProblem]:
    for submission in player.sent if event.labels else ():
        if not submission.label and submission.verdict != "unreadable":
            wording = Message(
                "{player}: it is not known which list {file} is: {labels}",
                player=player.name,
                file=submission.origin.describe_briefly(),
                labels=either(f'"{label}"' for label in event.labels.limits),
            )
            advice = Message("put the label in the name of the file or of the list")
            yield Problem("unknown-label", wording, advice=advice, subject=player.name), [submission]
    for label in event.labels.limits:
        if player.sent[0].who and all(submission.label != label for submission in player.sent):
            wording = Message('{player} has not sent the list "{label}"', player=player.name, label=label)
            yield Problem("missing-list", wording, "warning", subject=player.name), player.sent


def _teams_of(event: Event, player: Player) -> list[str]:
    """Returns the teams that the event file puts a player in or, if it names none, those that a form does."""
    if event.people.teams:
        return [event.people.team_of[player.name]] if player.name in event.people.team_of else []
    entries = (submission.origin.form_entry for submission in player.sent)
    return list({fold(entry.team): entry.team for entry in entries if entry and entry.team}.values())


def _is_complete(event: Event, player: Player) -> bool:
    """Says whether the player has a list that counts for each of the event's labels."""
    return bool(player.lists) and {submission.label for submission in player.lists} >= {*event.labels.limits}


def _check_shared(who: str, rules: SharedRules, players: Sequence[Player], is_complete: bool) -> Iterator[EventProblem]:
    """Yields the problems of the players' lists taken together. `who` names the player or the team."""
    if not (rules.limit or rules.restrictions):
        return
    sent = [submission for player in players for submission in player.sent]
    reports = [report for player in players for each in player.lists if (report := each.report())]
    if not (is_complete and all(report.root.is_priced for report in reports)):
        wording: Wording = Message(
            "{name}: the rules across the lists are checked in full only when all of them are in and can be read",
            name=who,
        )
        yield Problem("unchecked-restriction", wording, "warning", subject=who), sent
    if not reports:
        return
    together = check_together(reports, rules.restrictions, rules.limit, is_complete) if rules.restrictions else []
    for problem in (*_check_limit(rules, reports), *together):
        wording = Message("{name}, all lists together: {problem}", name=who, problem=problem.wording)
        yield replace(problem, wording=wording), sent


def _check_limit(rules: SharedRules, reports: Sequence[Report]) -> Iterator[Problem]:
    totals, resource = [report.total for report in reports if report.root.is_priced], reports[0].catalog.resource
    if rules.limit and (total := sum(totals)) > rules.limit:
        wording = Message(
            "they come to {total}, {excess} over the shared limit of {limit}",
            total=Layout("{amount} ({terms})", amount=resource.amount(total), terms=Joined(" + ", totals)),
            excess=total - rules.limit,
            limit=rules.limit,
        )
        advice = Message("remove at least {amount}", amount=resource.amount(total - rules.limit))
        yield Problem("over-limit", wording, advice=advice, actual=total, allowed=rules.limit, subject=resource.id)
