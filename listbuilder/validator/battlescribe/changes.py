"""Applies one modifier to a number or to a text."""

import re
from fractions import Fraction

from listbuilder import limits
from listbuilder.catalog.battlescribe.rules import Modifier, number_in
from listbuilder.numbers import Number, exact, show_number

ARITHMETIC = ("increment", "decrement", "multiply", "divide", "modulo", "power", "floor", "ceil")

_STAGES = {"append": 1, "prepend": 1, **dict.fromkeys(ARITHMETIC, 2), "floor": 3, "ceil": 3, "replace": 4}
_NUMBER = re.compile(r"-?[0-9]{1,15}(?:\.[0-9]{1,15})?")
_MOST_REPEATS = 100  # Changes that cannot be worked out in one step are repeated no more often than this.
_LONGEST_TEXT = 100_000


def stage(modifier: Modifier) -> int:
    """Returns when New Recruit applies a modifier among those of one field. BattleScribe follows the document."""
    return _STAGES.get(modifier.type, 0)


def changed_number(number: Number, modifier: Modifier, times: int) -> Number | None:
    """Returns the number after the modifier, or None if the modifier has no meaning or no result within limits."""
    kind, value = modifier.type, number_in(modifier.value)
    if value is None:
        return None
    if kind in ("increment", "decrement"):
        return exact(number + times * (value if kind == "increment" else -value))
    if kind in ("set", "floor", "ceil"):
        return value if kind == "set" else max(number, value) if kind == "floor" else min(number, value)
    if kind in ("divide", "modulo") and not value:
        return None
    if kind == "modulo":
        return exact(number % value)
    if kind not in ARITHMETIC or times > _MOST_REPEATS:
        return None
    for _ in range(times):
        if kind != "power":
            number = number * value if kind == "multiply" else Fraction(number, value)
        elif isinstance(value, int) and abs(value) <= _MOST_REPEATS and (number or value >= 0):
            number = Fraction(number) ** value
        else:
            return None
        if max(abs(number.numerator), number.denominator).bit_length() > limits.FORMULA_BITS:
            return None
    return exact(number)


def changed_text(text: str, modifier: Modifier, times: int, is_new_recruit: bool) -> str:
    """Returns a name or a characteristic after the modifier. One with no meaning leaves it as it is."""
    kind, value, settings = modifier.type, modifier.value, modifier.element
    if kind == "set":
        return value
    if kind in ("append", "prepend"):
        for _ in range(1 if is_new_recruit else min(times, _MOST_REPEATS)):
            if not ((skip := settings.get("skipIfPresent")) and skip in text) and len(text) < _LONGEST_TEXT:
                join = settings.get("join", " ") if text or not is_new_recruit else ""
                text = text + join + value if kind == "append" else value + join + text
        return text
    if kind == "replace":
        old = settings.get("arg")
        if not old:
            return text or value
        return text.replace(old, value) if len(text) + text.count(old) * len(value) < _LONGEST_TEXT else text
    if not is_new_recruit:
        number = number_in(text)
        return text if number is None else _shown(number, modifier, times)
    numbers = list(_NUMBER.finditer(text))
    if position := int(number_in(settings.get("position")) or 0):
        numbers = numbers[position - 1 : position] if position > 0 else numbers[position:][:1]
    for found in reversed(numbers):
        text = text[: found.start()] + _shown(exact(Fraction(found[0])), modifier, times) + text[found.end() :]
    return text


def _shown(number: Number, modifier: Modifier, times: int) -> str:
    result = changed_number(number, modifier, times)
    return show_number(number if result is None else result)
