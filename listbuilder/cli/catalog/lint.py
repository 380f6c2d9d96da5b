"""`listbuilder catalog lint`, which prints a catalog's errors or warnings."""

import click

from listbuilder.authoring.lint import lint
from listbuilder.cli.catalog.argument import catalog_argument, open_catalog
from listbuilder.cli.options import format_option
from listbuilder.cli.terminal import print_json, print_problems, say
from listbuilder.problems import FileError, Problem, has_errors


@click.command("lint")
@catalog_argument
@format_option()
def command(reference: str, output_format: str) -> int:
    """Find the mistakes in a catalog, with their lines.

    CATALOG is an id or a path; this folder if left out. An error stops the catalog from loading, and makes the exit
    code 1. A warning marks what is probably not meant; warnings are looked for once there are no errors.

    \b
    Example:
      listbuilder catalog lint my-game
    """
    try:
        problems = lint(open_catalog(reference))
    except FileError as error:
        problems = sorted(error.problems, key=lambda one: (one.source.name if one.source else "", one.line or 0))
    if output_format == "json":
        print_json(problems=[problem.to_json() for problem in problems])
    else:
        print_problems(problems)
        severity = "error" if has_errors(problems) else "warning"
        noun = severity if len(problems) == 1 else f"{severity}s"
        say(f"{len(problems)} {noun}" if problems else "no problems")
    return 2 if any(map(_is_unreadable, problems)) else int(has_errors(problems))


def _is_unreadable(problem: Problem) -> bool:
    """Whether the problem is that the file could not be read at all, and not a mistake within the catalog."""
    is_within = problem.source and problem.places and problem.code not in ("bad-syntax", "newer-format")
    return problem.severity == "error" and not is_within
