import pytest

from listbuilder.printing import engines
from tests.printing.helpers import needs_browser


@pytest.fixture(autouse=True)
def no_chosen_browser(monkeypatch):
    monkeypatch.delenv(engines.BROWSER_SETTING, raising=False)


@pytest.fixture(params=["weasyprint", pytest.param("browser", marks=needs_browser)])
def engine(request, monkeypatch):
    """Leaves only one of the two ways to make a PDF."""
    if request.param == "browser":
        monkeypatch.setattr(engines, "_weasyprint", lambda: None)
    else:
        monkeypatch.setattr(engines, "installed_browsers", list)
    return request.param
