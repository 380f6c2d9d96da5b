"""Builds a club's site once, and opens it and the local app in Chromium. `make browser-test` runs these tests."""

import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.battlescribe.support import FEN_WARS
from tests.browser.support import EVENT, PHONE, Host, Phone, chromium
from tests.support import ROOT

AXE = "axe-core@4.14.1"
COMMAND = [sys.executable, "-u", "-m", "listbuilder"]


def own_environment(folder):
    return os.environ | {"LISTBUILDER_DATA": str(folder / "data"), "XDG_DOCUMENTS_DIR": str(folder / "documents")}


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder of a site with an event, a catalog and BattleScribe data. LISTBUILDER_TEST_SITE keeps it for reuse."""
    work = tmp_path_factory.mktemp("site")
    folder = Path(os.environ.get("LISTBUILDER_TEST_SITE") or work / "www/club")
    if not folder.exists():
        catalogs = ["--catalog", ROOT / "examples/hedgerow", "--catalog", FEN_WARS.write(work / "fen", "xml")]
        command = [*COMMAND, "site", "-o", folder, "--event", EVENT, *catalogs]
        subprocess.run(command, check=True, cwd=ROOT, env=own_environment(work))
    return folder


@pytest.fixture(scope="session")
def axe(tmp_path_factory):
    folder = tmp_path_factory.mktemp("axe")
    subprocess.run(["npm", "pack", AXE, "--prefer-offline"], cwd=folder, check=True, capture_output=True)
    with tarfile.open(next(folder.glob("*.tgz"))) as archive:
        return archive.extractfile("package/axe.min.js").read().decode()


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    return playwright.chromium.launch(**chromium())


@pytest.fixture(scope="session")
def site_url(site):
    with Host(site) as host:
        yield host.url


@pytest.fixture(scope="session")
def local_url(tmp_path_factory):
    command, folder = [*COMMAND, "web", "--port", "0", "--no-browser"], tmp_path_factory.mktemp("local")
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=ROOT, env=own_environment(folder)) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.terminate()


@pytest.fixture(scope="module", params=["local", "site"])
def opened(request, browser):
    """Tests share a tab, as Pyodide takes seconds to start."""
    with browser.new_context(**PHONE) as context:
        yield Phone(context, request.getfixturevalue(f"{request.param}_url")).visit()


@pytest.fixture
def phone(opened):
    opened.faults.clear()
    yield opened.go("#/")
    assert opened.faults == []
