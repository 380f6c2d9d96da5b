"""What a fix may do with a name that the catalog does not know.

It may correct a clear misspelling. Otherwise it may delete the name, but then it must say so and add nothing.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from listbuilder.advice.holders import entry_of
from listbuilder.advice.plans import Plan, PlanLine
from listbuilder.catalog.model import Catalog, Entry, Index, Item
from listbuilder.names import fold
from listbuilder.roster import Selection

_MOST_TYPOS = 2
_LETTERS_PER_TYPO = 3  # A word must be longer than this for each typo, so that "HMG" is never taken for "LMG".
_WORD = re.compile(r"[^\s_\-,;/+&]+")

Meaning = TypeVar("Meaning")


def clearly_meant(typed: str, spellings: Mapping[Meaning, Iterable[str]]) -> Meaning | None:
    """Returns the key of the spelling that `typed` is a misspelling of, unless another key is just as likely.

    Fewer typos are likelier. After that the right first letter decides, as people seldom get that one wrong.
    """
    by_rank: dict[tuple[int, bool], set[Meaning]] = {}
    for meaning, known in spellings.items():
        for spelling in known:
            if _is_misspelling(typed, spelling):
                rank = _typos(typed, spelling), fold(typed)[:1] != fold(spelling)[:1]
                by_rank.setdefault(rank, set()).add(meaning)
    likeliest = by_rank[min(by_rank)] if by_rank else set()
    return likeliest.pop() if len(likeliest) == 1 else None


def clearly_meant_in(typed: str, index: Index[Item]) -> Item | None:
    """Returns the definition whose name `typed` is clearly a misspelling of."""
    return clearly_meant(typed, {item: item.spellings for item in index.values()})


def corrections(catalog: Catalog, typed: str, offered: Index[Entry]) -> list[Entry]:
    """Returns the offered entries that an unknown name may be corrected to.

    A name that several of them share gives all of those. The right name of an entry that is not offered gives none.
    """
    if (matches := offered.matches(typed)) or catalog.entries.find(typed):
        return matches
    meant = clearly_meant_in(typed, offered)
    return [meant] if meant else []


def is_option_elsewhere(catalog: Catalog, typed: str) -> bool:
    """Tells whether the name is that of an option. Where that is not offered, it is misplaced and yet understood."""
    entry = catalog.entries.find(typed)
    return entry is not None and not entry.is_unit


def unknown_options(options: Iterable[Selection], holder: Entry | None) -> Iterator[str]:
    """Yields the typed name of each option, at any depth, that its holder does not offer."""
    for option in options:
        entry = holder.options.find(option.id) if holder else None
        if entry is None:
            yield option.id
        yield from unknown_options(option.options, entry)


def replaces_unknown_name(catalog: Catalog, plan: Plan) -> bool:
    """Tells whether the plan deletes a name that was not understood and adds something, as if in its place."""
    adds = any(edit.kind == "add" for line in plan for edit in line.edits)
    return adds and any(_deletes_unknown_name(catalog, line) for line in plan)


def _deletes_unknown_name(catalog: Catalog, line: PlanLine) -> bool:
    if entry_of(catalog, line.original) is None and not line.has_correction:
        return not line.units
    removed = (edit.options[0] for edit in line.edits if edit.kind == "remove" and edit.options)
    return any(isinstance(option, str) and not is_option_elsewhere(catalog, option) for option in removed)


def _is_misspelling(typed: str, spelling: str) -> bool:
    """Tells whether `typed` is the spelling with a typo or two, and holds no word or number besides."""
    typos = _typos(typed, spelling)
    if typos > _MOST_TYPOS or re.findall(r"\d+", typed) != re.findall(r"\d+", spelling):
        return False
    words, right_words = _WORD.findall(typed), _WORD.findall(spelling)
    if len(words) == len(right_words):
        return all(map(_is_close, words, right_words))
    # A space is missing or stray. If the name is no worse without one of its words, that word means something else.
    shortened = ("".join(words[:index] + words[index + 1 :]) for index in range(len(words)))
    return _is_close(typed, spelling) and all(_typos(name, spelling) > typos for name in shortened)


def _is_close(typed: str, spelling: str) -> bool:
    return _typos(typed, spelling) * _LETTERS_PER_TYPO < max(len(fold(typed)), len(fold(spelling)))


def _typos(typed: str, spelling: str) -> int:
    """Counts the letters that are wrong, missing or extra. Two swapped letters are one typo."""
    from rapidfuzz.distance import OSA  # A list with no typo need not wait for it to load.

    return OSA.distance(fold(typed), fold(spelling), score_cutoff=_MOST_TYPOS)
