"""Factions, forces, shared names and large catalogs in text lists."""

import random
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from listbuilder import Roster, Selection, check, load_catalog
from listbuilder.formats.text import blank_list, read_text, readings, write_text
from listbuilder.formats.text.scanning import vocabulary
from listbuilder.formats.toml_reader import read_toml
from listbuilder.formats.toml_writer import write_toml
from tests.formats.text.test_properties import PIECES, changed_lists, names, notes, selections
from tests.formats.text.test_reading import army, checked, errors
from tests.support import ROOT, catalog_of, codes

HEDGEROW = load_catalog(ROOT / "examples/hedgerow")
NAMESAKES = catalog_of("""
    chooses = ["clan", "omen"]
    choices.clan = { name = "Army", options = ["frog-clan", "newt-clan"] }
    options.frog-clan = { name = "Frogs", options = ["spawn"] }
    options.newt-clan = { name = "Newts", cost = 3 }
    options.spawn.cost = 2
    options.omen = { cost = 1, max = 2 }
    forces.scouting-party = { name = "Patrol", options = ["clan"] }
    forces.wing = { within = ["scouting-party"] }
    units.frog-mob = { name = "Frogs", cost = "10 * copy", options = ["shield", "omen"] }
    units.watchmen = { name = "Patrol", cost = 7, options = ["shield"], changes.shield = { name = "Pavise", cost = 4 } }
    units.short-bows = { name = "Bows", cost = 15, options = ["short-arrows"] }
    units.long-bows = { name = "Bows", cost = 20, options = ["long-arrows"] }
    options.short-arrows = { name = "Arrows", cost = 1 }
    options.long-arrows = { name = "Arrows", cost = 2 }
    options.shield.cost = 1
""")
WARBAND = "Reeve\n2x Spears (5)"
MICE = "reeve 2*mouse-spears(5)"


