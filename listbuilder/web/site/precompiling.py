"""Runs in Pyodide while a site is made. It finds the modules that a first verdict needs, and compiles them.

A browser would otherwise compile them at every visit, which takes several times as long as all the rest.
"""

import importlib
import json
import py_compile
import sys
from pathlib import Path
from urllib.parse import quote

from listbuilder.catalog.finding import bundled_files, data_folder, example_files
from listbuilder.files.writing import write_atomically
from listbuilder.formats.link import write_link
from listbuilder.formats.toml_reader import read_toml
from listbuilder.messages import languages
from listbuilder.web.site.in_browser import start

_ALSO_EARLY = (
    "listbuilder.formats.toml_updating",  # The first edit needs this.
    "babel",  # The form for a new list needs this.
    "rapidfuzz",  # A misspelt name needs this.
    "encodings.cp037",  # chardet tries this on a short text with many accents.
    *("zipfile", "encodings.cp437"),  # These unpack later modules, and so cannot be among those.
)
_WITHOUT_DOCSTRINGS = ("listbuilder", "pydantic", "pydantic_core")  # Others, such as email, read their own.
_UNDATED = py_compile.PycInvalidationMode.UNCHECKED_HASH  # The same source must give the same bytes.


def precompile(stage: Path) -> None:
    """Replaces the source of those modules by bytecode, in the folders `packages` and `stdlib`."""
    _show_first_screens()
    for name in _ALSO_EARLY:
        importlib.import_module(name)
    early = set(sys.modules)
    for folder in (stage / "packages", stage / "stdlib"):
        for path in list(folder.rglob("*.py")):
            file = path.relative_to(folder)
            if ".".join(file.with_suffix("").parts).removesuffix(".__init__") in early:
                level = 2 if file.parts[0] in _WITHOUT_DOCSTRINGS else 0
                py_compile.compile(str(path), f"{path}c", str(file), True, level, _UNDATED)
                path.unlink()


def _show_first_screens() -> None:
    """Opens the home screen, a link and a stored list, in a language that needs translating."""
    example = example_files(bundled_files()[0])[0]
    write_atomically(data_folder() / "lists" / example.name, content := example.read_bytes())
    handle, key = start([]), quote(example.name)
    for route in ("#/", write_link(read_toml(content, example.name), ""), f"#/list/{key}", f"#/play/{key}"):
        handle(json.dumps({"tab": "", "route": route, "languages": languages()[-1:], "wide": True}))
