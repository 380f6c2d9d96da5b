"""Scopes, fields, conditions and repeats. Each test prices a Probe by what a query gives."""

import pytest

from tests.battlescribe import builder as b
from tests.battlescribe.builder import force, pick

SYSTEM = [
    *map(b.category, ("Core", "Rare", "Lit")),
    b.force_entry("Host", b.force_entry("Wing")),
    b.force_entry("Other"),
]


def probed(make, *gate):
    """Returns a trial whose Probe costs 1 fame each time that the gate lets a modifier apply."""
    probe = b.entry("Probe", b.modifier("increment", "fame", 1, *gate), b.link("Lamp", id="own-lamp"))
    gear = b.group("Gear", b.group("Lights", b.link("Lamp")), b.entry("Rope", b.cost(3)), b.link("Probe"))
    driver = b.model("Driver", b.link("Lamp", id="held-lamp"), b.link("Probe", id="held-probe"))
    return make(
        b.shared(probe, b.entry("Lamp", b.cost(2), b.tagged("Lit"))),
        b.unit("Wagon", b.cost(10), b.primary("Core"), gear, driver),
        b.unit("Tower", b.cost(100), b.primary("Rare"), b.link("Lamp", id="high-lamp")),
        b.link("Probe", id="top-probe"),
        system=SYSTEM,
    )


def fame(trial, *contents, **more):
    report = trial(*contents, **more)
    assert not report.problems
    return report.totals["fame"]


def lamps(number):
    return pick("Lamp", count=number)


# Each place has its own power of two of Lamps, so a count shows which places were searched.
ARMY = (
    force(
        "Host",
        "Folk",
        pick("Wagon", lamps(1), "Rope", pick("Probe", lamps(2)), pick("Driver", lamps(4))),
        pick("Wagon", lamps(8)),
        pick("Tower", lamps(16)),
        force("Wing", "Folk", pick("Tower", lamps(32))),
    ),
    force("Other", "Folk", pick("Tower", lamps(64))),
)
SELECTIONS, FORCES = {"includeChildSelections": True}, {"includeChildForces": True}


@pytest.mark.parametrize(
    ("child", "scope", "flags", "amount"),
    [
        ("lamp", "self", {}, 2),
        ("lamp", "parent", {}, 1),
        ("lamp", "parent", SELECTIONS, 7),
        ("lamp", "force", {}, 0),
        ("lamp", "force", SELECTIONS, 31),
        ("lamp", "force", SELECTIONS | FORCES, 63),
        ("lamp", "primary-catalogue", SELECTIONS, 31),
        ("lamp", "roster", SELECTIONS, 95),
        ("lamp", "roster", SELECTIONS | FORCES, 127),
        ("lamp", "primary-category", SELECTIONS, 15),
        ("lamp", "wagon", SELECTIONS, 7),
        ("lamp", "core", SELECTIONS, 7),
        ("lamp", "host", SELECTIONS, 31),
        ("tower", "roster", {}, 2),
        ("tower", "roster", FORCES, 3),
        ("wagon", "wagon", SELECTIONS, 0),
        ("any", "parent", {}, 4),
        ("any", "force", FORCES, 4),
        ("model", "parent", {}, 1),
        ("upgrade", "parent", {}, 3),
        ("to-lamp", "parent", SELECTIONS, 1),
        ("lit", "parent", SELECTIONS, 7),
        ("lights", "parent", {}, 1),
        ("gear", "parent", {}, 3),
        ("gear", "parent", SELECTIONS, 3),
        ("other", "roster", {}, 1),
        ("any", "roster", {"field": "forces"} | FORCES, 3),
        ("other", "roster", {"field": "forces"}, 1),
        ("wing", "force", {"field": "forces"}, 1),
        ("host", "force", {"field": "forces"} | FORCES, 0),
        ("any", "parent", {"field": "pts"}, 17),
        ("any", "parent", {"field": "pts"} | SELECTIONS, 17),
        ("driver", "parent", {"field": "pts"}, 8),
        ("rare", "force", {"field": "pts"}, 132),
        ("rare", "force", {"field": "pts"} | FORCES, 296),
        ("model", "parent", {"percentValue": True}, 25),
    ],
)
def test_a_query_measures_the_matches_below_its_scope(either, child, scope, flags, amount):
    assert fame(probed(either, b.repeat(1, child, scope, **flags)), *ARMY) == amount


