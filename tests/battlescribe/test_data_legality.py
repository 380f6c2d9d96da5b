"""Constraints, hidden entries, limits, associations, and how their problems read."""

import pytest

from listbuilder import check
from listbuilder.formats.battlescribe.reader import read_roster
from listbuilder.formats.battlescribe.writer import write_rosz
from tests.battlescribe import builder as b
from tests.battlescribe.builder import at_least, at_most, force, modifier, pick
from tests.support import report_of

FEW, MANY = ["too-few-options"], ["too-many-options"]
FEW_UNITS, MANY_UNITS = ["too-few-units"], ["too-many-units"]


def squad(name, number, *others):
    return pick("Squad", *[pick(name, count=number)] * bool(number), *others)


@pytest.mark.parametrize(
    ("bounds", "codes"),
    [
        (b.between(1, 2), [FEW, [], [], MANY]),
        ([b.constraint("exactly", 2)], [FEW, FEW, [], MANY]),
        (b.between(-1, -1), [[], [], [], []]),
        ([at_most(5), at_most(0)], [[], MANY, MANY, MANY]),
        ([at_most(-1, negative=True)], [[], MANY, MANY, MANY]),
        ([at_most(1, id="most"), modifier("set", "most", -1)], [[], [], [], []]),
        ([at_most(-1, id="most"), modifier("increment", "most", 2)], [[], [], MANY, MANY]),
        ([at_least(0, id="least"), modifier("set", "least", 2)], [FEW, FEW, [], []]),
        ([at_most(10, field="pts"), at_least(5, field="pts")], [FEW, [], [], MANY]),
    ],
)
@pytest.mark.parametrize("owner", ["entry", "group"])
def test_bounds_are_inclusive_and_each_holds(either, owner, bounds, codes):
    dart = (
        b.entry("Dart", b.cost(5), bounds) if owner == "entry" else b.group("Arms", bounds, b.entry("Dart", b.cost(5)))
    )
    trial = either(b.unit("Squad", dart))
    assert [trial.codes(squad("Dart", number)) for number in range(4)] == codes


def test_a_link_may_change_its_targets_constraint(either):
    trial = either(
        b.shared(b.entry("Dart", at_most(1, id="most"))), b.unit("Squad", b.link("Dart", modifier("set", "most", 2)))
    )
    assert [trial.codes(squad("Dart", number)) for number in (2, 3)] == [[], MANY]


@pytest.mark.parametrize(("shared", "codes"), [(True, MANY), (None, MANY), (False, [])])
def test_a_shared_bound_counts_through_every_link(either, shared, codes):
    horn = b.entry("Horn", at_most(2, "roster", deep=True, shared=shared))
    trial = either(b.shared(horn), b.unit("Squad", b.link("Horn", id="one")), b.unit("Cart", b.link("Horn", id="two")))
    assert trial.codes(squad("Horn", 1), squad("Horn", 1), pick("Cart", "Horn")) == codes
    assert trial.codes(squad("Horn", 1), squad("Horn", 2)) == MANY


def test_an_unshared_bound_in_the_force_narrows_to_the_parent_only_in_new_recruit(bs, nr):
    unit = b.unit("Squad", b.entry("Horn", at_most(1, "force", deep=True, shared=False)))
    assert [make(unit).codes(squad("Horn", 1), squad("Horn", 1)) for make in (bs, nr)] == [MANY, []]


def test_bounds_in_the_parent_are_for_each_copy(either):
    trial = either(b.unit("Squad", b.model("Guard", b.entry("Dart", b.between(2, 2)))))
    codes = [trial.codes(pick("Squad", pick("Guard", pick("Dart", number=total), count=3))) for total in (3, 6, 9)]
    assert codes == [FEW, [], MANY]


def test_a_group_counts_the_members_of_its_inner_groups(either):
    trial = either(b.unit("Squad", b.group("Arms", b.between(1, 1), b.entry("Axe"), b.group("Bows", b.entry("Bow")))))
    assert [trial.codes(pick("Squad", *picks)) for picks in ([], ["Bow"], ["Bow", "Axe"])] == [FEW, [], MANY]


