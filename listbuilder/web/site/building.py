"""Puts a site together and writes it into a folder."""

import json
import os
import shutil
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from listbuilder.catalog import Catalog
from listbuilder.events.event import Event
from listbuilder.files.writing import write_atomically
from listbuilder.messages import Message, Wording
from listbuilder.problems import file_error
from listbuilder.web import shell
from listbuilder.web.site import club, libraries, runtime
from listbuilder.web.site.parts import SiteFiles, digest, engine_files

PAGE_FOLDER = Path(__file__).with_name("page")
LICENCES = "engine/licences.txt"  # This also marks a folder as one that holds a site.

_HEAD = '<link rel="manifest" href="manifest.json">\n<link rel="apple-touch-icon" href="icon-180.png">'
_RUNTIME_LICENCE = (
    f"==== {runtime.PYODIDE} ====\nPyodide is under the Mozilla Public License 2.0, and its source is at "
    "https://github.com/pyodide/pyodide. It includes Python, under the Python Software Foundation License."
)


def write_site(
    folder: Path, catalogs: Sequence[Catalog], event: Event | None, progress: Callable[[Wording], object]
) -> int:
    """Writes the site, in place of an earlier one, and returns its size. Other files in the folder stay."""
    runtime.require_tools()
    page = {path.name: path.read_bytes() for each in (shell.PAGE_FOLDER, PAGE_FOLDER) for path in each.iterdir()}
    page["index.html"] = shell.index_html(_HEAD).encode()
    _require_room(folder, [*page, "engine"])
    games = club.catalog_files(catalogs, event)
    rules = _under("player/catalogs", games) | _under("event", club.event_files(event) if event else {})
    with tempfile.TemporaryDirectory(prefix="listbuilder-", ignore_cleanup_errors=True) as stage:
        _prepare(Path(stage), rules, progress)
        files = engine_files(Path(stage), rules, sorted({name.partition("/")[0] for name in games}))
        files[LICENCES] = "\n\n".join([_RUNTIME_LICENCE, *libraries.licences(Path(stage, "packages"))]).encode()
    files |= page
    files["service-worker.js"] = _service_worker(files.pop("service-worker.js"), files)
    # The service worker comes last, so that a browser that visits meanwhile keeps no half-written site.
    for name in (LICENCES, *files):
        write_atomically(folder / name, files[name])
    for old in (folder / "engine").glob("*-????????????.*"):
        if f"engine/{old.name}" not in files:
            old.unlink()
    return sum(map(len, files.values()))


def _require_room(folder: Path, names: Sequence[str]) -> None:
    if not os.path.isfile(folder / LICENCES):
        for path in (folder / name for name in names if os.path.lexists(folder / name)):
            message = Message("this is in the way, and is no part of a site that listbuilder wrote")
            raise file_error("cannot-write", str(path), message, Message("give the site a folder of its own"))


def _prepare(stage: Path, rules: SiteFiles, progress: Callable[[Wording], object]) -> None:
    """Fills the stage with the runtime, the standard library, the packages and the club's rules."""
    progress(Message("Getting Pyodide"))
    runtime.fetch_pyodide(stage / "runtime")
    shutil.unpack_archive(stage / "runtime/python_stdlib.zip", stage / "stdlib")
    progress(Message("Getting pydantic"))
    runtime.fetch_pydantic(stage / "packages")
    progress(Message("Copying the libraries"))
    libraries.copy_packages(stage / "packages")
    for name, content in rules.items():
        write_atomically(stage / name, content)
    progress(Message("Compiling"))
    runtime.run_in_pyodide(Path(__file__).with_name("precompile.mjs"), stage)
    progress(Message("Packing"))


def _service_worker(script: bytes, files: SiteFiles) -> bytes:
    """Puts the names of the files, and their version, at the top. A browser updates when this script has changed."""
    version = digest(b"".join(digest(files[name]).encode() for name in sorted(files)))
    kept = sorted(files.keys() - {LICENCES})
    return f'const VERSION = "{version}";\nconst FILES = {json.dumps(kept)};\n\n'.encode() + script


def _under(folder: str, files: SiteFiles) -> SiteFiles:
    return {f"{folder}/{name}": content for name, content in files.items()}
