"""A short code that is the same for the same army under the same rules. Names, notes and order do not count."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping

from listbuilder import limits
from listbuilder.catalog.formulas import estimate
from listbuilder.validator.node import Node
from listbuilder.validator.sizes import size_of
from listbuilder.validator.state import CheckState


def fingerprint(state: CheckState, total: object) -> str:
    """Returns the list's code. `total` is its cost, which counts only where prices depend on the order of the copies.

    Whatever a list does not use, such as forces, adds nothing to the digest, so stored fingerprints stay valid.
    """
    digests = _digests_with_links(state)
    parts: list[object] = [state.catalog.digest, str(state.limit), *_contents(state, state.root, digests)]
    if state.catalog.price_dependencies.reads_copy:
        parts.append(total)
    if state.roster.other_limits:
        parts.append(sorted((id, str(state.limit_of(one))) for id, one in state.catalog.resources.items()))
    code = _digest(*parts)
    return f"{code[:4]}-{code[4:8]}-{code[8:12]}"


def digest_of(state: CheckState, node: Node) -> str:
    """Returns a digest that two selections share if they differ only in their names, counts and links."""
    stats = sorted((stat, str(value)) for stat, value in node.given_stats.items())
    return _digest(node.entry and node.entry.id, estimate(size_of(state, node)), stats, _option_marks(state, node))


def _option_marks(state: CheckState, node: Node) -> list[tuple[str, int]]:
    if node.role == "force" and state.catalog.has_opaque_rules:
        # Its only option is its faction, which its labels hold whether it names that or inherits it.
        return _tally((label, 1) for label in node.labels)
    return _tally((digest_of(state, child), child.count) for child in node.children if child.role == "option")


def _contents(state: CheckState, force: Node, digests: Mapping[Node, str]) -> list[object]:
    """Describes what the list or a force holds: its units, and then any options and forces."""
    units = _tally((digests[child], child.count) for child in force.children if child.role == "unit")
    options = _option_marks(state, force)
    inner = [child for child in force.children if child.role == "force"]
    forces = _tally((_digest(digest_of(state, child), *_contents(state, child, digests)), 1) for child in inner)
    return [units, options, forces] if options or forces else [units]


def _digests_with_links(state: CheckState) -> dict[Node, str]:
    """Returns a digest for each unit that also covers what it is linked with. Each round looks one link further."""
    units = state.root.members
    digests = {unit: digest_of(state, unit) for unit in units}
    for _ in range(limits.NESTING if any(node.links for node in state.nodes) else 0):
        refined = {unit: _digest(digests[unit], _describe_links(state, unit, digests)) for unit in units}
        is_settled = len(set(refined.values())) == len(set(digests.values()))
        digests = refined
        if is_settled:
            break
    return digests


def _describe_links(state: CheckState, unit: Node, digests: Mapping[Node, str]) -> object:
    def end(node: Node) -> str:
        """Describes the end of a link, which may lie within a unit, and in a force."""
        inside = "" if node.role == "unit" else digest_of(state, node)
        force = digest_of(state, node.force) + str(node.force is unit.force) if state.forces else ""
        return digests.get(node.unit, "") + inside + force

    def links_of(node: Node) -> tuple[object, object]:
        outward = sorted((link, end(target)) for link, target in node.links.items())
        return outward, _tally(
            (link + end(other), other.copies) for link, others in node.linked.items() for other in others
        )

    within = sorted(
        _digest(digest_of(state, node), links_of(node)) for node in unit.walk() if node.links or node.linked
    )
    return (*links_of(unit), within) if within else links_of(unit)


def _tally(counted: Iterable[tuple[str, int]]) -> list[tuple[str, int]]:
    counts: Counter[str] = Counter()
    for mark, count in counted:
        counts[mark] += count
    return sorted(counts.items())


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()
