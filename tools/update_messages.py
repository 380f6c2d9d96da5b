"""Collects the messages in the source into the template for translators, and brings each translation up to date.

`make messages` runs it. A new message is added with no translation, and one that the source no longer has is dropped.
"""

from pathlib import Path

from babel.messages import Catalog, pofile
from babel.messages.extract import extract_from_dir

from listbuilder.messages.translations import LOCALES_FOLDER

PACKAGE = LOCALES_FOLDER.parent.parent
TEMPLATE = LOCALES_FOLDER / "messages.pot"


def collect() -> Catalog:
    """Returns every `Message` and `Plural` in the package, with its files and any comment for translators."""
    template = Catalog(project="listbuilder", version="1", fuzzy=False, header_comment="# The messages of listbuilder.")
    keywords = {"Message": None, "Plural": (1, 2)}
    found = extract_from_dir(PACKAGE, keywords=keywords, comment_tags=["Translators:"], strip_comment_tags=True)
    for file, _, message, comments, _ in found:
        template.add(message, locations=[(Path(file).as_posix(), None)], auto_comments=comments)
    return template


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return pofile.read_po(file)


def _write(path: Path, catalog: Catalog) -> None:
    with path.open("wb") as file:
        pofile.write_po(file, catalog, width=0, include_lineno=False, ignore_obsolete=True)


def main() -> None:
    template = collect()
    if TEMPLATE.exists():  # An unchanged date keeps the files the same when no message changed.
        template.creation_date = read(TEMPLATE).creation_date
    _write(TEMPLATE, template)
    for path in sorted(LOCALES_FOLDER.glob("*.po")):
        translation = read(path)
        translation.update(template, no_fuzzy_matching=True, update_creation_date=False)
        _write(path, translation)
        forms = (message.string if message.pluralizable else [message.string] for message in translation if message.id)
        print(f"{path.name}: {sum(not all(strings or ['']) for strings in forms)} of {len(translation)} to translate")


if __name__ == "__main__":
    main()
