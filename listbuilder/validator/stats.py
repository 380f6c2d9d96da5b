"""Gives each stat of a node as it is after all options and effects."""

from listbuilder.validator.effects import applies
from listbuilder.validator.node import Node
from listbuilder.validator.stat_steps import FinalStat, run_steps, starting_value
from listbuilder.validator.state import CheckState, remembered


def final_stat(state: CheckState, node: Node, stat: str) -> FinalStat:
    if stat in node.changed_stats or stat in node.facts.varying_stats:
        return _varying_stat(state, node, stat)
    return FinalStat(starting_value(state, node, stat), None)


@remembered
def _varying_stat(state: CheckState, node: Node, stat: str) -> FinalStat:
    return run_steps(state, node, stat, applies)


def varying_stats(node: Node) -> list[str]:
    """Returns the ids of the node's stats that a formula, an option or an effect decides."""
    return sorted(node.changed_stats | node.facts.varying_stats)
