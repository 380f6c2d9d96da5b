"""The recipes in the docs, as catalogs and lists."""

import re
from functools import cache
from typing import NamedTuple

from tests.support import ROOT, catalog_of, roster_of


class Recipe(NamedTuple):
    title: str
    catalog: object
    lists: list  # Each is a roster and the codes of its errors.
    totals: list  # They are as the page prints them.


@cache
def recipes(page="catalog-recipes.md"):
    found = []
    for section in (ROOT / "docs" / page).read_text("utf-8").split("\n## ")[1:]:
        catalog = catalog_of(re.search(r"```toml\n(.*?)```", section, re.DOTALL)[1])
        rows = [
            [cell.strip() for cell in line.split("|")[1:-1]] for line in section.split("\n") if line.startswith("|")
        ][2:]
        lists = [(_roster(*cells), errors.split()) for *cells, errors, _ in rows]
        found.append(Recipe(section.split("\n")[0], catalog, lists, [row[-1] for row in rows]))
    return found


def large_game_recipes():
    """Returns the recipes that use factions, forces and the other keys that the first release did not have."""
    return recipes("large-game-recipes.md")


def recipe_called(start):
    return next(recipe for recipe in (*recipes(), *large_game_recipes()) if recipe.title.startswith(start))


def _roster(limit, *cells):
    *lines, units = re.findall("`(.*?)`", " ".join(cells))
    return roster_of("\n".join([f"limit = {limit}" if limit else "", *lines, f"units = [{units}]"]))
