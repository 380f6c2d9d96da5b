"""What only the static site does: it keeps lists in the browser, works offline, and carries a club's rules."""

import gzip
import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from listbuilder.formats.link import write_link
from listbuilder.formats.toml_reader import read_toml
from listbuilder.intake.check_settings import CheckSettings
from tests.battlescribe import builder
from tests.battlescribe.support import FEN_WARS, WARBAND
from tests.browser.support import PHONE, Host, Phone, chromium
from tests.support import ROOT

BANNED = 'catalog = "army-men-combat"\nlimit = 300\nunits = [{ unit = "riflemen", size = 5, options = ["c4"] }]'
# The stored file has each store's records by their keys, with text in place of bytes.
FILL_DATABASE = """({ name, version, stores }) => new Promise((resolve) => {
    const opening = indexedDB.open(name, version);
    opening.onupgradeneeded = () => Object.entries(stores).forEach(([name, records]) => {
        const store = opening.result.createObjectStore(name);
        for (const [key, value] of Object.entries(records))
            store.put(typeof value === "string" ? new TextEncoder().encode(value) : value, key);
    });
    opening.onsuccess = () => resolve(opening.result.close());
})"""


def units_of(phone):
    return phone.tap("List").main.locator("li.is-unit .label")


@pytest.fixture(scope="module")
def first_tab(browser, site_url):
    with browser.new_context(**PHONE, service_workers="block") as context:
        yield Phone(context, site_url).visit()


@pytest.fixture(scope="module")
def second_tab(first_tab):
    return Phone(first_tab.page.context, first_tab.url).visit()


def test_a_first_visit_is_small_and_gives_the_organisers_verdict(browser, site):
    with Host(site) as host, browser.new_context(**PHONE, service_workers="block") as context:
        phone = Phone(context, host.url).visit(write_link(read_toml(BANNED.encode(), "list"), ""))
        expect(phone.header).to_contain_text("Garden Cup")
        expect(phone.main).to_contain_text("C4 is banned")
        files = [site.parent / path.lstrip("/") for path in host.asked if not path.endswith("/")]
        assert sum(len(gzip.compress(path.read_bytes(), 1)) for path in files) < 10_000_000
        assert phone.faults == []


def test_the_site_carries_the_clubs_games(first_tab):
    phone = first_tab.go("#/").tap("The Harvest Host…", "link")
    expect(phone.verdict).to_have_text("legal", ignore_case=True)
    Path("army.ros").write_bytes(builder.as_xml(FEN_WARS.roster(WARBAND)))
    phone.go("#/").pick("Open a file", "army.ros")
    expect(phone.verdict).to_have_text("legal", ignore_case=True)
    expect(phone.header).to_contain_text("94")


def test_two_tabs_keep_each_others_edits(first_tab, second_tab):
    first_tab.new_list("Mud and Blood", "Shared").tap("Add Sniper")
    second_tab.go("#/list/Shared.toml/add").tap("Add Leader")
    first_tab.go("#/").go("#/list/Shared.toml/add").tap("Add Catapult")
    second_tab.go("#/").go("#/list/Shared.toml")
    expect(units_of(second_tab)).to_have_text(["Sniper", "Leader", "Catapult"])


def test_a_backup_brings_back_a_deleted_list_in_every_tab(first_tab, second_tab):
    first_tab.new_list("Mud and Blood", "Precious").tap("Add Sniper")
    saved = first_tab.go("#/settings").download("Back up all lists")
    first_tab.go("#/list/Precious.toml").tap("More").tap("Delete the list").tap("Delete")
    expect(second_tab.go("#/settings").go("#/").main.get_by_role("link", name="Precious")).to_have_count(0)
    first_tab.go("#/settings").pick("Restore", saved)
    expect(units_of(second_tab.go("#/list/Precious.toml"))).to_have_text(["Sniper"])


