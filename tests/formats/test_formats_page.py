import re

from listbuilder.formats.list_schema import ListData, UnitData
from tests.support import ROOT, report_of

PAGE = (ROOT / "docs/formats.md").read_text("utf-8")


def test_the_examples_are_legal():
    reports = [report_of(text) for text in re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)]
    assert [(report.problems, report.total) for report in reports] == [([], 115), ([], 6), ([], 9)]


def test_every_key_is_explained():
    report = report_of('catalog = "army-men-combat"\nunits = [{ unit = "jeep" }]').to_json()
    keys = [*ListData.__annotations__, *UnitData.__annotations__, *report, *report["units"][0], *report["problems"][0]]
    assert [key for key in keys if f"`{key}`" not in PAGE] == []
