"""The `listbuilder` command. Each subcommand is a module, imported only when it is called."""

import importlib
import os
import sys

import click

from listbuilder.cli.terminal import prepare_streams, print_problems
from listbuilder.files.decoding import clean_line
from listbuilder.files.reading import cause
from listbuilder.messages import suggest
from listbuilder.problems import FileError

_COMMANDS = ("edit", "check", "export", "cards", "fix", "complete", "event", "catalog", "explain")


class _Commands(click.Group):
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
        if args[0] not in _COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            is_file = os.path.exists(args[0])
            advice = (
                f'say what to do with it, as in "listbuilder edit {args[0]}"'
                if is_file
                else suggest(args[0], _COMMANDS)
            )
            ctx.fail(clean_line(f'"{args[0]}" is not a command; {advice}'))
        return super().resolve_command(ctx, args)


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
    prepare_streams()
    try:
        status = _run(arguments)
        sys.stdout.flush()
    except click.Abort:  # How click passes on ctrl+c.
        raise KeyboardInterrupt from None
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            print(f"error: {error.filename or 'the output'}: {cause(error)}", file=sys.stderr)
        # Python flushes once more on its way out, and would print this error as a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        status = 2
    sys.exit(status)


def _run(arguments: list[str] | None) -> int:
    try:
        return listbuilder.main(arguments, prog_name="listbuilder", standalone_mode=False) or 0
    except click.ClickException as error:
        error.show()
    except FileError as error:
        print_problems(error.problems, to_errors=True)
    except SystemExit as stop:
        # click ends with 1 on a closed pipe, which a script would take for "illegal".
        if stop.code != 1:
            raise
    return 2
