"""Loads the gettext file of a language from locales/, so that a new language needs no Python."""

import gettext
import io
from functools import cache
from pathlib import Path

ENGLISH = "en"
LOCALES_FOLDER = Path(__file__).with_name("locales")


class _Untranslated(gettext.NullTranslations):
    """Gives an empty text for a message that has no translation, where gettext would give the English."""

    def gettext(self, message: str) -> str:
        return ""

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return ""


def languages() -> list[str]:
    """Returns the codes of the languages that the program speaks, English first."""
    return [ENGLISH, *_files()]


@cache
def translations_for(language: str) -> gettext.NullTranslations | None:
    """Returns the translations into a language, or None if it has no file.

    A .po file is compiled in memory, so that no compiled copy can fall behind it. Only a site has .mo files instead.
    """
    path = _files().get(language.lower())
    if path is None:
        return None
    translations = gettext.GNUTranslations(io.BytesIO(compile_po(path) if path.suffix == ".po" else path.read_bytes()))
    translations.add_fallback(_Untranslated())
    return translations


def compile_po(path: Path) -> bytes:
    """Returns the content of the .mo file for a .po file."""
    from babel.messages import mofile, pofile  # English needs no Babel, which is slow to import.

    compiled = io.BytesIO()
    with path.open("rb") as file:
        mofile.write_mo(compiled, pofile.read_po(file))
    return compiled.getvalue()


@cache
def _files() -> dict[str, Path]:
    """A translator's editor may leave a .mo file beside the .po file, which sorts later and so wins."""
    return {path.stem.lower().replace("_", "-"): path for path in sorted(LOCALES_FOLDER.glob("*.[mp]o"))}
