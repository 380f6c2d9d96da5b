"""The static site in Chromium at phone size: its first download, a return visit, and a tap.

It needs the development packages, npm, and Chromium on PATH.
"""

import gzip
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.figures import Figure, median_times, process
from listbuilder.formats.link import shared_roster, write_link
from listbuilder.intake.check_settings import CheckSettings
from tests.browser.support import PHONE, Host, Phone, chromium

COMMAND = Path(sys.executable).with_name("listbuilder")
EXAMPLE = Path(__file__).parent.parent / "catalogs/army-men-combat/examples/green-company.toml"

_MEGABYTE = 1_000_000
_TAPS = 10
# This gives the milliseconds from a click to the end of the first frame after the page has changed.
_TIME_A_TAP = """(control) => new Promise((resolve) => {
    const start = performance.now();
    const painted = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    new MutationObserver((_, observer) => (observer.disconnect(), painted()))
        .observe(document.getElementById("app"), { subtree: true, childList: true, characterData: true });
    control.click();
})"""


def measure(folder: Path) -> Iterator[Figure]:
    site = folder / "www/club"
    process(COMMAND, "site", "-o", site)()
    link = write_link(shared_roster(CheckSettings().open(EXAMPLE)), "")
    with (
        Host(site) as host,
        sync_playwright() as playwright,
        playwright.chromium.launch_persistent_context(folder / "profile", **chromium(), **PHONE) as context,
    ):
        phone = Phone(context, host.url)
        phone.page.goto(host.url + link)
        phone.verdict.wait_for()
        first = {site.parent / path.lstrip("/") for path in host.asked if Path(path).suffix} | {site / "index.html"}
        yield Figure("The site: download before a first verdict", _compressed(first), most_value=10, unit="MB")

        phone.settle().tap("Copy to my lists").wait_until_kept_offline()
        stored = phone.page.url

        def visit_again() -> None:
            phone.page.goto("about:blank")
            phone.page.goto(stored, wait_until="commit")
            phone.page.evaluate(
                """() => new Promise(function look(resolve) {
                    document.querySelector("header .verdict") ? resolve() : setTimeout(look, 20, resolve);
                })"""
            )

        again, native = median_times(visit_again, process(COMMAND, "check", EXAMPLE), rounds=7)
        yield Figure("The site: a return visit to a verdict", again, "one `check` command", native, most_ratio=7)

        phone.settle().tap("First Squad…")
        option = _tap_time(phone, "Bayonets…")
        yield Figure("The site: a tap on an option, to the repaint", option, most_value=100)
        adding = _tap_time(phone.tap("Add units"), "Add Sniper")
        yield Figure("The site: a tap that adds a unit, to the repaint", adding, most_value=100)


def _compressed(files: set[Path]) -> float:
    return sum(min(len(content), len(gzip.compress(content, 6))) for content in map(Path.read_bytes, files)) / _MEGABYTE


def _tap_time(phone: Phone, name: str) -> float:
    return statistics.median(phone.settle().find(name).evaluate(_TIME_A_TAP) for _ in range(_TAPS))
