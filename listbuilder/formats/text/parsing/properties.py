"""Reads what a line says of a selection by key and value: a stat, a link, its name, its notes or its force."""

import re
from collections.abc import Sequence

from listbuilder.files.decoding import clean_line
from listbuilder.formats.text.drafts import Mention, SelectionDraft
from listbuilder.formats.text.scanning.lines import Line, UnclearError
from listbuilder.formats.text.scanning.tokens import CLOSERS, OPENERS, Token, read_plain_value, token_at
from listbuilder.messages import Message
from listbuilder.names import fold
from listbuilder.numbers import Number

TEXT_KEYS = ("name", "notes", "within")
"""These keys of words.toml take a text in quotes."""

_INCH_MARK = re.compile("[\"″”]|''")
_ARROWS = frozenset(["->", "=>", "→"])
_SIGNS = frozenset([":", "=", *_ARROWS])
_VALUE_ENDS = frozenset(",;|\t\n")


def read_property(line: Line, at: int, takers: Sequence[SelectionDraft]) -> int | None:
    """Gives the property that starts at token `at` to the first taker that has it, and returns where it ends."""
    key, after = line.tokens[at], token_at(line.tokens, at + 1)
    sign = after.text if after.is_mark(_SIGNS) else ""
    start = at + 2 if sign else at + 1
    first = token_at(line.tokens, start)
    if not takers or first.is_mark(_VALUE_ENDS):
        return None
    is_quoted = first.kind == "quote"
    if is_quoted and key.kind == "literal" and sign in ("=", *_ARROWS):
        _give(takers[0], "stats" if sign == "=" else "links", key.text, first.text, line, key)
        return start + 1
    if is_quoted and key.says(*TEXT_KEYS) and not key.means.stats:
        if key.says("notes"):
            takers[-1].notes.append(first.text)
        elif key.says("within"):
            outermost = takers[-1].lineage()[0]
            if not (outermost.parent and outermost.parent.entries[0].is_list):  # The list's choices are in no force.
                return None
            _give(outermost, "within", "", first.text, line, key)
        else:
            give_name(takers[-1], line, first)
        return start + 1
    is_option = any(taker.offered(key) for taker in takers)
    for taker in takers:
        links = [link for link in key.means.links if any(link.id in entry.links for entry in taker.entries)]
        stats = [s for s in key.means.stats if any(s.id in (*entry.asks, *entry.blanks) for entry in taker.entries)]
        if links and sign != "=" and (sign in _ARROWS or not is_option) and not first.is_figure:
            value, end = _value(line, start)
            _give(taker, "links", links[0].id, value, line, key)
            return end
        if stats and (sign == "=" or not is_option):
            value, end = _value(line, start)
            _give(taker, "stats", stats[0].id, value if is_quoted else read_plain_value(value), line, key)
            return end
    if key.means.stats and not key.is_entry:
        value, end = _value(line, start)
        takers[0].mentions.append(Mention(line, key, value))
        return end
    return None


def is_key(name: Token, after: Token) -> bool:
    """Says whether a name that could be a unit's or an option's starts a property instead."""
    if after.is_mark(_ARROWS):
        return name.kind == "literal" or bool(name.means.links)
    return after.is_mark("=") and (name.kind == "literal" or bool(name.means.stats))


def give_name(draft: SelectionDraft, line: Line, quote: Token) -> None:
    if draft.name is not None:
        wording = Message("{selection} is given two names", selection=draft.title)
        raise UnclearError(wording, Message('keep one, or write notes = "…"'))
    draft.name, draft.spans["name",] = clean_line(quote.text), line.span(quote)


def _give(draft: SelectionDraft, table: str, key: str, value: Number | str, line: Line, token: Token) -> None:
    """Sets one of the draft's "stats" or "links", or its "within". `token` is where the line gives it."""
    key = clean_line(key)
    if (table, fold(key)) in draft.given:
        wording = Message('"{key}" is given twice for {selection}', key=token.text, selection=draft.title)
        raise UnclearError(wording, Message("keep one"))
    draft.given.add((table, fold(key)))
    if table == "within":
        draft.within = clean_line(str(value))
    elif table == "links":
        draft.links[key] = clean_line(str(value))
    else:
        draft.stats[key] = clean_line(value) if isinstance(value, str) else value
    draft.spans[(table,) if table == "within" else (table, key)] = line.span(token)


def _value(line: Line, start: int) -> tuple[str, int]:
    """Returns a value and the token after it. Without quotes, it ends where the line goes on about the army."""
    tokens = line.tokens
    if tokens[start].kind == "quote":
        return tokens[start].text, start + 1
    end, depth = start + 1, tokens[start].is_mark(OPENERS) - tokens[start].is_mark(CLOSERS)
    while not (token := token_at(tokens, end)).is_mark(_VALUE_ENDS):
        depth += token.is_mark(OPENERS) - token.is_mark(CLOSERS)
        is_new_item = token.start > tokens[end - 1].end and _starts_an_item(token, token_at(tokens, end + 1))
        if depth < 0 or is_new_item or (token.is_entry and tokens[end - 1].kind == "mark"):
            break
        end += 1
    inches = '"' if _INCH_MARK.match(line.raw, tokens[end - 1].end) else ""
    return line.between(tokens[start].start, tokens[end - 1].end).rstrip(" .") + inches, end


def _starts_an_item(first: Token, second: Token) -> bool:
    if first.kind in ("number", "mark"):
        return second.is_entry or second.kind == "price"
    is_dimension = first.kind == "by" or (first.kind == "times" and second.kind == "number")
    has_value = bool(first.means.stats or first.means.links)
    return first.is_entry or has_value or first.kind == "quote" or (first.is_figure and not is_dimension)
