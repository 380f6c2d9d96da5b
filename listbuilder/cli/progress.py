"""Shows on standard error how far a long job has come."""

import sys

import click

from listbuilder.cli.terminal import in_words
from listbuilder.messages import Wording


class ProgressLine:
    """Counts up on one line of a terminal, or writes a line for each stage into a log. Use it in a `with` block.

    A stage that is known to have fewer than `least_steps` is over too soon to be worth showing.
    """

    def __init__(self, least_steps: int = 0, language: str | None = None) -> None:
        self._least_steps = least_steps
        self._language = language
        self._stage: str | None = None
        self._is_terminal = sys.stderr.isatty()

    def __call__(self, stage: Wording, done: int, total: int | None) -> None:
        """Shows that `done` steps of a stage are done. `total` is None if it is not known."""
        if total is not None and total < self._least_steps:
            return
        name = in_words(stage, self._language)
        if name != self._stage:
            self._end_line()
            self._stage = name
            click.echo(f"{name}…", err=True, nl=not self._is_terminal)
        if self._is_terminal:
            click.echo(f"\r{name}… {done}" + (f"/{total}" if total else ""), err=True, nl=False)

    def __enter__(self) -> "ProgressLine":
        return self

    def __exit__(self, *_: object) -> None:
        self._end_line()

    def _end_line(self) -> None:
        if self._stage and self._is_terminal:
            click.echo(err=True)
