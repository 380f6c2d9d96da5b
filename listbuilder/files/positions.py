"""Where each value stands in a TOML file, which no fast parser tells."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import accumulate

import tomli

from listbuilder.problems import Address, Span

_TOKEN = re.compile(
    r'''[ \t]*+(?:\#[^\n]*+)?+(
    """(?:[^"\\]++|\\.|"(?!""))*+"{3,5}
    |'{3}(?:[^']++|'(?!''))*+'{3,5}
    |"(?:[^"\\\n]++|\\.)*+"
    |'[^'\n]*+'
    |[^\s\[\]{}=,.\#"']+
    |.)''',
    re.VERBOSE | re.DOTALL,
)

_Extent = tuple[int, int]  # Where a value starts in the text, and where it ends.


def find_spans(text: str) -> Mapping[Address, Span]:
    """The span of every table header and value in `text`, which must be valid TOML.

    A value is also found under its keys in lower case, and a string in an array also under its own text.
    """
    return _Spans(text)


@lru_cache(maxsize=4096)
def plain_key(key: str) -> str:
    """Keys may be typed in any letter case, and with `_` for `-`."""
    return key.strip().lower().replace("_", "-")


class _Spans(Mapping[Address, Span]):
    """A batch asks for one place in each of thousands of files, so all but the scan waits until it is needed."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.extents = _Scanner(text).scan()

    @cached_property
    def other_names(self) -> dict[Address, _Extent]:
        names = dict(self.extents)
        for address, (start, end) in self.extents.items():
            if isinstance(address[-1], int) and self.text[start] in "\"'":
                names.setdefault((*address[:-1], _unquoted(self.text[start:end])), (start, end))
        return {tuple(plain_key(key) if isinstance(key, str) else key for key in at): names[at] for at in names} | names

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))]

    def __getitem__(self, address: Address) -> Span:
        start, end = self.extents.get(address) or self.other_names[address]
        line = bisect_right(self.line_starts, start)
        line_start = self.line_starts[line - 1]
        return Span(line, start - line_start, min(end, self.line_starts[line] - 1) - line_start)

    def __iter__(self) -> Iterator[Address]:
        return iter(self.extents)

    def __len__(self) -> int:
        return len(self.extents)


class _Scanner:
    def __init__(self, text: str) -> None:
        self.matches = list(_TOKEN.finditer(text + "\n"))
        self.tokens: list[str] = [match[1] for match in self.matches]
        self.index = 0
        self.extents: dict[Address, _Extent] = {}
        self.array_lengths: dict[Address, int] = {}

    def scan(self) -> dict[Address, _Extent]:
        table: Address = ()
        while self.index < len(self.tokens):
            token = self.tokens[self.index]
            if token == "\n":
                self.index += 1
            elif token == "[":
                table = self.header()
            else:
                self.pair(table)
        return self.extents

    def header(self) -> Address:
        first = self.index
        is_array = self.tokens[first + 1] == "["
        self.index += 1 + is_array
        *outer, last = self.keys()
        address: Address = ()
        for key in outer:
            address = (*address, key)
            if address in self.array_lengths:
                address = (*address, self.array_lengths[address] - 1)
        address = (*address, last)
        if is_array:
            length = self.array_lengths.get(address, 0)
            self.array_lengths[address] = length + 1
            address = (*address, length)
        self.index += is_array
        self.record(address, first)
        return address

    def keys(self) -> list[str]:
        """Also takes the `=` or `]` that ends them."""
        keys = []
        while True:
            keys.append(_unquoted(self.tokens[self.index]))
            self.index += 2
            if self.tokens[self.index - 1] != ".":
                return keys

    def pair(self, table: Address) -> None:
        first = self.index
        address = (*table, *self.keys())
        self.value(address)
        self.record(address, first)

    def value(self, address: Address) -> None:
        token = self.tokens[self.index]
        self.index += 1
        if token == "{":
            while self.has_item():
                self.pair(address)
        elif token == "[":
            length = 0
            while self.has_item():
                first = self.index
                self.value((*address, length))
                self.record((*address, length), first)
                length += 1
        else:
            while self.tokens[self.index] not in (",", "]", "}", "\n"):
                self.index += 1

    def has_item(self) -> bool:
        while self.tokens[self.index] in ("\n", ","):
            self.index += 1
        is_closed = self.tokens[self.index] in ("]", "}")
        self.index += is_closed
        return not is_closed

    def record(self, address: Address, first: int) -> None:
        """Tables that have no header of their own stand where they are first filled."""
        extent = self.extents[address] = self.matches[first].start(1), self.matches[self.index - 1].end()
        while (address := address[:-1]) and address not in self.extents:
            self.extents[address] = extent


def _unquoted(token: str) -> str:
    return str(tomli.loads(f"key = {token}")["key"]) if token[0] in "\"'" else token
