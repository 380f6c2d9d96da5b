"""`listbuilder catalog lint`, which prints a catalog's errors and warnings."""

from collections import Counter

import click

from listbuilder.authoring.lint import lint_file
from listbuilder.cli.catalog.argument import LEAST_STEPS_SHOWN, catalog_argument, locate_catalog
from listbuilder.cli.options import format_option
from listbuilder.cli.progress import ProgressLine
from listbuilder.cli.terminal import print_json, print_problems, say
from listbuilder.problems import FileError, Problem, has_errors


@click.command("lint")
@catalog_argument
@format_option()
def command(reference: str, output_format: str) -> int:
    """Find the mistakes in a catalog, with their lines.

    CATALOG is an id or a path; this folder if left out. An error stops the catalog from loading, and makes the exit
    code 1. A warning marks what is probably not meant; those that take trying out lists wait until there are no errors.

    \b
    Example:
      listbuilder catalog lint my-game
    """
    try:
        with ProgressLine(least_steps=LEAST_STEPS_SHOWN) as progress:
            problems = lint_file(locate_catalog(reference), progress)
    except FileError as error:
        problems = list(error.problems)
    if output_format == "json":
        print_json(problems=[problem.to_json() for problem in problems])
    else:
        print_problems(problems)
        counts = Counter(problem.severity for problem in problems)
        parts = (f"{count} {severity}" if count == 1 else f"{count} {severity}s" for severity, count in counts.items())
        say(", ".join(parts) or "no problems")
    return 2 if any(map(_is_unreadable, problems)) else int(has_errors(problems))


def _is_unreadable(problem: Problem) -> bool:
    """Whether the problem is that the file could not be read at all, and not a mistake within the catalog."""
    is_within = problem.source and problem.places and problem.code not in ("bad-syntax", "newer-format")
    return problem.severity == "error" and not is_within
