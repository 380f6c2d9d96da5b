"""Defines `listbuilder explain`, which says what a problem's code means."""

import textwrap

import click

from listbuilder.catalog import Catalog, load_catalog
from listbuilder.catalog.finding import bundled_files
from listbuilder.catalog.model import Restriction
from listbuilder.cli.explanations import EXPLANATIONS
from listbuilder.cli.options import format_option, language_option
from listbuilder.cli.terminal import print_json, print_table, say
from listbuilder.messages import Joined, Layout, Message, Wording, all_of, local, suggest
from listbuilder.names import fold
from listbuilder.problems import FileError, Problem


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
    known: dict[str, list[Wording]] = {each: list(paragraphs) for each, paragraphs in EXPLANATIONS.items()}
    for game in [load_catalog(catalog)] if catalog else map(load_catalog, bundled_files()):
        for restriction in game.restrictions.values():
            known.setdefault(restriction.code, []).extend(_explain_restriction(restriction, game))
    codes = list(known) if code is None else [_find_code(code, list(known))]
    texts = {each: [local(paragraph, language) for paragraph in known[each]] for each in codes}
    if output_format == "json":
        print_json(codes=[{"code": each, "text": "\n\n".join(texts[each])} for each in codes])
    elif code is None:
        print_table((each, textwrap.shorten(texts[each][0], 90, placeholder="…")) for each in sorted(codes))
    else:
        say("\n\n".join([codes[0], *(textwrap.fill(paragraph, 80) for paragraph in texts[codes[0]])]))
    return 0


def _find_code(typed: str, codes: list[str]) -> str:
    """Returns the code that was typed, in any letter case. Raises `FileError` if there is no such code."""
    for code in codes:
        if fold(code) == fold(typed):
            return code
    message = Message('there is no problem code "{code}"', code=typed)
    advice = Joined(" ", [suggest(typed, codes), Message("(for a restriction of your own catalog, add --catalog)")])
    raise FileError(Problem("unknown-reference", message, advice=advice))


def _explain_restriction(restriction: Restriction, catalog: Catalog) -> list[Wording]:
    """Returns paragraphs on a catalog's restriction: the game's rule, what exactly is checked, and any rulings."""
    sentences = []
    if restriction.require:
        sentences.append(Message("This must hold: {formula}.", formula=restriction.require.text))
    if restriction.measure and restriction.min:
        sentences.append(
            Message("{measure} must be at least {least}.", measure=restriction.measure.text, least=restriction.min.text)
        )
    if restriction.measure and restriction.max:
        sentences.append(
            Message("{measure} must be at most {most}.", measure=restriction.measure.text, most=restriction.max.text)
        )
    if restriction.each:
        sentences.append(Message("It is checked for each of these: {ids}.", ids=all_of(restriction.each)))
    is_error = restriction.severity == "error"
    sentences.append(Message("Breaking it is an error.") if is_error else Message("Breaking it is only a warning."))
    return [
        Layout("{game}: {rule}", game=catalog.name, rule=restriction.reason or restriction.name),
        Joined(" ", sentences),
        *(Message("Ruling: {ruling}", ruling=ruling) for ruling in restriction.rulings),
    ]
