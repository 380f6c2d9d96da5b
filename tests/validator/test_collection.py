"""A list is held against the models that the player owns."""

import random
from itertools import combinations

import pytest

from listbuilder import FileError, load_catalog
from listbuilder.formats.collection import read_collection, write_collection
from listbuilder.roster.collection import ModelCollection
from listbuilder.validator.collection import require_fit
from listbuilder.validator.stock import ModelKind, Pile, Stock
from tests.support import catalog_of, report_of

SQUADS = '{ unit = "riflemen", size = 10, count = 2 }, { unit = "sniper" }'


def checked(units, owned, game="army-men-combat"):
    text = f'catalog = "{game}"\nlimit = 300\nunits = [{units}]'
    return report_of(text, collection=ModelCollection(owned=owned))


def shortages(report):
    return [(one.subject, one.actual, one.allowed) for one in report.problems if one.code == "not-owned"]


@pytest.mark.parametrize(
    ("units", "owned", "expected"),
    [
        (SQUADS, {"infantry": 21}, []),
        (SQUADS, {"infantry": 20}, [("infantry", 21, 20)]),
        (SQUADS, {"infantry": 20, "sniper": 1}, []),
        (SQUADS, {"Riflemen": 15, "infantry": 6}, []),
        (SQUADS, {"riflemen": 20}, [("sniper", 1, 0)]),
        (SQUADS + ', { unit = "jeep", count = 2 }', {"infantry": 9, "jeep": 1}, [("infantry", 21, 9), ("jeep", 2, 1)]),
        ('{ unit = "sniper" }, { unit = "recruits", size = 5 }', {"infantry": 5, "support": 1}, []),
        ('{ unit = "jeep", options = ["machine-gun"] }', {"vehicle": 1}, []),
    ],
)
def test_going_past_the_collection_is_only_a_warning(units, owned, expected):
    report = checked(units, owned)
    assert (report.verdict, shortages(report)) == ("legal", expected)
    assert report.fingerprint == checked(units, {}).fingerprint


def test_the_warning_points_at_each_unit_that_draws_on_the_pile():
    (warning,) = checked(SQUADS, {"infantry": 20}).problems
    assert warning.message == "the list needs 21 models of Infantry, but you own only 20"
    assert [place.address[:2] for place in warning.places] == [("units", 0), ("units", 1)]


@pytest.mark.parametrize(("owned", "expected"), [({"rifleman": 9}, []), ({"infantry": 8}, [("infantry", 9, 8)])])
def test_members_without_tags_go_by_their_own_id_or_the_tags_of_their_unit(owned, expected):
    units = '{ unit = "group", options = [{ option = "rifleman", count = 9 }] }'
    assert shortages(checked(units, owned, "mud-and-blood")) == expected


@pytest.mark.parametrize("seed", range(60))
def test_no_sharing_lacks_fewer_models(seed):
    chance, tags = random.Random(seed), catalog_of("[tags]\na = {}\nb = {}\nc = {}\nd = {}\n[units.x]").tags
    piles = [Pile(id, [tag], chance.randrange(6)) for id, tag in tags.items()]
    needed = {
        ModelKind(str(n), frozenset(chance.sample("abcd", chance.randrange(3)))): chance.randint(1, 5) for n in range(5)
    }
    # By Hall's theorem, the shortfall is the worst that any set of kinds has against all the piles that it may use.
    worst = max(
        sum(map(needed.get, kinds)) - sum(pile.owned for pile in piles if any(pile.key in k.labels for k in kinds))
        for size in range(6)
        for kinds in combinations(needed, size)
    )
    stock = Stock(piles, needed)
    assert stock.missing == worst == sum(one.needed - one.owned for one in stock.shortages())


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("[owned]\ninfantry = -1", 2, "whole number, 0 or more"),
        ("[owned]\ninfantry = 2.5", 2, "whole number"),
        ('[owned]\ninfantry = "lots"', 2, "must be a number"),
        ("[owned]\njeep = 1\nJeep = 2", 3, "given twice"),
        ("[owned]\njeep = 1\ninfantri = 2", 3, '"infantri" is not a unit'),
        ('catalog = "battlesystem"\n[owned]', 1, 'is for "battlesystem"'),
        ('catalog = "army-men-combat"\ninfantry = 3', 2, "no [owned] heading"),
        ("[owned]\ninfantry: 3", 2, "not valid TOML"),
    ],
)
def test_a_mistake_in_the_file_has_its_line_and_cause(text, line, cause):
    with pytest.raises(FileError) as error:
        require_fit(read_collection(text.encode(), "box.toml"), load_catalog("army-men-combat"))
    (problem,) = error.value.problems
    assert (problem.source.name, problem.line, cause in problem.message) == ("box.toml", line, True)


def test_writing_keeps_the_comments():
    old = read_collection("# My box.\n[Owned]\ninfantry = 24 # Green.\njeep = 1\n", "box.toml")
    text = write_collection(ModelCollection(owned={"infantry": 30, "Light tank": 1}, source=old.source))
    assert ("# My box." in text, "# Green." in text) == (True, True)
    assert read_collection(text, "box.toml").owned == {"infantry": 30, "Light tank": 1}
