"""From a plan to a suggestion: its edits in words, and the report on the player's own list with them made."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from listbuilder.advice.judge import Judge
from listbuilder.advice.plans import Plan, units_of
from listbuilder.advice.results import Suggestion
from listbuilder.editing.edits import recheck
from listbuilder.messages import local
from listbuilder.names import join_words
from listbuilder.problems import Problem
from listbuilder.roster import Selection
from listbuilder.validator import Fielded, Report

_ABOUT_THE_FILE = ("invalid-limit", "wrong-catalog", "unread-line")


def obstacles(report: Report) -> list[Problem]:
    """The errors that no edit to the units can clear."""
    remarks = report.roster.remarks
    errors = (problem for problem in report.problems if problem.severity == "error")
    return [p for p in errors if p in remarks or (p.code in _ABOUT_THE_FILE and p.subject is None)]


def edited(judge: Judge, units: Sequence[Selection]) -> Report:
    roster = judge.report.roster
    return recheck(judge.report, replace(roster, units=tuple(units), claimed_total=None, source=None))


def suggestion(judge: Judge, plan: Plan) -> Suggestion:
    return summarized(list(describe(judge, plan)), edited(judge, units_of(plan)))


def describe(judge: Judge, plan: Plan) -> Iterator[str]:
    """One sentence for each edit."""
    report = judge.report
    titles = [local(node.title, report.language) if node.entry else f'"{node.selection.id}"' for node in report.units]
    repeats = Counter(titles)
    for index, line in enumerate(plan):
        if index >= len(titles):
            name = judge.catalog.units[line.first.id].name.local(report.language)
            yield f"add {name}{line.steps[0].after}"
            yield from (f"{step.before}the new {name}{step.after}" for step in line.steps[1:])
            continue
        title = titles[index] + (f" (unit {index + 1})" if repeats[titles[index]] > 1 else "")
        for step in line.steps:
            copy = f"one of the {line.first.count} × " if line.first.count > 1 and not step.is_for_all else ""
            yield f"{step.before}{copy}{title}{step.after}"


def loadout(node: Fielded) -> str:
    """`2 × Squad (size 10) with Banner and Shields`."""
    count = f"{node.count} × " if node.count > 1 else ""
    size = "" if node.selection.size is None else f" (size {node.size})"
    order = list(node.entry.options.values()) if node.entry else []
    stated = (option for entry in order for option in node.options if option.entry is entry and not option.is_implied)
    options = list(map(loadout, stated))
    held = join_words(options, "and", most=len(options))
    held += "".join(f', {link} "{name}"' for link, name in node.selection.links.items())
    held = f" with {held}" if options else held
    return f"{count}{node.title}{size}" + (f" ({held.strip()})" if held and node is not node.unit else held)


def summarized(edits: list[str], report: Report) -> Suggestion:
    return Suggestion(edits, [_repeated(edit, times) for edit, times in Counter(edits).items()], report)


def _repeated(edit: str, times: int) -> str:
    if times == 1:
        return edit
    copies = edit.removeprefix("remove one of the ")
    return f"remove {times} of the {copies}" if copies != edit else f"{edit} ({times} times)"
