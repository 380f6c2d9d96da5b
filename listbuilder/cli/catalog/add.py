"""`listbuilder catalog add`, which installs a catalog in the data folder."""

import click

from listbuilder.authoring.installing import add_catalog
from listbuilder.authoring.overview_json import summary_json
from listbuilder.catalog.battlescribe.game import Game
from listbuilder.cli.catalog.remove import say_where_kept
from listbuilder.cli.options import format_option, language_option
from listbuilder.cli.terminal import print_json, print_problems, say
from listbuilder.messages import Joined, Message, Plural


@click.command("add")
@click.argument("path")
@language_option
@format_option()
def command(path: str, language: str | None, output_format: str) -> int:
    """Install a game, so that lists find it by its id.

    PATH is a catalog's .toml file or its folder. It is checked, and then copied to your data folder with its examples
    and tests. It takes the place of an installed catalog with the same id, so run this again for a new version.
    PATH may also be BattleScribe or New Recruit data: its folder, its zip, or a .gst with its .cat files beside it.

    \b
    Example:
      listbuilder catalog add Downloads/my-game
    """
    catalog, replaced, warnings, was_installed = add_catalog(path)
    if output_format == "json":
        print_json(
            catalog=summary_json(catalog, language),
            replaced=[removal.to_json() for removal in replaced],
            problems=[problem.in_language(language).to_json() for problem in warnings],
        )
        return 0
    print_problems(warnings)
    game = Joined(" ", filter(None, (catalog.name, catalog.version)))
    if was_installed:
        say(Message("{game} is installed already.", game=game))
    else:
        say(Message("Installed {game} in {folder}", game=game, folder=str(catalog.path.parent)))
    for removal in replaced:
        if version := removal.catalog.version:
            say(Message("It replaces version {version}.", version=version))
        else:
            say(Message("It replaces the one that was installed."))
        say_where_kept(removal)
    if isinstance(catalog, Game):
        say(
            Plural(
                "Rosters of its {count} faction find it by themselves.",
                "Rosters of its {count} factions find it by themselves.",
                count=len(catalog.factions),
            )
        )
    else:
        say(Message('Lists can name it as "{id}".', id=catalog.id))
    return 0
