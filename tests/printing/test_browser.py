"""The HTML export in a real browser, and computers that lack an engine."""

import html
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pypdf
import pytest

from listbuilder import export, limits, read_list
from listbuilder.printing import engines
from listbuilder.printing.exporting import export_reports
from tests.printing.helpers import BROWSER, EXAMPLES, GREEN, example, needs_browser, page_texts
from tests.support import report_of

# A headless window cannot be as narrow as a phone, but a frame in it can.
PHONE = """<iframe style="width: 360px; height: 700px; border: 0" srcdoc="{page}" onload="
  const page = this.contentDocument, view = page.defaultView;
  const shown = [...page.querySelectorAll('body *')].filter(node => node.getClientRects().length);
  document.body.textContent = JSON.stringify({{
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    scrolled: [...page.querySelectorAll('.scroll:has(.ledger), article .scroll')].filter(node => node.scrollWidth > node.clientWidth + 1).length,
    smallest: Math.min(...shown.filter(n => n.innerText).map(n => parseFloat(view.getComputedStyle(n).fontSize))),
    cards: shown.filter(node => node.tagName == 'ARTICLE').length,
    sheets: shown.filter(node => node.className == 'page').length,
  }})"></iframe>"""


def in_browser(path, *flags):
    command = engines.browser_command(BROWSER, path.parent)
    return subprocess.run([*command, *flags, path.as_uri()], capture_output=True, timeout=120, check=True).stdout


@needs_browser
def test_the_web_page_fits_a_phone(tmp_path):
    odd = report_of(f'catalog = "army-men-combat"\nname = "{"W" * 90}"\nunits = [{{ unit = "{"w" * 90}" }}]')
    reports = [*map(example, EXAMPLES), odd]
    page = export_reports(reports, tmp_path / "lists.html").read_text(encoding="utf-8")
    phone = tmp_path / "phone.html"
    phone.write_text('<meta charset="utf-8">' + PHONE.format(page=html.escape(page)), encoding="utf-8")
    seen = json.loads(re.search(rb"\{.*\}", in_browser(phone, "--dump-dom"))[0])
    assert (seen["overflow"], seen["scrolled"], seen["sheets"]) == (0, 0, 0)
    assert seen["smallest"] >= 14
    assert seen["cards"] == page.count("<article") > 30


@needs_browser
def test_the_web_page_prints_the_same_pages_as_the_pdf(tmp_path):
    page = export_reports([example()], tmp_path / "green.html")
    in_browser(page, f"--print-to-pdf={tmp_path / 'printed.pdf'}")
    assert page_texts(tmp_path / "printed.pdf") == page_texts(export_reports([example()], tmp_path / "green.pdf"))


def test_the_web_page_names_no_other_file():
    page = export_reports([example()], "green.html").read_text(encoding="utf-8")
    assert {address[:5] for address in re.findall(r'(?:url\(|src=|href=)"([^"]*)', page)} == {"data:", "#part", "#card"}


@pytest.fixture
def no_pango(tmp_path, monkeypatch):
    """WeasyPrint as it behaves without Pango."""
    (tmp_path / "weasyprint.py").write_text("print('BANNER')\nraise OSError('cannot load library')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "weasyprint", raising=False)
    monkeypatch.setattr(engines, "_weasyprint", engines._weasyprint.__wrapped__)


def test_without_pango_the_pdf_has_the_same_text_and_its_list(run, no_pango):
    result = run("export", GREEN, "--format", "json")
    assert (result.status, Path(result.json["file"]), result.err) == (0, Path("exports/green-company.pdf"), "")
    assert "Kovács Őrs" in page_texts(result.json["file"])[0]
    assert "Kovács Őrs" in pypdf.PdfReader(result.json["file"]).pages[0].extract_text()
    again = example(result.json["file"])
    assert (again.fingerprint, again.problems) == (example().fingerprint, [])
    assert Path(result.json["file"]).stat().st_size < 150_000  # One whole font is twice that.


def test_both_writers_print_the_same_pages(monkeypatch):
    by_weasyprint = page_texts(export_reports([example()], "first.pdf"))
    monkeypatch.setattr(engines, "_weasyprint", lambda: None)
    assert page_texts(export_reports([example()], "second.pdf")) == by_weasyprint


def test_letters_that_the_font_lacks_are_named(run, no_pango):
    Path("list.txt").write_text("Army Men Combat\nName: 龍 Ωж 🐉\n150 points\nSniper", encoding="utf-8")
    result = run("export", "list.txt", "-o", "list.pdf")
    assert "boxes: 龍 🐉. An export to .html" in " ".join(result.err.split())
    assert read_list("list.pdf").name == "龍 Ωж 🐉"
    with pytest.warns(UserWarning, match="龍 🐉"):
        export(example("list.txt"), "list.pdf")


def test_in_a_long_printout_weasyprint_gets_only_the_pages_that_need_other_fonts():
    reports = [report_of(f'catalog = "army-men-combat"\nname = "List {name}"') for name in "abcd☃efgh"]
    warnings = []
    path = export_reports(reports, "booklet.pdf", warn=warnings.append)
    assert [re.search("List (.)", text)[1] for text in page_texts(path)[:9]] == list("abcd☃efgh")
    is_direct = ["/F400" in page["/Resources"]["/Font"] for page in pypdf.PdfReader(path).pages[:9]]
    assert (is_direct, warnings) == ([True] * 4 + [False] + [True] * 4, [])


@pytest.mark.skipif(os.name == "nt", reason="the broken browser is a shell script")
@pytest.mark.parametrize("script", ["exit 1", 'for a; do case $a in --print-to-pdf=*) echo x >"${a#*=}";; esac; done'])
def test_a_browser_that_fails_gives_way_to_the_next_engine(script, tmp_path, monkeypatch):
    broken = tmp_path / "browser"
    broken.write_text(f"#!/bin/sh\ntouch started\n{script}\n")
    broken.chmod(0o755)
    monkeypatch.setenv(engines.BROWSER_SETTING, str(broken))
    assert "Green Company" in page_texts(export_reports([example()], "green.pdf"))[0]
    assert Path("started").exists()


@pytest.mark.skipif(os.name == "nt", reason="the browser is a shell script")
def test_a_browser_that_has_written_its_file_is_not_waited_for(tmp_path, monkeypatch):
    blank = pypdf.PdfWriter()
    for _ in page_texts(export_reports([example()], "green.pdf")):
        blank.add_blank_page(100, 100)
    blank.write("blank.pdf")
    lingering = tmp_path / "browser"
    copy = 'for a; do case $a in --print-to-pdf=*) cp blank.pdf "${a#*=}";; esac; done'
    lingering.write_text(f"#!/bin/sh\n{copy}\nfor n in $(seq 300); do sleep 0.1; done\ntouch waited\n")
    lingering.chmod(0o755)
    monkeypatch.setenv(engines.BROWSER_SETTING, str(lingering))
    assert limits.BROWSER_SECONDS > 30
    assert set(page_texts(export_reports([example()], "green.pdf"))) == {""}
    assert not Path("waited").exists()
