import io
import subprocess
import sys
from pathlib import Path

import pytest
import xlwt

from tests.events.senders import JPEG, RULES, event, event_problems, outcomes, toml_list, workbook, write, zipped
from tests.intake import documents


@pytest.mark.parametrize(
    ("lists", "status"),
    [([], 2), ([toml_list()], 0), ([toml_list(), toml_list(snipers=4)], 1), ([toml_list(snipers=4), "units = ["], 2)],
)
def test_the_exit_code_is_that_of_the_worst_list(run, lists, status):
    Path("in").mkdir()
    for number, text in enumerate(lists):
        write(f"in/{number}.toml", text)
    assert [run("check", "in", "--format", form).status for form in ("text", "json", "csv")] == [status] * 3


def test_an_unreadable_list_has_the_keys_of_any_other(check):
    good, bad = check(write("a.toml", toml_list()), write("b.toml", toml_list("Aino", more="limt = 1"))).json["lists"]
    assert list(bad) == list(good)
    assert (bad["verdict"], bad["player"], bad["units"], bad["totals"]) == ("unreadable", "Aino", [], {})


def test_sub_folders_are_read_and_a_file_given_twice_counts_once(check):
    write("in/a.toml", toml_list())
    write("in/late/B.TXT", "2x Sniper")
    write("in/late/no-suffix", toml_list(snipers=3))
    assert outcomes(check("in", "in/a.toml", "in/late", *RULES)) == {
        "in/a.toml": ("legal", 10),
        "in/late/B.TXT": ("legal", 20),
        "in/late/no-suffix": ("legal", 30),
    }


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("photo.jpg", JPEG, "unknown-format"),
        ("photo.txt", JPEG, "unknown-format"),
        ("old.doc", b"\xd0\xcf\x11\xe0", "unknown-format"),
        ("empty.txt", b"", "empty-file"),
        ("cut.docx", b"PK\3\4", "damaged-file"),
        ("cut.zip", b"PK\3\4", "damaged-file"),
        ("cut.xlsx", b"not a zip", "damaged-file"),
        ("cut.pdf", b"%PDF-1.4", "cannot-read"),
    ],
)
def test_what_cannot_be_read_is_listed_with_what_to_do_and_stops_nothing(check, name, content, code):
    write(name, content)
    write("z.toml", toml_list())
    result = check(".", *RULES)
    assert outcomes(result) == {name: ("unreadable", code), "z.toml": ("legal", 10)}
    assert result.json["lists"][0]["problems"][0]["help"]


def test_events_and_catalogs_are_named_as_skipped_and_litter_is_not(check):
    write("a.toml", toml_list())
    event()
    event('ban = ["c4"]', "last-year.toml")
    write("house.toml", 'id = "house"\nextends = "army-men-combat"\n')
    write(".git/config", "[core]")
    for litter in (".DS_Store", "Thumbs.db", "desktop.ini", "~$list.docx", "._a.toml"):
        write(litter, b"\0\5\x16\7")
    result = check(".")
    assert (result.status, result.json["skipped"]) == (0, [".git", "event.toml", "house.toml", "last-year.toml"])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("event.toml", toml_list(snipers=9)),
        ("catalog.toml", toml_list(snipers=9, more='id = "mine"')),
        ("a.toml", toml_list(snipers=9, more="ban = []\nentrants = []")),
        ("a.toml", toml_list(snipers=9, more="ban = []").replace("units", "UNITS")),
        ("a.toml", toml_list(snipers=9) + "[restrictions.support-cap]\nmax = 9"),
        ("a.toml", 'catalog = "army-men-combat"\nlimit = 300\n[units.sniper]\ncount = 9'),
        ("a.toml", 'catalog = "army-men-combat"\nlimit = 300'),
        (".hidden.toml", toml_list(snipers=9)),
        ("._a.txt", "9x Sniper"),
        ("replies/Aino.txt", "9x Sniper"),
        ("event-blank-list.txt", "9x Sniper"),
        ("summary.csv", "player,list\nAino,9x Sniper"),
    ],
)
def test_a_list_dressed_as_something_else_is_still_checked(check, name, text):
    write(f"in/{name}", text)
    result = check("in", *RULES)
    assert result.json["skipped"] == []
    assert [item["verdict"] != "legal" for item in result.json["lists"]] == [True]


