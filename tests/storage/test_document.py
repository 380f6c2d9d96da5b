import json
import subprocess
import sys
from pathlib import Path

import pytest

from listbuilder import Roster, Selection, limits, load_catalog
from listbuilder.catalog.finding import data_folder
from listbuilder.editing.commands import Remove, SetCount, SetNotes, SetUnits
from listbuilder.intake.check_settings import CheckSettings
from listbuilder.problems import FileError
from listbuilder.storage import folders
from listbuilder.storage.drafts import Drafts
from listbuilder.storage.sources import new_document, open_document
from tests.editing.hedgerow import HOST
from tests.support import codes

LIST = 'catalog = "army-men-combat"\nlimit = 300\n\n# Kovács Őrs\n[[units]]\nunit = "sniper"\n'
HOUSE = 'id = "house"\nextends = "army-men-combat"\n[units.sniper]\ncost = 12\n'


def edited(content=LIST, name="list.toml"):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    document = open_document(Path(name), CheckSettings())
    document.history.run(SetCount(("units", 0), 2))
    return document


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1250"])
def test_a_windows_file_keeps_its_line_ends_and_letters(encoding):
    document = edited(LIST.replace("\n", "\r\n").encode(encoding))
    document.save(document.file.path)
    assert "# Kovács Őrs\r\n[[units]]\r\n" in Path("list.toml").read_bytes().decode()
    assert not document.is_changed
    assert not document.would_overwrite(document.file.path)


def test_a_catalog_path_still_leads_there_from_another_folder():
    Path("house.toml").write_text(HOUSE)
    document = edited(LIST.replace("army-men-combat", "house.toml"))
    for path, named in (("a/b/copy.toml", "../../house.toml"), ("list.toml", "house.toml")):
        document.save(Path(path).absolute())
        report = CheckSettings().open(Path(path))
        assert (report.roster.catalog, report.total) == (named, 24)


def test_a_new_list_names_a_catalog_that_is_not_installed_by_its_path():
    Path("house.toml").write_text(HOUSE)
    catalog = load_catalog("house.toml")
    document = new_document(Roster(limit=300, units=(Selection(id="sniper"),)), catalog, CheckSettings(catalog))
    document.save(path := document.new_path())
    assert CheckSettings().open(path).total == 12


def test_saving_clears_the_note_on_a_changed_price():
    document = edited(LIST + "[prices.points]\nsniper = 9\n")
    assert codes(document.report.problems) == ["price-changed"]
    document.save(document.file.path)
    assert codes(document.report.problems) == codes(CheckSettings().open(Path("list.toml")).problems) == []


def test_what_could_not_be_read_back_is_refused():
    document = edited()
    with pytest.raises(FileError, match="limit of 1,000 units"):
        document.history.run(SetUnits(document.roster.units * (limits.UNITS + 1)))
    document.history.run(SetNotes((), "x" * limits.LIST_BYTES))
    with pytest.raises(FileError, match="limit"):
        document.save(document.file.path)
    assert Path("list.toml").read_text(encoding="utf-8") == LIST


def test_a_live_editors_draft_is_not_offered_but_a_killed_ones_is():
    Path("list.toml").write_text(LIST, encoding="utf-8")
    script = """
import sys, time
from dataclasses import replace
from pathlib import Path
from listbuilder.catalog.finding import data_folder
from listbuilder.storage.drafts import Drafts
from listbuilder.storage.sources import CheckSettings, open_document
document = open_document(Path("list.toml"), CheckSettings())
document.history.amend(replace(document.roster, name="Unsaved"))
drafts = Drafts(print)
drafts.keep(document)
while not list(data_folder().glob("drafts/*.toml")):
    time.sleep(0.01)
print("kept", flush=True)
sys.stdin.read()
"""
    mine, third = Drafts(pytest.fail), Drafts(pytest.fail)
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        assert other.stdout.readline().strip() == b"kept"
        assert mine.abandoned() == []
        other.kill()
    (draft,) = mine.abandoned()
    document = mine.recover(draft, CheckSettings())
    assert (document.title, document.is_changed, document.file.path.name) == ("Unsaved", True, "list.toml")
    assert third.abandoned() == []
    with pytest.raises(FileError):
        third.recover(draft, CheckSettings())
    mine.close()
    assert [draft.roster.name for draft in third.abandoned()] == ["Unsaved"]


def test_a_recovered_list_knows_that_its_file_has_changed_since():
    drafts = Drafts(pytest.fail)
    drafts.keep(edited())
    drafts.close()
    Path("list.toml").write_text(LIST + "count = 3\n", encoding="utf-8")
    later = Drafts(pytest.fail)
    document = later.recover(later.abandoned()[0], CheckSettings())
    later.close()
    assert document.would_overwrite(document.file.path)


@pytest.mark.parametrize("junk", [b"", b"\xff\x00", b"[]", b'{"recent": [1, null, "\\u0000"]}', b'# {"path": 3}'])
def test_damaged_state_does_not_stop_the_editor(junk):
    (data_folder() / "editor.json").write_bytes(junk)
    (data_folder() / "drafts").mkdir()
    (data_folder() / "drafts/a.toml").write_bytes(junk + b"\n" + LIST.encode())
    assert (folders.recent_lists(), folders.prefers_light()) == ([], False)
    assert [len(draft.roster.units) for draft in Drafts(pytest.fail).abandoned()] == [1]


def test_a_draft_of_the_first_release_opens_with_its_comments():
    original = json.dumps(LIST.encode().decode("latin-1"))
    header = (
        f'"path": null, "folder": ".", "stem": "mine", "on-disk": null, "original": {original}, '
        '"origins": [[["units", 0], []]]'
    )
    body = 'format = 1\ncatalog = "army-men-combat"\nlimit = 300\n\n[[units]]\nunit = "sniper"\ncount = 2\n'
    (data_folder() / "drafts").mkdir()
    (data_folder() / "drafts/a.toml").write_text(f"# {{{header}}}\n{body}")
    drafts = Drafts(pytest.fail)
    document = drafts.recover(drafts.abandoned()[0], CheckSettings())
    drafts.close()
    document.save(Path("mine.toml").absolute())
    assert 'Őrs\n[[units]]\nunit = "sniper"\ncount = 2' in Path("mine.toml").read_text(encoding="utf-8")


def test_a_draft_keeps_the_faction_and_the_forces_with_their_comments():
    text = HOST.replace('force = "allies"', 'force = "allies"  # Paid in worms').replace(
        '["mice", "royal-progress"]', '[\n  "mice",  # As ever\n  "royal-progress",\n]'
    )
    document, drafts = edited(text), Drafts(pytest.fail)
    document.history.run(Remove(("forces", 1)))
    document.history.run(Remove(("options", 1)))
    drafts.keep(document)
    drafts.close()
    drafts = Drafts(pytest.fail)
    recovered = drafts.recover(drafts.abandoned()[0], CheckSettings())
    drafts.close()
    assert recovered.roster == document.roster
    assert recovered.save(Path("list.toml").absolute()) is None
    saved = Path("list.toml").read_text(encoding="utf-8")
    assert ('force = "allies"  # Paid in worms' in saved, '"mice",  # As ever' in saved) == (True, True)
    assert open_document(Path("list.toml"), CheckSettings()).report.fingerprint == document.report.fingerprint
