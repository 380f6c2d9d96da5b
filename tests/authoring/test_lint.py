from pathlib import Path

import pytest

from listbuilder.authoring.lint import lint
from tests.recipes import recipes
from tests.support import catalog_of, codes

UNIT = "[units.squad]\ncost = 5\n"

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
}


def found(catalog):
    return [(problem.code, problem.subject) for problem in lint(catalog)]


@pytest.mark.parametrize(("text", "warning", "mending"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_gives_one_warning_until_it_is_mended(text, warning, mending):
    [problem] = lint(catalog_of(text))
    assert (problem.code, problem.subject, problem.severity) == (*warning, "warning")
    assert problem.line
    assert found(catalog_of(text.replace(*mending))) == []


@pytest.mark.parametrize("recipe", recipes(), ids=lambda recipe: recipe.title)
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
        assert self.lint(run, '[units.veteran]\ncost = 35\nname = "Old hand"') == []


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


@pytest.mark.parametrize("content", [None, b"id = ", b"\0\1\2", b"format = 99"])
def test_what_cannot_be_read_exits_with_2(run, content):
    if content:
        Path("game.toml").write_bytes(content)
    result = run("catalog", "lint", "game.toml", "--format", "json")
    assert (result.status, len(result.json["problems"])) == (2, 1)


def test_a_catalog_with_no_units_is_pointed_out():
    assert "no-effect" in codes(lint(catalog_of("")))
