"""Links, downloads, and the verdict of a site's event."""

import io
from pathlib import Path

import pytest
from pypdf import PdfReader

from listbuilder.events.event import load_event
from listbuilder.formats.link import read_link
from listbuilder.intake.check_settings import CheckSettings
from tests.support import ROOT
from tests.web.page import GREEN, Page, elements, new_app, store_list


def test_a_link_shows_the_list_and_stores_it_only_when_asked(app, green):
    link = green.tap("Share").link
    assert link.startswith("https://club.example/#list1.")
    assert any(one[1].get("aria-label") == "QR code" for one in elements(green.front))
    visitor = Page(app, link[link.index("#") :])
    assert "2× Sniper" in visitor.text
    assert [path.name for path in Path("lists").iterdir()] == ["green.toml"]
    assert visitor.tap("Copy to my lists").route == "#/list/Green-2.toml"
    assert Path("lists/green.toml").read_text() == GREEN


def test_a_damaged_link_says_so(app, green):
    link = green.tap("Share").link
    assert "cut short or damaged" in Page(app, link[link.index("#") : -20]).text


def test_a_local_link_is_marked_until_a_site_is_named(app):
    store_list()
    page = Page(app, "#/share/green.toml", address="http://127.0.0.1:8440/")
    assert "only on this computer" in page.text
    assert "whole address" in page.tap("Name your club's site").submit(site="javascript:alert(1)").text
    page.submit(site="https://club.example/lists/").send(route="#/share/green.toml")
    assert page.link.startswith("https://club.example/lists/#")
    assert read_link(page.link).name == "Green"


@pytest.mark.parametrize("taps", [["PDF"], ["List file"], ["Text", "Download"]])
def test_each_download_opens_as_the_same_army(green, taps):
    name, content = green.tap("Share", *taps).download
    Path(name).write_bytes(content)
    assert CheckSettings().open(Path(name)).fingerprint == CheckSettings().open(Path("lists/green.toml")).fingerprint


def test_the_printout_follows_its_options(green):
    green.tap("Share", "Paper, cards").submit(paper="letter", language="hu")
    first = PdfReader(io.BytesIO(green.download[1])).pages[0]
    assert (first.mediabox.width, first.mediabox.height) == (612, 792)
    assert "pont" in first.extract_text()


def test_a_sites_event_gives_the_organisers_verdict_until_it_is_turned_off():
    store_list(GREEN.replace("size = 5", 'size = 5\noptions = ["c4"]'))
    page = Page(new_app(event=load_event(ROOT / "examples/garden-cup/event.toml")), "#/list/green.toml")
    assert "C4 is banned" in page.text
    assert "Garden Cup" in page.texts("titles")[0]
    page.tap("Add units", "Add Jeep")
    assert CheckSettings().open(Path("lists/green.toml")).limit == 150
    page.send(route="#/settings").submit(event="").send(route="#/list/green.toml")
    assert page.texts("verdict") == ["LEGAL"]
