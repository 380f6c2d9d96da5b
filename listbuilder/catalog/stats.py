"""Reading a stat's value as its declaration says, whether a catalog or a player wrote it."""

import re
from collections.abc import Mapping, Sequence

from listbuilder.catalog.formulas import Value
from listbuilder.catalog.model import Stat
from listbuilder.names import fold, join_words
from listbuilder.numbers import Number, number_or_text, parse_number, show_number

_DIE = re.compile(r"([1-9][0-9]{0,2})?d([1-9][0-9]{0,2})")
_INCH_MARKS = str.maketrans("″”“", '"""')


def read_stat(stat: Stat, written: Number | str, stats: Mapping[str, Stat]) -> dict[str, Value] | None:
    """The stat's value, with those of its parts if it has forms. None if it is not valid."""
    if not stat.forms:
        value = _read_plain(stat, written)
        return None if value is None else {stat.id: value}
    whole = "".join(str(written).split()).lower()
    for form in stat.forms:
        if (texts := _split(whole, form)) is not None:
            parts = {part: _read_plain(stats[part], text) for part, text in texts.items()}
            if None not in parts.values():
                return {stat.id: whole, **parts}
    return None


def parts_of(stat: Stat) -> list[str]:
    return list(dict.fromkeys(part for form in stat.forms for part in form[1::2]))


def describe_valid(stat: Stat, stats: Mapping[str, Stat], language: str | None = None) -> str:
    """What a player may write, such as `a whole number from 2 to 20`."""
    if stat.hint:
        return stat.hint.local(language)
    if stat.forms:
        forms = join_words("".join(form) for form in stat.forms)
        kinds = dict.fromkeys(describe_valid(stats[part], stats, language) for part in parts_of(stat))
        return f"{forms}, where each part is {join_words(kinds)}"
    values = [f'"{value.local(language)}"' for value in stat.values]
    if stat.type == "dice":
        return join_words([*(f"d{sides}" for sides in stat.dice or [6]), "a sum of dice", *values])
    if stat.type in ("any", "text"):
        return join_words(values) if stat.type == "text" and values else "any text"
    bounds = (("above", stat.above), ("from", stat.min), ("up to" if stat.min is None else "to", stat.max))
    words = [f"{word} {show_number(bound)}" for word, bound in bounds if bound is not None]
    return join_words([" ".join(["a whole number" if stat.type == "whole" else "a number", *words]), *values])


def advise_on_match(stat: Stat, word: str, stats: Mapping[str, Stat]) -> str | None:
    """What to write instead, if the stat never equals this quoted word."""
    value = (read_stat(stat, word, stats) or {}).get(stat.id)
    if value is None:
        return f"it may be {describe_valid(stat, stats)}"
    if isinstance(value, Number):
        return f"write the bare number {show_number(value)}"
    return None if value.casefold() == word.casefold() else f"write '{value}'"


def _split(text: str, form: Sequence[str]) -> dict[str, str] | None:
    """Each part runs to the first appearance of the fixed text after it, so matching takes linear time."""
    if not (text.startswith(form[0]) and text[len(form[0]) :].endswith(form[-1])):
        return None
    rest = text[len(form[0]) : len(text) - len(form[-1])]
    parts = {}
    for part, separator in zip(form[1:-2:2], form[2:-1:2], strict=True):
        parts[part], found, rest = rest.partition(separator)
        if not found:
            return None
    return {**parts, form[-2]: rest}


def _read_plain(stat: Stat, written: Number | str) -> Value:
    if isinstance(written, str) and not written:
        return None
    for value in stat.values:
        if fold(str(written)) in map(fold, value.translations.values()):
            return value
    if stat.type == "text":
        return None if stat.values else written if isinstance(written, str) else show_number(written)
    if stat.type == "dice":
        return _read_dice(stat, "".join(str(written).split()).lower())
    number = written
    if isinstance(number, str):
        bare = number.translate(_INCH_MARKS).removesuffix(stat.suffix.translate(_INCH_MARKS))
        parsed = number_or_text(bare) if stat.type == "any" else parse_number(bare)
        if not isinstance(parsed, Number):
            return written if stat.type == "any" else None
        number = parsed
    is_valid = (
        (stat.type != "whole" or number.denominator == 1)
        and (stat.min is None or number >= stat.min)
        and (stat.max is None or number <= stat.max)
        and (stat.above is None or number > stat.above)
    )
    return number if is_valid else None


def _read_dice(stat: Stat, text: str) -> str | None:
    for term in text.split("+"):
        die = _DIE.fullmatch(term)
        if not die or (stat.dice and int(die[2]) not in stat.dice):
            return None
    return text
