"""A short code that is the same for the same army under the same rules."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence

from listbuilder import limits
from listbuilder.numbers import Number
from listbuilder.validator.fielded import Fielded


def fingerprint(units: Sequence[Fielded], rules_digest: str, limit: Number | None) -> str:
    marks = {unit: mark_of(unit) for unit in units}
    # Names do not count, so a link is known by what stands at each end of it. Each round looks one link further.
    for _ in range(limits.NESTING if any(unit.links for unit in units) else 0):
        refined = {unit: _digest(marks[unit], _link_marks(unit, marks)) for unit in units}
        is_settled = len(set(refined.values())) == len(set(marks.values()))
        marks = refined
        if is_settled:
            break
    code = _digest(rules_digest, str(limit), _tally((marks[unit], unit.count) for unit in units))
    return f"{code[:4]}-{code[4:8]}-{code[8:12]}"


def mark_of(node: Fielded) -> str:
    """The same for two selections that are the same, leaving aside their names, counts and links."""
    stats = sorted((stat, str(value)) for stat, value in node.given_stats.items())
    options = _tally((mark_of(option), option.count) for option in node.options)
    return _digest(node.entry and node.entry.id, node.size, stats, options)


def _link_marks(unit: Fielded, marks: dict[Fielded, str]) -> object:
    outward = sorted((link, marks[target]) for link, target in unit.links.items())
    inward = _tally((link + marks[other], other.count) for link, others in unit.linked.items() for other in others)
    return outward, inward


def _tally(counted: Iterable[tuple[str, int]]) -> list[tuple[str, int]]:
    counts: Counter[str] = Counter()
    for mark, count in counted:
        counts[mark] += count
    return sorted(counts.items())


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()
