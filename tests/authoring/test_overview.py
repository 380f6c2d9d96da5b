import re
from dataclasses import replace
from pathlib import Path

import pytest

from listbuilder import Roster, check
from listbuilder.authoring.overview import overview_of
from listbuilder.messages import local
from tests.recipes import recipes
from tests.support import ROOT, catalog_of, marked_language

HEDGEROW = ROOT / "examples/hedgerow"
SQUAD = '[units.a]\nsize = { min = 5, max = 20 }\noptions = "x"\n[options.x]\n'
# Takes the id and the cost of a unit, of its default option, and of the other option in that choice.
SWAP = """
units.{0} = {{ size = {{ min = 5, max = 10 }}, cost = {1}, options = "weapon" }}
choices.weapon = {{ options = ["{2}", "{4}"], default = "{2}" }}
options = {{ {2}.cost = {3}, {4}.cost = {5} }}
"""


def rows(text):
    return [re.split(" {2,}", line.strip()) for line in text.splitlines()]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ('[units.x]\nsizes = { 4 = 140, 5-6 = 200, "7+" = "30 * size" }', ["140", "200", "30 a model"]),
        ('[units.x]\nsize = { min = 5 }\ncost = "50 + 8 * (size - 5)"', ["50 + 8 a model above 5"]),
        ('[units.x]\nsize = { min = 2 }\ncost = "size / 2"', ["0.5 a model"]),
        ('[units.x]\nsizes = [2, 3]\ncost = "size * size"', ["4", "9"]),
        ('[units.x]\nsize = { min = 2 }\ncost = "size * size"', ["size × size"]),
        ('[units.x]\nsize = { min = 2 }\ncost = "size + (5 if size == 9 else 0)"', ["size + (5 if size == 9 else 0)"]),
        ("[units.x]\ncost = \"10 * count('x')\"", ["10 × count('x')"]),
        ('[units.x]\ncost = "limit / 10"', ["limit / 10"]),
        (
            '[units.x]\nsize.default = "-limit / 25"\ncost = "2 * size"\n[resources.points]\nlimits = [50]',
            ["2 a model"],
        ),
        ("[units.x]\ncost = 10\n[effects.tax]\ncost = 2", ["12"]),
        ("[units.x]\ncost = \"10 if has('t') else 5\"\ntags = 't'\n[tags.t]", ["10"]),
        ("[units.x]\ncost = \"9 if has('t') else 5\"\n[tags.t]\n[effects.e]\ngrants = 't'", ["9 if has('t') else 5"]),
        (SQUAD + 'cost = "2 * parent.models"', ["2 a model"]),
        (SQUAD.replace("max = 20", 'default = "2 - 5 * 1"') + 'cost = "2 * parent.size"', ["2 a model"]),
        (SQUAD + 'cost = "5 + parent.models"', ["5 + 1 a model"]),
        (SQUAD + 'cost = "ceil(parent.models / 5)"', ["ceil(parent.models / 5)"]),
        (SQUAD + 'size = { min = 1 }\ncost = "size * parent.size"', ["size × parent.size"]),
        ('[units.a]\nsize = 3\noptions = "x"\n[options.x]\ncost = "2 * parent.models"', ["6"]),
        (SWAP.format("squad", 50, "x", 5, "laser", 12), ["0"]),
        (SWAP.format("x", 50, "rifle", 5, "laser", 12), ["55"]),
        (SWAP.format("squad", 50, "rifle", 5, "x", 12), ["7"]),
        (SWAP.format("x", '"10 * size"', "rifle", '"parent.models"', "laser", 12), ["11 a model"]),
        (SWAP.format("squad", 50, "rifle", '"parent.models"', "x", '"3 * parent.models"'), ["2 a model"]),
        (SWAP.format("squad", 50, "rifle", '"parent.models"', "x", 12), ["12 - 1 a model"]),
        (SWAP.format("x", '"size * size"', "rifle", 5, "laser", 12), ["(size × size) + 5"]),
        (SWAP.format("squad", 50, "rifle", '"parent.size // 2"', "x", 12), ["-(parent.size // 2) + 12"]),
        (SQUAD.replace("options =", "cost = \"size * (9 if has('x') else 7)\"\noptions ="), ["2 a model"]),
        (SQUAD.replace("options =", "cost = \"size * size * this.count('x')\"\noptions ="), ["25 + …"]),
        (SQUAD + "cost = 3\n[effects.e]\nwhen = \"has('x')\"\ncost = 1", ["4"]),
        ('[units.x]\nsize = 0\ncost = "2 * models"\noptions = "y"\n[options.y]\nsize = 1', ["2 a model"]),
    ],
)
def test_a_price_is_a_number_only_where_that_is_the_whole_truth(text, shown):
    overview = overview_of(catalog_of(text))
    offers = [*overview.units, *(offer for table in overview.options for offer in table.items)]
    [offer] = [offer for offer in offers if offer.listing.entry.id == "x"]
    assert [local(prices["points"].describe(), None) for prices in offer.prices.values()] == shown


