import struct
import zipfile
import zlib
from pathlib import Path

import pytest

from tests.intake.documents import RULES, TOML_LIST, checked, outcomes, paragraph, word_file, zipped


def test_a_zip_is_read_in_memory_without_its_litter(run):
    files = {
        "lists/": "",
        "lists/a.toml": TOML_LIST,
        "lists/b.docx": word_file(paragraph("2x Sniper")),
        "../../escape.txt": "3x Sniper",
        "more.zip": zipped({"c.txt": "4x Sniper"}),
        "__MACOSX/lists/._a.toml": "litter",
        "lists/Thumbs.db": "litter",
    }
    assert outcomes(checked(run, {"all.zip": zipped(files)}, *RULES)) == {
        "all.zip/../../escape.txt": ("legal", 30),
        "all.zip/lists/a.toml": ("legal", 10),
        "all.zip/lists/b.docx": ("legal", 20),
        "all.zip/more.zip/c.txt": ("illegal", 40),
    }
    assert [path.name for path in Path().rglob("*")] == ["all.zip"]


def test_two_members_of_one_name_are_both_checked(run):
    content = zipped({"a.txt": "9x Sniper", "b.txt": "Sniper"}).replace(b"b.txt", b"a.txt")
    assert [item["verdict"] for item in checked(run, {"a.zip": content}, *RULES)["lists"]] == ["illegal", "legal"]


def named_zip(raw, extra=b""):
    member = zipfile.ZipInfo("x" * len(raw))
    member.extra = extra
    return zipped({member: "Sniper"}).replace(b"x" * len(raw), raw)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Kovács Őrs", "utf-8"), ("Kovács Őrs", "cp852"), ("Åke Mäkelä", "cp850"), ("Мария Орлова", "cp866")],
)
def test_names_that_do_not_state_their_encoding_are_read(run, name, encoding):
    content = named_zip(f"{name}.txt".encode(encoding))
    assert list(outcomes(checked(run, {"a.zip": content}, *RULES))) == [f"a.zip/{name}.txt"]


def test_a_name_in_the_unicode_path_field_is_decoded_once(run):
    name = "Őrs Петров.txt"
    raw = name.encode("cp866", "replace")
    field = struct.pack("<HHBL", 0x7075, 5 + len(name.encode()), 1, zlib.crc32(raw)) + name.encode()
    assert list(outcomes(checked(run, {"a.zip": named_zip(raw, field)}, *RULES))) == [f"a.zip/{name}"]


def test_a_link_a_strange_method_and_a_zip_of_nothing_are_unreadable(run):
    link = zipfile.ZipInfo("link.txt")
    link.external_attr = 0o120777 << 16
    files = {
        "a.zip": zipped({link: "Sniper"}),
        "b.zip": zipped({"list.txt": "Sniper"}, zipfile.ZIP_BZIP2),
        "c.zip": zipped({".DS_Store": "litter"}),
    }
    codes = [code for _, code in outcomes(checked(run, files, *RULES)).values()]
    assert codes == ["cannot-read", "unknown-format", "no-list"]


def test_a_hidden_folder_is_skipped_as_it_is_on_disk(run):
    report = checked(run, {"a.zip": zipped({".git/config": "[core]", "./a.toml": TOML_LIST})})
    assert (list(outcomes(report).values()), report["skipped"]) == ([("legal", 10)], ["a.zip/.git/config"])
