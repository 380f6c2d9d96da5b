"""Turns the value of an Excel cell into the text that its number format shows, as far as that matters to a list."""

import datetime
import re
from functools import lru_cache

from listbuilder.intake.document import TICKED, UNTICKED

# A format is made of quoted text, escaped characters, padding, [settings] and single characters.
_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|General|.', re.IGNORECASE | re.DOTALL)
_FORMAT_CHARACTERS = 255  # Excel allows no more.


def shown_value(value: object, number_format: str) -> tuple[str, bool]:
    """Returns the text of a cell, and whether its format hides the value.

    Words that the format adds are kept, as in `2x` or `10 pts`. Numbers are never rounded, and dates are in ISO form.
    """
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "seconds"), False
    if isinstance(value, bool):
        return (TICKED if value else UNTICKED), False  # Spreadsheets store a checkbox as TRUE or FALSE.
    sections = _sections(number_format[:_FORMAT_CHARACTERS])
    if isinstance(value, int | float):
        text = f"{value:.15g}"
        index = 0 if value > 0 else 1 if value < 0 else 2
        tokens = sections[index if index < len(sections) else 0]
        if value == 0 and len(sections) > 2:  # Formats often show a zero as a dash, or as nothing.
            return text, False
    elif isinstance(value, str) and (len(sections) > 3 or "@" in sections[-1]):
        text, tokens = value, sections[-1]
    else:
        return str(value), False
    places = [index for index, token in enumerate(tokens) if token.lower() in ("0", "#", "?", "@", "general")]
    if not places or any(token.lower() in ("[white]", "[color2]") for token in tokens):
        return text, True
    return f"{_words(tokens[: places[0]])}{text}{_words(tokens[places[-1] + 1 :])}", False


@lru_cache(maxsize=256)
def _sections(number_format: str) -> list[list[str]]:
    """Splits a format into the tokens of its parts: for positive numbers, negative numbers, zero and text."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(number_format or "General"):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _words(tokens: list[str]) -> str:
    """Returns the text that these tokens show, or nothing if it has no letter or digit."""
    text = "".join(token.strip('"').removeprefix("\\") for token in tokens if token[0] not in "[_*")
    return text if any(map(str.isalnum, text)) else ""