@pytest.mark.parametrize("recipe", recipes(), ids=lambda recipe: recipe.title)
def test_every_units_price_is_what_check_charges_at_every_size(recipe):
    units = overview_of(recipe.catalog, 1000).units
    assert units
    for unit in units:
        for (least, most), prices in unit.prices.items():
            sums = {id: price for id, price in prices.items() if not price.formula}
            for size in range(least, (most or least + 10) + 1):
                selection = replace(unit.listing.node.selection, size=size)
                totals = check(Roster(units=(selection,)), recipe.catalog, limit=1000).totals
                stated = {id: one.amount + one.per_model * (size - one.models) for id, one in sums.items()}
                assert stated == {id: totals[id] for id in sums}


def test_the_table_has_sizes_prices_and_options(run):
    table = rows(run("catalog", "show", "army-men-combat", "--lang", "hu").out)
    assert ["· Veterán", "veterans", "5 / 10", "40 / 80"] in table
    assert ["· Lángszóró", "flamethrower", "10"] in table


@pytest.mark.parametrize(
    ("flags", "also"),
    [
        ([], set()),
        (["--limit", "150"], {"apc", "light-tank", "howitzer", "helicopter", "jet", "bomber"}),
    ],
)
def test_what_cannot_be_fielded_is_marked(run, flags, also):
    table = rows(run("catalog", "show", "army-men-combat", *flags).out)
    marked = {row[1] for row in table if row[0].startswith("·") and row[-1] == "✗ cannot be fielded"}
    units = run("catalog", "show", "army-men-combat", *flags, "--format", "json").json["units"]
    assert marked == {unit["id"] for unit in units if unit["never_legal"]} == {"medium-tank", "heavy-tank", *also}


def test_an_option_is_marked_only_where_it_is_too_dear(run):
    options = run("catalog", "show", "army-men-combat", "--limit", "150", "--format", "json").json["options"]
    marked = {holder: [one["id"] for one in options[holder] if one["never_legal"]] for holder in ("jeep", "truck")}
    assert marked == {"jeep": [], "truck": ["extra-armour"]}


def test_a_price_that_holds_only_in_some_lists_is_spelt_out(run):
    Path("catalog.toml").write_text(
        'id = "x"\n[resources.points]\n[units.a]\nsize = { min = 5 }\ncost = "2 * size"\n'
        '[effects.horde]\nwhen = "size > 5"\ncost = -1'
    )
    shown = run("catalog", "show").out
    assert ["A", "a", "5 or more", "(2 × size) + (-1 if size > 5 else 0)"] in rows(shown)
    assert "Horde: -1 points for each unit, if size > 5" in shown


@pytest.mark.parametrize("command", [["show", "army-men-combat", "--rulings"], ["list"]])
def test_headings_and_notes_follow_the_language(run, command):
    with marked_language() as language:
        shown = run("catalog", *command, "--lang", language).out
    assert "⟦Name⟧" in shown
    assert not re.search(r"(?<!⟦)\b(Units|Notes|Limits?|Options for|Restrictions|bundled|Your own)\b", shown)


