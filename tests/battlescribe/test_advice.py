"""`fix` and `complete` on BattleScribe data."""

import copy
from dataclasses import replace

import pytest

from listbuilder import check, read_list
from listbuilder.advice import complete, fix
from listbuilder.editing.applying import apply
from listbuilder.formats.battlescribe.reader import read_roster
from listbuilder.messages import local
from listbuilder.roster import Roster, Selection
from listbuilder.views.advice import fixes_view
from tests.battlescribe import builder as b
from tests.battlescribe.support import FEN_WARS, LEVY, MOB, REEVE, WARBAND, checked, load, read

FULL_LEVY = b.pick("Levy", b.pick("Sergeant", "Bow"), b.pick("Guard", count=9))  # 87 points


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return load(tmp_path_factory.mktemp("data"))


def wardens(*units):
    return b.force("Warband", "Reed Wardens", *units)


def told(advice):
    """Returns the sentences of each suggestion, having made sure that it is legal when checked afresh."""
    for one in advice.suggestions:
        assert check(one.report.roster, one.report.catalog, limit=one.report.imposed_limit).verdict == "legal"
    return [[local(edit, None) for edit in one.summary] for one in advice.suggestions]


def fixes(report, **flags):
    assert report.verdict == "illegal"
    advice = fix(report, **flags)
    assert not advice.proven
    assert {local(one.label, None) for one in advice.suggestions}.isdisjoint({"fewest edits", "keeps the most"})
    return told(advice)


def test_a_legal_list_needs_no_edit(game):
    assert told(fix(checked(game, WARBAND))) == [[]]


@pytest.mark.parametrize(
    ("units", "limit", "expected"),
    [
        ((REEVE, FULL_LEVY), 121, ["remove 2 × Guard from Levy"]),
        ((b.pick("Reeve", "Bow"), LEVY), 94, ["swap Bow in Reeve for Spear"]),
        ((b.pick("Reeve", "Spear", "Pony"), LEVY), 100, ["remove Pony from Reeve"]),
        ((b.pick("Reeve", "Spear", "Pony", "Lance"), LEVY), 100, ["remove Pony from Reeve", "remove Lance from Reeve"]),
        ((REEVE, LEVY, b.pick("Heron Rider", "Saddle")), 100, ["remove Heron Rider"]),
    ],
)
def test_a_list_over_the_limit_is_trimmed(game, units, limit, expected):
    assert fixes(check(read(game, wardens(*units)), game, limit=limit))[0] == expected


def test_the_fix_that_takes_away_least_may_come_first(game):
    levy = b.pick("Levy", b.pick("Sergeant", "Bow"), b.pick("Guard", count=4), "Horn")
    roster = read(game, wardens(b.pick("Reeve", "Bow", "Pony"), levy, b.pick("Heron Rider", "Saddle")))
    report = check(roster, game, limit=129)
    assert fixes(report)[0] == ["remove Heron Rider"]
    assert fix(report, prefer="most").suggestions[0].report.total == 129


def test_another_cost_type_is_brought_within_its_limit(game):
    roster = replace(read(game, wardens(REEVE, b.pick("Reeve", "Axe"), LEVY)), other_limits={"Favour": 1})
    assert fixes(check(roster, game))[0] == ["remove Reeve (unit 1)"]


