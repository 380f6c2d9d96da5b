"""What modifiers do to costs, texts and categories, in which order, and how far they reach."""

from fractions import Fraction

import pytest

from tests.battlescribe import builder as b
from tests.battlescribe.builder import force, modifier, pick


def price(make, *changes, base=10):
    return make(b.unit("Guard", b.cost(base), *(modifier(type, "pts", value) for type, value in changes))).total(
        "Guard"
    )


def cell(make, text, *changes):
    guard = b.unit("Guard", b.profile("Bow", "Weapon", {"Damage": text}, *changes), b.entry("Dart"))
    return make(guard)(pick("Guard", pick("Dart", count=2))).units[0].profiles[0].stats["damage"]


def test_a_cost_modifier_prices_one_copy_from_zero_and_may_go_negative(either):
    dart = b.entry("Dart", modifier("decrement", "fame", 2), b.cost(5), modifier("set", "pts", 1.5))
    assert either(b.unit("Guard", dart))(pick("Guard", pick("Dart", count=3))).totals == {"pts": 4.5, "fame": -6}


def test_a_groups_modifiers_do_not_change_its_members(either):
    arms = b.group("Arms", b.entry("Pike"), modifier("set", "pts", 9), modifier("set", "name", "Other"))
    report = either(b.unit("Guard", arms))(pick("Guard", "Pike"))
    assert (report.total, report.units[0].options[0].kind) == (0, "Pike")


def test_battlescribe_follows_the_document_and_new_recruit_its_stages(bs, nr):
    assert [price(make, ("increment", 5), ("set", 2)) for make in (bs, nr)] == [2, 7]
    assert price(nr, ("ceil", 12), ("multiply", 3), ("decrement", 1)) == 12
    assert price(nr, ("increment", 1), ("multiply", 3)) == 33
    changes = [modifier("replace", "damage", "x", arg="6"), modifier("increment", "damage", 1)]
    assert cell(nr, "1", *changes, modifier("append", "damage", "5"), modifier("set", "damage", "2")) == "3 x"


def test_in_battlescribe_modifier_groups_follow_the_plain_modifiers(bs):
    assert bs(b.unit("Guard", b.modifiers(modifier("set", "pts", 3)), modifier("set", "pts", 8))).total("Guard") == 3


@pytest.mark.parametrize(
    ("type", "value", "result"),
    [
        ("multiply", 1.5, 15),
        ("divide", 3, Fraction(10, 3)),
        ("modulo", 4, 2),
        ("power", 2, 100),
        ("floor", 12, 12),
        ("floor", 8, 10),
        ("ceil", 12, 10),
        ("ceil", 8, 8),
    ],
)
def test_new_recruits_arithmetic_holds_in_xml_too(either, type, value, result):
    assert price(either, (type, value)) == result


@pytest.mark.parametrize(
    "extension",
    [
        modifier("power", "fame", 1),
        modifier("set", "name", "Chief", scope="parent"),
        modifier("add", "warning", "Mind", b.has("hut")),
        b.constraint("exactly", 1),
    ],
)
def test_xml_with_an_extension_is_read_by_new_recruits_rules(bs, extension):
    assert (
        bs(b.unit("Guard", modifier("increment", "pts", 5), modifier("set", "pts", 2), extension)).total("Guard") == 7
    )


@pytest.mark.parametrize(
    ("text", "position", "in_battlescribe", "in_new_recruit"),
    [
        ("2", None, "3", "3"),
        ("2D4", None, "2D4", "3D5"),
        ("2D4", -1, "2D4", "2D5"),
        ("2D4", 1, "2D4", "3D4"),
        ("2D4", 0, "2D4", "3D5"),
        ("2D4", 3, "2D4", "2D4"),
        ("-2", None, "-1", "-1"),
        ("-", None, "-", "-"),
    ],
)
def test_arithmetic_on_text(bs, nr, text, position, in_battlescribe, in_new_recruit):
    change = modifier("increment", "damage", 1, position=position)
    assert [cell(make, text, change) for make in (bs, nr)] == [in_battlescribe, in_new_recruit]


