import pytest

from listbuilder import load_catalog
from listbuilder.advice import fix
from listbuilder.advice.results import MOST_SUGGESTIONS
from tests.advice.samples import listed, words
from tests.support import catalog_of, codes, report_of

OVER_BY_FIVE = """
{ unit = "veterans", size = 10, options = ["bayonets"] }, { unit = "riflemen", size = 10, options = ["grenades"] },
{ unit = "sniper" }
"""


def best(report):
    suggestion = fix(report).suggestions[0]
    return words(suggestion.edits), suggestion.report.total


def test_different_ways_come_with_the_most_points_first():
    advice = fix(listed(OVER_BY_FIVE, 150))
    assert [(*words(suggestion.edits), suggestion.report.total) for suggestion in advice.suggestions] == [
        ("remove Grenades from Riflemen", 150),
        ("remove Bayonets from Veterans", 145),
        ("remove Sniper", 145),
        ("change the size of Riflemen to 5", 130),
    ]
    assert advice.proven


def test_a_way_that_keeps_every_unit_is_shown_beside_a_shorter_one_that_does_not():
    units = '{ unit = "group", options = [{ option = "rifleman", count = 12 }] }, { unit = "leader" }'
    advice = fix(listed(units, 10, "mud-and-blood"))
    assert (words(advice.suggestions[0].summary), advice.proven) == (["remove Group"], True)
    assert ["remove Rifleman from Group (3 times)"] in [words(suggestion.summary) for suggestion in advice.suggestions]


def test_a_way_that_throws_most_of_the_army_away_for_no_fewer_edits_is_not_shown():
    advice = fix(listed('{ unit = "veterans", size = 10, options = ["c4", "grenades"] }, { unit = "sniper" }', 150))
    assert [suggestion.report.total for suggestion in advice.suggestions] == [100, 95]


def test_a_costly_way_is_shown_where_it_is_the_only_other():
    catalog = catalog_of("units.ogre.cost = 90\nunits.imp.cost = 20")
    advice = fix(report_of('limit = 100\nunits = [{ unit = "ogre" }, { unit = "imp" }]', catalog))
    assert [words(suggestion.summary) for suggestion in advice.suggestions] == [["remove Imp"], ["remove Ogre"]]


def test_a_legal_list_needs_no_edits():
    report = listed('{ unit = "jeep" }', 150)
    advice = fix(report)
    assert [(words(suggestion.edits), suggestion.report) for suggestion in advice.suggestions] == [([], report)]
    assert advice.proven


@pytest.mark.parametrize(
    ("units", "edits", "total"),
    [
        ('{ unit = "snipr", count = 2 }', ['correct "snipr" to "sniper"'], 20),
        ('{ unit = "jeep", options = ["machin-gun"] }', ['correct "machin-gun" in Jeep to "machine-gun"'], 50),
        ('{ unit = "jeep", options = ["bayonets"] }', ['remove "bayonets" from Jeep'], 40),
        ('{ unit = "riflemen", size = 7, count = 2 }', ["change the size of Riflemen to 10"], 100),
        ('{ unit = "veterans", count = 2 }', ["change the size of Veterans to 5"], 80),
        ('{ unit = "sniper", count = 4 }', ["remove one of the 4 × Sniper"], 30),
        ('{ unit = "recruits", size = 5, options = ["grenades", "c4"] }', ["remove Grenades from Recruits"], 25),
        ('{ unit = "heavy-tank" }', ["swap Heavy tank for Truck"], 60),
        (
            '{ unit = "veterans", size = 5, count = 3, options = ["c4"] }, { unit = "recruits", size = 5 }',
            ["remove Recruits"],
            150,
        ),
        (
            '{ unit = "veterans", size = 5, count = 2, options = ["c4"] }, { unit = "jeep" }, '
            '{ unit = "recruits", size = 5 }',
            ["swap C4 in one of the 2 × Veterans for Grenades"],
            150,
        ),
    ],
)
def test_each_kind_of_edit(units, edits, total):
    assert best(listed(units, 150)) == (edits, total)


def test_twins_are_told_apart_by_their_place():
    units = '{ unit = "jeep" }, { unit = "jeep", options = ["extra-armour"] }'
    assert best(listed(units, 150))[0] == ["remove Jeep (unit 1)"]


def test_a_spelling_is_offered_even_when_deleting_is_shorter():
    advice = fix(listed('{ unit = "veterens", size = 10 }, { unit = "veterans", size = 10 }', 150))
    assert [len(suggestion.edits) for suggestion in advice.suggestions[:2]] == [1, 2]
    assert 'correct "veterens" to "veterans"' in words(advice.suggestions[1].edits)


