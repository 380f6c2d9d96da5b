"""Links and their targets, what a force offers, and the paths by which a roster names its selections."""

import pytest

from tests.battlescribe import builder as b
from tests.battlescribe.builder import pick


def names(things):
    return [str(getattr(one, "name", one)) for one in things]


def test_a_link_takes_the_targets_name_and_replaces_its_cost_even_with_zero(either):
    pike = b.entry("Pike", b.cost(4), b.cost(1, "fame"))
    report = either(b.shared(pike), b.link("Pike", b.cost(0), name="Long pike"))("Pike")
    assert (report.units[0].kind, report.totals, report.problems) == ("Pike", {"pts": 0, "fame": 1}, [])


def test_a_link_and_its_target_both_give_bounds_children_profiles_rules_and_categories(either):
    def parts(word, bound):
        return [b.entry(word), b.rule(word), b.profile(word, "Bow", {"Range": "1"}), b.primary(word), bound]

    categories = [b.category("Own"), b.category("Added")]
    wagon = b.unit("Wagon", parts("Own", b.at_most(2)))
    trial = either(b.shared(wagon), b.link("Wagon", parts("Added", b.at_least(2))), system=categories)
    both = pick("Wagon", "Own", "Added")
    unit = trial(both, both).units[0]
    assert names(unit.keywords) == names(unit.profiles) == names(use.rule for use in unit.rules) == ["Own", "Added"]
    assert unit.category.name == "Added"
    assert [trial.codes(*[both] * number) for number in (1, 2, 3)] == [["too-few-units"], [], ["too-many-units"]]


def test_the_first_of_two_primary_categories_counts(either):
    trial = either(
        b.unit("Cart", b.primary("Fast"), b.primary("Folksy")), system=[*map(b.category, ("Fast", "Folksy"))]
    )
    assert trial("Cart").units[0].category.name == "Fast"


def test_the_targets_modifiers_run_before_the_links(either):
    pike = b.entry("Pike", b.modifier("set", "pts", 3))
    assert either(b.shared(pike), b.link("Pike", b.modifier("set", "pts", 8))).total("Pike") == 8


def test_an_info_links_modifiers_follow_its_targets(either):
    bow = b.profile("Bow", "Weapon", {"Range": "1"}, b.modifier("set", "range", "2"), id="bow")
    archer = b.unit("Archer", b.info_link("Bow", b.modifier("set", "range", "3"), type="profile"))
    assert either(b.shared(bow), archer)("Archer").units[0].profiles[0].stats == {"range": "3"}


@pytest.mark.parametrize(("target", "link"), [(True, False), (False, True)])
def test_it_is_hidden_if_either_is_and_modifiers_then_apply(either, target, link):
    pike = b.shared(b.entry("Pike", hidden=target))
    assert either(pike, b.link("Pike", hidden=link)).codes("Pike") == ["hidden-entry"]
    assert either(pike, b.link("Pike", b.modifier("set", "hidden", False), hidden=link)).codes("Pike") == []


def test_only_battlescribe_gives_entries_their_groups_categories(bs, nr):
    parts = b.category("Sharp"), b.unit("Guard", b.group("Arms", b.tagged("Sharp"), b.entry("Pike")))
    keywords = [make(*parts)(pick("Guard", "Pike")).units[0].options[0].keywords for make in (bs, nr)]
    assert keywords == [["Sharp"], []]


def test_any_type_may_stand_anywhere_and_any_number_may_be_taken(either):
    trial = either(b.entry("Crate", b.unit("Swarm", b.cost(1))))
    report = trial(*[pick("Crate", pick("Swarm", count=500))] * 3)
    assert (report.total, report.problems) == (1500, [])


def test_what_is_shared_exists_only_where_it_is_linked(either):
    trial = either(b.shared(b.unit("Ghost", b.at_least(1))), b.unit("Guard"))
    assert trial.codes("Guard") == []
    assert trial.codes(pick("Guard", entryId="ghost")) == ["unknown-unit"]


@pytest.mark.parametrize(
    ("imports", "marked", "codes"), [(True, None, []), (False, None, ["unknown-unit"]), (True, False, ["unknown-unit"])]
)
def test_a_linked_catalogues_entries_are_offered_only_if_imported(either, imports, marked, codes):
    library = b.catalogue("Store", b.unit("Mule", **{"import": marked}), library=True)
    assert either(b.catalogue_link("Store", importRootEntries=imports), catalogues=[library]).codes("Mule") == codes


def test_the_systems_entries_are_offered_and_another_factions_are_not(either):
    trial = either(system=[b.unit("Mule")], catalogues=[b.catalogue("Elves", b.unit("Elf"))])
    assert (trial.codes("Mule"), trial.codes("Elf")) == ([], ["unknown-unit"])


def test_an_id_means_the_forces_catalogue_then_those_it_links_at_any_remove_then_the_system(either):
    def priced(price, *names):
        return b.shared(*(b.entry(name, b.cost(price)) for name in names))

    near = b.catalogue("Near", b.catalogue_link("Far"), b.catalogue_link("Folk"), library=True)
    far = b.catalogue("Far", priced(10, "Pike", "Bow"), library=True)
    links = [b.link(name) for name in ("Pike", "Bow", "Axe")]
    trial = either(
        b.catalogue_link("Near"),
        priced(1, "Pike"),
        links,
        system=priced(100, "Pike", "Bow", "Axe"),
        catalogues=[near, far],
    )
    assert [trial.total(name) for name in ("Pike", "Bow", "Axe")] == [1, 10, 100]


