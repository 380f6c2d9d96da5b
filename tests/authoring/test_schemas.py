import json
from functools import cache
from pathlib import Path

import pytest
import tomli
from jsonschema import Draft202012Validator

from listbuilder.authoring.schemas import json_schema
from listbuilder.cli.catalog.schema import FILE_TYPES
from listbuilder.formats.toml_writer import stamped, write_toml
from tests.recipes import large_game_recipes, recipes
from tests.support import ROOT, catalog_of, report_of, roster_of

FOLDERS = (ROOT / "catalogs", ROOT / "examples/hedgerow", ROOT / "listbuilder/authoring/starter")
FILES = sorted(path for folder in FOLDERS for path in folder.rglob("*.toml"))

EVERY_CATALOG_FORM = """
format = "1"
id = "forms"
version = 2
languages = "en"
aliases = { en = ["a", "b"], hu = "c" }
ruling = ["one", { en = "two" }]
words.with = "plus"
resources.points = { limits = ["100", 2.5], max = "limit" }
tags.t.category = "TRUE"
stats.s = { min = "1", values = ["-", { en = "none" }, 0], suffix = "+" }
gear = { g = { stats.s = "2+" }, h = {} }
rules = { r.text = 5, q = {} }
tables.t = { columns = ["n", 2], rows = [[1, { en = "x" }]], print = false }
units.a = { size = 2.0, gear = ["g", { h = "size" }], rules = [{ r = 5, q = true }], cost = { points = "2" }, when = true }
units.b = { size = "2", sizes = [2, "3-4"], gear = { g = 2 }, tags = "t", max = "any" }
units.c = { size = { min = 1, default = "2" }, sizes = { 2 = { points = 1 }, "3+" = "size" }, name = 1914 }
units.d = { sizes = 1 }
"""
EVERY_LIST_FORM = """
Catalog = "army-men-combat"
CATALOG_VERSION = 1.1
name = 1914
limit = "300"
friendly = "True"
[[Units]]
UNIT = "riflemen"
size = "10"
Options = ["bayonets", 88, { Option = "c4", count = 1.0, options = ["deeper", { option = "still" }] }]
stats = { move = 6, save = "4+" }
links = { commander = 1 }
"""


@cache
def validator(kind):
    return Draft202012Validator(json_schema(kind, FILE_TYPES[kind]))


def complaints(kind, text):
    return [f"{error.json_path}: {error.message}" for error in validator(kind).iter_errors(tomli.loads(text))]


@pytest.mark.parametrize("kind", FILE_TYPES)
def test_it_is_a_schema_that_describes_every_key(run, kind):
    schema = run("catalog", "schema", kind).json
    Draft202012Validator.check_schema(schema)
    tables = {kind: schema, **schema["$defs"]}
    keys = {(name, key): value for name, table in tables.items() for key, value in table["properties"].items()}
    assert [key for key, value in keys.items() if not value["description"]] == []


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_the_bundled_files_are_valid(path):
    kind = "list" if path.parent.name == "examples" else "tests" if path.name == "tests.toml" else "catalog"
    assert complaints(kind, path.read_text("utf-8")) == []


@pytest.mark.parametrize("recipe", [*recipes(), *large_game_recipes()], ids=lambda recipe: recipe.title)
def test_the_recipes_are_valid(recipe):
    assert complaints("catalog", recipe.catalog.layers[0].source.text) == []


def test_every_form_that_loads_is_valid():
    assert len(catalog_of(EVERY_CATALOG_FORM).units) == 4
    assert complaints("catalog", EVERY_CATALOG_FORM) == []
    assert len(roster_of(EVERY_LIST_FORM).units[0].options) == 3
    assert complaints("list", EVERY_LIST_FORM) == []


def test_events_are_valid():
    assert complaints("event", (ROOT / "tests/format-1/event.toml").read_text("utf-8")) == []
    assert complaints("event", 'Catalog_Version = 1\nBAN = "jet"\n[restrictions.cap]\nMax = 2') == []


def test_a_saved_list_is_valid():
    assert complaints("list", write_toml(stamped(report_of(EVERY_LIST_FORM)))) == []


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("catalog", "[units.a]\ncots = 1"),
        ("catalog", '[restrictions.a]\nseverity = "fatal"'),
        ("catalog", '[resources.a]\nlimits = ["many"]'),
        ("list", "limt = 300"),
        ("list", "[[units]]\nsize = 5"),
        ("list", '[[units]]\nunit = "a"\nCount = 0'),
        ("list", '[[units]]\nunit = "a"\noptions = [{ count = 2 }]'),
        ("event", 'entrans = ["Aino"]'),
        ("tests", '[[test]]\nname = "a"'),
    ],
)
def test_a_mistake_is_caught(kind, text):
    assert len(complaints(kind, text)) == 1


def test_a_file_is_replaced_only_by_force(run):
    Path("out.json").write_text("mine")
    assert run("catalog", "schema", "-o", "out.json").status == 2
    assert run("catalog", "schema", "-o", "out.json", "--force").status == 0
    assert json.loads(Path("out.json").read_text()) == json_schema("catalog", FILE_TYPES["catalog"])
