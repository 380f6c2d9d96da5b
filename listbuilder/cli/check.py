from pathlib import Path
from typing import Any

import click

from listbuilder.cli.options import format_option, referee_for, rules_options
from listbuilder.cli.reports import print_report
from listbuilder.cli.terminal import print_json, print_problems
from listbuilder.problems import FileError


@click.command("check")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(path_type=Path))
@format_option()
@rules_options
def command(paths: tuple[Path, ...], output_format: str, **rules: Any) -> int:
    """Check lists, and say exactly why each is or is not legal.

    \b
    Example:
      listbuilder check green.toml
    """
    referee, status, lists = referee_for(**rules), 0, []
    for path in (file for given in paths for file in (sorted(given.glob("*.toml")) if given.is_dir() else [given])):
        try:
            report = referee.open(path)
        except FileError as error:
            status = 2
            lists.append(
                {"source": str(path), "verdict": "unreadable", "problems": [p.to_json() for p in error.problems]}
            )
            if output_format == "text":
                print_problems(error.problems)
            continue
        status = max(status, report.verdict == "illegal")
        lists.append(report.to_json())
        if output_format == "text":
            print_report(report)
    if output_format == "json":
        print_json(lists=lists, skipped=[], problems=[])
    return int(status) if lists else 2