def test_only_new_recruit_counts_inner_forces_unasked(bs, nr):
    gate = b.repeat(1, "any", "roster", field="forces")
    assert [fame(probed(make, gate), *ARMY) for make in (bs, nr)] == [2, 3]


def test_only_new_recruit_seeks_an_id_scope_among_the_forces_units(bs, nr):
    assert [fame(probed(make, b.repeat(1, "lamp", "tower")), *ARMY) for make in (bs, nr)] == [0, 16]


@pytest.mark.parametrize(
    ("scope", "child", "amount"),
    [
        ("root-entry", "lamp", 7),
        ("unit", "lamp", 7),
        ("model", "lamp", 6),
        ("model-or-unit", "lamp", 6),
        ("upgrade", "lamp", 0),
        ("upgrade-self", "lamp", 2),
        ("upgrade-self", "probe", 1),
        ("model-self", "lamp", 6),
    ],
)
def test_new_recruits_scopes(nr, scope, child, amount):
    wagon = pick("Wagon", "Lamp", pick("Driver", lamps(4), pick("Probe", lamps(2))))
    assert fame(probed(nr, b.repeat(1, child, scope, **SELECTIONS)), wagon) == amount


def test_the_group_scope_holds_only_the_nearest_groups_members(nr):
    assert fame(probed(nr, b.repeat(1, "any", "group")), *ARMY) == 3


def test_at_the_top_the_parent_is_the_force_and_the_root_entry_is_here(nr):
    picks = pick("Probe", lamps(2)), "Tower", "Tower", "Tower"
    assert fame(probed(nr, b.repeat(1, "tower")), *picks) == 3
    assert fame(probed(nr, b.repeat(1, "lamp", "root-entry")), *picks) == 2


def test_counts_are_within_one_copy_of_the_scope(either):
    trial = probed(either, b.repeat(1, "lamp", "self"))
    assert fame(trial, pick("Wagon", pick("Probe", lamps(2), count=3))) == 3 * 2


@pytest.mark.parametrize("type", ["atLeast", "atMost", "equalTo", "notInstanceOf"])
def test_a_condition_whose_scope_is_not_found_does_not_hold(either, type):
    assert fame(probed(either, b.condition(type, 0, "lamp", "tower")), "Probe") == 0
    assert fame(probed(either, b.condition(type, 0, "lamp", "0bad-1d00")), "Probe") == 0


@pytest.mark.parametrize(("limit", "amount"), [(800, 800), (None, -1), (-1, -1)])
def test_a_condition_reads_the_rosters_limit(either, limit, amount):
    trial = probed(either, b.condition("equalTo", amount, "any", "roster", field="limit::pts"))
    assert (fame(trial, "Probe", limit=limit), fame(trial, "Probe", limit=5)) == (1, 0)


@pytest.mark.parametrize(
    ("type", "holds"),
    [
        ("atLeast", [0, 1, 1]),
        ("atMost", [1, 1, 0]),
        ("greaterThan", [0, 0, 1]),
        ("lessThan", [1, 0, 0]),
        ("equalTo", [0, 1, 0]),
        ("notEqualTo", [1, 0, 1]),
    ],
)
def test_comparisons(either, type, holds):
    trial = probed(either, b.condition(type, 2, "lamp", "self"))
    assert [fame(trial, pick("Probe", lamps(number))) for number in (1, 2, 3)] == holds


@pytest.mark.parametrize(
    ("scope", "matching", "others"),
    [
        ("self", ["probe", "upgrade", "gear"], ["lamp", "wagon"]),
        ("parent", ["wagon", "unit", "core"], ["probe", "gear", "host"]),
        ("ancestor", ["probe", "wagon", "core", "host"], ["tower", "other"]),
        ("force", ["host"], ["wagon", "wing", "other"]),
        ("primary-catalogue", ["folk"], ["wagon"]),
        ("primary-category", ["core"], ["rare"]),
        ("roster", [], ["host", "wagon", "any"]),
    ],
)
def test_instance_tests_ask_about_the_scope_itself(either, scope, matching, others):
    for child in matching + others:
        tests = [b.condition(type, 99, child, scope) for type in ("instanceOf", "notInstanceOf")]
        assert [fame(probed(either, test), *ARMY) for test in tests] == [child in matching, child in others], child


