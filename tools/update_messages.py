"""Collects the messages in the source into the template for translators, and brings each translation up to date.

`make messages` runs it. A new message is added with no translation, and one that the source no longer has is dropped.
"""

import ast
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, pofile

from listbuilder.messages.translations import LOCALES_FOLDER

PACKAGE = LOCALES_FOLDER.parent.parent
TEMPLATE = LOCALES_FOLDER / "messages.pot"


def message_calls(source: str) -> Iterator[ast.Call]:
    """Yields each call of `Message` or `Plural`. Babel's own extractor would miss those within f-strings."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in ("Message", "Plural"):
            yield node


def collect() -> Catalog:
    """Returns every message in the package, with its files and any "# Translators:" comment on the line above."""
    template = Catalog(project="listbuilder", version="1", fuzzy=False, header_comment="# The messages of listbuilder.")
    for path in sorted(PACKAGE.rglob("*.py")):
        source = path.read_text("utf-8")
        lines = source.split("\n")
        for call in sorted(message_calls(source), key=lambda call: (call.lineno, call.col_offset)):
            singular, *plural = map(ast.literal_eval, call.args)
            comments = (
                line.partition("# Translators:")[2].strip() for line in lines[call.lineno - 2 : call.args[0].lineno]
            )
            template.add(
                (singular, *plural) if plural else singular,
                locations=[(path.relative_to(PACKAGE).as_posix(), 0)],
                auto_comments=[comment for comment in comments if comment][:1],
            )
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