def test_a_bound_on_spending_includes_the_options(either):
    trial = either(b.unit("Hero", b.cost(50), b.entry("Ring", b.cost(10)), at_most(60, "force", field="pts")))
    assert [trial.codes(pick("Hero", pick("Ring", count=number))) for number in (1, 2)] == [[], MANY_UNITS]


def test_a_bound_on_itself_counts_what_it_holds(either):
    trial = either(b.unit("Squad", b.cost(50), b.entry("Ring", b.cost(10)), at_most(10, "self", field="pts")))
    assert [trial.codes(squad("Ring", number)) for number in (1, 2)] == [[], MANY_UNITS]


def test_a_share_of_the_limit(either):
    share = b.slot("Rare", at_most(25, "roster", field="limit::pts", percentValue=True))
    parts = b.category("Rare"), b.unit("Squad", b.primary("Rare"), b.entry("Coin", b.cost(1)))
    trial = either(*parts, system=[b.force_entry("Host", share)])
    assert trial.errors(squad("Coin", 200), limit=800) == []
    assert trial.errors(squad("Coin", 201), limit=800) == [
        "the list has 201 pts in Rare (Squad), but the most allowed is 200 (25% × 800)"
    ]
    assert trial.codes(squad("Coin", 201)) == ["unchecked-restriction"]


def test_a_share_of_everything_in_the_scope(either):
    trial = either(b.unit("Squad", b.model("Guard"), b.model("Archer", at_most(50, percentValue=True))))
    assert [trial.codes(squad("Archer", number, "Guard")) for number in (1, 2)] == [[], MANY]


@pytest.mark.parametrize("owner", [b.entry, b.group])
def test_a_child_id_changes_what_is_counted_even_if_the_owner_is_not_taken(nr, owner):
    trial = nr(b.unit("Squad", b.model("Guard"), owner("Rule", at_most(2, childId="model"))))
    assert [trial.codes(squad("Guard", number)) for number in (2, 3)] == [[], MANY]


def test_a_constraints_message_is_given(nr):
    assert nr(b.unit("Squad", at_most(0, message="Not today")))("Squad").problems[0].rationale == "Not today"


def test_each_cost_type_has_its_limit_and_a_negative_one_is_none(either):
    trial = either(b.unit("Squad", b.cost(10), b.cost(2, "fame")))
    assert trial.codes("Squad", b.cost_limit(2, "fame"), limit=10) == []
    assert trial.codes("Squad", b.cost_limit(-1, "fame"), limit=-5) == []
    assert trial.codes("Squad", b.cost_limit(1, "fame"), limit=9) == ["over-limit"] * 2
    assert trial.codes("Squad", b.cost_limit(9), limit=99) == ["over-limit"]


def test_a_default_limit_does_not_bind_a_saved_roster(either):
    assert either(b.cost_type("Ale", defaultCostLimit=0), b.unit("Squad", b.cost(1, "ale"))).codes("Squad") == []


def test_a_limit_of_zero_binds_except_in_new_recruits_export(bs, nr):
    reports = [make(b.unit("Squad", b.cost(10)))("Squad", limit=0) for make in (bs, nr)]
    assert [(one.verdict, one.problems[0].code) for one in reports] == [
        ("illegal", "over-limit"),
        ("legal", "unchecked-restriction"),
    ]


def test_forces_are_bounded_whether_taken_or_not(either):
    bounds = at_least(1, "roster", field="forces"), at_most(2, "roster", field="forces")
    trial = either(b.unit("Squad"), system=[b.force_entry("Host", bounds), b.force_entry("Other")])
    other, host = force("Other", "Folk", "Squad"), force("Host", "Folk")
    assert [trial.codes(other, *[host] * number) for number in range(4)] == [
        ["too-few-forces"],
        [],
        [],
        ["too-many-forces"],
    ]


def test_an_inner_force_is_bounded_in_each_outer_one(either):
    trial = either(b.unit("Squad"), system=[b.force_entry("Host", b.force_entry("Wing", at_least(1, field="forces")))])
    whole = force("Host", "Folk", force("Wing", "Folk", "Squad"))
    assert (trial.codes(whole), trial.codes(whole, force("Host", "Folk"))) == ([], ["too-few-forces"])


