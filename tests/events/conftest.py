import pytest


@pytest.fixture
def check(run):
    return lambda *arguments: run("check", "--format", "json", *arguments)


@pytest.fixture
def judge(check):
    """Checks the folder `in` under `event.toml`."""
    return lambda *more: check("--event", "event.toml", "in", *more)


@pytest.fixture
def papers(run):
    """Writes the papers of the folder `in` to `out`."""
    return lambda *more: run("event", "report", "event.toml", "in", "-o", "out", *more)
