import shutil
from pathlib import Path

import pytest

from listbuilder import load_catalog
from tests.printing.helpers import GREEN, TAN, example, page_texts
from tests.support import ROOT

GAMES = sorted(path.parent.name for path in ROOT.glob("catalogs/*/catalog.toml"))


def test_export_writes_a_pdf_that_check_reads_again(run):
    assert run("export", GREEN)[:2] == (0, f"wrote {Path('exports/green-company.pdf')}\n")
    [checked] = run("check", "exports/green-company.pdf", "--format", "json").json["lists"]
    assert (checked["verdict"], checked["fingerprint"]) == ("legal", example().fingerprint)


def test_several_lists_go_into_one_pdf_in_a_folder(run):
    result = run("export", GREEN, TAN, "-o", "club/", "--cards", "none", "--format", "json")
    assert Path(result.json["file"]) == Path("club/green-company+tan-patrol.pdf")
    checked = run("check", result.json["file"], "--format", "json").json["lists"]
    assert [each["name"] for each in checked] == ["Green Company", "Tan Patrol"]


def test_an_illegal_list_is_printed_with_a_warning(run):
    result = run("export", GREEN, "--limit", 150, "--lang", "hu", "-o", "green.MD")
    assert (result.status, "listbuilder check" in result.err) == (0, True)
    assert "SZABÁLYTALAN" in Path("green.MD").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["green.toml", "other.toml", "other.txt"])
def test_a_list_is_replaced_only_by_force(run, name):
    shutil.copy(GREEN, "green.toml")
    shutil.copy(GREEN, name)
    result = run("export", "green.toml", "-o", name)
    assert (result.status, Path(name).read_bytes()) == (2, GREEN.read_bytes())
    assert run("export", "green.toml", "-o", name, "--force").status == 0
    assert Path(name).read_bytes() != GREEN.read_bytes()
    assert example(name).fingerprint == example().fingerprint


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.toml", "lost.toml"], "lost.toml"),
        (["--lang", "Hungarian"], "a short code"),
        (["-o", "green.docx"], "end it with .pdf, .html, .md, .txt, .toml or .rosz"),
        ([TAN, "-o", "both.txt"], "holds one list, not 2"),
        ([f"--without={part}" for part in ("roster", "cards", "reference", "rules", "rulings")], "no section is left"),
    ],
)
def test_a_wrong_call_says_why_and_writes_nothing(run, tmp_path, arguments, message):
    result = run("export", GREEN, *arguments)
    assert (result.status, result.out, list(tmp_path.iterdir())) == (2, "", [])
    assert message in result.err


def test_a_list_that_moves_still_finds_its_catalog(run):
    Path("club.toml").write_text('id = "club"\nextends = "army-men-combat"')
    Path("mine.toml").write_text('catalog = "club.toml"\nlimit = 150\nunits = [{ unit = "sniper" }]')
    assert run("export", "mine.toml", "-o", "sent/mine.toml").status == 0
    assert run("check", "sent/mine.toml").status == 0


@pytest.mark.parametrize("game", GAMES)
def test_cards_prints_every_unit_and_the_reference_sheet(run, game):
    assert run("cards", game).status == 0
    text = " ".join(page_texts(f"exports/{game}-cards.pdf"))
    catalog = load_catalog(game)
    explained = {id for table in catalog.tables.values() for id in table.explains}
    rules = (rule for rule in catalog.rules.values() if rule.id not in explained)
    printed = [*catalog.units.values(), *rules, *(t for t in catalog.tables.values() if t.is_printed)]
    assert [item.id for item in printed if item.name not in text] == []


@pytest.mark.parametrize("game", GAMES)
def test_each_games_sample_is_up_to_date(game):
    sample = ROOT / f"exports/sample-{game}.pdf"
    report = example(sample)
    advice = "print it again with: make samples"
    assert (report.catalog.id, report.verdict) == (game, "legal")
    assert f"{report.fingerprint} · {report.catalog.name} {report.catalog.version}" in page_texts(sample)[0], advice


BRIEF = ("--cards=none", "--without=reference", "--without=rules", "--without=rulings")


def copied(source, name):
    Path(name).parent.mkdir(exist_ok=True)
    return shutil.copy(source, name)


def test_a_pdf_is_replaced_unless_it_may_be_a_lists_only_copy(run):
    green, tan = copied(GREEN, "green.toml"), copied(TAN, "tan.toml")
    assert [run("export", path, "-o", "out.pdf", *BRIEF).status for path in (green, green, tan)] == [0, 0, 0]
    Path(tan).unlink()
    for command in (("export", green, *BRIEF), ("cards", "army-men-combat"), ("fix", green)):
        result = run(*command, "-o", "out.pdf")
        assert (result.status, "only copy" in result.err) == (2, True)
    assert example("out.pdf").roster.name == "Tan Patrol"
    assert run("export", TAN, "-o", "out.pdf", *BRIEF).status == 0  # The very same list, from elsewhere.
    assert run("export", green, "-o", "out.pdf", "--force", *BRIEF).status == 0


def test_lists_with_one_file_name_keep_a_pdf_each_through_their_changes(run):
    mine, theirs = copied(GREEN, "mine/list.toml"), copied(TAN, "theirs/list.toml")

    def export(path):
        return Path(run("export", path, "--format=json", *BRIEF).json["file"]).name

    assert [export(mine), export(theirs)] == ["list.pdf", "list-2.pdf"]
    for path in (mine, theirs):
        Path(path).write_text(Path(path).read_text("utf-8").replace('name = "', 'name = "New '), "utf-8")
    assert [export(theirs), export(mine)] == ["list-2.pdf", "list.pdf"]


@pytest.mark.parametrize("name", ["out.md", "out.html", "out.pdf"])
def test_only_a_printout_of_ours_is_replaced(run, name):
    Path(name).write_text("# My army\n\n2x Sniper\n")
    assert (run("export", GREEN, "-o", name).status, "Sniper" in Path(name).read_text()) == (2, True)
    assert run("cards", "army-men-combat", "-o", name, "--force").status == 0
    for flags in (["--without=roster"], BRIEF, BRIEF):
        assert run("export", GREEN, "-o", name, *flags).status == 0


def test_a_large_deck_shows_each_stage_and_a_small_job_none(run):
    Path("big.toml").write_text('id = "big"\n[resources.points]\n' + "".join(f"[units.u{n}]\n" for n in range(20)))
    assert run("cards", "big.toml", "-o", "deck.html").err == "Pricing the units…\nLaying out the cards…\n"
    assert run("export", GREEN, "-o", "green.html").err == ""
