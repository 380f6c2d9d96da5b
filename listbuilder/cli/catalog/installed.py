import click

from listbuilder.authoring.overview import summary_json
from listbuilder.catalog import Catalog, finding
from listbuilder.catalog.loading import load_catalog_file
from listbuilder.cli.options import format_option, language_option
from listbuilder.cli.terminal import print_json, print_problems, print_table, say
from listbuilder.names import join_words
from listbuilder.numbers import show_number
from listbuilder.problems import FileError, Problem, Source


@click.command("list")
@language_option
@format_option()
def command(language: str | None, output_format: str) -> int:
    """Show the games that a list can name by id.

    \b
    Example:
      listbuilder catalog list
    """
    catalogs, problems = _installed()
    if output_format == "json":
        print_json(
            catalogs=[summary_json(one, language) | {"bundled": finding.is_bundled(one.path)} for one in catalogs],
            folder=str(finding.user_folder()),
            problems=[problem.to_json() for problem in problems],
        )
        return 0
    rows = [
        (
            catalog.id,
            catalog.name.local(language),
            catalog.version,
            ", ".join(catalog.languages),
            describe_limits(catalog, language),
            "bundled" if finding.is_bundled(catalog.path) else str(catalog.path.relative_to(finding.user_folder())),
        )
        for catalog in catalogs
    ]
    print_problems(problems)
    print_table([("Id", "Name", "Version", "Languages", "Limits", "From"), *rows], has_header=True)
    say(f"\nYour own catalogs go in {finding.user_folder()}")
    return 0


def describe_limits(catalog: Catalog, language: str | None) -> str:
    offered = join_words(map(show_number, catalog.resource.limits))
    name = catalog.resource.name.local(language)
    return f"{offered} {name}" if offered else f"any ({name})"


def _installed() -> tuple[list[Catalog], list[Problem]]:
    """One broken catalog must not hide the others."""
    catalogs: list[Catalog] = []
    problems = []
    for path in finding.installed_files():
        try:
            catalog = load_catalog_file(path)
        except FileError as error:
            message, advice = f"this catalog cannot be used: {error.problems[0].message}", f'run catalog lint "{path}"'
            problems.append(Problem(error.problems[0].code, message, "warning", advice, source=Source(str(path))))
            continue
        if twin := next((other for other in catalogs if other.id == catalog.id), None):
            message, advice = f'{twin.path} also has the id "{catalog.id}"', "give one of them another id, or remove it"
            problems.append(Problem("name-clash", message, "warning", advice, source=Source(str(path))))
        catalogs.append(catalog)
    return catalogs, problems
