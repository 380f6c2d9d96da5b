"""Text lists for BattleScribe data: other builders' exports, typed lists, and our own."""

from dataclasses import replace

import pytest

from listbuilder import check
from listbuilder.formats.text import blank_list, read_text, readings, write_text
from listbuilder.problems import FileError
from listbuilder.roster import Roster, Selection
from tests.battlescribe import builder as b
from tests.battlescribe import support


def fixed(name, *parts):
    return b.entry(name, b.between(1, 1), *parts)


def trooper(name, *parts):
    return b.model(name, b.cost(5), fixed("Knife"), *parts)


SKY = b.Data(
    b.system(
        "Sky Wars",
        b.cost_type("pts"),
        b.cost_type("Luck"),
        *map(b.category, ("Heroes", "Crews", "Setup")),
        b.force_entry("Fleet", b.slot("Heroes"), b.slot("Crews"), b.slot("Setup")),
        b.force_entry("Duel", b.slot("Heroes")),
        b.entry(
            "Battle Size",
            b.primary("Setup"),
            b.group(
                "Sizes", b.between(1, 1), b.entry("1. Raid (500 Point limit)"), b.entry("2. War (1000 Point limit)")
            ),
        ),
        b.shared(b.entry("Gun", b.cost(10))),
    ),
    b.catalogue(
        "Air - Corsairs",
        b.unit(
            "Admiral",
            b.primary("Heroes"),
            b.cost(80),
            b.model("Old Admiral", b.between(1, 1), fixed("Sabre"), b.entry("Parrot", b.cost(5), b.at_most(1))),
            b.group("Medals", b.at_most(1), b.entry("Star, First Class", b.cost(15))),
        ),
        b.unit(
            "Deckhands",
            b.primary("Crews"),
            trooper("Bosun", b.between(1, 1), fixed("Whip")),
            b.group(
                "Hands",
                b.between(4, 9),
                trooper("Hand w/ Hook", b.at_most(9), fixed("Hook")),
                trooper("Hand w/ Harpoon", b.at_most(2), b.entry("Harpoon", b.cost(3), b.between(1, 1))),
            ),
        ),
        b.model(
            "Sloop",
            b.primary("Crews"),
            b.cost(60),
            b.group("Port", b.between(1, 1), b.link("Gun", id="port-gun"), b.entry("Net")),
            b.group("Stern", b.between(1, 1), b.link("Gun", id="stern-gun"), b.entry("Anchor")),
            b.entry("2x Oars", b.cost(2), b.at_most(1), b.modifier("append", "name", "of Ash")),
            b.entry("Flag", b.cost(1), b.at_most(1), id="cheap-flag"),
            b.entry("Flag", b.cost(9), b.at_most(1), id="dear-flag"),
        ),
        b.model("Kite", b.primary("Crews"), b.cost(20), id="corsair-kite"),
    ),
    b.catalogue("Air - Navy", b.model("Kite", b.primary("Crews"), b.cost(25), id="navy-kite")),
)
HEADING = "++ Fleet (Air - Corsairs) ++\n"


@pytest.fixture(scope="module")
def fen(tmp_path_factory):
    return support.load(tmp_path_factory.mktemp("fen"))


@pytest.fixture(scope="module")
def sky(tmp_path_factory):
    return support.load(tmp_path_factory.mktemp("sky"), SKY)


def checked(text, game):
    return check(read_text(text, "list.txt", game), game)


def army(report):
    def short(one):
        options = ", ".join(sorted(map(short, one.options)))
        return (f"{one.count}x " if one.count > 1 else "") + one.id + (options and f" <{options}>")

    return [short(unit) for unit in report.roster.units]


def codes(report):
    return [problem.code for problem in report.problems]