def outline(report, holder=None):
    """Writes a list as its choices, its units and each force with what it holds in angle brackets."""
    parts = [army(report.options), army(report.root.units)] if holder is None else [army(holder.units)]
    parts += [f"{army([force])}<{outline(report, force)}>" for force in (holder or report.root).forces]
    return " ".join(filter(None, parts))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Faction: Mice\nWarband\n{WARBAND}", f"mice warband<{MICE}>"),
        (f"Hedgerow, Mice, 500 points\n\n## Warband [75]\n{WARBAND}\nTotal: 75", f"mice warband<{MICE}>"),
        (f"Mice, Royal Progress\nWarband:\n{WARBAND}\nTotal: 85", f"mice royal-progress warband<{MICE}>"),
        (
            f"Army: mice\nDoctrine: Royal Progress [10]\nForce: Warband\n{WARBAND}",
            f"mice royal-progress warband<{MICE}>",
        ),
        (f"Warband\n{WARBAND}\n\nFaction: Mice", f"mice warband<{MICE}>"),
        (
            f"Warband 1 (Mice)\n{WARBAND}\nWarband 2: Mice - 75 pts\n{WARBAND}",
            f'mice warband"Warband 1"<{MICE}> warband"Warband 2"<{MICE}>',
        ),
        (
            f'Mice\nWarband "Own"\n{WARBAND}\nPatrol\nScouts (3)\nAllies (Moles)\nForeman: Fish hook\nSpears (5)',
            f'mice warband"Own"<{MICE} patrol<mouse-scouts(3)>> allies{{moles}}<foreman{{fish-hook}} mole-spears(5)>',
        ),
        (
            "Mice\n- Warband\n  - Reeve\n    - Hare\n  - Patrol\n    - Scouts (3)\n  - 2x Spears (5)",
            "mice warband<reeve{hare} 2*mouse-spears(5) patrol<mouse-scouts(3)>>",
        ),
        (
            f"Mice\nWarband\n{WARBAND}\nAllies\nFaction: Moles\nForeman\nSpears - 36 pts",
            f"mice warband<{MICE}> allies{{moles}}<foreman mole-spears(6)>",
        ),
        (
            "Mice\nWarband\nReeve: Relics: Fish hook, Charms: Golden ear\n2x 5 Spears",
            "mice warband<reeve{fish-hook golden-ear} 2*mouse-spears(5)>",
        ),
        (
            "+ FACTION KEYWORD: Rodents - Mice\n+ DETACHMENT: Royal Progress\n+ TOTAL ARMY POINTS: 85pts\n\n"
            "WARBAND\n1x Reeve (35 pts)\n5x Spears (20 pts)\n5x Spears (20 pts)",
            "mice royal-progress warband<reeve mouse-spears(5) mouse-spears(5)>",
        ),
        (
            "Mice of the North (85 points)\n\nMice\nRoyal Progress\nSkirmish (500 points)\n\nWarband\n\nReeve (35 points)\n"
            "Spears (20 points)\nSpears (20 points)\n\nExported with App Version: v1",
            "mice royal-progress warband<reeve mouse-spears mouse-spears>",
        ),
        (
            "++ Warband (Rodents - Mice) [75pts] ++\n\n+ Configuration [10pts] +\nDetachment: Royal Progress\n\n+ Heroes [35pts] +\n"
            "Reeve [35pts]\n+ Core [40pts] +\n2x Spears (5) [40pts]\n\n++ Allies (Moles) [40pts] ++\nForeman [40pts]\n\n"
            "++ Total: [125pts] ++",
            f"mice royal-progress warband<{MICE}> allies{{moles}}<foreman>",
        ),
    ],
)
def test_choices_and_forces_are_read_as_people_write_them(text, expected):
    report = checked(text, HEDGEROW, 500)
    assert (outline(report), report.problems) == (expected, [])


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        (f"Faction: Mice\nDoctrine: Royal Porgress\nWarband\n{WARBAND}", "unknown-option", 2),
        (f"Faction: Mice\nWarband (Moles)\n{WARBAND}", "too-many-options", None),
        (f"Mice\nWarband\n{WARBAND}\nForeman", "wrong-faction", 5),
        (f"Mice\n2x Warband\n{WARBAND}", "unread-line", 2),
        (f"Mice\nWarband [80]\n{WARBAND}", "price-mismatch", 2),
        (f"Mice\nWarband: Hedgehog\n{WARBAND}", "unread-line", 2),
        (f"Mice\nWarband\n{WARBAND}\nForce: Raiders\nOld Tansy", "unknown-force", 5),
        (f"Mice\nWarband\n{WARBAND}\nPatrol\nScouts (3)\nHedgehog", "wrong-force", 7),
        ("Mice\nWarband\n  Reeve\n  2x Spears (5)\nHedgehog", "unread-line", 5),
        (f"Mice\n~~Royal Progress~~\nWarband\n{WARBAND}", "unread-line", 2),
        (f"Mice\nWarband\n{WARBAND}\n\n> Doctrine: Royal Progress", "unread-line", 6),
        (f"Mice of the North\nFaction: Mice\nWarband\n{WARBAND}", "skipped-line", 1),
        ("+ FACTION KEYWORD: Mice\n+ DETACHMENT: Night Raid\nWarband\nReeve\nSpears\nSpears", "skipped-line", 2),
        (f"++ Warband (Mice) ++\n{WARBAND}\n++ Raiders ++\nOld Tansy\nCreated with BattleScribe", "skipped-line", 4),
        ("North\nMice\nNight Raid\n\nWarband\nReeve\nSpears\nSpears\nExported with App Version: v1", "skipped-line", 3),
    ],
)
def test_a_mistake_in_a_choice_or_a_heading_is_told_on_its_line(text, code, line):
    problems = checked(text, HEDGEROW, 500).problems
    assert code in codes(problems) and line in (None, next(one.line for one in problems if one.code == code))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Army: Frogs (Spawn), 2x Omen\n1x Frogs: Omen", "frog-clan{spawn} 2*omen frog-mob{omen}"),
        ("++ Patrol ++\nPatrol [11]: Pavise\n1x Patrol: shield", "scouting-party<watchmen{shield} watchmen{shield}>"),
        ("Bows: Arrows [22]\nBows [16]\n - Arrows", "long-bows{Arrows} short-bows{Arrows}"),
    ],
)
def test_a_label_a_mark_or_a_price_tells_namesakes_apart(text, expected):
    report = checked(text, NAMESAKES)
    assert (outline(report), report.problems) == (expected, [])


