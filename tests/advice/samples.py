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
    options = random_choices(chance, catalog.list_options)
    kinds = chance.choices(list(catalog.forces.values()), k=chance.randint(0, 2)) if catalog.forces else []
    forces = [Selection(id=k.id, name=n, options=random_choices(chance, k)) for k, n in zip(kinds, "AB", strict=False)]
    if forces:
        units = [replace(unit, within=chance.choice([None, *(force.name for force in forces * 2)])) for unit in units]
    return check(Roster(limit=limit, units=tuple(units), options=options, forces=tuple(forces)), catalog)


def random_choices(chance, holder):
    """Takes an option of most choices that a list or a force must make, and of some others."""
    made = [choice for choice in holder.choices if chance.random() < (0.85 if choice.min else 0.4)]
    return tuple(Selection(id=chance.choice(list(choice.options))) for choice in made)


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


def random_large_game(chance, has_refunds=True, has_forces=False):
    """Three units of two factions, under a few of the rules that large games have."""
    pick = chance.choice
    rules = [
        "measure = \"total('points', 'big')\"\nmax = \"limit / 3\"",
        "measure = \"total('points', 'big')\"\nmax = 0\nfactions = ['frogs']",
        "measure = \"total('bulk', 'unit')\"\nmax = 3",
        "each = 'bear'\nmeasure = \"this.total('bulk', 'trinket')\"\nmax = 1",
        "each = 'unit'\nper = 'name'\nmeasure = 'namesakes.count()'\nmax = 1",
        "each = 'ants'\nrequire = 'size > 1'\nfactions = ['newts']",
        "each = 'oath'\nrequire = \"count('crow') > 0\"",
        "each = 'big'\nrequire = \"list.chosen('faction') == 'newts'\"",
    ]
    effects = [
        "",
        "",
        "each = 'bear'\nrevokes = ['big']\nfactions = ['frogs']",
        "each = 'bear'\nrevokes = ['big']\nwhen = \"has('hat')\"",
        "each = 'ants'\ncost = 14\nfactions = ['newts']",
        "each = 'big'\ncost = 12",
        *["each = 'bear'\ncost = -9\nfactions = ['oath']"] * has_refunds,
    ]
    forces = f"""
        [forces.band]
        min = {pick([0, 1])}
        max = {pick([1, 2])}
        cost = {pick([0, 3, *[-8] * has_refunds])}
        [forces.allies]
        options = ["faction"]
        max = 1
        [restrictions.band-size]
        each = "band"
        measure = "this.count('unit')"
        min = {pick([0, 1, 2])}
        max = 2
        [restrictions.allied-share]
        measure = "total('points', 'allies')"
        max = "limit / 2"
        """
    within = pick(['within = ["band"]', 'within = ["band", "allies"]', 'within = ["list"]']) if has_forces else ""
    effect = pick(effects)
    return catalog_of(
        f"""
        chooses = ["faction", "doctrine"]
        ban = {pick([[], [], [], ["big"]])}
        tags.big = {{}}
        stats.bulk = {{}}
        [choices]
        faction = {{ options = ["frogs", "newts"], min = 1{pick(["", "", ', default = "frogs"'])} }}
        doctrine = {{ options = ["oath"] }}
        trinket = {{ options = ["headgear", "ring"], max = {pick([1, 2])} }}
        headgear = {{ options = ["hat"], min = {pick([0, 0, 1])} }}
        [options]
        frogs = {{}}
        newts = {{ cost = {pick([0, 0, 2])} }}
        oath = {{ factions = ["newts"], cost = {pick([1, 4, *[-10] * has_refunds])} }}
        hat = {{ cost = 2, stats.bulk = 1{pick(["", ', revokes = ["big"]'])} }}
        ring = {{ cost = 5, stats.bulk = 1{pick(["", ', factions = ["frogs"]', ', factions = ["frogs"], min = 1'])} }}
        [units.ants]
        size = {{ min = 1, max = 2, default = 1 }}
        cost = "6 + 3 * size"
        stats.bulk = 1
        {within}
        [units.bear]
        cost = {pick([14, 19, 33])}
        tags = ["big"]
        stats.bulk = 2
        options = ["trinket"]
        {pick(["", "changes.hat.cost = 7", "changes.trinket.min = 1", *["changes.ring.cost = -9"] * has_refunds])}
        {pick(["", 'factions = ["frogs"]'])}
        [units.crow]
        cost = {pick([11, '"8 if copy == 1 else 13"', '"25 if copy == 1 else 7"'])}
        factions = ["newts"]
        min = {pick([0, 0, 1])}
        """
        + (forces if has_forces else "")
        + (f"[effects.mood]\n{effect}\n" if effect else "")
        + "".join(f"[restrictions.rule-{n}]\n{rule}\n" for n, rule in enumerate(chance.sample(rules, 2)))
    )


def listed(units, limit=None, game=GAMES[0]):
    return report_of(f'catalog = "{game}"\n' + (f"limit = {limit}\n" if limit else "") + f"units = [{units}]")


def words(edits):
    """Puts a suggestion's sentences into English."""
    return list(map(str, edits))
