"""What the PDF, the web page and the Markdown say."""

import html
import re

import pypdf
import pytest
from markdown_it import MarkdownIt

from listbuilder import FileError, Roster, Selection, check, limits, read_list
from listbuilder.messages import Message
from listbuilder.printing.exporting import export_reports
from listbuilder.printing.options import PrintOptions, Stamp
from listbuilder.problems import Source
from tests.printing.helpers import EXAMPLES, TAN, example, letters_of, opened, page_texts
from tests.support import ROOT, catalog_of, marked_language, report_of

MARKUP = '<img src="logo.png"> <b>x</b> **y** [a](b) {{ 7 * 7 }} &amp; `c` </style> # z_z_'


def shown(reports, suffix, **options):
    """The text that a reader sees."""
    path = export_reports(reports, f"out{suffix}", PrintOptions(**options))
    if suffix == ".pdf":
        return " ".join(page_texts(path))
    text = path.read_text(encoding="utf-8")
    if suffix in (".md", ".html"):
        body = MarkdownIt().render(text) if suffix == ".md" else text.partition("<main>")[2].partition("</main>")[0]
        text = html.unescape(re.sub("<[^>]*>", " ", body))
    return " ".join(text.split())


@pytest.mark.parametrize("suffix", [".pdf", ".html", ".md"])
def test_the_roster_says_what_the_report_says(suffix):
    report = example()
    text = shown([report], suffix, cards="none", without=["reference", "rules", "rulings"])
    parts = ("Green Company", "Kovács Őrs", "Army Men Combat 1.1.0", "300 / 300 points", "145 / 150", "Infantry")
    for part in (
        *parts,
        report.fingerprint,
        "9× Rifle",
        "10× Bayonet",
        "24″",
        "Extra armour (+25)",
        "Carries the riflemen.",
    ):
        assert part in text
    assert "legal" in text.lower()
    assert "illegal" not in text.lower()


@pytest.mark.parametrize("suffix", [".pdf", ".html", ".md", ".txt", ".toml"])
def test_unread_lines_unknown_units_and_a_friendly_limit_are_in_every_format(suffix):
    report = report_of("""
        catalog = "army-men-combat"
        limit = 200
        friendly = true
        unread = ["3 gizmos with lasers"]
        units = [{ unit = "dragon", options = ["fire breath"] }, { unit = "jeep", options = ["turbo"] }]
        """)
    text = shown([report], suffix, without=["reference"]).lower()
    for part in ("3 gizmos with lasers", "dragon", "fire breath", "turbo", "friendly"):
        assert part in text
    if suffix in (".pdf", ".html", ".md"):
        assert "illegal" in text
    if suffix in (".pdf", ".txt", ".toml"):
        assert example(f"out{suffix}").verdict == "illegal"


@pytest.mark.parametrize("suffix", [".pdf", ".html", ".md"])
def test_cards_printed_alone_still_say_that_the_list_is_illegal(suffix):
    text = shown([example(limit=150)], suffix, without=["roster", "reference", "rules", "rulings"])
    assert "illegal" in text.lower()


@pytest.mark.parametrize("suffix", [".pdf", ".html", ".md"])
def test_text_stays_text(suffix):
    catalog = catalog_of(f"name = '{MARKUP}'\n[rules.odd]\ntext = '{MARKUP}'\n[units.squad]\nrules = ['odd']")
    report = report_of(f"player = '{MARKUP}'\nnotes = '1. {MARKUP}'\n[[units]]\nunit = 'squad'", catalog)
    text = shown([report], suffix)
    assert text.count(MARKUP) >= 4
    assert f"1. {MARKUP}" in text
    if suffix == ".pdf":
        reader = pypdf.PdfReader("out.pdf")
        assert list(reader.attachments) == ["army-list.toml"]
        assert not any(page.images or page.annotations for page in reader.pages)


