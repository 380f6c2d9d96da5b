"""Editing a list of BattleScribe data, through the commands and the views that every front end uses."""

from pathlib import Path

import pytest

from listbuilder import check, limits
from listbuilder.editing.commands import Add, AddForce, AddOneMore, Duplicate, MoveInto, Remove, SetCount
from listbuilder.editing.history import History
from listbuilder.intake.check_settings import CheckSettings
from listbuilder.printing.export_form import export_fields
from listbuilder.printing.exporting import export_reports
from listbuilder.roster import Roster
from listbuilder.storage.sources import open_document
from listbuilder.views.army_list import list_view
from listbuilder.views.catalog import CatalogViews
from listbuilder.views.forms import field_error, form_command, form_view
from listbuilder.views.menus import menu_view
from listbuilder.views.previews import preview_of
from listbuilder.views.rows import Ask
from listbuilder.views.unit_options import unit_view
from tests.battlescribe import builder as b
from tests.battlescribe.support import FEN_WARS, WARBAND, load

FORCE = ("forces", 0)
ONE = b.between(1, 1)


def started(faction="Reed Wardens", data=FEN_WARS, force="Warband", limit=None):
    game = load(Path("data"), data)
    history = History(Roster(limit=limit), lambda roster: check(roster, game))
    history.run(AddForce((), force))
    if faction:
        history.run(Add(FORCE, faction))
    return history


def game_of(*parts, system=(), other=()):
    """Returns a game with one kind of force, and a faction "Ours" that has these parts."""
    core = b.system("Game", b.cost_type("pts"), b.force_entry("Warband"), *system)
    return b.Data(core, b.catalogue("Ours", *parts), b.catalogue("Theirs", *other))


def catalog(history):
    return CatalogViews().at(history.report, history.place)


def labels(rows):
    return [row.label for row in rows]


def row_of(rows, label):
    return next(row for row in rows if row.label == label and row.key)


def option(history, label):
    return row_of(unit_view(history.report, history.node), label)


def add(history, label):
    history.run(row_of(catalog(history).rows, label).choose)


def spelt(selection):
    inner = ", ".join(map(spelt, selection.options))
    return (f"{selection.count} " if selection.count > 1 else "") + selection.id + (f" ({inner})" if inner else "")


def army(history):
    return [spelt(unit) for unit in history.report.roster.units]


def test_a_new_list_offers_forces_then_factions_then_units_by_category():
    history = started(None)
    assert labels(catalog(history).rows)[:3] == ["Faction", "Bog Raiders", "Reed Wardens"]
    add(history, "Reed Wardens")
    assert labels(catalog(history).rows) == [
        *("Leader", "Reeve", "Troops", "Levy", "Support", "Ferry"),
        *("Forces", "Allies", "Warband", "Patrol"),
    ]


def test_a_unit_comes_with_its_defaults_at_any_depth_in_one_step():
    history = started()
    add(history, "Levy")
    assert army(history) == ["Levy (Sergeant (Spear), 4 Guard)"]
    history.undo()
    assert army(history) == []


def test_editing_never_lists_the_units_of_every_faction():
    history = started()
    add(history, "Levy")
    view = catalog(history)
    assert view.card(view.matches("reev", history.node)[0]).title == "Reeve"
    history.run(Duplicate(history.selected))
    assert "offers" not in vars(history.report.catalog.root)


def test_a_group_with_no_default_is_left_open_and_shown_as_needed():
    history = started()
    add(history, "Reeve")
    tried = preview_of(history.report, row_of(catalog(history).rows, "Heron Rider").trial)
    assert (tried.price, tried.status) == ("+35", None)
    assert tried.hint.startswith("Still to do")
    add(history, "Heron Rider")
    assert army(history)[1] == "Heron Rider"
    heading = unit_view(history.report, history.node)[0]
    assert (heading.label, heading.value, heading.status) == ("Perch", "pick 1", "error")


def test_hidden_units_and_options_come_and_go():
    history, views = started(), CatalogViews()
    assert "Heron Rider" not in labels(views.at(history.report, history.place).rows)
    add(history, "Reeve")
    assert "Heron Rider" in labels(views.at(history.report, history.place).rows)
    assert "Lance" not in labels(unit_view(history.report, history.node))
    history.run(option(history, "Pony").choose)
    history.run(option(history, "Lance").choose)
    history.run(option(history, "Pony").choose)
    assert army(history) == ["Reeve (Spear)"]


