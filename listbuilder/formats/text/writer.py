"""Writing a list as text that reads back as the same army, mistakes and all."""

import re
from collections.abc import Collection, Iterator

from listbuilder.catalog.model import Entry, Link, Named, Stat
from listbuilder.formats.text.claims import counts_its_gear
from listbuilder.formats.text.figures import read_tokens
from listbuilder.formats.text.grammar import lists_options
from listbuilder.formats.text.phrasing import Phrasing
from listbuilder.formats.text.properties import as_number, write_number
from listbuilder.formats.text.tokens import quoted
from listbuilder.numbers import Number
from listbuilder.problems import Address
from listbuilder.validator import Fielded, Report
from listbuilder.validator.fielded import SIZE

_WIDTH = 72  # Mail programs break longer lines.
_PLAIN_VALUE = re.compile(r"(?!\*)[0-9.dD+\-*\[\]×]+(?<![*.])")


def write_text(report: Report) -> str:
    """In the report's language. What the checker overrode stays as the list had it."""
    roster, writer = report.roster, Writer(report)
    limit = report.limit if roster.limit is None else roster.limit
    head = writer.game_lines(roster.catalog, limit, roster.friendly)
    stated = (("list", roster.name), ("player", roster.player), ("language", roster.language))
    head += [writer.labelled(label, value) for label, value in stated if value]
    head += [f"{writer.word('notes')}: {quoted(line)}" for line in _lines(roster.notes)]
    body = [line for unit in report.units for line in writer.lines(unit)]
    foot = [f"{writer.word('unread')}: {quoted(line)}" for line in roster.unread]
    foot += [f"{writer.word('skipped')}: {quoted(line)}" for line in roster.skipped]
    if report.root.is_priced and writer.has_true_prices and (total := writer.amount(report.total)):
        foot.insert(0, f"{writer.word('total')}: {total}")
    return "\n\n".join("\n".join(part) for part in (head, body, foot) if part) + "\n"


class Writer(Phrasing):
    def __init__(self, report: Report) -> None:
        super().__init__(report.catalog, report.language)
        self.has_true_prices = all(problem.code != "wrong-catalog" for problem in report.problems)

    def lines(self, node: Fielded, depth: int = 0) -> Iterator[str]:
        options = _stated_options(node)
        margin, below = ("  " * depth + "- " if depth else ""), "  " * (depth + 1)
        price = "" if depth else self._price(node)
        heads = list(map(self._head, options)) if self._may_share_a_line(options) else []
        # Brackets keep an option's options from being taken for its holder's.
        line = margin + self._head(node) + (" ({})" if depth else ": {}").format(", ".join(heads)) + price
        if heads and len(line) <= _WIDTH:
            yield line
        else:
            yield margin + self._head(node) + price
            yield from _wrapped(heads, below + "- ")
        properties = list(self.properties(node))
        yield from _wrapped([text for (part, *_), text in properties if part in ("stats", "links")], below)
        yield from (below + text for (part, *_), text in properties if part in ("name", "notes"))
        for option in [] if heads else options:
            yield from self.lines(option, depth + 1)

    def summary(self, node: Fielded, shown: Collection[Fielded]) -> str:
        """On one line, with the size that it has whether stated or not."""
        inner = [self._nested(option, shown) for option in _stated_options(node) if option in shown]
        price = self.amount(node.count * node.totals[self.catalog.resource.id]) if _is_priced(node) else None
        return self._head(node, True) + (f": {', '.join(inner)}" if inner else "") + (f" [{price}]" if price else "")

    def properties(self, node: Fielded) -> Iterator[tuple[Address, str]]:
        """Each with where it stands in the selection."""
        selection, entry = node.selection, node.entry
        if selection.name and lists_options(selection.name, entry, self.lexicon):
            yield ("name",), f"{self.word('name')} = {quoted(selection.name)}"
        open_stats = [*entry.asks, *entry.blanks] if entry else []
        for key, value in selection.stats.items():
            stat = next((stat for stat in self.catalog.stats.matches(key) if stat.id in open_stats), None)
            name = self.spelling(stat, Stat, open_stats) if stat else None
            yield ("stats", key), f"{name or _literal(key)} = {self._value(value, is_literal=not name)}"
        for key, target in selection.links.items():
            link = entry.links.find(key) if entry else None
            name = self.spelling(link, Link, entry.links) if entry and link else None
            yield ("links", key), f"{name or _literal(key)} -> {quoted(target)}"
        for line in _lines(selection.notes):
            yield ("notes",), f"{self.word('notes')}: {quoted(line)}"

    def _value(self, value: Number | str, is_literal: bool) -> str:
        """Numbers and dice need no quotes."""
        text = value if isinstance(value, str) else write_number(value)
        is_plain = _PLAIN_VALUE.fullmatch(text) and as_number(text) == value and not is_literal
        is_inert = not any(token.kind == "name" for token in read_tokens(text, self.lexicon))
        return text if is_plain and is_inert else quoted(text)

    def _nested(self, node: Fielded, shown: Collection[Fielded]) -> str:
        inner = [self._nested(option, shown) for option in _stated_options(node) if option in shown]
        return self._head(node, True) + (f" ({', '.join(inner)})" if inner else "")

    def _head(self, node: Fielded, with_default_size: bool = False) -> str:
        selection = node.selection
        size = node.size if with_default_size and node.size > 1 else selection.size
        suffix = "" if size is None else f" ({size})"
        offered = node.parent.entry.options if node.parent and node.parent.entry else {}
        name = node.entry and not counts_its_gear(node) and self.spelling(node.entry, Entry, offered, suffix)
        has_own_name = selection.name and not lists_options(selection.name, node.entry, self.lexicon)
        return (
            (f"{node.count}x " if node.count > 1 else "")
            + (name or _literal(selection.id))
            + suffix
            + (f" {quoted(selection.name)}" if selection.name and has_own_name else "")
        )

    def _price(self, unit: Fielded) -> str:
        """Never where it could settle a size that the list leaves out, nor where it would only count the models."""
        is_shown = self.has_true_prices and _is_priced(unit) and not self.catalog.resource.cost
        price = self.amount(unit.count * unit.totals[self.catalog.resource.id]) if is_shown else None
        return f" [{price}]" if price else ""

    def _may_share_a_line(self, options: list[Fielded]) -> bool:
        """Not where one of them has more to say, or could be taken for the holder of the next."""
        if any(not option.entry or _stated_options(option) or any(self.properties(option)) for option in options):
            return False
        tokens = [token for option in options for token in read_tokens(self._head(option), self.lexicon)]
        named: set[Named] = {entry for token in tokens for entry in token.find(Entry)}
        is_spelt = all(token.kind != "literal" for token in tokens)
        return is_spelt and not any(o.entry and named.intersection(o.entry.options.values()) for o in options)


def _stated_options(node: Fielded) -> list[Fielded]:
    return [option for option in node.options if not option.is_implied]


def _is_priced(node: Fielded) -> bool:
    return node.entry is not None and node.is_priced and SIZE not in node.unknown


def _lines(notes: str | None) -> list[str]:
    return notes.split("\n") if notes else []


def _literal(id: str) -> str:
    return "?" + quoted(id)


def _wrapped(items: list[str], margin: str) -> Iterator[str]:
    line = ""
    for item in items:
        if line and len(margin + line + item) + 2 > _WIDTH:
            yield margin + line
            line = ""
        line += f", {item}" if line else item
    if line:
        yield margin + line
