from pathlib import Path

import pytest

from listbuilder import FileError, load_catalog
from listbuilder.catalog.finding import user_folder
from tests.support import catalog_of, codes, report_of


def house(text):
    return catalog_of(f'extends = "army-men-combat"\n{text}')


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, "utf-8")


def refusal(reference):
    with pytest.raises(FileError) as error:
        load_catalog(reference)
    (problem,) = error.value.problems
    return problem


def test_a_larger_game_keeps_the_caps():
    catalog = house("[resources.points]\nlimits = [150, 300, 400]")
    report = report_of('catalog = "army-men-combat"\nlimit = 400\nunits = [{ unit = "heavy-tank" }]', catalog)
    assert report.verdict == "legal"
    assert report.to_json()["overrides"] == ['the catalog is "test-game", not the list\'s "army-men-combat"']
    assert load_catalog("army-men-combat").resource.limits == [150, 300]


@pytest.mark.parametrize(
    ("change", "totals"),
    [
        ("units.jeep.cost = 35", {"points": 35}),
        ("units.jeep.cost.points = 35", {"points": 35}),
        ("resources.fuel = {}\nunits.jeep.cost.fuel = 2", {"points": 40, "fuel": 2}),
    ],
)
def test_repricing_changes_only_what_it_names(change, totals):
    assert report_of('limit = 150\nunits = [{ unit = "jeep" }]', house(change)).totals == totals


def test_the_latest_price_wins_however_each_is_keyed():
    write("a.toml", 'id = "a"\nextends = "army-men-combat"\nunits.jeep.cost.points = 35')
    write("b.toml", 'id = "b"\nextends = "a.toml"\nunits.jeep.cost = 30')
    assert report_of('limit = 150\nunits = [{ unit = "jeep" }]', load_catalog("b.toml")).total == 30


def test_removing_an_option_takes_it_out_of_its_choice():
    catalog = house('remove = ["options.c4", "tags.support", "units.veterans.sizes.10"]')
    assert "c4" not in catalog.units["recruits"].options
    units = '{ unit = "sniper", count = 5 }, { unit = "veterans", size = 10 }'
    assert codes(report_of(f"limit = 300\nunits = [{units}]", catalog).problems) == ["invalid-size"]


def test_a_unit_can_do_without_what_its_template_gives():
    catalog = house('units.jet.without = ["extra-armour"]')
    assert list(catalog.units["jet"].options) == ["machine-gun"]


def test_new_text_replaces_stale_translations_and_a_translation_adds():
    catalog = house('units.jeep.name = "Buggy"\nunits.truck.name = { de = "Laster" }')
    assert catalog.units["jeep"].name.local("hu") == "Buggy"
    assert [catalog.units["truck"].name.local(code) for code in ("de", "fi")] == ["Laster", "Truck"]


@pytest.mark.parametrize("change", ['remove = ["units.jeap"]', 'add.units.jeap.tags = ["support"]'])
def test_a_misspelt_change_is_an_error(change):
    with pytest.raises(FileError) as error:
        house(change)
    assert (error.value.problems[0].line, error.value.problems[0].help) == (3, 'did you mean "jeep"?')


def test_an_error_names_the_included_file():
    write("game/catalog.toml", 'id = "game"\ninclude = ["more/units.toml"]\n[resources.points]')
    write("game/more/units.toml", '[units.a]\ngear = ["gun"]')
    problem = refusal("game/")
    assert (Path(problem.source.name).name, problem.line) == ("units.toml", 2)


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ('id = "game"\ninclude = ["../outside.toml"]', "cannot-read"),
        ('id = "game"\ninclude = ["twin.toml"]', "name-clash"),
        ('id = "game"\nextends = "catalog.toml"', "cycle"),
        ('id = "game"\nextends = "nothing"', "unknown-catalog"),
        ('id = "Army-Men-Combat"', "name-clash"),
        ('name = "Game"', "missing-key"),
    ],
)
def test_refused_headers(header, code):
    write("outside.toml", "")
    write("game/twin.toml", "[units.a]")
    write("game/catalog.toml", f"{header}\n[resources.points]\n[units.a]")
    assert refusal(Path("game")).code == code


def test_users_catalogs_are_found_by_id_or_name_beside_a_broken_one():
    write(user_folder() / "first.toml", 'id = "club"\nname = "Our Club"\nextends = "army-men-combat"')
    write(user_folder() / "second/catalog.toml", 'id = "cup"\nextends = "club"')
    write(user_folder() / "broken.toml", 'id = "draft"\ncots = 1')
    assert [load_catalog(name).id for name in ("cup", "our club")] == ["cup", "club"]
    assert refusal("draft").line == 2
    assert refusal("clubb").help == 'did you mean "club"?'


@pytest.mark.parametrize(
    ("change", "errors"),
    [("units.veterans.sizes = [5]", ["invalid-size"]), ("add.units.veterans.sizes = [5]", [])],
)
def test_a_list_of_sizes_replaces_the_old_ones_and_keeps_their_prices(change, errors):
    report = report_of(
        'limit = 300\nunits = [{ unit = "veterans", size = 5 }, { unit = "veterans", size = 10 }]', house(change)
    )
    assert (codes(report.problems), report.units[0].totals) == (errors, {"points": 40})


@pytest.mark.parametrize("change", ['remove = ["options.x"]', "choices.c.options = []", 'stats.s.values = ["low"]'])
def test_a_word_may_be_withdrawn_that_the_base_compares_with(change):
    write(
        "base.toml",
        """id = "base"
resources.points = {}
options.x = {}
choices.c.options = ["x"]
stats.s = { type = "text", values = ["low", "high"] }
units.a = { options = ["c"], when = "chosen('c') != 'x' and stat('s') != 'high'" }""",
    )
    write("house.toml", f'id = "house"\nextends = "base.toml"\n{change}')
    assert report_of('units = [{ unit = "a" }]', load_catalog("house.toml")).verdict == "legal"


def test_what_a_template_gave_is_taken_out_with_without():
    write("house.toml", 'id = "h"\nextends = "battlesystem"\nremove = ["units.heavy-cavalry.options.chaotic"]')
    assert 'without = ["chaotic"]' in refusal("house.toml").help


def test_a_formula_of_the_base_may_read_a_stat_that_house_rules_remove():
    catalog = catalog_of('extends = "battlesystem"\nremove = ["stats.hits"]')
    assert "hits" not in catalog.stats
    assert any("stat('hits')" in track.when.text for track in catalog.tracks.values() if track.when)
