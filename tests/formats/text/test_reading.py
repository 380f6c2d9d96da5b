import os
import re
import tomllib
from pathlib import Path

import pytest

from listbuilder import FileError, check, load_catalog
from listbuilder.formats.text import blank_list, is_courtesy, read_text, readings, write_text
from listbuilder.formats.toml_reader import read_toml
from listbuilder.formats.toml_writer import write_toml
from tests.support import ROOT, catalog_of, codes, marked_language, report_of

LISTS = tomllib.loads(Path(__file__).with_name("lists.toml").read_text("utf-8"))


def cases(kind):
    return [(game, *case) for game, tables in LISTS.items() for case in tables[kind].items()]


def checked(text, catalog="army-men-combat", limit=300):
    catalog = load_catalog(catalog) if isinstance(catalog, str) else catalog
    return check(read_text(text, "list.txt", catalog, limit), catalog, limit=limit)


def army(nodes):
    return " ".join(
        (f"{node.count}*" if node.count > 1 else "")
        + node.selection.id
        + (f"({node.size})" if node.selection.size and node.sizes != [(node.size, node.size)] else "")
        + (f'"{node.selection.name}"' if node.selection.name else "")
        + (f"{{{army(node.options)}}}" if army(node.options) else "")
        for node in nodes
        if not node.is_implied
    )


def errors(report):
    return [problem for problem in report.problems if problem.severity == "error"]


@pytest.mark.parametrize(("game", "text", "units"), cases("reads"))
def test_lists_are_read_as_people_mean_them(game, text, units):
    report = checked(text, game, 300 if game == "army-men-combat" else None)
    assert (army(report.units), errors(report)) == (units, [])
    assert "price-mismatch" not in codes(report.problems)


@pytest.mark.parametrize(("game", "text", "said"), cases("refuses"))
def test_what_is_unclear_is_one_error_and_stays_one_when_converted(game, text, said):
    report = checked(text, game)
    problems = [problem for problem in errors(report) if problem.code != "support-cap"]
    assert len(problems) == 1 and said in f"{problems[0].message} {problems[0].help}"
    assert problems[0].line
    saved = check(read_toml(write_toml(report.roster).encode(), "list.toml"), report.catalog, limit=300)
    assert saved.verdict == checked(write_text(saved), game).verdict == "illegal"


@pytest.mark.parametrize(
    ("text", "line", "stated", "actual"),
    [
        ("Sniper\nJeep - 45", 2, 45, 40),
        ("Veterans\t10\t85", 1, 85, 80),
        ("2x Jeep with machine gun [50]", 1, 50, 100),
        ("3x Sniper, 15 points each", 1, 45, 30),
        ("Jeep\n  - Machine gun [5]", 2, 5, 10),
        ("Jeep\n\nTotal: 1.000", 3, 1000, 40),
        ("Jeep\nTotal: 40\nTotal: 50", 3, 50, 40),
        ("Jeep\nTotal: 40 points, 2 models", 2, 2, 1),
    ],
)
def test_a_wrong_price_is_a_warning_on_its_line(text, line, stated, actual):
    (problem,) = checked(text).problems
    assert (problem.code, problem.severity) == ("price-mismatch", "warning")
    assert (problem.line, problem.allowed, problem.actual) == (line, stated, actual)


@pytest.mark.parametrize("written", ["1000", "1,000", "1.000", "1 000", "1\u00a0000", "1\u202f000", "1'000"])
def test_thousands_are_read_however_they_are_grouped(written):
    roster = read_text(f"Army Men Combat, {written} points\nJeep [{written} pts]\nTotal: {written}", "list.txt")
    assert (roster.limit, roster.units[0].claimed_cost, roster.claimed_total) == (1000, 1000, 1000)


@pytest.mark.parametrize(
    ("head", "expected"),
    [
        ("Green Company\nArmy Men Combat, 300 points\nPlayer: Ben", ("Green Company", "Ben", 300, False)),
        ("Game: AMC v1.1\nPoints limit: 150\n**Játékos:** Kovács Őrs", (None, "Kovács Őrs", 150, False)),
        ("Name: Ben\nArmy: Tank Hunters\narmy men combat\n300 pont", ("Tank Hunters", "Ben", 300, False)),
        ("Raiders - Army Men Combat (150 pts)", ("Raiders", None, 150, False)),
        ("Army Men Combat, 200 points, friendly", (None, None, 200, True)),
        ("Army Men Combat, 40 points", (None, None, None, False)),
        ("Army Men Combat, 150 points, total: 40", (None, None, 150, False)),
        ("AMC: 40 total, 150 point limit", (None, None, 150, False)),
        ("Army Men Combat\nPoints: 40/150", (None, None, 150, False)),
        ("Hi Anna,\nhere is my Army Men Combat list.\n", (None, None, None, False)),
    ],
)
def test_the_head_gives_the_game_name_player_and_limit(head, expected):
    roster = read_text(f"{head}\nJeep", "list.txt")
    assert (roster.catalog, roster.unread) == ("army-men-combat", ())
    assert (roster.name, roster.player, roster.limit, roster.friendly) == expected


