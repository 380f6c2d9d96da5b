"""Copies listbuilder and its libraries from this Python, without what a browser cannot use or does not need."""

import pickle
import shutil
from collections.abc import Iterable, Iterator
from importlib import metadata, util
from pathlib import Path

from listbuilder.catalog.finding import BUNDLED_FOLDER
from listbuilder.messages.translations import compile_po

# Each of these works without compiled code. pydantic does not, and comes with the runtime.
LIBRARIES = (
    *("babel", "chardet", "cssselect2", "et_xmlfile", "font_source_sans_pro", "fontTools", "icepool", "jinja2"),
    *("markupsafe", "openpyxl", "platformdirs", "pydyf", "pypdf", "rapidfuzz", "segno", "tinycss2", "tinyhtml5"),
    *("tomli", "tomli_w", "tomlrt", "webencodings", "xlrd"),
)
NOT_SHIPPED = ("cli", "tui", "page", "__main__.py", "server.py")  # These parts of listbuilder run elsewhere.

_OF_NO_USE = ("__pycache__", "*.so", "*.pyd", "*.dll", "*.c", "*.h", "*.pxd", "*.pyi", "*.pot", "*.otf", "*.yaml")
_LOCALE_NAMES = ("languages", "territories", "scripts", "variants")


def copy_packages(folder: Path) -> None:
    """Adds the packages to a folder that already holds pydantic."""
    from listbuilder.printing.layout.fonts import FILES

    for name in LIBRARIES:
        shutil.copytree(_folder_of(name), folder / name, ignore=shutil.ignore_patterns(*_OF_NO_USE, "locale-data"))
    _copy_locales(_folder_of("babel") / "locale-data", folder / "babel/locale-data")
    for font in folder.glob("font_source_sans_pro/files/*.ttf"):
        if font.name not in (path.name for path in FILES.values()):
            font.unlink()
    shutil.rmtree(folder / "pydantic/v1")
    own = folder / "listbuilder"
    shutil.copytree(_folder_of("listbuilder"), own, ignore=shutil.ignore_patterns(*_OF_NO_USE, *NOT_SHIPPED))
    shutil.copytree(BUNDLED_FOLDER, own / "catalogs", dirs_exist_ok=True)
    for path in list(own.rglob("*.po")):  # A browser would otherwise compile its language at every visit.
        path.with_suffix(".mo").write_bytes(compile_po(path))
        path.unlink()


def licences(folder: Path) -> Iterator[str]:
    """Yields the name and the licence of each library in the folder, which whoever passes them on must include."""
    owners = metadata.packages_distributions()
    installed = (metadata.distribution(owner) for name in LIBRARIES for owner in owners.get(name, ())[:1])
    for distribution in (*metadata.distributions(path=[str(folder)]), *installed):
        yield f"==== {distribution.name} {distribution.version} ===="
        for file in distribution.files or ():
            if file.name.upper().startswith(("LICEN", "COPYING")):
                yield file.read_binary().decode(errors="replace")


def _folder_of(package: str) -> Path:
    spec = util.find_spec(package)
    if not (spec and spec.origin):
        raise ModuleNotFoundError(package)
    return Path(spec.origin).parent


def _copy_locales(source: Path, target: Path) -> None:
    """Keeps of each locale only its plural rule and its own name. All of Babel's data would be 30 MB."""
    target.mkdir()
    codes = {path.stem: path for path in source.glob("*.dat")}
    for code, path in codes.items():
        data = pickle.loads(path.read_bytes())
        parts = set(_parts(other for other in codes if other.startswith(code.partition("_")[0])))
        names = {key: {id: name for id, name in data.get(key, {}).items() if id in parts} for key in _LOCALE_NAMES}
        kept = names | {key: data[key] for key in ("plural_form", "locale_id") if key in data}
        (target / path.name).write_bytes(pickle.dumps(kept, protocol=5))


def _parts(codes: Iterable[str]) -> Iterator[str]:
    return (part for code in codes for part in code.split("_"))
