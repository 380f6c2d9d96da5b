"""The unit or option that a line is about, even where it is misspelt or has options before it."""

from dataclasses import replace
from itertools import takewhile, zip_longest

from listbuilder.catalog.model import NO_MODELS, Choice, Entry, Index, Tag
from listbuilder.formats.text.lines import Line
from listbuilder.formats.text.properties import is_key
from listbuilder.formats.text.spelling import MOST_NAME_WORDS, Speller
from listbuilder.formats.text.tokens import Token

FILLERS = ("the", "teams", "options", "category")


def subject_of(line: Line) -> Token | None:
    """The name that the line starts with, past any figures, own name or category."""
    at = _preamble_length(line)
    name, after = line.tokens[at : at + 1], line.tokens[at + 1 : at + 2]
    return name[0] if name and name[0].is_entry and not (after and is_key(name[0], after[0])) else None


def respell(line: Line, at: int, among: Index[Entry], speller: Speller, is_whole: bool = True) -> bool:
    """Joins the words from token `at` into a name that is marked as misspelt, if they are a slip from one."""
    words = list(takewhile(_may_be_in_a_name, line.tokens[at : at + MOST_NAME_WORDS]))
    for end in range(at + len(words), at, -1):
        run, after = line.tokens[at:end], line.tokens[end : end + 1]
        # Only a whole phrase: in a sentence, too many everyday words are one letter from a name.
        if all(token.kind != "unknown" for token in run) or any(token.kind == "unknown" for token in after):
            continue
        typed = line.raw[run[0].start : run[-1].end]
        if entry := speller.meant(typed, among, is_whole):
            line.tokens[at:end] = [Token("name", typed, run[0].start, run[-1].end, exact=[entry], is_misspelt=True)]
            return True
    return False


def respell_subject(line: Line, among: Index[Entry], speller: Speller) -> bool:
    at = _preamble_length(line)
    phrase = len(list(takewhile(_may_be_in_a_name, line.tokens[at:])))
    is_whole = all(token.kind != "unknown" for token in line.tokens[at + phrase :])
    return respell(line, at, among, speller, is_whole)


def put_unit_first(line: Line) -> None:
    """`8 large mounted guards` is read as `8 guards, large, mounted`."""
    at = _preamble_length(line)
    names = list(takewhile(lambda token: token.find(Entry), line.tokens[at:]))
    if len(names) < 2:
        return
    *options, last = names
    units = [entry for entry in last.find(Entry) if entry.is_unit]
    if len(units) == 1 and all(_is_equipment(token, units[0]) for token in options):
        del line.tokens[at : at + len(options)]
        # They take the unit's place in the line, as what follows that is said of it and not of them.
        for token in options:
            line.tokens += [Token("mark", ",", last.start, last.end), replace(token, start=last.start, end=last.end)]


def _preamble_length(line: Line) -> int:
    for index, (token, after) in enumerate(zip_longest(line.tokens, line.tokens[1:])):
        is_label = token.find(Tag) or (token.find(Choice) and after and after.is_mark(":"))
        is_preamble = token.is_figure or token.kind in ("mark", "quote") or token.says("and", "with", *FILLERS)
        if token.is_entry or not (is_preamble or is_label):
            return index
    return len(line.tokens)


def _may_be_in_a_name(token: Token) -> bool:
    is_word = token.kind in ("unknown", "name") and token.text[:1].isalpha()
    return is_word and not token.is_entry and not token.says("with", "and")


def _is_equipment(token: Token, unit: Entry) -> bool:
    """With no models of its own, which the number before it could count."""
    entries = token.find(Entry)
    return all(entry.id in unit.options and not entry.is_unit and entry.size == NO_MODELS for entry in entries)
