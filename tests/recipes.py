"""The recipes of docs/catalog-recipes.md, as catalogs and lists."""

import re
from functools import cache
from typing import NamedTuple

from tests.support import ROOT, catalog_of, roster_of


class Recipe(NamedTuple):
    title: str
    catalog: object
    lists: list  # Each a roster and the codes of its errors.
    totals: list  # As the page prints them.


@cache
def recipes():
    found = []
    for section in (ROOT / "docs/catalog-recipes.md").read_text("utf-8").split("\n## ")[1:]:
        catalog = catalog_of(re.search(r"```toml\n(.*?)```", section, re.DOTALL)[1])
        rows = re.findall(r"^\| (\d+) \| `(.*)` \|(.*)\|(.*)\|$", section, re.MULTILINE)
        lists = [(roster_of(f"limit = {limit}\nunits = [{units}]"), errors.split()) for limit, units, errors, _ in rows]
        found.append(Recipe(section.split("\n")[0], catalog, lists, [row[3].strip() for row in rows]))
    return found
