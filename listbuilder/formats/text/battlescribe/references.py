"""Compares the lines of a header that name parts of the army again, such as `Warlord: Captain`, with the army."""

import re
from collections.abc import Sequence

from listbuilder.formats.text.battlescribe.placing import Part
from listbuilder.formats.text.scanning.lines import Line
from listbuilder.names import fold

_PARTS = re.compile(r"(?P<name>.*?)(?: \(on (?P<holder>.*)\))?")


def check_references(references: Sequence[tuple[Line, str]], units: Sequence[Part]) -> None:
    """Leaves a line unread unless one unit has all that it names, so that nothing can be had by a header alone."""
    names = [{fold(one.item.name) for one in unit.walk() if one.item} for unit in units] if references else []
    for line, text in references:
        found = _PARTS.fullmatch(text.strip(" —–-"))
        wanted = {fold(name) for name in found.groups() if name} if found else set()
        if wanted and not any(wanted <= own for own in names):
            line.kind = "unread"
