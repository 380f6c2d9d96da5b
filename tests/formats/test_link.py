"""A list as a link, and the commands that make and take one."""

import base64
import os
import textwrap
import zlib
from pathlib import Path

import pytest

from listbuilder import FileError, Roster, Selection, limits, read_list
from listbuilder.catalog.finding import BUNDLED_FOLDER
from listbuilder.formats.link import is_link, read_link, shared_roster, write_link
from listbuilder.formats.qr import qr_modules
from listbuilder.intake.check_settings import CheckSettings

SITE = "https://example.org/lists/"
STORED = Path(__file__).with_name("link-version-1.txt")  # Players keep their links, so this is never written anew.
LINK = STORED.read_text().strip()
EXAMPLES = sorted(BUNDLED_FOLDER.glob("*/examples/*.toml"))
GREEN = BUNDLED_FOLDER / "army-men-combat/examples/green-company.toml"


def link_of(content):
    return "#list1." + base64.urlsafe_b64encode(zlib.compress(content)).decode()


def refusal(link):
    with pytest.raises(FileError) as raised:
        read_link(link)
    return raised.value.problems[0]


def test_a_stored_link_opens_whole():
    roster = read_link(LINK)
    assert (roster.catalog, roster.name, roster.player, roster.limit) == (
        "army-men-combat",
        "Green Company",
        "Kovács Őrs",
        300,
    )
    assert roster.units == (
        Selection(id="veterans", name="First Squad", size=5, options=(Selection(id="bazooka"),)),
        Selection(
            id="riflemen", size=10, options=tuple(Selection(id=id) for id in ("bayonets", "grenades", "flamethrower"))
        ),
        Selection(id="machine-gunner", count=2),
        Selection(id="sniper"),
        Selection(
            id="apc", notes="Carries the riflemen.", options=(Selection(id="extra-armour"), Selection(id="machine-gun"))
        ),
    )


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_a_link_gives_the_same_army(path):
    report = CheckSettings().open(path)
    link = write_link(shared_roster(report), SITE + "#/list/old")
    again = CheckSettings().check(read_link(link))
    assert link.startswith(SITE + "#list1.") and link[-1].isalnum()
    assert again.roster == shared_roster(report)
    assert (again.verdict, again.fingerprint) == (report.verdict, report.fingerprint)


@pytest.mark.parametrize(
    "sent",
    [
        f" <{LINK}>.\r\n",
        "\r\n".join(textwrap.wrap(LINK, 72)),
        LINK[LINK.index("#") :],
        LINK.replace("/#", "/?from=chat#"),
        LINK.replace("_", "%5F"),
    ],
)
def test_a_link_is_read_as_mail_and_chat_deliver_it(sent):
    assert is_link(sent)
    assert read_link(sent) == read_link(LINK)


def test_no_cut_or_changed_link_gives_another_list():
    whole, start = read_link(LINK), LINK.index("#list1.") + 7
    for index in range(start, len(LINK)):
        for link in (LINK[:index], LINK[:index] + ("B" if LINK[index] != "B" else "C") + LINK[index + 1 :]):
            try:
                assert read_link(link) == whole
            except FileError as error:
                assert error.problems[0].message == "this link is cut short or damaged"


@pytest.mark.parametrize(
    ("link", "words"),
    [
        (SITE, "holds no list"),
        (LINK.replace("#list1", "#list2"), "later version"),
        (LINK + "\nand 2 more snipers", "damaged"),
        (LINK[:-9] + "é", "damaged"),
        ("#list1." + "A" * limits.LINK_CHARACTERS, "limit of 32,000 characters"),
        (link_of(b"#" * 20_000_000), "limit of 1 MB"),
        (link_of(b"limit = 300\nunits = 5"), "units"),
    ],
    ids=range(7),
)
def test_a_bad_link_gets_its_cause(link, words):
    assert words in refusal(link).message


@pytest.mark.parametrize("notes", [os.urandom(40_000).hex(), "a\n" * 600_000], ids=["link", "list"])
def test_no_link_is_made_that_could_not_be_read(notes):
    with pytest.raises(FileError, match="limit of"):
        write_link(Roster(notes=notes), SITE)


def test_share_prints_only_the_link_and_check_takes_it(run):
    shared = run("share", GREEN, "--site", "https://example.org/our club/")
    assert (shared.status, shared.err) == (0, "")
    assert shared.out.startswith("https://example.org/our%20club/#list1.") and shared.out.count("\n") == 1
    checked = run("check", shared.out.strip(), LINK[:200], SITE, "--format", "json").json["lists"]
    assert [each["verdict"] for each in checked] == ["legal", "unreadable", "unreadable"]
    assert checked[0]["fingerprint"] == CheckSettings().open(GREEN).fingerprint


def test_share_needs_a_whole_address(run):
    assert "whole address" in run("share", GREEN, "--site", "example.org").err


def test_a_line_that_was_not_read_stays_an_error_in_the_link(run):
    Path("typed.txt").write_text("Army Men Combat, 300 points\nSniper\n3 Flying saucers (90 pts)\n")
    shared = run("share", "typed.txt", "--site", SITE)
    assert "illegal" in shared.err
    assert run("check", shared.out.strip()).status == 1


def test_a_link_names_its_catalog_by_id_and_follows_no_path(run):
    Path("house.toml").write_text('id = "house"\nname = "House"\nextends = "army-men-combat"\n')
    content = GREEN.read_bytes().replace(b'"army-men-combat"', b'"house.toml"')
    Path("mine.toml").write_bytes(content)
    link = run("share", "mine.toml", "--site", SITE).out.strip()
    assert read_link(link).catalog == "house"
    assert run("check", link, "--catalog", "house.toml").status == 0
    assert "is not followed" in run("check", link_of(content)).out


def test_a_file_or_a_form_may_hold_a_link(run):
    assert read_list(STORED) == read_link(LINK)
    Path("form.csv").write_text(f"Timestamp,Name,Army list\n2030-05-03 09:05,Kovács Őrs,{LINK}\n", "utf-8")
    assert [each["verdict"] for each in run("check", "form.csv", "--format", "json").json["lists"]] == ["legal"]


def test_a_qr_code_is_a_square_with_its_finder_pattern():
    rows = qr_modules(LINK)
    assert {len(row) for row in rows} == {len(rows)}
    assert rows[0][:8] == (True,) * 7 + (False,)
    assert qr_modules("a" * 2_400) is None
