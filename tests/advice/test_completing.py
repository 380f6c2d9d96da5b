from collections import Counter

import pytest

from listbuilder import FileError
from listbuilder.advice import complete
from tests.advice.samples import listed, words
from tests.support import catalog_of, codes, report_of


def kinds(suggestion):
    return Counter(unit.entry.id for unit in suggestion.report.units for _ in range(unit.count))


@pytest.mark.parametrize(("game", "limit"), [("army-men-combat", 300), ("battlesystem", 90), ("mud-and-blood", 40)])
@pytest.mark.parametrize("seed", range(2))
def test_an_empty_list_becomes_different_whole_armies(game, limit, seed):
    advice = complete(listed("", limit, game), seed=seed)
    assert advice.proven
    assert len({frozenset(kinds(suggestion).items()) for suggestion in advice.suggestions}) >= 3
    for suggestion in advice.suggestions:
        assert suggestion.report.total == limit
        assert not suggestion.report.problems  # Not even the catalog's warnings.
        assert len(kinds(suggestion)) >= 3
        assert max(kinds(suggestion).values()) <= 7


@pytest.mark.parametrize("seed", range(3))
def test_a_unit_of_members_is_a_body_of_one_kind_and_no_grab_bag(seed):
    armies = [suggestion.report for suggestion in complete(listed("", 40, "mud-and-blood"), seed=seed).suggestions]
    groups = [unit for army in armies for unit in army.units if unit.entry.id == "group"]
    assert groups and all(group.models >= 5 for group in groups)
    assert all(2 * max(member.count for member in group.options) >= len(group.options) for group in groups)
    assert all(unit.size > 1 for army in armies for unit in army.units if unit.entry.id == "mortar")


def test_one_unit_is_not_blown_up_to_take_all_that_is_left():
    advice = complete(listed('{ unit = "commander" }, { unit = "longbow-troops", size = 8 }', 40, "battlesystem"))
    assert len(advice.suggestions) == 4
    assert max(unit.size for suggestion in advice.suggestions for unit in suggestion.report.units) <= 20


def test_a_seed_gives_other_ideas_and_the_same_again():
    first, again, other = (complete(listed("", 300), seed=seed).suggestions[0].edits for seed in (1, 1, 2))
    assert first == again != other


def test_one_idea_improves_what_is_there():
    advice = complete(listed('{ unit = "veterans", size = 5 }, { unit = "jeep" }', 150))
    assert {len(suggestion.report.units) == 2 for suggestion in advice.suggestions} == {True, False}


def test_only_and_without_take_units_options_and_tags_as_typed():
    advice = complete(
        listed('{ unit = "recruits", size = 5 }', 300), only=["Járművek"], without=["JET", "extra armour"]
    )
    assert (advice.suggestions[0].report.total, advice.proven) == (165, True)
    for suggestion in advice.suggestions:
        first, *added = suggestion.report.units
        assert (first.size, first.options) == (5, [])
        assert all("vehicle" in unit.labels and unit.entry.id != "jet" for unit in added)
        assert not any("Extra armour" in edit for edit in words(suggestion.edits))


def test_an_unknown_name_gets_a_suggestion():
    with pytest.raises(FileError) as error:
        complete(listed("", 300), only=["vehicel"])
    assert error.value.problems[0].help == 'did you mean "vehicle"?'


def test_a_full_list_stays_as_it_is():
    advice = complete(listed('{ unit = "riflemen", size = 10, count = 3 }', 150))
    assert ([words(suggestion.edits) for suggestion in advice.suggestions], advice.proven) == ([[]], True)


def test_it_needs_a_limit():
    advice = complete(listed('{ unit = "sniper" }', game="mud-and-blood"))
    assert (advice.suggestions, codes(advice.needs)) == ([], ["invalid-limit"])


@pytest.mark.parametrize(
    ("units", "code"), [('{ unit = "snipr" }', "unknown-unit"), ('{ unit = "sniper", count = 4 }', "support-cap")]
)
def test_adding_cannot_mend_every_list(units, code):
    advice = complete(listed(units, 150))
    assert (advice.suggestions, advice.proven, codes(advice.needs)) == ([], True, [code])


def test_a_refund_makes_room():
    catalog = catalog_of('[units.knight]\ncost = 60\noptions = ["on-foot"]\n[options.on-foot]\ncost = -10')
    advice = complete(report_of('limit = 100\nunits = [{ unit = "knight" }]', catalog))
    assert words(advice.suggestions[0].edits) == ["add On foot to Knight", "add Knight with On foot"]


def test_units_get_the_options_and_links_that_they_must_have():
    catalog = catalog_of("""
        [links.leader]
        to = "has('captain')"
        required = 1
        [choices.arms]
        options = ["spears", "bows"]
        min = 1
        [units]
        captain = { cost = 30, max = 1 }
        squad = { cost = 30, links = ["leader"], options = ["arms"] }
        [options]
        spears = {}
        bows = { cost = 5 }
    """)
    assert complete(report_of("limit = 100", catalog)).suggestions[0].report.total == 100
