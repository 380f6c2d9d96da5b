"""Finds and runs the programs that turn pages into a PDF: WeasyPrint, or else an installed browser."""

import contextlib
import io
import os
import shutil
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any

from listbuilder import limits
from listbuilder.messages import Joined, Message, Wording
from listbuilder.printing.html import browser_html, weasyprint_html
from listbuilder.printing.layout import fonts
from listbuilder.printing.layout.pages import Page
from listbuilder.printing.options import Paper
from listbuilder.printing.printout import Printout

Engine = Callable[[Printout, Sequence[Page], Paper], bytes]
"""A function that prints some pages of a printout and returns the PDF, or raises `EngineError`."""

BROWSER_SETTING = "LISTBUILDER_BROWSER"

_COMMANDS = (
    "msedge",
    "microsoft-edge",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "chromium",
    "chromium-browser",
)
_WINDOWS_FOLDERS = ("PROGRAMFILES(X86)", "PROGRAMFILES", "LOCALAPPDATA")
_WINDOWS_PROGRAMS = (
    "Microsoft/Edge/Application/msedge.exe",
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
)
_MAC_PROGRAMS = ("Google Chrome", "Microsoft Edge", "Chromium")
_BROWSER_FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--disable-extensions",
    "--disable-component-update",
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-first-run",
    "--use-mock-keychain",
    "--password-store=basic",
    "--no-pdf-header-footer",
    # On Windows, a browser that starts itself anew returns before the PDF is written.
    "--do-not-de-elevate",
    "--edge-skip-compat-layer-relaunch",
)


class EngineError(Exception):
    """One engine made no PDF, so the next should be tried."""


def engines() -> Iterator[Engine]:
    """Yields the engines that this computer has, best first. A browser that the user names comes before all."""
    if (named := os.environ.get(BROWSER_SETTING)) and (program := shutil.which(named)):
        yield partial(_print_in_browser, program)
    if weasyprint := _weasyprint():
        yield partial(_print_with_weasyprint, weasyprint, weasyprint.text.fonts.FontConfiguration())
    for browser in installed_browsers():
        yield partial(_print_in_browser, browser)


def install_advice() -> Wording:
    """Returns what to tell a user who asked for a PDF and got HTML."""
    outcome = Message(
        "No program here could make a PDF, so the same pages were written as HTML: open the file in a browser and "
        "print it at 100%."
    )
    if sys.platform == "win32":
        advice = Message("To get PDFs, install Microsoft Edge, Google Chrome or Chromium.")
    elif sys.platform == "darwin":
        advice = Message(
            "To get PDFs, install Microsoft Edge, Google Chrome or Chromium, or run: {command}",
            command="brew install pango",
        )
    else:
        advice = Message(
            "To get PDFs, install Microsoft Edge, Google Chrome or Chromium, or Pango "
            "(on Debian and Ubuntu: {command}).",
            command="sudo apt install libpangoft2-1.0-0 libharfbuzz-subset0",
        )
    return Joined(" ", (outcome, advice))


def installed_browsers() -> list[str]:
    """Returns the paths of the copies of Edge, Chrome and Chromium that are in their usual places."""
    places = [
        Path(os.environ[key], name) for name in _WINDOWS_PROGRAMS for key in _WINDOWS_FOLDERS if key in os.environ
    ]
    for folder in ("/Applications", os.path.expanduser("~/Applications")):
        places += [Path(folder, f"{name}.app/Contents/MacOS/{name}") for name in _MAC_PROGRAMS]
    found = [*(str(place) for place in places if os.path.isfile(place)), *map(shutil.which, _COMMANDS)]
    # Windows looks in the current folder first, which may hold what strangers sent.
    return list(dict.fromkeys(program for program in found if program and Path(program).is_absolute()))


@cache
def _weasyprint() -> Any:
    """Returns the WeasyPrint module, or None if it cannot be loaded, as when Pango is missing."""
    try:
        # Without Pango it prints a banner; and it warns if the system has no fonts, though we bring our own.
        with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            import weasyprint
    except (OSError, ImportError, AttributeError):  # The last is for a Pango that is too old.
        return None
    return weasyprint


def _print_with_weasyprint(
    weasyprint: ModuleType, font_config: object, printout: Printout, pages: Sequence[Page], paper: Paper
) -> bytes:
    """Returns the pages as a PDF. WeasyPrint may read the bundled fonts, and no other file or URL."""
    allowed = {path.as_uri(): path for path in fonts.FILES.values()}

    class FontsOnly(weasyprint.URLFetcher):  # type: ignore[name-defined,misc]
        def fetch(self, url: str, headers: object = None) -> object:
            if url not in allowed:
                raise ValueError(f"a printout fetches nothing: {url}")
            return weasyprint.urls.URLFetcherResponse(url, allowed[url].read_bytes())

    document = weasyprint.HTML(string=weasyprint_html(printout, pages, paper), url_fetcher=FontsOnly())
    try:
        return bytes(document.write_pdf(font_config=font_config))
    except OSError as error:  # It keeps its fonts in the temporary folder.
        raise EngineError("WeasyPrint") from error


def browser_command(program: str, folder: Path) -> list[str]:
    """Returns the command that starts a browser with no window, no network and a new profile in `folder`."""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # Chromium refuses to start as root with its sandbox.
    command = [program, *_BROWSER_FLAGS, f"--user-data-dir={folder / 'profile'}"]
    return [*command, "--no-sandbox"] if is_root else command


def _print_in_browser(program: str, printout: Printout, pages: Sequence[Page], paper: Paper) -> bytes:
    """Returns the pages as a PDF, which the browser prints from a temporary file."""
    try:
        with tempfile.TemporaryDirectory(prefix="listbuilder-", ignore_cleanup_errors=True) as folder:
            source, result, quiet = Path(folder, "pages.html"), Path(folder, "pages.pdf"), subprocess.DEVNULL
            source.write_text(browser_html(printout, pages, paper, for_screen=False), encoding="utf-8")
            command = [*browser_command(program, Path(folder)), f"--print-to-pdf={result}", source.as_uri()]
            with contextlib.suppress(subprocess.TimeoutExpired):  # It may have written the file, and failed to exit.
                subprocess.run(command, stdin=quiet, stdout=quiet, stderr=quiet, timeout=limits.BROWSER_SECONDS)
            return result.read_bytes()
    except OSError as error:
        raise EngineError(program) from error
