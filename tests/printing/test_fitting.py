"""How cards and rosters use the room that they have."""

from itertools import pairwise

import pypdfium2
import pytest

from listbuilder.formats.link import shared_roster, write_link
from listbuilder.formats.qr import qr_modules
from listbuilder.printing.chapters import lists_printout
from listbuilder.printing.direct_pdf import direct_pdf
from listbuilder.printing.layout.card_faces import card_faces, two_sided_faces
from listbuilder.printing.layout.card_frames import CARD_FORMATS, CardLabels
from listbuilder.printing.layout.drawing import PlacedText, Shape
from listbuilder.printing.layout.pages import PAPERS, lay_out
from listbuilder.printing.options import PrintOptions
from listbuilder.printing.palette import palette_for
from listbuilder.views.card import Card, Paragraph, list_cards
from tests.printing.helpers import EXAMPLES, GREEN, example, page_texts
from tests.support import catalog_of, report_of

LABELS = CardLabels("foot", "", "continued", "Special rules")
ROSTER_ONLY = {"cards": "none", "without": ["reference", "rulings"]}


def texts(drawables):
    return [one for one in drawables if isinstance(one, PlacedText)]


def said(drawables):
    return " ".join(one.text for one in texts(drawables))


def faces(card, size="poker", sides=card_faces):
    return list(sides(card, CARD_FORMATS[size], palette_for(None, False), LABELS))


def pages(reports, **chosen):
    options = PrintOptions(**chosen)
    return lay_out(lists_printout(reports, options), options)


def rule(name, words):
    return Paragraph(" ".join([f"{name.lower()}word"] * words), f"{name}:", is_rule=True)


@pytest.mark.parametrize("size", CARD_FORMATS)
@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_each_unit_of_the_examples_takes_one_card(path, size):
    assert {len(faces(card, size)) for card, _ in list_cards(example(path))} == {1}


def test_type_grows_with_the_card():
    card = Card(title="Scouts", blocks=(rule("Sly", 8),))
    sizes = [next(one.font.size for one in texts(faces(card, size)[0]) if one.text == "Sly:") for size in CARD_FORMATS]
    assert 9 < sizes[0] < sizes[1] < sizes[2]


def test_a_card_gets_denser_before_it_continues():
    def card(lines):
        return Card(title="Scouts", blocks=(Paragraph("\n".join(["line"] * lines)),))

    most = max(lines for lines in range(15, 35) if len(faces(card(lines))) == 1)
    last = texts(faces(card(most))[0])
    steps = {round(b.y - a.y, 1) for a, b in pairwise(last) if a.text == b.text == "line"}
    assert max(steps) < 7.6
    assert most >= 26


def test_a_rule_that_runs_on_is_named_again():
    first, second = faces(Card(title="Scouts", blocks=(rule("Sly", 10), rule("Long", 170))))
    assert "Long:" in said(first)
    assert "Long (continued) longword" in said(second)
    assert said(first + second).count("longword") == 170


def test_extras_are_shown_only_where_they_cost_no_card():
    extras = (Paragraph("Odds"),)
    assert "Odds" in said(faces(Card(title="Scouts", extras=extras))[0])
    full = Card(title="Scouts", blocks=(Paragraph("\n".join(["line"] * 25)),), extras=extras)
    assert ["Odds" in said(face) for face in faces(full)] == [False]


@pytest.mark.parametrize(("words", "count"), [(0, 2), (10, 2), (200, 4)])
def test_the_rules_go_on_the_back_and_every_front_has_a_back(words, count):
    front, *others = faces(Card(title="Scouts", blocks=(rule("Sly", words),)), sides=two_sided_faces)
    assert "Special rules: Sly" in said(front)
    assert "slyword" not in said(front)
    assert (1 + len(others), sum(said(face).count("slyword") for face in others)) == (count, words)


