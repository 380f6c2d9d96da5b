import email.policy
from email.message import EmailMessage

import pytest

from listbuilder import FileError, load_catalog, read_list
from listbuilder.intake.html_text import html_to_text
from tests.events.senders import JPEG, RULES, event, event_problems, mail, outcomes, toml_list, write


@pytest.mark.parametrize(
    "content",
    [
        {"body": "Mesterlövész\nKönnyű tank", "charset": "iso-8859-2", "cte": "quoted-printable"},
        {"body": "Mesterlövész\nKönnyű tank", "cte": "base64"},
        {"body": "<style>p {}</style><div>Sniper</div><div>Light&nbsp;<b>tank</b></div>", "subtype": "html"},
        {"body": "Sniper\nLight \ntank", "params": {"format": "flowed"}},
        {"body": "Sniper\nLight tank", "logo": True},
    ],
)
def test_the_text_is_the_list_and_the_sender_its_player(check, content):
    result = check(write("a.eml", mail(**content)), *RULES)
    assert outcomes(result) == {"a.eml": ("legal", 160)}
    assert result.json["lists"][0]["player"] == "Aino Mäkelä"


def test_html_keeps_its_lines_bullets_and_cells():
    html = "<ul><li><p>Jeep</p><ul><li>Machine\n gun</ul></ul><table><tr><td><p>Jet</p></td><td>150</td></tr></table>"
    assert html_to_text(html) == "- Jeep\n  - Machine gun\nJet\t150\n"


def test_of_two_forms_of_the_text_one_is_read(check):
    message = email.message_from_bytes(mail("Sniper"), policy=email.policy.default)
    message.add_alternative("<p>Sniper</p>", subtype="html")
    assert outcomes(check(write("a.eml", bytes(message)), *RULES)) == {"a.eml": ("legal", 10)}


def test_a_covering_note_is_shown_with_the_attached_list(check):
    write("a.eml", mail("Please swap one for something bigger.", files={"../é.toml": toml_list()}, logo=True))
    result = check("a.eml")
    assert outcomes(result) == {"a.eml/é.toml": ("legal", 10)}
    assert "swap one" in result.json["lists"][0]["problems"][0]["message"]
    assert result.json["skipped"] == ["a.eml/logo.jpg"]
    assert "swap one" in read_list("a.eml").skipped[0]


def test_a_list_in_the_text_and_another_attached_are_both_checked(check):
    write("a.eml", mail("9x Sniper", files={"a.toml": toml_list()}))
    result = check("a.eml", "--event", event())
    assert outcomes(result) == {"a.eml": ("illegal", 90), "a.eml/a.toml": ("legal", 10)}
    assert event_problems(result) == [("duplicate-entrant", "Aino Mäkelä")]
    with pytest.raises(FileError, match="2 lists"):
        read_list("a.eml", load_catalog("army-men-combat"))


def test_a_photo_of_a_list_is_unreadable_whether_attached_or_inline(check):
    write("a.eml", mail("Here it is", files={"list.jpg": JPEG}))
    write("b.eml", mail("Here it is", logo=True))
    assert outcomes(check(".", *RULES)) == {
        "a.eml/list.jpg": ("unreadable", "unknown-format"),
        "b.eml": ("unreadable", "no-list"),
    }


def test_a_forwarded_mail_belongs_to_its_first_sender(check):
    outer = EmailMessage()
    outer["From"] = "Club <club@example.org>"
    outer.set_content("")
    outer.add_attachment(email.message_from_bytes(mail("Mesterlövész", cte="8bit"), policy=email.policy.default))
    (item,) = check(write("a.eml", bytes(outer)), *RULES).json["lists"]
    assert (item["player"], item["verdict"]) == ("Aino Mäkelä", "legal")


def test_a_damaged_header_makes_only_its_mail_unreadable(check):
    write("a.eml", b"Content-Type: text/plain; charset*=utf-8''utf-8\n\nMesterl\xc3\xb6v\xc3\xa9sz")
    write("b.eml", b"From: " + b"(" * 1500 + b"\n\nSniper")
    assert len(check(".", *RULES).json["lists"]) == 2


def test_a_mail_that_was_cut_short_does_not_pass_on_its_first_half(check):
    content = mail("", files={"a.txt": "Sniper\n" * 30})
    assert outcomes(check(write("a.eml", content[:-200]), *RULES)) == {"a.eml": ("unreadable", "damaged-file")}


def test_outlooks_own_attachment_is_named_for_what_it_is(check):
    (item,) = check(write("a.eml", mail(files={"winmail.dat": b"\x78\x9f\x3e\x22\0"})), *RULES).json["lists"]
    assert "e-mail file that is not read" in item["problems"][0]["message"]