def test_an_option_that_another_reveals_gets_its_default():
    tack = b.group(
        "Tack", ONE, b.entry("Rope"), b.entry("Bit"), b.hidden_if(b.lacks("pony")), defaultSelectionEntryId="bit"
    )
    history = started("Ours", game_of(b.model("Scout", b.entry("Map", ONE), b.entry("Pony", b.at_most(1)), tack)))
    add(history, "Scout")
    history.run(option(history, "Map").choose)
    history.run(option(history, "Pony").choose)
    assert army(history) == ["Scout (Pony, Bit)"]  # The map was given up before, so it does not come back.


def test_what_would_hide_another_unit_breaks_a_rule():
    rivals = b.model("Cat", b.cost(1), b.hidden_if(b.has("dog", "force"))), b.model("Dog", b.cost(1))
    history = started("Ours", game_of(*rivals))
    add(history, "Cat")
    tried = preview_of(history.report, row_of(catalog(history).rows, "Dog").trial)
    assert tried.status == "error"
    assert "Cat is not on offer here" in tried.hint


def test_a_force_is_offered_only_with_the_factions_that_do_not_hide_it():
    only_ours = b.modifier("set", "hidden", False, b.is_a("ours", "primary-catalogue"))
    kinds = b.force_entry("Old", hidden=True), b.force_entry("Guard", only_ours, hidden=True)
    history = started(None, game_of(system=kinds), force="Guard")
    assert labels(menu_view(history.report, Ask("add-force")).rows) == ["Warband", "Guard"]
    assert spelt(history.report.roster.forces[0]) == "Guard (Ours)"


def test_names_and_prices_are_those_after_modifiers():
    known = b.has("scout", "force")
    changes = b.modifier("set", "name", "Veteran", known), b.modifier("increment", "pts", 5, known)
    history = started("Ours", game_of(b.model("Scout", b.cost(1)), b.model("Recruit", b.cost(10), *changes)))
    add(history, "Scout")
    [row] = catalog(history).matches("vet", None)
    assert (row.label, preview_of(history.report, row.trial).price) == ("Veteran", "+15")
    history.run(row.choose)
    assert army(history) == ["Scout", "Recruit"]


def test_a_faction_brings_its_settings_which_the_catalog_asks_for_and_another_faction_replaces():
    def creed(*names):
        return b.entry("Creed", b.at_least(1, "force"), b.at_most(1), b.group("Creeds", ONE, *map(b.entry, names)))

    data = game_of(creed("Sun", "Moon"), b.model("Scout", b.cost(1)), other=[creed("Mud")])
    history = started("Ours", data)
    assert labels(catalog(history).rows)[:3] == ["Creeds", "Sun", "Moon"]
    add(history, "Moon")
    add(history, "Scout")
    assert "Creed" not in labels(catalog(history).rows)
    history.run(Add(FORCE, "Theirs"))
    assert army(history) == ["Scout", "Creed"]


def test_an_inner_force_inherits_the_faction_and_takes_units():
    history = started()
    add(history, "Levy")
    add(history, "Allies")
    add(history, "Levy")
    history.run(MoveInto(("units", 0), ("forces", 1)))
    assert [len(force.units) for force in history.report.forces] == [0, 2]
    exported = CheckSettings(history.report.catalog).open(export_reports([history.report], "out.rosz"))
    assert exported.fingerprint == history.report.fingerprint is not None


def test_each_of_several_models_keeps_one_weapon():
    history = started("Bog Raiders")
    add(history, "Mob")
    history.run(option(history, "Raider").increase)
    assert (army(history), history.report.total) == (["Mob (6 Raider (Axe))"], 36)


def test_a_choice_of_one_swaps_and_falls_back_to_its_default():
    history = started()
    add(history, "Reeve")
    history.run(option(history, "Bow").choose)
    assert army(history) == ["Reeve (Bow)"]
    history.run(option(history, "Bow").choose)
    assert army(history) == ["Reeve (Spear)"]


def test_a_full_group_swaps_its_members_and_one_at_its_minimum_gets_the_default_back():
    history = started("Bog Raiders")
    add(history, "Mob")
    history.run(SetCount(("units", 0, "options", 0), 10))
    history.run(option(history, "Archer").choose)
    history.run(AddOneMore(("units", 0), "Archer"))
    assert army(history) == ["Mob (8 Raider (Axe), 2 Archer (Bow))"]
    history.run(SetCount(("units", 0, "options", 0), 3))
    history.run(option(history, "Archer").decrease)
    assert army(history) == ["Mob (4 Raider (Axe), Archer (Bow))"]
    history.run(Remove(("units", 0, "options", 1)))
    assert army(history) == ["Mob (5 Raider (Axe))"]


