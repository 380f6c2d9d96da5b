"""An invented game in BattleScribe's data, and short ways to check a roster. `builder` has the parts to make others."""

from listbuilder import check, load_catalog
from listbuilder.formats.battlescribe.reader import read_roster
from tests.battlescribe import builder as b


def _stats(name, move, skill, wounds, *parts):
    return b.profile(name, "Model", {"Move": move, "Skill": skill, "Wounds": wounds}, *parts)


def _weapon(name, price, reach, damage, *parts):
    return b.entry(name, b.cost(price), b.profile(name, "Weapon", {"Range": reach, "Damage": damage}), *parts)


_SYSTEM = b.system(
    "Fen Wars",
    b.cost_type("pts"),
    b.cost_type("Favour"),
    b.profile_type("Model", "Move", "Skill", "Wounds"),
    b.profile_type("Weapon", "Range", "Damage"),
    *map(b.category, ("Leader", "Troops", "Support", "Infantry")),
    b.category("General", b.at_most(1, "roster", deep=True)),
    b.force_entry(
        "Warband",
        b.slot("Leader", b.between(1, 2)),
        b.slot("Troops", b.between(1, 4)),
        b.slot("Support", b.at_most(2)),
        b.force_entry("Allies", b.at_most(1, field="forces"), b.slot("Troops", b.between(1, 2)), b.slot("Support")),
    ),
    b.force_entry("Patrol", b.slot("Leader", b.at_most(1)), b.slot("Troops", b.at_most(2)), b.slot("Support")),
    b.shared(
        b.rule("Wader", "This unit crosses water at full speed."),
        b.entry("Commander", b.tagged("General"), b.at_most(1)),
    ),
)

_LIBRARY = b.catalogue(
    "Fen Armoury",
    b.link("Ferry", b.primary("Support")),
    b.shared(
        _weapon("Spear", 0, "2", "1"),
        _weapon("Axe", 2, "1", "2"),
        _weapon("Bow", 3, "18", "D3"),
        b.group(
            "Arms",
            b.between(1, 1),
            *map(b.link, ("Spear", "Axe", "Bow")),
            defaultSelectionEntryId="to-spear",
        ),
        b.entry("Horn", b.cost(5), b.at_most(1), b.at_most(2, "roster", deep=True)),
        b.unit(
            "Ferry",
            b.cost(40),
            b.model("Ferryman", b.between(1, 1), _stats("Ferryman", "4", "5+", "1")),
            b.entry("Lamp", b.cost(2), b.at_most(2)),
            b.link("Horn"),
        ),
    ),
    library=True,
)

_WARDENS = b.catalogue(
    "Reed Wardens",
    b.catalogue_link("Fen Armoury", importRootEntries=True),
    b.rule("Home Waters", "Wardens set up after the enemy has."),
    b.model(
        "Reeve",
        b.primary("Leader"),
        b.tagged("Infantry"),
        b.cost(50),
        b.cost(1, "favour"),
        _stats("Reeve", "5", "3+", "3", b.modifier("set", "move", "8", b.has("pony", "self"))),
        b.group_link("Arms"),
        b.link("Commander"),
        b.entry("Pony", b.cost(15), b.at_most(1)),
        b.entry("Lance", b.cost(4), b.at_most(1), b.hidden_if(b.lacks("pony"))),
    ),
    b.unit(
        "Levy",
        b.primary("Troops"),
        b.tagged("Infantry"),
        b.info_link("Wader"),
        b.model("Sergeant", b.cost(12), b.between(1, 1), _stats("Sergeant", "5", "3+", "1"), b.group_link("Arms")),
        b.model(
            "Guard",
            b.cost(8),
            b.between(4, 9),
            _stats("Guard", "5", "4+", "1"),
            b.entry("Dart", b.cost(1), b.at_most(2), collective=True),
        ),
        b.link("Horn"),
        b.entry(
            "Net",
            b.cost(3),
            b.at_most(0, id="nets"),
            b.modifier("increment", "nets", 1, b.repeat(5, "model")),
        ),
    ),
    b.model(
        "Heron Rider",
        b.primary("Support"),
        b.cost(35),
        _stats("Heron Rider", "12", "4+", "2"),
        b.hidden_if(b.lacks("reeve", "force")),
        b.group("Perch", b.between(1, 1), b.entry("Saddle"), b.entry("Basket", b.cost(5))),
    ),
    revision=3,
)

_RAIDERS = b.catalogue(
    "Bog Raiders",
    b.catalogue_link("Fen Armoury"),
    b.model(
        "Hag",
        b.primary("Leader"),
        b.cost(70),
        b.cost(2, "favour"),
        b.at_most(1, "roster", deep=True),
        _stats("Hag", "4", "3+", "4"),
        b.rule("Mist", "Enemies cannot shoot at this model from more than 12 away."),
        b.link("Commander"),
    ),
    b.unit(
        "Mob",
        b.primary("Troops"),
        b.tagged("Infantry"),
        b.info_link("Wader"),
        b.group(
            "Raiders",
            b.between(5, 10),
            b.model("Raider", b.cost(6), _stats("Raider", "6", "4+", "1"), b.link("Axe", b.cost(0), b.between(1, 1))),
            b.model(
                "Archer", b.cost(6), b.at_most(3), _stats("Archer", "6", "4+", "1"), b.link("Bow", b.between(1, 1))
            ),
            defaultSelectionEntryId="raider",
        ),
        b.link("Horn"),
    ),
)

FEN_WARS = b.Data(_SYSTEM, _LIBRARY, _WARDENS, _RAIDERS)

REEVE = b.pick("Reeve", "Spear")  # 50 points
LEVY = b.pick("Levy", b.pick("Sergeant", "Spear"), b.pick("Guard", count=4))  # 44 points
MOB = b.pick("Mob", b.pick("Raider", "Axe", count=5))  # 30 points
WARBAND = b.force("Warband", "Reed Wardens", REEVE, LEVY)  # This is legal, at 94 points.


def load(folder, data=FEN_WARS, form="xml"):
    """Writes the data into `folder`, as "xml", "zipped" or "json", and loads it."""
    return load_catalog(data.write(folder, form))


def read(game, *contents, data=FEN_WARS, **stored):
    """Returns the list that a .ros with these forces and limits gives."""
    return read_roster(b.as_xml(data.roster(*contents, **stored)), "army.ros", game)


def checked(game, *contents, data=FEN_WARS, **stored):
    return check(read(game, *contents, data=data, **stored), game)
