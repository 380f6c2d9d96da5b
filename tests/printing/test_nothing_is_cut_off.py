"""Overfilled cards, read back from the PDF that each engine makes."""

import re
from collections import Counter
from itertools import pairwise

import pytest

from listbuilder.printing.exporting import export_reports
from listbuilder.printing.options import PrintOptions
from tests.printing.helpers import MM, letters_of, needs_browser, opened
from tests.support import catalog_of, report_of

PAPERS = {"a4": (210 * MM, 297 * MM), "letter": (612, 792)}
CARDS = {"poker": (63 * MM, 88 * MM, 3), "tarot": (70 * MM, 120 * MM, 2), "index": (216, 360, 2)}
BOXES = 330
# Each stands for one part of the card, and appears nowhere else.
LONG_NAME, LONG_WORD, FOREIGN = "Ж" * 150, "Щ" * 400, "אבג☃♞⚔" * 20


def words(letter, count):
    return [f"{letter}{number:03}z" for number in range(count)]


@pytest.fixture(scope="module")
def overfilled():
    stats, columns, gear = words("s", 24), words("c", 9), words("g", 6)
    values = ", ".join(f'{stat} = "{value}"' for stat, value in zip(stats, words("v", 24), strict=True))
    cells = iter(words("k", 54))
    catalog = catalog_of(
        "".join(f'[stats.{stat}]\nname = "{stat.upper()}"\n' for stat in stats + columns)
        + "".join(
            f'[gear.{item}]\nname = "{item}"\n' + "".join(f'stats.{stat} = "{next(cells)}"\n' for stat in columns)
            for item in gear
        )
        + f"""
        [rules.long]
        text = "{" ".join(words("r", 999))}"
        [tracks.losses]
        boxes = "models"
        [units.horde]
        cost = 5
        size = {BOXES}
        stats = {{ {values} }}
        gear = {gear}
        rules = ["long"]
        """
    )
    notes = " ".join([*words("n", 150), LONG_WORD, FOREIGN])
    return report_of(f'[[units]]\nunit = "horde"\nname = "{LONG_NAME}"\nnotes = "{notes}"', catalog)


@pytest.mark.parametrize(
    ("engine", "paper", "size"),
    [
        ("weasyprint", "letter", "poker"),
        ("weasyprint", "a4", "tarot"),
        ("direct", "a4", "poker"),
        ("direct", "letter", "index"),
        pytest.param("browser", "a4", "index", marks=needs_browser),
    ],
    indirect=["engine"],
)
def test_an_overfilled_card_continues_through_every_position_of_the_sheet(engine, overfilled, paper, size, tmp_path):
    options = PrintOptions(paper=paper, cards=size, without=["roster", "rules"])
    path = export_reports([overfilled], tmp_path / "cards.pdf", options)
    (paper_width, paper_height), (width, height, across) = PAPERS[paper], CARDS[size]
    left, top = (paper_width - across * width) / 2, (paper_height - across * height) / 2
    text, positions, boxes = "", set(), 0
    with opened(path) as pdf:
        require_exact_cut_marks(pdf.pages[0], size)
        for page in pdf.pages:
            assert (page.width, page.height) == pytest.approx((paper_width, paper_height), abs=0.5)
            for letter in letters_of(page):
                require_readable(letter, page)
                if letter.baseline < top + across * height:  # Not the page's own foot.
                    column, x = divmod(letter.left - left, width)
                    row, y = divmod(letter.baseline - top, height)
                    assert 3 * MM < x < x + letter.right - letter.left < width - 3 * MM, letter
                    assert 2 * MM + letter.size * 0.7 < y < height - 2.5 * MM, letter
                    positions.add((row, column))
                    text += letter.text
            require_no_overprint(letters_of(page))
            shapes = (*page.rects, *page.curves)
            boxes += sum(6 < s["width"] < 11 and abs(s["width"] - s["height"]) < 0.1 for s in shapes)
    assert positions == {(row, column) for row in range(across) for column in range(across)}
    found = Counter(re.findall(r"[A-Za-z]\d{3}[zZ]", text))
    once = [*words("r", 999), *words("n", 150), *words("v", 24), *words("k", 54), *map(str.upper, words("s", 24))]
    assert [word for word in once if found[word] != 1] == []
    assert all(found[word] for word in [*words("g", 6), *map(str.upper, words("c", 9))])
    assert LONG_NAME in text
    assert text.count("Щ") == len(LONG_WORD)
    assert [text.count(letter) for letter in set(FOREIGN)] == [20] * 6
    assert boxes == BOXES


