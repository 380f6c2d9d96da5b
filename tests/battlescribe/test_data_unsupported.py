"""What is not understood is an error, by name, if it could touch this list's cost or legality, and else is silent."""

import pytest

from tests.battlescribe import builder as b
from tests.battlescribe.builder import modifier, pick

UNKNOWN_GATES = {
    "isOdd": b.condition("isOdd", 1, "any"),
    "xor": b.conditions("xor", b.has("any")),
    "cousin": b.has("any", "cousin"),
    "next_door": b.is_a("squad", "next_door"),
    "weight": b.has("any", field="weight"),
    "sibling": b.repeat(1, "any", "sibling"),
    "lots": b.condition("atLeast", "lots", "any"),
    "omens": b.part("omens", type="red"),
}
UNKNOWN_PARTS = {
    "triangular": modifier("triangular", "pts", 2),
    "toggle": modifier("toggle", "hidden", True),
    "swap": modifier("swap", "category", "core"),
    "twice": modifier("set", "pts", "twice"),
    "divide": modifier("divide", "pts", 0),
    "banished": modifier("set", "banished", True),
    "doomed": modifier("set", "doomed", True, scope="parent"),
    "uncle": modifier("set", "pts", 1, scope="uncle"),
    "friends": modifier("set", "pts", 1, affects="self.friends"),
    "roughly": b.constraint("roughly", 0, "self"),
    "village": b.at_most(9, "village"),
    "height": b.at_most(9, field="height"),
    "conditions": b.part(
        "constraints", b.has("any"), id="odd", type="max", value=9, field="selections", scope="parent"
    ),
    "taboos": b.part("taboos", type="never"),
    "pts": b.cost("NaN"),
}


def is_refused(report, word):
    (problem,) = report.problems
    return (report.verdict, problem.code) == ("illegal", "unsupported-feature") and word in problem.message


@pytest.mark.parametrize("word", UNKNOWN_GATES)
@pytest.mark.parametrize("change", [("pts", 5), ("hidden", True), ("most", 0), ("category", "core"), ("error", "No")])
def test_a_gate_that_is_not_understood_is_refused_where_it_decides_something(either, word, change):
    kind = "add" if change[0] in ("category", "error") else "set"
    trial = either(
        b.unit("Squad", b.at_most(1, id="most"), modifier(kind, *change, UNKNOWN_GATES[word])), b.unit("Hut")
    )
    assert is_refused(trial("Squad"), word)
    assert trial.codes("Hut") == []


@pytest.mark.parametrize("word", UNKNOWN_GATES)
def test_it_is_silent_where_it_changes_only_text_or_another_condition_decides(either, word):
    gate = UNKNOWN_GATES[word]
    texts = (
        modifier("set", "name", "Odd", gate),
        b.profile("Bow", "Weapon", {"Range": "1"}, modifier("set", "range", 2, gate)),
    )
    report = either(b.unit("Squad", texts, modifier("set", "pts", 5, gate, b.has("hut"))), b.unit("Hut"))("Squad")
    assert (report.units[0].kind, report.units[0].profiles[0].stats, report.problems) == ("Squad", {"range": "1"}, [])


@pytest.mark.parametrize("word", UNKNOWN_PARTS)
def test_a_part_that_is_not_understood_is_refused_in_what_is_taken(either, word):
    assert is_refused(either(b.unit("Squad", UNKNOWN_PARTS[word]))("Squad"), word)


@pytest.mark.parametrize("word", UNKNOWN_PARTS)
def test_it_is_silent_in_the_options_of_what_is_not_taken(either, word):
    assert either(b.unit("Squad", b.entry("Axe", UNKNOWN_PARTS[word])), b.unit("Hut")).codes("Hut") == []


@pytest.mark.parametrize(
    ("word", "parts"),
    [
        ("roughly", [b.constraint("roughly", 0)]),
        ("village", [b.at_least(1, "village")]),
        ("isOdd", [b.at_least(0, id="least"), modifier("set", "least", 1, UNKNOWN_GATES["isOdd"])]),
        ("triangular", [b.at_least(0, id="least"), modifier("triangular", "least", 1)]),
    ],
)
@pytest.mark.parametrize("owner", [b.entry, b.group])
def test_what_might_be_required_is_refused_though_it_is_not_taken(either, owner, word, parts):
    assert is_refused(either(b.unit("Squad", owner("Axe", parts)))("Squad"), word)


@pytest.mark.parametrize(
    "part",
    [
        modifier("shout", "name", "Odd"),
        modifier("set", "name", "Odd", scope="uncle"),
        modifier("set", "range", 2, affects="friends.profiles.Bow"),
        modifier("triangular", "pts", 2, b.has("hut")),
        modifier("set", "pts", 1, b.has("hut"), scope="uncle"),
        modifier("set", "banished", True, b.has("hut")),
        modifier("set", "0bad-1d00", 1),
        modifier("add", "info", "Good to know"),
    ],
)
def test_what_cannot_touch_the_verdict_is_silent(either, part):
    assert either(b.unit("Squad", part), b.unit("Hut")).codes("Squad") == []


@pytest.mark.parametrize(("field", "codes"), [("hidden", []), ("name", []), ("worth", ["unsupported-feature"])])
def test_a_cost_type_may_be_shown_or_renamed_but_not_changed(nr, field, codes):
    assert nr(b.cost_type("Ale", modifier("set", field, False)), b.unit("Squad")).codes("Squad") == codes


def test_a_part_of_a_roster_that_is_not_understood_is_refused(either):
    assert is_refused(either(b.unit("Squad"))(pick("Squad", b.part("wounds", value=2))), "wounds")
