"""Reads and shows exact numbers. Whole ones are `int`, which is fast, and the rest are `Fraction`."""

import re
from fractions import Fraction

Number = int | Fraction

_WRITTEN = re.compile(r"[+-]?[0-9]{1,15}(?:[.,][0-9]{1,15}|/[1-9][0-9]{0,8})?")
# "1.000" is a thousand to some and one to others, so it is not read at all.
_TWO_READINGS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")


def exact(number: Number | float) -> Number:
    """Returns the number as it was written: 0.1 is a tenth, not the float nearest to it."""
    if isinstance(number, int):
        return number
    fraction = Fraction(repr(number)) if isinstance(number, float) else number
    return fraction.numerator if fraction.denominator == 1 else fraction


def parse_number(text: str) -> Number | None:
    """Reads `12`, `2.5`, `2,5` or `1/3`. Returns None for other text, and for a number with two readings."""
    text = text.strip().replace("−", "-")
    if not _WRITTEN.fullmatch(text) or _TWO_READINGS.fullmatch(text):
        return None
    number = Fraction(text.replace(",", "."))
    # "6/12" is two distances, not a half.
    return None if "/" in text and not text.endswith(f"/{number.denominator}") else exact(number)


def number_or_text(text: str) -> Number | str:
    """Returns a number if it would be shown as this very text, and otherwise the text, as for "+1" or "01"."""
    number = parse_number(text)
    return number if number is not None and show_number(number) == text.strip() else text


def show_number(number: Number) -> str:
    """Shows a number without rounding: as 12.5 if six decimals are enough, and otherwise as 33 1/3."""
    if number.denominator == 1:
        return str(number.numerator)
    sign = "-" if number < 0 else ""
    whole, rest = divmod(abs(Fraction(number)), 1)
    millionths = rest * 10**6
    if millionths.denominator == 1:
        return f"{sign}{whole}.{int(millionths):06}".rstrip("0")
    return f"{sign}{whole} {rest}" if whole else f"{sign}{rest}"


def plain_number(number: Number) -> int | float:
    """Converts a number for JSON or a spreadsheet, which have no fractions."""
    return number.numerator if number.denominator == 1 else float(number)
