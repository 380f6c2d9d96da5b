"""Follows docs/catalog-tutorial.md from top to bottom, as a reader would."""

import re
import shlex
from pathlib import Path

from tests.support import ROOT

BLOCKS = re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/catalog-tutorial.md").read_text("utf-8"), re.DOTALL)


def test_every_example_does_what_the_page_shows(run):
    assert {kind for kind, _ in BLOCKS} == {"toml", "diff", "console"}
    for kind, block in BLOCKS:
        if kind == "console":
            for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
                printed = execute(command, run).replace("\\", "/")
                assert re.fullmatch(pattern_of(shown), printed, re.DOTALL), f"$ {command}\n{printed}"
        else:
            heading, *lines = block.splitlines(keepends=True)
            path = Path(heading.removeprefix("# ").strip())
            path.parent.mkdir(exist_ok=True)
            path.write_text("".join(lines) if kind == "toml" else patched(path.read_text("utf-8"), lines), "utf-8")


def pattern_of(shown):
    """An ellipsis stands for anything."""
    return ".*".join(map(re.escape, re.split("^…\n|…", shown, flags=re.MULTILINE)))


def patched(text, lines):
    before, after = ("".join(line[1:] for line in lines if line[0] in marks) for marks in (" -", " +"))
    assert text.count(before) == 1, before
    return text.replace(before, after)


def execute(command, run):
    program, *words = shlex.split(command)
    assert program == "listbuilder"
    result = run(*words)
    return result.out + result.err