def test_a_dead_link_is_skipped_with_a_warning(either):
    report = either(b.unit("Guard", b.link("Lost", b.at_least(1)), b.info_link("Gone")))("Guard")
    assert [(one.code, one.severity) for one in report.problems] == [("dangling-link", "warning")]
    assert "Lost" in report.problems[0].message


def test_an_inner_force_may_have_another_catalogue(either):
    elves = b.catalogue("Elves", b.unit("Elf", b.cost(7)))
    trial = either(b.unit("Guard"), system=[b.force_entry("Host", b.force_entry("Allies"))], catalogues=[elves])
    report = trial(b.force("Host", "Folk", "Guard", b.force("Allies", "Elves", "Elf")))
    assert (report.total, report.problems) == (7, [])
    assert trial.codes(b.force("Allies", "Elves", "Elf")) == ["wrong-force"]


def test_a_linked_force_is_found_by_its_path(nr):
    system = [
        *b.shared(b.force_entry("Wing")),
        b.force_entry("Host", b.force_link("Wing", b.at_most(1, field="forces"))),
    ]
    trial, wing = nr(b.unit("Guard"), system=system), b.force("Wing", "Folk", "Guard", entryId="to-wing::wing")
    assert trial.codes(b.force("Host", "Folk", wing)) == []
    assert trial.codes(b.force("Host", "Folk", wing, wing)) == ["too-many-forces"]


def test_a_catalogue_may_define_a_cost_type_and_a_hidden_one_can_be_limited(either):
    trial = either(b.cost_type("Ale", hidden=True), b.unit("Guard", b.cost(2, "ale")))
    assert trial("Guard").totals["ale"] == 2
    assert trial.codes("Guard", b.cost_limit(1, "ale")) == ["over-limit"]


WAGON = (
    b.link("W", b.entry("Flag", b.cost(16), id="f"), id="a"),
    b.shared(
        b.unit("Wagon", b.model("Driver", b.cost(1), id="d"), b.group_link("G", id="b"), id="w"),
        b.group("Gear", b.entry("Lamp", b.cost(2), id="l"), b.link("H", id="c"), id="g"),
        b.entry("Horn", b.cost(4), id="h"),
    ),
)


def test_a_path_has_every_link_but_one_that_the_entry_is_written_in(either):
    paths = {"Driver": "a::d", "Lamp": "a::b::l", "Horn": "a::b::c::h", "Flag": "f"}
    report = either(*WAGON)(pick("Wagon", *(pick(name, entryId=path) for name, path in paths.items()), entryId="a::w"))
    assert (report.total, report.problems) == (23, [])


@pytest.mark.parametrize("path", ["h", "c::h", "a::c::h", "a::b::h", "x::a::b::c::h", "a::f"])
def test_a_part_of_a_path_finds_nothing(either, path):
    assert either(*WAGON).codes(pick("Wagon", pick("Horn", entryId=path))) == ["unknown-option"]


def test_two_links_to_one_target_are_told_apart(either):
    links = b.link("Horn", b.cost(1), id="cheap"), b.link("Horn", b.cost(9), id="dear")
    trial = either(b.shared(b.entry("Horn")), b.unit("Guard", links))
    assert [trial.total(pick("Guard", id)) for id in ("cheap", "dear")] == [1, 9]


def test_a_circle_of_links_is_followed_only_as_far_as_the_list_goes(either):
    box = b.entry("Box", b.cost(1), b.link("Box", id="inner"), b.group_link("Loop"))
    trial = either(b.shared(box, b.group("Loop", b.group_link("Loop", id="again"))), b.link("Box"))
    assert trial.total(pick("Box", pick("Box", "Box"))) == 3


def test_numbers_are_totals_and_copies_may_share_a_node_or_not(either):
    trial = either(b.unit("Squad", b.model("Guard", b.entry("Dart", b.cost(1)))))
    shared = trial(pick("Squad", pick("Guard", pick("Dart", number=6), count=3)))
    apart = trial(pick("Squad", *[pick("Guard", pick("Dart", count=2))] * 3))
    assert (shared.total, shared.units[0].options[0].options[0].count) == (6, 2)
    assert shared.fingerprint == apart.fingerprint


@pytest.mark.parametrize("number", [7, -3, 1.5, "many", 10**9])
def test_a_number_that_cannot_be_is_an_error(either, number):
    trial = either(b.unit("Squad", b.model("Guard", b.entry("Dart"))))
    assert trial.codes(pick("Squad", pick("Guard", pick("Dart", number=number), count=3))) == ["unread-line"]


def test_json_values_may_be_strings_numbers_or_booleans(nr):
    trial = nr(b.unit("Guard", b.cost("2.5"), b.at_most("1"), hidden="false"), b.unit("Spy", hidden="true"))
    assert (trial.total("Guard"), trial.codes("Guard", "Guard")) == (2.5, ["too-many-units"])
    assert trial.codes("Spy") == ["hidden-entry"]
