"""What a form's heading asks for, in English, Hungarian, Finnish or Russian."""

import re

from listbuilder.names import fold

HEADING_CHARACTERS = 300


def _stems(words: str) -> re.Pattern[str]:
    """Stems, as the last three languages bend and join their words."""
    return re.compile("|".join(map(fold, words.split())))


_PLAYER = _stems("player entrant participant játékos résztvevő pelaaj osallistuj игрок участник фио")
_NAME = _stems("name név neve nimi nime имя фамилия назван")
_LIST = _stems("list army roster sereg armeij спис арми ростер")
_PART_OF_NAME = _stems("first given forename last family surname kereszt vezeték etunimi sukunimi фамилия ^имя$")
_NOT_A_PERSON = _stems("mail team club user phone id$ number csapat klub joukkue seura sähköposti почт команд клуб")
_TIME = _stems("time date submitted sent idő dátum aika врем дата")
_NOT_OF_SENDING = _stems("start kezd aloit alkam начал birth szület syntym рожд arriv")
_EXPLANATION = re.compile(r"\(\S+ \S+ [^()]+\)")  # "Name (as on the list of entrants)"
_TITLE_WORDS = 4


def says_list(heading: str) -> bool:
    is_title = says_name(heading) and len(heading.split(maxsplit=_TITLE_WORDS)) <= _TITLE_WORDS  # "Name of your army"
    return _has(_LIST, heading) and not is_title


def says_name(heading: str) -> bool:
    return _has(_NAME, heading)


def says_part_of_name(heading: str) -> bool:
    return _has(_PART_OF_NAME, heading)


def says_time_of_sending(heading: str) -> bool:
    return _has(_TIME, heading) and not _has(_NOT_OF_SENDING, heading)


def player_rank(heading: str) -> int:
    """A heading that speaks of a player (2) says more than one that asks only for a name (1)."""
    question = _EXPLANATION.sub("", heading[:HEADING_CHARACTERS])
    if _has(_NOT_A_PERSON, question) or _has(_LIST, question):
        return 0
    return 2 if _has(_PLAYER, question) else int(says_name(question))


def _has(stems: re.Pattern[str], heading: str) -> bool:
    return bool(stems.search(fold(heading[:HEADING_CHARACTERS])))
