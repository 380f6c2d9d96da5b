"""Reads a stat's value as its declaration says, whether a catalog or a player wrote it."""

import re
from collections.abc import Mapping, Sequence

from listbuilder.catalog.formulas import Value
from listbuilder.catalog.model import Stat
from listbuilder.messages import Layout, Message, Wording, either
from listbuilder.names import fold
from listbuilder.numbers import Number, number_or_text, parse_number, show_number

_DIE = re.compile(r"([1-9][0-9]{0,2})?d([1-9][0-9]{0,2})")
_INCH_MARKS = str.maketrans("″”“", '"""')


def read_stat(stat: Stat, written: Number | str, stats: Mapping[str, Stat]) -> dict[str, Value] | None:
    """Returns the stat's value by its id, with those of its parts if it has forms, or None if it is not valid."""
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
    """Returns the ids of the stats that its forms are made of, such as both sides of "{missile}*{melee}"."""
    return list(dict.fromkeys(part for form in stat.forms for part in form[1::2]))


def describe_valid(stat: Stat, stats: Mapping[str, Stat]) -> Wording:
    """Says what a player may write for the stat, such as `a whole number from 2 to 20`."""
    if stat.hint:
        return stat.hint
    if stat.forms:
        forms = either("".join(form) for form in stat.forms)
        kinds = either(dict.fromkeys(describe_valid(stats[part], stats) for part in parts_of(stat)))
        return Message("{forms}, where each part is {kinds}", forms=forms, kinds=kinds)
    values = [Layout('"{value}"', value=value) for value in stat.values]
    if stat.type == "dice":
        return either([*(f"d{sides}" for sides in stat.dice or [6]), Message("a sum of dice"), *values])
    if stat.type in ("any", "text"):
        return either(values) if stat.type == "text" and values else Message("any text")
    return either([_describe_number(stat), *values])


def _describe_number(stat: Stat) -> Wording:
    kind = Message("a whole number") if stat.type == "whole" else Message("a number")
    if stat.above is not None and (stat.min is None or stat.min <= stat.above):
        if stat.max is None:
            return Message("{kind} above {above}", kind=kind, above=stat.above)
        return Message("{kind} above {above} up to {most}", kind=kind, above=stat.above, most=stat.max)
    if stat.min is not None:
        if stat.max is None:
            return Message("{kind} from {least}", kind=kind, least=stat.min)
        return Message("{kind} from {least} to {most}", kind=kind, least=stat.min, most=stat.max)
    return kind if stat.max is None else Message("{kind} up to {most}", kind=kind, most=stat.max)


def advise_on_match(stat: Stat, word: str, stats: Mapping[str, Stat]) -> str | None:
    """Says what a formula should write instead of a quoted word that the stat can never equal, or returns None."""
    value = (read_stat(stat, word, stats) or {}).get(stat.id)
    if value is None:
        return f"it may be {describe_valid(stat, stats)}"
    if isinstance(value, Number):
        return f"write the bare number {show_number(value)}"
    return None if value.casefold() == word.casefold() else f"write '{value}'"


def _split(text: str, form: Sequence[str]) -> dict[str, str] | None:
    """Cuts text into the parts of a form. Each part ends at the first fixed text after it, so this never backtracks."""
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
    """Reads the value of a stat that has no forms. It returns None for one that is not valid."""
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