@pytest.mark.parametrize(
    ("game", "language", "heading"),
    [("army-men-combat", "hu", "Segédlet"), ("battlesystem", "fi", "Pikaohje"), ("mud-and-blood", "ru", "Памятка")],
)
def test_each_game_prints_in_its_language_with_only_the_bundled_font(game, language, heading, tmp_path):
    report = example(min(ROOT.glob(f"catalogs/{game}/examples/*.toml")), language=language)
    with opened(export_reports([report], tmp_path / "out.pdf")) as pdf:
        letters = [letter for page in pdf.pages for letter in letters_of(page)]
    assert heading in "".join(letter.text for letter in letters)
    assert {letter.text for letter in letters if "Printout" not in letter.font} == set()


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_only_a_game_with_points_shows_points(path):
    report = example(path)
    assert bool(re.search(r"\d points", shown([report], ".md"))) == ("points" in report.catalog.resources)


@pytest.mark.parametrize("suffix", [".html", ".md"])
def test_every_word_of_a_printout_follows_the_lists_own_language(suffix):
    """The catalog and the list have only Cyrillic names, so any Latin word outside ⟦brackets⟧ is not a message."""
    catalog = catalog_of("""
        name = "Игра"
        [resources.points]
        name = "очки"
        singular = "очко"
        [rules.brave]
        name = "Храбрость"
        text = "Текст"
        ruling = "Трактовка"
        [gear.rifle]
        name = "Винтовка"
        [options.flag]
        name = "Флаг"
        [units.squad]
        name = "Отряд"
        cost = 50
        size = 5
        gear = ["rifle"]
        rules = ["brave"]
        options = ["flag"]
        """)
    units = '{ unit = "squad", count = 2, options = ["flag", "лазер"], notes = "да" }, { unit = "дракон", size = 2 }'
    with marked_language() as language:
        report = report_of(
            f'name = "Армия"\nlanguage = "{language}"\nlimit = 60\nunread = ["три"]\nunits = [{units}]', catalog
        )
        text = shown([report], suffix, contents=True)
    assert "⟦the list comes to" in text
    while (outside := re.sub("⟦[^⟦⟧]*⟧", "", text)) != text:
        text = outside
    assert re.findall("[A-Za-z]+", text) == []


def test_two_sides_share_one_reference_sheet_with_each_rule_once():
    path = export_reports([example(), example(TAN)], "battle.pdf")
    texts, reader = page_texts(path), pypdf.PdfReader(path)
    marks = [
        (item.title, reader.get_destination_page_number(item)) for item in reader.outline if isinstance(item, dict)
    ]
    assert [title.split(" · ")[0] for title, _ in marks] == ["Green Company", "Tan Patrol", "Quick reference"]
    assert "Tan Patrol" in texts[marks[1][1]]
    assert "Green Company" not in texts[marks[1][1]]
    reference = " ".join(texts[marks[2][1] :])
    assert (reference.count("Elite:"), reference.count("Recruit:"), reference.count("Hover:")) == (1, 1, 0)
    assert reader.metadata.title.startswith("Green Company")


@pytest.mark.parametrize(
    ("section", "sign"),
    [
        ("roster", "Fingerprint"),
        ("cards", "Casualties"),
        ("reference", "Vehicle damage"),
        ("rules", "Special rules Elite"),
        ("rulings", "Ruling"),
    ],
)
def test_each_section_can_be_left_out(section, sign):
    assert sign in shown([example()], ".md")
    assert sign not in shown([example()], ".md", without=[section])