@pytest.mark.parametrize("scope", ["self", "host", "roster"])
def test_a_forces_bound_on_selections_counts_its_units_without_their_options(either, scope):
    trial = either(b.unit("Squad", b.entry("Dart")), system=[b.force_entry("Host", at_most(1, scope, deep=True))])
    assert (trial.codes(squad("Dart", 5)), trial.codes("Squad", "Squad")) == ([], MANY_UNITS)


def test_a_forces_bound_on_spending(either):
    trial = either(b.unit("Squad", b.cost(10)), system=[b.force_entry("Host", at_most(10, "roster", field="pts"))])
    assert (trial.codes("Squad"), trial.codes("Squad", "Squad")) == ([], MANY_UNITS)


@pytest.mark.parametrize("place", ["slot", "category"])
def test_categories_are_bounded_in_each_force_and_secondary_ones_count(either, place):
    bounds = {place: [at_least(1, "force"), at_most(2, "force")]}
    host = b.force_entry("Host", b.slot("Core"), b.slot("Old", bounds.get("slot", [])))
    units = b.unit("Squad", b.primary("Core"), b.tagged("Old")), b.unit("Cart", b.primary("Core"))
    trial = either(*units, system=[b.category("Core"), b.category("Old", bounds.get("category", [])), host])
    assert [trial.codes("Cart", *["Squad"] * number) for number in range(4)] == [FEW_UNITS, [], [], MANY_UNITS]
    assert trial.codes("Squad", "Squad", force("Host", "Folk", "Cart")) == FEW_UNITS


@pytest.mark.parametrize("scope", ["unit", "root-entry"])
def test_a_category_may_be_bounded_in_each_unit(nr, scope):
    relics = [b.entry(name, b.tagged("Relic")) for name in ("Cup", "Ring")]
    trial = nr(
        b.category("Relic", at_most(1, scope, deep=True)), b.unit("Squad", relics[0], b.model("Guard", relics[1]))
    )
    assert trial.codes(pick("Squad", "Cup"), pick("Squad", pick("Guard", "Ring"))) == []
    assert trial.codes(pick("Squad", "Cup", pick("Guard", "Ring"))) == MANY


def test_a_unit_without_a_slot_is_warned_of_and_never_required(either):
    units = b.unit("Squad", b.primary("Core")), b.unit("Tower", b.primary("Rare"), at_least(1))
    trial = either(*units, system=[b.category("Core"), b.category("Rare"), b.force_entry("Host", b.slot("Core"))])
    assert (trial.codes("Squad"), trial.codes("Tower"), trial.errors("Tower")) == ([], ["wrong-force"], [])


def test_an_untaken_entry_is_checked_but_not_its_children(either):
    trial = either(b.unit("Chief", at_least(1)), b.unit("Wagon", b.model("Driver", at_least(1))))
    assert trial.errors("Chief") == []
    assert trial.errors("Wagon") == ["Host has no Chief", "Wagon has no Driver"]


def test_a_default_is_never_implied(either):
    arms = b.group(
        "Arms", b.between(1, 1), b.entry("Axe", defaultAmount=1), b.entry("Bow"), defaultSelectionEntryId="axe"
    )
    (problem,) = either(b.unit("Squad", arms))("Squad").problems
    assert (problem.message, problem.help) == ("Squad has no Arms", "add 1 × Axe or Bow")


def test_what_is_hidden_may_not_be_taken_and_need_not_be(either):
    hide = b.hidden_if(b.has("wolf"))
    for offer in (
        b.entry("Axe", hide, b.between(1, 1)),
        b.group("Arms", hide, at_least(1), b.entry("Axe", at_least(1))),
    ):
        trial = either(b.unit("Squad", b.entry("Wolf"), offer))
        assert [trial.codes(pick("Squad", *picks)) for picks in ([], ["Axe"], ["Wolf"])] == [FEW, [], []]
        assert trial.codes(squad("Axe", 2, "Wolf")) == ["hidden-entry"]


def test_a_hidden_force_is_no_error(either):
    assert either(b.unit("Squad"), system=[b.force_entry("Host", hidden=True)]).codes("Squad") == []


