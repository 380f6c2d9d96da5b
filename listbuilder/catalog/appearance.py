"""Compiles what only decides how printouts look: a game's emblems and its look."""

import re

from listbuilder import limits
from listbuilder.catalog.context import Context
from listbuilder.catalog.model import Look

# This is the grammar of SVG path data, and nothing else is let through. Every repeat is possessive, so a long path
# that fails does so at once.
_NUMBER = r"(?>[-+]?(?:(?:0|[1-9][0-9]{0,5})(?:\.[0-9]{1,20})?|\.[0-9]{1,20})(?:[eE]-[0-9]{1,2})?)(?![0-9]) ?,? ?"
_FLAG = r"[01] ?,? ?"
_PATH = re.compile(
    rf"(?=[Mm])(?:[MmLlTt] ?(?:(?:{_NUMBER}){{2}})++|[HhVv] ?(?:{_NUMBER})++|[SsQq] ?(?:(?:{_NUMBER}){{4}})++"
    rf"|[Cc] ?(?:(?:{_NUMBER}){{6}})++|[Aa] ?(?:(?:{_NUMBER}){{3}}(?:{_FLAG}){{2}}(?:{_NUMBER}){{2}})++|[Zz] ?)*+"
)


def compile_look(context: Context) -> Look:
    """Returns the game's look, with all its emblems."""
    emblems = {id: _path(context, id, written) for id, written in context.data.get("emblems", {}).items()}
    look = context.data.get("look", {})
    emblem, badge, trim = (emblems.get(context.emblem(look, ("look",), key), "") for key in ("emblem", "badge", "trim"))
    return Look(look.get("corners", "round"), emblem, badge, trim, emblems)


def _path(context: Context, id: str, written: str) -> str:
    """Returns an emblem's path data with single spaces, or reports it and returns none."""
    path, address = " ".join(written.split()), ("emblems", id)
    if len(path) > limits.EMBLEM_CHARACTERS:
        message = f'the emblem "{id}" is longer than the limit of {limits.EMBLEM_CHARACTERS:,} characters'
        context.report(address, "too-large", message, "simplify its outline, and round its numbers")
        return ""
    match = _PATH.match(path)
    if not match or match.end() < len(path):
        start = match.end() if match else 0
        message = f'the emblem "{id}" is not SVG path data from "{path[start : start + 20]}" on'
        advice = 'give only what stands in d="…" of one <path>, such as "M0 0 H10 V10 Z"'
        context.report(address, "bad-value", message, advice)
        return ""
    return path
