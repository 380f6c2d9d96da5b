"""Runs the web app in Pyodide. The page's worker calls this, and keeps a copy of the player's folder in IndexedDB."""

import io
import json
import os
import sys
import sysconfig
from collections.abc import Callable, Mapping, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

from listbuilder.catalog import Catalog
from listbuilder.catalog.finding import data_folder
from listbuilder.catalog.loading import load_catalog
from listbuilder.files.writing import safe_stem
from listbuilder.messages import Message
from listbuilder.problems import FileError, Problem
from listbuilder.web.app import App
from listbuilder.web.folder_store import FolderStore
from listbuilder.web.scratch import catalog_among


class SiteStore(FolderStore):
    """Keeps the player from changing the site's own catalogs, as the change would last only until the next visit."""

    def __init__(self, lists: Path, club_folders: Sequence[str]) -> None:
        super().__init__(lists)
        self._club_folders = club_folders

    def add_catalog(self, files: Mapping[str, bytes]) -> Catalog:
        if self._club_folders:
            with catalog_among(files) as path:
                id = load_catalog(path).id
            if safe_stem(id) in self._club_folders:
                raise FileError(Problem("name-clash", Message('this site already has the game "{id}"', id=id)))
        return super().add_catalog(files)

    def can_remove(self, game: Catalog) -> bool:
        return super().can_remove(game) and safe_stem(game.id) not in self._club_folders


class LateModules:
    """Downloads a module's zip when it is first imported. `download` gives a JavaScript buffer, or nothing."""

    def __init__(self, modules_by_zip: Mapping[str, Sequence[str]], download: Callable[[str], Any]) -> None:
        self._zips = {module: file for file, modules in modules_by_zip.items() for module in modules}
        self._download = download
        self._unpacked: set[str] = set()
        self._folder = Path(sysconfig.get_path("purelib"))

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name == "odfdo":  # It needs lxml, which is not built for Pyodide.
            message = Message("an .odt or .ods file cannot be read on this site")
            raise FileError(Problem("unknown-format", message, advice=Message("save it as .docx, .xlsx or .csv")))
        if not (file := self._zips.get(name)):
            return None
        if file not in self._unpacked:
            self._unpack(file)
        return PathFinder.find_spec(name, [str(self._folder.joinpath(*name.split(".")[:-1]))])

    def _unpack(self, file: str) -> None:
        import zipfile

        if not (buffer := self._download(file)):
            message = Message("a part of the program could not be downloaded")
            raise FileError(Problem("cannot-read", message, advice=Message("go online, and load the page again")))
        zipfile.ZipFile(io.BytesIO(buffer.to_bytes())).extractall(self._folder)
        self._unpacked.add(file)
        PathFinder.invalidate_caches()


def import_late(modules_by_zip: str, download: Callable[[str], Any]) -> None:
    """Lets Python find the modules that are not there yet. They are given as JSON."""
    sys.meta_path.insert(0, LateModules(json.loads(modules_by_zip), download))


def start(club_folders: Sequence[str]) -> Callable[..., str]:
    """Starts the app, and returns `App.handle` for a request and a reply in JSON."""
    event = None
    if os.path.exists(event_file := data_folder().parent / "event/event.toml"):
        from listbuilder.events.event import load_event

        event = load_event(event_file)
    app = App(SiteStore(data_folder() / "lists", list(club_folders)), event)
    return lambda request, *callbacks: json.dumps(app.handle(json.loads(request), *callbacks))
