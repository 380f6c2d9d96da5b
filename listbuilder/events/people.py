"""Reads who an event expects: its entrants, with their other names and addresses, and their teams."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from listbuilder.events.schema import EntrantData, EventData, mistake
from listbuilder.intake.submissions.entrants import Entrants
from listbuilder.messages import Message, Plural, suggest
from listbuilder.names import fold
from listbuilder.problems import Address, Source

MAIL_ADDRESS = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]+@[\w-]+(\.[\w-]+)*")


class People(NamedTuple):
    entrants: Entrants  # If there are none, anybody may enter.
    languages: Mapping[str, str]  # These are the languages that entrants are written to in.
    teams: Mapping[str, Sequence[str]]  # These are the members of each team, as the entrants are spelt.
    team_of: Mapping[str, str]  # This gives the team of each of those members.


def read_people(data: EventData, source: Source, label_words: Collection[str]) -> People:
    """Raises `FileError` for a mistake. Without `entrants`, the members of the teams are the entrants."""
    listed: dict[Address, EntrantData] = {("entrants", at): one for at, one in enumerate(data.get("entrants", []))}
    listed = {address: entrant for address, entrant in listed.items() if _is_somebody(entrant, address, source)}
    listed = listed or {
        ("teams", team, index): {"name": member}
        for team, members in data.get("teams", {}).items()
        for index, member in enumerate(members)
    }
    _require_distinct_names(listed, source)
    every = listed.values()
    entrants = Entrants(
        [entrant["name"] for entrant in every],
        {alias: entrant["name"] for entrant in every for alias in entrant.get("aliases", ()) if fold(alias)},
        {entrant["name"]: entrant["email"] for entrant in every if entrant.get("email")},
        label_words,
    )
    languages = {entrant["name"]: entrant["language"].lower() for entrant in every if "language" in entrant}
    teams = _teams(data, entrants, source)
    return People(entrants, languages, teams, {member: team for team, members in teams.items() for member in members})


def entrant_named(name: str, entrants: Entrants, address: Address, source: Source) -> str:
    """Returns the entrant that a line of the event file names, or raises `FileError`."""
    if entrant := entrants.named(name):
        return entrant
    message = Message('"{name}" is not among the entrants', name=name)
    raise mistake(source, address, "unknown-reference", message, suggest(name, entrants.names))


def _is_somebody(entrant: EntrantData, address: Address, source: Source) -> bool:
    """Returns False for a blank name, and raises `FileError` if the other keys are faulty."""
    for email in entrant.get("email", ()):
        if not MAIL_ADDRESS.fullmatch(email):
            message = Message('"{text}" is not an e-mail address', text=email)
            advice = Message("write it as {example}", example='email = "ben@example.org"')
            raise mistake(source, (*address, "email"), "bad-value", message, advice)
    if not re.fullmatch(r"(?i)[a-z]{2,3}(-\w+)?", entrant.get("language", "en")):
        message = Message('"{text}" is not the code of a language', text=entrant["language"])
        advice = Message("write it as {example}", example='language = "hu"')
        raise mistake(source, (*address, "language"), "bad-value", message, advice)
    has_name = bool(fold(entrant.get("name", "")))
    if not has_name and entrant.keys() - {"name"}:
        message, advice = Message("the key {key} is missing", key='"name"'), Message("add {key} = …", key="name")
        raise mistake(source, address, "missing-key", message, advice)
    return has_name


def _require_distinct_names(listed: Mapping[Address, EntrantData], source: Source) -> None:
    """Raises `FileError` if the names or aliases of two entrants differ only in case, accents or spaces."""
    seen: dict[str, tuple[Address, str]] = {}
    for address, entrant in listed.items():
        for name in filter(fold, (entrant["name"], *entrant.get("aliases", ()))):
            owner, first = seen.setdefault(fold(name), (address, name))
            if owner != address:
                message = Message(
                    'the entrants "{first}" and "{second}" cannot be told apart', first=first, second=name
                )
                raise mistake(
                    source, address, "name-clash", message, Message("remove one, or add an initial or a club")
                )


def _teams(data: EventData, entrants: Entrants, source: Source) -> dict[str, list[str]]:
    """Returns the members of each team. Raises `FileError` if a team has the wrong size, or a player is in two."""
    teams: dict[str, list[str]] = {}
    placed: dict[str, str] = {}
    size = data.get("per-team", {}).get("size")
    for team, members in data.get("teams", {}).items():
        teams[team] = []
        for index, member in enumerate(members):
            entrant = entrant_named(member, entrants, ("teams", team, index), source)
            if entrant in placed:
                message = Message("{player} is already in the team {team}", player=entrant, team=placed[entrant])
                raise mistake(source, ("teams", team, index), "name-clash", message, Message("remove one"))
            teams[team].append(entrant)
            placed[entrant] = team
        if size and len(members) != size:
            advice = Message("correct the team, or the size under [per-team]")
            raise mistake(source, ("teams", team), "bad-value", wrong_size(team, len(members), size), advice)
    if "per-team" in data and not teams and not size:
        message = Message("the event has rules for teams, but neither names its teams nor says how large they are")
        advice = Message("list them under [teams]; or, if a form asks for the team, add size = 2 under [per-team]")
        raise mistake(source, ("per-team",), "missing-key", message, advice)
    return teams


def wrong_size(team: str, count: int, size: int) -> Plural:
    return Plural(
        "the team {team} has {count} player, and must have {size}",
        "the team {team} has {count} players, and must have {size}",
        team=team,
        count=count,
        size=size,
    )
