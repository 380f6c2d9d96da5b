"""Runs the `listbuilder` command. Each subcommand is a module, which is imported only when it is called."""

import contextlib
import importlib
import io
import os
import sys
from typing import Any

import click

from listbuilder.cli.terminal import FORMAT_KEY, prepare_streams, print_json, print_problems, requested_language
from listbuilder.files.decoding import clean_line
from listbuilder.files.reading import cause
from listbuilder.messages import Message, suggest
from listbuilder.problems import FileError, Problem, Source

_COMMANDS = (
    "edit",
    "web",
    "site",
    "check",
    "export",
    "share",
    "cards",
    "fix",
    "complete",
    "odds",
    "event",
    "catalog",
    "explain",
)
_FAILED = 2  # The exit codes 0 and 1 are verdicts.


class _Commands(click.Group):
    """Finds the subcommands, and reports an error that ends one."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"listbuilder.cli.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """Adds advice to the refusal of a word that is no command, as it is often a file's name or a typo."""
        word = args[0]
        if word not in _COMMANDS and not word.startswith("-") and not ctx.resilient_parsing:
            is_file = os.path.exists(word)
            advice = f'say what to do with it, as in "listbuilder edit {word}"' if is_file else suggest(word, _COMMANDS)
            ctx.fail(clean_line(f'"{word}" is not a command; {advice}'))
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        """Runs the subcommand. Errors are caught here because its `--lang` and `--format` are still known."""
        try:
            return super().invoke(ctx)
        except FileError as error:
            problems = [problem.in_language(requested_language() or problem.language) for problem in error.problems]
            print_problems(problems, to_errors=True)
            if ctx.meta.get(FORMAT_KEY) == "json":
                print_json(problems=[problem.to_json() for problem in problems])
        except OSError as error:
            _report_system_error(error)
        return _FAILED


@click.group(cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="listbuilder")
@click.pass_context
def listbuilder(context: click.Context) -> None:
    """Build, check and print army lists for tabletop wargames. With no command, it opens the editor.

    \b
    Example:
      listbuilder check green.toml
    """
    if context.invoked_subcommand is None:
        context.invoke(importlib.import_module("listbuilder.cli.edit").command)


def main(arguments: list[str] | None = None) -> None:
    """Runs the command and exits. If its output cannot be written, the exit code is 2 whatever the verdict was."""
    # Python gives None for a stream that was closed before the program started.
    if sys.stdout is None:
        sys.exit(_FAILED)
    if sys.stderr is None:
        sys.stderr = io.StringIO()
    prepare_streams()
    try:
        status = _run(arguments)
    except click.Abort:  # click raises this for ctrl+c.
        raise KeyboardInterrupt from None
    except OSError as error:
        _report_system_error(error)
        status = _FAILED
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            # Python flushes again as it exits, and a failure there would turn the exit code into 120.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
            status = _FAILED
    sys.exit(status)


def _run(arguments: list[str] | None) -> int:
    """Returns the exit code of the command, or 2 if it was called wrongly."""
    try:
        return listbuilder.main(arguments, prog_name="listbuilder", standalone_mode=False) or 0
    except click.ClickException as error:
        error.show()
    except SystemExit as stop:
        # click exits with 1 when a pipe closes under `--help`, and a script would take that for "illegal".
        if stop.code != 1:
            raise
    return _FAILED


def _report_system_error(error: OSError) -> None:
    """Says what the system refused, if standard error still works. A reader that closed its pipe is told nothing."""
    if isinstance(error, BrokenPipeError):
        return
    if error.filename:
        problem = Problem("cannot-read", cause(error), source=Source(str(error.filename)))
    else:
        problem = Problem("cannot-write", Message("the output cannot be written: {cause}", cause=cause(error)))
    with contextlib.suppress(OSError):
        print_problems([problem], to_errors=True)
