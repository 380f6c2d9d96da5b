"""A list that is exported under `--catalog PATH` opens again under the same rules, without that flag."""

import shutil
import zipfile
from pathlib import Path

import pytest

from listbuilder import check, export, load_catalog, read_list
from listbuilder.catalog.finding import user_folder
from listbuilder.intake.check_settings import CheckSettings
from listbuilder.storage.sources import open_document

NAMES = ["", 'catalog = "club"', 'catalog = "army-men-combat"', 'catalog = "gone/old.toml"']


def write_list(named):
    Path("rules").mkdir()
    Path("rules/catalog.toml").write_text('id = "club"\nextends = "army-men-combat"\nunits.jeep.cost = 7')
    Path("mine.toml").write_text(f'{named}\nlimit = 150\nunits = [{{ unit = "jeep" }}]')


def reopened(run, monkeypatch, path):
    path = Path(path).resolve()
    Path("elsewhere/deep").mkdir(parents=True, exist_ok=True)
    monkeypatch.chdir("elsewhere/deep")
    [checked] = run("check", path, "--format", "json").json["lists"]
    return checked["catalog"], checked["totals"], [problem["code"] for problem in checked["problems"]]


@pytest.mark.parametrize("named", NAMES)
@pytest.mark.parametrize("suffix", ["toml", "pdf", "html"])
def test_a_file_that_can_hold_a_path_opens_from_any_folder(run, monkeypatch, named, suffix):
    write_list(named)
    result = run("export", "mine.toml", "--catalog", "rules", "--cards", "none", "-o", f"sent/out.{suffix}")
    assert (result.status, result.err) == (0, "")
    assert reopened(run, monkeypatch, f"sent/out.{suffix}") == ("club", {"points": 7}, [])


@pytest.mark.parametrize("named", NAMES)
def test_a_text_says_to_install_the_catalog_and_then_opens(run, monkeypatch, named):
    write_list(named)
    assert 'listbuilder catalog add "rules' in run("export", "mine.toml", "--catalog", "rules", "-o", "out.txt").err
    assert run("check", "out.txt").status == 2
    shutil.copytree("rules", user_folder() / "club")
    assert run("export", "mine.toml", "--catalog", "rules", "-o", "again.txt").err == ""
    assert reopened(run, monkeypatch, "out.txt") == ("club", {"points": 7}, [])


def test_an_installed_catalog_is_named_by_its_id_so_that_the_file_can_be_sent_on(run):
    write_list('catalog = "army-men-combat"')
    shutil.copytree("rules", user_folder() / "club")
    run("export", "mine.toml", "--catalog", "club", "-o", "out.toml")
    assert read_list("out.toml").catalog == "club"


def test_the_python_function_does_the_same(run, monkeypatch):
    write_list("")
    report = check(read_list("mine.toml"), load_catalog("rules"))
    assert export(report, "sent/out.pdf", cards="none") == export(report, "sent/out.pdf", cards="none")
    assert reopened(run, monkeypatch, export(report, "sent/out.toml")) == ("club", {"points": 7}, [])


def test_a_list_for_another_game_keeps_its_game(run):
    write_list('catalog = "battlesystem"')
    run("export", "mine.toml", "--catalog", "rules", "-o", "out.toml")
    assert read_list("out.toml").catalog == "battlesystem"


@pytest.mark.parametrize("suffix", ["toml", "pdf"])
def test_an_event_does_not_follow_the_path(run, suffix):
    write_list("")
    run("export", "mine.toml", "--catalog", "rules", "--cards", "none", "-o", f"out.{suffix}")
    Path("event.toml").write_text('catalog = "army-men-combat"\nlimit = 150')
    [checked] = run("check", f"out.{suffix}", "--event", "event.toml", "--format", "json").json["lists"]
    assert (checked["catalog"], checked["totals"]) == ("army-men-combat", {"points": 40})


def test_a_pdf_in_a_zip_does_not_lead_to_the_path(run):
    write_list("")
    run("export", "mine.toml", "--catalog", "rules", "--cards", "none", "-o", "out.pdf")
    with zipfile.ZipFile("sent.zip", "w") as archive:
        archive.write("out.pdf")
    [checked] = run("check", "sent.zip", "--format", "json").json["lists"]
    assert [problem["code"] for problem in checked["problems"]] == ["unknown-catalog"]


def test_a_pdf_can_be_converted_and_edited_but_is_never_saved_over(run):
    write_list("")
    run("export", "mine.toml", "--catalog", "rules", "--cards", "none", "-o", "sent/out.pdf")
    assert run("export", "sent/out.pdf", "-o", "back.toml").status == run("check", "back.toml").status == 0
    document = open_document(Path("sent/out.pdf"), CheckSettings())
    assert (document.report.total, document.file.path) == (7, None)
