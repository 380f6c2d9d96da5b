"""Every place that shows a price shows the one that `check` charges."""

import re
from pathlib import Path

import pytest

from listbuilder import Roster, Selection, check, load_catalog
from listbuilder.formats.text import blank_list
from listbuilder.views.catalog import CatalogView
from listbuilder.views.previews import Previews
from listbuilder.views.unit_options import unit_view

GAME = """
id = "game"
[resources.points]
[units.squad]
sizes = {{ 5 = 50, 10 = 90 }}
options = ["weapon"{more}]
[choices.weapon]
options = ["rifle", "laser"]
default = "rifle"
[options.rifle]
cost = {rifle}
[options.laser]
cost = {laser}
{rest}
"""
SIZES = (5, 10)

# Each has the parts of the catalog, and then the squad's and the Laser's price at each size.
CASES = {
    "a swap": ({}, [55, 95], [7, 7]),
    "a cheaper swap": ({"laser": 2}, [55, 95], [-3, -3]),
    "prices per model": ({"rifle": '"parent.models"', "laser": '"3 * parent.models"'}, [55, 100], [10, 20]),
    "a required option": ({"more": ', "flag"', "rest": "[options.flag]\nmin = 1\ncost = 8"}, [63, 103], [7, 7]),
    "a default within the option": (
        {"rest": 'options = "cell"\n[choices.cell]\noptions = "big"\ndefault = "big"\n[options.big]\ncost = 4'},
        [55, 95],
        [11, 11],
    ),
    "a surcharge on the unit": (
        {"rest": '[effects.tax]\nwhen = "has(\'laser\')"\ncost = "size"'},
        [55, 95],
        [12, 17],
    ),
}


def by_check(run):
    def total(size, *options):
        squad = Selection(id="squad", size=size, options=tuple(Selection(id=id) for id in (*required, *options)))
        return check(Roster(units=(squad,)), catalog).total

    catalog = load_catalog("catalog.toml")
    required = [option.id for option in catalog.units["squad"].required_options]
    return [total(size) for size in SIZES], [total(size, "laser") - total(size) for size in SIZES]


def by_catalog_show(run):
    def at(size, sizes):
        price = next((one for one in sizes if one["min"] == size), sizes[0])["prices"]["points"]
        return price["amount"] + price["per_model"] * (size - price["above_models"])

    shown = run("catalog", "show", "--format", "json").json
    [laser] = [option for option in shown["options"]["squad"] if option["id"] == "laser"]
    return [at(size, shown["units"][0]["sizes"]) for size in SIZES], [at(size, laser["sizes"]) for size in SIZES]


def by_the_deck(run):
    assert run("cards", "catalog.toml", "-o", "deck.md").status == 0
    deck = Path("deck.md").read_text("utf-8")
    return tuple(at_each_size(re.search(f"{name}\\W*· (.*)", deck)[1]) for name in ("Squad", "Laser"))


def by_the_blank_list(run):
    blank = blank_list(load_catalog("catalog.toml"))
    squad, laser = re.search(r"// Squad (.*)", blank)[1], re.search(r"Laser (\[.*?])", blank)[1]
    return at_each_size(" ".join(re.findall(r"\[.*?]", squad))), at_each_size(laser)


def by_the_editor(run):
    def laser_row(size):
        required = tuple(Selection(id=option.id) for option in catalog.units["squad"].required_options)
        report = check(Roster(units=(Selection(id="squad", size=size, options=required),)), catalog)
        [row] = [row for row in unit_view(report, report.units[0]) if row.label == "Laser"]
        previews = Previews(report)
        previews.work_out(row)
        return previews.added_to(row)

    catalog = load_catalog("catalog.toml")
    view = CatalogView(check(Roster(), catalog))
    [squad] = [view.priced(row) for row in view.rows if row.label == "Squad"]
    return at_each_size(squad.value), at_each_size(" ".join(laser_row(size).value for size in SIZES))


def at_each_size(text):
    """Reads the numbers in a text. A single one holds for both sizes."""
    numbers = [int(number) for number in re.findall(r"-?\d+", text.replace("−", "-"))]
    return numbers * 2 if len(numbers) == 1 else numbers


@pytest.mark.parametrize("prices", [by_check, by_catalog_show, by_the_deck, by_the_blank_list, by_the_editor])
@pytest.mark.parametrize(("parts", "squad", "laser"), CASES.values(), ids=CASES)
def test_the_prices_agree(run, prices, parts, squad, laser):
    Path("catalog.toml").write_text(GAME.format_map({"more": "", "rifle": 5, "laser": 12, "rest": ""} | parts))
    assert prices(run) == (squad, laser)
