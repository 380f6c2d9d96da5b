"""Keeps a command's output from replacing somebody's work.

Only a printout of ours is replaced without asking. A PDF carries its lists, so it must not be their only copy.
"""

import contextlib
import itertools
import os
import re
from collections.abc import Collection, Iterable
from pathlib import Path

from listbuilder import limits
from listbuilder.files.reading import read_bytes
from listbuilder.intake.kinds import is_our_html
from listbuilder.messages import Message
from listbuilder.problems import FileError, file_error
from listbuilder.roster import Roster

# Chat programs would show a hidden mark, so our Markdown is known by the dots between the facts under its title.
_OUR_MARKDOWN = re.compile(r"# .*\n\n(.+\n\n){0,3}.* · ")
_OPENING_BYTES = 2_000


def require_replaceable(
    target: Path, inputs: Iterable[Path], force: bool = False, rosters: Collection[Roster] = ()
) -> None:
    """Raises `FileError` if writing `target` would lose work. `rosters` are the lists that the new file will carry."""
    if force or not os.path.exists(target):
        return
    inputs = list(inputs)
    require_no_input(target, inputs)
    # While a list's own file is still there, its PDF is not the only copy.
    beside = (file for folder in {path.parent for path in inputs} for file in _files_in(folder))
    if not _may_replace(target, itertools.chain(inputs, beside), rosters):
        if target.suffix.lower() == ".pdf":
            raise _refusal(target, Message("this PDF may be the only copy of another list"))
        raise _refusal(target, Message("this file exists already"))


def require_no_input(target: Path, inputs: Iterable[Path]) -> None:
    """Raises `FileError` if `target` is one of the files that the command reads."""
    for source in inputs:
        with contextlib.suppress(OSError):
            if target.samefile(source):
                raise _refusal(target, Message("this file is also an input"))


def free_path(wanted: Path, inputs: Collection[Path] = (), rosters: Collection[Roster] = ()) -> Path:
    """Returns `wanted`, or `NAME-2` and so on if writing there would lose work. Use it for a name that nobody typed."""
    numbered = (wanted.with_stem(f"{wanted.stem}-{number}") for number in itertools.count(2))
    return next(
        path
        for path in itertools.chain([wanted], numbered)
        if not os.path.lexists(path) or _may_replace(path, inputs, rosters)
    )


def _may_replace(path: Path, list_files: Iterable[Path], rosters: Collection[Roster]) -> bool:
    """Says whether a file is empty, or is a printout of ours whose lists also exist elsewhere."""
    try:
        content = read_bytes(path, limits.CONTAINER_BYTES)
    except FileError:
        return False
    if not content:
        return True
    suffix = path.suffix.lower()
    if suffix == ".pdf":
        from listbuilder.intake.pdf import is_printout_of  # Few commands ever get here.

        return is_printout_of(content, list_files, rosters)
    if suffix == ".md":
        return bool(_OUR_MARKDOWN.match(content[:_OPENING_BYTES].decode(errors="replace")))
    return suffix == ".html" and is_our_html(content)


def _files_in(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except OSError:
        return []


def _refusal(target: Path, message: Message) -> FileError:
    return file_error("would-replace", str(target), message, Message("choose another name, or add --force"))
