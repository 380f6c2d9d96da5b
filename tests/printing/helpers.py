"""Lists to print, and ways to read a printout back."""

import io
import shutil
from typing import NamedTuple

import pdfplumber
import pytest

from listbuilder import check, load_catalog, read_list
from tests.support import ROOT

MM = 72 / 25.4
EXAMPLES = sorted(ROOT.glob("catalogs/*/examples/*.toml"))
GREEN = ROOT / "catalogs/army-men-combat/examples/green-company.toml"
TAN = ROOT / "catalogs/army-men-combat/examples/tan-patrol.toml"

BROWSER = next(filter(None, map(shutil.which, ["chromium", "google-chrome", "msedge"])), None)
needs_browser = pytest.mark.skipif(not BROWSER, reason="no Chromium, Chrome or Edge is installed")


def example(path=GREEN, **rules):
    roster = read_list(path)
    return check(roster, load_catalog(roster.catalog), **rules)


def page_texts(path):
    """Each page's text in the order that it was set, with single spaces."""
    with pdfplumber.open(path) as pdf:
        return [" ".join(page.extract_text(use_text_flow=True, x_tolerance=1).split()) for page in pdf.pages]


class Letter(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: str


def letters_of(page):
    return [
        Letter(char["text"], char["x0"], char["x1"], page.height - char["matrix"][5], char["size"], char["fontname"])
        for char in page.chars
        if char["text"].strip()
    ]


def opened(path):
    return pdfplumber.open(io.BytesIO(path.read_bytes()))
