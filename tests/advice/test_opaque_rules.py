"""Where a game's rules are not formulas, advice claims nothing that only an analysis could show."""

from pathlib import Path

from listbuilder import Roster, Selection, check, load_catalog
from listbuilder.advice import complete, fix, never_legal
from listbuilder.roster.collection import ModelCollection
from tests.support import codes

SYSTEM = """<gameSystem id="game" name="Game" revision="1">
<costTypes><costType id="pts" name="pts"/></costTypes>
<forceEntries><forceEntry id="band" name="Band"/></forceEntries>
</gameSystem>"""
CATALOGUE = """<catalogue id="imps" name="Imps" gameSystemId="game" revision="1">
<selectionEntries><selectionEntry id="imp" name="Imp" type="model">
<costs><cost typeId="pts" name="pts" value="30"/></costs>
</selectionEntry></selectionEntries>
</catalogue>"""


def test_nothing_is_never_legal_or_proven(tmp_path):
    Path(tmp_path, "game.gst").write_text(SYSTEM)
    Path(tmp_path, "imps.cat").write_text(CATALOGUE)
    catalog = load_catalog(tmp_path)
    band = Selection(id="Band", options=(Selection(id="Imps"),))
    roster = Roster(forces=(band,), units=(Selection(id="Imp", count=2, within="Band"),))
    assert never_legal(catalog, 10) == []
    assert not fix(check(roster, catalog, limit=40)).proven
    assert not complete(check(roster, catalog, limit=70)).proven
    assert codes(check(roster, catalog, limit=70, collection=ModelCollection(owned={"Imp": 1})).problems) == [
        "not-owned"
    ]
