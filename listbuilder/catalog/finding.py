"""Where catalogs live: in the package, in the user's data folder, or at a path."""

import os
from collections.abc import Iterator
from pathlib import Path

MAIN_FILE = "catalog.toml"

_PACKAGE = Path(__file__).parent.parent
# A wheel holds the catalogs inside the package; a checkout holds them beside it.
BUNDLED_FOLDER = _PACKAGE / "catalogs" if (_PACKAGE / "catalogs").is_dir() else _PACKAGE.parent / "catalogs"


def data_folder() -> Path:
    """Where the user's own catalogs and the editor's state are kept."""
    if chosen := os.environ.get("LISTBUILDER_DATA"):
        return Path(chosen)
    import platformdirs  # Lists of the bundled games need not wait for it to load.

    return platformdirs.user_data_path("listbuilder", appauthor=False)


def user_folder() -> Path:
    return data_folder() / "catalogs"


def bundled_files() -> list[Path]:
    return sorted(BUNDLED_FOLDER.glob(f"*/{MAIN_FILE}"))


def installed_files() -> Iterator[Path]:
    """The main file of every catalog that can be named by its id, the bundled ones first."""
    yield from bundled_files()
    folder = user_folder()
    yield from sorted([*folder.glob(f"*/{MAIN_FILE}"), *folder.glob("*.toml")])


def is_path(reference: str) -> bool:
    return reference.lower().endswith(".toml") or "/" in reference or "\\" in reference or reference in (".", "..")


def is_bundled(path: Path) -> bool:
    return path.resolve().parent.parent == BUNDLED_FOLDER.resolve()


def example_files(catalog_file: Path) -> list[Path]:
    """The example lists kept beside a catalog."""
    return sorted(catalog_file.parent.glob("examples/*.toml")) if catalog_file.name == MAIN_FILE else []
