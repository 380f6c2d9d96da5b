"""Finds the installed game that a text names, before the text can be read with its catalog."""

from listbuilder.catalog.finding import is_bundled
from listbuilder.catalog.loading import find_catalog, load_catalog_file
from listbuilder.catalog.model import Catalog
from listbuilder.formats.text.scanning.layouts import ExportLayout
from listbuilder.formats.text.scanning.lines import read_lines
from listbuilder.formats.text.scanning.vocabulary import Vocabulary
from listbuilder.messages import Message
from listbuilder.problems import FileError, Source, file_error

_bundled_catalogs: dict[str, Catalog] = {}


def named_game(source: Source, layout: ExportLayout) -> str:
    """Returns the game that a line starts with, or else the first that is spoken of."""
    spoken_of = None
    for line in read_lines(source.text, Vocabulary(None), layout):
        words = [token for token in line.tokens if token.kind != "mark"]
        if len(words) == 2 and words[0].says("game") and words[1].kind == "quote":
            return words[1].text
        for index, token in enumerate(words):
            if games := token.means.games:
                # Where two catalogs have this name, the search for the catalog says so.
                named = games[0].id if len(games) == 1 else token.text
                if index == 0 or words[index - 1].says("game"):
                    return named
                spoken_of = spoken_of or named
        if not spoken_of and len(words) > 1 and words[0].says("game") and line.tokens[1].is_mark(":"):
            return line.between(line.tokens[1].end, len(line.raw)).split(",")[0].strip()
    if spoken_of is None:
        raise no_game_error(source.name)
    return spoken_of


def installed_catalog(game: str, name: str) -> Catalog:
    """Loads a game's catalog. A bundled one that is named by its id never changes, so it is looked for only once."""
    if game in _bundled_catalogs:
        return _bundled_catalogs[game]
    catalog = load_catalog_file(find_catalog(game, None, Source(name)))
    if catalog.id == game and is_bundled(catalog.path):
        _bundled_catalogs[game] = catalog
    return catalog


def no_game_error(name: str) -> FileError:
    advice = Message(
        'put the name of the game on a line at the top, install the game with "catalog add PATH", or give --catalog; '
        '"catalog list" shows the games'
    )
    return file_error("unknown-catalog", name, Message("the text names no game that is installed"), advice)
