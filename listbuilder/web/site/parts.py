"""Packs the engine into the files that a browser downloads. The name of each changes with its content.

What a first verdict needs is packed by gzip, as not every host compresses. The rest of each package is a zip, which
the browser gets when one of its modules is first imported.
"""

import gzip
import hashlib
import io
import json
import zipfile
from collections.abc import Sequence
from pathlib import Path

from listbuilder.web.scratch import files_under
from listbuilder.web.site.libraries import LIBRARIES
from listbuilder.web.site.runtime import PYTHON_VERSION

SiteFiles = dict[str, bytes]

_PACKAGES = f"lib/python{PYTHON_VERSION}/site-packages"


def engine_files(stage: Path, rules: SiteFiles, club_folders: Sequence[str]) -> SiteFiles:
    """Returns the engine's files, with the script that tells the worker their names."""
    files: SiteFiles = {}

    def add(stem: str, suffix: str, content: bytes) -> str:
        files[name := f"engine/{stem}-{digest(content)}.{suffix}"] = content
        return name

    stdlib, packages = files_under(stage / "stdlib"), files_under(stage / "packages")
    late = {"stdlib": _take(stdlib, [name for name in stdlib if name.endswith(".py")])}
    for package in ("listbuilder", "pydantic", *LIBRARIES):
        names = [name for name in packages if name.startswith(f"{package}/")]
        is_early = f"{package}/__init__.pyc" in packages  # Its data files must then be there from the start.
        late[package] = _take(packages, [name for name in names if name.endswith(".py") or not is_early])
    own = _take(packages, [name for name in packages if name.startswith("listbuilder/")])
    early = {
        "wasm": (stage / "runtime/pyodide.asm.wasm").read_bytes(),
        "stdlib": _zip(stdlib, zipfile.ZIP_STORED),
        "libraries": _bundle({f"{_PACKAGES}/{name}": content for name, content in packages.items()}),
        "listbuilder": _bundle({f"{_PACKAGES}/{name}": content for name, content in own.items()}),
        "club": _bundle(rules),
    }
    parts = {
        "early": {stem: add(stem, "bin", gzip.compress(content, 6, mtime=0)) for stem, content in early.items()},
        "bytes": sum(map(len, early.values())),
        "late": {add(stem, "zip", _zip(rest)): _modules(rest) for stem, rest in late.items() if rest},
        "clubFolders": club_folders,
        "lock": {"info": json.loads((stage / "runtime/pyodide-lock.json").read_bytes())["info"], "packages": {}},
    }
    # Many hosts do not know that .mjs is a script.
    loader = add("pyodide", "js", (stage / "runtime/pyodide.mjs").read_bytes())
    module = add("pyodide-module", "js", (stage / "runtime/pyodide.asm.mjs").read_bytes())
    files["parts.js"] = (
        f'export {{ loadPyodide }} from "./{loader}";\n'
        f'export {{ default as createPyodideModule }} from "./{module}";\n'
        f"export const parts = {json.dumps(parts)};\n"
    ).encode()
    return files


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _take(files: SiteFiles, names: Sequence[str]) -> SiteFiles:
    return {name: files.pop(name) for name in names}


def _modules(files: SiteFiles) -> list[str]:
    stems = (name.removesuffix(".py").removesuffix("/__init__") for name in files if name.endswith(".py"))
    return [stem.replace("/", ".") for stem in stems]


def _bundle(files: SiteFiles) -> bytes:
    """Returns a line of JSON with each file's path and size, and then their contents. This unpacks at once."""
    sizes = json.dumps([[f"/{path}", len(content)] for path, content in files.items()])
    return b"".join([sizes.encode(), b"\n", *files.values()])


def _zip(files: SiteFiles, compression: int = zipfile.ZIP_DEFLATED) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, compression)
    return packed.getvalue()
