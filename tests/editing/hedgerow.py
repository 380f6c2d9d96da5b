"""Lists of the example game that has factions and forces, open for editing."""

from pathlib import Path

from listbuilder import check, load_catalog
from listbuilder.editing.history import History
from tests.support import roster_of

FOLDER = Path(__file__).parents[2] / "examples/hedgerow"
HEAD = f'catalog = "{(FOLDER / "catalog.toml").as_posix()}"\nlimit = 500\n'
HOST = HEAD + (FOLDER / "examples/harvest-host.toml").read_text(encoding="utf-8").partition("limit = 500\n")[2]


def hedgerow(text="", head=HEAD):
    catalog = load_catalog(FOLDER)
    return History(roster_of(head + text), lambda roster: check(roster, catalog))


def host():
    """A legal list of mice. Its forces are a warband, a patrol within that, and allied moles."""
    return hedgerow(HOST, head="")
