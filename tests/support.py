"""Catalogs and lists written inline, in the users' own format."""

import gettext
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from listbuilder import check, load_catalog
from listbuilder.formats.toml_reader import read_toml

ROOT = Path(__file__).parent.parent


def catalog_of(text):
    """Supplies an id, and points, where the text has none."""
    header = "" if "\nid = " in f"\n{text}" else 'id = "test-game"\n'
    footer = "" if "resources" in text or "extends" in text else "\n[resources.points]\n"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "catalog.toml")
        path.write_text(header + text + footer, encoding="utf-8")
        return load_catalog(path)


def roster_of(text):
    return read_toml(text.encode(), "list.toml")


def report_of(text, catalog=None, **rules):
    roster = roster_of(text)
    return check(roster, catalog or load_catalog(roster.catalog), **rules)


@contextmanager
def marked_language():
    """Makes "xx" a language that puts every translated template in ⟦brackets⟧, to show which text is a message."""

    class Marked(gettext.NullTranslations):
        def gettext(self, message):
            return f"⟦{message}⟧"

        def ngettext(self, singular, plural, n):
            return self.gettext(singular if n == 1 else plural)

    with mock.patch("listbuilder.messages.wording.translations_for", {"xx": Marked()}.get):
        yield "xx"


def codes(problems):
    return [problem.code for problem in problems]
