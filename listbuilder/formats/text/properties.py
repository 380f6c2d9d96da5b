"""What a line says of a selection by key and value: a stat, a link, its name or its notes."""

import re
from collections.abc import Sequence

from listbuilder.catalog.model import Link, Stat
from listbuilder.files.decoding import clean_line
from listbuilder.formats.text.drafts import Draft, Mention
from listbuilder.formats.text.lines import Line, UnclearError
from listbuilder.formats.text.tokens import CLOSERS, OPENERS, Token
from listbuilder.names import fold
from listbuilder.numbers import Number, parse_number, show_number

_ARROWS = frozenset(["->", "=>", "→"])
_SIGNS = frozenset([":", "=", *_ARROWS])
_VALUE_ENDS = frozenset(",;|\t")
_INCH_MARK = re.compile("[\"″”]|''")


def read_property(line: Line, at: int, takers: Sequence[Draft]) -> int | None:
    """Gives the property that starts at token `at` to the first taker that has it, and returns where it ends."""
    key, *rest = line.tokens[at : at + 3]
    if not takers or not rest or key.kind not in ("name", "literal"):
        return None
    sign = rest[0].text if rest[0].is_mark(_SIGNS) else ""
    if len(rest) <= bool(sign) or rest[bool(sign)].is_mark(_VALUE_ENDS):
        return None
    start, is_quoted = at + 1 + bool(sign), rest[bool(sign)].kind == "quote"
    if key.kind == "literal":
        if not (is_quoted and sign in ("=", *_ARROWS)):
            return None
        _give(takers[0], "stats" if sign == "=" else "links", key.text, rest[1].text, line, key)
        return start + 1
    if is_quoted and key.says("name", "notes") and not key.find(Stat):
        _describe(takers[-1], key, rest[bool(sign)].text)
        return start + 1
    is_option = any(taker.offered(key) for taker in takers)
    for taker in takers:
        links = [link for link in key.find(Link) if taker.entry and link.id in taker.entry.links]
        if links and sign != "=" and (sign in _ARROWS or not is_option) and not rest[bool(sign)].is_figure:
            value, end = _value(line, start)
            _give(taker, "links", links[0].id, value, line, key)
            return end
        stats = [stat for stat in key.find(Stat) if _is_open(stat, taker)]
        if stats and (sign == "=" or not is_option):
            value, end = _value(line, start)
            _give(taker, "stats", stats[0].id, value if is_quoted else as_number(value), line, key)
            return end
    if key.find(Stat) and not key.is_entry:
        value, end = _value(line, start)
        takers[0].mentions.append(Mention(line, key, value))
        return end
    return None


def is_key(name: Token, after: Token) -> bool:
    """Whether a name that could be a unit's or an option's starts a property instead."""
    is_literal = name.kind == "literal"
    return (after.is_mark(_ARROWS) and bool(is_literal or name.find(Link))) or (
        after.is_mark("=") and bool(is_literal or name.find(Stat))
    )


def _is_open(stat: Stat, draft: Draft) -> bool:
    return draft.entry is not None and (stat.id in draft.entry.asks or stat.id in draft.entry.blanks)


def _describe(draft: Draft, key: Token, text: str) -> None:
    if key.says("notes"):
        draft.notes.append(text)
    elif draft.name is None:
        draft.name = clean_line(text)
    else:
        raise UnclearError(f"{draft.title} is given two names", "keep one")


def _give(draft: Draft, table: str, key: str, value: Number | str, line: Line, token: Token) -> None:
    key = clean_line(key)
    if (table, fold(key)) in draft.given:
        raise UnclearError(f'"{token.text}" is given twice for {draft.title}', "remove one")
    draft.given.add((table, fold(key)))
    if table == "links":
        draft.links[key] = clean_line(str(value))
    else:
        draft.stats[key] = clean_line(value) if isinstance(value, str) else value
    draft.spans[table, key] = line.span(token)


def _value(line: Line, start: int) -> tuple[str, int]:
    """A quote, or else the text up to a separator or to whatever the line goes on to say about the army."""
    tokens = line.tokens
    if tokens[start].kind == "quote":
        return tokens[start].text, start + 1
    end, depth = start, 0
    while end < len(tokens):
        token = tokens[end]
        depth += token.is_mark(OPENERS) - token.is_mark(CLOSERS)
        if end > start:
            is_apart = token.start > tokens[end - 1].end
            if depth < 0 or token.is_mark(_VALUE_ENDS) or (is_apart and _starts_an_item(tokens[end : end + 2])):
                break
            if token.is_entry and tokens[end - 1].kind == "mark":
                break
        end += 1
    inches = _INCH_MARK.match(line.raw, tokens[end - 1].end)
    return line.raw[tokens[start].start : tokens[end - 1].end].rstrip(" .") + '"' * bool(inches), end


def _starts_an_item(tokens: Sequence[Token]) -> bool:
    first, last = tokens[0], tokens[-1]
    if first.kind in ("number", "mark"):
        return last is not first and (last.is_entry or last.kind == "price")
    is_dimension = first.kind == "by" or (first.kind == "times" and last.kind == "number")
    has_value = bool(first.find(Stat) or first.find(Link))
    return first.is_entry or has_value or first.kind == "quote" or (first.is_figure and not is_dimension)


def as_number(text: str) -> Number | str:
    """Only what `write_number` would write, so that "6/12", "+2" and "007" stay as they are."""
    number = parse_number(text)
    return number if number is not None and "/" not in text and write_number(number) == text else text


def write_number(number: Number) -> str:
    """A fourth decimal keeps 1.125 from being read as thousands."""
    shown = show_number(number)
    return next((text for text in (shown, shown + "0") if parse_number(text) == number), str(number))