def test_a_game_without_points_shows_none(run):
    assert not re.search(r"\b0\b|[Pp]oints", run("catalog", "show", "mud-and-blood").out.partition("Limit:")[2])


def test_rulings_are_shown_on_request(run):
    Path("catalog.toml").write_text('id = "x"\n[resources.points]\n[units.a]\nruling = "It may fly."')
    assert "It may fly." not in run("catalog", "show").out
    assert "A: It may fly." in run("catalog", "show", "--rulings").out
    assert run("catalog", "show", "--rulings", "--format", "json").json["rulings"] == [
        {"subject": "a", "text": "It may fly."}
    ]


def test_options_that_share_options_are_listed_once(run):
    levels = "".join(f'[options.{side}{n}]\noptions = ["a{n + 1}", "b{n + 1}"]\n' for n in range(40) for side in "ab")
    text = f'id = "x"\n[resources.points]\n[units.u]\noptions = "a0"\n{levels}[options.a40]\n[options.b40]'
    Path("catalog.toml").write_text(text)
    result = run("catalog", "show")
    assert (result.status, result.out.count("Options for A7 and B7")) == (0, 1)


def test_required_options_that_multiply_without_end_are_refused(run):
    level = '[options.{0}{1}]\nmin = 1\noptions = ["a{2}", "b{2}"]\n'
    levels = "".join(level.format(side, n, n + 1) for n in range(30) for side in "ab")
    text = f'id = "x"\n[resources.points]\n[units.u]\noptions = "a0"\n{levels}[options.a30]\n[options.b30]'
    Path("catalog.toml").write_text(text)
    result = run("catalog", "show")
    assert (result.status, "too-large" in result.err) == (2, True)


def test_holders_share_a_table_though_some_cannot_afford_an_option(run):
    shown = run("catalog", "show", "army-men-combat").out
    assert [row for row in rows(shown) if row[0] == "Extra armour"] == [
        ["Extra armour", "extra-armour", "25", "✗ not with Light tank, Jet or Bomber"]
    ]


def test_a_size_that_a_choice_settles_is_worked_out(run):
    assert ["· Heavy cavalry", "heavy-cavalry", "2 or more", "1 a model", "10 a model"] in rows(
        run("catalog", "show", "battlesystem").out
    )
    Path("catalog.toml").write_text(
        'id = "x"\nextends = "battlesystem"\ntables.least-figures.rows = [["Figures", 8, 6, 4, 3]]'
    )
    [row] = [row for row in rows(run("catalog", "show").out) if row[0] == "· Heavy cavalry"]
    assert (row[2], row[-1]) == (
        "3 or more",
        "size 8 or more if Small, 6 or more if Medium, 4 or more if Large, 3 or more if Huge",
    )


def test_a_large_game_is_shown_by_faction(run):
    tables = {part.splitlines()[0]: rows(part) for part in run("catalog", "show", HEDGEROW).out.split("\n\n")}
    assert ["· Royal Progress", "royal-progress", "10", "only for Mice"] in tables["The list chooses"]
    assert ["Patrol", "patrol", "5", "in Warband; at most 1"] in tables["Forces"]
    spears = [
        [row[1] for row in tables[f"Units of {one}"] if row[0] == "· Spears"] for one in ("Mice", "Moles", "Crows")
    ]
    assert spears == [["mouse-spears"], ["mole-spears"], []]
    assert any(row[-1].endswith("profiles: Hare") for row in tables["Units of Mice"])
    assert tables["Options for Reeve"][2:5] == [
        ["Relics", "any number"],
        ["· Blades", "at most 1"],
        ["· · Darning Needle", "darning-needle", "25"],
    ]
    assert ["Second sight", "second-sight", "15", "at most 2"] in tables["Options for Magpie Augur"]
