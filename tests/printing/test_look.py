"""Emblems, a game's look and an army's colour."""

import math
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from listbuilder import FileError, load_catalog, read_list
from listbuilder.printing.chapters import deck_printout, lists_printout
from listbuilder.printing.direct_pdf import direct_pdf
from listbuilder.printing.exporting import export_reports
from listbuilder.printing.layout.drawing import solid
from listbuilder.printing.layout.emblems import emblem
from listbuilder.printing.layout.pages import Page
from listbuilder.printing.options import PrintOptions
from listbuilder.views.card import Paragraph, list_cards
from tests.printing.helpers import example, opened
from tests.support import ROOT, catalog_of, codes, report_of

GAMES = ["army-men-combat", "battlesystem", "mud-and-blood"]


def with_emblem(path):
    return catalog_of(f"emblems.tent = '''{path}'''\nunits.scouts.emblem = 'tent'")


@pytest.mark.parametrize(
    "path",
    [
        '<svg><path d="M0 0H9V9z"/></svg>',
        'M0 0H9V9z"/><image href="logo.png',
        "url(logo.png)",
        "logo.svg",
        "",
        "L5 5",
        "M0 0L5",
        "M0 0L5 5z7 7",
        "M0 0L1e999 5",
        "M0 0L007 5",
        "M0 0A5 5 0 2 0 9 9",
        "M0 0" + " 1" * 9_001 + "x",
    ],
    ids=lambda path: path[:20],
)
def test_an_emblem_is_path_data_and_nothing_else(path):
    with pytest.raises(FileError) as error:
        with_emblem(path)
    assert codes(error.value.problems) == ["bad-value"]


def test_an_emblem_past_the_limit_is_refused():
    with pytest.raises(FileError, match="limit of 20,000"):
        with_emblem("M0 0" + " 1 1" * 6_000)


@pytest.mark.parametrize(
    "path",
    [
        "M0 0H200V100H0Z",
        "m 10.5,-3\n\t20,0 0,10 -20,0 z",
        "M0 0h2v1h-2zM.5.25v.5h1v-.5z",
        "M0 50a50 50 0 1 1 100 0z",
        "M0 50a50 50 0 01100 0z",
        "M0 0Q5 0 10 0T20 0V10S0 10 0 10C0 5 0 5 0 0",
    ],
)
def test_an_emblem_as_drawing_programs_write_it_fills_its_box(path, tmp_path):
    shapes = emblem(with_emblem(path).look.emblems["tent"], 100, 100, 40, 40, solid("#000000"))
    (tmp_path / "out.pdf").write_bytes(direct_pdf([Page([*shapes])], "a4"))
    with opened(tmp_path / "out.pdf") as pdf:
        drawn = [*pdf.pages[0].curves, *pdf.pages[0].rects]
    assert (min(one["x0"] for one in drawn), max(one["x1"] for one in drawn)) == pytest.approx((100, 140), abs=2)
    assert all(105 < one["top"] <= one["bottom"] < 135 for one in drawn)


ARGUMENTS = {"M": 2, "L": 2, "T": 2, "H": 1, "V": 1, "S": 4, "Q": 4, "C": 6, "A": 7, "Z": 0}


@st.composite
def paths(draw):
    parts = ["M0 0"]
    for letter in draw(st.lists(st.sampled_from([*ARGUMENTS, *map(str.lower, ARGUMENTS)]), max_size=5)):
        number = st.sampled_from(["0", "1", "-1", ".5", "999999", "1e-99", "7"])
        numbers = [draw(number) for _ in range(ARGUMENTS[letter.upper()])]
        if letter in "Aa":
            numbers[3:5] = draw(st.sampled_from(["00", "01", "10", "11"]))
        parts.append(letter + draw(st.sampled_from([" ", ",", ", "])).join(numbers))
    return "".join(parts)


@settings(max_examples=200)
@given(paths())
def test_any_valid_path_can_be_drawn(path):
    for shape in emblem(with_emblem(path).look.emblems["tent"], 0, 0, 40, 40, solid("#000000")):
        assert re.fullmatch(r"[mlcz0-9. -]+", shape.path)
        assert math.isfinite(shape.x + shape.y)