@pytest.mark.parametrize("text", ["Patrol", "Frogs", "Bows: Arrows", "1x Frogs: Pavise"])
def test_namesakes_are_not_guessed_at(text):
    assert len(errors(checked(f"{text}\nBows [15]", NAMESAKES))) == 1


def test_a_list_with_forces_is_written_under_headings():
    roster = read_toml((ROOT / "examples/hedgerow/examples/harvest-host.toml").read_bytes(), "list.toml")
    text = write_text(check(roster, HEDGEROW))
    assert '\nFaction: Mice\nDoctrine: Royal Progress\n\n++ Warband "The Queen\'s Own" [' in text
    assert re.search(r'\n  \+\+ Patrol "Ditch Watch" .*\n  Scouts \(3\).*\n\n\+\+ Allies "Hired Spades": Moles', text)
    said = [reading.meaning for reading in readings(checked(text, HEDGEROW, None))]
    assert "Mice [0 points]" in said and 'Spears (6) [36 points] in Allies "Hired Spades"' in said


@st.composite
def armies(draw, catalog, is_wild):
    def options(holder):
        return tuple(draw(st.lists(selections(catalog, holder, is_wild), max_size=2))) if holder.options else ()

    forces, places = [], [None, *["Nowhere"] * is_wild]
    for number, kind in enumerate(draw(st.lists(st.sampled_from(list(catalog.forces.values())), max_size=4))):
        name = f"{draw(names) or ''} no. {number}".strip()
        id = draw(st.sampled_from([kind.id, kind.id, *["horde"] * is_wild]))
        within = draw(st.sampled_from(places))
        forces.append(Selection(id=id, name=name, notes=draw(notes), within=within, options=options(kind)))
        places.append(name)
    units = draw(st.lists(selections(catalog, catalog.root, is_wild), min_size=1, max_size=5))
    placed = tuple(replace(unit, within=draw(st.sampled_from(places))) for unit in units)
    return Roster(limit=500, options=options(catalog.list_options), forces=tuple(forces), units=placed)


def essence(report):
    def of(node):
        said = node.selection
        what = node.entry.id if node.entry else said.id
        options = [of(option) for option in node.options]
        return repr((what, said.count, said.size, said.name, said.notes, said.within, said.links, options))

    parts = [sorted(map(of, part)) for part in (report.options, report.forces, report.units)]
    return parts, report.verdict, report.totals, report.fingerprint


@pytest.mark.parametrize("catalog", [HEDGEROW, NAMESAKES], ids=["hedgerow", "namesakes"])
@pytest.mark.parametrize("is_wild", [False, True])
@settings(max_examples=40)
@given(data=st.data())
def test_a_written_list_with_forces_reads_back_as_the_same_army(catalog, is_wild, data):
    report = check(data.draw(armies(catalog, is_wild)), catalog)
    text = write_text(report)
    again = check(read_text(text, "list.txt", catalog), catalog)
    assert essence(again) == essence(report), text
    assert "price-mismatch" not in codes(again.problems), text


@settings(max_examples=150)
@given(data=st.data())
def test_any_text_with_forces_keeps_its_verdict_through_toml(data):
    words = [
        "Warband",
        "Patrol",
        "Allies",
        "Mice",
        "Moles",
        "Faction:",
        "Force:",
        "Spears",
        "Reeve",
        "++",
        'Within "a"',
    ]
    pieces = st.sampled_from(PIECES) | st.sampled_from([gap + word for word in words for gap in (" ", "\n", "\n  ")])
    text = data.draw(st.sampled_from(["", "Created with BattleScribe\n"])) + "".join(
        data.draw(st.lists(pieces, max_size=12))
    )
    report = checked(text, HEDGEROW)
    saved = check(read_toml(write_toml(report.roster).encode(), "list.toml"), HEDGEROW, limit=300)
    assert (report.verdict, report.fingerprint) == (saved.verdict, saved.fingerprint)
    assert all(reading.meaning for reading in readings(report))


