"""`listbuilder catalog test`, which runs the tests that are kept beside a catalog."""

import click

from listbuilder.authoring.testing import run_tests
from listbuilder.cli.catalog.argument import catalog_argument, open_catalog
from listbuilder.cli.options import format_option
from listbuilder.cli.terminal import print_json, print_problems, say
from listbuilder.problems import FileError


@click.command("test")
@catalog_argument
@format_option()
def command(reference: str, output_format: str) -> int:
    """Check a catalog's test lists against their verdicts.

    CATALOG is an id or a path; this folder if left out. The tests are in tests.toml beside it. Each list in examples/
    that they do not name must be legal.

    \b
    Example:
      listbuilder catalog test my-game
    """
    try:
        results = run_tests(open_catalog(reference))
    except FileError as error:
        if output_format != "json":
            raise
        print_json(tests=[], problems=[problem.to_json() for problem in error.problems])
        return 2
    failures = [result.failure for result in results if result.failure]
    if output_format == "json":
        print_json(tests=[result.to_json() for result in results], problems=[one.to_json() for one in failures])
    else:
        for result in results:
            if result.failure:
                print_problems([result.failure])
                for problem in result.outcome.problems:
                    say(f"  the list has {problem.severity}[{problem.code}]: {problem.message}")
                if result.outcome.problems:
                    say()
        say(f"{len(results) - len(failures)} passed" + (f", {len(failures)} failed" if failures else ""))
    return int(bool(failures))