BATTLESCRIBE = """\
+++ Marsh Watch (Fen Wars) [1 Favour, 143pts] +++

++ Warband (Reed Wardens) [1 Favour, 102pts] ++

+ Leader [1 Favour, 50pts] +

Reeve [1 Favour, 50pts]: Commander, Spear
. Categories: Leader, Infantry

+ Troops +

Levy [52pts]
. 4x Guard [40pts]: 8x Dart [8pts]
. Sergeant [12pts]: Spear

++ Allies (Bog Raiders) [41pts] ++

Mob [41pts]: Horn [5pts]
. 2x Archer: 2x Bow
. 3x Raider: 3x Axe

++ Total: [1 Favour, 143pts] ++

Created with BattleScribe (https://battlescribe.net)
"""


def test_battlescribe_numbers_under_a_model_are_totals(fen):
    report = checked(BATTLESCRIBE, fen)
    assert army(report) == [
        "Reeve <Commander, Spear>",
        "Levy <4x Guard <2x Dart>, Sergeant <Spear>>",
        "Mob <2x Archer <Bow>, 3x Raider <Axe>, Horn>",
    ]
    assert (codes(report), report.total, report.roster.name) == ([], 143, "Marsh Watch")
    assert report.forces[1].force is report.forces[0]


def test_an_export_that_lists_everything_is_never_filled_in(fen):
    assert "too-few-options" in codes(checked(BATTLESCRIBE.replace(": 3x Axe", ""), fen))


def test_new_recruit_markdown_counts_for_each_model(fen):
    text = (
        "Reed Wardens - Watch - [102 pts]\n\n# ++ Warband ++ [102 pts]\n## Leader [50 pts]\nReeve [50 pts]: Spear\n\n"
        "## Troops [52 pts]\nLevy [52 pts]:\n• 1x Sergeant: Spear\n• 4x Guard: 2x Dart\n"
    )
    report = checked(text, fen)
    assert army(report)[1] == "Levy <4x Guard <2x Dart>, Sergeant <Spear>>"
    assert (codes(report), report.roster.builder) == ([], "new-recruit")


HANDS = "Deckhands <3x Hand w/ Hook <Hook, Knife>, Bosun <Knife, Whip>, Hand w/ Harpoon <Harpoon, Knife>>"
ADMIRAL = "Admiral <Old Admiral <Parrot, Sabre>, Star, First Class>"
TOURNAMENT = """\
+++++++++++++++++++++++++++
+ FACTION KEYWORD: Air - Corsairs
+ TOTAL ARMY POINTS: 128pts
+
+ ENHANCEMENT: Star, First Class (on Char1: Admiral)
+ NUMBER OF UNITS: 2
+++++++++++++++++++++++++++

Char1: 1x Admiral (100 pts): Sabre, Parrot
Medal: Star, First Class (+15 pts)

"""


@pytest.mark.parametrize(
    "crew",
    [
        "5x Deckhands (28 pts): 5x Knife, Whip, 3x Hook, Harpoon",
        "5x Deckhands (28 pts)\n• 1x Bosun: Knife, Whip\n• 4x Hand: 3 with Hook, Knife, 1 with Harpoon, Knife",
        "5x Deckhands (28 pts)\n• 1x Bosun: Knife, Whip\n• 4x Hand\n    3 with Hook, Knife\n    1 with Harpoon, Knife",
    ],
)
def test_new_recruit_tournament_forms(sky, crew):
    report = checked(TOURNAMENT + crew, sky)
    assert (army(report), codes(report)) == ([ADMIRAL, HANDS], [])


def test_what_only_a_header_names_is_not_had(sky):
    report = checked(TOURNAMENT.replace("Medal: Star, First Class (+15 pts)", "") + "Kite (20 pts)", sky)
    assert "unread-line" in codes(report)


APP = """\
Cloud Nine (128 Points)

Corsairs
Raid (500 Points)

CHARACTERS

Admiral (100 Points)
  • 1x Sabre
    1x Parrot
  • Medals: Star, First Class

BATTLELINE

Deckhands (28 Points)
  • 1x Bosun
     ◦ 1x Knife
     ◦ 1x Whip
  • 4x Hand
     ◦ 3x Hook
     ◦ 1x Harpoon
     ◦ 4x Knife

Exported with App Version: v1.2.0 (1), Data Version: v7
"""


