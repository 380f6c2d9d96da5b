from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from listbuilder import FileError
from listbuilder.catalog.context import Context
from listbuilder.catalog.formulas import FormulaError, parse_formula
from tests.support import catalog_of, codes, report_of

CATALOG = catalog_of("""
[tags]
foot = {}
relic = {}
[stats]
armour = {}
save = {}
[gear.rifle]
[links.leader]
[tables.prices]
columns = ["Size", "Light", "Heavy"]
rows = [["1-4", 10, 20], ["5+", "12.5", "dear"]]
[choices.stance]
options = ["bold", "shy"]
default = "shy"
[units]
squad = { size = { min = 1 }, cost = "10 * size", tags = ["foot"], gear = ["rifle"], stats = { armour = 3, save = "-" }, options = ["stance", "sword", "hero"], links = ["leader"] }
hero = { cost = 50, tags = ["foot"], options = ["sword"] }
[options]
bold = {}
shy = {}
sword = { cost = 5, max = 3, tags = ["relic"], options = ["gem"] }
gem = { cost = 1, tags = ["relic"] }
""")
REPORT = report_of(
    """
limit = 300
units = [
  { unit = "squad", size = 5, count = 2, links = { leader = "Ann" }, options = [{ option = "sword", count = 2, options = ["gem"] }, "hero"] },
  { unit = "hero", name = "Ann" },
]
""",
    CATALOG,
)
VOCABULARY = Context(CATALOG.layers).vocabulary
SQUAD, ANN = REPORT.units
READER = SQUAD._state.reader


def value(text, node=SQUAD):
    return parse_formula(text, VOCABULARY).tree.evaluate(READER, node._node)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0.1 + 0.2 == 0.3", True),
        ("limit / 7 * 7", 300),
        ("= -7 // 2 + 7 % 4", -1),
        ("round(2.5) + round(-2.5) + floor(1.9) + ceil(1.1) + abs(-1)", 5),
        ("min(3, 1/2, 2) + max(1, 2)", Fraction(5, 2)),
        ("1 < size <= 5", True),
        ("size in (4, 5) and size not in [6]", True),
        ("models", 6),
        ("count()", 3),
        ("count('hero')", 3),
        ("count('relic')", 8),
        ("this.count('relic')", 4),
        ("count('stance')", 2),
        ("total('points')", 274),
        ("total('points', 'relic')", 24),
        ("total('points', 'foot', 'hero')", 274),
        ("total('models', 'hero')", 3),
        ("list.models", 13),
        ("count('foot', size > 1)", 2),
        ("count(this.count('gem') == 2)", 2),
        ("has('gem') and has('foot') and not has('bold')", True),
        ("gear('rifle') + list.gear('rifle') + kind.gear('rifle')", 25),
        ("kind.count()", 2),
        ("chosen('stance') == 'shy'", True),
        ("target('leader').total('points')", 50),
        ("lookup('prices', size, 'light')", Fraction(25, 2)),
        ("lookup('prices', 4, 'Heavy')", 20),
        ("stat('save') >= 1 or stat('save') < 1", False),
    ],
)
def test_value(text, expected):
    assert value(text) == expected


def test_scopes_of_an_option_and_of_a_target():
    gem = SQUAD.options[0].options[0]
    assert value("parent.total('points') * 100 + unit.size", gem) == 605
    assert value("linked('leader').models", ANN) == 12
    assert value("target('leader').models + linked('leader').count('gem')", ANN) == 4


def test_an_absent_stat_matches_nothing():
    assert [value(f"stat('armour') {sign} 0", ANN) for sign in ("<", "==", ">=", "!=")] == [False, False, False, True]
    assert value("stat('armour') + 1", ANN) is None
    assert value("stat('armour') or 7", ANN) == 7


