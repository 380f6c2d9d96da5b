import shutil
from pathlib import Path

import pytest

from listbuilder import load_catalog
from listbuilder.authoring.lint import lint
from tests.recipes import large_game_recipes, recipes
from tests.support import ROOT, catalog_of, codes

UNIT = "[units.squad]\ncost = 5\n"
SIDES = """chooses = ["side"]
choices.side = { options = ["a", "b"], min = 1 }
options.a = {}
options.b = {}
units.ant = { cost = 1, factions = ["a"] }
"""
BEE = 'units.bee = { cost = 1, factions = ["b"] }\n'

# Each is a mistake with its warning's code and subject, and then the catalog as it was meant.
MISTAKES = {
    "an alias that is another unit's name": (
        'units.a = { cost = 1, name = "Shock Troops" }\nunits.b = { cost = 1, aliases = ["shock-troops"] }',
        ("name-clash", "b"),
        ('"shock-troops"', '"raiders"'),
    ),
    "a former id that is in use": (
        'units.a = { cost = 1, formerly = "b" }\nunits.b = { cost = 1 }',
        ("name-clash", "a"),
        ('"b"', '"c"'),
    ),
    "two options of one unit with one name": (
        'units.a = { cost = 1, options = ["x", "y"] }\nunits.b = { cost = 1, options = ["y"] }\n'
        'options = { x = { name = "Gun" }, y = { name = "GUN" } }',
        ("name-clash", "y"),
        ('["x", "y"]', '["x"]'),
    ),
    **{
        f"unused {section}": (UNIT + f"#{use}\n[{section}.x]", ("unused", "x"), ("#", ""))
        for section, use in {
            "options": 'options = "x"',
            "gear": 'gear = "x"',
            "rules": 'rules = "x"',
            "tags": 'tags = "x"',
            "stats": 'blanks = "x"',
            "links": 'links = "x"',
            "templates": 'template = "x"',
        }.items()
    },
    "an unused choice, but not its options": (
        UNIT + '#options = "x"\n[choices.x]\noptions = "y"\n[options.y]',
        ("unused", "x"),
        ("#", ""),
    ),
    "a resource that nothing costs": (
        "units.a.cost = { points = 1 }\n[resources.points]\n[resources.x]",
        ("unused", "x"),
        ("points = 1", "points = 1, x = 1"),
    ),
    "a table that is neither printed nor read": (
        'units.a.cost = 1\n[tables.x]\nprint = false\ncolumns = ["n", "cost"]\nrows = [[1, 2]]',
        ("unused", "x"),
        ("cost = 1", "cost = \"lookup('x', size, 'cost')\""),
    ),
    "a cap on a tag that nothing has": (
        UNIT + '#tags = "x"\n[tags.x]\n[restrictions.cap]\nmeasure = "count(\'x\')"\nmax = 1',
        ("unused", "x"),
        ("#", ""),
    ),
    **{
        f"{key} on a unit that is never an option": (
            f'[units.host]\ncost = 1\ntags = "t"\ngear = "g"\nstats.s = 1\n#options = "squad"\n{UNIT}{key} = {value}\n'
            + 'gear = "g"\n[tags.t]\n[gear.g]\n[stats.s]',
            ("no-effect", "squad"),
            ("#", ""),
        )
        for key, value in {"sets": "{ s = 2 }", "adds": "{ s = 2 }", "grants": '"t"', "replaces": '"g"'}.items()
    },
    "a link from an option": (
        UNIT + 'options = "x"\n[links.l]\n[options.x]\nlinks = "l"',
        ("no-effect", "x"),
        ("[options.x]", "[units.x]\ncost = 1"),
    ),
    "adding to text": (
        UNIT + 'options = "x"\nstats.save = "4+"\n[options.x]\nadds.save = -1\n[stats.save]\n#suffix = "+"',
        ("no-effect", "x"),
        ("#", ""),
    ),
    "an effect that changes nothing": (UNIT + "[effects.x]\n#cost = 1", ("no-effect", "x"), ("#", "")),
    "a choice whose options cannot fill it": (
        UNIT + 'options = "x"\n[choices.x]\noptions = "y"\nmax = 3\n[options.y]\n#max = "any"',
        ("no-effect", "x"),
        ("#", ""),
    ),
    "a bound on a text stat": (
        UNIT + 'asks = "x"\n[stats.x]\ntype = "text"\nmax = 3',
        ("no-effect", "x"),
        ("text", "whole"),
    ),
    "a unit with no price": (UNIT + "[units.x]\n#cost = 0", ("doubtful-price", "x"), ("#", "")),
    "one price for every size": (
        UNIT + "size = { min = 5, max = 10 }",
        ("doubtful-price", "squad"),
        ("cost = 5", 'cost = "5 * size"'),
    ),
    "a cost on top of prices by size": (UNIT + "sizes = { 5 = 20 }", ("doubtful-price", "squad"), ("cost = 5", "")),
    "an option's own models": (
        UNIT + 'options = "x"\n[options.x]\ncost = "2 * models"',
        ("doubtful-formula", "x"),
        ("models", "parent.models"),
    ),
    "an option that looks in itself for its rival": (
        UNIT + 'options = ["x", "y"]\n[options.y]\n[options.x]\nwhen = "not has(\'y\')"',
        ("doubtful-formula", "x"),
        ("has", "parent.has"),
    ),
    "a unit that looks in itself for its rival": (
        UNIT + "[units.x]\ncost = 1\nwhen = \"not has('squad')\"",
        ("doubtful-formula", "x"),
        ("has", "list.has"),
    ),
    "a cap for each unit that counts in the list": (
        UNIT + 'options = "y"\n[options.y]\n[restrictions.x]\neach = "squad"\nmeasure = "count(\'y\')"\nmax = 1',
        ("doubtful-formula", "x"),
        ("count", "this.count"),
    ),
    "a stat's formula without its sign": (
        UNIT + 'stats.s = "size * 2"\n[stats.s]',
        ("doubtful-formula", "squad"),
        ("size", "=size"),
    ),
    **{
        f"{text} where a restriction compares numbers": (
            UNIT + f'stats.s = "{text}"\n[stats.s]\n#suffix = "+"\n#values = ["none"]\n'
            "[restrictions.x]\nmeasure = \"count(stat('s') < 4)\"\nmax = 1",
            warning,
            ("#", ""),
        )
        for text, warning in {"3+": ("formula-error", "x"), "none": ("doubtful-formula", "squad")}.items()
    },
    **{
        title: (
            UNIT + f"stats.s = 3\n[stats.s]\nmin = 2\nsuffix = '+'\n[restrictions.x]\n{keys}",
            ("doubtful-formula", "x"),
            mending,
        )
        for title, (keys, mending) in {
            "a difference for a condition": ('require = "3 - count()"', ("count()", "count() >= 0")),
            "a bare share": ("measure = \"total('points')\"\nmin = 0.25", ("0.25", '"limit * 0.25"')),
            "a least for each": ("each = 'squad'\nmeasure = \"count('squad')\"\nmin = 1", ("each = 'squad'", "")),
        }.items()
    },
    "a count of units by their options' stat": (
        UNIT + 'options = "y"\n[options.y]\nstats.s = 1\n[stats.s]\n'
        "[restrictions.x]\nmeasure = \"count(stat('s') > 0)\"\nmax = 1",
        ("doubtful-formula", "x"),
        ("count(", "count('y', "),
    ),
    "a choice among the units of a list": (
        UNIT + '[choices.x]\noptions = "squad"\nmax = 1\n[tracks.t]\neach = "x"\nboxes = 1',
        ("unused", "x"),
        ("max = 1", ""),
    ),
    **{
        title: (
            "[units.x]\nsize = { min = 1, max = 9 }\ncost = \"lookup('x', size, 'cost')\"\n"
            f'[tables.x]\ncolumns = ["n", "cost"]\nrows = [["1-5", 2], ["{band}", 4]]',
            (code, "x"),
            (band, "6-9"),
        )
        for title, band, code in (
            ("rows that overlap", "5+", "doubtful-formula"),
            ("a table that stops short of the largest size", "6-8", "formula-error"),
        )
    },
    "a misspelt placeholder in a translation": (
        'languages = "hu"\n' + UNIT + '[restrictions.x]\nmeasure = "count()"\nmax = 1\n'
        'message = { en = "{actual}", hu = "{aktual}" }',
        ("unknown-placeholder", "x"),
        ("aktual", "actual"),
    ),
    "a number's placeholder with no measure": (
        UNIT + '[restrictions.x]\nrequire = "count() < 3"\nhelp = "see {actual}"',
        ("unknown-placeholder", "x"),
        ("actual", "unit"),
    ),
    "a missing translation": (
        'languages = ["en", "hu"]\nresources.points.name = { en = "points", hu = "pont" }\n'
        'units.x = { cost = 1, name = { en = "Squad", hu = "Raj" }, text = "Slow" }',
        ("missing-translation", "x"),
        ('"Slow"', '{ en = "Slow", hu = "Lassú" }'),
    ),
    "a name made from the id, in two languages": (
        'languages = ["fi", "sv"]\nresources.points.name = { fi = "pistettä", sv = "poäng" }\n[units."ryhmä"]\ncost = 1\n#',
        ("missing-translation", "ryhmä"),
        ("#", 'name = { fi = "Ryhmä", sv = "Grupp" }'),
    ),
    "a language that is not listed": (
        UNIT + 'name = { en = "Squad", hn = "Raj" }',
        ("unlisted-language", "squad"),
        (', hn = "Raj"', ""),
    ),
    "a unit too dear for any game": (
        UNIT + "[units.x]\ncost = 101\n[resources.points]\nlimits = [50, 100]",
        ("never-legal", "x"),
        ("101", "100"),
    ),
    "a faction with no units": (SIDES + "#" + BEE, ("unused", "b"), ("#", "")),
    "a name that one faction has twice": (
        SIDES + BEE + 'units.x = { cost = 2, name = "Bee", factions = ["a", "b"] }',
        ("name-clash", "x"),
        ('["a", "b"] }', '["a"] }'),
    ),
    "a name that a faction shares with its doctrine": (
        SIDES.replace('["side"]', '["side", "d"]') + BEE + 'options.d.factions = "b" #\n'
        'units.x = { cost = 2, name = "Bee", factions = ["d"] }',
        ("name-clash", "x"),
        ('"b" #', '"a"'),
    ),
    "a force that nothing mentions": (UNIT + '#within = "x"\n[forces.x]', ("unused", "x"), ("#", "")),
    "a force that nothing may stand in": (
        UNIT + 'within = ["list"]\n[forces.x]\ncost = 1',
        ("unused", "x"),
        ('"list"', '"list", "x"'),
    ),
    "a unit whose force is of another faction": (
        SIDES + BEE + 'forces.f.factions = "a" #\nunits.x = { cost = 1, factions = ["b"], within = ["f"] }',
        ("never-legal", "x"),
        ('"a" #', '"b"'),
    ),
    "a force that stands only in its own kind": (
        UNIT + '[forces.x]\nwithin = ["x"]',
        ("never-legal", "x"),
        ('["x"]', '["x", "list"]'),
    ),
    "an option that only another faction's unit offers": (
        SIDES + BEE.replace("cost", 'options = "x", cost') + 'options.x.factions = "a" #',
        ("never-legal", "x"),
        ('"a" #', '"b"'),
    ),
    "a faction that grants a tag to nothing": (
        SIDES.replace("a = {}", 'a = { grants = "t" }') + BEE + 'tags.t = {}\nunits.x = { cost = 1, tags = "t" }',
        ("no-effect", "a"),
        ('grants = "t"', ""),
    ),
    "a unit that is asked for the list's faction": (
        SIDES + BEE + "[effects.x]\ncost = 1\nwhen = \"chosen('side') == 'a'\"",
        ("doubtful-formula", "x"),
        ("chosen", "force.chosen"),
    ),
    **{
        f"a force's {key} that counts in the list": (
            UNIT + f'[forces.f]\n[restrictions.x]\neach = "f"\n{key} = "count(\'squad\'){rest}',
            ("doubtful-formula", "x"),
            ("count", "this.count"),
        )
        for key, rest in {"measure": '"\nmin = 1', "require": ' > 0"'}.items()
    },
    "a value that is compared with itself": (
        UNIT + "stats.s = 1\n[stats.s]\n[restrictions.x]\neach = 'squad'\n"
        "require = \"count('squad', stat('s') > unit.stat('s')) == 0\"",
        ("doubtful-formula", "x"),
        ("unit.stat('s')", "3"),
    ),
    "a changed cost that reads the option's own models": (
        UNIT + 'options = "y"\nchanges.y.cost = "2 * models"\n[options.y]',
        ("doubtful-formula", "squad"),
        ("models", "parent.models"),
    ),
    "a stat that not even a profile has": (UNIT + "#profiles.p.stats.x = 1\n[stats.x]", ("unused", "x"), ("#", "")),
}


