"""What must hold of any list and of any text."""

import random
import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from listbuilder import FileError, Roster, Selection, check, load_catalog
from listbuilder.files.decoding import clean_line, clean_text
from listbuilder.formats.text import read_text, readings, write_text
from listbuilder.formats.toml_reader import read_toml
from listbuilder.formats.toml_writer import write_toml
from tests.support import catalog_of

GAMES = ["army-men-combat", "mud-and-blood", "battlesystem"]
AWKWARD = """
languages = ["en", "de"]
[resources.points]
[resources.power]
[tags.total]
[stats.name]
[stats.x]
[stats.player]
[links.with]
[links.player]
[units.player]
sizes = { 1 = 1.125, 2 = "10/3" }
blanks = ["name", "x", "player"]
links = ["with", "player"]
options = ["notes", "x2", "twin-a", "twin-b", "limit"]
[units.squad]
name = { en = "Squad", de = "1. Zug" }
size = { min = 1, default = 10 }
cost = "size"
options = ["notes", "squad-10", "limit"]
[units.squad-10]
name = "Squad (10)"
cost = -5
[units.gun]
name = { en = '88mm "Long Tom" - Mk 2', de = "> Geschütz" }
cost = { points = 1000, power = 2 }
[options.notes]
cost = 1
max = "any"
options = ["limit"]
[options.limit]
name = "Game"
[options.x2]
[options.twin-a]
name = "Twin"
[options.twin-b]
name = "Twin"
cost = 3
"""
CATALOGS = {game: load_catalog(game) for game in GAMES} | {"awkward": catalog_of(AWKWARD)}
EDITIONS = [(id, language) for id, catalog in CATALOGS.items() for language in catalog.languages]

HOSTILE = ['"', "\\", "'", "”", "«", ",", ":", "[95]", "(10)", "2x", "*", "**", "- ", "> ", "//", "?", "->", "=", "|"]
HOSTILE += ["Total: 5", "Player:", "Sniper", "bayonets", "Mud and Blood", "Small", "smg", "10:15", "\u2028", "\t", " "]
HOSTILE += ["~~a~~", "[s]", "[/b]", "<del>", "[quote]", "[ ]", "☐", "✓", "□", "a\u0336", "[1] - 5pts", "-- "]
texts = st.lists(st.sampled_from(HOSTILE) | st.text(max_size=4), min_size=1, max_size=4).map("".join)
lines = texts.map(clean_line)
names = st.none() | st.sampled_from(["Alpha", "Bravo"]) | lines.map(lambda line: line or None)
notes = st.none() | st.lists(texts, min_size=1, max_size=3).map(
    lambda parts: clean_text("\n".join(parts)).strip() or None
)
values = st.sampled_from([1, 7, 12, Fraction(1, 2), Fraction(9, 8), "7+", "-", "d6", "d8*[d12]d10", "25×50"]) | lines
SOUND_STATS = {"ad": "d6*d4", "ar": "9+", "hits": Fraction(1, 2), "morale": 10, "move": 12}


@st.composite
def selections(draw, catalog, holder, is_wild):
    """A wild one may have any mistake that a list file can have."""
    entry = draw(
        st.sampled_from(list((catalog.entries if is_wild and draw(st.booleans()) else holder.options).values()))
    )
    ids = st.sampled_from([entry.id, entry.id, entry.id + "s", entry.name]) | lines if is_wild else st.just(entry.id)
    sizes = [least for least, _ in entry.size.prices] or [None if entry.size.default else 3]
    keys = [*entry.blanks, *(catalog.stats if is_wild else ())]
    stats = draw(st.dictionaries(st.sampled_from(keys), values, max_size=2)) if keys else {}
    targets = st.sampled_from(["Alpha", "Bravo"]) | lines
    link_keys = [*entry.links, *["led"] * is_wild]
    return Selection(
        id=draw(ids),
        count=draw(st.sampled_from([1, 1, 1, 2, 10])),
        size=draw(st.sampled_from([*sizes, *[None, 0, 1, 2, 10] * is_wild])),
        name=draw(names),
        notes=draw(notes),
        options=tuple(draw(st.lists(selections(catalog, entry, is_wild), max_size=3))) if entry.options else (),
        stats={stat: SOUND_STATS[stat] for stat in entry.asks} | stats,
        links=draw(st.dictionaries(st.sampled_from(link_keys), targets, max_size=1)) if link_keys else {},
        claimed_cost=draw(st.sampled_from([None, 80, 3])) if is_wild else None,
    )


