"""Recognises the text of other builders. layouts.toml holds each one's labels and line shapes, and explains them."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import tomli

from listbuilder.formats.text.scanning.tokens import read_tokens
from listbuilder.formats.text.scanning.vocabulary import Vocabulary
from listbuilder.messages import Message

FILLER = "\u2060"
"""This invisible character takes the place of markup, so that the rest of the line keeps its columns."""

EXPORT_TEXT = Message("part of another builder's export")

_LONGEST_SHAPED_LINE = 500  # No export's label is longer, and this bounds the time that a shape can take.
_WHOLE_LINE_ROLES = ("remark", "choice", "reference", "join", "force", "heading")


class ExportLayout:
    """All the layouts that one text is in, taken together. With none, it changes nothing."""

    def __init__(self, names: tuple[str, ...]) -> None:
        tables = [_tables()[name] for name in names]
        self.names, self.is_export = names, bool(tables)
        self.counts_each = any(table.get("counts_each") for table in tables)
        self.lists_everything = any(table.get("lists_everything") for table in tables)
        self.usual_force = next((table["usual_force"] for table in tables if "usual_force" in table), "")
        self.gives_sizes = any(table.get("gives_sizes") for table in tables) and not self.lists_everything
        self.has_title = any(table.get("has_title") for table in tables)
        self.runs_on = any(table.get("runs_on") for table in tables)
        self.figures: dict[str, str] = {old: new for table in tables for old, new in table.get("figures", {}).items()}
        self._shapes = {
            role: [re.compile(shape, re.IGNORECASE) for table in tables for shape in table.get(role, ())]
            for role in ("markup", "caption", "foreign", "detail", "description", *_WHOLE_LINE_ROLES)
        }

    def without_markup(self, line: str, vocabulary: Vocabulary) -> str:
        """Returns the line with `FILLER` in place of its markup, and of stats and costs that the catalog lacks."""

        def unless_known(found: re.Match[str]) -> str:
            means = read_tokens(found["word"], vocabulary)[0].means
            return found[0] if means.stats or means.resources else FILLER * len(found[0])

        for shape in self._shapes["markup"]:
            line = shape.sub(lambda found: FILLER * len(found[0]), line)
        for shape in self._shapes["foreign"]:
            line = shape.sub(unless_known, line)
        return line

    def captions(self, text: str) -> Iterator[tuple[int, re.Match[str]]]:
        """Yields the words that markup shows, such as a spoiler's title, each with the number of its line."""
        for shape in self._shapes["caption"]:
            for number, line in enumerate(text.split("\n"), 1):
                yield from ((number, found) for found in shape.finditer(line))

    def role_of(self, text: str) -> tuple[str, str]:
        """Returns the role of the whole-line shape that a line has, and the free text within it. Both may be empty."""
        for role in _WHOLE_LINE_ROLES if len(text) <= _LONGEST_SHAPED_LINE else ():
            for shape in self._shapes[role]:
                if found := shape.fullmatch(text):
                    return role, found.groupdict().get("text") or ""
        return "", ""

    def is_description(self, text: str) -> bool:
        return any(shape.match(text) for shape in self._shapes["description"])

    def is_plain_heading(self, text: str) -> bool:
        """Says whether a line is one of the headings whose words the layout fixes."""
        found = (shape.fullmatch(text) for role in ("heading", "force") for shape in self._shapes[role])
        return len(text) <= _LONGEST_SHAPED_LINE and any(found) and "+" not in text

    def end_of_detail_label(self, line: str, start: int) -> int | None:
        """Returns the column after a label at `start` that makes the line a part of the unit above, if there is one."""
        return next((found.end() for shape in self._shapes["detail"] if (found := shape.match(line, start))), None)


def layout_of(text: str) -> ExportLayout:
    return _shared_layout(tuple(name for name, signs in _signs().items() if signs.search(text)))


_shared_layout = cache(ExportLayout)


@cache
def _tables() -> Mapping[str, Any]:
    return tomli.loads(Path(__file__).with_name("layouts.toml").read_text(encoding="utf-8"))


@cache
def _signs() -> Mapping[str, re.Pattern[str]]:
    """Compiles each layout's signs. Their ^ and $ allow for an indent, a bullet or a mail's quotation marks."""
    joined = {name: "|".join(table["signs"]) for name, table in _tables().items()}
    return {
        name: re.compile(signs.replace("^", r"^[ \t>+]{0,20}?").replace("$", r"[ \t]*$"), re.IGNORECASE | re.MULTILINE)
        for name, signs in joined.items()
    }