def test_a_later_copy_of_a_unit_can_be_the_hidden_one(nr):
    earlier = b.local_conditions("atLeast", 1, "parent", b.condition("before", 1, "any", "self"))
    trial = nr(b.unit("Squad", b.hidden_if(earlier)))
    assert (trial.codes("Squad"), trial.codes(pick("Squad", count=2))) == ([], ["hidden-entry"])


class TestOneMistakeGivesOneProblem:
    def test_a_wide_bound_is_reported_once_for_each_scope(self, either):
        trial = either(b.unit("Squad", at_most(1, "force")))
        assert trial.codes("Squad", "Squad", "Squad") == MANY_UNITS
        assert trial.codes("Squad", "Squad", force("Host", "Folk", "Squad", "Squad")) == MANY_UNITS * 2

    def test_too_many_of_an_entry_is_not_too_many_of_its_group_and_category_too(self, either):
        axe = b.entry("Axe", b.tagged("Sharp"), at_most(1), at_most(1, "roster", deep=True))
        trial = either(
            b.category("Sharp", at_most(1, "force", deep=True)), b.unit("Squad", b.group("Arms", at_most(1), axe))
        )
        assert trial.errors(squad("Axe", 2)) == ["Squad has 2 × Axe, but the most allowed is 1"]

    def test_a_missing_entry_is_not_missing_from_its_group_too(self, either):
        trial = either(b.unit("Squad", b.group("Arms", at_least(1), b.entry("Axe", at_least(1)))))
        assert trial.errors("Squad") == ["Squad has no Axe"]
        assert len(trial.errors("Squad", "Squad")) == 2

    def test_something_unknown_may_be_what_is_missing(self, either):
        trial = either(b.unit("Squad", b.entry("Axe", at_least(1))))
        assert trial.codes(pick("Squad", pick("Axe", entryId="gone"))) == ["unknown-option"]

    def test_nothing_more_is_said_of_what_must_go(self, either):
        spy = b.unit("Spy", at_most(0), b.entry("Cloak", at_least(1)), b.entry("Knife", hidden=True), hidden=True)
        assert either(spy).codes(pick("Spy", "Knife")) == ["hidden-entry"]

    def test_copies_of_a_unit_share_their_problem(self, either):
        trial = either(b.unit("Squad", b.entry("Axe", at_least(1)), b.entry("Bow", hidden=True)))
        assert trial.codes(pick("Squad", "Bow", count=3)) == ["hidden-entry", *FEW]


class TestAProblemGivesItsCause:
    def test_what_hid_an_entry(self, either):
        hide = b.hidden_if(b.conditions("or", b.has("wolf"), b.has("bear")))
        trial = either(b.unit("Squad", b.entry("Axe", hide), b.entry("Wolf"), b.entry("Bear")))
        assert trial.errors(pick("Squad", "Axe", "Bear")) == [
            "Axe for Squad is not on offer here, because Squad has 1 × Bear"
        ]

    def test_what_would_show_a_group(self, either):
        arms = b.group("Arms", modifier("set", "hidden", False, b.has("smith", "force")), b.entry("Axe"), hidden=True)
        assert either(b.unit("Squad", arms), b.unit("Smith")).errors(pick("Squad", "Axe")) == [
            "Axe for Squad is from Arms, which is not on offer here, because Host has no Smith"
        ]

    def test_what_the_list_has_in_a_place_that_the_rule_does_not_search(self, either):
        trial = either(b.unit("Spy", b.hidden_if(b.lacks("horn", "force"))), b.unit("Squad", b.entry("Horn")))
        assert trial.errors("Spy", squad("Horn", 1)) == [
            "Spy is not on offer here, because Host has no Horn where this rule looks"
        ]

    @pytest.mark.parametrize(("guards", "nets", "allowed"), [(10, 4, "3 (1 + 2 × 1)"), (4, 2, "1")])
    def test_the_arithmetic_of_a_bound(self, either, guards, nets, allowed):
        more = modifier("increment", "most", 1, b.repeat(5, "guard"), b.repeat(1, "wolf"))
        trial = either(b.unit("Squad", b.model("Guard"), b.entry("Wolf"), b.entry("Net", at_most(1, id="most"), more)))
        assert trial.errors(squad("Net", nets, pick("Guard", count=guards))) == [
            f"Squad has {nets} × Net, but the most allowed is {allowed}, because Squad has {guards} × Guard"
        ]

    @pytest.mark.parametrize(("most", "cause"), [(0, ", because Host has no Smith"), (1, "")])
    def test_an_exception_that_does_not_apply_is_named_only_if_nothing_else_allows_the_entry(self, either, most, cause):
        cart = b.unit("Cart", at_most(most, id="most"), modifier("increment", "most", 1, b.has("smith")))
        assert either(cart, b.unit("Smith")).errors("Cart", "Cart") == [
            f"Host has 2 × Cart, but the most allowed is {most}{cause}"
        ]

    def test_the_limit_and_the_faction(self, either):
        small = b.condition("lessThan", 1000, "any", "roster", field="limit::pts")
        trial = either(b.unit("Tower", b.hidden_if(small, b.is_a("folk", "primary-catalogue"))))
        assert trial.errors("Tower", limit=500) == [
            "Tower is not on offer here, because the faction is Folk and the limit is 500 pts (< 1000)"
        ]