def test_a_unit_has_the_first_emblem_among_its_own_and_its_options_or_else_a_tags_or_a_weapons():
    drawn = {name: f"M0 0H{number}V9z" for number, name in enumerate(["horse", "foot", "flag", "bow"], 1)}
    catalog = catalog_of(
        "".join(f'emblems.{name} = "{path}"\n' for name, path in drawn.items())
        + """tags.hero.emblem = "flag"
        gear.bow.emblem = "bow"
        options.mounted.emblem = "horse"
        units.a = { emblem = "foot", tags = ["hero"], options = ["mounted"] }
        units.b = { tags = ["hero"], gear = ["bow"] }
        units.c.gear = ["bow"]
        units.d = {}"""
    )
    units = '{ unit = "a", options = ["mounted"] }, ' + ", ".join(f'{{ unit = "{id}" }}' for id in "abcd")
    assert [card.emblem for card, _ in list_cards(report_of(f"units = [{units}]", catalog))] == [*drawn.values(), ""]


@pytest.mark.parametrize("game", [*GAMES, ROOT / "examples/hedgerow"], ids=lambda game: str(game)[-8:])
def test_every_unit_of_ours_has_a_picture(game):
    cards = deck_printout(load_catalog(game), None, PrintOptions()).chapters[0].cards
    assert [card.title for card, _ in cards if card.category and not card.emblem] == []


def test_the_games_look_different():
    looks = [load_catalog(game).look for game in GAMES]
    assert all(len(set(part)) == len(GAMES) for part in zip(*(look[:4] for look in looks), strict=True))


def test_how_a_catalog_looks_is_no_part_of_a_fingerprint():
    plain = "stats.move = {}\nunits.scouts = { cost = 5, blanks = ['move'] }"
    dressed = """look = { corners = "cut", trim = "tent" }
        emblems.tent = "M0 0H9V9z"
        rolls.to-hit.needs = "4+"
        stats.move.blank = false
        units.scouts = { cost = 5, blanks = ["move"], emblem = "tent" }"""
    assert catalog_of(plain).digest == catalog_of(dressed).digest


def coloured(colour):
    return report_of(f'catalog = "army-men-combat"\ncolour = "{colour}"\nlimit = 150\nunits = [{{ unit = "sniper" }}]')


@pytest.mark.parametrize(("typed", "code"), [("Dark Red", "#8b0000"), ("#036", "#003366"), ("", "#4b6b2f")])
def test_a_list_chooses_its_colour_and_keeps_it(typed, code):
    report = coloured(typed)
    assert lists_printout([report], PrintOptions()).chapters[0].palette.frame == code
    assert report.fingerprint == coloured("").fingerprint
    assert read_list(export_reports([report], "list.toml")).colour == (typed or None)


@pytest.mark.parametrize("typed", ["zöld", "#12", "transparent", "currentColor", "url(x)", "red;x"])
def test_what_is_no_colour_is_refused(typed):
    with pytest.raises(FileError, match="must be a colour such as"):
        coloured(typed)


def test_the_reference_sheet_does_not_explain_a_rule_that_a_table_has_explained():
    def leads(**options):
        report = example(ROOT / "catalogs/mud-and-blood/examples/rifle-platoon.toml")
        sheet = lists_printout([report], PrintOptions(**options)).chapters[-1]
        return {block.lead for block in sheet.blocks if isinstance(block, Paragraph)}

    assert {"Jams:", "Sustained fire:", "Last man:"} & leads() == {"Last man:"}
    assert {"Jams:", "Sustained fire:"} <= leads(without=["reference"])


def test_in_the_deck_regular_troops_do_not_shoot_and_retire():
    cards = deck_printout(load_catalog("battlesystem"), None, PrintOptions()).chapters[0].cards
    [custom] = (card for card, _ in cards if card.title == "Custom troops")
    assert not any("retire" in block.lead for block in custom.blocks if isinstance(block, Paragraph))
