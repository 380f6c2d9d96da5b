"""What can be picked, what it costs and what it would break."""

from dataclasses import replace

import pytest

from listbuilder import Roster, Selection, check
from listbuilder.editing import edits
from listbuilder.editing.offers import offer, preview, price_list, unit_listing
from tests.support import catalog_of, codes, report_of

ARMY = 'catalog = "army-men-combat"\nlimit = 300\n'
SQUAD = """
[units.squad]
cost = 50
options = ["weapon"]
[choices.weapon]
options = ["rifle", "laser"]
max = 1
default = "rifle"
[options.rifle]
cost = 5
[options.laser]
cost = 12
"""
WITH_SCOPE = SQUAD.replace('["weapon"]', '["weapon", "scope"]') + "[options.scope]\n"


def points(listing):
    return [(price.sizes, price.first["points"], price.last["points"]) for price in listing.prices]


def option_prices(listing):
    return {option.entry.id: option.offer.amount for option in listing.options}


def squads(catalog, limit=None, **fields):
    return check(Roster(units=(Selection(id="squad", **fields),)), catalog, limit=limit)


def test_an_option_costs_the_difference_that_it_makes():
    catalog = catalog_of(SQUAD)
    [squad] = price_list(catalog)
    assert (squad.offer.amount, option_prices(squad)) == (55, {"rifle": 0, "laser": 7})
    assert [(one.is_default, one.is_included) for one in squad.options] == [(True, True), (False, False)]
    report = squads(catalog)
    laser = offer(report, report.units[0], catalog.entries["laser"])
    assert (laser.amount, laser.after.total, laser.node.totals) == (7, 62, {"points": 12})
    assert offer(laser.after, laser.after.units[0], catalog.entries["rifle"]).amount == -7


def test_a_price_is_for_one_copy_but_all_copies_must_be_paid_for():
    catalog = catalog_of(SQUAD)
    report = squads(catalog, 120, count=2)
    laser = offer(report, report.units[0], catalog.entries["laser"])
    assert (laser.amount, laser.is_affordable, laser.breaks) == (7, False, [])


def test_prices_follow_the_size_of_the_unit():
    text = SQUAD.replace("cost = 50", 'sizes = { 5 = 50, 6-10 = "9 * size", "11+" = 99 }')
    [squad] = price_list(catalog_of(text.replace("cost = 12", 'cost = "2 * parent.models"')))
    assert points(squad) == [((5, 5), 55, 55), ((6, 10), 59, 95), ((11, None), 104, 104)]
    assert points(squad.options[1]) == [((5, 5), 5, 5), ((6, 10), 7, 15), ((11, None), 17, 19)]


def test_options_are_priced_at_any_depth_and_at_their_own_sizes():
    catalog = catalog_of(SQUAD.replace("cost = 5\n", 'cost = 5\noptions = "dogs"\n') + DOGS)
    [dogs] = price_list(catalog)[0].options[0].options
    assert (dogs.offer.amount, dogs.with_size(4).offer.amount) == (6, 12)
    report = squads(catalog)
    assert offer(report, report.units[0].options[0], dogs.entry).after.total == 61


DOGS = '[options.dogs]\nsize = { min = 2, max = 4 }\ncost = "3 * size"'


@pytest.mark.parametrize(("most", "price"), [(1, 0), (2, 3)])
def test_a_required_option_is_in_the_price_of_its_unit(most, price):
    [squad] = price_list(catalog_of(WITH_SCOPE + f"cost = 3\nmin = 1\nmax = {most}"))
    scope = squad.options[-1]
    assert (squad.offer.amount, scope.is_included, scope.offer.amount) == (58, True, price)


def test_an_option_that_needs_another_is_priced_on_top_of_it():
    text = WITH_SCOPE + "when = \"parent.has('laser')\"\ncost = \"3 * parent.count('laser')\""
    scope = price_list(catalog_of(text))[0].options[-1]
    assert ([one.id for one in scope.requires_one_of], scope.offer.amount, scope.offer.breaks) == (["laser"], 3, [])
    report = squads(catalog_of(text))
    assert codes(offer(report, report.units[0], report.catalog.entries["scope"]).breaks) == ["unknown-option"]


def test_every_resource_is_priced_and_can_run_out():
    catalog = catalog_of(WITH_SCOPE + "cost = { tokens = 2 }\n[resources.points]\n[resources.tokens]\nmax = 1")
    scope = price_list(catalog)[0].options[-1].offer
    assert (scope.amount, scope.other_amounts, scope.is_affordable) == (0, {"tokens": 2}, False)


@pytest.mark.parametrize("ban", ["scope", "optics", "spotter"])
def test_what_is_banned_is_left_out(ban):
    text = WITH_SCOPE + 'tags = "optics"\ngrants = "spotter"\n[tags.optics]\n[tags.spotter]'
    catalog = replace(catalog_of(text), banned=frozenset([ban]))
    assert list(option_prices(price_list(catalog)[0])) == ["rifle", "laser"]
    assert codes(price_list(catalog, lists_banned=True)[0].options[-1].offer.breaks) == ["banned"]


def adding(text, id):
    report = report_of(text)
    return offer(report, report.root, report.catalog.units[id])


def test_an_edit_is_blamed_only_for_what_it_makes_worse():
    over = ARMY + 'units = [{ unit = "heavy-tank" }]'
    assert [codes(adding(over, id).breaks) for id in ("sniper", "jeep")] == [[], ["vehicle-cap"]]
    assert [codes(adding(ARMY, id).breaks) for id in ("jeep", "heavy-tank")] == [[], ["vehicle-cap"]]
    assert adding('catalog = "battlesystem"', "longbow-troops").breaks == []


def test_a_full_list_can_afford_only_what_is_free():
    catalog = catalog_of(WITH_SCOPE)
    report = squads(catalog, 55)
    offers = [offer(report, report.units[0], catalog.entries[id]) for id in ("scope", "laser")]
    assert [(one.is_affordable, one.breaks) for one in offers] == [(True, []), (False, [])]


def test_passing_from_too_few_to_too_many_breaks_a_rule():
    catalog = catalog_of(SQUAD + "[restrictions.few]\nmeasure = \"count('squad')\"\nmin = 5\nmax = 6")
    report = squads(catalog)
    tried = [preview(report, edits.change(report.roster, ("units", 0), count=count)) for count in (2, 7)]
    assert [len(one.breaks) for one in tried] == [0, 1]


@pytest.mark.parametrize(("game", "id"), [("battlesystem", "custom-troops"), ("mud-and-blood", "group")])
def test_what_is_yet_to_be_filled_in_breaks_no_rule(game, id):
    added = adding(f'catalog = "{game}"', id)
    assert (added.breaks, bool(added.needs)) == ([], True)


def test_one_listing_ignores_the_units_of_the_list():
    report = report_of(ARMY + 'units = [{ unit = "heavy-tank" }]')
    assert points(unit_listing(report, report.catalog.units["veterans"])) == [((5, 5), 40, 40), ((10, 10), 80, 80)]
