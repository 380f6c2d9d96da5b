"""Today's reports must equal those of the first release, on random lists of every catalog of format 1 that we have."""

import io
import json
import os
import random
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from listbuilder import Roster, Selection, check, load_catalog
from listbuilder.formats.toml_writer import write_toml
from tests.recipes import recipes
from tests.support import ROOT, roster_of

RELEASE = "07f4f82faf31553daa0960f3eac03724a9bcf41d"
LISTS_EACH = int(os.environ.get("RELEASE_LISTS", "150"))
CATALOG_FILES = [
    *sorted(ROOT.glob("catalogs/*/catalog.toml")),
    ROOT / "tests/validator/star-convoy.toml",
    ROOT / "tests/format-1/catalog/catalog.toml",
    ROOT / "tests/format-1/house.toml",
    ROOT / "listbuilder/authoring/starter/catalog.toml",
]
CHECK_IN_RELEASE = """
import json, sys
from listbuilder import check, load_catalog
from listbuilder.formats.toml_reader import read_toml
reference, lists = json.load(sys.stdin)
catalog = load_catalog(reference)
json.dump([check(read_toml(text.encode(), "list.toml"), catalog).to_json() for text in lists], sys.stdout)
"""


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """The folder of the released source, taken from this repository's history."""
    archive = shutil.which("git") and subprocess.run(
        ["git", "archive", RELEASE, "listbuilder", "catalogs"], cwd=ROOT, capture_output=True
    )
    if not archive or archive.returncode:
        pytest.skip("the released commit is not in this checkout")
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder


def random_selection(entry, catalog, chance, slips, depth=0):
    """`slips` is how likely each part is to be a mistake, such as an unknown option or a size that is not offered."""
    offered = list(entry.options.values())
    options = [
        random_selection(one, catalog, chance, slips, depth + 1)
        for one in chance.sample(offered, min(len(offered), chance.choice([0, 1, 1, 2, 3])))
        if depth < 3
    ]
    if chance.random() < slips:
        options.append(Selection(id=chance.choice(["nonsense", *catalog.entries])))
    sizes = [band[0] for band in entry.size.prices] or [
        bound.constant for bound in entry.size[:3] if bound and bound.is_constant
    ]
    size = chance.randrange(13) if chance.random() < slips else chance.choice(sizes) if any(sizes) else None
    stats = {
        id: chance.choice([1, 3, 6, "d6", "x", *catalog.stats[id].values])
        for id in (*entry.asks, *entry.blanks)
        if chance.random() < (0.9 if id in entry.asks else slips)
    }
    links = {id: chance.choice("ABC") for id in entry.links if not depth and chance.random() < 0.2}
    return Selection(
        id=entry.id,
        count=chance.choice([1, 1, 1, 1, 2, 3]),
        size=size,
        options=tuple(options),
        stats=stats,
        links=links,
        name=None if depth else chance.choice([None, *"ABC"]),
    )


def random_list(catalog, chance):
    slips = chance.choice([0, 0, 0.1])
    units = [
        random_selection(chance.choice(list(catalog.units.values())), catalog, chance, slips)
        for _ in range(chance.randint(1, 5))
    ]
    limit = chance.choice([*catalog.resource.limits * 9, None, 20, 300, 1000, 2000])
    return write_toml(Roster(limit=limit, units=tuple(units), unread=("?",) if chance.random() < slips else ()))


def comparable(report):
    """Leaves out the warnings that the release did not have."""
    problems = [
        problem for problem in report["problems"] if problem["code"] not in ("unchecked-restriction", "similar-id")
    ]
    return report | {"problems": problems}


def assert_same_reports(release, reference):
    catalog, chance = load_catalog(reference), random.Random(1)
    lists = [random_list(catalog, chance) for _ in range(LISTS_EACH)]
    environment = os.environ | {"PYTHONPATH": str(release)}
    job = json.dumps([reference, lists])
    output = subprocess.run(
        [sys.executable, "-c", CHECK_IN_RELEASE], input=job, env=environment, capture_output=True, text=True, check=True
    )
    for text, before in zip(lists, json.loads(output.stdout), strict=True):
        now = comparable(check(roster_of(text), catalog).to_json())
        for old, new in zip(before["problems"], now["problems"], strict=False):
            # A refusal with no reason now names its cause.
            if " needs " in new["message"] and " needs " not in old["message"]:
                old["message"] = new["message"]
        if before["fingerprint"] is None and now != before:
            # The release gave up on the whole list where it could not tell whether one effect applies.
            assert catalog.effects, text
            assert (now["verdict"], now["fingerprint"]) == ("illegal", None), text
        else:
            assert now == before, text


@pytest.mark.parametrize("path", CATALOG_FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_catalog_gives_the_released_reports(release, path):
    assert_same_reports(release, path.parent.name if path.is_relative_to(ROOT / "catalogs") else str(path))


@pytest.mark.parametrize("recipe", recipes(), ids=lambda recipe: recipe.title)
def test_a_recipe_gives_the_released_reports(release, recipe):
    Path("recipe.toml").write_text(recipe.catalog.layers[0].source.text, encoding="utf-8")
    assert_same_reports(release, "recipe.toml")
