"""Tells what the heading of a column asks for, in English, Hungarian, Finnish or Russian."""

import re
from functools import lru_cache

from listbuilder.names import fold

HEADING_CHARACTERS = 300
_SHORT_HEADING_WORDS = 4
_EXPLANATION = re.compile(r"\(\S+ \S+ [^()]+\)")  # An example is "Name (as on the list of entrants)".


class Topic:
    r"""A subject that a heading may speak of. It is given as stems, because three of the languages bend and join words.

    Each stem is a regular expression, so `\b` ties it to the edge of a word, and `^` and `$` to the edge of the text.
    """

    def __init__(self, *stems: str) -> None:
        self._pattern = re.compile("|".join(map(fold, " ".join(stems).split())))

    def is_in(self, text: str) -> bool:
        return bool(self._pattern.search(_plain(text[:HEADING_CHARACTERS])))


PLAYER = Topic("player entrant participant játékos résztvevő pelaaj osallistuj игрок участник фио")
NAME = Topic("name név neve nimi nime имя фамилия назван")
PART_OF_NAME = Topic("first given forename last family surname kereszt vezeték etunimi sukunimi фамилия ^имя$")
LIST = Topic("list army roster sereg armeij спис арми ростер")

# These tell two players of one name apart.
CONTACT = Topic(
    r"mail address \buser login account discord phone mobile \bteam\b club \bmember",
    "felhasználó telefon csapat klub käyttäjä sähköposti puhelin joukkue seura",
    "почт адрес пользовател логин телефон команд клуб",
)
TEAM = Topic(r"\bteam\b csapat joukkue команд")
NUMBER = Topic(r"\bid\b number \bno$ \bnr\b # azonosító szám numero tunnus номер")
# These tell two lists of one player apart. The first does so only beside a word for a list.
WHICH = Topic("which label slot melyik hányadik mikä kumpi monesko какой который")
OCCASION = Topic(
    r"\bround\b \bgame\b ^day$ \bevent\b tournament division bracket scenario mission",
    r"forduló ^kör$ ^játék$ verseny kierros ^peli$ turnaus sarja раунд \bтур\b ^игра$ турнир",
)
FACTION = Topic("faction frakció faktio фракци")

TIME = Topic(r"time \bdate submitted \bsent\b ^when$ created idő dátum aika päivä врем дата")
NOT_OF_SENDING = Topic("start kezd aloit alkam начал birth szület syntym рожд arriv first")
# These are asked for running the event, and have no bearing on an army.
ADMINISTRATION = Topic(
    r"\bpaid\b payment \bfee\b consent agree accept confirm privacy \brules\b lunch \bdiet food allerg",
    r"\bcity\b country \bage\b shirt language fizet hozzájárul elfogad ebéd város maksu suostum hyväksy lounas",
    "ruoka kaupunki оплат соглас обед город",
)
COMMENT = Topic(r"comment note remark message \belse\b other megjegyz egyéb muuta lisätie komment коммент примеч проч")
TOTAL = Topic(r"point \bpts\b total cost limit (army|game|list).size pont összesen piste yhteensä очк итог")
SIZE_OF_GAME = Topic(r"limit (army|game|list).size ^size$ level keret méret raja лимит формат")

YOU = Topic(r"\byour\b \bваш \bтво")
# A question with one of these may ask for more of the army.
MORE_ARMY = Topic(
    r"weapon support vehicle \bhero character upgrade \boptions?\b \badd\b \bextra \ball(y|ies)\b reserve",
    "fegyver jármű tartalék ajoneuvo оруж техник резерв",
)

# These head the columns of a sheet that is one army.
UNIT = Topic(r"\bunits?\b \bsquads?\b \btroops?\b \begység \balakulat \byksik \bюнит \bотряд \bподразделен")
LIST_ITEM = Topic(r"\bentry\b \bitem choice selection element tétel valinta позици")
QUANTITY = Topic(
    r"\bqty\b quantity \bcount\b amount copies \bmodels?\b figures ^size$ unit.size ^number$ ^how.many$",
    r"\bdb\b darab mennyiség létszám \bkpl\b määrä ^koko$ кол.во количеств \bшт\b модел численн",
)


def is_short(heading: str) -> bool:
    """Says whether a heading is a few words, and not a whole question."""
    return len(heading.split(maxsplit=_SHORT_HEADING_WORDS)) <= _SHORT_HEADING_WORDS


def asks_for_list(heading: str) -> bool:
    """Says whether a heading speaks of a list. "Name of your army" asks only for its name, and does not."""
    return LIST.is_in(heading) and not (NAME.is_in(heading) and is_short(heading))


def asks_for_time_of_sending(heading: str) -> bool:
    return TIME.is_in(heading) and not NOT_OF_SENDING.is_in(heading)


def player_rank(heading: str) -> int:
    """Returns 2 if a heading asks for the player, 1 if it asks for a name that may be the player's, and else 0."""
    question = _EXPLANATION.sub("", heading[:HEADING_CHARACTERS])
    if any(topic.is_in(question) for topic in (CONTACT, NUMBER, LIST, UNIT)):
        return 0
    return 2 if PLAYER.is_in(question) else int(NAME.is_in(question))


def folded_words(text: str) -> list[str]:
    """Returns the words of a text without their letter case, accents and punctuation."""
    return re.findall(r"[^\W_]+|#", " ".join(map(fold, re.split(r"[\s_-]+", text))))


@lru_cache(maxsize=4096)
def _plain(text: str) -> str:
    return " ".join(folded_words(text))