def test_a_title_may_have_the_imposed_limit_which_is_not_kept():
    report = checked("Raiders (250 points)\nJeep", limit=250)
    assert (codes(report.problems), report.roster.limit, report.roster.name) == (["skipped-line"], None, "Raiders")
    assert codes(checked("Raiders (250 points)\nJeep").problems) == ["unread-line"]


@pytest.mark.parametrize("head", ["Mud and Blood", "My Mud & Blood list:", "Game: Chess", "AMC\nBattlesystem"])
def test_a_text_for_another_game_is_refused_and_stays_so(head):
    report = checked(f"{head}\nSniper")
    assert codes(report.problems) == codes(checked(write_text(report)).problems) == ["wrong-catalog"]


def test_speaking_of_another_game_does_not_change_the_one_that_is_given():
    roster = read_text("I also play Mud and Blood.\nGame: Army Men Combat\n\nSniper", "list.txt")
    assert (roster.catalog, roster.units[0].id) == ("army-men-combat", "sniper")


def test_a_text_cannot_name_a_catalog_by_path():
    Path("cheap.toml").write_text('id = "cheap"\n[resources.points]\n[units.sniper]\n')
    for head in ("Game: cheap.toml", 'Game: "./cheap.toml"'):
        assert codes(checked(f"{head}\nSniper").problems) == ["unread-line"]
        with pytest.raises(FileError, match="is not followed"):
            read_text(f"{head}\nSniper", "list.txt")


def test_a_text_finds_a_game_that_the_user_installed():
    with pytest.raises(FileError, match="names no game"):
        read_text("Club Night\nJeep", "list.txt")
    folder = Path(os.environ["LISTBUILDER_DATA"], "catalogs")
    folder.mkdir()
    (folder / "club.toml").write_text('id = "club"\nname = "Club Night"\nextends = "army-men-combat"\n')
    assert read_text("Club Night\nJeep", "list.txt").catalog == "club"
    assert checked("Army Men Combat\nJeep", "club").verdict == "legal"
    assert codes(checked("Club Night\nJeep").problems) == ["wrong-catalog"]


def test_stats_links_and_notes_are_read_with_or_without_signs():
    text = """Battlesystem
        Notes: painted blue
        Commander "Grishka": general, spells: Bless and Fog Cloud
        8 Custom troops, led by Grishka
          AD d6*d4 AR 9+ Hits 0.5, morale = 10; Move: 12″
          Notes: needs a banner
    """
    roster = read_text(text, "list.txt")
    commander, troops = roster.units
    assert (roster.notes, troops.notes) == ("painted blue", "needs a banner")
    assert (commander.stats, troops.links) == ({"spells": "Bless and Fog Cloud"}, {"commander": "Grishka"})
    assert troops.stats == {"ad": "d6*d4", "ar": "9+", "hits": 0.5, "morale": 10, "move": "12″"}


def test_a_catalog_adds_words_for_its_own_language():
    catalog = catalog_of("""
        languages = ["de"]
        words = { points = ["Punkte"], player = ["Spieler"], total = ["Gesamt"], with = ["mit"] }
        [units.wache]
        sizes = { 5 = 10, 10 = 20 }
        options = ["speere"]
        [options.speere]
        cost = 5
    """)
    report = checked("Spieler: Jörg\nWache mit Speere - 25 Punkte\nGesamt: 25", catalog)
    assert (army(report.units), report.roster.player, report.problems) == ("wache(10){speere}", "Jörg", [])