def test_a_database_that_an_earlier_version_filled_still_opens(browser, site_url):
    stored = json.loads((ROOT / "tests/stored-files/browser-database.json").read_bytes())
    with browser.new_context(**PHONE, service_workers="block") as context:
        phone = Phone(context, site_url)
        phone.page.goto(site_url + "icon.svg")  # This is of the site's origin, and does not start the app.
        phone.page.evaluate(FILL_DATABASE, stored)
        expect(units_of(phone.visit().tap("Őrség…", "link"))).to_have_text(["Sniper", "Leader"])
        expect(phone.header).to_contain_text("Club rules")
        expect(phone.page.locator("html")).to_have_attribute("data-theme", "dark")
        phone.go("#/list/Green.toml").tap("More").tap("Collection")
        expect(phone.page.get_by_role("dialog")).to_contain_text("6 of 12 left")
        phone.tap("Close").tap("Play")
        expect(phone.header.locator(".round")).to_contain_text("2")
        expect(phone.header.locator(".switch")).to_contain_text(["1 of 2 to activate", "2 of 2 to activate"])


def test_a_full_store_is_told_and_nothing_is_lost(browser, site_url):
    with browser.new_context(**PHONE, service_workers="block") as context:
        one = Phone(context, site_url)
        devtools, origin = context.new_cdp_session(one.page), site_url.rsplit("/", 2)[0]
        one.visit()
        devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
        one.new_list("Mud and Blood", "Mine").tap("Add Sniper")
        expect(one.alert).to_contain_text("no room left")
        devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin})

        # While the first tab's list is not stored, another tab stores one of the same name.
        other = Phone(context, site_url).visit().new_list("Mud and Blood", "Mine").tap("Add Leader").tap("Add Catapult")
        one.go("#/")
        tiles = other.go("#/").main.get_by_role("link", name="Mine")
        expect(tiles.filter(has_text="1 unit")).to_have_count(1)
        expect(tiles.filter(has_text="2 units")).to_have_count(1)

        # A later version of the database stands for any store that refuses.
        one.page.evaluate("new Promise((done) => (indexedDB.open('listbuilder', 99).onsuccess = () => done()))")
        one.new_list("Mud and Blood", "Unstored").tap("Add Sniper")
        expect(one.alert).to_contain_text("does not let the page store")
        expect(units_of(one)).to_have_text(["Sniper"])


def test_it_restarts_offline_and_an_update_keeps_the_lists(playwright, site):
    folder = Path(shutil.copytree(site, "www/club")).absolute()
    start = {"user_data_dir": Path("profile").absolute(), **chromium(), **PHONE}
    with Host(folder) as host:
        with playwright.chromium.launch_persistent_context(**start) as context:
            phone = Phone(context, host.url).visit().new_list("Mud and Blood", "Kept").tap("Add Sniper")
            phone.wait_until_kept_offline()
            assert (
                context.new_cdp_session(phone.page).send("Page.getInstallabilityErrors")["installabilityErrors"] == []
            )

        host.is_up = False
        with playwright.chromium.launch_persistent_context(**start) as context:
            phone = Phone(context, host.url)
            context.new_cdp_session(phone.page).send("Network.clearBrowserCache")
            phone.visit().tap("Kept…", "link").tap("Add units").tap("Add Leader")
            printed = CheckSettings().open(phone.tap("Share").download("PDF…"))
            assert [unit.id for unit in printed.roster.units] == ["sniper", "leader"]

            for name, old, new in (
                ("service-worker.js", 'VERSION = "', 'VERSION = "2'),
                ("index.html", "<body", "<body id=new"),
            ):
                (folder / name).write_text((folder / name).read_text("utf-8").replace(old, new), "utf-8")
            phone.page.evaluate("window.old = navigator.serviceWorker.controller; 0")
            host.is_up = True
            phone.page.wait_for_function(  # A page looks for an update whenever it comes into view.
                "() => (document.dispatchEvent(new Event('visibilitychange')), navigator.serviceWorker.controller !== old)",
                polling=1000,
            )
            phone.settle()
            expect(phone.tap("List").alert).to_contain_text("has been updated")
            phone.page.reload()
            expect(phone.page.locator("body#new")).to_be_attached()
            expect(units_of(phone.settle())).to_have_text(["Sniper", "Leader"])
            assert phone.faults == []
