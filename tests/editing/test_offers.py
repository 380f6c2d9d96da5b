"""What can be picked, what it costs and what it would break."""

from dataclasses import replace

import pytest

from listbuilder import Roster, Selection, check, load_catalog
from listbuilder.editing import adding, edits, forces
from listbuilder.editing.offers import (
    factions_of,
    force_listings,
    list_option_listings,
    offer,
    preview,
    price_list,
    unit_listing,
)
from tests.recipes import large_game_recipes, recipe_called
from tests.support import ROOT, catalog_of, codes, report_of, roster_of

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


def trying_to_add(text, id):
    report = report_of(text)
    return offer(report, report.root, report.catalog.units[id])


def test_an_edit_is_blamed_only_for_what_it_makes_worse():
    over = ARMY + 'units = [{ unit = "heavy-tank" }]'
    assert [codes(trying_to_add(over, id).breaks) for id in ("sniper", "jeep")] == [[], ["vehicle-cap"]]
    assert [codes(trying_to_add(ARMY, id).breaks) for id in ("jeep", "heavy-tank")] == [[], ["vehicle-cap"]]
    assert trying_to_add('catalog = "battlesystem"', "longbow-troops").breaks == []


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
    added = trying_to_add(f'catalog = "{game}"', id)
    assert (added.breaks, bool(added.needs)) == ([], True)


def test_one_listing_ignores_the_units_of_the_list():
    report = report_of(ARMY + 'units = [{ unit = "heavy-tank" }]')
    assert points(unit_listing(report, report.catalog.units["veterans"])) == [((5, 5), 40, 40), ((10, 10), 80, 80)]


HEDGEROW = load_catalog(ROOT / "examples" / "hedgerow")
HOST = """
limit = 500
options = ["mice", "royal-progress"]
forces = [{ force = "warband" }, { force = "allies", name = "Spades", options = ["moles"] }]
units = [
    { unit = "queen-barley", within = "warband" },
    { unit = "spoon-catapult", within = "warband" },
    { unit = "Spears", within = "Spades" },
]
"""


def host(text=HOST):
    return check(roster_of(text), HEDGEROW)


def by_id(listings):
    return {listing.entry.id: listing for listing in listings}


def test_a_unit_is_on_offer_only_in_its_faction_and_its_force():
    report = host()
    places = (report.root, *report.forces)
    tried = [offer(report, place, HEDGEROW.units["hare-lancers"]) for place in places]
    assert [one.is_on_offer for one in tried] == [False, True, False]
    assert ("wrong-force" in codes(tried[0].breaks), "wrong-faction" in codes(tried[2].breaks)) == (True, True)
    assert (tried[1].amount, tried[1].node.force.address) == (40, ("forces", 0))


def test_each_copy_has_its_own_price():
    report = host()
    assert offer(report, report.forces[0], HEDGEROW.units["spoon-catapult"]).amount == 55
    [tank] = price_list(recipe_called("The third copy").catalog)
    assert [price["points"] for price in tank.copy_prices] == [100, 100, 110]


def test_what_a_new_force_lacks_breaks_no_rule():
    report = host()
    patrol = offer(report, report.forces[0], HEDGEROW.forces["patrol"])
    assert (patrol.amount, patrol.is_on_offer, patrol.breaks, codes(patrol.needs)) == (5, True, [], ["patrol-size"])
    assert not offer(report, report.root, HEDGEROW.forces["patrol"]).is_on_offer
    assert codes(offer(report, report.root, HEDGEROW.forces["allies"]).breaks) == ["too-many-forces"]


def test_a_swap_of_faction_takes_the_doctrine_with_it_and_keeps_the_units():
    report = host()
    crows = offer(report, report.root, HEDGEROW.entries["crows"])
    assert ([option.id for option in crows.after.roster.options], crows.amount) == (["crows"], -10)
    assert (codes(crows.breaks), crows.after.roster.units) == (["wrong-faction"] * 2, report.roster.units)
    allied = offer(report, report.forces[1], HEDGEROW.entries["crows"])
    assert [option.id for option in allied.after.roster.forces[1].options] == ["crows"]
    assert not offer(report, report.root, HEDGEROW.entries["murder"]).is_on_offer


@pytest.mark.parametrize("catalog", [HEDGEROW, *(recipe.catalog for recipe in large_game_recipes())])
def test_nothing_in_a_price_list_is_refused_for_its_faction_or_force(catalog):
    listings = [*price_list(catalog), *force_listings(catalog), *list_option_listings(catalog)]
    assert len(listings) == len(catalog.units) + len(catalog.forces) + len(catalog.list_options.options)
    for listing in listings:
        listings += listing.options
        assert listing.offer.is_on_offer, listing.entry
        assert not {"wrong-faction", "wrong-force"} & set(codes(listing.offer.after.problems))
        assert listing.prices