def test_an_app_leaves_out_the_force_the_settings_and_the_wrappers(sky):
    report = checked(APP, sky)
    assert army(report) == [ADMIRAL, HANDS, "Battle Size <1. Raid (500 Point limit)>"]
    assert (codes(report), report.limit, report.roster.name) == ([], 500, "Cloud Nine")
    assert report.roster.forces == (Selection(id="Fleet", options=(Selection(id="Air - Corsairs"),)),)


def test_an_app_s_header_above_its_force_is_not_lost(sky):
    text = "Cloud 80/75 pts\n\nCorsairs | Raid\nFleet\n\nAdmiral (80)\n\nCreated with Sky Wars: The App"
    report = checked(text, sky)
    assert (army(report)[-1], codes(report)) == ("Battle Size <1. Raid (500 Point limit)>", ["over-limit"])


def test_a_header_s_setting_does_not_end_the_header(sky):
    text = TOURNAMENT.replace("+ TOTAL ARMY POINTS: 128pts", "+ DETACHMENT: War (Its Rule)")
    report = checked(text + "Kite", sky)
    assert (army(report)[-1], codes(report)) == ("Battle Size <2. War (1000 Point limit)>", [])


def test_a_second_faction_is_not_passed_over(sky):
    assert checked(HEADING + "Admiral\n\nFaction: Navy\nKite", sky).verdict == "illegal"


@pytest.mark.parametrize(
    ("line", "unit"),
    [
        ("Admiral", "Admiral <Old Admiral <Sabre>>"),
        ("admiral (80)", "Admiral <Old Admiral <Sabre>>"),
        ("Admiral with parrot", "Admiral <Old Admiral <Parrot, Sabre>>"),
        ("Deckhands (10)", "Deckhands <9x Hand w/ Hook <Hook, Knife>, Bosun <Knife, Whip>>"),
        ("10 Deckhands", "Deckhands <9x Hand w/ Hook <Hook, Knife>, Bosun <Knife, Whip>>"),
        ("Deckhands (5): Harpoon", HANDS),
        ("Battle Size: War", "Battle Size <2. War (1000 Point limit)>"),
        ("2 Kites", "2x Kite"),
        ("Sloop: Gun, Gun", "Sloop <Gun [Port], Gun [Stern]>"),
        ("Sloop: Gun, Net", "Sloop <Gun [Stern], Net>"),
        ("Sloop: Net, Anchor, 2x Oars of Ash", "Sloop <2x Oars, Anchor, Net>"),
        ("Sloop [69 pts]: Net, Anchor, Flag", "Sloop <Anchor, Flag [dear-flag], Net>"),
    ],
)
def test_typed_lines(sky, line, unit):
    report = checked(HEADING + line, sky)
    assert (army(report), codes(report)) == ([unit], [])


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        ("Deckhands", "too-few-options"),  # Its size is open.
        ("Deckhands\n - 4x Hand w/ Hook", "too-few-options"),  # A bosun would make five of the four.
        ("Deckhands (4)", "too-few-options"),
        ("Deckhands (12)", "unread-line"),
        ("Deckhands (6)\n - Bosun\n - 4x Hand w/ Hook", "unread-line"),
        ("Deckhands (5): 3x Harpoon", "too-many-options"),
        ("Sloop: Net", "too-few-options"),
        ("Sloop: Net, Anchor, Flag", "unknown-option"),  # The two flags differ in price.
        ("Sloop: Net, Anchor, Cannon", "unknown-option"),
        ("Admiral: 2x Parrot", "too-many-options"),
        ("Admiral: 2x Sabre", "unread-line"),
        ("Kite (3)", "unread-line"),
        ("Force: \nKite", "unread-line"),
        ("Kite\nAdmirl", "unknown-unit"),
        ("Kite\n~~Admiral~~", "unread-line"),
        ("Kite\n> Admiral", "unread-line"),
        ("Kite\n+ Admiral +", "unknown-option"),
        ("Kite [20 pts] and a sloop", "unread-line"),
        ("Kite\nThanks, and add the sloop", "unread-line"),
        ("99999x Kite", "unread-line"),
        ("Limit: 19\nKite", "over-limit"),
        ("Game: Fen Wars\nKite", "wrong-catalog"),
    ],
)
def test_what_is_wrong_or_open_is_an_error(sky, lines, code):
    report = checked(HEADING + lines, sky)
    assert code in codes(report)
    assert report.verdict == "illegal"


