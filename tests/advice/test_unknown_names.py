"""A fix corrects only a clear misspelling, says what it deletes, and puts nothing in the place of an unknown name."""

from pathlib import Path

import pytest

from listbuilder.advice import fix
from listbuilder.advice.unknown_names import clearly_meant
from tests.advice.samples import listed, words
from tests.support import catalog_of, codes, report_of

NAMES = ["Sniper", "Jeep", "Medic", "Light tank", "LMG", "AA gun", "Panzer 4", "Archer", "Marcher", "Мортира"]
SQUAD = '{ unit = "riflemen", size = 10 }'


def meant(typed):
    return clearly_meant(typed, {name: [name] for name in NAMES})


def all_edits(advice):
    return [words(suggestion.summary) for suggestion in advice.suggestions]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("snipr", "Sniper"),
        ("SNIPRES", "Sniper"),
        ("Snip er", "Sniper"),
        ("jep", "Jeep"),
        ("ligth-tnak", "Light tank"),
        ("lighttnk", "Light tank"),
        ("Mrcher", "Marcher"),
        ("Pnzer 4", "Panzer 4"),
        ("мортра", "Мортира"),
    ],
)
def test_a_typo_or_two_is_a_clear_misspelling(typed, name):
    assert meant(typed) == name


@pytest.mark.parametrize(
    "typed",
    [
        *("Sniper Jeep", "Medic and Sniper", "Sniper MG", "Sniper+MG", "Light tank AT"),  # A word would be lost.
        *("Sniper 2", "2 Jeeps", "Jeep2", "Panzer 3"),  # A number would be lost.
        *("Medium", "Heavy tank", "Night tent", "HMG", "AT gun"),  # It is another word.
        "Parcher",  # Two names are as close.
        "",
    ],
)
def test_anything_else_is_not(typed):
    assert meant(typed) is None


@pytest.mark.parametrize("typed", ["Sniper Jeep", "Medic and Sniper", "2 Jeeps 1 Truck", "Super tank", "Bazooka"])
def test_an_unclear_unit_is_only_deleted_by_name_and_shown_to_the_player(typed):
    advice = fix(listed(f'{SQUAD}, {{ unit = "{typed}" }}', 300))
    assert (all_edits(advice), codes(advice.needs)) == ([[f'remove "{typed}"']], ["unknown-unit"])


def test_a_list_of_nothing_but_unclear_names_is_left_to_the_player():
    advice = fix(listed('{ unit = "Sniper Jeep" }', 300))
    assert (advice.suggestions, advice.proven, codes(advice.needs)) == ([], True, ["unknown-unit"])


def test_a_misspelt_unit_with_a_second_mistake_is_mended_and_not_replaced():
    advice = fix(listed('{ unit = "recrits", size = 7 }', 300))
    assert all_edits(advice) == [['correct "recrits" to "recruits"', 'change the size of "recrits" to 10']]


def test_a_required_unit_is_not_added_in_place_of_an_unknown_one():
    catalog = catalog_of("[units]\nking = { cost = 40, min = 1 }\nguard = { cost = 10 }")
    advice = fix(report_of('limit = 100\nunits = [{ unit = "guard" }, { unit = "emperor" }]', catalog))
    assert (advice.suggestions, codes(advice.needs)) == ([], ["unknown-unit"])


def test_a_required_option_is_not_added_in_place_of_an_unknown_one():
    catalog = catalog_of("""
        [choices.arms]
        options = ["spears"]
        min = 1
        [units]
        guard = { cost = 10 }
        squad = { cost = 30, options = ["arms"] }
        [options.spears]
    """)
    advice = fix(report_of('units = [{ unit = "guard" }, { unit = "squad", options = ["lasers"] }]', catalog))
    assert all_edits(advice) == [['remove Squad (this also deletes "lasers")']]
    assert codes(advice.needs) == ["unknown-option"]


@pytest.mark.parametrize(
    ("unit", "edit"),
    [
        ('{ unit = "sniper", options = ["jeep"] }', 'remove Sniper (this also deletes "jeep")'),
        ('{ unit = "zzz", options = ["jeep", "c4"] }', 'remove "zzz" (this also deletes "jeep" and "c4")'),
        ('{ unit = "jeep", count = 2, options = ["truck"] }', 'remove 2 of the 2 × Jeep (this also deletes "truck")'),
        (
            '{ unit = "jeep", options = [{ option = "zzz", options = ["truck"] }] }',
            'remove "zzz" from Jeep (this also deletes "truck")',
        ),
    ],
)
def test_a_removal_names_what_else_it_deletes(unit, edit):
    assert [edit] in all_edits(fix(listed(f"{SQUAD}, {unit}", 300)))


@pytest.mark.parametrize("before", ["", "10 Riflemen\n"])
@pytest.mark.parametrize(
    ("line", "units"),
    [
        ("Sniper Jeep", ["sniper", "jeep"]),
        ("Medic and Sniper", ["sniper"]),
        ("2 Jeeps 1 Truck", ["jeep", "truck"]),
        ("Snipr with Jeep", ["snipr", "jeep"]),
    ],
)
def test_a_text_line_of_two_units_loses_neither_in_silence(run, before, line, units):
    Path("list.txt").write_text(before + line, encoding="utf-8")
    answer = run("fix", "list.txt", "--catalog", "army-men-combat", "--limit", 300, "--format", "json").json
    assert answer["problems"] or answer["suggestions"]
    for suggestion in answer["suggestions"]:
        edits = [edit["description"].lower() for edit in suggestion["edits"]]
        assert not any(edit.startswith("add") for edit in edits)
        assert all(unit in " ".join(edits) for unit in units)