def test_options_know_their_choices_their_changes_and_their_faction():
    units = by_id(price_list(HEDGEROW))
    relics = by_id(units["reeve"].options)
    assert [choice.id for choice in relics["golden-ear"].choices] == ["relics", "charms"]
    assert "miners-lamp" not in relics
    shields = by_id(units["thistle-guard"].options)["shields"]
    assert (shields.is_included, shields.allowed_copies, units["thistle-guard"].offer.amount) == (True, (1, 1), 56)


CLANS = """
forces.detachment.options = ["faction"]
forces.wing.within = ["detachment"]
choices.faction.options = ["frogs", "newts"]
effects.cheap = { each = "levy", factions = ["newts"], cost = -3 }
[options]
frogs.options = ["ambush"]
newts = {}
ambush = { cost = 5 }
net = { factions = ["ambush"], cost = 2 }
torch = { factions = ["newts"], cost = 4, min = 1 }
[units]
levy = { cost = 10, options = ["net", "torch"], within = ["detachment"] }
lurker = { cost = 20, factions = ["ambush"], within = ["wing"], options = ["net", "torch"] }
"""


def test_a_faction_that_only_a_force_chooses_is_found_at_any_depth():
    levy, lurker = price_list(catalog_of(CLANS))
    assert (lurker.offer.amount, lurker.offer.breaks, option_prices(lurker)) == (20, [], {"net": 2})
    assert (levy.offer.amount, option_prices(levy)) == (10, {"net": 2, "torch": 4})


def test_a_price_list_of_one_faction_has_that_factions_prices():
    catalog = catalog_of(CLANS)
    frogs, newts = (price_list(catalog, faction=faction) for faction in factions_of(catalog))
    assert {unit.entry.id: unit.offer.amount for unit in frogs} == {"levy": 10, "lurker": 20}
    assert [(unit.offer.amount, option_prices(unit)) for unit in newts] == [(11, {"torch": 0})]
    mice = list_option_listings(HEDGEROW, faction=HEDGEROW.entries["mice"])
    assert {one.entry.id: one.offer.amount for one in mice} == {"mice": 0, "harvest-levy": 0, "royal-progress": 10}


def test_one_listing_follows_what_the_list_has_chosen():
    report = host(HOST.replace("royal-progress", "harvest-levy"))
    assert unit_listing(report, HEDGEROW.units["gleaners"]).offer.amount == 15
    assert all(unit_listing(report, unit).offer.is_on_offer for unit in HEDGEROW.units.values())


def test_required_options_that_multiply_past_the_limit_are_left_to_the_player():
    text = 'units.squad.options = ["a0", "b0"]\n'
    for level in range(9):
        inner = [f"{letter}{level + 1}" for letter in "abcdefgh"] if level < 8 else []
        text += "".join(f"options.{letter}{level} = {{ min = 1, options = {inner} }}\n" for letter in "abcdefgh")
    [squad] = price_list(catalog_of(text))
    assert set(codes(squad.offer.needs)) == {"too-few-options"}


def layout(roster):
    report = check(roster, HEDGEROW)
    return [node.force and node.force.address[1] for node in (*report.forces, *report.units)]


def test_a_new_force_never_takes_the_name_that_another_answers_to():
    report = host()
    roster, address = adding.add_force(report, report.root, HEDGEROW.forces["warband"])
    assert (roster.forces[2].name, address, layout(roster)) == ("Warband 2", ("forces", 2), [None] * 3 + [0, 0, 1])


@pytest.mark.parametrize(("index", "name", "given"), [(0, "Own", "Own"), (0, "spades", "spades 2"), (1, None, None)])
def test_units_follow_a_force_that_is_renamed(index, name, given):
    report = host()
    roster = forces.rename_force(report, report.forces[index], name)
    assert (roster.forces[index].name, layout(roster)) == (given, layout(report.roster))


def test_a_moved_unit_stays_what_it_was():
    report = host()
    moved = check(forces.move(report, report.units[2], report.forces[0]), HEDGEROW).units[2]
    assert (moved.entry, moved.force.address) == (report.units[2].entry, ("forces", 0))
    with pytest.raises(ValueError, match="within itself"):
        forces.move(report, report.forces[0], report.forces[0])


def test_a_force_that_shares_its_name_gets_another_when_a_unit_joins_it():
    report = host('forces = [{ force = "warband" }, { force = "warband" }]\nunits = [{ unit = "reeve" }]')
    assert layout(forces.move(report, report.units[0], report.forces[1])) == [None, None, 1]


def test_a_removed_force_leaves_its_units_unless_told():
    report = host()
    assert layout(forces.remove_force(report, report.forces[0])) == [None, None, None, 0]
    assert layout(forces.remove_force(report, report.forces[0], with_contents=True)) == [None, 0]