def association(least=1, most=1, /, *parts, **more):
    named = {"id": "bearer", "name": "Bearer", "min": least, "max": most, "scope": "parent", "childId": "model"}
    return b.part("associations", *parts, **(named | more))


def carried(*targets):
    """A squad whose Flag is attached to the selections with these ids."""
    stored = [b.part("associations", associationId="bearer", name="Bearer", to=target) for target in targets]
    others = pick("Guard", id="first"), pick("Guard", id="second"), pick("Horn", id="horn")
    return pick("Squad", pick("Flag", *stored), *others)


def flag_game(make, *parts):
    return make(b.unit("Squad", b.entry("Flag", *parts), b.model("Guard"), b.entry("Horn")))


class TestAssociations:
    @pytest.mark.parametrize(
        ("targets", "errors"),
        [
            (["second"], []),
            ([], ['Flag for Squad needs the link "Bearer"']),
            (["horn"], ['the link "Bearer" of Flag for Squad cannot lead to Horn [horn?]']),
            (["nobody"], ['the link "Bearer" of Flag for Squad cannot lead to [nobody?]']),
            (["first", "second"], ['the link "Bearer" of Flag for Squad leads to 2, but the most allowed is 1']),
        ],
    )
    def test_a_selection_is_attached_to_as_many_matches_as_the_data_says(self, either, targets, errors):
        assert flag_game(either, association()).errors(carried(*targets)) == errors

    def test_one_that_the_data_lacks_is_an_error(self, nr):
        assert flag_game(nr).codes(carried("first")) == ["invalid-link"]

    def test_a_list_keeps_them_by_name_and_a_roster_gets_them_back(self, nr):
        trial = flag_game(nr, association(1, 2))
        report = trial(carried("second", "first"))
        again = check(read_roster(write_rosz(report, "army.rosz"), "army.rosz", trial.game), trial.game)
        for one in (report, again):
            assert (one.roster.units[0].options[0].links, one.problems) == ({"Bearer": "Guard #2; Guard"}, [])

    @pytest.mark.parametrize(("options", "verdict"), [(["Flag", "Guard"], "legal"), (["Flag"], "illegal")])
    def test_a_list_that_does_not_say_needs_only_a_target(self, nr, options, verdict):
        text = f'[[forces]]\nforce = "Host"\n[[units]]\nunit = "Squad"\noptions = {options}'
        assert report_of(text, flag_game(nr, association()).game).verdict == verdict

    def test_a_modifier_reaches_attached_units(self, nr):
        trial = flag_game(nr, association(0, 1), modifier("set", "pts", 7, affects="group"))
        assert [node.cost["pts"] for node in trial(carried("second")).units[0].options] == [0, 0, 7, 0]

    @pytest.mark.parametrize(
        "parts",
        [
            [association(0, 1, b.has("horn"))],
            [association(0, 1), at_most(1, "self", traverseAssociationGroup=True)],
            [association(0, 1), at_most(1, "self", field="associations")],
        ],
    )
    def test_further_rules_about_them_are_unsupported_once_something_is_attached(self, nr, parts):
        trial = flag_game(nr, *parts)
        assert (trial.codes(carried()), trial.codes(carried("first"))) == ([], ["unsupported-feature"])
