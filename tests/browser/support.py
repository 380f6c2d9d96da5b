"""A web host for a folder, and a phone that a test taps on. Every step waits for a condition, never for a time."""

import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect

from tests.support import ROOT

EVENT = ROOT / "examples/garden-cup/event.toml"
PATIENCE = 180_000  # In milliseconds. It ends only a test that has failed, so it allows for a very busy machine.
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "locale": "en-GB"}
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]

expect.set_options(timeout=PATIENCE)


def chromium():
    """Returns the arguments that start the Chromium on PATH."""
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    assert program, "these tests need Chromium on PATH"
    return {"executable_path": program, "args": _QUIET, "timeout": PATIENCE}


class Host(ThreadingHTTPServer):
    """Serves a site from a folder below its root, as a plain host does, and notes what it is asked for."""

    request_queue_size = 64

    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), partial(_Files, directory=site.parent))
        self.url = f"http://127.0.0.1:{self.server_port}/{site.name}/"
        self.asked = []
        self.is_up = True
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def verify_request(self, request, client_address):
        return self.is_up

    def handle_error(self, request, client_address):
        """A browser that is closed drops its connections."""

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Files(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        """Many hosts know only the oldest types."""
        types = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
        return types.get(Path(path).suffix, "application/octet-stream")

    def log_message(self, *_):
        self.server.asked.append(self.path)


class Phone:
    """One tab with the app in it. `faults` are its script errors, its breaches of policy and its foreign requests."""

    def __init__(self, context, url):
        self.url, self.faults = url, []
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE)
        self.page.on("pageerror", lambda error: self.faults.append(error.message))
        self.page.on("console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text))
        self.page.on("request", self._note)
        self.main, self.header = self.page.get_by_role("main"), self.page.get_by_role("banner")
        self.verdict = self.header.locator(".verdict").first
        self.alert = self.page.locator("#alert")

    def _note(self, request):
        if not request.url.removeprefix("blob:").startswith("/".join(self.url.split("/")[:3]) + "/"):
            self.faults.append(request.url)

    def settle(self):
        self.page.wait_for_function("() => document.body.ariaBusy === 'false'")
        return self

    def visit(self, fragment=""):
        """Loads the page anew."""
        self.page.goto("about:blank")
        self.page.goto(self.url + fragment)
        return self.settle()

    def go(self, fragment):
        """Follows a link while the page is open."""
        self.page.evaluate(
            """(fragment) => location.hash === fragment || new Promise((resolve) => {
                addEventListener("hashchange", () => resolve(), { once: true });
                location.hash = fragment;
            })""",
            fragment,
        )
        return self.settle()

    def find(self, name, role="button"):
        """Finds a control by its name, within the dialog if one is open. A name that ends in "…" may go on."""
        dialog = self.page.get_by_role("dialog")
        wanted = re.compile("^" + re.escape(name[:-1])) if name.endswith("…") else name
        return (dialog if dialog.count() else self.page).get_by_role(role, name=wanted, exact=True).first

    def tap(self, name, role="button"):
        self.find(name, role).click()
        return self.settle()

    def download(self, name):
        with self.page.expect_download() as started:
            self.tap(name)
        started.value.save_as(path := Path(started.value.suggested_filename).absolute())
        return path

    def pick(self, label, *paths):
        self.page.get_by_label(label).set_input_files(paths)
        return self.settle()

    def wait_until_kept_offline(self):
        self.page.wait_for_function("() => navigator.serviceWorker.controller?.state === 'activated'")

    def new_list(self, game, name, limit=None):
        """Starts a list, and stays at its catalog."""
        self.go("#/").tap("New list").tap(f"{game}…")
        self.find("Name", "textbox").fill(name)
        if limit:
            self.page.get_by_role("dialog").get_by_label("Limit").first.fill(str(limit))
        return self.tap("Start")
