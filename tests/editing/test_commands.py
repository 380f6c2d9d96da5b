"""Every edit, made as a front end makes it: by a command, through the history."""

from dataclasses import fields, is_dataclass
from typing import get_args

import pytest

from listbuilder import Roster, Selection, check, load_catalog
from listbuilder.editing import commands as c
from listbuilder.editing.history import History
from tests.editing.hedgerow import host
from tests.support import codes, roster_of

ARMY = 'catalog = "army-men-combat"\nlimit = 300\n'
LINKED = """catalog = "battlesystem"
total = 1
unread = ["3 wizards"]
units = [
  { unit = "commander", name = "Boss", options = ["commander-in-chief"], stats = { luck = 3 } },
  { unit = "longbow-troops", name = "Bows", size = 4, cost = 1, links = { Commander = "boss" } },
]"""
FIRST, SECOND = ("units", 0), ("units", 1)
EDITS = [
    c.Add((), "commander"),
    c.AddOneMore(FIRST, "commander-in-chief"),
    *map(c.Remove, [FIRST, (*FIRST, "options", 0), (*FIRST, "stats", "luck"), (*SECOND, "links", "Commander")]),
    *map(c.Remove, [(*SECOND, "cost"), ("total",), ("unread", 0)]),
    c.SetCount(SECOND, 2),
    c.SetSize(SECOND, 6),
    c.SetKind(SECOND, "custom-troops"),
    c.SetName(FIRST, "Chief"),
    c.SetNotes(FIRST, "Old"),
    c.SetNotes((), "For Sunday"),
    c.SetStats(FIRST, (("move", "12"),)),
    c.SetLink(SECOND, "commander", None),
    c.Duplicate(SECOND),
    c.Move(SECOND, -1),
    c.SetHeader("Host", "Ann", 500, False, "fi"),
    c.Append((Selection(id="commander"),), ("2 trolls",)),
    c.SetUnits((Selection(id="commander"),)),
]
WARBAND, PATROL, ALLIES = (("forces", index) for index in range(3))
EDITS_OF_FORCES = [
    c.Add((), "moles"),
    c.Add(ALLIES, "crows"),
    c.Add(PATROL, "mouse-scouts"),
    c.AddForce((), "warband"),
    *map(c.Remove, [WARBAND, ("options", 1), (*ALLIES, "options", 0)]),
    c.Remove(WARBAND, with_contents=True),
    c.SetKind(ALLIES, "warband"),
    c.SetName(WARBAND, "First"),
    c.SetNotes(WARBAND, "Old"),
    c.Duplicate(WARBAND),
    c.Move(ALLIES, -1),
    c.MoveInto(FIRST, ALLIES),
    c.MoveInto(PATROL, ()),
    c.Append((Selection(id="reeve", within="B"),), forces=(Selection(id="warband", name="B"),)),
    c.SetUnits((), (), (Selection(id="crows"),)),
]


def history_of(text):
    roster = roster_of(text)
    catalog = load_catalog(roster.catalog)
    return History(roster, lambda edited: check(edited, catalog))


def army(*ids):
    return history_of(ARMY + "".join(f'[[units]]\nunit = "{id}"\n' for id in ids))


def ids(history):
    return [unit.id for unit in history.report.roster.units]


def is_plain(value):
    if is_dataclass(value):
        return all(is_plain(getattr(value, field.name)) for field in fields(value))
    if isinstance(value, tuple | dict):
        return all(map(is_plain, value.items() if isinstance(value, dict) else value))
    return value is None or type(value) in (str, int, bool)


def test_the_cases_cover_every_command():
    assert set(map(type, EDITS + EDITS_OF_FORCES)) == set(get_args(c.Command))


@pytest.mark.parametrize("command", EDITS + EDITS_OF_FORCES, ids=repr)
def test_a_command_is_plain_data_and_one_step_of_the_history(command):
    history = history_of(LINKED) if command in EDITS else host()
    before = history.report.roster
    history.run(command)
    after = history.report.roster
    assert is_plain(command)
    assert after != before
    history.undo()
    assert (history.report.roster, history.can_undo, history.selected) == (before, False, FIRST)
    history.redo()
    assert (history.report.roster, history.can_redo) == (after, False)


def test_a_command_that_changes_nothing_is_no_step_and_a_new_step_ends_redo():
    history = army("sniper")
    history.run(c.Move(FIRST, -1))
    assert not history.can_undo
    history.run(c.SetCount(FIRST, 2))
    history.undo()
    history.run(c.SetCount(FIRST, 3))
    assert not history.can_redo


@pytest.mark.parametrize(
    "command", [c.Add((), "dragon"), c.SetCount(("units", 9), 2), c.Remove((*FIRST, "stats", "x"))]
)
def test_a_command_for_what_does_not_exist_is_refused(command):
    history = army("sniper")
    with pytest.raises(LookupError):
        history.run(command)
    assert not history.can_undo


def test_adding_one_more_counts_a_plain_option_up_and_leads_to_it():
    history = history_of('catalog = "mud-and-blood"\nunits = [{ unit = "group", options = ["bomber", "rifleman"] }]')
    assert history.run(c.AddOneMore(FIRST, "bomber")) == (*FIRST, "options", 0)
    assert history.run(c.AddOneMore(FIRST, "trench-cleaner")) == (*FIRST, "options", 2)
    assert [(option.id, option.count) for option in history.unit.selection.options] == [
        ("bomber", 2),
        ("rifleman", 1),
        ("trench-cleaner", 1),
    ]


def test_a_unit_moves_within_its_category_and_then_with_it():
    history = army("jeep", "sniper", "truck", "mortar")
    history.run(c.Move(("units", 3), -1))
    assert (ids(history), history.selected) == (["jeep", "truck", "mortar", "sniper"], ("units", 2))
    history.run(c.Move(("units", 2), -1))
    assert (ids(history), history.selected) == (["mortar", "sniper", "jeep", "truck"], FIRST)


def test_removing_a_unit_selects_the_one_shown_next():
    history = army("jeep", "sniper", "truck")
    history.run(c.Remove(FIRST))
    assert history.unit.selection.id == "truck"


def test_removing_a_stated_price_ends_its_problem():
    history = history_of(ARMY + 'total = 1\nunits = [{ unit = "jeep" }]')
    assert codes(history.report.problems) == ["price-mismatch"]
    history.run(c.Remove(("total",)))
    assert codes(history.report.problems) == []


def test_a_pasted_list_brings_its_unread_lines_and_fills_an_empty_lists_gaps():
    history = army()
    pasted = Roster(name="Tan", limit=150, units=(Selection(id="jeep"),), unread=("3 wizards",))
    history.run(c.append_list(check(pasted, history.report.catalog)))
    roster = history.report.roster
    assert (roster.name, roster.limit, ids(history), roster.unread) == ("Tan", 300, ["jeep"], ("3 wizards",))
