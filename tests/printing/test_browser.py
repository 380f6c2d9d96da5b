"""The HTML export in a real browser, and computers that lack an engine."""

import html
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from listbuilder.printing import engines
from listbuilder.printing.exporting import export_reports
from tests.printing.helpers import EXAMPLES, GREEN, example, needs_browser, page_texts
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
    command = engines.browser_command(engines.installed_browsers()[0], path.parent)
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


def test_with_no_engine_it_writes_html_and_says_what_to_install(run, no_pango, monkeypatch):
    monkeypatch.setattr(engines, "installed_browsers", list)
    for _ in range(2):
        result = run("export", GREEN, "--format", "json")
        assert (result.status, Path(result.json["file"])) == (0, Path("exports/green-company.html"))
    assert "install Microsoft Edge" in result.err
    assert [path.name for path in Path("exports").iterdir()] == ["green-company.html"]


def test_that_html_does_not_replace_somebody_elses(run, no_pango, monkeypatch):
    monkeypatch.setattr(engines, "installed_browsers", list)
    Path("index.html").write_text("my club's page")
    assert run("export", GREEN, "-o", "index.pdf").out.strip() == "wrote index-2.html"
    assert Path("index.html").read_text() == "my club's page"


@pytest.mark.skipif(os.name == "nt", reason="the broken browser is a shell script")
@pytest.mark.parametrize("script", ["exit 1", 'for a; do case $a in --print-to-pdf=*) echo x >"${a#*=}";; esac; done'])
def test_a_browser_that_fails_gives_way_to_the_next_engine(script, tmp_path, monkeypatch):
    broken = tmp_path / "browser"
    broken.write_text(f"#!/bin/sh\ntouch started\n{script}\n")
    broken.chmod(0o755)
    monkeypatch.setenv(engines.BROWSER_SETTING, str(broken))
    assert "Green Company" in page_texts(export_reports([example()], "green.pdf"))[0]
    assert Path("started").exists()


def test_edge_is_found_where_windows_keeps_it(tmp_path, monkeypatch):
    edge = tmp_path / "Microsoft/Edge/Application/msedge.exe"
    edge.parent.mkdir(parents=True)
    edge.touch()
    monkeypatch.setenv("PROGRAMFILES(X86)", str(tmp_path))
    assert engines.installed_browsers()[0] == str(edge)
