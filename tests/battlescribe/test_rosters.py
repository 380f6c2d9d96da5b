"""Reading and writing saved rosters. Only their structure is believed."""

from email.message import EmailMessage

import pytest

from listbuilder import FileError, check, export, read_list
from listbuilder.formats.battlescribe.reader import read_roster
from tests.battlescribe import builder as b
from tests.battlescribe.builder import force, pick
from tests.battlescribe.support import FEN_WARS, LEVY, MOB, REEVE, WARBAND, checked, load
from tests.support import codes

ROSTER = FEN_WARS.roster(WARBAND, b.cost_limit(100))
XML = b.as_xml(ROSTER)
FORMS = {
    "army.ros": XML,
    "army.rosz": b.zipped({"army.ros": XML}),
    "army.json": b.as_json(ROSTER),
    "wide.ros": XML.decode().replace("utf-8", "utf-16").encode("utf-16"),
    "unzipped.rosz": XML,
    "zipped.ros": b.zipped({"army.ros": XML, "__MACOSX/._army.ros": b"\0"}),
}


@pytest.fixture
def game(tmp_path):
    return load(tmp_path / "data")


def warband(reeve):
    return force("Warband", "Reed Wardens", reeve, LEVY)


@pytest.mark.parametrize("name", FORMS)
def test_each_form_gives_the_same_army(tmp_path, game, name):
    (tmp_path / name).write_bytes(FORMS[name])
    report = check(read_list(tmp_path / name, game), game)
    assert (report.total, report.limit, report.problems) == (94, 100, [])
    assert report.fingerprint == checked(game, WARBAND, b.cost_limit(100)).fingerprint


@pytest.mark.parametrize("name", ["army.ros", "army.rosz", "army.json"])
def test_a_roster_is_found_in_a_zip_and_in_mail(tmp_path, game, run, name):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "Ann <ann@example.org>", "My list"
    mail.set_content("Hello")
    mail.add_attachment(FORMS[name], "application", "octet-stream", filename=name)
    (tmp_path / "ann.eml").write_bytes(bytes(mail))
    (tmp_path / "lists.zip").write_bytes(b.zipped({name: FORMS[name]}))
    for container in ("ann.eml", "lists.zip"):
        result = run("check", container, "--catalog", "./data")
        assert (result.status, "94" in result.out) == (0, True), result


def test_a_roster_finds_its_installed_game_by_id_or_says_what_to_get(tmp_path, game, run):
    (tmp_path / "army.ros").write_bytes(XML)
    result = run("check", "army.ros")
    assert result.status == 2 and "needs the data for Fen Wars" in result.out + result.err
    assert run("catalog", "add", "./data").status == 0
    assert run("check", "army.ros").status == 0


def test_a_stored_price_is_never_believed(game):
    cheap = pick("Reeve", "Spear", b.cost(5), b.cost(1, "favour"))
    report = checked(game, force("Patrol", "Reed Wardens", cheap), b.cost(5), b.cost_limit(10))
    assert (report.total, sorted(codes(report.problems))) == (50, ["over-limit", "price-mismatch"])
    assert "Reeve is stated as 5, but comes to 50 pts" in [problem.message for problem in report.problems]


def test_a_wrong_total_is_told(game):
    assert [one.message for one in checked(game, WARBAND, b.cost(90)).problems] == [
        "the list is stated as 90, but comes to 94 pts"
    ]


def test_stored_fractions_are_compared_with_a_tolerance(nr):
    trial = nr(b.unit("Squad", b.cost(10), b.modifier("divide", "pts", 3)))
    assert [trial.codes(pick("Squad", b.cost(stored))) for stored in (3.3333333, 3.5)] == [[], ["price-mismatch"]]


@pytest.mark.parametrize(
    ("reeve", "words"),
    [
        (pick("Reeve", "Spear", name="Hag"), '"Hag" is Reeve'),
        (pick("Reeve", "Spear", b.profile("Reeve", "Model", {"Move": "9", "Skill": "3+", "Wounds": "3"})), "profile"),
    ],
)
def test_a_stored_name_or_profile_is_never_believed(game, reeve, words):
    report = checked(game, warband(reeve))
    assert (report.verdict, codes(report.problems), words in report.problems[0].message) == (
        "legal",
        ["stored-text"],
        True,
    )
    assert (report.units[0].kind, report.units[0].profiles[0].stats["move"]) == ("Reeve", "5")


def test_a_stored_category_or_type_fills_no_slot(game):
    posing = pick("Reeve", "Spear", b.part("categories", entryId="troops", name="Troops", primary=True), type="unit")
    assert codes(checked(game, force("Warband", "Reed Wardens", posing)).problems) == ["too-few-units"]


@pytest.mark.parametrize(
    ("army", "code"),
    [
        (warband(pick("Reeve", "Spear", entryId="gone")), "unknown-unit"),
        (force("Warband", "Reed Wardens", REEVE, LEVY, entryId="gone"), "unknown-force"),
    ],
)
def test_a_stored_name_never_stands_in_for_an_id_that_the_data_lacks(game, army, code):
    assert codes(checked(game, army).problems) == [code]