def test_a_large_catalog_learns_the_options_of_only_the_units_that_a_text_names(monkeypatch):
    monkeypatch.setattr(vocabulary, "MOST_ENTRIES_AT_ONCE", 0)
    catalog = load_catalog(ROOT / "examples/hedgerow/catalog.toml")
    catalog = replace(catalog)  # No vocabulary has been made for this copy.
    report = checked("Mice\nWarband\nReeve with hare, Blades: Fish hook\n2x Spears (5)\n - shields", catalog, 500)
    assert (outline(report), report.problems) == ("mice warband<reeve{hare fish-hook} 2*mouse-spears(5){shields}>", [])
    names, atom = vocabulary.Vocabulary(catalog), vocabulary.ATOM.match("Hare")
    assert names.match("Hare", atom) is None
    assert names.learn([catalog.units["reeve"]]) and names.match("Hare", atom)[1].entries == [catalog.entries["hare"]]
    assert write_text(report) == write_text(check(report.roster, HEDGEROW, limit=500))


def test_the_example_in_the_docs_is_faultless():
    text, _ = re.findall(r"```txt\n(.*?)```", (ROOT / "docs/text-lists.md").read_text("utf-8"), re.S)
    report = checked(text, HEDGEROW, None)
    assert (report.problems, len(report.forces)) == ([], 3)


def test_a_blank_list_has_each_faction_with_its_own_prices_and_can_be_sent_back():
    blank = blank_list(HEDGEROW, 500)
    mice, moles = re.search(r"(?s)// Faction: Mice(.*)// Faction: Moles(.*)// Faction: Crows", blank).groups()
    assert "Royal Progress [+10]" in mice and "Spears (5-15) [20+]" in mice and "Spears (5-10) [30+]" in moles
    filled = blank.replace("Faction: \n", "Faction: Mice\n").replace("\n\n\n", f"\n\nWarband\n{WARBAND}\n")
    report = checked(filled, HEDGEROW, None)
    assert (outline(report), report.problems) == (f"mice warband<{MICE}>", [])


@pytest.mark.parametrize(
    "added",
    [
        "Doctrine: 2",
        "Captain",
        'Patrol (Mice "Hedgehog")\nScouts (3)',
        'Royal Progress\n  Within: "warband"',
        "+ DETACHMENT: not Royal Progress",
        "+ DETACHMENT: Royal Progress and Night Raid",
        "+ DETACHMENT RULE: Royal Progress",
    ],
)
def test_nothing_about_a_choice_is_dropped_in_silence(added):
    text = "+ FACTION KEYWORD: Mice\nWarband\nReeve\nSpears\nSpears\n"
    assert not checked(text, HEDGEROW, 500).problems and checked(text + added, HEDGEROW, 500).problems


@pytest.mark.parametrize("title", ["Mice | Night Raid", "Mice\nBig Allies"])
def test_a_title_line_of_an_export_that_is_only_partly_known_is_a_warning(title):
    text = f"North\n{title}\n\nWarband\nReeve\nSpears\nSpears\nExported with App Version: v1"
    assert codes(checked(text, HEDGEROW, 500).problems) == ["skipped-line"]


@pytest.mark.parametrize("seed", range(3))
def test_changing_or_adding_a_number_a_unit_or_a_choice_changes_the_army_or_raises_a_problem(seed):
    text, _ = re.findall(r"```txt\n(.*?)```", (ROOT / "docs/text-lists.md").read_text("utf-8"), re.S)
    chance, clean = random.Random(seed), checked(text, HEDGEROW, None)
    for changed in changed_lists(text, chance, ["Hedgehog", "2 reeves", "Harvest Levy", "Crows", "Patrol"]):
        report = checked(changed, HEDGEROW, None)
        is_renamed = [force.selection.name for force in report.forces[:1]] != ["The Queen's Own"]
        assert report.problems or report.fingerprint != clean.fingerprint or is_renamed, changed


def test_an_unknown_choice_that_is_called_as_a_force_stays_a_mistake():
    roster = Roster(options=(Selection(id="mice"), Selection(id="warband")), units=(Selection(id="reeve"),))
    again = read_text(write_text(check(roster, HEDGEROW)), "list.txt", HEDGEROW)
    assert ([option.id for option in again.options], again.forces) == (["mice", "warband"], ())