def test_a_swap_that_uses_up_an_earlier_line_moves_the_cursor_along():
    crew = b.group(
        "Crew", b.between(2, 2), b.model("Rower"), b.model("Gunner", b.cost(3)), defaultSelectionEntryId="rower"
    )
    history = started("Ours", game_of(b.unit("Boat", crew)))
    add(history, "Boat")
    history.run(option(history, "Gunner").choose)
    step = option(history, "Gunner").increase
    assert preview_of(history.report, step).price == "+3"
    assert (history.run(step), army(history)) == (("units", 0, "options", 0), ["Boat (2 Gunner)"])


def test_options_that_were_each_picked_once_are_not_swapped_away():
    spells = b.group("Spells", b.at_most(2), *(b.entry(name, b.at_most(1)) for name in ("Fog", "Rain", "Hail")))
    history = started("Ours", game_of(b.model("Witch", spells)))
    add(history, "Witch")
    for name in ("Fog", "Rain"):
        history.run(option(history, name).choose)
    assert preview_of(history.report, option(history, "Hail").trial).status == "error"


def test_a_default_that_another_hides_is_left_out():
    notice = b.entry("Notice", b.cost(500), b.at_least(1), b.hidden_if(b.has("creed")))
    assert army(started("Ours", game_of(notice, b.entry("Creed", ONE)))) == ["Creed"]


def test_defaults_that_require_themselves_end():
    history = started("Ours", game_of(b.link("Knot"), b.shared(b.entry("Knot", b.link("Knot", ONE, id="inner")))))
    add(history, "Knot")
    assert 1 < history.report.selection_count <= limits.NESTING + 2


def test_an_options_hint_has_its_profiles_and_rules():
    whip = b.entry("Whip", b.profile("Whip", "Weapon", {"Range": "3", "Damage": "1"}), b.rule("Snare", "It holds."))
    history = started("Ours", game_of(b.model("Drover", whip)))
    add(history, "Drover")
    hint = "Whip: Range 3, Damage 1. Snare: It holds."
    assert preview_of(history.report, option(history, "Whip").trial).hint == hint
    history.run(option(history, "Whip").choose)
    assert option(history, "Whip").hint == hint


def test_the_list_names_only_the_gear_that_was_chosen():
    history = started("Bog Raiders")
    add(history, "Mob")
    assert row_of(list_view(history.report), "Mob").detail == "5× Raider"


def test_the_settings_have_the_limits_of_further_resources():
    history, ask = started("Bog Raiders"), Ask("settings")
    add(history, "Hag")
    fields = form_view(history.report, ask).fields
    [favour] = (field.id for field in fields if field.label == "Limit: Favour")
    values = {field.id: field.value for field in fields}
    assert field_error(history.report, ask, favour, "many")
    history.run(form_command(history.report, ask, values | {favour: "0"}))
    assert history.report.roster.other_limits == {"Favour": 0}
    assert "over-limit" in [problem.code for problem in history.report.problems]
    history.run(form_command(history.report, ask, values))
    assert history.report.roster.other_limits == {}


@pytest.mark.parametrize("name", ["army.ros", "army.rosz"])
def test_a_roster_is_edited_saved_as_toml_and_exported_as_the_same_army(name):
    content = b.as_xml(FEN_WARS.roster(WARBAND))
    content = b.zipped({"army.ros": content}) if name.endswith("z") else content
    Path(name).write_bytes(content)
    settings = CheckSettings(load(Path("data")))
    document = open_document(Path(name), settings)
    add(document.history, "Ferry")
    assert document.file.path is None
    document.save(saved := Path("army.toml").absolute())
    assert 'unit = "Ferry"' in saved.read_text()
    assert Path(name).read_bytes() == content
    assert ".rosz" in dict(export_fields(document.report, {})[0][0].choices)
    exported = export_reports([document.report], "out.rosz")
    for report in (CheckSettings().open(saved), settings.open(exported)):
        assert (report.verdict, report.total, report.fingerprint) == ("legal", 134, document.report.fingerprint)