@pytest.mark.parametrize(
    ("force", "expected"),
    [
        (
            wardens(REEVE, b.pick("Levy", b.pick("Sergeant", "Spear"), b.pick("Guard", count=11))),
            "remove 2 × Guard from Levy",
        ),
        (wardens(b.pick("Reeve", "Spear", "Axe"), LEVY), "remove Spear from Reeve"),
        (wardens(b.pick("Reeve", "Axe"), REEVE, b.pick("Reeve", "Bow"), LEVY), "remove Reeve (unit 2)"),
        (wardens(b.pick("Reeve"), LEVY), "add Spear to Reeve"),
        (wardens(REEVE, b.pick("Levy", b.pick("Sergeant", "Spear"), "Guard")), "add 3 × Guard to Levy"),
        (wardens(REEVE, LEVY, b.pick("Heron Rider")), "add Saddle to Heron Rider"),
        (wardens(REEVE), "add Levy (with Sergeant (with Spear) and 4 × Guard)"),
        (wardens(b.pick("Reeve", "Spear", "Lance"), LEVY), "remove Lance from Reeve"),
        (b.force("Patrol", "Reed Wardens", b.pick("Heron Rider", "Saddle")), "add Reeve (with Spear)"),
        (b.force("Warband", "Bog Raiders", MOB), "add Hag"),
    ],
)
def test_one_broken_rule_takes_one_edit(game, force, expected):
    assert fixes(checked(game, force))[0] == [expected]


def test_a_unit_too_many_moves_to_a_force_with_room(game):
    report = checked(game, b.force("Patrol", "Reed Wardens", REEVE, b.pick("Reeve", "Axe")), wardens(LEVY, REEVE))
    assert fixes(report)[0] == ["move Reeve (unit 1) into Warband"]


def test_a_missing_general_and_a_missing_setting_are_chosen(tmp_path):
    system = b.system(
        "Duel",
        b.cost_type("pts"),
        b.category("General", b.at_least(1, "roster", deep=True)),
        b.force_entry("Host"),
    )
    data = b.Data(
        system,
        b.catalogue(
            "Blue",
            b.entry(
                "Creed", b.at_least(1, "force"), b.group("Oath", b.between(1, 1), b.entry("Iron"), b.entry("Salt"))
            ),
            b.model("Knight", b.cost(10), b.entry("Crown", b.tagged("General"), b.at_most(1))),
            b.model("Dog", b.cost(2)),
        ),
    )
    game = load(tmp_path, data)
    found = fixes(checked(game, b.force("Host", "Blue", b.pick("Knight")), data=data))
    assert found[0] == ["add Crown to Knight", "add Creed (with Iron)"]
    found = fixes(checked(game, b.force("Host", "Blue", b.pick("Creed", "Salt"), b.pick("Dog")), data=data))
    assert found[0] == ["add Knight (with Crown)"]


def duel(tmp_path, host_rules, *entries):
    """Returns a function that checks a force of a small game, in which a Knight costs 10 and his Shield 4."""
    data = b.Data(
        b.system("Duel", b.cost_type("pts"), b.category("Heroes"), b.force_entry("Host", *host_rules)),
        b.catalogue(
            "Blue",
            b.model("Knight", b.primary("Heroes"), b.cost(10), b.entry("Shield", b.cost(4), b.at_most(1))),
            b.model("Dog", b.cost(2)),
            *entries,
        ),
    )
    game = load(tmp_path, data)
    return lambda *forces: checked(game, *(b.force("Host", "Blue", *units) for units in forces), data=data)


@pytest.mark.parametrize(
    "rule", [b.at_most(23, "roster", field="pts", deep=True), b.slot("Heroes", b.at_most(21, field="pts", deep=True))]
)
def test_a_cap_on_costs_in_the_data_is_met_by_trimming(tmp_path, rule):
    report = duel(tmp_path, [rule])([b.pick("Knight", "Shield"), b.pick("Knight"), b.pick("Dog")])
    assert fixes(report)[0] == ["remove Shield from Knight (unit 1)"]


def test_a_force_that_must_hold_more_gets_the_cheapest_units(tmp_path):
    report = duel(tmp_path, [b.at_least(3, "roster")])([b.pick("Knight")])
    assert fixes(report)[0] == ["add Dog (2 times)"]


def test_a_repair_comes_before_the_removal_of_its_unit(game):
    assert fixes(checked(game, wardens(REEVE, LEVY, b.pick("Levy", "Sergeant", "Guard"))))[0] == [
        "add Spear to Sergeant in Levy (unit 3)",
        "add 3 × Guard to Levy (unit 3)",
    ]


