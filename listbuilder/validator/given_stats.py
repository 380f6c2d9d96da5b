"""Reads the stats that a list states for its selections, where the catalog asks for them or leaves them blank."""

from listbuilder.catalog.formulas import Value
from listbuilder.catalog.model import Entry
from listbuilder.catalog.stats import describe_valid, parts_of, read_stat
from listbuilder.messages import Message, Wording, all_of
from listbuilder.numbers import Number, exact
from listbuilder.validator.node import Node
from listbuilder.validator.state import CheckState


def read_given_stats(state: CheckState) -> None:
    """Sets each node's `given_stats`, and keeps the problems with them in `state.stat_problems`."""
    problems_before = len(state.problems)
    for node in state.nodes:
        if node.entry and (node.selection.stats or node.entry.asks):
            _read_stats(state, node, node.entry)
    state.stat_problems = state.problems[problems_before:]
    del state.problems[problems_before:]


def _read_stats(state: CheckState, node: Node, entry: Entry) -> None:
    stats = state.catalog.stats
    given: dict[str, Value] = {}
    mentioned: set[str] = set()
    open_stats = [*entry.asks, *entry.blanks]

    def refuse(key: str, wording: Wording, advice: Wording, stat_id: str | None = None) -> None:
        state.report("invalid-stat", wording, (*node.address, "stats", key), advice=advice, subject=stat_id)
        if stat_id in open_stats:
            node.invalid_stats = {*node.invalid_stats, stat_id, *parts_of(stats[stat_id])}

    for key, written in node.selection.stats.items():
        stat = next((match for match in stats.matches(key) if match.id in open_stats), None) or stats.find(key)
        if stat is None:
            meant = stats.nearest(key)
            mentioned.update([meant.id] if meant else [])
            wording = Message('{selection} has no stat "{stat}"', selection=node.title, stat=key)
            refuse(key, wording, stats.advise(key), meant.id if meant else None)
            continue
        state.budget.spend(stat.steps)
        if stat.id not in open_stats:
            wording = Message("{stat} of {selection} is not the list's to give", stat=stat.name, selection=node.title)
            if open_stats:
                advice = Message(
                    "remove it; a list may give {ids} for {selection}", ids=all_of(open_stats), selection=node.title
                )
            else:
                advice = Message("remove it; a list may give no stats for {selection}", selection=node.title)
            refuse(key, wording, advice, stat.id)
        elif stat.id in given:
            wording = Message("{stat} of {selection} is given twice", stat=stat.name, selection=node.title)
            refuse(key, wording, Message("remove one"), stat.id)
        elif written == "":
            continue
        elif (values := read_stat(stat, exact(written) if isinstance(written, float) else written, stats)) is None:
            shown = written if isinstance(written, Number) else str(written)
            wording = Message(
                '"{value}" is not a valid {stat} for {selection}', value=shown, stat=stat.name, selection=node.title
            )
            refuse(key, wording, Message("write {valid}", valid=describe_valid(stat, stats)), stat.id)
        else:
            given |= {part: values.get(part) for part in (stat.id, *parts_of(stat))}
        mentioned.add(stat.id)
    for id in entry.asks:
        if id not in mentioned:
            wording = Message("{selection} needs a value for {stat}", selection=node.title, stat=stats[id].name)
            refuse(id, wording, Message("give {id}: {valid}", id=id, valid=describe_valid(stats[id], stats)), id)
    node.given_stats = given
