"""`listbuilder catalog diff`, which prints how two catalogs differ and what that does to lists."""

import operator
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any

import click

from listbuilder.authoring.battlescribe.diffing import diff_data
from listbuilder.authoring.diffing import Difference, diff_catalogs
from listbuilder.authoring.overview_json import summary_json
from listbuilder.catalog import Catalog
from listbuilder.catalog.battlescribe.game import Game
from listbuilder.catalog.loading import load_draft
from listbuilder.cli.options import format_option, language_option, limit_option
from listbuilder.cli.terminal import in_words, print_json, print_problems, print_table, say
from listbuilder.editing.edits import recheck
from listbuilder.events.intake import Intake
from listbuilder.intake.check_settings import CheckSettings
from listbuilder.names import fold
from listbuilder.numbers import Number, show_number
from listbuilder.problems import Problem
from listbuilder.validator import Report

_VALUE_WIDTH = 60


@click.command("diff")
@click.argument("old_reference", metavar="OLD")
@click.argument("new_reference", metavar="NEW")
@click.argument("paths", metavar="[LIST]...", nargs=-1, type=click.Path())
@limit_option
@language_option
@format_option()
def command(
    old_reference: str,
    new_reference: str,
    paths: tuple[str, ...],
    limit: Number | None,
    language: str | None,
    output_format: str,
) -> int:
    """Show what changed between two catalogs, and for lists.

    OLD and NEW are ids or paths. Each LIST, or each list in a folder, gets its total and verdict under both.

    \b
    Example:
      listbuilder catalog diff last-year/my-game my-game green.toml
    """
    if "-" in paths:
        raise click.UsageError("each list is read twice, so it must be a file")
    old, new = load_draft(old_reference), load_draft(new_reference)
    if old.has_opaque_rules != new.has_opaque_rules:
        raise click.UsageError("BattleScribe data can be compared only with other such data")
    changes = diff_data(old, new) if isinstance(old, Game) and isinstance(new, Game) else diff_catalogs(old, new)
    before, old_problems = _reports(paths, CheckSettings(old, limit, language), new)
    after, new_problems = _reports(paths, CheckSettings(new, limit, language), old)
    pairs = {name: (report, after[name]) for name, report in before.items() if name in after}
    problems = list((old_problems | new_problems).values())
    if paths and not (pairs or problems):
        problems.append(Problem("no-list", "no list was found", advice="name its file, or a folder that holds it"))
    if output_format == "json":
        print_json(
            old=summary_json(old, language),
            new=summary_json(new, language),
            changes=[change.to_json() for change in changes],
            lists=[{"source": name, "old": a.to_json(), "new": b.to_json()} for name, (a, b) in pairs.items()],
            problems=[problem.to_json() for problem in problems],
        )
    else:
        _print_changes(old, new, changes)
        for name, reports in pairs.items():
            _print_list(name, *reports)
        if problems:
            say()
            print_problems(problems)
    return 2 if problems else 0


def _reports(
    paths: Sequence[str], settings: CheckSettings, other: Catalog
) -> tuple[dict[str, Report], dict[str, Problem]]:
    """Checks the lists. Returns the reports by their source, and the problems of unreadable lists without repeats."""
    reports: dict[str, Report] = {}
    problems: dict[str, Problem] = {}
    for submission in Intake(settings).submissions(paths):
        if report := submission.report():
            reports[submission.source] = _without_wrong_catalog(report, other)
        else:
            problems |= {str(problem): problem for problem in submission.problems}
    return reports, problems


def _without_wrong_catalog(report: Report, other: Catalog) -> Report:
    """Checks a list that names the `other` catalog again as if it named none, so that it gets a real verdict."""
    named = report.roster.catalog
    if not named or fold(named) not in other.lineage_spellings:
        return report
    return recheck(report, replace(report.roster, catalog=None))


def _print_changes(old: Catalog, new: Catalog, changes: Sequence[Difference]) -> None:
    """Prints the table of differences, with a note if the author seems to have forgotten `formerly` or `version`."""
    titles = " → ".join(f"{catalog.id} {catalog.version}".strip() for catalog in (old, new))
    say(f"{titles}: 1 change" if len(changes) == 1 else f"{titles}: {len(changes) or 'no'} changes")
    separator = " / " if new.has_opaque_rules else "."  # Such data's paths are made of names.
    print_table([(change.kind, separator.join(change.path), _detail(change)) for change in changes], "  ")
    if new.has_opaque_rules:
        return
    gone = [id for id in old.entries if not new.entries.matches(id)]
    gone += [id for id in old.forces if not new.forces.matches(id)]
    if gone and old.id == new.id:
        say(
            f'note: saved lists that hold "{gone[0]}" will get an error; if it has a new id, add formerly = "{gone[0]}"'
        )
    if old.id == new.id and old.version == new.version and old.digest != new.digest:
        say("note: the rules differ, but the version is the same")


def _detail(change: Difference) -> str:
    """Gives the last column of a difference: the old id, the value that came or went, or `old → new`."""
    if change.kind == "renamed":
        return f"was {change.old}"
    if change.old is change.new is None:
        return ""
    if change.kind != "changed":
        value = change.new if change.kind == "added" else change.old
        if isinstance(value, dict) and len(change.path) == 2:  # A whole definition is shown with its price first.
            value = {key: value[key] for key in sorted(value, key=lambda key: key not in ("cost", "sizes"))}
        return "" if value is True and len(change.path) != 3 else _shortened(_as_text(value))
    before, after = _as_text(change.old), _as_text(change.new)
    # Long texts are shown from a little before their first difference.
    is_long = max(len(before), len(after)) > _VALUE_WIDTH
    shared = sum(1 for _ in takewhile(bool, map(operator.eq, before, after)))
    start = max(shared - _VALUE_WIDTH // 3, 0) if is_long else 0
    return " → ".join(_shortened(f"…{text[start:]}" if start else text) for text in (before, after))


def _as_text(value: Any) -> str:
    """Writes a value on one line, much as TOML would."""
    if isinstance(value, dict):
        items = (key if item is True or item == {} else f"{key} = {_as_text(item)}" for key, item in value.items())
        return f"{{ {', '.join(items)} }}" if value else ""
    if isinstance(value, list):
        return f"[{', '.join(map(_as_text, value))}]"
    return f'"{value}"' if isinstance(value, str) else str(value).lower()


def _shortened(text: str) -> str:
    return text if len(text) <= _VALUE_WIDTH else text[: _VALUE_WIDTH - 1] + "…"


def _print_list(source: str, before: Report, after: Report) -> None:
    """Prints one list's totals and verdict under both catalogs, and the problems that only the new one finds."""
    verdicts = f"still {after.verdict}" if before.verdict == after.verdict else f"{before.verdict} → {after.verdict}"
    totals: list[str] = []
    for id, resource in after.catalog.resources.items():
        now, then = after.totals[id], before.totals.get(id, 0)
        if totals and after.catalog.has_opaque_rules and not (now or then):
            continue
        total = in_words(resource.amount(now))
        totals.append(total if then == now else f"{show_number(then)} → {total}")
    say(f"\n{source}: {', '.join(totals)}, {verdicts}")
    earlier = {(problem.code, problem.subject) for problem in before.problems}
    for problem in after.problems:
        if (problem.code, problem.subject) not in earlier:
            say(f"  new {problem.severity}[{problem.code}]: {problem.message}")
