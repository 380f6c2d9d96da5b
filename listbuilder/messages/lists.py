"""Lists of names within a sentence, and the help line for a name that is none of them."""

from collections.abc import Iterable

from listbuilder.messages.wording import Argument, Joined, Message, Plural, Wording
from listbuilder.names import nearest

_MOST_ITEMS = 12


def either(items: Iterable[Argument], most: int = _MOST_ITEMS) -> Wording:
    """Gives `a, b or c`. Past `most` items, the rest are only counted."""
    shown = _shortened(items, most)
    if len(shown) < 2:
        return Joined("", shown)
    return Message("{others} or {last}", others=Joined(", ", shown[:-1]), last=shown[-1])


def all_of(items: Iterable[Argument], most: int = _MOST_ITEMS) -> Wording:
    """Gives `a, b and c`. Past `most` items, the rest are only counted."""
    shown = _shortened(items, most)
    if len(shown) < 2:
        return Joined("", shown)
    return Message("{others} and {last}", others=Joined(", ", shown[:-1]), last=shown[-1])


def did_you_mean(name: Wording) -> Message:
    return Message('did you mean "{name}"?', name=name)


def suggest(name: str, candidates: Iterable[str]) -> Message:
    """Gives a help line for a name that is none of the candidates."""
    known = list(candidates)
    if close := nearest(name, known):
        return did_you_mean(close)
    return Message("use {choices}", choices=either(known)) if known else Message("remove it")


def _shortened(items: Iterable[Argument], most: int) -> list[Argument]:
    shown = list(items)
    if len(shown) > most:
        shown[most - 1 :] = [Plural("{count} more", "{count} more", count=len(shown) - most + 1)]
    return shown
