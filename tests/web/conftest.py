import logging

import pytest

from tests.web.page import Page, new_app, store_list


@pytest.fixture(autouse=True)
def no_faults(caplog):
    """The app shows a fault of its own to the player and goes on, which must not let a test pass."""
    yield
    assert [record.exc_text for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []


@pytest.fixture
def app():
    return new_app()


@pytest.fixture
def green(app):
    """The editor on a phone, with a small legal list."""
    store_list()
    return Page(app, "#/list/green.toml")
