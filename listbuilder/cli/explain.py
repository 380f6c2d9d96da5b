import textwrap
from importlib.resources import files

import click
import tomli

from listbuilder.catalog import Catalog, load_catalog
from listbuilder.catalog.finding import bundled_files
from listbuilder.cli.options import format_option, language_option
from listbuilder.cli.terminal import print_json, print_table, say
from listbuilder.messages import suggest
from listbuilder.names import fold, join_words
from listbuilder.problems import FileError, Problem

Explanation = list[str]  # Paragraphs. The first is a summary.


@click.command("explain")
@click.argument("code", required=False)
@click.option("--catalog", metavar="ID_OR_PATH", help="Explain this catalog's restrictions, not the bundled games'.")
@language_option
@format_option()
def command(code: str | None, catalog: str | None, language: str | None, output_format: str) -> int:
    """Explain a problem's code, or list all the codes.

    \b
    Example:
      listbuilder explain over-limit
    """
    known = built_in_explanations()
    for game in [load_catalog(catalog)] if catalog else map(load_catalog, bundled_files()):
        _add_restrictions(known, game, language)
    if code is not None:
        wanted = next((each for each in known if fold(each) == fold(code)), None)
        if wanted is None:
            advice = f"{suggest(code, known)} (for a restriction of your own catalog, add --catalog)"
            raise FileError(Problem("unknown-reference", f'there is no problem code "{code}"', advice=advice))
        known = {wanted: known[wanted]}
    if output_format == "json":
        print_json(codes=[{"code": each, "text": "\n\n".join(paragraphs)} for each, paragraphs in known.items()])
    elif code is None:
        print_table((each, textwrap.shorten(known[each][0], 90, placeholder="…")) for each in sorted(known))
    else:
        ((each, paragraphs),) = known.items()
        say("\n\n".join([each, *(textwrap.fill(paragraph, 80) for paragraph in paragraphs)]))
    return 0


def built_in_explanations() -> dict[str, Explanation]:
    return tomli.loads(files("listbuilder.cli").joinpath("explanations.toml").read_text("utf-8"))


def _add_restrictions(known: dict[str, Explanation], catalog: Catalog, language: str | None) -> None:
    for restriction in catalog.restrictions.values():
        parts = {"at least": restriction.min, "at most": restriction.max}
        bounds = " and ".join(f"{words} {formula.text}" for words, formula in parts.items() if formula)
        test = f"{restriction.measure.text} is {bounds}" if restriction.measure else ""
        test = restriction.require.text if restriction.require else test
        subject = f", for each {join_words(restriction.each, 'and')}" if restriction.each else ""
        known.setdefault(restriction.code, []).extend(
            [
                f"{catalog.name.local(language)}: {(restriction.reason or restriction.name).local(language)}",
                f"It is {'an error' if restriction.severity == 'error' else 'a warning'} unless {test}{subject}.",
                *(f"Ruling: {ruling.local(language)}" for ruling in restriction.rulings),
            ]
        )
