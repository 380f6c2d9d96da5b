"""What goes into a site. These tests need neither npm nor a browser; those in tests/browser run the site itself."""

import ast
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typing_extensions

from listbuilder import FileError, load_catalog
from listbuilder.authoring.installing import add_catalog
from listbuilder.catalog.finding import user_folder
from listbuilder.events.event import load_event
from listbuilder.events.rules_copy import copy_rules
from listbuilder.files.writing import write_atomically
from listbuilder.web.site import building, club, libraries, runtime
from listbuilder.web.site.in_browser import SiteStore
from tests.support import ROOT

EVENT = ROOT / "examples/garden-cup/event.toml"
HEDGEROW = ROOT / "examples/hedgerow"
HOUSE_RULES = 'id = "house"\nname = "House"\nextends = "hedgerow"\n'


def write_all(folder, files):
    for name, content in files.items():
        write_atomically(Path(folder, name), content)


@pytest.fixture
def without_runtime(monkeypatch):
    """The site's engine is then one file, whose name is that of its games."""
    monkeypatch.setattr(runtime, "require_tools", lambda: None)
    monkeypatch.setattr(building, "_prepare", lambda *_: None)
    monkeypatch.setattr(libraries, "licences", lambda _: [])
    monkeypatch.setattr(building, "engine_files", lambda _, rules, games: {f"engine/club-{len(games):012}.bin": b""})


def test_an_event_is_published_with_its_rules_and_without_its_people():
    event = load_event(EVENT)
    write_all("public", files := club.event_files(event))
    public = load_event(Path("public/event.toml"))
    assert (public.name, public.limit, public.deadline) == (event.name, event.limit, event.deadline)
    assert public.catalog.digest == event.catalog.digest != event.game.digest
    assert [
        word for word in ("Kovács", "example.org", "Tom Archer", "Agreed") if word in files["event.toml"].decode()
    ] == []


def test_an_event_that_keeps_a_copy_of_its_catalog_is_published_with_it():
    event = load_event(EVENT)
    write_all("rules", copy_rules(event.source.text, event.name, event.game, None))
    archived = load_event(Path("rules/event.toml"))
    write_all("public", club.event_files(archived))
    assert load_event(Path("public/event.toml")).catalog.digest == event.catalog.digest
    assert club.catalog_files([], archived) == {}


def test_an_events_own_game_comes_along_with_its_installed_base(monkeypatch):
    add_catalog(str(HEDGEROW))
    write_all(".", {"house.toml": HOUSE_RULES, "event.toml": 'name = "Cup"\ncatalog = "house.toml"\n'})
    event = load_event(Path("event.toml"))
    games, rules = club.catalog_files([load_catalog("army-men-combat")], event), club.event_files(event)
    monkeypatch.setenv("LISTBUILDER_DATA", str(Path("browser").absolute()))
    write_all(user_folder(), games)
    write_all("public", rules)
    assert {name.partition("/")[0] for name in games} == {"house", "hedgerow"}
    assert load_event(Path("public/event.toml")).catalog.digest == event.catalog.digest


def test_two_different_catalogs_with_one_id_are_refused():
    write_all(
        ".",
        {
            "a.toml": 'id = "house"\nname = "A"\nextends = "army-men-combat"\n',
            "b.toml": 'id = "house"\nname = "B"\nextends = "battlesystem"\n',
        },
    )
    with pytest.raises(FileError, match='also has the id "house"'):
        club.catalog_files([load_catalog("a.toml"), load_catalog("b.toml")], None)


def test_a_player_cannot_replace_or_remove_a_game_of_the_site():
    game = add_catalog(str(HEDGEROW)).catalog
    store = SiteStore(Path("lists"), ["hedgerow"])
    assert not store.can_remove(game)
    assert store.can_remove(store.add_catalog({"house.toml": HOUSE_RULES.encode()}))
    with pytest.raises(FileError, match="already has"):
        store.add_catalog({path.name: path.read_bytes() for path in HEDGEROW.glob("*.toml")})


def test_it_says_that_npm_is_missing(run, monkeypatch):
    monkeypatch.setenv("PATH", "")
    result = run("site", "-o", "public")
    assert result.status == 2 and "npm" in result.err and "Node.js" in result.err
    assert not Path("public").exists()


def test_it_says_what_npm_said(run, monkeypatch):
    monkeypatch.setattr(runtime, "_program", lambda name: sys.executable)  # Python finds no script called "pack".
    result = run("site", "-o", "public")
    assert result.status == 2 and "npm could not get pyodide@" in result.err and "pack" in result.err


def test_it_does_not_write_over_another_web_page(run, without_runtime):
    write_all("public", {"index.html": "ours"})
    assert "is in the way" in run("site", "-o", "public").err
    assert [path.read_text() for path in Path("public").iterdir()] == ["ours"]


def test_a_new_version_replaces_the_old_and_keeps_other_files(run, without_runtime):
    write_all("public", {"CNAME": "ours"})
    versions = []
    for flags in ((), (), ("--catalog", HEDGEROW)):
        assert run("site", "-o", "public", *flags).status == 0
        versions.append(Path("public/service-worker.js").read_text())
    assert versions[0] == versions[1] != versions[2]
    kept = json.loads(versions[2].split("\n")[1].removeprefix("const FILES = ").removesuffix(";"))
    written = {path.relative_to("public").as_posix() for path in Path("public").rglob("*") if path.is_file()}
    assert written == {*kept, "CNAME", "service-worker.js", building.LICENCES}


def test_every_library_that_the_app_imports_is_shipped_or_known_to_be_missing():
    imported = set()
    for path in (ROOT / "listbuilder").rglob("*.py"):
        if not {*path.relative_to(ROOT).parts} & {*libraries.NOT_SHIPPED}:
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                names = (
                    [node.module]
                    if isinstance(node, ast.ImportFrom)
                    else [each.name for each in node.names]
                    if isinstance(node, ast.Import)
                    else []
                )
                imported |= {name.partition(".")[0] for name in names}
    with_pydantic = {"pydantic", "pydantic_core", "typing_extensions"}
    missing = imported - sys.stdlib_module_names - {"listbuilder", *libraries.LIBRARIES, *with_pydantic}
    assert missing <= {"dateparser", "filelock", "lxml", "odfdo", "weasyprint"}


def test_the_copied_libraries_need_no_others_and_babel_keeps_what_is_used():
    Path("packages/pydantic/v1").mkdir(parents=True)
    shutil.copy(typing_extensions.__file__, "packages")  # This comes with pydantic.
    libraries.copy_packages(Path("packages"))
    script = f"""
import {", ".join(libraries.LIBRARIES)}
from listbuilder.messages import Message
from listbuilder.messages.plurals import plural_category
print([plural_category(2, code) for code in ("pl", "pt-br", "sl")], babel.Locale("de", "AT").get_display_name())
print(Message("the file is empty").local("hu") != "the file is empty")
"""
    result = subprocess.run(
        [sys.executable, "-S", "-E", "-B", "-X", "utf8", "-c", script],
        cwd="packages",
        capture_output=True,
        encoding="utf-8",
    )
    assert result.stdout.splitlines() == ["['few', 'other', 'two'] Deutsch (Österreich)", "True"], result.stderr
