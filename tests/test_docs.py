import re
from pathlib import Path

import pytest

from tests.support import ROOT

README = (ROOT / "README.md").read_text("utf-8")


def test_the_readme_shows_what_check_prints(run):
    Path("green.toml").write_text(re.search(r"```toml\n(.*?)```", README, re.DOTALL)[1])
    assert run("check", "green.toml").out == re.search(r"```text\n(.*?)```", README, re.DOTALL)[1]


def test_the_readme_lists_every_page():
    assert [page.name for page in (ROOT / "docs").glob("*.md") if f"(docs/{page.name})" not in README] == []


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
