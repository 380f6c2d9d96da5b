"""`catalog show` checks an option with a flat price only once, and says the same as if it checked it in every unit."""

import random

import pytest

from listbuilder import load_catalog
from listbuilder.authoring.flat_prices import FlatPrices
from listbuilder.authoring.overview import overview_of
from listbuilder.authoring.overview_json import overview_json
from tests.advice.samples import GAMES, random_catalog, random_large_game
from tests.support import ROOT, catalog_of

TWO_UNITS = """
stats.weight = {}
gear.plate = {}
tags = { heavy = {}, metal = {} }
choices.kit = { options = ["armour", "cloak"] }
options.cloak.cost = 2
options.armour = { cost = 5, tags = ["metal"], gear = ["plate"], stats.weight = 2, adds.weight = 1 }
units.first = { cost = 10, options = ["kit"] }
[units.second]
options = ["kit"]
"""


def assert_same_without_sharing(catalog, monkeypatch):
    shared = overview_json(overview_of(catalog), has_rulings=False)
    monkeypatch.setattr(FlatPrices, "holds_for", lambda *_: False)
    assert shared == overview_json(overview_of(catalog), has_rulings=False)


def test_units_share_the_item_of_a_flat_option():
    first, second = overview_of(catalog_of(TWO_UNITS)).options
    assert first.items[0] is second.items[0]


@pytest.mark.parametrize(
    "rest",
    [
        "cost = \"10 + has('armour')\"",
        "cost = \"10 + has('metal')\"",
        "cost = \"10 + this.count('kit')\"",
        'cost = "10 + this.count()"',
        "cost = \"10 + (chosen('kit') == 'armour')\"",
        "cost = \"10 + gear('plate')\"",
        "cost = \"10 + (stat('weight') or 0)\"",
        "cost = \"10 + this.total('weight', 'metal')\"",
        "cost = \"10 + this.count(stat('weight') > 1)\"",
        "changes.kit.default = 'cloak'",
        "changes.armour.cost = 7",
        "changes.armour.min = 1",
        "[effects.tax]\neach = 'second'\nwhen = \"has('armour')\"\ncost = 3",
        "tags = ['heavy']\n[effects.tax]\neach = 'metal'\nwhen = \"parent.has('heavy')\"\ncost = 3",
    ],
)
def test_a_price_that_depends_on_the_unit_is_not_shared(rest, monkeypatch):
    catalog = catalog_of(TWO_UNITS + rest)
    first, second = overview_of(catalog).options
    assert first.items[0].prices != second.items[0].prices
    assert_same_without_sharing(catalog, monkeypatch)


@pytest.mark.parametrize("game", [*GAMES, ROOT / "examples/hedgerow"])
def test_sharing_changes_nothing_in_our_games(game, monkeypatch):
    assert_same_without_sharing(load_catalog(game), monkeypatch)


@pytest.mark.parametrize("game", [random_catalog, random_large_game])
@pytest.mark.parametrize("seed", range(15))
def test_sharing_changes_nothing_under_awkward_rules(game, seed, monkeypatch):
    assert_same_without_sharing(game(random.Random(seed)), monkeypatch)
