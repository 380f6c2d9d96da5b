"""What is wrong with a list, a catalog or an event, and where in its file."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from listbuilder.numbers import Number, plain_number

Severity = Literal["error", "warning"]

Address = tuple[str | int, ...]
"""The keys that lead to a value, such as `("units", 0, "options", 1)`. Lists of every format use the TOML keys."""


class Span(NamedTuple):
    line: int  # From 1.
    start: int  # Columns from 0; `end` is exclusive.
    end: int


class Place(NamedTuple):
    address: Address
    label: str = ""


class Source:
    """A file's text. Positions in it are found only when there is a problem to show."""

    def __init__(self, name: str, text: str = "", find_spans: Callable[[str], Mapping[Address, Span]] | None = None):
        self.name = name
        self.text = text
        self._find_spans = find_spans

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def _spans(self) -> Mapping[Address, Span]:
        return self._find_spans(self.text) if self._find_spans else {}

    def locate(self, address: Address) -> Span | None:
        """Where the value stands; or, if the file leaves it out, the nearest thing that would hold it."""
        for length in range(len(address), 0, -1):
            if span := self._spans.get(address[:length]):
                return span
        return None


@dataclass(frozen=True, slots=True)
class Problem:
    code: str
    message: str
    severity: Severity = "error"
    help: str | None = None
    actual: Number | None = None
    allowed: Number | None = None
    reason: str | None = None  # The game's rule, in the catalog's words.
    subject: str | None = None  # The id of the definition concerned.
    places: tuple[Place, ...] = ()
    source: Source | None = field(default=None, compare=False, repr=False)

    @property
    def line(self) -> int | None:
        span = self.source.locate(self.places[0].address) if self.source and self.places else None
        return span.line if span else None

    def to_json(self) -> dict[str, Any]:
        return {
            "code": self.code,
            "severity": self.severity,
            "message": self.message,
            "file": self.source.name if self.source else None,
            "line": self.line,
            "path": list(self.places[0].address) if self.places else None,
            "actual": None if self.actual is None else plain_number(self.actual),
            "allowed": None if self.allowed is None else plain_number(self.allowed),
            "subject": self.subject,
            "reason": self.reason,
            "help": self.help,
        }

    def __str__(self) -> str:
        where = ":".join(str(part) for part in (self.source and self.source.name, self.line) if part)
        return f"{where}: {self.message}" if where else self.message


def has_errors(problems: Iterable[Problem]) -> bool:
    return any(problem.severity == "error" for problem in problems)


class FileError(Exception):
    """A file could not be read or written, so there is no result to hold the `problems`."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def file_error(code: str, name: str, message: str, help: str | None = None) -> FileError:
    """An error in a file as a whole."""
    return FileError(Problem(code, message, help=help, source=Source(name)))
