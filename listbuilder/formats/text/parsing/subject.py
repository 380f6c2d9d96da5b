"""Finds a line's subject: the unit or option that it is about, even if that is misspelt or has options before it."""

from dataclasses import replace
from itertools import takewhile

from listbuilder.catalog.model import NO_MODELS, Entry, Index
from listbuilder.formats.text.parsing.properties import is_key
from listbuilder.formats.text.scanning.likeness import MOST_NAME_WORDS, Likeness
from listbuilder.formats.text.scanning.lines import Line
from listbuilder.formats.text.scanning.tokens import NO_TOKEN, Token, token_at
from listbuilder.formats.text.scanning.vocabulary import Meanings

FILLERS = ("the", "teams", "options", "category")
"""These keys of words.toml add nothing before a subject."""


def subject_of(line: Line) -> Token | None:
    """Returns the name that the line starts with, past any figures, own name or category."""
    at = _subject_index(line)
    name = token_at(line.tokens, at)
    return name if name.is_entry and not is_key(name, token_at(line.tokens, at + 1)) else None


def respell(line: Line, at: int, among: Index[Entry], likeness: Likeness, is_whole: bool = True) -> bool:
    """Joins the words from token `at` into a name that is marked as misspelt, and says whether they are one."""
    words = list(takewhile(_may_be_in_a_name, line.tokens[at : at + MOST_NAME_WORDS]))
    for end in range(at + len(words), at, -1):
        run = line.tokens[at:end]
        # Only a whole phrase is tried, as many everyday words within a sentence are one letter from a name.
        if any(token.kind == "unknown" for token in run) and token_at(line.tokens, end).kind != "unknown":
            typed = line.between(run[0].start, run[-1].end)
            if entry := likeness.misspelt(typed, among, is_whole):
                name = Token("name", typed, run[0].start, run[-1].end, Meanings(entries=[entry]), is_misspelt=True)
                line.tokens[at:end] = [name]
                return True
    return False


def respell_subject(line: Line, among: Index[Entry], likeness: Likeness) -> bool:
    """Does as `respell` for the words that stand where the subject would."""
    at = _subject_index(line)
    end = at + len(list(takewhile(_may_be_in_a_name, line.tokens[at:])))
    return respell(line, at, among, likeness, all(token.kind != "unknown" for token in line.tokens[end:]))


def put_unit_first(line: Line) -> None:
    """Rewrites `8 large mounted guards` as `8 guards, large, mounted`."""
    at = _subject_index(line)
    *options, last = list(takewhile(lambda token: token.means.entries, line.tokens[at:])) or [NO_TOKEN]
    units = [entry for entry in last.means.entries if entry.is_unit]
    # An option with models of its own stays, as the number before it could count those.
    offered = (
        {option for unit in units for option in unit.options.values() if option.size == NO_MODELS} if options else set()
    )
    if offered and not any(token.is_unit or offered.isdisjoint(token.means.entries) for token in options):
        del line.tokens[at : at + len(options)]
        # They take the unit's columns, so that a price after the unit is not taken for theirs.
        for token in options:
            line.tokens += [Token("mark", ",", last.start, last.end), replace(token, start=last.start, end=last.end)]


def _subject_index(line: Line) -> int:
    for index, token in enumerate(line.tokens):
        if token.is_figure or token.kind in ("mark", "quote"):
            continue
        is_label = token.means.tags or (token.means.choices and is_label_end(line, index + 1))
        if token.is_entry or not (is_label or token.says("and", "with", *FILLERS)):
            return index
    return len(line.tokens)


def is_label_end(line: Line, at: int) -> bool:
    """Says whether a colon stands at token `at`, perhaps after a price, as in `Explosives [5 pts]: Grenades`."""
    return token_at(line.tokens, at + (token_at(line.tokens, at).kind == "price")).is_mark(":")


def _may_be_in_a_name(token: Token) -> bool:
    is_word = token.kind in ("unknown", "name") and token.text[:1].isalpha()
    return is_word and not token.is_entry and not token.says("with", "and")
