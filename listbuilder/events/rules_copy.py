"""Copies the rules that an event was checked by, and loads such a copy, which no later catalog changes."""

from collections.abc import Sequence
from pathlib import Path, PurePath

import tomli
import tomli_w

from listbuilder import limits
from listbuilder.catalog.compiling import compile_catalog
from listbuilder.catalog.finding import file_within
from listbuilder.catalog.layers import Layer
from listbuilder.catalog.model import Catalog
from listbuilder.catalog.schema import CatalogData
from listbuilder.events.schema import mistake
from listbuilder.files.positions import plain_key
from listbuilder.files.reading import read_bytes, require_size
from listbuilder.files.toml import parse_toml
from listbuilder.files.validation import validate
from listbuilder.files.writing import safe_stem
from listbuilder.messages import Message, local
from listbuilder.numbers import Number
from listbuilder.problems import Source

EVENT_COPY = "event.toml"


def copy_rules(event_text: str, name: str, game: Catalog, imposed_limit: Number | None) -> dict[str, bytes]:
    """Returns, by file name, the content of a folder that holds the event's rules whole.

    It has the files of the catalog `game`, and a copy of the event file that names those as its catalog. In that copy,
    a limit that `--limit` imposed takes the place of the event's own limits.
    """
    from listbuilder.catalog.battlescribe.game import Game  # Loading an event need not wait for it.

    own = {plain_key(key): value for key, value in tomli.loads(event_text).items()}
    own.pop("catalog-version", None)
    replaced: dict[str, object] = {"name": name}
    if isinstance(game, Game):  # BattleScribe data is whatever lies in its folder.
        files = dict(game.files)
        replaced["catalog"] = "./"
    else:
        files = {
            f"{number}-{safe_stem(PurePath(layer.source.name).stem)}.toml": layer.source.text.encode()
            for number, layer in enumerate(game.layers, 1)
        }
        replaced |= {"catalog": game.id, "catalog-files": list(files)}
    if imposed_limit:
        replaced["limit"] = imposed_limit if isinstance(imposed_limit, int) else str(imposed_limit)
        for keys in own.get("lists", {}).values():
            for key in [key for key in keys if plain_key(key) == "limit"]:
                del keys[key]
    comment = Message("These are the rules that were in force. The catalog is read from the files beside this one.")
    ordered = replaced | own | replaced  # The replaced keys stand first, and their values win.
    return {**files, EVENT_COPY: f"# {local(comment, None)}\n{tomli_w.dumps(ordered)}".encode()}


def load_copied_catalog(names: Sequence[str], folder: Path, event: Source) -> Catalog:
    """Loads the files that `copy_rules` made, in their order. What they include or extend is among them."""
    layers: list[Layer] = []
    main, is_overlay = folder, False
    for index, name in enumerate(names):
        if not (path := file_within(folder, name)) or index >= limits.CATALOG_FILES:
            message = Message('the catalog\'s file "{file}" is not beside the event', file=name)
            advice = Message("keep the whole folder together")
            raise mistake(event, ("catalog-files", index), "unknown-catalog", message, advice)
        data, source = parse_toml(read_bytes(path, limits.CATALOG_BYTES), str(path))
        if "id" in data:  # This is a catalog's main file, which the files that it includes follow.
            main, is_overlay = path, "extends" in data
        layers.append(Layer(validate(CatalogData, data, source), source, is_overlay))
        require_size(sum(len(layer.source.text) for layer in layers), limits.CATALOG_BYTES, event.name)
    if "id" not in layers[0].data:
        message = Message('"{file}" is not the main file of a catalog', file=names[0])
        raise mistake(event, ("catalog-files", 0), "missing-key", message, Message("keep the files in their order"))
    return compile_catalog(layers, main)