def test_a_repeated_append_adds_each_time_only_in_battlescribe(bs, nr):
    change = modifier("append", "damage", "+", b.repeat(1, "dart", "self"))
    assert [cell(make, "2", change) for make in (bs, nr)] == ["2 + +", "2 +"]


@pytest.mark.parametrize(
    ("text", "type", "settings", "result"),
    [
        ("Slow", "prepend", {}, "Loud Slow"),
        ("Slow", "append", {"join": ", "}, "Slow, Loud"),
        ("Slow", "append", {"join": ""}, "SlowLoud"),
        ("", "append", {"join": ", "}, "Loud"),
        ("Slow", "append", {"skipIfPresent": "Slow"}, "Slow"),
        ("Slow", "prepend", {"skipIfPresent": "Fast"}, "Loud Slow"),
        ("a.b a.b axb", "replace", {"arg": "a.b"}, "Loud Loud axb"),
        ("", "replace", {"arg": ""}, "Loud"),
        ("Slow", "replace", {"arg": ""}, "Slow"),
    ],
)
def test_new_recruits_changes_to_text(nr, text, type, settings, result):
    assert cell(nr, text, modifier(type, "damage", "Loud", **settings)) == result


def test_names_and_descriptions_change(either):
    rule = b.rule("Brave", "Stays.", modifier("append", "description", "Always."), modifier("set", "name", "Bold"))
    unit = either(b.unit("Guard", modifier("append", "name", "Captain"), rule))(pick("Guard")).units[0]
    assert (unit.kind, [(use.rule.name, use.rule.text) for use in unit.rules]) == (
        "Guard Captain",
        [("Bold", "Stays. Always.")],
    )


def test_an_annotation_stands_in_brackets(nr):
    assert nr(b.unit("Guard", modifier("append", "annotation", "Old")))("Guard").units[0].kind == "Guard (Old)"


def test_hidden_profiles_rules_and_info_groups_are_only_not_shown(either):
    hide, values = b.hidden_if(b.lacks("dart", "self")), {"Range": "1"}
    bundle = b.info_group("Bundle", hide, b.rule("Inner"), b.profile("Deep", "Weapon", values))
    parts = b.rule("Outer", "", hide), b.profile("Bow", "Weapon", values, hide), b.rule("Never", hidden=True)
    trial = either(b.shared(bundle), b.unit("Guard", parts, b.info_link("Bundle", type="infoGroup"), b.entry("Dart")))
    bare, armed = trial("Guard", pick("Guard", "Dart")).units
    assert (list(bare.rules), list(bare.profiles)) == ([], [])
    assert [use.rule.name for use in armed.rules] + [one.name for one in armed.profiles] == [
        "Outer",
        "Inner",
        "Bow",
        "Deep",
    ]


@pytest.mark.parametrize(
    ("type", "value", "keywords", "primary"),
    [
        ("add", "rare", ["Core", "Rare"], "Core"),
        ("remove", "core", [], None),
        ("set-primary", "rare", ["Core", "Rare"], "Rare"),
        ("unset-primary", "core", ["Core"], None),
        ("unset-primary", "rare", ["Core"], "Core"),
    ],
)
def test_categories_change(either, type, value, keywords, primary):
    guard = b.unit("Guard", b.primary("Core"), modifier(type, "category", value))
    unit = either(b.category("Core"), b.category("Rare"), guard)("Guard").units[0]
    assert (unit.keywords, unit.category and unit.category.name) == (keywords, primary)