@pytest.mark.parametrize(
    "text",
    [
        "__import__('os').system('echo')",
        "open('file')",
        "().__class__",
        "size.__class__",
        "this.state",
        "9 ** 9 ** 9",
        "1 << 99",
        "[x for x in (1, 2)]",
        "(lambda: 1)()",
        "f'{limit}'",
        "(x := 1)",
        "min(*size)",
        "min(1, 2, key=size)",
        "size is size",
        "b'a'",
        "1j",
        "1e999",
        "None",
        "-" * 500 + "1",
        "(" * 900 + "1" + ")" * 900,
        "1+" * 2000 + "1",
        "1,000",
        "",
        "count('foot' or 'hero')",
        "count(not 'foot')",
        "list.size",
        "chosen('stance') == 'blod'",
    ],
)
def test_what_is_not_a_formula_is_refused(text):
    with pytest.raises(FormulaError):
        parse_formula(text, VOCABULARY)


@pytest.mark.parametrize(
    ("text", "advice"),
    [("armour", "stat('armour')"), ("count(hero)", "quotes"), ("limt", '"limit"'), ("25% * limit", "25 / 100")],
)
def test_usual_slips_get_advice(text, advice):
    with pytest.raises(FormulaError) as error:
        parse_formula(text, VOCABULARY)
    assert advice in str(error.value.advice)


@pytest.mark.parametrize("cost", ["1 / (size - 1)", "'a' * 9", "stat('armour')", "999999999999999 * " * 6 + "9"])
def test_a_formula_that_fails_never_passes_a_list(cost):
    catalog = catalog_of(f'[stats.armour]\n[units.a]\ncost = "{cost}"')
    assert codes(report_of('units = [{ unit = "a" }, { unit = "a" }]', catalog).problems) == ["formula-error"]


def test_queries_within_queries_are_worked_out_once_each():
    formula = "unit.count('sword', " * 20 + "true" + ")" * 20
    catalog = catalog_of(f"""
units.a = {{ cost = "{formula}", options = ["sword"] }}
options.sword = {{ max = "any" }}""")
    report = report_of(f'units = [{{ unit = "a", options = {["sword"] * 50} }}]', catalog)
    assert report.total == 50


WORDS = [
    *[
        "limit",
        "size",
        "models",
        "count(",
        "total(",
        "has(",
        "gear(",
        "stat(",
        "chosen(",
        "lookup(",
        "min(",
        "round(",
        "linked(",
        "target(",
    ],
    *[
        "this.",
        "parent.",
        "unit.",
        "list.",
        "kind.",
        ")",
        ")",
        ")",
        ").",
        "(",
        ",",
        ",",
        "+",
        "-",
        "*",
        "/",
        "//",
        "%",
        "<",
        "==",
        "and",
        "or",
        "not",
        "if",
        "else",
        "in",
        "true",
    ],
    *[
        "0",
        "1",
        "2.5",
        "'points'",
        "'foot'",
        "'rifle'",
        "'armour'",
        "'save'",
        "'stance'",
        "'prices'",
        "'leader'",
        "'é'",
        "\\",
        "#",
        "\x00",
    ],
]
TERMS = st.recursive(
    st.sampled_from(["0", "3", "0.5", "'é'", "limit", "size", "stat('save')", "chosen('stance')", "parent.models"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(
            [
                *(f"({{}} {sign} {{}})" for sign in ("+", "*", "/", "//", "%", "<", "==", "and", "or")),
                *("-{}", "min({}, {})", "round({})", "count(1 < {})", "lookup('prices', {}, {})", "({} if {} else 1)"),
            ]
        ),
        inner,
        inner,
    ),
)


@settings(max_examples=400)
@given(st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join) | TERMS | st.text(max_size=12))
def test_any_text_gives_a_value_or_a_formula_error(text):
    try:
        formula = parse_formula(text, VOCABULARY)
        formula.arithmetic(READER, SQUAD._node)
        result = formula.tree.evaluate(READER, SQUAD._node)
    except FormulaError:
        return
    assert result is None or isinstance(result, int | Fraction | str)


def test_a_bad_formula_is_an_error_of_the_catalog_with_its_line():
    with pytest.raises(FileError) as error:
        catalog_of('[units.a]\ncost = "2 *"')
    assert [(problem.code, problem.line) for problem in error.value.problems] == [("bad-formula", 3)]