def test_the_price_that_settles_a_size_is_the_one_that_check_gives():
    catalog = catalog_of("""
        [units.mob]
        size = { min = 1 }
        cost = "size * (3 if count('boss') else 2)"
        [units.boss]
        [units.band]
        sizes = { "2-3" = 20, 4 = 30 }
    """)
    assert army(checked("Mob - 120 points\nBand - 30 points", catalog).units) == "mob(60) band(4)"
    assert army(checked("Mob - 120 points\nBoss", catalog).units) == "mob(40) boss"
    assert checked("Band - 20 points", catalog).problems[0].help == 'write "Band (2)" or "Band (3)"'


def test_a_size_is_never_settled_by_a_price_that_the_whole_list_does_not_bear_out():
    catalog = catalog_of("""
        units.mob = { size = { min = 1, default = 1 }, cost = "size * (2 if count('boss') else 3)" }
        units.band = { size = { min = 1 }, cost = "size * 3" }
        units.crowd = { size = { min = 1, default = 1 }, cost = "size * (2 if total('models') > 50 else 3)" }
        units.boss = {}
    """)
    report = checked("Boss\n" + "Mob - 120 points\n" * 60 + "Band - 120 points\n" * 60, catalog, 100_000)
    assert {(unit.entry.id, unit.size) for unit in report.units[1:]} == {("mob", 60), ("band", 40)}
    assert {problem.message for problem in report.problems} == {
        "the list is too long to tell the size of Mob from its price"
    }
    assert codes(checked("Mob - 150 points\nCrowd - 12 points", catalog).problems) == ["unread-line"]


def test_an_option_that_two_holders_offer_needs_brackets():
    catalog = catalog_of("""
        units.squad.options = ["sergeant", "sword"]
        options.sergeant.options = ["sword"]
        options.sword.cost = 1
    """)
    assert "could belong to" in checked("Squad: sergeant, sword", catalog).problems[0].message
    assert army(checked("Squad: sergeant (sword), sword", catalog).units) == "squad{sergeant{sword} sword}"
    assert army(checked("Squad: sword, sergeant with sword", catalog).units) == "squad{sword sergeant{sword}}"


def test_readings_show_how_each_line_was_taken():
    text = "Hi!\nAMC, 300 pts\n\nVehicles\n2 jeeps\n - mg\nVets - 80\n20 riflemen\n - c4\nTotal: 180"
    assert [(line, kind, meaning) for line, _, kind, meaning in readings(checked(text))] == [
        (1, "skipped", "no part of the army"),
        (2, "header", "game: army-men-combat, limit: 300 points"),
        (4, "heading", "Vehicles"),
        (5, "unit", "2x Jeep [100 points]"),
        (6, "option", "Machine gun [10 points] for Jeep"),
        (7, "unit", "Veterans (10) [80 points]"),
        (8, "unread", "not understood"),
        (9, "unread", "not understood"),
        (10, "total", "total: 180"),
    ]
    assert checked(text).roster.unread == ("20 riflemen / c4",)
    assert readings(report_of('catalog = "army-men-combat"\nunits = [{ unit = "jeep" }]')) == []


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("Jeep\n" * 1001, "1,000 units"),
        ("Jeep" + ", MG" * 10_000, "10,000 units and options"),
        ("10001x Jeep", "10,000"),
        ("Veterans (10001)", "10,000"),
        ("Jeep [" + "9" * 5000 + " pts]", "1,000,000,000,000,000"),
        ("a" * 100_001, "100,000 characters"),
        ("la la la la\n" * 25_001, "100,000 words"),
        (" " * 1_000_001, "1 MB"),
        ("".join(" " * depth + "- MG\n" for depth in range(0, 80, 2)), "32 levels"),
    ],
    ids=lambda value: value[:12],
)
def test_a_text_past_a_limit_is_refused_by_name(text, limit):
    with pytest.raises(FileError, match=limit) as refusal:
        checked(text)
    assert codes(refusal.value.problems) == ["too-large"]


def test_a_list_is_written_short():
    report = report_of("""
        catalog = "army-men-combat"
        name = "Green Company"
        player = "Kovács Őrs"
        limit = 300
        language = "hu"
        units = [
          { unit = "veterans", size = 10, name = "Első raj", options = ["bayonets", "grenades"] },
          { unit = "machine-gunner", count = 2, notes = "A dombon" },
        ]
    """)
    assert write_text(report).split("\n") == [
        "Army Men Combat, 300 pont",
        "Lista: Green Company",
        "Játékos: Kovács Őrs",
        "Nyelv: hu",
        "",
        'Veterán (10) "Első raj": Bajonett, Kézigránát [95 pont]',
        "2x Géppuskás [20 pont]",
        '  Megjegyzés: "A dombon"',
        "",
        "Összesen: 115 pont",
        "",
    ]


