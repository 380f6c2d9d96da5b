"""Promises about the package as a whole."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections import Counter
from pathlib import Path

import pytest

from listbuilder import load_catalog
from listbuilder.catalog.finding import bundled_files
from tests.support import ROOT


def test_no_code_names_a_game_or_its_tags_and_stats():
    catalogs = [load_catalog(path) for path in bundled_files()]
    games = [name.lower() for catalog in catalogs for name in (catalog.id, catalog.name)]
    ids = {id for catalog in catalogs for section in (catalog.tags, catalog.stats, catalog.units) for id in section}
    assert len(catalogs) == 3
    for path in (ROOT / "listbuilder").rglob("*.py"):
        source = path.read_text("utf-8")
        assert [game for game in games if game in source.lower()] == [], path
        assert set(re.findall(r'"([a-z-]+)"', source)) & ids <= ORDINARY_WORDS, path


# Ids of the games that the code also uses in their everyday sense.
ORDINARY_WORDS = {"base", "dice", "group", "move"}


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_it_works_installed_from_a_git_url():
    """pip builds a wheel from the clone, so this covers both. The dependencies are those already installed."""
    ignored = shutil.ignore_patterns(".*", "__pycache__", "exports", "dist")
    shutil.copytree(ROOT, "source", ignore=ignored)
    for arguments in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=t", "-c", "user.email=t@example.org", "commit", "-m", "t"],
    ):
        subprocess.run(["git", *arguments], cwd="source", check=True, capture_output=True)
    url, site = f"git+{Path('source').resolve().as_uri()}", Path("site").resolve()
    install = ["install", "--no-index", "--no-deps", "--no-build-isolation", "--target", site, url]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True, capture_output=True)
    example = site / "listbuilder/catalogs/army-men-combat/examples/green-company.toml"

    for arguments in (
        ["check", example],
        ["export", example, "-o", "out.html"],
        ["explain"],
        ["catalog", "new", "mine"],
    ):
        # -S leaves out the checkout, which the editable install would put on the path.
        paths = [str(site), sysconfig.get_path("purelib")]
        script = f"import sys; sys.path[:0] = {paths}; from listbuilder.__main__ import start; start()"
        result = subprocess.run([sys.executable, "-S", "-c", script, *arguments], capture_output=True, text=True)
        assert result.returncode == 0, result.stderr

    shipped = {path.relative_to(site) for path in site.glob("listbuilder/**/*")}
    assert {path.relative_to("source") for path in Path("source").glob("listbuilder/**/*.*")} <= shipped


def test_no_two_classes_share_a_name():
    sources = (path.read_text("utf-8") for path in (ROOT / "listbuilder").rglob("*.py"))
    uses = Counter(name for source in sources for name in re.findall(r"(?m)^class ([A-Z]\w*)", source))
    assert uses["Roster"] == 1
    assert [name for name, count in uses.items() if count > 1] == []