def test_a_model_goes_with_a_banned_option_that_it_must_have(game):
    banning = copy.copy(game)
    banning.banned = frozenset({"bow"})
    mob = b.pick("Mob", b.pick("Raider", "Axe", count=5), b.pick("Archer", "Bow"))
    report = check(read(game, b.force("Patrol", "Bog Raiders", mob)), banning)
    assert fixes(report)[0] == ["swap Archer in Mob for Raider (with Axe)"]


def test_a_force_too_many_goes_with_its_units(tmp_path):
    report = duel(tmp_path, [b.at_most(1, "roster", field="forces")])([b.pick("Knight")], [b.pick("Dog")])
    assert fixes(report)[0] == ["remove Host 2", "remove Dog"]


def test_a_message_of_the_data_is_cleared_by_what_it_asks_for(tmp_path):
    cart = b.model("Cart", b.cost(9), b.modifier("add", "error", "It needs a dog.", b.lacks("dog", "force")))
    assert fixes(duel(tmp_path, [], cart)([b.pick("Knight"), b.pick("Cart")]))[:2] == [["add Dog"], ["remove Cart"]]


def test_an_edit_to_a_line_of_copies_says_so(game):
    roster = read(game, WARBAND)
    report = check(replace(roster, units=(Selection(id="Reeve", count=2), roster.units[1])), game)
    assert fixes(report)[0] == ["add Spear to each of the 2 × Reeve"]


def test_a_fix_keeps_within_the_collection(game, run, tmp_path):
    (tmp_path / "army.ros").write_bytes(b.as_xml(FEN_WARS.roster(wardens(REEVE, FULL_LEVY))))
    (tmp_path / "box.toml").write_text("[owned]\nInfantry = 8\n")
    code, shown, _ = run("fix", "army.ros", "--catalog", game.path, "--collection", "box.toml")
    assert code == 0 and "remove 3 × Guard from Levy" in shown


def test_the_editor_applies_a_fix(game):
    report = checked(game, wardens(b.pick("Reeve"), LEVY))
    menu = fixes_view(report)
    assert "best" not in menu.message
    assert check(apply(report, menu.rows[0].choose).roster, game).verdict == "legal"


def test_comments_stay_in_a_fixed_list(game, run, tmp_path):
    (tmp_path / "army.ros").write_bytes(b.as_xml(FEN_WARS.roster(wardens(REEVE, FULL_LEVY))))
    run("export", "army.ros", "--catalog", game.path, "-o", "army.toml")
    path = tmp_path / "army.toml"
    path.write_text(path.read_text().replace('"Levy"', '"Levy"  # painted'))
    assert run("fix", path, "--catalog", game.path, "--limit", 121, "-o", "fixed.toml").status == 0
    assert "# painted" in (tmp_path / "fixed.toml").read_text()
    assert check(read_list(tmp_path / "fixed.toml", game), game).total == 121


def test_what_is_banned_goes(game):
    banning = copy.copy(game)
    banning.banned = frozenset({"bow", "heron-rider"})
    roster = read(game, wardens(b.pick("Reeve", "Bow"), LEVY, b.pick("Heron Rider", "Saddle")))
    assert fixes(check(roster, banning))[0] == ["swap Bow in Reeve for Axe", "remove Heron Rider"]


def test_an_unknown_name_is_corrected_only_if_it_is_a_clear_misspelling(game):
    roster = read(game, WARBAND)
    reeve = replace(roster.units[0], options=(Selection(id="Speer"), Selection(id="Falcon")))
    report = check(replace(roster, units=(reeve, roster.units[1], Selection(id="Dragon"))), game)
    assert fixes(report)[0] == ['correct "Speer" in Reeve to "Spear"', 'remove "Falcon" from Reeve', 'remove "Dragon"']
    assert [problem.code for problem in fix(report).needs] == ["unknown-option", "unknown-unit"]


def test_a_list_of_nothing_but_unknown_units_is_left_to_the_player(game):
    report = check(replace(read(game, WARBAND), units=(Selection(id="Dragon"),)), game)
    assert fixes(report) == []
    assert [problem.code for problem in fix(report).needs] == ["unknown-unit"]


