"""Runs the programs that print pages from HTML: WeasyPrint, and a browser that the user names."""

import contextlib
import io
import os
import shutil
import subprocess
import tempfile
import time
import warnings
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any

from listbuilder import limits
from listbuilder.printing.html import browser_html, weasyprint_html
from listbuilder.printing.layout import fonts
from listbuilder.printing.layout.pages import Page
from listbuilder.printing.options import Paper
from listbuilder.printing.printout import Printout

Engine = Callable[[Printout, Sequence[Page], Paper], bytes]
"""A function that prints some pages of a printout and returns the PDF, or raises `EngineError`."""

BROWSER_SETTING = "LISTBUILDER_BROWSER"

_POLL_SECONDS = 0.05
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


def chosen_browser() -> Engine | None:
    """Returns an engine for the browser that the user has named, or None if there is no such program."""
    program = shutil.which(os.environ.get(BROWSER_SETTING, ""))
    return partial(_print_in_browser, program) if program else None


def weasyprint_engine() -> Engine | None:
    """Returns an engine for WeasyPrint, or None if that cannot be loaded."""
    weasyprint = _weasyprint()
    return (
        partial(_print_with_weasyprint, weasyprint, weasyprint.text.fonts.FontConfiguration()) if weasyprint else None
    )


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
            with subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet) as browser:
                try:
                    _wait_for(result, browser)
                finally:
                    _stop(browser)
            return result.read_bytes()
    except OSError as error:
        raise EngineError(program) from error


def _wait_for(result: Path, browser: subprocess.Popen[bytes]) -> None:
    """Waits until the PDF is whole, the browser has ended or its time is up. Some browsers write it and never end."""
    deadline = time.monotonic() + limits.BROWSER_SECONDS
    while browser.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(OSError):  # The file is not there yet, or Windows has it locked.
            if result.read_bytes().rstrip().endswith(b"%%EOF"):
                return
        time.sleep(_POLL_SECONDS)


def _stop(browser: subprocess.Popen[bytes]) -> None:
    """Asks the browser to end, so that it ends its own processes too, and then makes sure."""
    browser.terminate()
    with contextlib.suppress(subprocess.TimeoutExpired):
        browser.wait(timeout=2)
    browser.kill()
