"""Compares the gear, rules, tags and stats that a text says a unit has with what `check` finds that it has."""

import re
from collections import Counter
from collections.abc import Sequence

from listbuilder.catalog.model import Catalog, Gear
from listbuilder.catalog.stats import read_stat
from listbuilder.formats.text.drafts import Draft, Mention
from listbuilder.formats.text.lines import CORRECT_IT, Line
from listbuilder.formats.text.tokens import Token, token_at
from listbuilder.messages import Message, local
from listbuilder.validator import Fielded

# A profile starts with a range such as 24" or a stat such as A1, and its rules may have brackets of their own.
_PROFILE = re.compile(r"""\((?P<stat>\s*(?:[0-9]+\s*(?:["″”]|'')|(?!X)[A-Z]{1,3}[0-9]))?(?:[^()]|\([^()]*\))*+\)""")
_LONGEST_STAT_LABEL = 3
_DIGITS = re.compile("[0-9]+")


def is_mention(token: Token, draft: Draft) -> bool:
    """Says whether a name is that of gear, a rule or a tag. If an entry has the same name, it must be its own gear."""
    means = token.means
    if means.entries and not means.is_inflected:
        return is_own_gear(token, draft)
    return bool(means.gear or means.rules or means.tags)


def is_own_gear(token: Token, draft: Draft) -> bool:
    return any(gear.id in entry.gear for gear in token.means.gear for entry in draft.entries)


def end_of_profile(line: Line, at: int) -> int | None:
    """Returns the token after a weapon's profile, such as `(24", A1, AP(4))`, if one starts at token `at`."""
    found = _PROFILE.match(line.raw, line.tokens[at].start) if token_at(line.tokens, at).is_mark("(") else None
    if found is None:  # A lone range was joined with its brackets, as if it were a size.
        first = token_at(line.tokens, at)
        found = _PROFILE.match(line.raw, first.start) if first.kind == "round" else None
    if not found or not (found["stat"] or token_at(line.tokens, at + 1).means.stats):
        return None
    end = at
    while end < len(line.tokens) and line.tokens[end].start < found.end():
        end += 1
    for token in line.tokens[at:end]:
        is_unknown_word = token.kind == "unknown" and len(token.text) > _LONGEST_STAT_LABEL
        if token.is_entry or token.kind in ("price", "by") or is_unknown_word:
            return None
    return end


def check_mentions(draft: Draft, catalog: Catalog) -> None:
    """Makes what the draft lacks a part of it, for `check` to refuse. Warns of a weapon's wrong profile."""
    if draft.gear_count and (node := draft.node) and node.parent:
        # It counts what the option gives, or all of that gear.
        amounts = [amount for id in node.gear for amount in (node.gear[id], node.parent.gear.get(id))]
        draft.count = None if len(node.gear) == 1 and draft.gear_count in amounts else draft.gear_count
    holders = [holder.node for holder in draft.lineage() if holder.node] if draft.mentions else []
    rules = {use for part in (*holders, *holders[-1].walk()) for use in part.rules} if holders else set()
    # An export that lists models apart gives their gear in parts, which add up.
    sums = Counter[Gear]()
    for _, token, value in draft.mentions:
        sums.update(dict.fromkeys(token.means.gear, value) if isinstance(value, int) else {})
    for mention in draft.mentions:
        line, token, value = mention
        if token.kind == "profile":
            if not any(_fits_profile(token.text, gear) for gear in token.means.gear):
                names = {"gear": token.means.gear[0].name, "text": token.text}
                wording = Message('the catalog gives {gear} other stats than "{text}"', **names)
                line.warn(token, "price-mismatch", wording, CORRECT_IT)
        elif not (
            any(use.rule in token.means.rules and value in (None, use.value) for use in rules)
            or any(_has(node, mention, [sums[gear] for gear in token.means.gear], catalog) for node in holders)
        ):
            if token.means.stats and isinstance(value, str) and (id := token.means.stats[0].id) not in draft.stats:
                draft.stats[id], draft.spans["stats", id] = value, line.span(token)
            else:
                draft.add(line, Token("unknown", token.text, token.start, token.end))


def _has(node: Fielded, mention: Mention, sums: Sequence[int], catalog: Catalog) -> bool:
    """Says whether the node has the stat, gear or tag. `sums` adds up all the mentions of each of the token's gear."""
    means, value = mention.token.means, mention.value
    for stat in means.stats:
        read = read_stat(stat, value, catalog.stats) if value is not None else None
        if read and stat.id in node.stats and read[stat.id] == node.stats[stat.id]:
            return True
    for gear, total in zip(means.gear, sums, strict=True):
        amount = node.gear.get(gear.id, 0)
        if amount and (value is None or (not isinstance(value, str) and total in (amount, amount * node.count))):
            return True
    return value is None and any(tag.id in node.labels for tag in means.tags)


def _fits_profile(profile: str, gear: Gear) -> bool:
    """Says whether the catalog has each number of a profile for this gear. Builders label stats in their own ways."""
    values = [value for value in (*gear.stats.values(), *(use.value for use in gear.rules)) if value is not None]
    known = Counter(_DIGITS.findall(" ".join(local(value, None) for value in values)))
    return not values or Counter(_DIGITS.findall(profile)) <= known
