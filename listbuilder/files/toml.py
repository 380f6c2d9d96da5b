"""Parsing TOML, with errors that a hobbyist can act on."""

import re
from typing import Any

import tomli

from listbuilder import limits
from listbuilder.files.decoding import decode
from listbuilder.files.positions import find_spans, plain_key
from listbuilder.problems import FileError, Place, Problem, Source, Span, file_error

FORMAT = 1

_USUAL_SLIPS = (
    (r"^\s*```", "delete the ``` lines that came with the pasted text"),
    (r"[“”„‘’«»]", 'a word processor has curled the quotes; type straight ones (")'),
    (r"[\u00a0\u2000-\u200b\u202f\u3000\ufeff]", "the line has an invisible or non-breaking space; type it again"),
    (r"^\s*\[+[^]\"']*(\w +\w|[^ -~])", "a heading takes only a-z, digits and hyphens; put other letters in the name"),
    (r'"[^"]*\\', "in a path, write / for \\"),
    (r"=\s*(True|False|TRUE|FALSE)\b", "write true and false in lower case"),
    (r"=\s*\d+[, ]\d", "write a number with no separators, and with a point before its decimals"),
    (r"=\s*[^\W\d]", 'put text in quotes, as in name = "Green Company"'),
    (r'^[^"]*("[^"]*"[^"]*)*"[^"]*$', "a closing quote is missing"),
    (r"^\s*[\w-]+\s*:", "write = between a key and its value"),
)


def parse_toml(content: bytes, name: str) -> tuple[dict[str, Any], Source]:
    """The data of a list, a catalog or an event, and its source for pointing at lines."""
    text = decode(content, name)
    require_short_lines(text, name)
    try:
        data = tomli.loads(text, parse_float=_read_float)
    except tomli.TOMLDecodeError as error:
        raise _syntax_error(error, text, name) from None
    except RecursionError:
        raise too_deep(name) from None
    except ValueError:
        raise file_error("too-large", name, f"a number is above the limit of {limits.NUMBER:,}") from None
    source = Source(name, text, find_spans)
    _require_known_format(data, source)
    most = 2 * limits.NESTING + 4  # A level of options is an array and a table.
    if sum(map(text.count, "[{.")) >= most // 2 and _is_deeper(data, most):
        raise too_deep(name)
    return data, source


def _read_float(written: str) -> float | str:
    """`1.000` may mean a thousand. Left as text, it is refused wherever a number is wanted, with its line."""
    return written if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{2}0", written) else float(written)


def require_short_lines(text: str, name: str) -> None:
    if len(text) > limits.LINE_CHARACTERS:
        for number, line in enumerate(text.split("\n"), 1):
            if len(line) > limits.LINE_CHARACTERS:
                message = f"line {number} is longer than the limit of {limits.LINE_CHARACTERS:,} characters"
                raise file_error("too-large", name, message)


def too_deep(name: str) -> FileError:
    return file_error("too-large", name, f"the file nests deeper than the limit of {limits.NESTING} levels")


def _is_deeper(data: dict[str, Any], most: int) -> bool:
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
    for key, value in data.items():
        if plain_key(key) == "format" and re.fullmatch("[0-9]{1,15}", str(value).strip()) and int(value) > FORMAT:
            message = f"this file was made by a newer version of listbuilder (format {value}; this one reads {FORMAT})"
            places = (Place((key,)),)
            raise FileError(Problem("newer-format", message, advice="update listbuilder", places=places, source=source))


def _syntax_error(error: tomli.TOMLDecodeError, text: str, name: str) -> FileError:
    lines = text.rstrip("\n").split("\n")
    number = min(error.lineno, len(lines))
    line = lines[number - 1]
    column = error.colno - 1 if number == error.lineno else len(line)
    advice = next(
        (advice for pattern, advice in _USUAL_SLIPS if re.search(pattern, line[:500])),
        "look on this line and the one above for a missing comma, quote or bracket, or a key that is given twice",
    )
    if re.search("twice|overwrite|redefine|mutate", error.msg):
        advice = "this heading or key is already in the file; join the two, or remove one"
    source = Source(name, text, lambda _: {("syntax",): Span(number, column, column + 1)})
    message = f"this is not valid TOML: {error.msg[:1].lower()}{error.msg[1:200]}"
    return FileError(Problem("bad-syntax", message, advice=advice, places=(Place(("syntax",)),), source=source))
