"""Finding and reading a game's files, as users really have them."""

import pytest

from listbuilder import FileError, check, limits, load_catalog
from tests.battlescribe import builder as b
from tests.battlescribe.support import FEN_WARS, MOB, WARBAND, checked, load, read
from tests.support import report_of

RAIDERS = b.force("Patrol", "Bog Raiders", MOB)


def written(folder, **changes):
    """Writes the game. Each keyword is the first word of a file's name, with a function that changes its bytes."""
    folder.mkdir(exist_ok=True)
    for name, content in FEN_WARS.files().items():
        key = {"Fen Wars.gst": "system", "Fen Armoury.cat": "library"}.get(name, name.split()[0].lower())
        if (content := changes.get(key, bytes)(content)) is not None:
            (folder / name).write_bytes(content)
    return folder


def refusal(action, *arguments):
    with pytest.raises(FileError) as caught:
        action(*arguments)
    return caught.value.problems[0]


def assert_works(game):
    report = checked(game, WARBAND)
    assert (report.total, report.problems, report.units[0].category.name) == (94, [], "Leader")


@pytest.mark.parametrize("form", ["xml", "zipped", "json"])
@pytest.mark.parametrize("packing", ["folder", "nested", "download", "system", "catalogue"])
def test_each_form_is_read_from_a_folder_a_download_or_beside_one_file(tmp_path, form, packing):
    files = FEN_WARS.files(form)
    folder = FEN_WARS.write(tmp_path / "data/fen-main", form)
    clutter = {"README.md": b"# Fen", "package.json": b"{}", ".github/x.json": b"{", "__MACOSX/._a.cat": b"\0\5"}
    (tmp_path / "fen.zip").write_bytes(b.zipped({f"fen-main/{name}": one for name, one in (files | clutter).items()}))
    system, *_, catalogue = files
    paths = {"folder": folder, "nested": folder.parent, "download": tmp_path / "fen.zip"}
    assert_works(load_catalog((paths | {"system": folder / system, "catalogue": folder / catalogue})[packing]))


def as_utf16(content):
    return content.decode().replace("utf-8", "utf-16").encode("utf-16")


@pytest.mark.parametrize(
    "change",
    [
        as_utf16,
        lambda content: b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n"),
        lambda content: content.replace(b'"2.03"', b'"2.02"'),
        lambda content: content.replace(b" xmlns=", b" xmlns:unused="),
        lambda content: content.replace(b'"', b"'"),
        lambda content: content + b"<!-- <categoryEntries> and <costTypes> -->",
    ],
)
def test_files_as_editors_save_them(tmp_path, change):
    assert_works(load_catalog(written(tmp_path, system=change, library=change, reed=change)))


def test_an_extension_is_seen_in_utf16(tmp_path):
    def extended(content):
        changes = '<modifier type="multiply" field="pts" value="2"/><modifier type="set" field="pts" value="10"/>'
        return as_utf16(content.replace(b'type="model">', f'type="model"><modifiers>{changes}</modifiers>'.encode(), 1))

    assert checked(load_catalog(written(tmp_path, reed=extended)), WARBAND).units[0].cost["pts"] == 20


def test_files_are_found_by_id_and_the_highest_revision_wins(tmp_path):
    folder = written(tmp_path)
    current = (folder / "Reed Wardens.cat").read_bytes()
    (folder / "Reed Wardens.cat").write_bytes(
        current.replace(b'revision="3"', b'revision="2"').replace(b'"50"', b'"1"')
    )
    (folder / "A copy.cat").write_bytes(current)
    (folder / "Stranger.cat").write_bytes(b.as_xml(b.catalogue("Stranger", gameSystemId="other")))
    assert_works(game := load_catalog(folder))
    assert list(game.factions) == ["Bog Raiders", "Reed Wardens"]


def test_a_folder_must_hold_one_game(tmp_path):
    assert "no game system" in refusal(load_catalog, written(tmp_path, system=lambda _: None)).message
    b.Data(b.system("Other")).write(written(tmp_path))
    several = refusal(load_catalog, tmp_path)
    assert "Fen Wars and Other" in several.message and '"Fen Wars.gst" or "Other.gst"' in several.help
    assert_works(load_catalog(tmp_path / "Fen Wars.gst"))


def test_a_missing_catalogue_is_named(tmp_path):
    report = checked(load_catalog(written(tmp_path / "a", library=lambda _: None)), RAIDERS)
    assert [(one.code, "Fen Armoury" in one.message) for one in report.problems] == [("missing-catalogue", True)]
    problem = refusal(read, load_catalog(written(tmp_path / "b", bog=lambda _: None)), RAIDERS)
    assert (problem.code, "Bog Raiders" in problem.message) == ("missing-catalogue", True)


def test_a_library_is_no_faction(tmp_path):
    assert "is a library" in refusal(read, load(tmp_path), b.force("Patrol", "Fen Armoury", "Ferry")).message


