"""Ranges of unit sizes: how a catalog writes them, and how every screen and printout shows them."""

import re
from collections.abc import Iterable

from listbuilder.messages import Argument, Message, Wording, either
from listbuilder.numbers import Number

Band = tuple[int, int | None]
"""A run of whole numbers, both ends included. It may have no upper end."""

_BAND = re.compile(r"([0-9]{1,9}) *(?:[-–] *([0-9]{1,9})|(\+))?")


def parse_band(text: str) -> Band | None:
    """Reads `5`, `5-6` or `12+`, and returns None for any other text."""
    if not (match := _BAND.fullmatch(text.strip())):
        return None
    least = int(match[1])
    return least, None if match[3] else int(match[2] or least)


def in_band(number: Number, band: Band) -> bool:
    return band[0] <= number and (band[1] is None or number <= band[1])


def describe_sizes(bands: Iterable[Band]) -> Wording:
    """Gives `5 or 10`, `2 to 3` or `2 or more`."""
    return either(_describe_band(least, most) for least, most in bands)


def _describe_band(least: int, most: int | None) -> Argument:
    if most is None:
        return Message("{least} or more", least=least)
    return least if least == most else Message("{least} to {most}", least=least, most=most)