def test_a_default_is_never_taken(fen):
    report = checked("++ Patrol (Reed Wardens) ++\nReeve", fen)
    assert (army(report), codes(report)) == (["Reeve"], ["too-few-options"])


def test_the_faction_and_the_force_are_the_only_ones_that_have_the_units(sky):
    report = checked("Hi!\nKite\nAdmiral\n\nThanks\nBen", sky)
    assert (report.verdict, report.total, report.forces[0].entry.id) == ("legal", 100, "Fleet")


@pytest.mark.parametrize(
    ("text", "question"),
    [("Kite", "Air - Corsairs or Air - Navy"), ("Admiral", "Fleet or Duel")],
)
def test_an_open_faction_or_force_is_asked_for(sky, text, question):
    with pytest.raises(FileError, match=question):
        read_text(text, "list.txt", sky)


def test_readings_show_what_was_filled_in(sky):
    assert readings(checked(HEADING + "Admiral", sky))[-1].meaning == "Admiral (Old Admiral (Sabre))"


def test_a_blank_list_may_come_back_with_an_export_below_it(fen):
    report = checked(blank_list(fen, 150).replace("Player: ", "Player: Aino") + BATTLESCRIBE, fen)
    assert (codes(report), report.limit, report.roster.player) == ([], 150, "Aino")


def unit(id, *options, **keys):
    inner = tuple(Selection(id=one) if isinstance(one, str) else one for one in options)
    return Selection(id=id, options=inner, **keys)


FLEET = unit("Fleet", "Air - Corsairs", name="First: (A)", notes="Two\nlines")


@pytest.mark.parametrize("language", ["en", "hu"])
@pytest.mark.parametrize(
    "units",
    [
        [unit("Admiral", "Star, First Class", unit("Old Admiral", "Sabre", name='The "Old"', notes="~~x~~"))],
        [unit("Admiral"), unit("Admiral", "Old Admiral")],  # What they lack must stay lacking.
        [unit("Deckhands", unit("Hand w/ Hook", unit("Hook", count=2), "Knife", count=4), count=2)],
        [unit("Sloop", "Gun [Port]", "Net", "2x Oars", "Flag [cheap-flag]")],
        [unit("Battle Size", "1. Raid (500 Point limit)"), unit("Dragon", unit("Fire", count=2), count=3)],
        [unit("Admiral", "Sabre"), unit("Sloop", "Flag")],
        [unit("Kite", within="Elsewhere")],
    ],
)
def test_our_text_reads_back_with_its_mistakes(sky, units, language):
    roster = Roster(
        catalog=sky.id,
        name="Total: 5",
        limit=500,
        other_limits={"luck": 3},
        builder="new-recruit",
        language=language,
        forces=(FLEET, unit("Duel", "Air - Navy")),
        units=tuple(replace(one, within=one.within or FLEET.name) for one in units),
        unread=("Kite, 2x",),
    )
    before = check(roster, sky)
    after = checked(write_text(before), sky)
    assert (after.fingerprint, codes(after)) == (before.fingerprint, codes(before))
    assert replace(after.roster, units=(), claimed_total=None) == replace(roster, units=())
    assert [replace(one, claimed_cost=None) for one in after.roster.units] == list(roster.units)


