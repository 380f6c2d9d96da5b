"""What holds on every screen, whatever is tapped and whatever a stranger wrote."""

import random
import re

import pytest

from listbuilder.web.shell import PAGE_FOLDER
from tests.support import ROOT
from tests.web.page import GREEN, Page, elements, store_list, text_of

SLOW = ("PDF", "Make it legal", "Spend the rest", "Other ideas")


@pytest.mark.parametrize(("example", "wide"), [("Green Company", False), ("Border Host", True), ("The Black", False)])
def test_random_taps_meet_no_fault_and_every_control_has_a_name(app, example, wide):
    page, chance = Page(app, wide=wide), random.Random(example)
    page.tap("Settings").pick("Add a game", sorted((ROOT / "examples/hedgerow").glob("*.toml")))
    page.send(route="#/").pick("Open a file", sorted((ROOT / "examples/hedgerow/examples").glob("*.toml"))[:1])
    page.tap("Hedgerow").send(route="#/").tap(example)
    for _ in range(70):
        named = [(one[1].get("aria-label") or text_of([one]), one) for one in page.controls()]
        assert all(name for name, _ in named)
        if any(one[1].get("id") == "dialog-form" for one in elements(page.front)) and chance.random() < 0.5:
            page.submit()
        else:
            page.use(chance.choice([one for name, one in named if not name.startswith(SLOW)]))


@pytest.mark.parametrize(
    "route",
    ["", "#", "#/nothing", "#nothing", "#/list", "#/list/%ff%00", "#/list/green.toml/units/9", "#/list/green.toml/units/²",
     "#/play", "#/share/..%2Fx.toml", "#/example/../..", "#/list/green.toml?dialog", "#list9.abc"],
)  # fmt: skip
def test_any_address_gives_a_screen_with_a_way_on(app, route):
    store_list()
    assert Page(app, route).controls()


@pytest.mark.parametrize("request_", [None, [], {}, {"tab": 1}, {"tab": "a", "files": [{"name": "a", "content": "a"}]}])
def test_a_request_that_is_not_the_pages_gets_an_alert(app, request_):
    assert app.handle(request_).keys() == {"alert"}


def test_a_strangers_words_are_only_ever_text(app):
    markup = "<img src=x onerror=alert(1)>"
    store_list(GREEN.replace('"Green"', f'"{markup}"').replace('"sniper"', f'"{markup}"'))
    for screen in ("list", "share", "play"):
        page = Page(app, f"#/{screen}/green.toml", wide=True)
        assert markup in page.text
        assert re.fullmatch("#[0-9a-f]{6}", page.reply["colour"])
        assert all(one[1]["href"].startswith("#/") for one in elements(page.front) if "href" in one[1])
    scripts = "".join(path.read_text("utf-8") for path in PAGE_FOLDER.glob("*.js"))
    assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|eval\(|https://", scripts)


def test_the_language_follows_the_device_until_one_is_chosen(app):
    store_list()
    page = Page(app, "#/list/green.toml", languages=["de-DE", "hu-HU"])
    assert (page.reply["language"], page.texts("verdict")) == ("hu", ["SZABÁLYOS"])
    Page(app, "#/settings").submit(language="en", theme="dark")
    assert (page.send().reply["theme"], page.texts("verdict")) == ("dark", ["LEGAL"])


def test_a_long_list_is_drawn_a_page_at_a_time(app):
    store_list(GREEN + '[[units]]\nunit = "jeep"\n' * 400)
    page = Page(app, "#/list/green.toml")
    shown = len(page.texts("is-unit"))
    assert shown < 200 < len(page.tap("Show more").texts("is-unit"))