@pytest.mark.parametrize(
    "unit",
    [
        '{ unit = "jeeps" }',
        '{ unit = "veterans", cost = 80 }',
        '{ unit = "veterans", size = 5, options = [{ option = "bayonets", count = 5 }] }',
    ],
)
def test_writing_does_not_mend_what_only_a_text_may_say(unit):
    report = report_of(f'catalog = "army-men-combat"\nlimit = 300\nunits = [{unit}]')
    assert codes(checked(write_text(report)).problems) == codes(report.problems) != []


@pytest.mark.parametrize("game", LISTS)
def test_a_blank_list_can_be_filled_in_and_sent_back_with_its_prices(game):
    catalog = load_catalog(game)
    for language in catalog.languages:
        blank = blank_list(catalog, 150, language)
        assert codes(checked(blank, game, None).problems) == ["empty-list"]
        unit = "Commander" if game == "battlesystem" else "Sniper"
        filled = blank.replace(": \n", ": Aino\n", 1).replace("\n\n\n", f"\n\n{unit}\n")
        roster = read_text("".join(f"> {line}\n" for line in filled.split("\n")), "reply.txt")
        assert (roster.catalog, roster.limit, roster.player) == (game, 150, "Aino")
        assert (len(roster.units), roster.unread, roster.skipped) == (1, (), ())


def test_a_blank_list_has_the_prices_and_leaves_out_what_is_banned():
    catalog = catalog_of('extends = "army-men-combat"\nban = ["bomber", "c4"]\nunits.jeep.cost = 45')
    blank = blank_list(catalog, 300, None)
    assert "// Veterans (5) [40], (10) [80]\n//   + Bayonets [+10], Grenades [+5], Flamethrower" in blank
    assert "// Jeep [45]\n" in blank
    assert "Bomber" not in blank


@pytest.mark.parametrize(
    "text", re.findall(r"```text\n(.*?)```", (ROOT / "docs/text-lists.md").read_text("utf-8"), re.S)
)
def test_the_examples_in_the_docs_are_faultless(text):
    roster = read_text(text, "list.txt")
    assert check(roster, load_catalog(roster.catalog)).problems == []


def test_the_blank_list_prices_an_option_by_what_it_adds_and_still_reads_the_price_list_of_version_1():
    catalog = catalog_of("""
        units.squad = { cost = 50, options = ["weapon"] }
        choices.weapon = { options = ["rifle", "laser"], min = 1, default = "rifle" }
        options = { rifle.cost = 5, laser.cost = 12 }
    """)
    assert "// Squad [55]\n//   + Rifle / Laser [+7]\n" in blank_list(catalog)
    old = """Squad: Laser
        // Type your units above, one a line. Leave the lines that
        // start with // as they are, or delete them.
        // Example: 2x Squad: Rifle
        //
        // Squad [55]
        //   + Rifle [+5] / Laser [+12]
    """
    assert (checked(old, catalog).total, checked(old, catalog).problems) == (62, [])
    assert codes(checked(old.replace("[55]", "[2]"), catalog).problems) == ["unread-line"]


def test_a_name_that_several_entries_share_means_the_one_on_offer_or_the_one_that_the_price_fits():
    catalog = catalog_of("""
        units.frog-king.cost = 30
        units.frog-spears = { name = "Spears", cost = 10, when = "list.has('frog-king')" }
        units.newt-spears = { name = "Spears", cost = 12, when = "not list.has('frog-king')" }
        units.short-bows = { name = "Bows", cost = 15, options = ["poison"] }
        units.long-bows = { name = "Bows", cost = 20 }
        options.poison = {}
    """)
    assert army(checked("Spears\nFrog king", catalog).units) == "frog-spears frog-king"
    assert army(checked("Frog king\nSpears", catalog).units) == "frog-king frog-spears"
    assert (
        army(checked("Spears\n2x Bows [40]\nBows: poison", catalog).units)
        == "newt-spears 2*long-bows short-bows{poison}"
    )
    for unclear in ("Bows", "Bows [17]"):
        (problem,) = checked(unclear, catalog).problems
        assert problem.code == "unread-line" and "short-bows" in problem.help and "long-bows" in problem.help


