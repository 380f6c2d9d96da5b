"""Keeping a command's output from replacing somebody's work."""

import contextlib
import os
from collections.abc import Iterable
from pathlib import Path

from listbuilder.problems import file_error

_PRINTOUTS = (".pdf", ".html", ".md")


def require_replaceable(target: Path, inputs: Iterable[Path], force: bool = False) -> None:
    """A printout may replace an earlier one. An input, or a file that may be a list, needs `force`."""
    if force or not os.path.exists(target):  # noqa: PTH110 (it never raises)
        return
    advice = "choose another name, or add --force"
    for source in inputs:
        with contextlib.suppress(OSError):
            if target.samefile(source):
                raise file_error("would-replace", str(target), "this file is also an input", advice)
    if target.suffix.lower() not in _PRINTOUTS:
        raise file_error("would-replace", str(target), "this file exists already", advice)
