"""`listbuilder catalog list`, which prints the bundled and the installed catalogs."""

import click

from listbuilder.authoring.installing import unusable_warning
from listbuilder.authoring.overview_json import summary_json
from listbuilder.catalog import Catalog, finding
from listbuilder.catalog.loading import load_catalog_file
from listbuilder.cli.options import format_option, language_option
from listbuilder.cli.terminal import print_json, print_problems, print_table, say
from listbuilder.messages import Layout, Message, Wording, either
from listbuilder.problems import FileError, Problem, Source

# Translators: This says that a game's catalog comes with the program.
_BUNDLED = Message("bundled")
# Translators: The heading of a column that says where each catalog's file is.
_FROM = Message("From")
_HEADER = (Message("Id"), Message("Name"), Message("Version"), Message("Languages"), Message("Limits"), _FROM)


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
            problems=[problem.in_language(language).to_json() for problem in problems],
        )
        return 0
    rows = [
        (
            catalog.id,
            catalog.name,
            catalog.version,
            ", ".join(catalog.languages),
            describe_limits(catalog),
            _BUNDLED if finding.is_bundled(catalog.path) else _place_of(catalog),
        )
        for catalog in catalogs
    ]
    print_problems(problems)
    print_table([_HEADER, *rows], has_header=True)
    say()
    say(Message("Your own catalogs go in {folder}", folder=str(finding.user_folder())))
    return 0


def _place_of(catalog: Catalog) -> str:
    """Gives its main file within the user's folder. BattleScribe data has no main file, so it gets its folder."""
    return str((catalog.path.parent if catalog.has_opaque_rules else catalog.path).relative_to(finding.user_folder()))


def describe_limits(catalog: Catalog) -> Wording:
    """Gives the limits that a list may have, such as `150 or 300 points`."""
    resource = catalog.resource
    if resource.limits:
        return Layout("{limits} {resource}", limits=either(resource.limits), resource=resource.name)
    # Translators: A game may be played at any limit, as in "any (points)".
    return Message("any ({resource})", resource=resource.name)


def _installed() -> tuple[list[Catalog], list[Problem]]:
    """Loads every catalog. A broken one gives a warning and not an error, so that it does not hide the others."""
    catalogs: list[Catalog] = []
    problems = []
    for path in finding.installed_files():
        try:
            catalog = load_catalog_file(path)
        except FileError as error:
            problems.append(unusable_warning(path, error))
            continue
        if twin := next((other for other in catalogs if other.id == catalog.id), None):
            message = Message('{path} also has the id "{id}"', path=str(twin.path), id=catalog.id)
            advice = Message("give one of them another id, or remove it")
            problems.append(Problem("name-clash", message, "warning", advice, source=Source(str(path))))
        catalogs.append(catalog)
    return catalogs, problems
