"""Seeded random lists and catalogs, with the mistakes and the awkward rules that real ones have."""

from dataclasses import replace

from listbuilder import Roster, Selection, check
from tests.advice.oracle import sizes
from tests.support import catalog_of, report_of

GAMES = ("army-men-combat", "battlesystem", "mud-and-blood")


def random_selection(chance, entry, slips, depth=0):
    offered = list(entry.options.values()) if depth < 2 else []
    options = [
        random_selection(chance, kind, slips, depth + 1) for kind in chance.sample(offered, min(len(offered), 2))
    ]
    selection = Selection(
        id=entry.id, size=chance.choice(sizes(entry)), options=tuple(o for o in options if chance.random() < 0.45)
    )
    if chance.random() < slips:
        return chance.choice([replace(selection, id=entry.id + "x"), replace(selection, size=13)])
    return selection


def random_report(chance, catalog, limit, lines, slips=0.0, counts=(1,)):
    entries = chance.choices(list(catalog.units.values()), k=lines)
    units = [random_selection(chance, entry, slips) for entry in entries]
    units = [replace(unit, count=chance.choice(counts)) for unit in units]
    return check(Roster(limit=limit, units=tuple(units)), catalog)


def random_catalog(chance, has_refunds=True):
    """Three units and two options, under rules that no sum of prices can foresee."""
    pick = chance.choice
    rules = [
        "measure = \"total('points', 'big')\"\nmax = \"limit / 2\"",
        "measure = \"total('points', 'big')\"\nmax = \"total('points') / 2\"",
        "measure = \"total('points', 'ants')\"\nmin = \"limit / 4\"",
        "measure = \"count('bear')\"\nmax = \"count('ants')\"",
        "measure = \"count(has('hat'))\"\nmax = 0",
        'measure = "count(\'crow\')"\nmax = "limit // 40"',
        "require = \"count('crow') != 1\"",
        "each = 'big'\nrequire = \"has('hat') or count('crow') > 0\"",
        "each = 'ants'\nrequire = \"size > 1 and not has('ring')\"",
        "each = 'unit'\nmeasure = \"this.total('points')\"\nmax = 15",
    ]
    effects = [
        "",
        "",
        "each = 'crow'\ngrants = ['big']\nwhen = \"has('hat')\"",
        "each = 'ants'\ncost = 3\nwhen = \"count('ants') > 1\"",
        "each = 'bear'\ncost = -6\nwhen = \"list.has('ring')\"",
    ]
    effect = pick(effects if has_refunds else effects[:-1])
    ring = pick([3, 6, '"2 * parent.models"', *[-5] * has_refunds])
    crow = pick([7, 11, "\"6 + 3 * count('crow')\"", "\"13 if has('hat') else 9\""])
    hat = pick(["", 'when = "parent.models >= 2"', "when = \"count('bear') > 0\""])
    return catalog_of(
        f"""
        [tags.big]
        [units.ants]
        size = {{ min = 1, max = 3, default = 1 }}
        cost = "{pick(["6 + 2 * size", "7 + size * size", "8 + 5 * (size // 3)"])}"
        options = ["trinket"]
        [units.bear]
        cost = {pick([14, 19, 33])}
        tags = ["big"]
        options = {pick([["hat", "ring"], ["trinket"]])}
        [units.crow]
        cost = {crow}
        max = {pick([1, 2, '"any"'])}
        options = ["hat"]
        [choices.trinket]
        options = ["hat", "ring"]
        min = {pick([0, 0, 1])}
        [options.hat]
        cost = {pick([2, 4, 2.5])}
        {hat}
        [options.ring]
        cost = {ring}
        """
        + (f"[effects.mood]\n{effect}\n" if effect else "")
        + "".join(f"[restrictions.rule-{n}]\n{rule}\n" for n, rule in enumerate(chance.sample(rules, 2)))
    )


def listed(units, limit=None, game=GAMES[0]):
    return report_of(f'catalog = "{game}"\n' + (f"limit = {limit}\n" if limit else "") + f"units = [{units}]")


def words(edits):
    """Puts a suggestion's sentences into English."""
    return list(map(str, edits))
