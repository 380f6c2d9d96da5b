import json
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from listbuilder.cli import main

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def own_folders(tmp_path, tmp_path_factory, monkeypatch):
    """Each test runs in an empty folder, and never sees the user's own catalogs or lists."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LISTBUILDER_DATA", str(tmp_path_factory.mktemp("data")))
    monkeypatch.setenv("XDG_DOCUMENTS_DIR", str(tmp_path_factory.mktemp("documents")))


@pytest.fixture
def run(capsys):
    """Runs the command in this process: `run("check", "green.toml")`."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Result(stop.value.code, *capsys.readouterr())

    return run
