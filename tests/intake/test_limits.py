import openpyxl
import pytest
import xlwt

from listbuilder import limits
from tests.intake.documents import (
    RULES,
    TOML_LIST,
    checked,
    edited,
    mail,
    opendocument,
    outcomes,
    saved,
    word_file,
    zipped,
)

SHEET = "xl/worksheets/sheet1.xml"


def xlsx(cells, sheets=1):
    book = openpyxl.Workbook()
    for place, value in cells.items():
        book.active[place] = value
    for _ in range(sheets - 1):
        book.create_sheet()
    return saved(book)


def xls(row):
    book = xlwt.Workbook()
    book.add_sheet("Army").write(row, 0, "Sniper")
    return saved(book)


def ods(rows=1, columns=1, text="Sniper"):
    cell = f'<table:table-cell table:number-columns-repeated="{columns}"><text:p>{text}</text:p></table:table-cell>'
    row = f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>'
    return opendocument("spreadsheet", f"<table:table>{row}</table:table>")


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)} if depth else {"a.txt": "Sniper"})


def with_unread(lines):
    return "unread = [" + "".join(f'"{number}",\n' for number in range(lines)) + "]\n" + TOML_LIST


def with_range(xml):
    return edited(xlsx({"A1": "Sniper"}), SHEET, "</sheetData>", f"</sheetData>{xml}")


BOMBS = {
    "members.zip": (lambda: zipped({f"{n}.txt": "" for n in range(limits.ZIP_MEMBERS + 1)}), "10,000 files"),
    "member.zip": (lambda: zipped({"a.txt": b" " * 1_000_001}), "1 MB"),
    "unpacked.zip": (lambda: zipped({f"{n}.pdf": bytes(34_000_000) for n in range(3)}), "100 MB"),
    "nested.zip": (lambda: nested(limits.CONTAINER_NESTING), "4 levels"),
    "long.docx": (lambda: word_file(" " * 20_000_001), "20 MB"),
    "busy.docx": (lambda: word_file("<p/>" * 500_001), "500,000 XML elements"),
    "wordy.docx": (lambda: word_file("<p" + ' a=""' * 1_000_001 + "/>"), "1,000,000 XML attributes"),
    "lines.docx": (lambda: word_file("<p><t>a</t></p>" * 20_001), "20,000 lines"),
    "deep.docx": (lambda: word_file("<p>" * 101 + "</p>" * 101), "100 levels"),
    "far-right.xlsx": (lambda: xlsx({"XFD2": 1}), "200 columns"),
    "far-down.xlsx": (lambda: xlsx({"A1048576": 1}), "20,000 rows"),
    "merged.xlsx": (lambda: with_range('<mergeCells><mergeCell ref="A2:XFD1048576"/></mergeCells>'), "500,000 cells"),
    "linked.xlsx": (lambda: with_range('<hyperlinks><hyperlink ref="A:Z"/></hyperlinks>'), "500,000 cells"),
    "sheets.xlsx": (lambda: xlsx({}, sheets=101), "100 sheets"),
    "far-down.xls": (lambda: xls(65_000), "20,000 rows"),
    "rows.ods": (lambda: ods(rows=10**9), "20,000 rows"),
    "columns.ods": (lambda: ods(columns=10**9), "200 columns"),
    "repeated.ods": (lambda: ods(rows=20_000, text="x" * 2_000), "20 MB"),
    "packed.ods": (lambda: ods(text="x" * 1_000_000), "200 times"),
    "deep.odt": (lambda: opendocument("text", "<text:list>" * 101 + "</text:list>" * 101), "100 levels"),
    "deep.html": (lambda: "<div>" * 101, "100 levels"),
    "busy.html": (lambda: "<br>" * 20_001, "20,000 HTML tags"),
    "styled.html": (lambda: f"<style>{'* {color: red}' * 1000}</style>" + "<br>" * 5000, "5,000,000 steps"),
    "selector.html": (lambda: f"<style>{'div ' * 12}{{color: red}}</style>" + "<div>" * 90, "5,000,000 steps"),
    "unclosed.html": (lambda: "<p>" + "<b>" * 90 + "<p>x" * 9000, "20,000 HTML tags"),
    "long-tag.html": (lambda: "<p" + " a" * 5000, "5,000 characters"),
    "headers.eml": (lambda: mail(files={f"{n}{'x' * 1000}": "" for n in range(200)}), "200,000 characters"),
    "rows.csv": (lambda: "Player,List\n" + "A,Sniper\n" * 20_000, "20,000 rows"),
    "wide.csv": (lambda: "x," * 201, "200 columns"),
    "cells.csv": (lambda: ("x," * 200 + "\n") * 2501, "500,000 cells"),
    "parts.eml": (lambda: mail(files={f"{n}.txt": "Sniper" for n in range(1000)}), "1,000 parts"),
    "deep.eml": (lambda: "Content-Type: message/rfc822\n\n" * 20, "16 levels"),
    "lines.eml": (lambda: "From: a\n" + "\n" * 1_000_001, "1,000,000 lines"),
    "problems.toml": (lambda: with_unread(10_001), "10,000 problems"),
}


@pytest.mark.parametrize("name", BOMBS)
def test_past_a_limit_comes_a_refusal_that_names_it_and_the_rest_are_checked(run, name):
    make, limit = BOMBS[name]
    refused, other = checked(run, {name: make(), "z.toml": TOML_LIST}, *RULES)["lists"]
    assert (refused["problems"][0]["code"], other["verdict"]) == ("too-large", "legal")
    assert f"limit of {limit}" in refused["problems"][0]["message"]


def test_a_zip_whose_reports_would_fill_the_memory_is_stopped(run, monkeypatch):
    monkeypatch.setattr(limits, "CONTAINER_PROBLEMS", 25)
    inner = zipped({f"{number}.toml": with_unread(10) for number in range(9)})
    *passed, refused = checked(run, {"a.zip": zipped({"in.zip": inner})}, *RULES)["lists"]
    assert (len(passed), refused["source"]) == (2, "a.zip")
    assert "limit of 25 problems; the rest were not checked" in refused["problems"][0]["message"]


def test_past_the_limit_of_text_the_large_lists_are_refused_unread(run, monkeypatch):
    monkeypatch.setattr(limits, "TEXT_BYTES", 1_000)
    padded = TOML_LIST + "#" * 600
    report = checked(run, {"a.zip": zipped({"a.toml": padded, "b.toml": padded, "c.toml": TOML_LIST})})
    assert list(outcomes(report).values()) == [("legal", 10), ("unreadable", "too-large"), ("legal", 10)]


def test_entities_are_never_expanded(run):
    entity = '<!DOCTYPE d [<!ENTITY e "Sniper">]>'
    files = {
        "a.docx": zipped({"word/document.xml": f"{entity}<document><body><p><t>&e;</t></p></body></document>"}),
        "a.xlsx": edited(xlsx({"A1": "Sniper"}), "xl/styles.xml", "<styleSheet", f"{entity}<styleSheet"),
        "a.ods": edited(
            ods(text="&e;"), "content.xml", "<office:document-content", f"{entity}<office:document-content"
        ),
    }
    assert outcomes(checked(run, files, *RULES)) == dict.fromkeys(files, ("unreadable", "damaged-file"))
