"""What a player and an organiser do, in the local app and on the static site alike."""

import zipfile

import pytest
from playwright.sync_api import expect

from listbuilder.formats.link import read_link, shared_roster, write_link
from listbuilder.intake.check_settings import CheckSettings
from tests.browser.support import EVENT
from tests.support import ROOT

TAN_PATROL = ROOT / "catalogs/army-men-combat/examples/tan-patrol.toml"

# Each game's limit, the taps after "Add units", and the total.
ARMIES = {
    "Army Men Combat": (
        300,
        ["Add Riflemen", "Add Sniper", "Add Jeep", "Add Veterans", "List", "Veterans…", "10 models…"],
        155,
    ),
    "Battlesystem": (
        20,
        ["Add Longbow troops", "Add Heavy cavalry", "Add Commander", "List", "Commander…", "Commander-in-chief…"],
        5,
    ),
    "Mud and Blood": (10, ["Add Leader", "Add Sniper", "Add Heavy machine gun", "Add Catapult"], 9),
}


def link_to(path):
    return write_link(shared_roster(CheckSettings().open(path)), "")


@pytest.mark.parametrize("game", ARMIES)
def test_a_whole_list_gets_the_same_verdict_as_from_the_command(phone, game):
    limit, taps, total = ARMIES[game]
    phone.new_list(game, f"My {game}", limit)
    for name in taps:
        phone.tap(name)
    shown = phone.verdict.inner_text()
    report = CheckSettings().open(phone.tap("Share").download("List file…"))
    assert (report.roster.name, report.total) == (f"My {game}", total)
    assert shown.lower() == report.verdict == "legal"


def test_a_shared_link_opens_the_list_and_never_replaces_one(phone):
    phone.new_list("Mud and Blood", "<i>Raid</i> &amp;").tap("Add Sniper").tap("Share")
    expect(phone.find("QR code", "img")).to_be_visible()
    link = phone.find("Link", "textbox").input_value()
    assert link.startswith(phone.url + "#list1.")
    assert [unit.id for unit in read_link(link).units] == ["sniper"]
    phone.tap("Add units").tap("Add Leader").go(link.removeprefix(phone.url))
    expect(phone.page.get_by_role("heading", level=1)).to_have_text("<i>Raid</i> &amp;")
    phone.tap("Copy to my lists").go("#/")
    tiles = phone.main.get_by_role("link", name="<i>Raid</i> &amp;")
    expect(tiles).to_contain_text(["1 unit", "2 units"])
    phone.go(link.removeprefix(phone.url)[:-20])
    expect(phone.main).to_contain_text("cut short or damaged")


def test_a_notice_that_has_gone_takes_no_taps(phone):
    notice = phone.new_list("Mud and Blood", "Noticed").tap("Add Sniper").page.locator(".notice")
    under = """(notice) => {
        notice.getAnimations().forEach((each) => each.finish());
        const { x, y, width, height } = notice.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2).closest(".catalog-pane") !== null;
    }"""
    assert notice.evaluate(under)


def test_a_game_survives_a_reload(phone):
    phone.go(link_to(TAN_PATROL)).tap("Copy to my lists").tap("Play").tap("Next round").tap("Activated")
    phone.tap("Opponent…").tap("Paste their list")
    phone.find("Text", "textbox").fill(link_to(TAN_PATROL.with_name("green-company.toml")))
    phone.tap("Open it").tap("Odds")
    expect(phone.page.get_by_role("dialog")).to_contain_text("Casualties")
    phone.tap("Close").page.reload()
    phone.settle()
    expect(phone.header.locator(".round")).to_contain_text("2")
    expect(phone.find("Activated")).to_have_attribute("aria-pressed", "true")
    phone.tap("Opponent…")
    expect(phone.main).to_contain_text("Green Company")


def test_an_event_gets_its_table_and_its_papers(phone):
    phone.go("#/organise").pick("Pick files", EVENT, *EVENT.with_name("submissions").iterdir())
    expected = ["9 legal", "1 allowed by waiver", "1 illegal, needs a look", "1 illegal, breaks a rule", "1 unreadable"]
    expect(phone.main.locator(".counts > *")).to_have_text([*expected, "1 missing"])
    phone.tap("Chloé Martin…")
    expect(phone.page.get_by_role("dialog")).to_contain_text("C4 is banned")
    with zipfile.ZipFile(phone.tap("Close").download("Download the papers")) as papers:
        booklets = [name for name in papers.namelist() if name.endswith(".pdf")]
        assert booklets and all(papers.read(name).startswith(b"%PDF-") for name in booklets)
    phone.tap("Start again")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(phone, axe, scheme):
    findings = []

    def examine():
        phone.page.evaluate("document.getAnimations().forEach((each) => each.cancel())")  # Faded text lacks contrast.
        for rule in phone.page.evaluate("axe.run({ resultTypes: ['violations'] }).then((all) => all.violations)"):
            if rule["impact"] in ("serious", "critical"):
                findings.append(
                    (phone.page.url[:60], rule["id"], rule["nodes"][0]["html"], rule["nodes"][0]["failureSummary"])
                )

    phone.page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    phone.page.evaluate(axe)
    examine()
    for fragment in ("#/settings", "#/organise", link_to(TAN_PATROL)):
        phone.go(fragment)
        examine()
    for name in ("Copy to my lists", "Add units", "Add Sniper", "List", "Sniper…", "Odds", "Close", "Share", "Play"):
        phone.tap(name)
        examine()
    assert findings == []
