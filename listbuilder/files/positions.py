"""Where each value stands in a TOML file, which no fast parser tells."""

import re
from bisect import bisect_right
from itertools import accumulate

import tomli

from listbuilder.problems import Address, Span

_TOKEN = re.compile(
    r'''(?P<skip>[ \t]+|\#[^\n]*)
    |"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}
    |'{3}(?:[^']++|'(?!''))*+'{3,5}
    |"(?:[^"\\\n]++|\\.)*+"
    |'[^'\n]*+'
    |[^\s\[\]{}=,.\#"']+
    |.''',
    re.VERBOSE | re.DOTALL,
)


def find_spans(text: str) -> dict[Address, Span]:
    """The span of every table header and value in `text`, which must be valid TOML.

    A value is also found under its keys in lower case, and a string in an array also under its own text.
    """
    return _Scanner(text).scan()


def plain_key(key: str) -> str:
    """Keys may be typed in any letter case, and with `_` for `-`."""
    return key.strip().lower().replace("_", "-")


class _Scanner:
    def __init__(self, text: str) -> None:
        self.tokens = [token for token in _TOKEN.finditer(text + "\n") if not token["skip"]]
        self.index = 0
        self.line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        self.spans: dict[Address, Span] = {}
        self.other_names: dict[Address, Span] = {}
        self.array_lengths: dict[Address, int] = {}

    def scan(self) -> dict[Address, Span]:
        table: Address = ()
        while self.index < len(self.tokens):
            if self.take("\n"):
                continue
            if self.next == "[":
                table = self.header()
            else:
                self.pair(table)
        spans = self.other_names | self.spans
        plain = {tuple(plain_key(key) if isinstance(key, str) else key for key in at): spans[at] for at in spans}
        return plain | spans

    @property
    def next(self) -> str:
        return self.tokens[self.index][0]

    def take(self, text: str) -> bool:
        found = self.next == text
        self.index += found
        return found

    def header(self) -> Address:
        first = self.index
        self.take("[")
        is_array = self.take("[")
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
        self.index += 1 + is_array
        self.record(address, first)
        return address

    def keys(self) -> list[str]:
        keys = [self.string()]
        while self.take("."):
            keys.append(self.string())
        return keys

    def string(self) -> str:
        token = self.next
        self.index += 1
        return str(tomli.loads(f"key = {token}")["key"]) if token[0] in "\"'" else token

    def pair(self, table: Address) -> None:
        first = self.index
        address = (*table, *self.keys())
        self.take("=")
        self.value(address)
        self.record(address, first)

    def value(self, address: Address) -> None:
        if self.take("{"):
            while self.has_item("}"):
                self.pair(address)
        elif self.take("["):
            length = 0
            while self.has_item("]"):
                first = self.index
                if self.next[0] in "\"'":
                    text = self.string()
                    self.other_names.setdefault((*address, text), self.span(first))
                else:
                    self.value((*address, length))
                self.record((*address, length), first)
                length += 1
        else:
            while self.next not in (",", "]", "}", "\n"):
                self.index += 1

    def has_item(self, closer: str) -> bool:
        while self.take("\n") or self.take(","):
            pass
        return not self.take(closer)

    def record(self, address: Address, first: int) -> None:
        span = self.spans[address] = self.span(first)
        for length in range(len(address) - 1, 0, -1):
            if address[:length] in self.spans:
                break
            self.spans[address[:length]] = span

    def span(self, first: int) -> Span:
        start, end = self.tokens[first].start(), self.tokens[self.index - 1].end()
        line = bisect_right(self.line_starts, start)
        line_start = self.line_starts[line - 1]
        return Span(line, start - line_start, min(end, self.line_starts[line] - 1) - line_start)
