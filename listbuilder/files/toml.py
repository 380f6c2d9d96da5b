"""Parses TOML, with errors that a hobbyist can act on."""

import re
from typing import Any

import tomli

from listbuilder import limits
from listbuilder.files.decoding import decode
from listbuilder.files.positions import find_spans, plain_key
from listbuilder.messages import Message
from listbuilder.problems import FileError, Place, Problem, Source, Span, file_error

FORMAT = 1  # This is the newest version of the file formats, which files give under the key `format`.

# Each pattern matches a line that is not valid TOML for a usual reason, and the advice says how to mend it.
_USUAL_SLIPS = (
    (r"^\s*```", Message("delete the ``` lines that came with the pasted text")),
    (r"[“”„‘’«»]", Message('a word processor has curled the quotes; type straight ones (")')),
    (
        r"[\u00a0\u2000-\u200b\u202f\u3000\ufeff]",
        Message("the line has an invisible or non-breaking space; type it again"),
    ),
    (
        r"^\s*\[+[^]\"']*(\w +\w|[^ -~])",
        Message("a heading takes only a-z, digits and hyphens; put other letters in the name"),
    ),
    (r'"[^"]*\\', Message("in a path, write / for \\")),
    (r"=\s*(True|False|TRUE|FALSE)\b", Message("write true and false in lower case")),
    (r"(?i)=\s*(yes|no)\s*(#|$)", Message("for yes or no, write true or false")),
    (r"=\s*\d+[, ]\d", Message("write a number with no separators, and with a point before its decimals")),
    (r"=\s*[^\W\d]", Message('put text in quotes, as in name = "Green Company"')),
    (r'^[^"]*("[^"]*"[^"]*)*"[^"]*$', Message("a closing quote is missing")),
    (r"^\s*[\w-]+\s*:", Message("write = between a key and its value")),
)


def parse_toml(content: bytes | str, name: str) -> tuple[dict[str, Any], Source]:
    """Returns the data of a list, a catalog or an event, and a `Source` that finds the line of each value."""
    text = decode(content, name) if isinstance(content, bytes) else content
    require_short_lines(text, name)
    try:
        data = tomli.loads(text, parse_float=_read_float)
    except tomli.TOMLDecodeError as error:
        raise _syntax_error(error, text, name) from None
    except RecursionError:
        raise too_deep(name) from None
    except ValueError:  # Python refuses to read a number of thousands of digits.
        message = Message("a number is above the limit of {limit:,}", limit=limits.NUMBER)
        raise file_error("too-large", name, message) from None
    source = Source(name, text, find_spans)
    _require_known_format(data, source)
    most = 2 * limits.NESTING + 4  # A level of options is an array and a table.
    # Counting brackets and dots is quick, and rules out deep nesting in most files.
    if sum(map(text.count, "[{.")) >= most // 2 and _is_deeper(data, most):
        raise too_deep(name)
    return data, source


def _read_float(written: str) -> float | str:
    """Leaves `1.000` as text, since it may mean a thousand. It is then refused wherever a number is wanted."""
    return written if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{2}0", written) else float(written)


def require_short_lines(text: str, name: str) -> None:
    """Raises `FileError` if a line of the text is longer than the limit."""
    if len(text) > limits.LINE_CHARACTERS:
        for number, line in enumerate(text.split("\n"), 1):
            if len(line) > limits.LINE_CHARACTERS:
                message = Message(
                    "line {line} is longer than the limit of {limit:,} characters",
                    line=number,
                    limit=limits.LINE_CHARACTERS,
                )
                raise file_error("too-large", name, message)


def too_deep(name: str) -> FileError:
    """Makes the error for a file whose options or tables are nested too deeply."""
    message = Message("the file nests deeper than the limit of {limit} levels", limit=limits.NESTING)
    return file_error("too-large", name, message)


def _is_deeper(data: dict[str, Any], most: int) -> bool:
    """Tells whether tables and arrays are nested more than `most` levels deep."""
    level: list[Any] = [data]
    for _ in range(most):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if type(outer) is dict else outer)
            if type(inner) in (dict, list)
        ]
        if not level:
            return False
    return True


def _require_known_format(data: dict[str, Any], source: Source) -> None:
    """Raises `FileError` if the file states a newer `format` than this version reads."""
    for key, value in data.items():
        if plain_key(key) == "format" and re.fullmatch("[0-9]{1,15}", str(value).strip()) and int(value) > FORMAT:
            message = Message(
                "this file was made by a newer version of listbuilder (format {found}; this one reads {known})",
                found=int(value),
                known=FORMAT,
            )
            advice = Message("update listbuilder")
            raise FileError(Problem("newer-format", message, advice=advice, places=(Place((key,)),), source=source))


def _syntax_error(error: tomli.TOMLDecodeError, text: str, name: str) -> FileError:
    """Points at where the parser stopped, and advises on the likely slip. The parser's own words are English only."""
    lines = text.rstrip("\n").split("\n")
    number = min(error.lineno, len(lines))
    line = lines[number - 1]
    column = error.colno - 1 if number == error.lineno else len(line)
    source = Source(name, text, lambda _: {("syntax",): Span(number, column, column + 1)})
    advice = _advise_on_syntax(line, "\n".join(lines[: number - 1]))
    message = Message("this is not valid TOML")
    return FileError(Problem("bad-syntax", message, advice=advice, places=(Place(("syntax",)),), source=source))


def _advise_on_syntax(line: str, text_above: str) -> Message:
    # A line that is valid by itself can only clash with what stands above it.
    if _is_toml(line) and _is_toml(text_above):
        return Message("this heading or key is already in the file; join the two, or remove one")
    for pattern, advice in _USUAL_SLIPS:
        if re.search(pattern, line[:500]):
            return advice
    return Message(
        "look on this line and the one above for a missing comma, quote or bracket, or a key that is given twice"
    )


def _is_toml(text: str) -> bool:
    try:
        tomli.loads(text)
    except (ValueError, RecursionError):
        return False
    return True
