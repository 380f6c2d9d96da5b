import base64
import email.policy
from email.message import EmailMessage

import pytest

from listbuilder import FileError, load_catalog, read_list
from listbuilder.intake.mail import read_mail
from tests.intake.documents import JPEG, RULES, TOML_LIST, checked, judged, mail, outcomes


@pytest.mark.parametrize(
    "content",
    [
        {"body": "Mesterlövész\nKönnyű tank", "charset": "iso-8859-2", "cte": "quoted-printable"},
        {"body": "Mesterlövész\nKönnyű tank", "cte": "base64"},
        {"body": "<style>p {}</style><div>Sniper</div><div>Light&nbsp;<b>tank</b></div>", "subtype": "html"},
        {"body": "Sniper\nLight \ntank", "params": {"format": "flowed"}},
        {"body": "Sniper\nLight\ntank", "html": "<p>Sniper</p><p>Light tank</p>"},
        {"body": "Sniper\nLight tank", "html": " "},
        {"body": "Sniper\nLight tank\n-- \nAino Mäkelä", "subject": "Re: Army Men Combat project, 2030"},
        {"body": "Sniper\nLight tank", "files": {"signature.asc": "-----BEGIN PGP SIGNATURE-----"}},
    ],
)
def test_the_text_is_the_list_and_the_sender_its_player(run, content):
    report = checked(run, {"a.eml": mail(**content)}, *RULES)
    assert outcomes(report) == {"a.eml": ("legal", 160)}
    assert (report["lists"][0]["player"], report["lists"][0]["needs_look"]) == ("Aino Mäkelä", False)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ({"logo": True}, "(a picture)"),
        ({"subject": "My list, plus a Bomber"}, "(the e-mail's subject) My list, plus a Bomber"),
        ({"subject": "+2xbombers"}, "subject"),
        ({"subject": "és egy könnyű tankot"}, "subject"),
        ({"subject": "and a Helicoptre"}, "subject"),
        ({"subject": "all with bazooka"}, "subject"),
        ({"body": "Sniper\n-- \nAino\nBomber"}, "(signature) Aino Bomber"),
        ({"html": 'Sniper<div class="gmail_signature">Bomber</div>'}, "(signature) Bomber"),
        ({"body": "Sniper\nBomber", "html": "Sniper"}, "(another form of the e-mail's text) Sniper Bomber"),
        ({"body": "Sniper\nBomber", "html": "Sniper<br><s>Bomber</s>"}, "(struck-out text) Bomber"),
    ],
)
def test_what_may_add_to_the_list_needs_a_look_and_is_not_counted(run, content, said):
    (item,) = checked(run, {"a.eml": mail(**{"body": "Sniper", **content})}, *RULES)["lists"]
    (problem,) = item["problems"]
    assert (item["totals"]["points"], item["needs_look"]) == (10, True)
    assert said in problem["message"]


@pytest.mark.parametrize("content", [{"body": "Sniper\n> Jeep"}, {"html": "Sniper<blockquote>Jeep</blockquote>"}])
def test_a_quoted_unit_needs_a_look(run, content):
    assert checked(run, {"a.eml": mail(**content)}, *RULES)["lists"][0]["needs_look"]


def test_a_list_typed_within_the_signature_is_read():
    assert judged(mail(html='<div class="gmail_signature">Sniper</div>'), "a.eml")[:2] == ("legal", 10)


@pytest.mark.parametrize(
    ("note", "needs_look"),
    [("Please swap one for something bigger.", True), ("New one:\n> Jeep", True), ("Hi Anna,\n\nThanks!\nAino", False)],
)
def test_a_covering_note_is_shown_with_the_attached_list(run, note, needs_look):
    report = checked(run, {"a.eml": mail(note, files={"../é.toml": TOML_LIST})})
    assert outcomes(report) == {"a.eml/é.toml": ("legal", 10)}
    assert note[:8] in report["lists"][0]["problems"][0]["message"]
    assert report["lists"][0]["needs_look"] == needs_look
    assert note[:8] in read_list("a.eml").skipped[0]


def test_a_picture_beside_an_attached_list_is_named_and_needs_a_look(run):
    report = checked(run, {"a.eml": mail(files={"a.toml": TOML_LIST}, logo=True)})
    assert (report["skipped"], report["lists"][0]["needs_look"]) == (["a.eml/logo.jpg"], True)


