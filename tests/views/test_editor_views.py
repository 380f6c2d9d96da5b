"""What the editor shows, and what its rows do, with no screen."""

import json
from dataclasses import asdict

import pytest

from listbuilder import Roster, check
from listbuilder.catalog.finding import example_files, installed_files
from listbuilder.editing.applying import apply
from listbuilder.editing.commands import Add, SetCount
from listbuilder.editing.edits import recheck
from listbuilder.intake.check_settings import CheckSettings
from listbuilder.views.advice import Wishes, completions_view, fixes_view, never_legal_reasons, wish_error
from listbuilder.views.army_list import list_view
from listbuilder.views.catalog import CatalogView
from listbuilder.views.forms import field_error, form_command, form_view
from listbuilder.views.menus import menu_view
from listbuilder.views.previews import Previews
from listbuilder.views.problems import problems_view
from listbuilder.views.rows import Ask, Fold, GoTo, nearest_row
from listbuilder.views.summary import gauge_views, verdict_view
from listbuilder.views.unit_options import unit_view
from tests.support import catalog_of, marked_language, report_of

ARMY = 'catalog = "army-men-combat"\nlimit = 300\n'
EXAMPLES = [path for main in installed_files() for path in example_files(main)]
FIRST = ("units", 0)


def army(*ids, head=ARMY):
    return report_of(head + "".join(f'[[units]]\nunit = "{id}"\n' for id in ids))


def run(report, command):
    return recheck(report, apply(report, command).roster)


def previewed(report, rows):
    previews = Previews(report)
    for row in rows:
        previews.work_out(row)
    return {row.label: previews.added_to(row) for row in rows}


def test_a_new_list_is_empty_and_not_illegal():
    report = army()
    assert (verdict_view(report).state, problems_view(report), report.verdict) == ("empty", [], "illegal")


def test_an_empty_list_with_another_error_is_illegal():
    report = army(head=ARMY + 'unread = ["3 wizards"]\n')
    assert verdict_view(report).state == "illegal"
    assert [(row.label, row.role) for row in list_view(report)] == [
        ("Not understood", "heading"),
        ("3 wizards", "problem"),
    ]


def test_gauges():
    points, vehicles, _ = gauge_views(army("heavy-tank"))
    assert (points.figures, points.severity, points.remainder) == ("200/300", None, "100 left")
    assert (vehicles.figures, vehicles.severity, vehicles.share) == ("200/150", "error", 1)


def test_the_list_is_grouped_by_category_with_subtotals_and_key_stats():
    rows = list_view(army("jeep", "sniper", "truck", "dragon"))
    assert [(row.label, row.value) for row in rows] == [
        *[("Vehicles", "100"), ("Jeep", "40"), ("Truck", "60")],
        *[("Support", "10"), ("Sniper", "10")],
        *[("Other", "?"), ("dragon", "?")],
    ]
    assert rows[1].stats == (("Move", "12/24″"), ("Armour", "1"))


def test_what_costs_too_much_is_unaffordable_and_only_a_broken_rule_is_an_error():
    report = army("light-tank", head=ARMY.replace("300", "200\nfriendly = true"))
    rows = previewed(report, CatalogView(report).rows)
    assert [rows[name].status for name in ("Sniper", "Jeep", "Truck")] == [None, "error", "unaffordable"]
    assert "210 points" in rows["Truck"].hint


def test_the_catalog_gives_a_range_of_prices():
    view = CatalogView(army())
    prices = {row.label: view.priced(row).value for row in view.rows}
    assert (prices["Veterans"], prices["Jeep"]) == ("40–80", "40")


def test_an_option_shows_what_it_adds_to_the_default():
    catalog = catalog_of(
        '[units.squad]\ncost = 50\noptions = ["arms"]\n[choices.arms]\noptions = ["rifle", "laser"]\nmin = 1\nmax = 1\n'
        'default = "rifle"\n[options.rifle]\ncost = 5\n[options.laser]\ncost = 12\n'
    )
    report = run(check(Roster(), catalog), Add((), "squad"))
    rows = previewed(report, unit_view(report, report.units[0]))
    assert [(rows[name].is_taken, rows[name].value) for name in ("Rifle", "Laser")] == [(True, ""), (False, "+7")]
    assert run(report, rows["Laser"].choose).total == 62


def test_after_a_search_adds_a_member_its_own_row_counts_it_up():
    report = report_of('catalog = "mud-and-blood"\nunits = [{ unit = "group" }]')
    match = next(row for row in CatalogView(report).matches("bomber", report.units[0]) if row.choose)
    roster, focus = apply(report, match.choose)
    report = recheck(report, roster)
    row = nearest_row(unit_view(report, report.units[0]), focus)
    assert (row.label, row.increase) == ("Bomber", SetCount(focus, 2))


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_every_row_is_plain_data_whose_actions_can_be_carried_out(path):
    report = CheckSettings().open(path)
    rows = [*list_view(report), *CatalogView(report).rows]
    rows += [row for unit in report.units for row in unit_view(report, unit)]
    assert json.dumps([asdict(row) for row in rows])
    for action in {action for row in rows for action in (row.choose, row.increase, row.decrease, row.remove) if action}:
        if isinstance(action, Ask) and action.is_menu:
            assert menu_view(report, action).rows
        elif isinstance(action, Ask):
            values = {field.id: field.value for field in form_view(report, action).fields}
            assert run(report, form_command(report, action, values)).fingerprint == report.fingerprint
        elif not isinstance(action, GoTo | Fold):
            assert isinstance(apply(report, action).roster, Roster)


def test_a_problem_leads_to_its_unit_or_to_the_settings():
    report = report_of(ARMY.replace("300", "299") + 'units = [{ unit = "veterans", size = 7 }]')
    assert {row.choose for row in problems_view(report)} == {Ask("settings", key="limit"), GoTo((*FIRST, "size"))}


def test_another_limit_makes_a_friendly_game():
    report, ask = army("jeep"), Ask("settings")
    values = {field.id: field.value for field in form_view(report, ask).fields}
    assert [bool(field_error(report, ask, "limit", text)) for text in ("400", "0", "x", "")] == [
        False,
        True,
        True,
        True,
    ]
    roster = run(report, form_command(report, ask, {**values, "limit": "400"})).roster
    assert (roster.limit, roster.friendly, roster.language) == (400, True, None)


def test_each_row_of_advice_gives_a_legal_list():
    report = army("sniper", "heavy-tank")
    assert {run(report, row.choose).verdict for row in fixes_view(report).rows} == {"legal"}


def test_completions_keep_to_the_wishes():
    report = army("jeep")
    rows = completions_view(report, Wishes(only="infantry", without="veterans, recruits, support")).rows
    assert {unit.id for row in rows for unit in row.choose.units} == {"jeep", "riflemen"}
    assert [bool(wish_error(report, "only", text)) for text in ("", "Jeep, support", "dragon")] == [False, False, True]


def test_what_no_legal_list_can_hold_is_marked():
    report = army()
    previews = Previews(report)
    previews.never_legal = never_legal_reasons(report)
    rows = map(previews.added_to, CatalogView(report).rows)
    assert [row.label for row in rows if row.status == "never"] == ["Medium tank", "Heavy tank"]


def test_views_follow_the_lists_language():
    with marked_language() as language:
        report = army("dragon", head=ARMY + f'language = "{language}"\n')
        texts = [
            verdict_view(report).label,
            problems_view(report)[0].label,
            unit_view(report, report.units[0])[-1].label,
        ]
        texts += [field.label for field in form_view(report, Ask("settings")).fields]
        assert [text for text in texts if not text.startswith("⟦")] == []
