"""Showing how far a long job has come, on standard error."""

import sys

import click


class ProgressLine:
    """On a terminal, a line that counts up; in a log, a line for each stage. Use it in a `with` block."""

    def __init__(self, least_steps: int = 0) -> None:
        self._least_steps = least_steps  # A stage that is known to have fewer is over too soon to be shown.
        self._stage: str | None = None
        self._is_live = sys.stderr.isatty()

    def __call__(self, stage: str, done: int, total: int | None) -> None:
        if total is not None and total < self._least_steps:
            return
        if stage != self._stage:
            self._end_line()
            self._stage = stage
            click.echo(f"{stage}…", err=True, nl=not self._is_live)
        if self._is_live:
            click.echo(f"\r{stage}… {done}" + (f" of {total}" if total else ""), err=True, nl=False)

    def __enter__(self) -> "ProgressLine":
        return self

    def __exit__(self, *_: object) -> None:
        self._end_line()

    def _end_line(self) -> None:
        if self._stage and self._is_live:
            click.echo(err=True)
