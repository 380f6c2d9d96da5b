"""Runs the command as a real process, with consoles, pipes and signals that make trouble."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import click
import pytest

from listbuilder.cli import listbuilder

COMMAND = [sys.executable, "-m", "listbuilder"]
LIST = 'catalog = "army-men-combat"\nplayer = "Őrs Ян"\nlimit = 150\nunits = [{ unit = "jeep", count = 2 }]'
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes, signals and devices")
needs_full_device = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")


@pytest.fixture(autouse=True)
def a_list():
    Path("list.toml").write_text(LIST, "utf-8")
    Path("short.toml").write_text(LIST.replace("count = 2", "count = 1"), "utf-8")


def start(*arguments, stdout=subprocess.PIPE, **environment):
    return subprocess.run([*COMMAND, *arguments], stdout=stdout, stderr=subprocess.PIPE, env=os.environ | environment)


@pytest.mark.parametrize("encoding", ["cp437", "cp1252"])
def test_a_console_that_is_not_utf8(encoding):
    result = start("check", "list.toml", PYTHONIOENCODING=encoding)
    assert (result.returncode, result.stderr) == (1, b"")
    assert b"Ors ??" in result.stdout
    result = start("check", "list.toml", "--format", "json", PYTHONIOENCODING=encoding)
    assert json.loads(result.stdout)["lists"][0]["player"] == "Őrs Ян"


# Each of these prints something, and would end with 0 or 1.
CALLS = [
    "--help",
    "--version",
    "check list.toml",
    "check list.toml --format json",
    "check list.toml --format csv",
    "export list.toml -o out.txt",
    "cards mud-and-blood -o cards.html",
    "fix list.toml",
    "complete short.toml",
    "event new cup.toml --catalog army-men-combat --limit 150",
    "catalog list",
    "explain",
]


def redirected(call, redirection):
    """Runs the command through a shell, with Python's usual buffering of the output."""
    shell = ["sh", "-c", f'"$@" {redirection}', "sh", *COMMAND, *call.split()]
    return subprocess.run(shell, capture_output=True, env=os.environ | {"PYTHONUNBUFFERED": ""})


@posix_only
@pytest.mark.parametrize("call", CALLS)
def test_a_closed_pipe(call):
    reader, writer = os.pipe()
    os.close(reader)
    result = start(*call.split(), stdout=writer)
    os.close(writer)
    assert (result.returncode, result.stderr) == (2, b"")


@posix_only
@pytest.mark.parametrize("call", [*CALLS, "edit"])
def test_a_closed_output(call):
    result = redirected(call, ">&-")
    assert (result.returncode, result.stderr) == (2, b"")


@needs_full_device
@pytest.mark.parametrize("call", CALLS)
def test_a_full_output(call):
    result = redirected(call, ">/dev/full")
    message = b"error[cannot-write]: the output cannot be written: there is no space left on the disk"
    assert (result.returncode, result.stderr.strip()) == (2, message)


@needs_full_device
@pytest.mark.parametrize(
    ("call", "redirection"),
    [("chek", ""), ("fix missing.toml", ""), ("cards no-such-game", ""), ("check list.toml", ">/dev/full")],
)
def test_a_full_standard_error(call, redirection):
    result = redirected(call, f"{redirection} 2>/dev/full")
    assert (result.returncode, result.stdout) == (2, b"")


@posix_only
def test_a_closed_standard_error_leaves_the_result_alone():
    assert redirected("check list.toml", "2>&-").returncode == 1
    assert redirected("export list.toml -o out.txt", "2>&-").returncode == 0


@posix_only
def test_ctrl_c():
    def listen():  # A shell starts its background jobs with this signal ignored.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "check", "-"], preexec_fn=listen, **pipes) as process:
        # More than a pipe holds, so the write returns only once the command is reading.
        process.stdin.write(b"\n" * 300_000)
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        process.stdin.close()  # A signal between two reads is handled only once the next returns.
        assert (process.wait(30), process.stderr.read().strip()) == (130, b"")


def test_checking_a_list_loads_nothing_heavy():
    imports = start("check", "short.toml", PYTHONPROFILEIMPORTTIME="1").stderr.decode()
    loaded = {line.split("|")[-1].strip().split(".")[0] for line in imports.splitlines()}
    assert "pydantic" in loaded
    assert loaded.isdisjoint({"textual", "rich", "weasyprint", "jinja2", "pypdf", "rapidfuzz", "python_calamine"})


def commands(command=listbuilder, words=()):
    yield words
    if isinstance(command, click.Group):
        for name in command.list_commands(None):
            yield from commands(command.get_command(None, name), (*words, name))


@pytest.mark.parametrize("words", list(commands()), ids=" ".join)
def test_every_command_has_help_with_an_example(run, words):
    result = run(*words, "--help")
    assert result.status == 0
    assert f"listbuilder {' '.join(words)}" in result.out.split("Example")[1]


def test_version_and_completion(run):
    assert run("--version").out.startswith("listbuilder, version ")
    result = start(_LISTBUILDER_COMPLETE="bash_complete", COMP_WORDS="listbuilder ex", COMP_CWORD="1")
    assert result.stdout.decode().split() == ["plain,export", "plain,explain"]


def test_a_wrong_call_is_told_on_standard_error(run):
    result = run("chek")
    assert (result.status, result.out) == (2, "")
    assert "check" in result.err
