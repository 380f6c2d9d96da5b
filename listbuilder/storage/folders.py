"""Where the editor puts the player's lists, and what it remembers between runs."""

import contextlib
import json
import os
from pathlib import Path
from typing import Any

from listbuilder.catalog.finding import data_folder
from listbuilder.files.writing import write_atomically
from listbuilder.problems import FileError

_MOST_RECENT = 12


def lists_folder() -> Path:
    import platformdirs  # It is imported late because the first screen does not need it.

    return platformdirs.user_documents_path() / "listbuilder"


def files_in(folder: Path) -> list[str]:
    try:
        return [path.name for path in folder.iterdir()]
    except OSError:
        return []


def recent_lists() -> list[Path]:
    """Returns the lists that were opened or saved lately and still exist, the latest first."""
    return [Path(name) for name in _recent_names() if os.path.isfile(name)]


def remember_list(path: Path) -> None:
    _remember(recent=list(dict.fromkeys([str(path), *_recent_names()]))[:_MOST_RECENT])


def prefers_light() -> bool:
    return _remembered().get("theme") == "light"


def remember_theme(is_light: bool) -> None:
    _remember(theme="light" if is_light else "dark")


def _recent_names() -> list[str]:
    names = _remembered().get("recent")
    return [name for name in names if isinstance(name, str)] if isinstance(names, list) else []


def _remembered() -> dict[str, Any]:
    try:
        data = json.loads((data_folder() / "editor.json").read_bytes())
    except (OSError, ValueError):
        return {}
    return data if isinstance(data, dict) else {}


def _remember(**changes: object) -> None:
    with contextlib.suppress(FileError):  # Failing to remember must not stop the player's work.
        write_atomically(data_folder() / "editor.json", json.dumps(_remembered() | changes, indent=2))
