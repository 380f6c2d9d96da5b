from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from listbuilder import FileError, Roster, Selection, check, load_catalog
from listbuilder.files.decoding import clean_line, clean_text
from listbuilder.formats.toml_writer import stamped, write_toml
from tests.support import catalog_of, codes, marked_language, report_of, roster_of

LINES = st.text(min_size=1, max_size=8).map(clean_line).filter(bool)
NOTES = st.none() | st.text(max_size=12).map(lambda text: clean_text(text).strip() or None)
NUMBERS = st.integers(-99, 9999) | st.fractions(-9, 9, max_denominator=1000)
TABLE_KEYS = st.sampled_from(["a", "b-c", "é ő", 'x"y', "1.5"])


def selections(options):
    return st.builds(
        Selection,
        id=LINES,
        count=st.integers(1, 3),
        size=st.none() | st.integers(0, 20),
        name=st.none() | LINES,
        notes=NOTES,
        options=options.map(tuple),
        stats=st.dictionaries(TABLE_KEYS, st.integers(0, 9) | st.just(Fraction(1, 2)) | LINES, max_size=2),
        links=st.dictionaries(TABLE_KEYS, LINES, max_size=2),
        claimed_cost=st.none() | NUMBERS,
    )


ROSTERS = st.builds(
    Roster,
    catalog=st.none() | LINES,
    name=st.none() | LINES,
    notes=NOTES,
    limit=st.none() | NUMBERS,
    friendly=st.booleans(),
    units=st.lists(selections(st.lists(selections(st.just([])), max_size=2)), max_size=3).map(tuple),
    unread=st.lists(LINES, max_size=2).map(tuple),
)


@given(ROSTERS)
def test_what_is_written_reads_back_the_same(roster):
    assert roster_of(write_toml(roster)) == roster


@pytest.mark.parametrize(
    ("text", "code", "line", "mention"),
    [
        ('name = "A"\nplayer = “B”', "bad-syntax", 2, "curled"),
        ('name = "A"\nname = "B"', "bad-syntax", 2, "already in the file"),
        ("[prices]\n[prices]", "bad-syntax", 2, "already in the file"),
        ("name = Green", "bad-syntax", 1, "quotes"),
        ('name = "Green', "bad-syntax", 1, "closing quote"),
        ("limit = 1,000", "bad-syntax", 1, "separators"),
        ('limit = "1,000"', "bad-value", 1, '"1,000"'),
        ('limit = "1.000"', "bad-value", 1, '"1.000"'),
        ("limit = 1.000", "bad-value", 1, "1000"),
        ('catalog = "C:\\Games\\x.toml"', "bad-syntax", 1, "write /"),
        ("limit\u00a0= 1", "bad-syntax", 1, "non-breaking"),
        ("limit = nan", "bad-value", 1, "limit"),
        ("limit = true", "bad-value", 1, "number"),
        ('friendly = "yes"', "bad-value", 1, "true or false"),
        ('[[units]]\nunit = "a"\nCount = 1.5', "bad-value", 3, "whole"),
        ('[[units]]\nunit = "a"\ncount = 10001', "bad-value", 3, "10,000"),
        ('[[units]]\nunit = "a"\nlimit = 300', "unknown-key", 3, "top of the file"),
        ('[[units]]\nuint = "a"', "unknown-key", 2, '"unit"'),
        ('[[units]]\nunit = "a"\n[[units]]\nsize = 5', "missing-key", 3, '"unit"'),
        ('[[units]]\nunit = "a"\noptions = "b"', "bad-value", 3, "[brackets]"),
        ('[[units]]\nunit = "a"\noptions = [{ option = "b", cuont = 2 }]', "unknown-key", 3, '"count"'),
        ('[[units]]\nunit = "a"\nstats = { ad = 1, AD = 2 }', "duplicate-key", 3, '"AD"'),
        ('[units]\nunit = "a"', "bad-value", 1, "list"),
        ('units = ["a"]', "bad-value", 1, "table"),
        ('Format = "2"\nnovelty = 1', "newer-format", 1, "made by a newer version"),
        ('[[units]]\nunit = "a"\n' * 1001, "too-large", None, "1,000 units"),
        (f'[[units]]\nunit = "a"\noptions = {["b"] * 10000}', "too-large", None, "10,000 units and options"),
        ('units = [{ unit = "a"' + ', options = [{ option = "b"' * 32 + "}]" * 33, "too-large", None, "32 levels"),
        ("a = " + "[" * 5000, "too-large", None, "32 levels"),
        ("a" + ".a" * 5000 + " = 1", "too-large", None, "32 levels"),
        ("limit = " + "9" * 5000, "too-large", None, "limit"),
        ("# " + "x" * 100_000, "too-large", None, "100,000 characters"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_unreadable_list_names_its_line_and_cause(text, code, line, mention):
    with pytest.raises(FileError) as error:
        roster_of(text)
    (problem,) = error.value.problems
    assert (problem.code, problem.line) == (code, line)
    assert mention in f"{problem.message} {problem.help}"
    with marked_language() as language:
        translated = problem.in_language(language)
        assert {(text[0], text[-1]) for text in (translated.message, translated.help) if text} == {("⟦", "⟧")}


def test_a_catalog_key_with_few_values_names_them():
    with pytest.raises(FileError, match='"severity" must be "error" or "warning", not "fatal"'):
        catalog_of('[restrictions.cap]\nrequire = "1"\nseverity = "fatal"')


def test_control_codes_are_dropped_on_reading():
    assert roster_of('name = "a\\u001b[2J\\u202eb\\nc"').name == "a[2Jb c"


def test_an_imposed_limit_is_not_saved():
    report = report_of('catalog = "army-men-combat"\nlimit = 150\nunits = [{ unit = "jeep" }]', limit=400)
    saved = roster_of(write_toml(stamped(report)))
    assert (saved.limit, saved.catalog_version) == (150, load_catalog("army-men-combat").version)


def test_a_catalog_update_damages_nothing_and_says_what_changed():
    old = catalog_of("""version = "1"
units.tank = { cost = 100, options = ["flag", "plough"] }
options = { flag = { cost = 0 }, plough = { cost = 5 } }""")
    new = catalog_of("""version = "2"
units.panzer = { formerly = ["tank"], cost = 90, options = ["flag"] }
options.flag = { cost = 2 }""")
    saved = roster_of(write_toml(stamped(report_of('units = [{ unit = "tank", options = ["flag", "plough"] }]', old))))
    assert check(saved, old).problems == []

    report = check(saved, new)

    assert [problem.message for problem in report.problems] == [
        'Panzer has no option "plough"',
        "Panzer cost 100 in version 1, and costs 90 points in 2",
        "Flag for Panzer cost 0 in version 1, and costs 2 points in 2",
    ]
    saved_again = roster_of(write_toml(stamped(report)))
    assert saved_again.units == saved.units
    assert codes(check(saved_again, new).problems) == ["unknown-option"]
    assert replace(saved_again, saved_prices={}, catalog_version="1") == replace(saved, saved_prices={})
