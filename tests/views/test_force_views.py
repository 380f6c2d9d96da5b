"""What the editor shows of factions, forces and long groups of options, with no screen."""

import json
from dataclasses import asdict

from listbuilder import Roster, Selection, check
from listbuilder.editing import commands as c
from listbuilder.editing.applying import apply
from listbuilder.editing.history import History
from listbuilder.views.advice import fixes_view
from listbuilder.views.army_list import list_view
from listbuilder.views.catalog import CatalogView, CatalogViews
from listbuilder.views.descriptions import card_view
from listbuilder.views.forms import form_command, form_view
from listbuilder.views.menus import menu_view
from listbuilder.views.problems import problems_view
from listbuilder.views.rows import Ask, Fold, GoTo
from listbuilder.views.unit_options import unit_view
from tests.editing.hedgerow import hedgerow, host
from tests.support import catalog_of

WARBAND, PATROL, ALLIES = (("forces", index) for index in range(3))


def labels(rows):
    return [row.label for row in rows]


def row_of(rows, label):
    return next(row for row in rows if row.label == label)


def subjects(view):
    return {row.subject for row in view.rows if row.subject}


def test_the_faction_comes_first_and_then_only_its_units():
    history = hedgerow()
    rows = CatalogView(history.report).rows
    assert labels(rows)[:4] == ["Faction", "Mice", "Moles", "Crows"]
    history.run(row_of(rows, "Moles").choose)
    view, units = CatalogView(history.report), history.report.catalog.units
    assert "Faction" not in labels(view.rows)
    assert subjects(view) == {id for id, unit in units.items() if not unit.factions or "moles" in unit.factions}


def test_a_force_offers_the_units_of_its_own_faction_and_kind_at_their_prices():
    report = host().report
    assert subjects(CatalogView(report, PATROL)) == {"mouse-scouts", "shrew-cutthroats"}
    spears = [(view := CatalogView(report, at)).priced(view.matches("spears", None)[0]) for at in (WARBAND, ALLIES)]
    assert [(row.subject, row.value) for row in spears] == [("mouse-spears", "20–60"), ("mole-spears", "30–60")]


def test_new_allies_ask_for_their_faction():
    history = hedgerow('options = ["mice"]')
    history.run(row_of(CatalogView(history.report).rows, "Allies").choose)
    history.run(row_of(CatalogView(history.report, history.place.address).rows, "Crows").choose)
    roster = history.report.roster
    assert (roster.options[0].id, roster.forces[0].options[0].id) == ("mice", "crows")


def test_a_search_in_a_patrol_finds_what_belongs_in_its_warband():
    history = host()
    history.run(CatalogView(history.report, PATROL).matches("reeve", None)[0].choose)
    assert history.place.address == WARBAND


def test_a_place_keeps_its_view_until_the_forces_or_the_choices_change():
    history, views = host(), CatalogViews()
    first = views.at(history.report, history.place)
    history.run(c.SetCount(("units", 0), 2))
    assert views.at(history.report, history.place) is first
    history.run(c.Add((), "crows"))
    assert views.at(history.report, history.place) is not first


def test_the_list_is_grouped_by_force_and_then_category_with_subtotals():
    rows = [(row.depth, row.label, row.value) for row in list_view(host().report) if row.role != "unit"]
    assert rows == [
        (0, "Army", "495"),
        *[(0, "The Queen's Own", "399"), (1, "Heroes", "175"), (1, "Core", "106"), (1, "Engines and beasts", "95")],
        *[(1, "Ditch Watch", "23"), (2, "Core", "18")],
        *[(0, "Hired Spades", "86"), (1, "Heroes", "50"), (1, "Core", "36")],
    ]


def test_choices_within_choices_hold_only_the_factions_options():
    report = host().report
    rows = unit_view(report, report.units[0])
    headings = [(row.depth, row.label) for row in rows if row.role == "heading"]
    assert headings[:4] == [(0, "Relics (8)"), (1, "Blades"), (1, "Armour"), (1, "Charms")]
    assert ("Golden Ear" in labels(rows), "Miner's Lamp" in labels(rows)) == (True, False)


def test_an_option_of_another_faction_is_shown_and_marked_once_it_is_taken():
    history = host()
    history.run(c.Add(("units", 0), "miners-lamp"))
    assert row_of(unit_view(history.report, history.unit), "Miner's Lamp").status == "error"


def test_a_folded_group_shows_what_is_taken():
    report = host().report
    fold = unit_view(report, report.units[0])[0].choose
    rows = unit_view(report, report.units[0], {fold.group: fold.is_folded})
    assert labels(rows)[:5] == ["Relics (8)", "Darning Needle", "Thimble Helm", "Golden Ear", "Details"]


def test_a_very_long_group_starts_folded_and_says_when_it_needs_a_pick():
    ids = [f"o{number}" for number in range(40)]
    options = "".join(f"[options.{id}]\n" for id in ids)
    catalog = catalog_of(f'[units.hero]\noptions = ["gifts"]\n[choices.gifts]\nmin = 1\noptions = {ids}\n{options}')
    history = History(Roster(), lambda roster: check(roster, catalog))
    history.run(c.Add((), "hero"))
    folded = unit_view(history.report, history.unit)
    assert (folded[0].is_folded, folded[0].status, folded[1].label) == (True, "error", "Details")
    assert len(unit_view(history.report, history.unit, {"gifts": False})) == len(folded) + 40


def test_the_menu_for_a_move_says_what_it_breaks_and_leaves_out_what_moves():
    report = host().report
    rows = menu_view(report, Ask("move", ("units", 3))).rows
    assert [(row.label, row.is_taken, row.status) for row in rows] == [
        ("No force", False, "error"),
        ("The Queen's Own", True, None),
        ("Ditch Watch", False, "error"),
        ("Hired Spades", False, "error"),
    ]
    assert labels(menu_view(report, Ask("move", WARBAND)).rows) == ["No force", "Hired Spades"]


def test_problems_lead_to_the_missing_faction_and_force():
    report = hedgerow('units = [{ unit = "hedgehog" }]').report
    assert {GoTo(("options",)), Ask("add-force")} <= {row.choose for row in problems_view(report)}


def test_a_suggestion_keeps_the_faction_and_the_forces():
    history = host()
    history.run(c.Add(WARBAND, "hedgehog"))
    history.run(fixes_view(history.report).rows[0].choose)
    assert (history.report.verdict, len(history.report.forces)) == ("legal", 3)


def test_every_row_is_plain_data_whose_actions_can_be_carried_out():
    history = host()
    unknown = c.Append((Selection(id="x", within="y"),), forces=(Selection(id="z"),), options=(Selection(id="w"),))
    history.run(unknown)
    report = history.report
    rows = [*list_view(report), *problems_view(report)]
    for node in (report.root, *report.forces, *report.units):
        rows += unit_view(report, node)
        assert card_view(report, node).title
    rows += [row for place in (report.root, *report.forces) for row in CatalogView(report, place.address).rows]
    assert json.dumps([asdict(row) for row in rows])
    for action in {action for row in rows for action in (row.choose, row.increase, row.decrease, row.remove) if action}:
        commands = [] if isinstance(action, GoTo | Fold) else [action]
        if isinstance(action, Ask) and action.is_menu:
            commands = [row.choose for row in menu_view(report, action).rows]
            assert commands
        elif isinstance(action, Ask):
            values = {field.id: field.value for field in form_view(report, action).fields}
            commands = [form_command(report, action, values)]
        assert all(isinstance(apply(report, command).roster, Roster) for command in commands)