def test_a_unit_outside_every_force_moves_into_the_one_that_offers_it(game):
    roster = read(game, WARBAND, b.force("Patrol", "Bog Raiders", MOB))
    report = check(replace(roster, units=(*roster.units, replace(roster.units[2], within=None))), game)
    assert fixes(report)[0] == ['move "Mob" into Patrol']


def test_a_force_gets_the_faction_that_has_its_units(game):
    roster = read(game, WARBAND)
    report = check(replace(roster, forces=(replace(roster.forces[0], options=()),)), game)
    assert fixes(report)[0] == ["add Reed Wardens to Warband"]


def test_no_fix_is_not_called_impossible(game):
    assert fixes(check(read(game, WARBAND), game, limit=10)) == []
    assert fixes(check(Roster(), game)) == []


def test_a_search_can_be_stopped(game):
    assert fixes(checked(game, wardens(REEVE)), should_stop=lambda: True) == []


def test_a_completion_only_adds(game):
    advice = complete(check(read(game, WARBAND), game, limit=200))
    assert all(edit.startswith("add ") for edits in told(advice) for edit in edits)
    assert 190 <= advice.suggestions[0].report.total <= 200
    assert advice.proven == (advice.suggestions[0].report.total == 200)


def test_a_completion_keeps_to_what_is_wished(game):
    report = check(read(game, WARBAND), game, limit=250)
    for wishes in ({"only": ["Troops"]}, {"without": ["Reeve", "Support"]}):
        for one in complete(report, **wishes).suggestions:
            assert one.report.total > report.total
            assert [unit.selection for unit in one.report.units if unit.entry.name != report.units[1].entry.name] == [
                report.units[0].selection
            ]


def test_an_empty_force_is_completed(game):
    advice = complete(check(read(game, b.force("Patrol", "Bog Raiders")), game, limit=150))
    assert told(advice) and advice.suggestions[0].report.total > 100


def test_a_list_with_too_much_is_not_completed(game):
    advice = complete(check(read(game, wardens(b.pick("Reeve", "Spear", "Axe"), LEVY)), game, limit=200))
    assert (advice.suggestions, advice.proven) == ([], False)
    assert [problem.code for problem in advice.needs] == ["too-many-options"]


@pytest.mark.parametrize("suffix", [".toml", ".rosz"])
def test_the_command_writes_the_fix(game, run, tmp_path, suffix):
    army, output = tmp_path / "army.ros", tmp_path / f"fixed{suffix}"
    army.write_bytes(b.as_xml(FEN_WARS.roster(wardens(REEVE))))
    code, shown, _ = run("fix", army, "--catalog", game.path, "-o", output)
    assert code == 0
    assert "add Levy" in shown and "best" not in shown
    report = check(read_list(output, game), game)
    assert (report.verdict, report.total) == ("legal", 94)


@pytest.mark.parametrize(("stored", "kept"), [("Bow", "Bow"), ("Sling", "Spear")])
def test_a_unit_is_kept_when_the_data_has_changed_one_of_its_options(game, stored, kept):
    roster = b.as_xml(
        FEN_WARS.roster(wardens(REEVE, b.pick("Reeve", b.pick("Bow", entryId="gone", name=stored)), LEVY))
    )
    report = check(read_roster(roster, "army.ros", game), game)
    assert report.problems[0].message == f'Reeve has no option "{stored} [?]"'
    assert "saved with other data" in report.problems[0].help
    assert [one.id for one in fix(report).suggestions[0].report.roster.units[1].options] == [kept]


def test_a_unit_that_the_data_calls_an_upgrade_is_added_if_it_holds_a_model(bs):
    trial = bs(b.entry("Captain", b.model("Rider", b.cost(40), b.between(1, 1))), b.entry("Omen", b.cost(5)))
    report = trial(b.pick("Captain", "Rider"), limit=90)
    assert [unit.kind for unit in complete(report).suggestions[0].report.units] == ["Captain", "Captain"]