def test_another_revision_is_told(game):
    report = checked(game, force("Warband", "Reed Wardens", REEVE, LEVY, catalogueRevision=2), gameSystemRevision=7)
    assert (report.verdict, codes(report.problems)) == ("legal", ["other-revision"] * 2)
    assert "revision 2 of Reed Wardens, and is checked with revision 3" in report.problems[1].message


def test_a_problem_points_at_the_selections_line(game):
    content = b.as_xml(FEN_WARS.roster(warband(pick("Reeve", "Spear", pick("Lance", id="here")))))
    (problem,) = check(read_roster(content, "army.ros", game), game).problems
    assert b'id="here"' in content.splitlines()[problem.line - 1]


def test_new_recruits_xml_is_read_by_its_rules(bs):
    trial = bs(b.unit("Squad", b.modifier("increment", "pts", 5), b.modifier("set", "pts", 2)))
    content = b.as_xml(trial.data.roster(force("Host", "Folk", "Squad"), generatedBy="https://newrecruit.eu"))
    assert check(read_roster(content, "army.ros", trial.game), trial.game).total == 7


def nested(depth):
    return XML.replace(
        b"<selections>", b"<selections>" + b"<selection><selections>" * depth + b"</selections></selection>" * depth, 1
    )


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (XML[:-20], "damaged-file"),
        (XML.replace(b"?>", b'?><!DOCTYPE roster [<!ENTITY a "b">]>', 1), "damaged-file"),
        (b.zipped({"a.ros": XML, "b.ros": XML}), "damaged-file"),
        (XML.replace(b'"2.03"', b'"2.00"'), "unknown-format"),
        (FEN_WARS.files()["Fen Wars.gst"], "unknown-format"),
        (b'{"army": []}', "unknown-format"),
        (XML.replace(b'"fen-wars"', b'"other"'), "wrong-catalog"),
        (nested(2000), "too-large"),
        (XML.replace(b"<forces>", b'<a b="" c=""/>' * 400_000 + b"<forces>", 1), "too-large"),
        (XML.replace(b"<selections>", b"<selections>" + b"<selection/>" * 1001, 1), "too-large"),
        (b.zipped({"a.ros": XML + b" " * 20_000_000}), "too-large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused(game, content, code):
    with pytest.raises(FileError) as caught:
        read_roster(content, "army.ros", game)
    assert codes(caught.value.problems) == [code]


GUARDS = (
    pick("Guard", pick("Dart", count=2), count=5),
    pick("Guard", customName="Tom <& Co>", customNotes="Late\nagain"),
)
ARMIES = [
    [WARBAND, b.cost_limit(100), b.cost_limit(3, "favour")],
    [WARBAND, WARBAND, b.cost_limit(0)],
    [force("Warband", "Reed Wardens", pick("Reeve", "Axe", "Pony", "Lance", count=2), pick("Ferry", "Horn"))],
    [
        force(
            "Warband",
            "Reed Wardens",
            REEVE,
            pick("Levy", pick("Sergeant", "Bow"), *GUARDS),
            force("Allies", "Bog Raiders", MOB, customName="Guests"),
        )
    ],
]


@pytest.mark.parametrize("suffix", [".rosz", ".toml"])
@pytest.mark.parametrize("stored", [{}, {"generatedBy": "New Recruit"}])
@pytest.mark.parametrize("army", ARMIES)
def test_an_export_reads_back_as_the_same_army(tmp_path, game, army, stored, suffix):
    report = checked(game, *army, **stored)
    export(report, tmp_path / f"again{suffix}")
    again = check(read_list(tmp_path / f"again{suffix}", game), game)
    assert (again.fingerprint, again.totals, again.roster.builder) == (
        report.fingerprint,
        report.totals,
        report.roster.builder,
    )
    assert [one.message for one in again.problems] == [
        one.message for one in report.problems if one.code != "unchecked-restriction"
    ]

    def words(one):
        return [(node.selection.name, node.selection.notes) for node in one.root.walk() if node.selection.name]

    assert words(again) == words(report)


def test_a_list_with_something_unknown_is_not_exported_as_a_roster(tmp_path, game):
    with pytest.raises(FileError, match="would lose"):
        export(checked(game, warband(pick("Reeve", entryId="gone"))), tmp_path / "again.rosz")


@pytest.mark.parametrize("content", [XML[:-20], XML.replace(b"\n", b"\r")[:-20], FORMS["wide.ros"][:-40], b"<"])
def test_the_command_shows_where_a_roster_is_damaged(tmp_path, game, run, content):
    (tmp_path / "army.ros").write_bytes(content)
    result = run("check", "army.ros", "--catalog", "./data")
    assert (result.status, "cut short on line" in result.out + result.err) == (2, True)


def test_very_many_copies_are_judged_or_refused_without_comparing_each_pair(game):
    for faction, name, code in (("Reed Wardens", "Ferry", "too-few-options"), ("Bog Raiders", "Hag", "too-large")):
        assert codes(checked(game, force("Patrol", faction, pick(name, count=4000))).problems) == [code]
