"""A game unlike the bundled ones: the same army gets the same answer, and one mistake gets one true help line."""

import random
from dataclasses import replace

import pytest

from listbuilder import Roster, Selection, check, load_catalog
from listbuilder.roster import with_selections
from tests.support import ROOT, catalog_of, codes, report_of

PATH = ROOT / "tests/validator/star-convoy.toml"
GAME = load_catalog(PATH)
GUN = '{ option = "turret", options = ["cannon"] }'


def convoy(*units, limit=200, catalog=GAME):
    return report_of(f"limit = {limit}\nunits = [{', '.join(units)}]", catalog)


def random_selection(chance, entry, counts=(1, 1, 2)):
    options = chance.choices(list(entry.options.values()), k=chance.randint(0, 3)) if entry.options else []
    if entry.id == "turret":
        options, counts = [chance.choice(list(entry.options.values()))], (1,)
    return Selection(
        id=entry.id,
        count=chance.choice(counts),
        size=chance.randint(2, 6) if entry.id == "marines" else None,
        options=tuple(random_selection(chance, option, (1, 1, 1, 2)) for option in options),
        stats={"skill": chance.randint(1, 5)} if entry.asks else {},
        links=dict.fromkeys(entry.links, "Ark"),
    )


def random_roster(seed):
    chance = random.Random(seed)
    ark = replace(random_selection(chance, GAME.units["freighter"], (1,)), name="Ark")
    rest = chance.choices(list(GAME.units.values()), k=chance.randint(0, 3))
    return Roster(limit=chance.choice([200, 400]), units=(ark, *(random_selection(chance, unit) for unit in rest)))


def scattered(selections, chance):
    single = [
        replace(one, count=1, options=scattered(one.options, chance)) for one in selections for _ in range(one.count)
    ]
    return tuple(chance.sample(single, len(single)))


def test_neither_order_nor_grouping_changes_the_answer():
    verdicts = set()
    for seed in range(400):
        roster = random_roster(seed)
        reports = [
            check(one, GAME) for one in (roster, replace(roster, units=scattered(roster.units, random.Random(seed))))
        ]
        first, second = ((set(codes(one.problems)), one.totals, one.fingerprint, one.gauges) for one in reports)
        assert first == second, seed
        verdicts.add(reports[0].verdict)
    assert verdicts == {"legal", "illegal"}


@pytest.mark.parametrize("skills", [(1, 3), (3, 1)])
def test_of_copies_that_set_a_stat_the_greatest_stands(skills):
    pilots = ", ".join(f'{{ option = "pilot", stats.skill = {skill} }}' for skill in skills)
    assert convoy(f'{{ unit = "freighter", options = [{pilots}] }}').units[0].stats["berths"] == 8


def test_a_removal_that_is_advised_saves_what_it_says_and_breaks_nothing():
    advised = 0
    for seed in range(400):
        report = check(roster := random_roster(seed), GAME)
        for problem in report.problems:
            if problem.subject == "credits" and "(-" in problem.help:
                saving = float(problem.help.partition("(-")[2][:-1])
                named = [
                    node for node in report.root.walk() if f"{node.title} " in problem.help and not node.is_implied
                ]
                less = [[replace(node.selection, count=node.count - 1)] if node.count > 1 else [] for node in named]
                afters = [
                    check(with_selections(roster, node.address, *rest), GAME)
                    for node, rest in zip(named, less, strict=True)
                ]
                assert any(
                    report.total - after.total == saving and "too-few-options" not in codes(after.problems)
                    for after in afters
                ), seed
                advised += 1
    assert advised > 20


@pytest.mark.parametrize(
    ("units", "advice"),
    [
        # Without the warp drive it would pay for the default one.
        (
            ['{ unit = "freighter", count = 2, options = ["warp-drive"] }', '{ unit = "corvette" }'],
            "remove Corvette (-55)",
        ),
        # Without the flagship the escorts would lose their discount.
        (
            ['{ unit = "freighter", options = ["flagship"] }', '{ unit = "corvette", count = 3 }'],
            "remove one Corvette (-45)",
        ),
    ],
)
def test_what_other_prices_hang_on_is_not_advised_away(units, advice):
    assert [problem.help for problem in convoy(*units).problems if problem.subject == "credits"] == [advice]


@pytest.mark.parametrize(
    ("code", "units", "limit"),
    [
        ("invalid-limit", [f'{{ unit = "freighter", options = [{GUN}] }}'], 20),
        ("unknown-option", ['{ unit = "freighter", count = 2 }', '{ unit = "corvette", options = ["turet"] }'], 200),
        ("invalid-link", ['{ unit = "freighter" }', '{ unit = "marines" }'], 200),
        (
            "invalid-link",
            [
                '{ unit = "freighter", name = "Ark" }',
                '{ unit = "marines", name = "Red", links.aboard = "Ark" }',
                '{ unit = "marines", links.aboard = "Red" }',
            ],
            200,
        ),
    ],
)
def test_one_mistake_gives_one_problem(code, units, limit):
    assert codes(convoy(*units, limit=limit).problems) == [code]


def test_what_is_sure_is_still_too_many_beside_a_mistake():
    report = convoy('{ unit = "freighter", count = 3 }', '{ unit = "corvette", options = ["turet"] }', limit=400)
    assert [(problem.code, problem.actual) for problem in report.problems] == [("unknown-option", None), ("unarmed", 3)]


def test_help_names_what_to_add():
    assert [problem.help for problem in convoy('{ unit = "corvette" }').problems] == [
        "add at least 1 more of Freighter"
    ]


def test_a_default_cannot_be_removed_so_another_is_advised():
    catalog = catalog_of(f'extends = "{PATH.as_posix()}"\nban = "ion-drive"')
    (problem,) = convoy('{ unit = "freighter" }', catalog=catalog).problems
    assert problem.help == "it is the default, so take Warp drive in its place"


def test_a_link_may_go_by_a_name_that_is_another_links_id():
    catalog = catalog_of('links = { boss = {}, chief = { name = "Boss", to = false } }\nunits.a.links = "chief"')
    (problem,) = report_of('units = [{ unit = "a", name = "A" }, { unit = "a", links.boss = "A" }]', catalog).problems
    assert problem.places[0].address == ("units", 1, "links", "boss")