def test_categories_settle_before_costs_whatever_the_order_of_the_list(either):
    trial = either(
        [b.category("First"), b.category("Second")],
        b.unit("Payer", modifier("set", "pts", 5, b.has("second", "force"))),
        b.unit("Echo", modifier("add", "category", "second", b.has("first", "force"))),
        b.unit("Voice", modifier("add", "category", "first")),
    )
    assert [trial.total("Payer", "Echo", "Voice"), trial.total("Voice", "Echo", "Payer")] == [5, 5]
    assert trial.total("Payer", "Echo") == 0


def test_the_first_hero_becomes_the_leader_when_there_is_none(either):
    hero = b.unit("Hero", modifier("add", "category", "leader", b.lacks("leader", "force")))
    report = either(b.category("Leader"), hero)("Hero", "Hero")
    assert ([unit.keywords for unit in report.units], report.problems) == ([["Leader"], []], [])


def test_a_cost_may_count_a_cost_that_comes_later(either):
    tax = b.unit("Tax", modifier("increment", "pts", 1, b.repeat(10, "tower", "force", field="pts")))
    assert either(tax, b.unit("Tower", modifier("set", "pts", 50))).total("Tax", "Tower") == 55


def test_a_price_that_counts_itself(bs, nr):
    tower = b.unit("Tower", b.cost(60), modifier("increment", "pts", 5, b.repeat(30, "tower", "force", field="pts")))
    assert [make(tower).total("Tower") for make in (bs, nr)] == [60, 70]


def test_prices_that_never_settle_are_an_error_beside_the_base_prices(either):
    def doubling(name, other):
        return b.unit(name, b.cost(10), modifier("increment", "pts", 2, b.repeat(1, other, "force", field="pts")))

    report = either(doubling("Hen", "egg"), doubling("Egg", "hen"))("Hen", "Egg")
    assert ([one.code for one in report.problems], report.total) == (["unsupported-feature"], 20)
    assert "Hen and Egg" in report.problems[0].message


def test_categories_that_never_settle_are_an_error(either):
    hen = b.unit("Hen", modifier("add", "category", "up", b.lacks("down", "force")))
    egg = b.unit("Egg", modifier("add", "category", "down", b.has("up", "force")))
    assert either(b.category("Up"), b.category("Down"), hen, egg).codes("Hen", "Egg") == ["unsupported-feature"]


@pytest.mark.parametrize(
    ("scope", "affects", "reached"),
    [
        (None, "self", "Guard"),
        (None, "entries", "Bow"),
        (None, "self.entries", "Guard Bow"),
        (None, "entries.recursive", "Bow String"),
        (None, "self.entries.recursive.string", "String"),
        (None, "self.entries.recursive.upgrade", "Bow String"),
        ("parent", None, "Squad"),
        ("root-entry", "self.entries", "Squad Guard"),
        ("force", "entries", "Squad Hut"),
        ("force", "entries.forces", "Squad Hut Tent"),
    ],
)
def test_affects_redirects_a_modifier(nr, scope, affects, reached):
    guard = b.model(
        "Guard", modifier("set", "fame", 1, scope=scope, affects=affects), b.entry("Bow", b.entry("String"))
    )
    trial = nr(
        b.unit("Squad", guard), b.unit("Hut"), b.unit("Tent"), system=[b.force_entry("Host", b.force_entry("Wing"))]
    )
    report = trial(
        force("Host", "Folk", pick("Squad", pick("Guard", pick("Bow", "String"))), "Hut", force("Wing", "Folk", "Tent"))
    )
    assert " ".join(node.kind for node in report.root.walk() if node.cost["fame"]) == reached


def test_affects_changes_profiles_of_one_type_and_rules(nr):
    def gear(name):
        return [b.profile(name, kind, {"Range": "10"}) for kind in ("Bow", "Sling")] + [b.rule(name, "Old")]

    longer = modifier("increment", "range", 2, affects="self.entries.recursive.profiles.Bow")
    newer = modifier("set", "description", "New", affects="entries.rules")
    unit = nr(b.unit("Guard", gear("Own"), longer, newer, b.entry("Kit", gear("Kit"))))(pick("Guard", "Kit")).units[0]
    for node, text in ((unit, "Old"), (unit.options[0], "New")):
        assert ([one.stats["range"] for one in node.profiles], node.rules[0].rule.text) == (["12", "10"], text)