BOMB = b'<!DOCTYPE a [<!ENTITY a "aaaaaaaa"><!ENTITY b "&a;&a;&a;&a;">]>'
FAULTS = {
    "2.01": lambda content: content.replace(b'"2.03"', b'"2.01"'),
    "cut short on line": lambda content: content[:-60],
    "line 1": lambda content: b"",
    "entities": lambda content: content.replace(b"?>", b"?>" + BOMB, 1),
    "XML entities": lambda content: as_utf16(content.replace(b"?>", b"?>" + BOMB, 1)),
    "damaged": lambda content: b.zipped({"a.cat": content})[:-30],
    "encoding": lambda content: content.replace(b"utf-8", b"klingon"),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_faulty_system_is_refused_with_the_cause(tmp_path, cause):
    problem = refusal(load_catalog, written(tmp_path, system=FAULTS[cause]))
    assert (cause in problem.message, problem.source.name.endswith("Fen Wars.gst")) == (True, True)


@pytest.mark.parametrize("cause", FAULTS)
def test_a_faulty_catalogue_stops_only_the_lists_that_need_it(tmp_path, cause):
    def with_definitions(content):
        own = b'<costTypes><costType id="ale" name="Ale"/></costTypes><forceEntries><forceEntry id="x"/></forceEntries>'
        return FAULTS[cause](content.replace(b"<catalogueLinks>", own + b"<categoryEntries/><catalogueLinks>"))

    assert_works(game := load_catalog(written(tmp_path, bog=with_definitions)))
    problem = refusal(read, game, RAIDERS)
    assert cause in f"{problem.message} {problem.help}"


def test_a_saved_list_whose_catalogue_is_damaged_is_illegal(tmp_path):
    roster = read(load(tmp_path / "whole"), RAIDERS)
    report = check(roster, load_catalog(written(tmp_path / "cut", bog=FAULTS["cut short on line"])))
    assert [problem.code for problem in report.problems] == ["damaged-file"]


@pytest.mark.parametrize("content", [b'{"gameSystem": {', b"[" * 100_000, b'{"gameSystem": "\xff"}'])
def test_damaged_json_is_refused(tmp_path, content):
    (tmp_path / "game.json").write_bytes(content)
    assert refusal(load_catalog, tmp_path / "game.json").code == "damaged-file"


@pytest.mark.parametrize(
    ("limit", "value"), [("DATA_BYTES", 20_000), ("DATA_FILE_BYTES", 5_000), ("DATA_FILES", 3), ("DATA_ELEMENTS", 400)]
)
@pytest.mark.parametrize("is_download", [False, True])
def test_past_each_limit_the_data_is_refused_before_it_is_parsed(tmp_path, monkeypatch, limit, value, is_download):
    (tmp_path / "fen.zip").write_bytes(b.zipped(FEN_WARS.files()))
    monkeypatch.setattr(limits, limit, value)
    monkeypatch.delattr("xml.etree.ElementTree.fromstring")
    assert (
        refusal(load_catalog, tmp_path / "fen.zip" if is_download else written(tmp_path / "data")).code == "too-large"
    )


def test_groups_that_multiply_without_end_are_refused(bs):
    levels = [b.group(f"G{n}", *(b.group_link(f"G{n + 1}", id=f"{side}{n}") for side in "ab")) for n in range(25)]
    trial = bs(b.shared(*levels), b.unit("Squad", b.group_link("G0")))
    report = report_of('[[forces]]\nforce = "Host"\n[[units]]\nunit = "Squad"', trial.game)
    assert [problem.code for problem in report.problems] == ["too-large"]


def event_report(tmp_path, run, rules):
    FEN_WARS.write(tmp_path / "data")
    (tmp_path / "army.ros").write_bytes(b.as_xml(FEN_WARS.roster(WARBAND, b.cost_limit(500))))
    (tmp_path / "event.toml").write_text(f'name = "Cup"\ncatalog = "./data"\n{rules}')
    return run("check", "--event", "event.toml", "army.ros")


@pytest.mark.parametrize(
    ("rules", "status", "words"),
    [
        ("limit = 94", 0, "94"),
        ("limit = 93", 1, "1 over the limit of 93"),
        ('limit = 100\nban = ["Hag", "horn"]', 0, "94"),
        ('limit = 100\nban = ["reeve"]', 1, "Reeve is banned"),
        ('limit = 100\nban = ["Spear"]', 1, "Spear is banned"),
        ('limit = 100\nban = ["Leader"]', 1, "Reeve is banned, as Leader"),
        ('limit = 100\nban = ["Arms"]', 1, "Spear is banned, as Arms"),
        ('limit = 100\nban = ["Warband"]', 1, "Warband is banned"),
        ('limit = 100\nban = ["Reed Wardens"]', 1, "banned, as Reed Wardens"),
        ('limit = 100\nban = ["Reve"]', 2, '"Reeve"'),
        ("limit = 100\n[units.reeve]\ncost = 1", 2, "a limit and bans"),
    ],
)
def test_an_event_sets_a_limit_and_bans(tmp_path, run, rules, status, words):
    result = event_report(tmp_path, run, rules)
    assert (result.status, words in result.out + result.err) == (status, True), result


def test_modifiers_nested_without_end_are_refused(tmp_path):
    groups = b"<modifierGroups><modifierGroup>" * 3000 + b"</modifierGroup></modifierGroups>" * 3000
    end = b"</selectionEntry>"
    game = load_catalog(written(tmp_path, reed=lambda content: content.replace(end, groups + end)))
    assert [problem.code for problem in checked(game, WARBAND).problems] == ["too-large"]
