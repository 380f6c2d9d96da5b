"""The HTML export links its roster to its cards, and has one script, which keeps its ticks."""

import base64
import hashlib
import re
from pathlib import Path

import pytest

from tests.support import ROOT

EXAMPLES = sorted([*ROOT.glob("catalogs/*/examples/*.toml"), *ROOT.glob("examples/hedgerow/examples/*.toml")])
SQUADS = """catalog = "army-men-combat"
units = [
  { unit = "riflemen", size = 5 },
  { unit = "riflemen", size = 5, options = ["bazooka"] },
  { unit = "riflemen", size = 5 },
  { unit = "veterans", size = 5, name = "<script>" },
]
"""


def exported(run, text=SQUADS, *flags, name="army"):
    Path(f"{name}.toml").write_text(text, encoding="utf-8")
    run("export", f"{name}.toml", "-o", f"{name}.html", *flags)
    return Path(f"{name}.html").read_text("utf-8")


def linked_cards(page):
    links = re.findall(r'<h3><a href="#(card-[0-9-]+)">(.*?)</a>', page)
    return [(title, re.search(f'<article id="{id}">(.*?)</article>', page, re.S)[1]) for id, title in links]


@pytest.mark.parametrize("flags", [(), ("--card-each",)])
def test_units_of_one_name_each_lead_to_their_own_card(run, flags):
    found = [(title, "Bazooka" in card) for title, card in linked_cards(exported(run, SQUADS, *flags))]
    assert found == [("2× Riflemen", False), ("Riflemen", True), ("&lt;script&gt;", False)]


@pytest.mark.parametrize("example", EXAMPLES[-2:], ids=lambda path: path.stem)
def test_every_unit_of_a_list_with_forces_has_its_link(run, example):
    run("export", example, "-o", "army.html")
    page = Path("army.html").read_text("utf-8")
    assert len(linked_cards(page)) == page.count('<div class="entry">') > 0
    assert all(title.split("× ")[-1] in card for title, card in linked_cards(page))


def test_the_policy_allows_just_its_script_and_each_list_has_its_own_ticks(run):
    page, other = exported(run), exported(run, SQUADS.replace("bazooka", "grenades"), name="other")
    (script,) = re.findall("<script[^>]*>(.*?)</script>", page, re.S)
    assert f"script-src 'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'\"" in page
    assert len({re.search('data-printout="(.+?)"', each)[1] for each in (page, other)}) == 2
