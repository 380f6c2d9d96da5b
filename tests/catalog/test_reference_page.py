import re
from pathlib import Path
from typing import get_args

from typing_extensions import get_type_hints, is_typeddict

from listbuilder import load_catalog
from listbuilder.catalog.formulas import readings
from listbuilder.catalog.schema import SECTIONS, CatalogData
from tests.support import ROOT, codes, report_of

PAGE = (ROOT / "docs/catalog-reference.md").read_text("utf-8")


def keys_of(shape):
    if is_typeddict(shape):
        return {key for name, inner in get_type_hints(shape).items() for key in (name, *keys_of(inner))}
    return {key for inner in get_args(shape) for key in keys_of(inner)}


def test_every_key_is_explained():
    assert {key for key in keys_of(CatalogData) - set(SECTIONS) if f"`{key}`" not in PAGE} == set()
    assert [section for section in SECTIONS if f"`[{section}.id]`" not in PAGE] == []


def test_every_formula_word_is_explained():
    words = (*readings._FUNCTIONS, *readings._VALUES, *readings._SCOPES, *readings.MATHS)
    assert [word for word in words if not re.search(f"`{word}[`(.]", PAGE)] == []


def test_the_house_rules_do_what_they_say():
    Path("house.toml").write_text(re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1])
    catalog = load_catalog("house.toml")
    units = '{ unit = "veterans", size = 10 }, { unit = "sniper", count = 4, options = ["grenades"] }'
    report = report_of(f'catalog = "army-men-combat"\nlimit = 400\nunits = [{units}]', catalog)
    assert (report.verdict, report.total) == ("legal", 70 + 4 * 15)
    report = report_of(
        'limit = 300\nunits = [{ unit = "jet" }, { unit = "recruits", size = 5, options = ["c4"] }]', catalog
    )
    assert codes(report.problems) == ["unknown-unit", "banned"]
