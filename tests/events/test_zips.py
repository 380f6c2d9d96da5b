import random
import zipfile
from pathlib import Path

import pytest

from listbuilder import limits
from tests.events.senders import RULES, document, mail, outcomes, paragraph, toml_list, workbook, write, zipped


def test_a_zip_is_read_in_memory_without_its_litter(check):
    files = {
        "lists/": "",
        "lists/a.toml": toml_list(),
        "lists/b.docx": document(paragraph("2x Sniper")),
        "../../escape.txt": "3x Sniper",
        "more.zip": zipped({"c.txt": "4x Sniper"}),
        "__MACOSX/lists/._a.toml": "litter",
        "lists/Thumbs.db": "litter",
    }
    result = check(write("in/all.zip", zipped(files)), *RULES)
    assert outcomes(result) == {
        "in/all.zip/../../escape.txt": ("legal", 30),
        "in/all.zip/lists/a.toml": ("legal", 10),
        "in/all.zip/lists/b.docx": ("legal", 20),
        "in/all.zip/more.zip/c.txt": ("illegal", 40),
    }
    assert [path.name for path in Path().rglob("*")] == ["in", "all.zip"]


def test_two_members_of_one_name_are_both_checked(check):
    content = zipped({"a.txt": "9x Sniper", "b.txt": "Sniper"}).replace(b"b.txt", b"a.txt")
    assert [item["verdict"] for item in check(write("a.zip", content), *RULES).json["lists"]] == ["illegal", "legal"]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Kovács Őrs", "utf-8"), ("Kovács Őrs", "cp852"), ("Åke Mäkelä", "cp850"), ("Мария Орлова", "cp866")],
)
def test_names_that_do_not_state_their_encoding_are_read(check, name, encoding):
    raw = name.encode(encoding)
    content = zipped({"x" * len(raw) + ".txt": "Sniper"}).replace(b"x" * len(raw), raw)
    assert list(outcomes(check(write("a.zip", content), *RULES))) == [f"a.zip/{name}.txt"]


def test_a_link_a_strange_method_and_a_zip_of_nothing_are_unreadable(check):
    link = zipfile.ZipInfo("link.txt")
    link.external_attr = 0o120777 << 16
    write("a.zip", zipped({link: "Sniper"}))
    write("b.zip", zipped({"list.txt": "Sniper"}, zipfile.ZIP_BZIP2))
    write("c.zip", zipped({".DS_Store": "litter"}))
    assert [code for _, code in outcomes(check(".", *RULES)).values()] == ["cannot-read", "unknown-format", "no-list"]


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)} if depth else {"a.txt": "Sniper"})


def unread(lines):
    return "unread = [" + "".join(f'"{number}",\n' for number in range(lines)) + "]"


BOMBS = {
    "members.zip": (lambda: zipped({f"{n}.txt": "" for n in range(limits.ZIP_MEMBERS + 1)}), "10,000 files"),
    "member.zip": (lambda: zipped({"a.txt": b" " * 1_000_001}), "1 MB"),
    "unpacked.zip": (lambda: zipped({f"{n}.pdf": bytes(34_000_000) for n in range(3)}), "100 MB"),
    "nested.zip": (lambda: nested(limits.CONTAINER_NESTING), "4 levels"),
    "long.docx": (lambda: document(" " * 20_000_001), "20 MB"),
    "busy.docx": (lambda: document("<p/>" * 500_001), "500,000 XML elements"),
    "wordy.docx": (lambda: document("<p" + ' a=""' * 1_000_001 + "/>"), "1,000,000 XML attributes"),
    "deep.docx": (lambda: document("<p>" * 101 + "</p>" * 101), "100 levels"),
    "far-right.xlsx": (lambda: workbook({"A": '<row r="2"><c r="XFD2"><v>1</v></c></row>'}), "200 columns"),
    "far-down.xlsx": (lambda: workbook({"A": '<row r="1048576"><c><v>1</v></c></row>'}), "20,000 rows"),
    "shared.xlsx": (
        lambda: workbook({"A": '<row><c t="s"><v>0</v></c></row>' * 300}, f"<si><t>{'x' * 100_000}</t></si>"),
        "20 MB",
    ),
    "sheets.xlsx": (lambda: workbook({str(n): [] for n in range(101)}), "100 sheets"),
    "rows.csv": (lambda: "Player,List\n" + "A,Sniper\n" * 20_000, "20,000 rows"),
    "wide.csv": (lambda: "x," * 201, "200 columns"),
    "parts.eml": (lambda: mail(files={f"{n}.txt": "Sniper" for n in range(1000)}), "1,000 parts"),
    "deep.eml": (lambda: "Content-Type: message/rfc822\n\n" * 20, "16 levels"),
    "cells.csv": (lambda: ("x," * 200 + "\n") * 2501, "500,000 cells"),
    "problems.toml": (lambda: toml_list(more=unread(10_001)), "10,000 problems"),
    "lines.eml": (lambda: "From: a\n" + "\n" * 1_000_001, "1,000,000 lines"),
}


