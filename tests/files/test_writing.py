import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from listbuilder import FileError
from listbuilder.files.writing import safe_stem, unused_name, write_atomically


@pytest.mark.parametrize(
    ("fault", "raised", "mention"),
    [
        (OSError(errno.ENOSPC, "full"), FileError, "no space left"),
        (KeyboardInterrupt("stop"), KeyboardInterrupt, "stop"),
    ],
)
def test_a_failed_write_keeps_the_old_file_and_leaves_no_litter(monkeypatch, fault, raised, mention):
    def fail(_):
        raise fault

    Path("list.toml").write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised, match=mention):
        write_atomically(Path("list.toml"), "new")
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("list.toml", "old")]


def test_a_kill_during_a_write_keeps_the_old_file():
    Path("list.toml").write_text("old")
    script = """
import os, pathlib
from listbuilder.files.writing import write_atomically
os.fsync = lambda _: os._exit(9)
write_atomically(pathlib.Path("list.toml"), "new")
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    assert Path("list.toml").read_text() == "old"


def test_a_read_only_file_is_not_replaced(monkeypatch):
    Path("list.toml").write_text("old")
    monkeypatch.setattr(os, "access", lambda *_: False)  # To root, every file is writable.
    with pytest.raises(FileError, match="read-only"):
        write_atomically(Path("list.toml"), "new")


@pytest.mark.skipif(os.name == "nt", reason="Windows has neither modes nor links for ordinary users")
def test_a_link_and_its_mode_are_kept():
    Path("real").touch(0o600)
    Path("link").symlink_to("real")
    write_atomically(Path("link"), "new")
    assert (Path("real").read_text(), Path("real").stat().st_mode & 0o777) == ("new", 0o600)


@pytest.mark.parametrize(
    ("text", "stem"),
    [
        ("../../x", "x"),
        ("a:b?c. ", "a-b-c"),
        ("NUL", "_NUL"),
        ("com1.x", "_com1.x"),
        ("..", "list"),
        ("Ő" * 99, "Ő" * 60),
    ],
)
def test_safe_stem(text, stem):
    assert safe_stem(text) == stem


def test_generated_names_never_collide():
    assert unused_name("Ann", ".txt", ["ann.txt", "ANN-2.txt"]) == "Ann-3.txt"
