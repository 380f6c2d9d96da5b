"""Finds the line and columns of each value in a TOML file, which no fast parser gives."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import accumulate

import tomli

from listbuilder.problems import Address, Span

# After spaces and a comment, this matches one of TOML's four kinds of string, a bare word, or a single sign.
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

_Extent = tuple[int, int]  # These are the offsets in the text at which a value starts and ends.


def find_spans(text: str) -> Mapping[Address, Span]:
    """Returns the span of every table header and value in `text`, which must be valid TOML.

    A value is also found under its keys in lower case, and a string in an array also under its own text.
    """
    return _Spans(text)


@lru_cache(maxsize=4096)
def plain_key(key: str) -> str:
    """Returns a key's standard spelling, as it may be typed in any letter case and with `_` for `-`."""
    return key.strip().lower().replace("_", "-")


class _Spans(Mapping[Address, Span]):
    """Maps addresses to spans. It works each out on demand, as a batch asks for one in each of thousands of files."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.extents = _Scanner(text).scan()

    @cached_property
    def extents_by_any_spelling(self) -> dict[Address, _Extent]:
        """Adds the addresses with keys in lower case, and those that give an array's string by its text."""
        names = dict(self.extents)
        for address, (start, end) in self.extents.items():
            if isinstance(address[-1], int) and self.text[start] in "\"'":
                names.setdefault((*address[:-1], _unquoted(self.text[start:end])), (start, end))
        return {tuple(plain_key(key) if isinstance(key, str) else key for key in at): names[at] for at in names} | names

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))]

    def __getitem__(self, address: Address) -> Span:
        start, end = self.extents.get(address) or self.extents_by_any_spelling[address]
        line = bisect_right(self.line_starts, start)
        line_start = self.line_starts[line - 1]
        return Span(line, start - line_start, min(end, self.line_starts[line] - 1) - line_start)

    def __iter__(self) -> Iterator[Address]:
        return iter(self.extents)

    def __len__(self) -> int:
        return len(self.extents)


class _Scanner:
    """Walks the tokens of valid TOML, and records the extent of each header and value under its address."""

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
                table = self.read_header()
            else:
                self.read_pair(table)
        return self.extents

    def read_header(self) -> Address:
        """Reads `[table]` or `[[table]]`, and returns the address of that table."""
        first = self.index
        is_array = self.tokens[first + 1] == "["
        self.index += 1 + is_array
        *outer, last = self.read_keys()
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

    def read_keys(self) -> list[str]:
        """Reads dotted keys, and the `=` or `]` that ends them."""
        keys = []
        while True:
            keys.append(_unquoted(self.tokens[self.index]))
            self.index += 2
            if self.tokens[self.index - 1] != ".":
                return keys

    def read_pair(self, table: Address) -> None:
        """Reads `key = value` within a table."""
        first = self.index
        address = (*table, *self.read_keys())
        self.read_value(address)
        self.record(address, first)

    def read_value(self, address: Address) -> None:
        token = self.tokens[self.index]
        self.index += 1
        if token == "{":
            while self.skip_to_item():
                self.read_pair(address)
        elif token == "[":
            length = 0
            while self.skip_to_item():
                first = self.index
                self.read_value((*address, length))
                self.record((*address, length), first)
                length += 1
        else:
            while self.tokens[self.index] not in (",", "]", "}", "\n"):
                self.index += 1

    def skip_to_item(self) -> bool:
        """Moves to the next item of an array or inline table. At its end, passes the bracket and returns False."""
        while self.tokens[self.index] in ("\n", ","):
            self.index += 1
        is_closed = self.tokens[self.index] in ("]", "}")
        self.index += is_closed
        return not is_closed

    def record(self, address: Address, first: int) -> None:
        """Records the tokens read since `first` as the extent of `address`, and of outer tables that have none yet."""
        extent = self.extents[address] = self.matches[first].start(1), self.matches[self.index - 1].end()
        while (address := address[:-1]) and address not in self.extents:
            self.extents[address] = extent


def _unquoted(token: str) -> str:
    return str(tomli.loads(f"key = {token}")["key"]) if token[0] in "\"'" else token
