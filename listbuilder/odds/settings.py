"""Reads the value that a player gives to a setting of an attack."""

from collections.abc import Mapping

from listbuilder.catalog.attacks import Setting
from listbuilder.catalog.formulas import Value
from listbuilder.messages import Message, Wording, either
from listbuilder.numbers import parse_number
from listbuilder.problems import FileError, Problem

Settings = Mapping[str, Value]
"""Values by the ids of settings. One that is left out has its default."""

_YES_OR_NO = dict.fromkeys(("yes", "true", "on", "1"), True) | dict.fromkeys(("no", "false", "off", "0"), False)


def read_setting(setting: Setting, typed: str | None) -> Value:
    """Returns the value, or raises `FileError` with what it may be. For yes or no, no value is yes."""
    text = (typed or "").strip()
    value: Value
    valid: Wording
    if setting.type == "yes-no":
        value, valid = True if typed is None else _YES_OR_NO.get(text.lower()), either(["yes", "no"])
    elif setting.type == "word":
        word = setting.values.find(text)
        value, valid = word.id if word else None, either(setting.values)
    else:
        # Few keyboards have the sign for inches.
        value = parse_number(text.replace('"', "″").removesuffix(setting.suffix))
        if value is not None and (value < 0 or (setting.type == "whole" and value.denominator != 1)):
            value = None
        valid = Message("a whole number, 0 or more") if setting.type == "whole" else Message("a number, 0 or more")
    if value is None:
        raise FileError(Problem("bad-value", Message('"{setting}" must be {valid}', setting=setting.id, valid=valid)))
    return value