@pytest.mark.parametrize("name", BOMBS)
def test_past_a_limit_comes_a_refusal_that_names_it_and_the_rest_are_checked(check, name):
    make, limit = BOMBS[name]
    refused, other = check(write(name, make()), write("z.toml", toml_list()), *RULES).json["lists"]
    assert (refused["problems"][0]["code"], other["verdict"]) == ("too-large", "legal")
    assert f"limit of {limit}" in refused["problems"][0]["message"]


def test_a_zip_whose_reports_would_fill_the_memory_is_stopped(check, monkeypatch):
    monkeypatch.setattr(limits, "CONTAINER_PROBLEMS", 25)
    inner = zipped({f"{number}.toml": toml_list(more=unread(10)) for number in range(9)})
    *checked, refused = check(write("a.zip", zipped({"in.zip": inner})), *RULES).json["lists"]
    assert (len(checked), refused["source"]) == (2, "a.zip")
    assert "limit of 25 problems; the rest were not checked" in refused["problems"][0]["message"]


def test_entities_are_never_expanded(check):
    xml = '<!DOCTYPE d [<!ENTITY e "Sniper">]><document><body><p><t>&e;</t></p></body></document>'
    assert outcomes(check(write("a.docx", zipped({"word/document.xml": xml})), *RULES)) == {
        "a.docx": ("unreadable", "damaged-file")
    }


@pytest.mark.parametrize("name", ["a.zip", "a.docx", "a.xlsx", "a.eml", "a.csv"])
def test_damage_anywhere_gives_a_verdict_and_no_traceback(check, name):
    rows = [["Time", "Player", "List"], ["1/2/2030 9:00", "Aino", "Sniper\nJeep"]]
    sound = {
        "a.zip": zipped({"a.toml": toml_list(), "é.txt": "Sniper"}),
        "a.docx": document(paragraph("Sniper")),
        "a.xlsx": workbook({"A": rows}),
        "a.eml": mail("<ul><li>Jeep</ul>", files={"é.txt": "Sniper"}, logo=True, subtype="html"),
        "a.csv": b'Time,Player,List\n1/2/2030 9:00,Aino,"Sniper\nJeep"\n',
    }[name]
    chance = random.Random(6)
    for number in range(60):
        content = bytearray(sound)
        for _ in range(chance.randint(1, 4)):
            content[chance.randrange(len(content))] = chance.choice(b'\0\xff\n",=<' + chance.randbytes(4))
        write(f"{number}-{name}", bytes(content))
    assert len(check(".", *RULES).json["lists"]) >= 60


def test_past_the_limit_of_text_the_large_lists_are_refused_unread(check, monkeypatch):
    monkeypatch.setattr("listbuilder.limits.TEXT_BYTES", 1_000)
    padded = toml_list(more="#" * 600)
    result = check(write("a.zip", zipped({"a.toml": padded, "b.toml": padded, "c.toml": toml_list()})))
    assert list(outcomes(result).values()) == [("legal", 10), ("unreadable", "too-large"), ("legal", 10)]


def test_a_hidden_folder_is_skipped_as_it_is_on_disk(check):
    result = check(write("a.zip", zipped({".git/config": "[core]", "./a.toml": toml_list()})))
    assert (result.status, result.json["skipped"]) == (0, ["a.zip/.git/config"])
