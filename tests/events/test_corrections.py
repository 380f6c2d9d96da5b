import email
import email.policy
from pathlib import Path

import pytest

from tests.events.senders import as_csv, counted, event, event_problems, mail, text_of, write

CORRECTIONS = "mail-corrections = true"
DEADLINE = 'deadline = "2030-05-03 18:00 +02:00"'
FIRST, SECOND = "Jeep\n4x Sniper", "Jeep\n3x Sniper"
HEADERS = (
    "From: Ben Carter <ben@example.org>\nDate: Wed, May 1, 2030 at 6:02 PM\nSubject: My list\nTo: <club@example.org>"
)
CLUB = "Club <club@example.org>"


def test_a_later_mail_replaces_the_earlier_and_every_paper_says_what_changed(judge, papers):
    event(CORRECTIONS)
    write("in/a.eml", mail(SECOND, day=2, sender="Ben <BEN@example.org>"))
    write("in/b.eml", mail(FIRST, day=1))
    result = judge("--strict")
    (item,) = counted(result)
    assert (result.status, item["changes"][0], item["marks"]) == (0, "removed Sniper", ["corrected"])
    assert "legal, corrected" in papers().out
    (reply,) = Path("out/replies").glob("*.txt")
    assert all("removed Sniper" in text_of(file) for file in ("out/booklet.pdf", "out/summary.html", reply))


@pytest.mark.parametrize(
    ("rules", "later"),
    [
        ("", {}),
        (CORRECTIONS, {"sender": "Ben Carter <other@example.org>"}),
        (CORRECTIONS, {"Date": None}),
        (CORRECTIONS, {"day": 1}),
    ],
)
def test_otherwise_two_mails_are_an_error_and_the_booklet_prints_neither(judge, papers, rules, later):
    event(rules)
    write("in/a.eml", mail(SECOND))
    write("in/b.eml", mail("Truck\nMortar", **{"day": 2, **later}))
    write("in/c.txt", "Player: Aino\nHelicopter")
    result = judge()
    assert (result.status, event_problems(result)) == (1, [("duplicate-entrant", "Ben Carter")])
    assert ("mail-corrections" in result.json["problems"][0]["help"]) == (not rules)
    papers()
    booklet = text_of("out/booklet.pdf")
    assert [name in booklet for name in ("Jeep", "Truck", "Helicopter", "settled: Ben Carter")] == [
        False,
        False,
        True,
        True,
    ]


@pytest.mark.parametrize("later", ["Sniper", "Thanks!", "Oh, and make that squad a bigger one"])
def test_a_later_mail_that_is_no_whole_list_never_passes_in_silence(judge, later):
    event(CORRECTIONS)
    write("in/a.eml", mail("Helicopter\nVeterans (10)"))
    write("in/b.eml", mail(later, day=2))
    assert {item["needs_look"] for item in counted(judge())} == {True}


@pytest.mark.parametrize(
    ("later", "subject"), [("Light tank\n2x Mortar", "My list"), ("2x Veterans (10)\nJeep", "The rest of my list")]
)
def test_a_later_mail_that_may_go_on_from_an_illegal_list_needs_a_look(judge, later, subject):
    event(CORRECTIONS)
    write("in/a.eml", mail("Helicopter\n3x Veterans (10)"))
    write("in/b.eml", mail(later, day=2, subject=subject))
    assert counted(judge())[0]["needs_look"]


def test_one_address_may_send_the_lists_of_two_players(judge):
    event(CORRECTIONS + '\nentrants = [{ name = "Ben Carter", email = "ben@example.org" }, "Zoe Carter"]')
    write("in/a.eml", mail(SECOND, sender="ben@example.org"))
    write("in/b.eml", mail("Player: Zoe Carter\nTruck", day=2))
    write("in/c.eml", mail("Player: Sam\nTruck", day=3))
    assert [item["entrant"] for item in counted(judge())] == ["Ben Carter", "Zoe Carter", None]


@pytest.mark.parametrize(
    "forward",
    [
        {"text": f"Hi Anna,\n\n---------- Forwarded message ---------\n{HEADERS}\n\n{SECOND}"},
        {
            "text": "Begin forwarded message:\n\n"
            + "".join(f"> {line}\n" for line in f"{HEADERS}\n\n{SECOND}".split("\n"))
        },
        {"text": f"{'_' * 30}\n{HEADERS.replace('Date', 'Sent')}\n\n{SECOND}", "subject": "FW: My list"},
        {
            "text": f"-------- Továbbított üzenet --------\nFeladó: Ben Carter <ben@example.org>\nDátum: 2030. máj. 1., Sze, 18:02\n\n{SECOND}"
        },
        {
            "text": "",
            "html": "-------- Forwarded Message --------<table><tr><th>Subject: <td>My list<tr><th>From: <td>Ben Carter &lt;ben@example.org&gt;</table><br>Jeep<br>3x Sniper",
        },
        {
            "text": f"-- Forwarded message --\nFrom: Tom <tom@example.org>\nSubject: Fwd: list\n\n-- Forwarded message --\n{HEADERS}\n\n{SECOND}"
        },
        {"text": f"-- Forwarded message --\n{HEADERS}\n\nHi!", "files": {"list.txt": SECOND}},
    ],
)
def test_a_mail_forwarded_in_the_text_is_its_first_senders(judge, forward):
    event(DEADLINE)
    write("in/a.eml", mail(sender=CLUB, day=2, **forward))
    result = judge("--strict")
    (item,) = result.json["lists"]
    assert (result.status, item["player"], item["email"], item["totals"]) == (
        0,
        "Ben Carter",
        "ben@example.org",
        {"points": 70},
    )