def test_affects_changes_categories_and_asks_its_conditions_of_its_owner(nr):
    spread = modifier("add", "category", "bold", b.has("horn", "self"), scope="force", affects="entries.guard")
    trial = nr(b.category("Bold", b.at_most(1, "force")), b.unit("Chief", spread, b.entry("Horn")), b.unit("Guard"))
    assert trial.codes("Chief", "Guard", "Guard") == []
    assert trial.codes(pick("Chief", "Horn"), "Guard", "Guard") == ["too-many-units"]


@pytest.mark.parametrize("offer", [b.entry("Map", b.at_least(0, id="need")), b.group("Maps", b.at_least(0, id="need"))])
def test_affects_raises_the_minimum_of_what_is_not_taken(nr, offer):
    guide = b.entry("Guide", modifier("set", "need", 1, scope="parent", affects="entries"))
    trial = nr(b.unit("Squad", guide, offer))
    assert (trial.codes("Squad"), trial.codes(pick("Squad", "Guide"))) == ([], ["too-few-options"])


def test_affects_hides_and_raises_errors_only_for_what_is_taken(nr):
    def trial(*change):
        return nr(
            b.unit(
                "Squad",
                modifier(*change, affects="entries"),
                b.entry("Bow"),
                b.group("Arms", b.at_least(1), b.entry("Axe")),
            )
        )

    assert trial("set", "hidden", True).codes(pick("Squad", "Axe")) == ["hidden-entry"]
    assert trial("add", "error", "No").errors(pick("Squad", "Axe")) == ["Axe: No"]


@pytest.mark.parametrize(("field", "verdict"), [("error", "illegal"), ("warning", "legal")])
def test_the_data_raises_messages(nr, field, verdict):
    message = modifier("add", field, "{this} is afraid", b.has("wolf", "force"))
    owners = {
        "Guard": {"parts": [b.unit("Guard", message)]},
        "Arms": {"parts": [b.unit("Guard", b.group("Arms", message))]},
        "Core": {"parts": [b.unit("Guard"), b.category("Core", message)]},
        "Host": {"parts": [b.unit("Guard")], "system": [b.force_entry("Host", message)]},
    }
    for name, game in owners.items():
        trial = nr(*game["parts"], b.unit("Wolf"), b.unit("Absent", message), system=game.get("system", ()))
        report = trial("Guard", "Wolf")
        assert (report.verdict, [one.message for one in report.problems]) == (verdict, [f"{name}: {name} is afraid"])
        assert trial.codes("Guard") == []


def test_in_battlescribe_a_profiles_parent_is_the_selection_that_has_it_and_holds_options(bs, nr):
    armed = modifier("set", "damage", "armed", b.has("dart", "parent"))
    assert [cell(make, "bare", armed) for make in (bs, nr)] == ["armed", "bare"]
    bow = b.entry("Bow", b.profile("Bow", "Weapon", {"Damage": "bare"}, armed))
    guard = bs(b.unit("Guard", bow, b.entry("Dart")))(pick("Guard", "Bow", "Dart")).units[0]
    assert guard.options[0].profiles[0].stats["damage"] == "armed"


def test_an_info_message_is_shown_as_a_rule(nr):
    trial = nr(b.unit("Guard", b.entry("Dart"), b.modifier("add", "info", "{this} may throw", b.has("dart", "self"))))
    report = trial("Guard", b.pick("Guard", "Dart"))
    shown = [[(use.rule.name, use.rule.text) for use in unit.rules] for unit in report.units]
    assert (shown, report.problems) == ([[], [("Guard", "Guard may throw")]], [])
