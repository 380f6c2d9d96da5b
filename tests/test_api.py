import re
from pathlib import Path

import pytest

import listbuilder
from listbuilder import FileError, Roster, Selection, check, export, load_catalog
from tests.support import ROOT, codes

PAGE = (ROOT / "docs/python-api.md").read_text("utf-8")


def test_the_documented_example_runs(capsys):
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], {})
    assert capsys.readouterr().out.startswith("over-limit 170 150 ")
    assert Path("patrol.pdf").read_bytes().startswith(b"%PDF")


def test_the_page_names_all_that_is_public():
    assert [name for name in listbuilder.__all__ if f"`{name}" not in PAGE or not getattr(listbuilder, name)] == []


def test_export_does_not_replace_a_list_unasked():
    report = check(Roster(limit=150, units=(Selection(id="jeep"),)), load_catalog("army-men-combat"))
    Path("mine.toml").write_text("# mine")
    with pytest.raises(FileError) as error:
        export(report, "mine.toml")
    assert (codes(error.value.problems), Path("mine.toml").read_text()) == (["would-replace"], "# mine")
    assert "jeep" in export(report, "mine.toml", force=True).read_text()


@pytest.mark.parametrize("fields", [{"count": 0}, {"count": -1}, {"count": 1.5}, {"size": -1}])
def test_a_selection_cannot_buy_points_back(fields):
    with pytest.raises(ValueError, match="whole number"):
        Selection(id="jeep", **fields)


def test_a_list_that_has_no_file_can_be_printed_again():
    report = check(Roster(limit=150, units=(Selection(id="jeep"),)), load_catalog("army-men-combat"))
    assert export(report, "jeep.pdf", cards="none") == export(report, "jeep.pdf") == Path("jeep.pdf")
