"""Gets Pyodide through npm and pydantic through pip, and runs Pyodide under Node.js to compile the site's code."""

import shutil
import subprocess
import sys
import tarfile
from collections.abc import Sequence
from pathlib import Path

from listbuilder.files.decoding import clean_line
from listbuilder.messages import Message, Wording
from listbuilder.problems import FileError, Problem

# These four change together, as pydantic's core is built for one version of Pyodide.
PYODIDE = "pyodide@314.0.8"
PYDANTIC = "pydantic==2.14.4"
PYTHON_VERSION = "3.14"
_PLATFORM = "pyemscripten_2026_0_wasm32"

_RUNTIME_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
_SHOWN_LINES = 4
_GET_NODE = Message("install Node.js 20 or later, which comes with npm")


def require_tools() -> None:
    """Raises `FileError` if a program that is needed is not installed."""
    for name in ("npm", "node"):
        _program(name)


def fetch_pyodide(folder: Path) -> None:
    """Puts the files of the runtime into a new folder."""
    folder.mkdir()
    _run([_program("npm"), "pack", PYODIDE, "--prefer-offline"], folder, *_not_fetched(PYODIDE, "npm"))
    with tarfile.open(next(folder.glob("*.tgz"))) as archive:
        for name in _RUNTIME_FILES:
            if member := archive.extractfile(f"package/{name}"):
                (folder / name).write_bytes(member.read())


def fetch_pydantic(folder: Path) -> None:
    """Installs pydantic for Pyodide, with what it needs, in a folder."""
    command = [sys.executable, "-m", "pip", "install", PYDANTIC, "--target", str(folder), "--no-compile", "--no-user"]
    command += ["--only-binary", ":all:", "--python-version", PYTHON_VERSION, "--platform", _PLATFORM]
    _run([*command, "--disable-pip-version-check"], folder.parent, *_not_fetched(PYDANTIC, "pip"))


def run_in_pyodide(script: Path, stage: Path) -> None:
    """Runs a Node.js script in the folder where the site is being put together."""
    _run([_program("node"), str(script)], stage, Message("the engine did not start in Pyodide"), _GET_NODE)


def _not_fetched(package: str, program: str) -> tuple[Wording, Wording]:
    message = Message("{program} could not get {package}", program=program, package=package)
    return message, Message("see that {program} is installed, and that this computer is online", program=program)


def _program(name: str) -> str:
    if path := shutil.which(name):
        return path
    message = Message("a site cannot be made without the program {name}, which is not installed", name=name)
    raise FileError(Problem("cannot-write", message, advice=_GET_NODE))


def _run(command: Sequence[str], folder: Path, failure: Wording, advice: Wording) -> None:
    result = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if result.returncode:
        said = clean_line(" ".join(result.stderr.decode(errors="replace").strip().splitlines()[-_SHOWN_LINES:]))
        message = Message("{failure}; it said: {output}", failure=failure, output=said[-600:])
        raise FileError(Problem("cannot-write", message, advice=advice))