def found(catalog):
    return [(problem.code, problem.subject) for problem in lint(catalog)]


@pytest.mark.parametrize(("text", "warning", "mending"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_gives_one_warning_until_it_is_mended(text, warning, mending):
    [problem] = lint(catalog_of(text))
    assert (problem.code, problem.subject, problem.severity) == (*warning, "warning")
    assert problem.line
    assert found(catalog_of(text.replace(*mending))) == []


@pytest.mark.parametrize("recipe", [*recipes(), *large_game_recipes()], ids=lambda recipe: recipe.title)
def test_the_recipes_are_not_taken_for_mistakes(recipe):
    # A recipe leaves out the prices that are beside its point.
    unpriced = {
        ("doubtful-price", id) for id, unit in recipe.catalog.units.items() if not (unit.cost or unit.size.prices)
    }
    assert set(found(recipe.catalog)) - unpriced == set()


def test_a_mistake_in_a_template_is_reported_once_at_the_template():
    units = "".join(f'[units.{id}]\ntemplate = "t"\n' for id in "abc")
    [problem] = lint(catalog_of(f"[templates.t]\ncost = 1\nadds.s = 1\n[stats.s]\n{units}"))
    assert problem.line == 4


class TestHouseRules:
    @pytest.fixture(autouse=True)
    def base(self):
        Path("base.toml").write_text(
            'id = "base"\n[resources.points]\nlimits = [100]\n[gear.spare]\n[gear.axe]\n'
            '[units.veterans]\ncost = 40\ngear = "axe"\n[units.recruits]\ncost = 10\n[units.giant]\ncost = 500'
        )

    def lint(self, run, text):
        Path("house.toml").write_text(f'id = "house"\nextends = "base.toml"\n{text}')
        problems = run("catalog", "lint", "house.toml", "--format", "json").json["problems"]
        return [(problem["code"], problem["subject"]) for problem in problems]

    def test_answer_for_none_of_their_base(self, run):
        assert run("catalog", "lint", "base.toml").out.endswith("2 warnings\n")
        assert self.lint(run, "add.resources.points.limits = [200]") == []

    def test_are_not_blamed_for_a_ban_or_for_the_options_of_what_they_let_in(self, run):
        Path("house.toml").write_text(
            'id = "house"\nextends = "army-men-combat"\nadd.resources.points.limits = [400]\nban = ["c4", "support"]'
        )
        assert run("catalog", "lint", "house.toml").out == "no problems\n"

    def test_need_not_tidy_after_a_removal(self, run):
        assert self.lint(run, 'remove = ["units.veterans"]') == []

    def test_answer_for_what_they_do_to_their_base(self, run):
        assert self.lint(run, "resources.points.limits = [30]\n[gear.own]") == [
            ("never-legal", "veterans"),
            ("unused", "own"),
        ]

    def test_are_told_of_a_misspelt_id(self, run):
        assert self.lint(run, "[units.veteran]\ncost = 35") == [("misspelt-id", "veteran")]
        assert self.lint(run, '[units.veteran]\ncost = 35\nname = "Old hand"') == [("misspelt-id", "veteran")]
        assert self.lint(run, "[units.veteran-unit]\ncost = 35") == [("misspelt-id", "veteran-unit")]
        assert self.lint(run, '[units.veteran-unit]\ncost = 35\nname = "Old hands"') == []


def test_every_error_is_reported_with_its_line(run):
    Path("catalog.toml").write_text(
        'id = "x"\n[resources.points]\n[gear.rifle]\n[units.a]\ngear = "rifel"\ncost = "2 +"\nmin = 3\nmax = 2\n'
        'options = "b"\n[options.b]\noptions = "b"'
    )
    result = run("catalog", "lint", "--format", "json")
    assert (result.status, list(result.json)) == (1, ["format", "problems"])
    assert [(problem["line"], problem["code"]) for problem in result.json["problems"]] == [
        (5, "unknown-reference"),
        (6, "bad-formula"),
        (7, "min-above-max"),
        (11, "cycle"),
    ]
    assert 'did you mean "rifle"?' in run("catalog", "lint").out


def lines_and_codes(run, text):
    Path("catalog.toml").write_text(f'id = "x"\n{text}\n[resources.points]')
    return [(one["line"], one["code"]) for one in run("catalog", "lint", "--format", "json").json["problems"]]


def test_wrong_keys_unknown_ids_and_warnings_of_every_file_come_in_one_run(run):
    Path("more.toml").write_text('units.c = { cost = 1, sise = 2 }\nunits.d = { cost = 1, tags = "nope" }')
    text = 'include = ["more.toml"]\nunits.a.cots = 5\nunits.b = { cost = 1, gear = "pike" }\nrules.spare = {}'
    assert lines_and_codes(run, text) == [
        (3, "unknown-key"),
        (4, "unknown-reference"),
        (1, "unknown-key"),
        (2, "unknown-reference"),
        (5, "unused"),
    ]
    assert run("catalog", "lint").out.endswith("4 errors, 1 warning\n")
    assert run("catalog", "show").err.count("error[") == 4


@pytest.mark.parametrize(
    "text",
    [
        'units.a = { cost = 1, gaer = "rifle" }\ngear.rifle = {}',
        'units.a = { cost = 1, opitons = "x", changes.x.cost = 1 }\noptions.x = {}',
        'templates.t.cots = 1\nunits.a.template = "t"',
        'unit.b.cost = 1\nunits.a = { cost = 1, options = "b" }',
        'choses = "f"\noptions.f = {}\nunits.a = { cost = 1, factions = "f" }',
        'restrictions.r = { eahc = "a", require = "size > 1" }\nunits.a.cost = 1',
        'restrictions.r = { mesure = "count()", max = 1 }\nunits.a.cost = 1',
        'stats.s = { min = 2, sufix = "+" }\nunits.a = { cost = 1, stats.s = "3+" }',
        'choices.c = { options = "x", min = 2, mx = 2 }\noptions.x.max = 2\nunits.a = { cost = 1, options = "c" }',
        "tables.t = { colums = ['n', 'c'], rows = [[1, 2]] }\nunits.a.cost = \"lookup('t', 1, 'c')\"",
        "units.a.cost = \"lookup('t', 1, 'c') +\"\ntables.t = { columns = ['n', 'c'], rows = [[1, 2]], print = false }",
    ],
)
def test_one_mistake_is_not_reported_again_through_what_follows_from_it(run, text):
    assert [line for line, _ in lines_and_codes(run, text)] == [2]


def test_the_example_game_has_no_warnings():
    assert found(load_catalog(ROOT / "examples/hedgerow")) == []


def test_a_price_that_needs_a_faction_is_tried_with_one():
    table = '[tables.t]\ncolumns = ["side", "cost"]\nrows = [["a", 1], ["b", 2]]'
    assert (
        found(catalog_of(SIDES + BEE + f"units.x.cost = \"lookup('t', list.chosen('side'), 'cost')\"\n{table}")) == []
    )


@pytest.mark.parametrize("content", [None, b"id = ", b"\0\1\2", b"format = 99"])
def test_what_cannot_be_read_exits_with_2(run, content):
    if content:
        Path("game.toml").write_bytes(content)
    result = run("catalog", "lint", "game.toml", "--format", "json")
    assert (result.status, len(result.json["problems"])) == (2, 1)


def test_a_catalog_with_no_units_is_pointed_out():
    assert "no-effect" in codes(lint(catalog_of("")))


@pytest.mark.parametrize(
    ("file", "right", "wrong"),
    [
        ("catalog", "[forces.warband]", "[forces.warbnd]"),
        ("catalog", "core = {", "cor = {"),
        ("mice", "[options.mice]", "[options.mise]"),
        ("common", "[templates.hero]", "[templates.herro]"),
    ],
)
def test_an_id_that_is_misspelt_where_it_is_defined_gets_one_error(run, file, right, wrong):
    path = shutil.copytree(ROOT / "examples/hedgerow", Path("game")) / f"{file}.toml"
    text = path.read_text("utf-8")
    path.write_text(text.replace(right, wrong), "utf-8")
    [problem] = run("catalog", "lint", "game", "--format", "json").json["problems"]
    line = text[: text.index(right)].count("\n") + 1
    assert f"{file}.toml:{line} is meant" in problem["help"]


def test_the_same_slip_in_two_places_gets_two_errors(run):
    text = 'tags.elite = {}\nunits.a = { cost = 1, tags = "elite" }\n'
    text += 'units.b = { cost = 1, tags = "elit" }\nunits.c = { cost = 1, tags = "elit" }'
    assert lines_and_codes(run, text) == [(4, "unknown-reference"), (5, "unknown-reference")]


def test_a_faction_that_its_choice_misspells_gets_one_error(run):
    text = 'chooses = "side"\nchoices.side.options = ["mols"]\noptions.moles = {}\n'
    text += "units.a = { cost = 1, factions = 'moles', when = \"list.chosen('side') == 'moles'\" }"
    assert lines_and_codes(run, text) == [(3, "unknown-reference")]


def test_a_slip_in_one_unit_does_not_hide_a_slip_in_the_changes_of_another(run):
    text = 'units.a.cots = 1\nunits.b = { cost = 1, options = "shield", changes.sheild.cost = 2 }\noptions.shield = {}'
    assert lines_and_codes(run, text) == [(2, "unknown-key"), (3, "unknown-reference")]


def test_a_misspelt_id_in_house_rules_is_one_warning(run):
    Path("catalog.toml").write_text('id = "club"\nextends = "army-men-combat"\n[units.Medium-Tank]\ncost = 120')
    assert [problem["code"] for problem in run("catalog", "lint", "--format", "json").json["problems"]] == [
        "misspelt-id"
    ]