@st.composite
def rosters(draw, catalog, is_wild):
    return Roster(
        catalog=draw(st.sampled_from([catalog.id, *["Chess", *GAMES] * is_wild])),
        name=draw(names),
        player=draw(names),
        notes=draw(notes),
        limit=draw(st.sampled_from([300, 150, 200, 10, 1000, *[None, 0, -5, Fraction(1, 3)] * is_wild])),
        friendly=draw(st.booleans()),
        language=draw(st.sampled_from([None, *catalog.languages])),
        units=tuple(draw(st.lists(selections(catalog, catalog.root, is_wild), min_size=not is_wild, max_size=3))),
        unread=tuple(draw(st.lists(lines, max_size=is_wild))),
        skipped=tuple(draw(st.lists(lines, max_size=1))),
    )


def essence(report):
    """All that a player said, but for claimed prices and how ids were spelt."""

    def of(node):
        said = node.selection
        stats = set(said.stats)
        links = dict(said.links)
        what = node.entry.id if node.entry else said.id
        options = [of(option) for option in node.options]
        return what, said.count, said.size, said.name, said.notes, stats, node.given_stats, links, options

    roster = report.roster
    head = roster.name, roster.player, roster.notes, roster.limit, roster.friendly, roster.language
    errors = sorted(problem.code for problem in report.problems if problem.severity == "error")
    units = [of(unit) for unit in report.units]
    return head, roster.unread, roster.skipped, units, errors, report.fingerprint, report.is_friendly


@pytest.mark.parametrize(("game", "language"), EDITIONS)
@pytest.mark.parametrize("is_wild", [False, True])
@settings(max_examples=40)
@given(data=st.data())
def test_a_written_list_reads_back_as_the_same_army(game, language, is_wild, data):
    catalog = CATALOGS[game]
    report = check(data.draw(rosters(catalog, is_wild)), catalog, language=language)
    text = write_text(report)
    is_installed = game in GAMES and report.roster.catalog == game
    again = check(read_text(text, "list.txt", None if is_installed else catalog), catalog)
    assert essence(again) == essence(report), text
    assert "price-mismatch" not in [problem.code for problem in again.problems], text


PIECES = [*HOSTILE, "\n", "\n", "\n", "\n\n", "\n  ", "\n- ", ", ", " with ", "(", ")", "[", "]", "x", " 10 ", "5", "0"]
PIECES += ["1,000", "2.5", " pts", " men", " each", "+", ";", "Unit\tQty\tPoints\n", "Limit", "Notes: ", "name", "/"]


def scraps(catalog):
    indexes = (catalog.entries, catalog.entries, catalog.tags, catalog.gear, catalog.stats, catalog.links)
    words = [f" {item.name} " for index in indexes for item in index.values()]
    units = [f"\n{unit.name} " for unit in catalog.units.values()]
    pieces = st.sampled_from(PIECES) | st.sampled_from(words) | st.sampled_from(units) | st.text(max_size=2)
    return st.lists(pieces, max_size=14).map("".join)


@pytest.mark.parametrize("game", CATALOGS)
@settings(max_examples=150)
@given(data=st.data())
def test_any_text_keeps_its_verdict_through_toml_and_text(game, data):
    catalog = CATALOGS[game]
    text = data.draw(scraps(catalog))
    try:
        report = check(read_text(text, "list.txt", catalog), catalog, limit=300)
    except FileError as error:
        assert error.problems[0].code == "too-large"
        return
    assert all(problem.line for problem in report.problems if problem.code == "unread-line")
    assert all(reading.meaning for reading in readings(report))
    saved = check(read_toml(write_toml(report.roster).encode(), "list.toml"), catalog, limit=300)
    again = check(read_text(write_text(saved), "list.txt", catalog), catalog, limit=300)
    assert (report.verdict, report.fingerprint) == (saved.verdict, saved.fingerprint)
    assert (report.verdict, report.fingerprint) == (again.verdict, again.fingerprint)


