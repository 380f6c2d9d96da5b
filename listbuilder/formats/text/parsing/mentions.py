"""Finds the gear, rules, tags and weapon profiles that a line lists though its unit has them anyway."""

import re

from listbuilder.formats.text.drafts import SelectionDraft
from listbuilder.formats.text.scanning.lines import Line
from listbuilder.formats.text.scanning.tokens import Token, token_at

# A profile starts with a range such as 24" or a stat such as A1, and its rules may have brackets of their own.
_PROFILE = re.compile(r"""\((?P<stat>\s*(?:[0-9]+\s*(?:["″”]|'')|(?!X)[A-Z]{1,3}[0-9]))?(?:[^()]|\([^()]*\))*+\)""")
_LONGEST_STAT_LABEL = 3


def is_mention(token: Token, draft: SelectionDraft) -> bool:
    """Says whether a name is that of gear, a rule or a tag. If an entry has the same name, it must be its own gear."""
    means = token.means
    if means.entries and not means.is_inflected:
        return draft.has_gear(token)
    return bool(means.gear or means.rules or means.tags)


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
