"""A mistake in a catalog gives one problem, on its line. The line is the one that ends in `#`."""

import pytest

from listbuilder import FileError
from tests.support import catalog_of

STATS = """[stats]
class = { type = "text", values = [{ en = "heavy", hu = "nehéz" }] }
save = { min = 2, suffix = "+" }
[units.a]
"""
TABLE = '[tables.t]\ncolumns = ["n", "cost"]\nrows = [["1-5", 2]]\n[units.a]\n'
MISTAKES = [
    ("unknown-key", '"cost"', "[units.a]\ncots = 5 #"),
    ("unknown-key", '"units"', "[untis.a] #"),
    ("unknown-key", '"cost"', "[units.a]\npoints = 5 #"),
    ("unknown-key", '"gear"', '[units.a]\nweapons = ["gun"] #'),
    ("bad-syntax", "true or false", "[tags.a]\ncategory = Yes #"),
    ("bad-formula", "4 * size", '[units.a]\ncost = "4 per model" #'),
    ("bad-formula", "4 * size", '[units.a]\ncost = "8 x size" #'),
    ("unknown-reference", "total('points', 'a')", "[units.a]\n[restrictions.r]\nmeasure = \"total('a')\" #\nmax = 1"),
    ("unknown-key", '"min"', "[units.a]\nsize = { mim = 2 } #"),
    ("bad-value", "error", '[restrictions.a]\nrequire = true\nseverity = "fatal" #'),
    ("bad-value", "an id", '[units."Big tank"] #'),
    ("bad-value", "no language", '[units.a]\nname = { english = "A" } #'),
    ("bad-value", "twice", '[gear.gun]\n[units.a]\ngear = ["gun", "gun"] #'),
    ("bad-value", "overlap", "[units.a.sizes]\n4-6 = 1\n6-8 = 2 #"),
    ("bad-value", "2 to 6", "[stats.save]\nmin = 2\nmax = 6\n[units.a]\nstats = { save = 7 } #"),
    ("bad-value", "3 cells", '[tables.t]\ncolumns = ["a", "b"]\nrows = [\n[1, 2],\n[1, 2, 3], #\n]'),
    ("bad-value", "colour", 'accent = "red; }" #'),
    ("bad-value", "fixed text", '[stats.a]\n[stats.b]\nforms = ["{a}{a}"] #'),
    ("unknown-reference", '"vehicle"', '[tags.vehicle]\n[units.a]\ntags = ["vehical"] #'),
    ("unknown-reference", '"rifle"', '[gear.rifle]\n[units.a]\ngear = [\n"rifel", #\n]'),
    ("unknown-reference", '"points"', "[units.a]\ncost = { pionts = 5 } #"),
    ("unknown-reference", '"tank"', "[units.tank]\n[restrictions.a]\nmeasure = \"count('tanks')\" #\nmax = 1"),
    ("unknown-reference", "x", '[templates.t]\nrules = ["x"] #\n[units.a]\ntemplate = "t"\n[units.b]\ntemplate = "t"'),
    ("unknown-reference", '"tank"', 'ban = ["tnak"] #\n[units.tank]'),
    ("missing-key", "measure", "[restrictions.a] #\nmax = 1"),
    ("missing-key", "measure", '[restrictions.a] #\nmeasure = "count()"'),
    ("min-above-max", "above", "[units.a]\nsize = { min = 5, max = 2 } #"),
    ("min-above-max", "above", '[options.x]\n[choices.c]\noptions = ["x"]\nmin = 2 #'),
    ("name-clash", "units", "[units.a]\n[options.a] #"),
    ("bad-formula", "parent.models", '[options.a]\nmax = "models // 5" #'),
    ("bad-formula", "each", "[units.a]\n[restrictions.r]\nrequire = \"has('a')\" #"),
    ("cycle", "cost", "[units.a]\ncost = \"total('points') / 10\" #"),
    ("cycle", "cost", "[units.a]\ncost = \"this.total('points')\" #"),
    ("cycle", "size", '[units.a]\nsize = "parent.models" #'),
    ("cycle", "a → a", '[options.a]\noptions = ["a"] #'),
    ("cycle", "t → t", '[templates.t]\ntemplate = "t" #\n[units.a]\ntemplate = "t"'),
    ("cycle", "x → x", "[stats.x]\n[units.a]\nstats.x = \"=stat('x') + 1\" #"),
    ("cycle", "granted", "[tags.t]\n[effects.e] #\nwhen = \"count('t') < 1\"\ngrants = 't'"),
    ("bad-formula", "subtraction", '[options.a]\nmax = "0-1" #'),
    ("bad-formula", "subtraction", '[units.a]\nsize = "5-10" #'),
    ("bad-formula", "sizes =", '[units.a]\ncost = "40/80" #'),
    ("bad-formula", "bare number", '[units.a]\ncost = "10 pts" #'),
    ("bad-formula", '"any"', '[options.a]\nmax = "unlimited" #'),
    ("bad-formula", "comparison", '[restrictions.a]\nmeasure = "count() <= 1" #\nmax = 1'),
    ("bad-formula", "always", "[units.a]\n[restrictions.r]\nrequire = \"count() > 1 or 'a'\" #"),
    ("bad-formula", "always", "[units.a]\nwhen = \"'a'\" #"),
    ("bad-formula", "always", "[units.a]\ncost = \"count('a' if limit > 5 else 'a')\" #"),
    ("bad-formula", "always", "[units.a]\ncost = \"1 if 'a' else 2\" #"),
    ("bad-formula", '"heavy"', STATS + "when = \"stat('class') == 'haevy'\" #"),
    ("bad-formula", "'heavy'", STATS + "when = \"'nehéz' != this.stat('class')\" #"),
    ("bad-formula", "never 'none'", STATS + "when = \"stat('save') in (4, 'none')\" #"),
    ("bad-formula", "bare number 3", STATS + "when = \"stat('save') <= '3+'\" #"),
    ("unknown-reference", '"cost"', TABLE + "cost = \"lookup('t', size, 'cots')\" #"),
    ("unknown-reference", '"cost"', TABLE + "cost = \"lookup('t', 1, 'cost' if size else 'cots')\" #"),
    ("unknown-reference", "no row", TABLE + "cost = \"lookup('t', 6, 'cost')\" #"),
    (
        "unknown-reference",
        "use x",
        "[options.x]\n[choices.c]\noptions = 'x'\n[units.a]\nwhen = \"'y' == chosen('c')\" #",
    ),
    ("bad-value", "sizes =", "[units.a]\nsize = [5, 10] #"),
    ("bad-formula", "comparison", '[restrictions.a]\nmeasure = "count() > 1 and not limit" #\nmax = 1'),
    ("bad-formula", "yes or no", "[units.u]\n[restrictions.a]\nmeasure = \"list.has('u')\" #\nmax = 1"),
    ("bad-value", "short codes", 'languages = ["english"] #'),
    ("bad-syntax", "a-z", "[units.Light Tank] #"),
    ("bad-syntax", "already", "[units.a]\n[units.a] #"),
    ("unknown-key", "[resources", "limits = [100] #"),
    ("unknown-reference", "[tags.hero]", '[units.a]\ntags = "hero" #'),
    ("cycle", "c → c", '[choices.c]\noptions = ["c"] #'),
    (
        "cycle",
        "f → e",
        '[tags]\na = {}\nb = {}\n[effects.f]\neach = "b" #\ngrants = "a"\n[effects.e]\neach = "a"\ngrants = "b"',
    ),
    ("cycle", "gun → gun", "[gear.gun]\n[units.a]\ngear = { gun = \"list.gear('gun')\" } #"),
    ("bad-formula", "kind.count()", '[units.a]\nwhen = "copy < 3" #'),
    ("bad-value", "chooses", '[options.frogs]\n[units.a]\nfactions = ["frogs"] #'),
    ("unknown-reference", '"platoon"', '[forces.platoon]\n[units.a]\nwithin = ["platon"] #'),
    ("unknown-reference", '"faction"', 'chooses = ["factoin"] #\n[choices.faction]'),
    ("unknown-reference", "on offer here", "[options.x]\n[units.a]\nchanges.x.cost = 1 #"),
    ("bad-value", "cannot be changed", '[units.b]\n[units.a]\noptions = "b"\nchanges.b.max = 1 #'),
    ("bad-value", "profile", '[stats.s]\n[units.a]\nprofiles.p.stats.s = "=size" #'),
    ("bad-value", "few", '[resources.points]\nplurals.ru.two = "x" #'),
    ("cycle", "a → b → a", '[options.b]\n[options.a]\noptions = "b" #\nchanges.b.options = ["a"]'),
    ("newer-format", "newer", "format = 2 #\nnovelty = true"),
]


@pytest.mark.parametrize(("code", "mention", "text"), MISTAKES)
def test_mistake(code, mention, text):
    with pytest.raises(FileError) as error:
        catalog_of(text)
    (problem,) = error.value.problems
    assert problem.code == code
    assert mention in f"{problem.message} {problem.help}"
    assert problem.source.lines[problem.line - 1].endswith("#")


def test_all_mistakes_are_reported_at_once():
    with pytest.raises(FileError) as error:
        catalog_of('[units.a]\ngear = ["x"]\nrules = ["y"]\ncost = "("')
    assert sorted(problem.line for problem in error.value.problems) == [3, 4, 5]