SOUND_LISTS = {
    "army-men-combat": "2x Veterans (5): Bayonets, C4 [120]\n10 Riflemen\n  - Bazooka\nJeep with machine gun - 50 pts",
    "mud-and-blood": "Group: Leader (smg), 4 riflemen\n  - 2 bombers\nMortar (3)",
    "battlesystem": "Heavy cavalry (6), large\n12 Custom troops\n  AD d6, AR 7+, hits 1, morale 10, move 12\nCommander",
}


@pytest.mark.parametrize("game", GAMES)
def test_an_unknown_word_never_passes_wherever_it_stands_among_the_units(game):
    catalog, text = CATALOGS[game], SOUND_LISTS[game]
    assert check(read_text(text, "list.txt", catalog), catalog, limit=300).verdict == "legal"
    for gap in re.finditer(r"\b|$", text):
        for word in (" dragon ", ", dragon, ", " (dragon) ", "\ndragon\n"):
            if gap.start() or "\n" not in word:
                spoilt = text[: gap.start()] + word + text[gap.start() :]
                assert check(read_text(spoilt, "list.txt", catalog), catalog, limit=300).verdict == "illegal", spoilt


UNIT_LINES = {
    "Veterans": (
        10,
        80,
        ["{n} {u}", "{u} ({n})", "{u} [{n}]", "{u} x{n}", "{u}, {n} models", "{u} {n}", "{u}\n - {n}x {u}"],
    ),
    "Riflemen": (5, 25, ["{n} {u}", "{u} ({n})", "1x {u} ({n})", "{u}\t{n}", "{u} ({n}): {n}x Rifle"]),
    "Sniper": (2, 20, ["{n} {u}s", "{n}x {u}", "{u} x{n}", "{u}, {n} pcs"]),
    "Jeep": (1, 40, ["{u}", "{n}x {u}", "{n} {u}", "{u} [{n}]"]),
}
PRICES = ["", " [{p}]", " - {p} pts", " ({p} points)", " = {p}", "\t{p}"]


def random_list(chance):
    lines, total = [], 0
    for unit in chance.sample(sorted(UNIT_LINES), 3):
        number, price, shapes = UNIT_LINES[unit]
        first, *rest = chance.choice(shapes).format(n=number, u=unit).split("\n")
        lines += [first + chance.choice(PRICES).format(p=price), *rest]
        total += price
    foot = chance.choice(["", f"Total: {total}", f"{total}/300", f"Total: {total} ({300 - total} left)"])
    return "\n".join(["Army Men Combat, 300 points", "", *lines, foot])


def changed_lists(text, chance, units=("Mortar", "Jeep", "2 snipers", "Light tank")):
    """Yields the text with each number changed, and with a number or a unit added at each gap."""
    for number in re.finditer("[0-9]+", text):
        for other in {int(number[0]) + 1, int(number[0]) * 2, chance.choice([0, 3, 7, 45])} - {int(number[0])}:
            yield text[: number.start()] + str(other) + text[number.end() :]
    for gap in re.finditer(r"(?m)(?<=\S)(?= |\t|$)|^(?=\S)", text):
        number, unit = chance.choice([2, 3, 4, 7]), chance.choice(units)
        for added in (
            chance.choice([" {} ", " ({}) ", " x{} ", " [{}] ", ", {}, ", "\n{}\n"]).format(number),
            chance.choice([" {} ", ", {}, ", " + {} ", " ({}) ", "\n{}\n", "\n - {}\n"]).format(unit),
        ):
            yield text[: gap.start()] + added + text[gap.start() :]


@pytest.mark.parametrize("seed", range(25))
def test_changing_or_adding_a_number_or_a_unit_changes_the_army_or_raises_a_problem(seed):
    catalog, chance = CATALOGS["army-men-combat"], random.Random(seed)
    text = random_list(chance)
    clean = check(read_text(text, "list.txt", catalog), catalog)
    assert clean.problems == [], text
    for changed in changed_lists(text, chance):
        report = check(read_text(changed, "list.txt", catalog), catalog)
        assert report.problems or report.fingerprint != clean.fingerprint, changed
