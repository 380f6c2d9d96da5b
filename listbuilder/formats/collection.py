"""Reads and writes the TOML file of a collection."""

from typing import Annotated, Required

import tomli_w
from pydantic import with_config
from typing_extensions import TypedDict

from listbuilder.files.positions import plain_key
from listbuilder.files.toml import parse_toml
from listbuilder.files.validation import validate, with_plain_keys
from listbuilder.files.values import NO_OTHER_KEYS, Positive, SingleLine, whole_from
from listbuilder.messages import Message
from listbuilder.problems import FileError, Place, Problem
from listbuilder.roster.collection import ModelCollection


@with_config(NO_OTHER_KEYS)
class _CollectionData(TypedDict, total=False):
    format: Positive
    catalog: SingleLine
    owned: Required[dict[str, Annotated[int, whole_from(0)]]]


def read_collection(content: bytes | str, name: str) -> ModelCollection:
    """Reads the collection in the file called `name`, or raises `FileError`."""
    parsed, source = parse_toml(content, name)
    plain = with_plain_keys(parsed, (), source)
    if "owned" not in plain:
        wording = Message("this is not a collection, as it has no [owned] heading")
        advice = Message("write [owned], and below it a line such as infantry = 24 for each kind of model")
        places = tuple(Place((key,)) for key in plain if key not in ("format", "catalog"))[:1]
        raise FileError(Problem("missing-key", wording, advice=advice, places=places, source=source))
    if isinstance(plain["owned"], dict):
        with_plain_keys(plain["owned"], ("owned",), source)  # The keys keep their spelling, but must not clash.
    data = validate(_CollectionData, plain, source)
    return ModelCollection(catalog=data.get("catalog") or None, owned=data["owned"], source=source)


def write_collection(collection: ModelCollection) -> str:
    """Returns the text of the collection's file. The comments of the file that it was read from stay."""
    if not (collection.source and collection.source.text):
        header = {"catalog": collection.catalog} if collection.catalog else {}
        return tomli_w.dumps({**header, "owned": dict(collection.owned)})
    import tomlrt  # Only saving needs it.

    document = tomlrt.loads(collection.source.text)
    table = next(document[key] for key in document if plain_key(key) == "owned")
    for key in [key for key in table if key not in collection.owned]:
        del table[key]
    for key, number in collection.owned.items():
        if table.get(key) != number:
            table[key] = number
    return document.render()