@pytest.mark.parametrize(("paper", "size"), [("a4", "poker"), ("letter", "index")])
def test_each_back_lies_behind_its_front_when_the_whole_booklet_is_printed_on_both_sides(paper, size):
    catalog = catalog_of('rules.sly.text = "Hides."\nunits.squad.rules = ["sly"]')
    units = ", ".join(f'{{ unit = "squad", name = "U{number}" }}' for number in range(11))
    reports = [report_of(f"units = [{units}]", catalog)] * 2
    printed = pages(reports, backs=True, contents=True, paper=paper, cards=size, without=["rules"])
    width, card = PAPERS[paper][0], CARD_FORMATS[size]
    checked = 0
    for front, back in zip(printed[::2], printed[1::2], strict=True):
        assert "Hides." not in said(front.drawables)
        backs = {one.text: one for one in texts(back.drawables) if "Hides." in said(back.drawables)}
        for title in (one for one in texts(front.drawables) if one.text in backs and one.text.startswith("U")):
            # Both titles start as far from the left edge of their own faces.
            inset = (title.x - (width % card.width) / 2) % card.width
            assert (title.x - inset) + (backs[title.text].x - inset) + card.width == pytest.approx(width)
            assert abs(title.y - backs[title.text].y) < 20
            checked += 1
    assert checked == 22


def test_the_flags_reach_the_printout(run):
    assert run("export", GREEN, "--backs", "--compact", "-o", "green.pdf").status == 0
    _, blank, fronts, backs, *_ = page_texts("green.pdf")
    assert "Rifle" not in blank
    assert ("May reroll" in fronts, "May reroll" in backs) == (False, True)


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("units", [20, 7])
def test_any_roster_of_300_points_is_one_page_with_the_numbers_of_its_weapons(units, paper):
    options = '["bayonets", "grenades", "flamethrower"]' if units == 7 else "[]"
    squads = ", ".join(
        f'{{ unit = "recruits", size = 5, name = "Squad {n}", options = {options} }}' for n in range(units)
    )
    report = report_of(f'catalog = "army-men-combat"\nlimit = 300\nunits = [{squads}]')
    roster, _rules = pages([report], paper=paper, **ROSTER_ONLY)
    assert report.verdict == "legal"
    assert said(roster.drawables).count("24″") == units
    assert "Must reroll" in said(roster.drawables)


def test_a_compact_card_names_the_rules_that_would_cost_it_another():
    catalog = catalog_of(
        f'rules = {{ oath.text = "{"sworn " * 110}", sly.text = "{"hides " * 120}" }}\n'
        'units = { a.rules = ["oath", "sly"], b.rules = ["oath"], c.rules = ["oath"] }'
    )
    report = report_of('units = [{ unit = "a" }, { unit = "b" }, { unit = "c" }]', catalog)
    cards, reference = (said(page.drawables) for page in pages([report], compact=True, without=["roster"]))
    assert (cards.count("See the reference: Oath"), cards.count("sworn"), cards.count("hides")) == (1, 220, 120)
    assert ("continued" in cards, reference.count("sworn")) == (False, 110)
    [cards] = pages([report], compact=True, without=["roster", "rules"])
    assert said(cards.drawables).count("sworn") == 330


def test_the_qr_code_on_paper_is_that_of_the_lists_link():
    site, report = "https://example.org/lists/", example()
    roster, _rules = pages([report], site_url=site, **ROSTER_ONLY)
    modules = qr_modules(write_link(shared_roster(report), site))
    code = next(one for one in roster.drawables if isinstance(one, Shape) and one.paint.fill == "#000000")
    picture = pypdfium2.PdfDocument(direct_pdf([roster], "a4"))[0].render(scale=4).to_pil().convert("L")

    def is_dark(row, column):
        return picture.getpixel((4 * (code.x + (column + 0.5) * 1.2), 4 * (code.y + (row + 0.5) * 1.2))) < 128

    around = range(-4, len(modules) + 4)
    dark = {(row, column) for row in around for column in around if is_dark(row, column)}
    assert dark == {(row, column) for row, line in enumerate(modules) for column, one in enumerate(line) if one}
