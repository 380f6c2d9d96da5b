import re

from tests.support import catalog_of, report_of


def army_men(units, limit=300, catalog=None):
    return report_of(f'catalog = "army-men-combat"\nlimit = {limit}\nunits = [{units}]', catalog).fingerprint


def test_order_names_and_grouping_do_not_count():
    first = army_men('{ unit = "sniper", count = 2 }, { unit = "recruits", size = 5, options = ["c4", "bazooka"] }')
    second = army_men(
        '{ unit = "Sniper", size = 1 }, { unit = "Újonc", name = "A", size = 5, options = ["bazooka", "C4"] }, { unit = "sniper" }'
    )
    assert first == second
    assert re.fullmatch(r"[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}", first)


def test_the_army_the_limit_and_the_rules_do():
    jeep = '{ unit = "jeep" }'
    repriced, banning = (
        catalog_of(f'extends = "army-men-combat"\n{rule}') for rule in ("units.jet.cost = 1", 'ban = "jet"')
    )
    others = [
        army_men('{ unit = "jeep", options = ["machine-gun"] }'),
        army_men(f"{jeep}, {jeep}"),
        army_men(jeep, 150),
    ]
    assert len({army_men(jeep), army_men(jeep, catalog=repriced), army_men(jeep, catalog=banning), *others}) == 6


def test_rewording_a_catalog_does_not():
    catalogs = [
        catalog_of(f'units.a = {{ cost = 5, name = "{name}" }}\ntables.t.rows = [["{name}"]]')
        for name in ("Old", "New")
    ]
    assert len({report_of('units = [{ unit = "a" }]', catalog).fingerprint for catalog in catalogs}) == 1


def test_links_count_by_what_they_join():
    def linked(first, second, extra=""):
        troops = ", ".join(
            f'{{ unit = "longbow-troops", size = 4, links = {{ commander = "{name}" }}{extra} }}'
            for name in (first, second)
        )
        commanders = '{ unit = "commander", name = "A" }, { unit = "commander", name = "B" }'
        return report_of(f'catalog = "battlesystem"\nunits = [{commanders}, {troops}]').fingerprint

    assert linked("A", "A") == linked("B", "B") == linked("A", "A", ', options = ["regular"]') != linked("A", "B")