def test_an_event_given_as_a_list_is_an_error_unless_it_is_the_one_in_use(check):
    event('ban = ["c4"]')
    assert outcomes(check("event.toml")) == {"event.toml": ("unreadable", "no-list")}
    result = check("--event", "event.toml", "event.toml", write("a.toml", toml_list()))
    assert (result.status, result.json["skipped"]) == (0, ["event.toml"])


def test_no_list_at_all_is_said(check):
    event()
    assert event_problems(check(".")) == [("no-list", None)]


@pytest.mark.skipif(sys.platform == "win32", reason="making links needs a privilege there")
def test_links_in_a_folder_are_not_followed(run, check):
    write("private/secret.txt", "my diary")
    write("in/a.toml", toml_list())
    Path("in/file.txt").symlink_to("../private/secret.txt")
    Path("in/folder").symlink_to("../private")
    result = check("in", *RULES)
    assert [verdict for verdict, _ in outcomes(result).values()] == ["legal", "unreadable", "unreadable"]
    assert "diary" not in result.out


def test_a_catalog_path_is_followed_only_from_a_toml_file_on_disk(check, monkeypatch):
    write("cheap.toml", 'id = "cheap"\nextends = "army-men-combat"\n')
    text = toml_list("Aino", catalog=Path("cheap.toml").resolve().as_posix())
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    quoted = text.replace('"', '""')
    files = {"a.txt": text, "a.zip": zipped({"a.toml": text}), "a.csv": f'Player,List\nAino,"{quoted}"'}
    result = check("-", *(write(name, content) for name, content in files.items()))
    assert list(outcomes(result).values()) == [("unreadable", "unknown-catalog")] * 4


def test_standard_input_takes_text_in_any_encoding(check, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("2x Mesterlövész".encode("utf-16"))))
    assert outcomes(check("-", *RULES)) == {"<stdin>": ("legal", 20)}


def test_the_file_that_takes_the_output_is_not_a_submission():
    write("a.toml", toml_list())
    with Path("results.txt").open("wb") as output:
        assert subprocess.run([sys.executable, "-m", "listbuilder", "check", "."], stdout=output).returncode == 0


@pytest.mark.parametrize("path", ["a.toml", "."])
def test_a_plain_check_loads_nothing_heavy(path):
    write("a.toml", toml_list())
    script = "import sys, atexit; atexit.register(lambda: print(*sys.modules)); import listbuilder.__main__"
    command = [sys.executable, "-c", script, "check", path, "--format", "json"]
    loaded = set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())
    ours = ("formats.text", "intake.tables", "intake.mail", "files.archives", "intake.forms", "events.event")
    ours += ("formats.link", "intake.document", "intake.asides", "intake.submissions.manifest")
    assert not loaded & {"jinja2", "pypdf", "rapidfuzz", "xml", *(f"listbuilder.{name}" for name in ours)}


def _document(kind):
    if kind == "xlsx":
        return workbook({"A": [["Unit", "Qty"], ["Sniper", 2]]})
    if kind == "xls":
        book = xlwt.Workbook()
        book.add_sheet("A").write(0, 0, "2x Sniper")
        return documents.saved(book)
    row = "<table:table><table:table-row><table:table-cell><text:p>2x Sniper</text:p></table:table-cell></table:table-row></table:table>"
    return {
        "ods": documents.opendocument("spreadsheet", row),
        "odt": documents.opendocument("text", "<text:p>2x Sniper</text:p>"),
        "docx": documents.word_file(documents.paragraph("2x Sniper")),
        "html": "<p>2x Sniper</p>",
        "eml": documents.mail("2x Sniper"),
        "csv": "Unit,Qty\nSniper,2",
        "txt": "2x Sniper",
        "toml": toml_list(snipers=2),
    }[kind]


@pytest.mark.parametrize("kind", ["toml", "txt", "csv", "xlsx", "xls", "ods", "odt", "docx", "html", "eml"])
def test_every_kind_of_file_is_reached_in_a_folder_a_zip_and_an_email(check, kind):
    files = {f"list.{kind}": _document(kind)}
    write(f"in/list.{kind}", _document(kind))
    write("in/a.zip", zipped(files))
    write("in/b.eml", documents.mail(files=files))
    assert list(outcomes(check("in", *RULES)).values()) == [("legal", 20)] * 3