@pytest.mark.parametrize(
    "text",
    [
        f"Light tank\n\n-- Forwarded message --\n{HEADERS}\n\n{SECOND}",
        f"-- Forwarded message --\n{HEADERS}\nCc: 2x Light tank\n\n{SECOND}",
        f"-- Forwarded message --\n{HEADERS}\nCc: all of it x2\n\n{SECOND}",
    ],
)
def test_units_above_or_among_forwarded_headers_are_not_dropped(judge, text):
    event()
    write("in/a.eml", mail(text))
    assert judge().json["lists"][0]["needs_look"]


def test_a_reply_that_quotes_headers_stays_its_senders(judge):
    event()
    write("in/a.eml", mail(f"Jeep\n\n{'_' * 30}\nFrom: {CLUB}\nSubject: Cup\n\nSend your lists", subject="RE: Cup"))
    assert judge().json["lists"][0]["player"] == "Ben Carter"


def test_a_forward_proves_neither_its_time_nor_its_sender(judge):
    event(f"{CORRECTIONS}\n{DEADLINE}")
    write("in/a.eml", mail(f"-- Forwarded message --\n{HEADERS}\n\n{SECOND}", day=9, sender=CLUB))
    assert (event_problems(judge()), judge("--strict").status) == ([("unclear-time", "Ben Carter")], 1)
    event(CORRECTIONS)
    write("in/b.eml", mail("Jeep\n2x Sniper\nMortar"))
    assert counted(judge())[0]["needs_look"]


@pytest.mark.parametrize(
    ("deadline", "stamp", "expected"),
    [
        (DEADLINE, "2030/05/03 18:00:59", None),
        (DEADLINE, "2030/05/03 6:01:00 PM", "late-entry"),
        (DEADLINE, "2030/05/03 5:30:00 PM GMT+1", "late-entry"),
        (DEADLINE, "2030.05.04. 9:00:00", "late-entry"),
        (DEADLINE, "13.4.2030 9.00.00", None),
        (DEADLINE, "6/2/2030 9:00:00", "unclear-time"),
        (DEADLINE, "2030-05-03", "unclear-time"),
        (DEADLINE, "soon", "unclear-time"),
        ("deadline = 2030-05-03", "2030-05-03 23:59", None),
        ("deadline = 2030-05-03", "2030-05-03", None),
        ("deadline = 2030-05-03T18:00:00Z", "2030-05-03 18:01", "late-entry"),
    ],
)
def test_a_deadline_marks_late_rows(judge, deadline, stamp, expected):
    event(deadline)
    write("in/form.csv", as_csv([["Timestamp", "Player", "List"], [stamp, "Ben", SECOND]]))
    result = judge()
    assert (result.status, [code for code, _ in event_problems(result)]) == (0, [expected] if expected else [])


def test_a_late_mail_is_marked_everywhere_whatever_its_own_clock_says(run, judge, papers):
    event(DEADLINE)
    write("in/a.eml", mail(SECOND, day=1, Received="by mx.example.org; Sat, 4 May 2030 01:00:00 -0700"))
    assert "legal, late" in papers().out
    assert "2030-05-04 10:00" in text_of("out/summary.csv")
    assert all("after the deadline" in text_of(f"out/{file}") for file in ("booklet.pdf", "replies/Ben Carter.txt"))
    run("event", "waive", "event.toml", "in", "--reason", "Asked first")
    assert judge().json["lists"][0]["marks"] == ["waived"]


@pytest.mark.parametrize(
    ("again", "marks"), [(SECOND, ["corrected"]), ("Jeep\n2x Sniper\nMortar", ["corrected", "late"])]
)
def test_only_a_changed_army_is_late(judge, again, marks):
    event(f"{CORRECTIONS}\n{DEADLINE}")
    write("in/a.eml", mail(SECOND))
    write("in/b.eml", mail(again, day=9))
    assert counted(judge())[0]["marks"] == marks


def test_each_reply_is_also_a_draft_to_the_player_in_their_language(papers):
    event("""entrants = [
      { name = "Kovács Őrs", aliases = ["Örsi"], email = "ors@example.org", language = "hu" },
      { Name = "Aino", email = ["aino@example.org"] }, "Ben Carter", "Cleo"]""")
    write("in/orsi.txt", "Sniper")
    write("in/a.eml", mail(SECOND))
    papers()
    drafts = {
        path.stem: email.message_from_bytes(path.read_bytes(), policy=email.policy.default)
        for path in Path("out/replies").glob("*.eml")
    }
    addresses = {
        "Kovács Őrs": "ors@example.org",
        "Aino": "aino@example.org",
        "Ben Carter": "ben@example.org",
        "Cleo": None,
    }
    assert {name: draft["To"] for name, draft in drafts.items()} == addresses
    assert (drafts["Kovács Őrs"]["X-Unsent"], "Mesterlövész" in drafts["Kovács Őrs"].get_content()) == ("1", True)
    for summary in ("out/summary.csv", "out/summary.html"):
        assert all(address in text_of(summary) for address in addresses.values() if address)


@pytest.mark.parametrize("address", ["a@example.org,b@example.org", "=?utf-8?q?x=0D=0ABcc:_y?=@example.org"])
def test_a_forms_address_adds_no_recipient(papers, address):
    event()
    write(
        "in/form.csv",
        as_csv([["Email", "Player", "List"], [address, "Ben", SECOND], ["c@example.org", "Cleo", SECOND]]),
    )
    papers()
    assert "example.org" not in text_of("out/replies/Ben.eml").split("X-Unsent")[0]