def test_the_contents_give_the_right_pages_when_they_fill_several_themselves():
    catalog = catalog_of("[units.squad]")
    reports = [report_of(f'player = "Player {n}."\nunits = [{{ unit = "squad" }}]', catalog) for n in range(52)]
    steps = []
    options = PrintOptions(title="Garden Cup", contents=True, cards="none")
    texts = page_texts(export_reports(reports, "booklet.pdf", options, lambda *step: steps.append(step)))
    entries = re.findall(r"(Player \d+\.) list 0 points Legal (\d+)", " ".join(texts[:2]))
    assert "Garden Cup" in texts[0]
    assert [int(page) for _, page in entries] == list(range(3, 55))
    assert all(player in texts[int(page) - 1] and f"{page} / 54" in texts[int(page) - 1] for player, page in entries)
    assert (steps[0], steps[-1]) == ((Message("Laying out the lists"), 0, 52), (Message("Printing the pages"), 54, 54))


def test_black_and_white_has_no_colour():
    path = export_reports([example(limit=150)], "plain.html", PrintOptions(black_and_white=True))
    pages = path.read_text(encoding="utf-8")
    colours = re.findall(r'(?:fill|stroke)(?:="|: )#(..)(..)(..)', pages)
    assert colours
    assert all(red == green == blue for red, green, blue in colours)


def test_the_attached_list_is_the_players_own_and_not_the_overrides():
    path = export_reports([example(limit=150)], "green.pdf", PrintOptions(cards="none", without=["reference"]))
    assert "300 / 150 points" in page_texts(path)[0]
    roster = read_list(path)
    assert (roster.limit, roster.catalog_version) == (300, "1.1.0")
    assert example(path).fingerprint == example().fingerprint


def test_a_printout_past_the_limit_is_refused(monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "LIST_PAGES", 3)
    report = report_of('[[units]]\nunit = "squad"\ncount = 10000', catalog_of("[units.squad]"))
    for suffix in (".pdf", ".html"):
        with pytest.raises(FileError, match="limit of 3 pages"):
            export_reports([report], f"out{suffix}", PrintOptions(card_each=True))
    assert list(tmp_path.iterdir()) == []


def test_a_note_of_too_many_lines_is_refused_before_it_is_set(monkeypatch):
    monkeypatch.setattr("listbuilder.printing.layout.pages._chapter_pages", None)
    roster = Roster(units=(Selection(id="squad", notes="a\n" * 100_000),))
    with pytest.raises(FileError, match="limit of 300 pages"):
        export_reports([check(roster, catalog_of("[units.squad]"))], "out.pdf")


def test_a_list_past_the_limit_does_not_cost_the_others_their_booklet():
    catalog, units = catalog_of("[units.squad]"), (Selection(id="squad"),)
    rosters = [Roster(name="Long", units=units, notes="a\n" * 100_000), Roster(name="Short", units=units)]
    options = PrintOptions(contents=True, cards="none")
    _, long, short = page_texts(export_reports([check(roster, catalog) for roster in rosters], "out.pdf", options))
    assert ("limit of 300 pages, and is left out" in long, "Squad" in short) == (True, True)


@pytest.mark.parametrize("suffix", [".pdf", ".html", ".md"])
def test_a_list_with_no_name_takes_its_files_even_one_in_another_encoding(suffix):
    roster = Roster(units=(Selection(id="squad"),), source=Source("lists/Kov\udce1cs raid.toml"))
    assert "Kovcs raid" in shown([check(roster, catalog_of("[units.squad]"))], suffix, cards="none")


@pytest.mark.parametrize("suffix", [".pdf", ".html", ".md"])
def test_an_organisers_notes_stand_under_their_own_lists_heading(suffix):
    green, tan = example(), example(TAN)
    stamp = Stamp("Allowed by waiver, corrected, late", True, ["Sent late"])
    text = shown(
        [green, tan],
        suffix,
        stamps={tan: stamp},
        contents=True,
        contents_notes=["Ben is missing"],
        cards="none",
        without=["reference"],
    )
    assert text.count("Sent late") == text.count("ALLOWED" if suffix != ".html" else "Allowed") == 1
    assert ("Ben is missing" in text) == (suffix != ".html")
    assert text.index(tan.fingerprint) < text.index("Sent late") < text.rindex("Recruits")