def test_the_roster_and_the_reference_sheet_run_on_to_more_pages(engine, tmp_path):
    rows = [[first, f"{second} {'Ю' * 60}"] for first, second in zip(words("a", 70), words("b", 70), strict=True)]
    catalog = catalog_of(
        f'credit = "{" ".join(words("c", 200))}"\n[units.squad]\ncost = 1\n'
        f'[tables.long]\ncolumns = ["Roll", "Result"]\nrows = {rows}\ntext = "{" ".join(words("t", 300))}"'
    )
    units = "".join(f'[[units]]\nunit = "squad"\nname = "{name}"\n' for name in words("u", 140))
    report = report_of(f'name = "{LONG_NAME}"\nnotes = "{LONG_WORD}"\n{units}', catalog)
    path = export_reports([report], tmp_path / "sheets.pdf", PrintOptions(cards="none"))
    with opened(path) as pdf:
        assert len(pdf.pages) > 3
        for page in pdf.pages:
            require_no_overprint(letters_of(page))
            for letter in letters_of(page):
                require_readable(letter, page)
        text = "".join(letter.text for page in pdf.pages for letter in letters_of(page))
    wanted = [*words("a", 70), *words("b", 70), *words("c", 200), *words("t", 300), *words("u", 140)]
    assert sorted(re.findall(r"[a-z]\d{3}z", text)) == wanted
    assert LONG_NAME in text
    assert (text.count("Щ"), text.count("Ю")) == (len(LONG_WORD), 70 * 60)


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("size", CARDS)
@pytest.mark.parametrize("engine", ["direct", "weasyprint"], indirect=True)
def test_cut_marks_give_the_exact_size(engine, paper, size, tmp_path):
    report = report_of('[[units]]\nunit = "squad"\ncount = 9', catalog_of("[units.squad]"))
    options = PrintOptions(paper=paper, cards=size, card_each=True, without=["roster"])
    with opened(export_reports([report], tmp_path / "cards.pdf", options)) as pdf:
        require_exact_cut_marks(pdf.pages[0], size)


def require_exact_cut_marks(page, size):
    width, height, across = CARDS[size]
    marks = [line for line in page.lines if not any(line["stroking_color"])]
    columns = sorted({round(line["x0"], 1) for line in marks if line["height"]})
    rows = sorted({round(line["top"], 1) for line in marks if line["width"]})
    assert [b - a for a, b in pairwise(columns)] == pytest.approx([width] * across, abs=0.15)
    assert [b - a for a, b in pairwise(rows)] == pytest.approx([height] * across, abs=0.15)


def require_readable(letter, page):
    assert letter.size >= 7, letter
    assert 5 * MM <= letter.left <= letter.right <= page.width - 5 * MM, letter
    assert 5 * MM + letter.size <= letter.baseline <= page.height - 5 * MM - letter.size * 0.3, letter


def require_no_overprint(letters):
    lines = {}
    for letter in letters:
        lines.setdefault(round(letter.baseline), []).append(letter)
    for line in lines.values():
        for first, second in pairwise(sorted(line, key=lambda letter: letter.left)):
            assert first.right <= second.left + 0.3, (first, second)


def test_deeply_nested_forces_with_long_names_lose_no_word(tmp_path):
    catalog = catalog_of('forces.group.within = ["list", "group"]\nunits.squad.cost = 1')
    names = [" ".join(words(letter, 12)) for letter in "abcdefghij"]
    outer = ["", *(f', within = "{name}"' for name in names)]
    forces = ", ".join(
        f'{{ force = "group", name = "{name}"{within} }}' for name, within in zip(names, outer, strict=False)
    )
    report = report_of(
        f'forces = [{forces}]\nunits = [{{ unit = "squad", within = "{names[-1]}" }}, {{ unit = "squad" }}]', catalog
    )
    with opened(export_reports([report], tmp_path / "forces.pdf")) as pdf:
        for page in pdf.pages:
            require_no_overprint(letters_of(page))
            for letter in letters_of(page):
                require_readable(letter, page)
        text = "".join(letter.text for page in pdf.pages for letter in letters_of(page))
    # Each name is in its own heading, in those of the forces within it, and on the card.
    found = Counter(re.findall(r"[a-z]\d{3}z", text))
    assert found == {word: 11 - depth for depth, name in enumerate(names) for word in name.split()}