def test_a_list_far_over_its_limit_is_fixed_but_not_proven():
    advice = fix(listed('{ unit = "riflemen", size = 10, count = 5000 }', 150))
    assert words(advice.suggestions[0].summary) == ["remove 4997 of the 5000 × Riflemen"]
    assert not advice.proven


def test_what_the_player_wrote_stays():
    report = listed('{ unit = "jeep", name = "Bess", notes = "red", options = ["extra-armour", "bayonets"] }', 150)
    (unit,) = fix(report).suggestions[0].report.roster.units
    assert (unit.name, unit.notes, [option.id for option in unit.options]) == ("Bess", "red", ["extra-armour"])


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ('limit = 150\nunread = ["2 tnaks"]', "unread-line"),
        ("limit = 200", "invalid-limit"),
        ("", "invalid-limit"),
        ('limit = 150\ncatalog = "battlesystem"', "wrong-catalog"),
    ],
)
def test_what_only_the_player_can_settle(header, code):
    advice = fix(report_of(f'{header}\nunits = [{{ unit = "jeep" }}]', load_catalog("army-men-combat")))
    assert (advice.suggestions, advice.proven, codes(advice.needs)) == ([], True, [code])


def test_a_missing_stat_is_asked_for_and_never_made_up():
    units = """{ unit = "commander" },
    { unit = "custom-troops", size = 4, stats = { ad = "d6", ar = 7, hits = 1, move = 12 } }"""
    advice = fix(listed(units, game="battlesystem"))
    assert [problem.subject for problem in advice.needs] == ["morale"]
    assert [words(suggestion.edits) for suggestion in advice.suggestions] == [["remove Custom troops"]]

    respelt = fix(listed(units.replace("move =", "moral = 9, move ="), game="battlesystem"))
    assert words(respelt.suggestions[0].edits) == ['correct the stat "moral" of Custom troops to "morale"']
    assert not respelt.needs


def test_links_are_respelt_and_open_sizes_change_no_more_than_they_must():
    units = (
        '{ unit = "commander", name = "Grishka" }, { unit = "heavy-cavalry", size = %d, links = { commander = "%s" } }'
    )
    assert best(listed(units % (8, "Grishk"), 99, "battlesystem")) == (
        ['correct the link "commander" of Heavy cavalry to "Grishka"'],
        9,
    )
    assert best(listed(units % (1, "Grishka"), 99, "battlesystem")) == (["change the size of Heavy cavalry to 2"], 3)
    over = fix(listed(units % (130, "Grishka"), 99, "battlesystem"))
    assert (words(over.suggestions[0].edits), over.proven) == (["change the size of Heavy cavalry to 98"], True)


def test_a_required_link_names_its_target():
    catalog = catalog_of("""
        [links.leader]
        to = "has('captain')"
        required = 1
        [units]
        captain = { cost = 30 }
        squad = { cost = 50, links = ["leader"] }
    """)
    advice = fix(report_of('limit = 100\nunits = [{ unit = "captain" }, { unit = "squad" }]', catalog))
    assert words(advice.suggestions[0].edits) == ['set the link "leader" of Squad to unit 1, naming that "Captain"']
    assert advice.proven


def test_a_shortfall_raises_an_open_size_with_no_claim_of_proof():
    catalog = catalog_of("""
        [restrictions.horde]
        measure = "total('models')"
        min = 30
        [units.mob]
        size = { min = 1 }
        cost = "size"
    """)
    advice = fix(report_of('limit = 100\nunits = [{ unit = "mob", size = 5 }]', catalog))
    assert (len(words(advice.suggestions[0].edits)), advice.proven) == (1, False)


def test_running_out_is_not_called_unfixable():
    catalog = catalog_of("[restrictions.never]\nrequire = \"count('mob') == 900\"\n[units.mob]")
    advice = fix(report_of('units = [{ unit = "mob" }]', catalog))
    assert (advice.suggestions, advice.proven) == ([], False)


def test_it_stops_when_asked_and_otherwise_repeats_itself():
    report = listed(OVER_BY_FIVE + ', { unit = "jet" }', 150)
    assert not fix(report, should_stop=lambda: True).proven
    first, second = ([words(suggestion.edits) for suggestion in fix(report).suggestions] for _ in range(2))
    assert first == second
    assert len(first) == MOST_SUGGESTIONS