YES, NO = b.has("wagon", "force"), b.lacks("wagon", "force")


@pytest.mark.parametrize(
    ("gate", "holds"),
    [
        ([], 1),
        ([YES, YES], 1),
        ([YES, NO], 0),
        ([YES, b.conditions("or", NO, YES)], 1),
        ([NO, b.conditions("or", NO, YES)], 0),
        ([b.conditions("or", NO, NO)], 0),
        ([b.conditions("and", YES, NO)], 0),
        ([b.conditions("or", NO, b.conditions("and", YES, b.conditions("or", NO, YES)))], 1),
        ([b.part("conditions", type="always")], 1),
        ([b.part("conditions", type="never")], 0),
        ([b.conditions("count", YES, NO, NO, min=2, max=2)], 0),
        ([b.conditions("count", YES, NO, YES, min=2, max=2)], 1),
        ([b.conditions("count", YES, YES, YES, min=2, max=2)], 0),
    ],
)
def test_a_modifier_needs_all_its_conditions_and_groups(either, gate, holds):
    assert fame(probed(either, *gate), *ARMY) == holds


@pytest.mark.parametrize(("rounds_up", "total"), [(False, 44), (True, 51)])
def test_seven_for_every_four_of_nine_guards(either, rounds_up, total):
    step = b.modifier("increment", "pts", 7, b.repeat(4, "guard", "self", roundUp=rounds_up))
    assert (
        either(b.unit("Squad", b.cost(30), step, b.model("Guard"))).total(pick("Squad", pick("Guard", count=9)))
        == total
    )


@pytest.mark.parametrize(
    ("repeats", "times"),
    [
        ([b.repeat(2, "lamp", "self", repeats=3)], 6),
        ([b.repeat(0, "lamp", "self")], 0),
        ([b.repeat(6, "lamp", "self")], 0),
        ([b.repeat(1, "lamp", "self"), b.repeat(2, "lamp", "self")], 7),
        ([b.repeat(0.5, "lamp", "self")], 10),
        ([b.repeat(1, "lamp", "self"), b.lacks("lamp", "self")], 0),
    ],
)
def test_repeats_add(either, repeats, times):
    assert fame(probed(either, *repeats), pick("Probe", lamps(5))) == times


def test_a_modifier_group_imposes_its_conditions_and_repeats(either):
    inner = b.modifiers(b.has("rope", "self"), b.modifier("increment", "pts", 100))
    outer = b.modifiers(b.repeat(1, "lamp", "self"), b.modifier("increment", "pts", 1), inner)
    trial = either(b.unit("Wagon", outer, b.entry("Lamp"), b.entry("Rope")))
    assert [trial.total(pick("Wagon", *picks)) for picks in (["Rope"], [lamps(2)], [lamps(2), "Rope"])] == [0, 2, 202]


@pytest.mark.parametrize(
    ("repeat", "in_battlescribe", "in_new_recruit"),
    [
        (b.repeat(1, "lamp", "self", shared=False), 0, 2),
        (b.repeat(1, None, "parent"), 0, 1),
        (b.repeat(1, "probe", "self"), 0, 2),
    ],
)
def test_where_the_programs_count_differently(bs, nr, repeat, in_battlescribe, in_new_recruit):
    assert [fame(probed(make, repeat), *ARMY) for make in (bs, nr)] == [in_battlescribe, in_new_recruit]


def test_in_battlescribe_a_group_matches_by_its_own_id_and_not_by_its_links(bs):
    def total(child):
        wagon = b.unit("Wagon", b.group_link("Gear"), b.modifier("set", "pts", 1, b.has(child, "self")))
        return bs(b.shared(b.group("Gear", b.entry("Lamp"))), wagon).total(pick("Wagon", "Lamp"))

    assert (total("gear"), total("to-gear")) == (1, 0)


def test_later_units_of_a_kind_cost_more(nr):
    earlier = b.local_conditions(
        "atLeast", 1, "parent", b.condition("before", 1, "any", "self"), b.is_a("tower", "self")
    )
    trial = nr(
        b.unit("Tower", b.cost(20), b.modifier("increment", "pts", 5, b.conditions("and", earlier))), b.unit("Hut")
    )
    assert [unit.cost["pts"] for unit in trial("Hut", "Tower", "Tower", "Tower").units] == [0, 20, 25, 25]
    assert trial.total(pick("Tower", count=3)) == 70
