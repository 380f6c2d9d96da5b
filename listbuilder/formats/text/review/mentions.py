"""Compares the gear, rules, tags and stats that a text says a unit has with what `check` finds that it has."""

import re
from collections import Counter
from collections.abc import Sequence

from listbuilder.catalog.model import Catalog, Gear
from listbuilder.catalog.stats import read_stat
from listbuilder.formats.text.drafts import Mention, SelectionDraft
from listbuilder.formats.text.scanning.lines import CORRECT_IT
from listbuilder.formats.text.scanning.tokens import Token
from listbuilder.messages import Message, local
from listbuilder.validator import Fielded

_DIGITS = re.compile("[0-9]+")


def check_mentions(draft: SelectionDraft, catalog: Catalog) -> None:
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
