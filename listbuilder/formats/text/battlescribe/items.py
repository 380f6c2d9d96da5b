"""Cuts a line into items: names with their counts, sizes and prices, and with the items that they hold."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from listbuilder import limits
from listbuilder.catalog.model import Catalog
from listbuilder.formats.text.scanning.lines import Line, UnclearError
from listbuilder.formats.text.scanning.tokens import QUOTE, unquoted
from listbuilder.messages import Message
from listbuilder.names import fold
from listbuilder.numbers import Number, parse_number

_LONGEST_NAME = 200
_POINTS = frozenset(("", "p", "pt", "pts", "point", "points"))
_COUNT = re.compile(r"(?P<number>[0-9]{1,9})(?:(?P<times> ?[x×](?: |(?=[A-Z\"])))| (?P<with>with )?)")
_NAME_END = re.compile(r"""\s*(?:[,:()\[]|$)| (?=["“„«]|[-–] |[x×] ?[0-9]|each\b|with )""")
_PRICE = re.compile(
    r"(?P<sign>[+-]?)(?P<number>(?:[0-9]{1,3}(?:[, ][0-9]{3}){1,4}|[0-9]{1,15})(?:\.[0-9]{1,9})?)"
    r" ?(?P<word>[^\s0-9,.][^,]{0,50})?(?:, ?|$)"
)
_BRACKETS = re.compile(
    r" ?(?:\[(?P<square>[^\[\]]{0,200})\]|\((?P<round>[^()]{1,100})\)|[-–] (?P<bare>[0-9][^:]{0,20}))"
)
_AFTERWORD = re.compile(r" (?:[x×] ?(?P<number>[0-9]{1,9})|each)\b")
_NEXT_GROUP = re.compile(r", ?[0-9]+ with ")
_OPENING = re.compile(r" ?(?:: ?|(?P<bracket>\()| with )")

IsName = Callable[[str], bool]


@dataclass(eq=False)
class TypedItem:
    """A unit, an option or a label, as a line gives it."""

    line: Line
    name: str  # It is empty for the models of `4 with Rifle`.
    is_id: bool = False  # It stood in quotes, and is taken as a list file would take it.
    count: int | None = None
    counted_name: str = ""  # This is the name with its count, as some entries are called `2x Cannon`.
    is_bare_count: bool = False  # The count has no x, as in `10 Guards`.
    is_each: bool = False  # The count is for each copy of its holder. Otherwise it is for all of them together.
    may_be_outer: bool = False  # It is the Horn of `Levy: Sergeant with Spear, Horn`, which may be the Levy's.
    size: int | None = None
    price: Number | None = None
    own_name: str | None = None
    notes: list[str] = field(default_factory=list)
    within: str | None = None
    heading: str = ""  # This is the category that a unit stands under.
    items: list["TypedItem"] = field(default_factory=list)

    def walk(self) -> Iterator["TypedItem"]:
        yield self
        for item in self.items:
            yield from item.walk()


class ItemReader:
    """Reads one line from left to right."""

    def __init__(self, line: Line, text: str, catalog: Catalog) -> None:
        self._line, self._text, self._catalog, self._at = line, text, catalog, 0

    @property
    def rest(self) -> str:
        return self._text[self._at :]

    def read_all(self, is_name: IsName) -> list[TypedItem]:
        items = self._list(is_name, 0)
        self.require_end()
        return items

    def require_end(self) -> None:
        if self.rest.strip(" .,"):
            wording = Message('"{text}" was not understood in "{line}"', text=self.rest.strip(), line=self._text)
            raise UnclearError(wording, Message("write a unit as in: 2x Name [90 pts]: Option, 2x Option"))

    def read_head(self, is_name: IsName) -> TypedItem:
        """Reads a count, a name, and the figures and the own name that follow."""
        start, item = self._at, TypedItem(self._line, "")
        count = _COUNT.match(self._text, start)
        whole, after = self._name_end(start, is_name), self._name_end(count.end(), is_name) if count else None
        if count and (not whole or (after or 0) >= whole):
            item.count, item.is_bare_count, self._at = _count(count["number"]), not count["times"], count.end()
            if count["with"]:
                self._at = count.start("with") - 1
                return item
        if quote := QUOTE.match(self._text, self._at):
            item.name, item.is_id, self._at = unquoted(quote), True, quote.end()
        else:
            end = (whole if item.count is None else after) or next(_NAME_END.finditer(self._text, self._at)).start()
            item.name, item.counted_name, self._at = self._text[self._at : end], self._text[start:end], end
        while self._read_detail(item):
            pass
        return item

    def read_contents(self, item: TypedItem, is_name: IsName, depth: int = 0) -> None:
        """Reads what an item holds: all that follows a colon, or what stands in brackets."""
        if not (opening := _OPENING.match(self._text, self._at)):
            return
        if depth >= limits.NESTING:
            self.require_end()
        self._at = opening.end()
        items = self._list(is_name, depth + 1, not item.name)
        for later in items[1:]:
            later.may_be_outer = bool(depth and item.name and not opening["bracket"])
        item.items += items
        if opening["bracket"] and self.rest.startswith(")"):
            self._at += 1
            while self._read_detail(item):
                pass
            self.read_contents(item, is_name, depth + 1)

    def _list(self, is_name: IsName, depth: int, is_group: bool = False) -> list[TypedItem]:
        """With `is_group`, the list is that of `4 with Rifle`, and ends where the next such group starts."""
        items = []
        while self._at < len(self._text) and self._text[self._at] != ")":
            start, item = self._at, self.read_head(is_name)
            self.read_contents(item, is_name, depth)
            if not (item.name or item.items):
                self._at = start
                break
            items.append(item)
            if not self._text.startswith(",", self._at) or (is_group and _NEXT_GROUP.match(self._text, self._at)):
                break
            self._at += 2 if self._text.startswith(", ", self._at) else 1
        return items

    def _name_end(self, start: int, is_name: IsName) -> int | None:
        """Returns where the longest known name ends."""
        window = self._text[start : start + _LONGEST_NAME]
        ends = {found.start() for found in _NAME_END.finditer(window)}
        if window.startswith(('"', '?"')) and not is_name(window):
            ends = {end for end in ends if end > window.find('"', 2) + 1}
        return next((start + end for end in sorted(ends, reverse=True) if end and is_name(window[:end])), None)

    def _read_detail(self, item: TypedItem) -> bool:
        text, at = self._text, self._at
        if item.own_name is None and text.startswith(" ", at) and (quote := QUOTE.match(text, at + 1)):
            item.own_name, self._at = unquoted(quote), quote.end()
        elif (word := _AFTERWORD.match(text, at)) and not (word["number"] and item.count is not None):
            item.count = _count(word["number"]) if word["number"] else item.count
            item.is_each, self._at = item.is_each or not word["number"], word.end()
        elif not (found := _BRACKETS.match(text, at)):
            return False
        elif (size := re.fullmatch(r"([0-9]{1,9})(?: models?)?", found["round"] or "")) and item.size is None:
            item.size, self._at = _count(size[1]), found.end()
        elif (prices := read_prices(found[found.lastgroup or 0], self._catalog)) is not None and item.price is None:
            item.price, self._at = prices.get(self._catalog.resource.id), found.end()
        else:
            return False
        return True


def read_prices(text: str, catalog: Catalog) -> dict[str, Number] | None:
    """Reads amounts such as `5 PL, 90pts` by resource. It returns None if the text holds anything else."""
    prices: dict[str, Number] = {}
    text, at = text.strip(" ,"), 0
    while at < len(text):
        if not (found := _PRICE.match(text, at)):
            return None
        word, at = (found["word"] or "").strip(), found.end()
        resource = catalog.resources.find(word) or (catalog.resource if fold(word) in _POINTS else None)
        amount = parse_number(found["sign"].strip("+") + re.sub("[, ]", "", found["number"]))
        if not resource or amount is None or resource.id in prices:
            return None
        prices[resource.id] = amount
    return prices


def _count(digits: str) -> int:
    if int(digits) > limits.COUNT:
        wording = Message("{number} is above the limit of {limit:,}", number=digits, limit=limits.COUNT)
        raise UnclearError(wording, Message("correct it"))
    return int(digits)