def test_a_price_that_fits_both_a_count_and_a_size_is_a_question():
    catalog = catalog_of('units.spawn = { size = { min = 1, max = 3, default = 1 }, cost = "30 * size" }')
    assert codes(checked("3x Spawn (90 pts)", catalog).problems) == ["invalid-size"]
    report = checked("3x Spawn", catalog)
    assert army(report.units) == army(checked(write_text(report), catalog).units) == "3*spawn"


@pytest.mark.parametrize("text", ["1. Jeep\n3. Sniper", "4) Sniper", "Sniper #3", "Jeep\nTotal: 40, 200 left"])
def test_a_number_that_is_out_of_place_is_a_warning(text):
    assert [problem.severity for problem in checked(text).problems] == ["warning"]


@pytest.mark.parametrize(
    ("text", "needs_look"),
    [
        ("Hi Anna,\nhere is my list for Saturday.\n\nJeep\n\nThanks,\nBen Ó Dea\n\nSent from my iPhone", []),
        ("Szia!\n\nDzsip\n\nKöszönettel:\nKovács Őrs", []),
        ("Jeep\n\n-- \nAda Quill\nada@example.com\nTel 555 0134", ["Tel 555 0134"]),
        ("Green Company\n\nJeep\n\nChopper", ["Green Company", "Chopper"]),
        ("Jeep\n\nThanks, and add the big one", ["Thanks, and add the big one"]),
        ("Jeep\n\nSorry, drop that", ["Sorry, drop that"]),
    ],
)
def test_only_greetings_thanks_and_signatures_are_marked_as_courtesy(text, needs_look):
    report = checked(text)
    assert set(codes(report.problems)) == {"skipped-line"}
    others = [problem for problem in report.problems if problem.subject != "courtesy"]
    assert [text.split("\n")[problem.line - 1] for problem in others] == needs_look


def test_a_line_by_itself_is_courtesy_only_with_no_number_and_no_likeness_to_a_unit():
    catalog = load_catalog("army-men-combat")
    assert all(is_courtesy(line, catalog) for line in ("Hi Anna!", "Best regards", "Ben Quill", "Kiitos, Aino"))
    assert not any(is_courtesy(line, catalog) for line in ("Thanks x2", "Hi, Snipr", "use my old list", "Ben 555"))


def test_problems_and_readings_are_whole_messages():
    text = "Hi!\nAMC, 300 pts\nPlayer: Ben\nJeep\n - mg\n20 riflemen\n~~Sniper~~\nJeep, Truck\nTotal: 180"
    with marked_language() as language:
        catalog = load_catalog("army-men-combat")
        report = check(read_text(text, "list.txt"), catalog, language=language)
        said = [text for problem in report.problems for text in (problem.message, problem.help) if text]
        said += [reading.meaning for reading in readings(report) if reading.kind != "unit"]
        assert len(said) == 15 and all(text.startswith("⟦") for text in said)


def test_a_price_shows_that_a_number_before_the_name_is_the_size():
    catalog = catalog_of('units.drones = { size = { min = 1, max = 3, default = 1 }, cost = "20 + 10 * size" }')
    assert (
        army(checked("3x Drones (50 pts)\n3x Drones (90 pts)\n3x Drones", catalog).units)
        == "drones(3) 3*drones 3*drones"
    )


@pytest.mark.parametrize(
    ("text", "is_doubtful"),
    [
        ("Snipers", True),
        ("Riflemen (5) with flamethrowers", True),
        ("Snipers [10 pts]", False),
        ("Snipers\nTotal: 10", False),
        ("2 jeeps with machine guns", False),
        ("Riflemen (5) with bayonets", False),
    ],
)
def test_a_plural_that_is_read_as_one_is_a_warning_unless_a_number_confirms_it(text, is_doubtful):
    assert codes(checked(text).problems) == ["skipped-line"] * is_doubtful


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("[spoiler=Bomber][/spoiler]", ["skipped-line"]),
        ('[spoiler="2x Jeep"][/spoiler]', ["skipped-line"]),
        ("Player: Light tank", ["unread-line"]),
        ("Player: Ben and a sniper", ["unread-line"]),
        ("Player: Ben Sniper Bomber", ["unread-line"]),
        ("[spoiler=Jeep rush, 300 points][/spoiler]", []),
        ("Player: Sniper Joe", []),
        ("Player: Ben and Anna", []),
        ("Total", []),
    ],
)
def test_no_unit_hides_in_a_caption_or_a_players_name(line, found):
    report = checked(f"Jeep\n{line}")
    assert (army(report.units), codes(report.problems)) == ("jeep", found)
