import pytest

from listbuilder import limits
from listbuilder.printing import engines, pdf
from tests.printing.helpers import BROWSER, needs_browser


@pytest.fixture(autouse=True)
def no_chosen_browser(monkeypatch):
    monkeypatch.delenv(engines.BROWSER_SETTING, raising=False)


@pytest.fixture(params=["direct", "weasyprint", pytest.param("browser", marks=needs_browser)])
def engine(request, monkeypatch):
    """Leaves only one of the three ways to make a PDF."""
    if request.param == "weasyprint":
        monkeypatch.setattr(pdf, "_WEASYPRINT_PAGES", limits.PRINTOUT_PAGES)
    else:
        monkeypatch.setattr(engines, "_weasyprint", lambda: None)
    if request.param == "browser":
        monkeypatch.setenv(engines.BROWSER_SETTING, BROWSER)
    if request.param != "direct":
        monkeypatch.setattr(pdf, "direct_pdf", None)
    return request.param