def test_a_list_in_the_text_and_another_attached_are_both_checked(run, tmp_path):
    (tmp_path / "event.toml").write_text('catalog = "army-men-combat"\nlimit = 300')
    report = checked(
        run, {"a.eml": mail("9x Sniper", files={"a.toml": TOML_LIST})}, "--event", str(tmp_path / "event.toml")
    )
    assert outcomes(report) == {"a.eml": ("illegal", 90), "a.eml/a.toml": ("legal", 10)}
    assert [(problem["code"], problem["subject"]) for problem in report["problems"]] == [
        ("duplicate-entrant", "Aino Mäkelä")
    ]
    with pytest.raises(FileError, match="2 lists"):
        read_list("a.eml", load_catalog("army-men-combat"))


def test_a_photo_of_a_list_is_unreadable_whether_attached_or_inline(run):
    files = {"a.eml": mail("Here it is", files={"list.jpg": JPEG}), "b.eml": mail("Here it is", logo=True)}
    assert outcomes(checked(run, files, *RULES)) == {
        "a.eml/list.jpg": ("unreadable", "unknown-format"),
        "b.eml": ("unreadable", "no-list"),
    }


def test_a_forwarded_mail_belongs_to_its_first_sender(run):
    inner, outer = mail("Mesterlövész", cte="8bit"), EmailMessage()
    outer["From"] = "Club <club@example.org>"
    outer.set_content("")
    outer.add_attachment(email.message_from_bytes(inner, policy=email.policy.default))
    encoded = b"Content-Type: message/rfc822\nContent-Transfer-Encoding: base64\n\n" + base64.encodebytes(inner)
    lists = checked(run, {"a.eml": bytes(outer), "b.eml": encoded}, *RULES)["lists"]
    assert [(item["player"], item["verdict"]) for item in lists] == [("Aino Mäkelä", "legal")] * 2


@pytest.mark.parametrize("name", ['"Kovács\n Őrs"', "=?iso-8859-2?Q?Kov=E1cs_=D5rs?="])
def test_a_senders_name_is_unfolded_and_decoded(name):
    assert read_mail(f"From: {name} <a@example.org>\n\nSniper".encode(), "a.eml").envelope.sender == "Kovács Őrs"


def test_a_damaged_header_makes_only_its_mail_unreadable(run):
    files = {
        "a.eml": b"Content-Type: text/plain; charset*=utf-8''utf-8\n\nMesterl\xc3\xb6v\xc3\xa9sz",
        "b.eml": b"From: " + b"(" * 1500 + b"\n\nSniper",
    }
    assert outcomes(checked(run, files, *RULES)) == {"a.eml": ("legal", 10), "b.eml": ("unreadable", "damaged-file")}


def test_a_mail_that_was_cut_short_does_not_pass_on_its_first_half(run):
    content = mail("", files={"a.txt": "Sniper\n" * 30})
    assert outcomes(checked(run, {"a.eml": content[:-200]}, *RULES)) == {"a.eml": ("unreadable", "damaged-file")}


def test_outlooks_own_attachment_is_named_for_what_it_is(run):
    (item,) = checked(run, {"a.eml": mail(files={"winmail.dat": b"\x78\x9f\x3e\x22\0"})}, *RULES)["lists"]
    assert "e-mail file that is not read" in item["problems"][0]["message"]


def test_a_second_mail_in_the_same_file_is_not_passed_over(run):
    content = mail("Sniper", "<p>Sniper</p>") + b"From tom@example.org\nSubject: More\n\nHelicopter\n"
    (item,) = checked(run, {"a.eml": content}, *RULES)["lists"]
    assert (item["needs_look"], "Helicopter" in item["problems"][0]["message"]) == (True, True)


@pytest.mark.parametrize(("signed", "needs_look"), [("Aino", False), ("Aino Makela", False), ("Warhound", True)])
def test_the_senders_own_name_below_the_list_needs_no_look(run, signed, needs_look):
    (item,) = checked(run, {"a.eml": mail(f"Sniper\nJeep\n\n{signed}")}, *RULES)["lists"]
    assert (item["verdict"], item["needs_look"]) == ("legal", needs_look)