def test_our_text_keeps_forces_within_forces(fen):
    before = checked(BATTLESCRIBE, fen)
    assert checked(write_text(before), fen).fingerprint == before.fingerprint


def rangers(*chief_parts):
    """A chief and two to four others, of whom one may be a gunner."""
    others = b.group("Others", b.between(2, 4), b.model("Ranger"), b.model("Gunner", b.at_most(1), fixed("Flamer")))
    unit = b.unit("Rangers", b.model("Chief", b.between(1, 1), *chief_parts), others, b.entry("Horn", id="unit-horn"))
    return b.Data(b.system("Woods", b.cost_type("pts"), b.force_entry("Band")), b.catalogue("Folk", unit))


FLAMER = b.entry("Flamer", b.at_most(1), id="chief-flamer")
ARMS = b.group("Arms", b.between(1, 1), FLAMER, b.entry("Axe"))
CHIEFS_HORN = b.entry("Horn", id="chief-horn")


@pytest.mark.parametrize(
    ("chief", "line", "unit"),
    [
        (ARMS, "Rangers (3): Flamer", "Rangers <2x Ranger, Chief <Flamer>>"),  # The chief must have a weapon.
        (ARMS, "Rangers (3): 2x Flamer", "Rangers <Chief <Flamer>, Gunner <Flamer>, Ranger>"),
        (ARMS, "Rangers (3): Flamer, Axe", "Rangers <Chief <Axe>, Gunner <Flamer>, Ranger>"),
        (FLAMER, "Rangers: Chief, 2x Ranger, Flamer", "Rangers <2x Ranger, Chief <Flamer>>"),
        (CHIEFS_HORN, "Rangers: 2x Ranger, Chief (Horn), Horn", "Rangers <2x Ranger, Chief <Horn>, Horn>"),
    ],
)
def test_an_option_goes_to_the_only_place_that_it_can_have(tmp_path, chief, line, unit):
    report = checked(line, support.load(tmp_path, rangers(chief)))
    assert (army(report), codes(report)) == ([unit], [])


@pytest.mark.parametrize(
    ("chief", "line", "question"),
    [
        ([FLAMER], "Rangers (3): Flamer", "Gunner or Chief"),
        ([], "Rangers: Chief, Ranger, Flamer", "could belong to Gunner"),  # A gunner would be a model more.
        ([FLAMER, CHIEFS_HORN], "Rangers: 2x Ranger, Chief with Flamer, Horn", "Chief or to Rangers"),
    ],
)
def test_an_option_with_two_places_is_asked_about(tmp_path, chief, line, question):
    report = checked(line, support.load(tmp_path, rangers(*chief)))
    assert report.verdict == "illegal"
    assert question in report.problems[0].message


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("Player: Ben, 2x Admiral", ["unread-line"]),
        ("Player: Ben and an Admiral", ["unread-line"]),
        ("Notes: also the admiral", ["unread-line"]),
        ("List: Sloop [60 pts]", ["unread-line"]),
        ("Team name: 2x Admiral\nCreated with New Recruit", ["unread-line"]),
        ("[spoiler=Admiral][/spoiler]", ["skipped-line"]),
        ("[spoiler=2x Kite][/spoiler]", ["skipped-line"]),
        ("Player: Ben Admiral\nList: The Admiral and his kites\nNotes: 2 of us come by train", []),
        ('Notes: "Next time 2x Admiral"', []),
        ("[spoiler=My kites, 500 points][/spoiler]", []),
    ],
)
def test_no_unit_hides_in_free_text(sky, line, found):
    assert codes(checked(f"{line}\n{HEADING}Kite", sky)) == found


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (HEADING * 1001, "1,000 units"),
        (HEADING + "Kite\n" + "".join(f"{' ' * depth}- Flag\n" for depth in range(1, 1200)), "32 levels"),
    ],
    ids=["forces", "indents"],
)
def test_a_text_past_the_limits_is_refused(sky, text, limit):
    with pytest.raises(FileError, match=limit):
        read_text(text, "list.txt", sky)
