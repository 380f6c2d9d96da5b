"""The menu in which the player picks a game for a new or a pasted list."""

from collections.abc import Callable
from functools import partial

from listbuilder.catalog import Catalog
from listbuilder.messages import Layout, Message, Wording, either
from listbuilder.problems import FileError
from listbuilder.storage.sources import GameChoice, game_choices
from listbuilder.tui.base import BaseApp
from listbuilder.tui.dialogs import Menu, MenuItem, tell_failure
from listbuilder.views.rows import ViewRow


def game_menu(app: BaseApp, title: Wording, choose: Callable[[Catalog], object]) -> Menu:
    """Returns a menu of the installed games. A catalog that does not load is listed too, and shows its errors."""
    games, errors = game_choices()
    broken = Message("This catalog has errors")

    def load(game: GameChoice) -> None:
        try:
            catalog = game.load()
        except FileError as error:
            tell_failure(app, broken, error)
        else:
            choose(catalog)

    items: list[MenuItem] = []
    for game in games:
        unit = game.resource
        limits = Layout("{limits} {name}", limits=either(unit.limits, most=4), name=unit.name) if unit else ""
        row = ViewRow(app.words(game.name), (len(items),), "unit", value=app.words(limits).strip())
        items.append((row, partial(load, game)))
    for error in errors:
        source = error.problems[0].source
        row = ViewRow(source.name if source else app.words(broken), (len(items),), "problem", status="error")
        items.append((row, partial(tell_failure, app, broken, error)))
    return Menu(title, items)
