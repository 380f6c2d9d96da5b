"""Where catalogs live: in the package, in the user's data folder, or at a path."""

import os
from collections.abc import Iterator
from pathlib import Path

MAIN_FILE = "catalog.toml"
DATA_SUFFIXES = (".gst", ".gstz", ".cat", ".catz", ".json")  # The files of BattleScribe and New Recruit data end so.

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
    yield from user_files()


def user_files() -> list[Path]:
    """The main file of every catalog in the user's data folder."""
    folder = user_folder()
    return sorted([*folder.glob(f"*/{MAIN_FILE}"), *folder.glob("*.toml"), *folder.glob("*/*.gst*")])


def is_path(reference: str) -> bool:
    return (
        reference.lower().endswith((".toml", ".zip", *DATA_SUFFIXES))
        or "/" in reference
        or "\\" in reference
        or reference in (".", "..")
    )


def path_from(folder: Path, written: str) -> Path:
    """A path as a file gives it, which may have been written on Windows."""
    return folder / written.replace("\\", "/")


def leads_to(path: Path, catalog_file: Path) -> bool:
    """Whether it names this file or its folder. They are compared as text, and the disk is not asked."""
    return _absolute(path) in (_absolute(catalog_file), _absolute(catalog_file).parent)


def main_file(path: Path) -> Path | None:
    """The .toml file at a path, or the main file of the folder there. For BattleScribe data, it is the path itself."""
    files = (path, path / MAIN_FILE)
    found = next((file for file in files if is_toml_catalog(file) and os.path.isfile(file)), None)
    if os.path.isdir(path) and not found:
        inside = (file for pattern in ("*", "*/*", "*/*/*") for file in path.glob(pattern))
        return path if any(file.suffix.lower() in DATA_SUFFIXES for file in inside) else None
    return path if path.suffix.lower() in (".zip", *DATA_SUFFIXES) and os.path.isfile(path) else found


def is_toml_catalog(main_file: Path) -> bool:
    """Tells a catalog of our own from BattleScribe data."""
    return main_file.suffix.lower() == ".toml"


def file_within(folder: Path, written: str) -> Path | None:
    """A catalog is somebody else's work, so it may name only files in its own folder."""
    path = path_from(folder, written)
    return path if _absolute(path).is_relative_to(_absolute(folder)) and os.path.isfile(path) else None


def _absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))


def reference_to(folder: Path, target: Path) -> str:
    """How a list in `folder` names the catalog at `target`."""
    real = os.path.realpath(target)
    try:
        path = Path(os.path.relpath(real, os.path.realpath(folder))).as_posix()
    except ValueError:  # On another Windows drive.
        return Path(real).as_posix()
    return path if is_path(path) else f"./{path}"


def is_bundled(path: Path) -> bool:
    return path.resolve().parent.parent == BUNDLED_FOLDER.resolve()


def example_files(catalog_file: Path) -> list[Path]:
    """The example lists kept beside a catalog."""
    return sorted(catalog_file.parent.glob("examples/*.toml")) if catalog_file.name == MAIN_FILE else []
