"""What is wrong with a list, a catalog or an event, and where in its file."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from listbuilder.messages import Wording, local
from listbuilder.numbers import Number, plain_number

Severity = Literal["error", "warning"]

Address = tuple[str | int, ...]
"""The keys that lead to a value, such as `("units", 0, "options", 1)`. Lists of every format use the TOML keys."""


class Span(NamedTuple):
    """A stretch of one line of a file. Lines count from 1 and columns from 0, and `end` is exclusive."""

    line: int
    start: int
    end: int


class Place(NamedTuple):
    """A value that a problem points at. The label stands beside it, and gives its share of a total."""

    address: Address
    label: Wording = ""


class Source:
    """A file's name and text. Positions in the text are found only when there is a problem to show."""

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
        """Returns where a value stands. If the file leaves the value out, the nearest table around it is taken."""
        for length in range(len(address), 0, -1):
            if span := self._spans.get(address[:length]):
                return span
        return None


@dataclass(frozen=True, slots=True)
class Problem:
    """An error or a warning. It holds its sentences as data, and `message`, `help` and `reason` give them in words."""

    code: str
    wording: Wording  # This says what is wrong.
    severity: Severity = "error"
    advice: Wording | None = None  # This says what to do about it.
    actual: Number | None = None
    allowed: Number | None = None
    rationale: Wording | None = None  # This is the game's rule, in the catalog's words.
    subject: str | None = None  # This is the id of the definition concerned.
    places: tuple[Place, ...] = ()
    source: Source | None = field(default=None, compare=False, repr=False)
    language: str | None = field(default=None, compare=False, repr=False)  # None stands for English.

    @property
    def message(self) -> str:
        return local(self.wording, self.language)

    @property
    def help(self) -> str | None:
        return local(self.advice, self.language) if self.advice else None

    @property
    def reason(self) -> str | None:
        return local(self.rationale, self.language) if self.rationale else None

    @property
    def line(self) -> int | None:
        span = self.source.locate(self.places[0].address) if self.source and self.places else None
        return span.line if span else None

    def in_language(self, language: str | None) -> "Problem":
        """Returns the same problem with its `message`, `help` and `reason` in another language."""
        return self if language == self.language else replace(self, language=language)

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
    """A file could not be read or written, so there is no report to hold the `problems`."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def file_error(code: str, file_name: str, wording: Wording, advice: Wording | None = None) -> FileError:
    """Makes the error for a fault of a file as a whole, which points at no line."""
    return FileError(Problem(code, wording, advice=advice, source=Source(file_name)))
