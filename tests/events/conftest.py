import pytest


@pytest.fixture
def check(run):
    return lambda *arguments: run("check", "--format", "json", *arguments)
