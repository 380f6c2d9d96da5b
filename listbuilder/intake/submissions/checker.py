"""Makes a submission of each list or fault that a reader finds, and keeps a record of what was passed over."""

import re
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from listbuilder import limits
from listbuilder.files.decoding import clean_line
from listbuilder.intake.check_settings import CheckSettings
from listbuilder.intake.kinds import ASK_FOR_TEXT
from listbuilder.intake.submissions.entrants import Entrants
from listbuilder.intake.submissions.labels import ListLabels
from listbuilder.intake.submissions.submission import Origin, Submission
from listbuilder.messages import Message, Wording
from listbuilder.numbers import exact, show_number
from listbuilder.problems import FileError, file_error
from listbuilder.roster import Roster

_PLAYER_LINE = re.compile(r"""(?im)^[ \t]*player[ \t]*=[ \t]*["'“„]([^"“”\n]{1,200})["'“”]""")


class Skipped(NamedTuple):
    """A file, a folder or a sheet that is no list."""

    name: str
    reason: Wording


class Expected(NamedTuple):
    """Who and what an event expects."""

    entrants: Entrants = Entrants()
    labels: ListLabels = ListLabels()
    has_teams: bool = False


class SubmissionChecker:
    """Checks lists under one set of rules, and works out whose they are. The columns are those that flags name."""

    def __init__(
        self,
        settings: CheckSettings,
        expected: Expected | None = None,
        player_column: str | None = None,
        list_column: str | None = None,
    ) -> None:
        self.settings = settings
        self.entrants, self.labels, self.has_teams = expected or Expected()
        self.player_column = player_column
        self.list_column = list_column
        self.skipped: list[Skipped] = []

    def check(self, roster: Roster, origin: Origin, folder: Path | None = None) -> Submission:
        """Checks a list. Give the `folder` only of a TOML file or a printout on disk, which alone may name a path."""
        if (player := self.player_of(roster, origin)) != roster.player:
            roster = replace(roster, player=player)
        label = self.label_of(roster, origin)
        try:
            _require_few_problems(len(roster.unread) + len(roster.skipped), origin)
            report = self.settings_for(label).check(roster, folder)
            _require_few_problems(len(report.problems), origin)
        except FileError as error:
            return self.unreadable(origin, error, roster.player)
        return self._placed(Submission(origin, roster.player, report), label)

    def unreadable(self, origin: Origin, error: Exception, player: str | None = None) -> Submission:
        """Makes the submission for what could not be read. Its player is still looked for, as they are owed a reply."""
        if not isinstance(error, FileError):
            kind = type(error).__name__
            message = Message("listbuilder failed to read this, through a fault of its own ({kind})", kind=kind)
            error = file_error("cannot-read", origin.name, message, ASK_FOR_TEXT)
        problems = [problem.in_language(self.settings.language) for problem in error.problems]
        source = problems[0].source
        stated = _PLAYER_LINE.search(source.text) if source and source.name == origin.name else None
        player = player or (stated and clean_line(stated[1])) or self._owner(origin)
        return self._placed(Submission(origin, player, problems), self.label_of(Roster(), origin))

    def player_of(self, roster: Roster, origin: Origin) -> str | None:
        """Returns the player that the list names, or else the entrant that its file is named after, or the sender."""
        return roster.player or self._owner(origin)

    def label_of(self, roster: Roster, origin: Origin) -> str | None:
        """Returns which of the player's lists this is, by its form, its file, its limit, its name or its e-mail."""
        if not self.labels:
            return None
        in_form = (origin.form_entry.heading, *origin.form_entry.labels) if origin.form_entry else ()
        limit = "" if roster.limit is None else show_number(exact(roster.limit))
        subject = origin.envelope.subject if origin.envelope else ""
        return self.labels.named_in((*in_form, *origin.stems, limit, roster.name or "", subject))

    def settings_for(self, label: str | None) -> CheckSettings:
        """Returns the settings with the limit of one of a player's lists."""
        settings = self.settings
        if limit := self.labels.limits.get(label or ""):
            settings = copy(settings)
            settings.limit = limit
        return settings

    def skip(self, name: str, reason: Wording) -> None:
        self.skipped.append(Skipped(name, reason))

    def _owner(self, origin: Origin) -> str | None:
        sender = origin.envelope.sender if origin.envelope else None
        if not self.entrants.names:
            return sender
        by_file = next(filter(None, map(self.entrants.owner_of, origin.stems)), None)
        return by_file or self.entrants.with_address(origin.address) or sender

    def _placed(self, submission: Submission, label: str | None) -> Submission:
        """Sets the label and the entrant. An address alone is not enough, as people also send each other's lists."""
        submission.label = label
        if player := submission.player:
            submission.entrant = self.entrants.named(player)
            addressee = None if submission.entrant else self.entrants.with_address(submission.origin.address)
            if addressee and Entrants([addressee]).owner_of(player):
                submission.entrant = addressee
        own = self.entrants.addresses.get(submission.entrant or "")
        if own and (submission.address or "") not in map(str.casefold, own):
            submission.address = own[0]
        return submission


def _require_few_problems(count: int, origin: Origin) -> None:
    if count > limits.LIST_PROBLEMS:
        message = Message("it has more than the limit of {limit:,} problems", limit=limits.LIST_PROBLEMS)
        raise file_error("too-large", origin.name, message)
