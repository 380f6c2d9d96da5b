"""Factions and forces, edited by commands."""

import random

import pytest

from listbuilder import Selection
from listbuilder.editing import commands as c
from listbuilder.editing.forces import contents
from listbuilder.formats.toml_writer import write_toml
from listbuilder.views.army_list import label_of
from tests.editing.hedgerow import hedgerow, host
from tests.support import codes, roster_of

WARBAND, PATROL, ALLIES = (("forces", index) for index in range(3))
MICE = 'options = ["mice"]\n'


def places(history):
    """Each unit's id, with the name of the force that it stands in."""
    return [(unit.entry.id, unit.force and label_of(unit.force, None)) for unit in history.report.units]


def chosen(history):
    return [option.id for option in history.report.roster.options]


def test_a_legal_list_is_built_from_nothing():
    history = hedgerow()
    history.run(c.Add((), "mice"))
    for id in ("reeve", "mouse-spears", "mouse-spears"):
        history.run(c.Add(history.place.address, id))
    assert places(history) == [("reeve", "Warband"), ("mouse-spears", "Warband"), ("mouse-spears", "Warband")]
    assert history.report.verdict == "legal"


def test_a_unit_goes_to_the_nearest_force_that_offers_it():
    history = host()
    history.run(c.Add(PATROL, "reeve"))
    assert places(history)[-1] == ("reeve", "The Queen's Own")


def test_a_force_that_must_stand_in_another_brings_that_one():
    history = hedgerow(MICE)
    history.run(c.AddForce((), "patrol"))
    assert [(force.id, force.within) for force in history.report.roster.forces] == [
        ("warband", None),
        ("patrol", "warband"),
    ]
    assert history.selected == PATROL


def test_another_faction_takes_the_doctrine_away_but_no_unit():
    history = host()
    before = history.report.roster.units
    history.run(c.Add((), "moles"))
    assert (chosen(history), history.report.roster.units) == (["moles"], before)
    assert "wrong-faction" in codes(history.report.problems)


def test_renaming_a_force_keeps_the_army():
    history = host()
    fingerprint = history.report.fingerprint
    for name in ("First", "", "Ditch Watch"):
        history.run(c.SetName(WARBAND, name))
        assert history.report.fingerprint == fingerprint
    assert history.report.forces[0].selection.name == "Ditch Watch 2"


@pytest.mark.parametrize(
    "command",
    [
        c.AddForce((), "warband"),
        c.SetName(("forces", 1), "Warband"),
        c.SetKind(("forces", 1), "warband"),
        c.Duplicate(WARBAND),
    ],
)
def test_a_unit_that_calls_its_force_by_its_kind_stays_in_it(command):
    forces = 'forces = [{ force = "warband", name = "A" }, { force = "allies" }]\n'
    history = hedgerow(MICE + forces + 'units = [{ unit = "reeve", within = "warband" }]')
    history.run(command)
    assert places(history)[0] == ("reeve", "A")


def test_a_moved_unit_stays_what_it_was():
    history = host()
    history.run(c.MoveInto(("units", 7), WARBAND))
    assert places(history)[7] == ("mole-spears", "The Queen's Own")


def test_a_force_cannot_move_into_itself():
    with pytest.raises(ValueError, match="within itself"):
        host().run(c.MoveInto(WARBAND, PATROL))


def test_a_removed_force_leaves_its_units_unless_told():
    history = host()
    history.run(c.Remove(PATROL))
    assert (places(history)[5], history.selected) == (("mouse-scouts", "The Queen's Own"), WARBAND)
    history.run(c.Remove(WARBAND, with_contents=True))
    assert (places(history), history.selected) == ([("foreman", "Hired Spades"), ("mole-spears", "Hired Spades")], ())


def test_removing_the_last_unit_of_a_force_selects_the_force():
    history = host()
    history.run(c.Remove(("units", 5)))
    assert history.selected == PATROL


def test_a_duplicate_of_a_force_has_its_own_inner_forces_and_links():
    history = host()
    history.run(c.Duplicate(WARBAND))
    original, copy = history.report.forces[0], history.node
    assert [node.entry for node in contents(copy)] == [node.entry for node in contents(original)]
    assert (copy.selection.name, copy.forces[0].selection.name) == ("The Queen's Own 2", "Ditch Watch 2")
    assert copy.units[0].links["leads"].force is copy


def test_a_unit_moves_up_only_within_its_force():
    history = host()
    before = places(history)
    history.run(c.Move(("units", 6), -1))
    assert not history.can_undo
    history.run(c.Move(("units", 7), -1))
    assert places(history) == [*before[:6], before[7], before[6]]


def test_a_list_pasted_into_an_empty_one_is_the_same_army():
    history, other = hedgerow('options = ["crows"]\n'), host().report
    history.run(c.append_list(other))
    assert history.report.fingerprint == other.fingerprint


def test_pasted_forces_stay_apart_from_those_of_the_same_name():
    history = host()
    before = places(history)
    history.run(c.append_list(history.report, WARBAND))
    assert places(history) == before + [(id, f"{force} 2") for id, force in before]
    assert chosen(history) == ["mice", "royal-progress"]


def test_a_pasted_list_of_another_faction_loses_nothing_and_is_flagged():
    history = host()
    moles = 'options = ["moles"]\nforces = [{ force = "warband" }]\nunits = [{ unit = "Spears", within = "warband" }]'
    history.run(c.append_list(hedgerow(moles).report, WARBAND))
    assert (chosen(history)[-1], "too-many-options" in codes(history.report.problems)) == ("moles", True)
    history.run(c.Remove(("options", 2)))
    assert places(history) == [*places(host()), ("mole-spears", "Warband")]


def test_copied_units_go_into_the_given_force():
    history = hedgerow(MICE + 'forces = [{ force = "warband" }]')
    history.run(c.append_units(host().report, [3, 5], WARBAND))
    assert [unit.force for unit in history.report.units] == [history.report.forces[0]] * 2


def test_new_units_keep_the_forces_and_the_choices():
    history = host()
    history.run(c.SetUnits((Selection(id="reeve", within="The Queen's Own"),)))
    assert (len(history.report.forces), chosen(history)) == (3, ["mice", "royal-progress"])


def test_an_unknown_force_that_is_replaced_keeps_its_units():
    history = hedgerow(MICE + 'forces = [{ force = "warbnad" }]\nunits = [{ unit = "reeve", within = "warbnad" }]')
    history.run(c.SetKind(WARBAND, "warband"))
    assert history.report.units[0].force.entry.id == "warband"


@pytest.mark.parametrize("seed", range(5))
def test_no_edits_strand_a_unit_and_all_are_undone(seed):
    chance, history = random.Random(seed), host()
    first = history.report.roster
    for _ in range(40):
        report = history.report
        place = chance.choice([report.root, *report.forces])
        node = chance.choice([*report.forces, *report.units] or [None])
        commands = [
            c.AddForce(place.address, chance.choice(list(report.catalog.forces))),
            c.Add(place.address, "reeve"),
        ]
        if node:
            commands += [c.SetName(node.address, chance.choice(["", "Warband", "patrol", "A"])), c.Remove(node.address)]
            commands += [c.Duplicate(node.address), c.Move(node.address, chance.choice([-1, 1]))]
        if node and place is not node and place not in contents(node):
            commands.append(c.MoveInto(node.address, place.address))
        history.run(chance.choice(commands))
        assert "unknown-force" not in codes(history.report.problems)
        assert roster_of(write_toml(history.report.roster)) == history.report.roster
    while history.can_undo:
        history.undo()
    assert history.report.roster == first
