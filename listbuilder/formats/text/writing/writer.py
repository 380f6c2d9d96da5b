"""Writes a list as text that reads back as the same army, mistakes and all."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace

from listbuilder.catalog.finding import is_path
from listbuilder.catalog.model import THE_LIST, Catalog, Choice, Entry, Index, Named
from listbuilder.catalog.sizes import in_band
from listbuilder.catalog.text import Text
from listbuilder.formats.text.amounts.choosing import is_taken_once
from listbuilder.formats.text.amounts.pricing import is_priced
from listbuilder.formats.text.parsing.grammar import may_be_options
from listbuilder.formats.text.parsing.header import without_decoration
from listbuilder.formats.text.parsing.properties import TEXT_KEYS
from listbuilder.formats.text.scanning.layouts import layout_of
from listbuilder.formats.text.scanning.lines import LABELS, read_lines
from listbuilder.formats.text.scanning.tokens import (
    NO_TOKEN,
    Token,
    in_quotes,
    read_plain_value,
    read_tokens,
    write_number,
)
from listbuilder.formats.text.scanning.vocabulary import Vocabulary, word_tables
from listbuilder.messages import ENGLISH, capitalize, local
from listbuilder.names import fold
from listbuilder.numbers import Number
from listbuilder.problems import Address
from listbuilder.validator import Fielded, Report, check

_WIDTH = 72  # Mail programs break longer lines.
_PLAIN_VALUE = re.compile(r"(?!\*)[0-9.dD+\-*\[\]×]+(?<![*.])")


def write_text(report: Report) -> str:
    """Writes the list in the report's language. What the checker overrode stays as the list had it."""
    if report.catalog.has_opaque_rules:
        from listbuilder.formats.text.battlescribe.writer import write_data_text  # Only such data needs it.

        return write_data_text(report)
    roster, writer = report.roster, Writer(report.catalog, report.language)
    has_true_prices = all(problem.code != "wrong-catalog" for problem in report.problems)
    head = writer.game_lines(roster.catalog, report.limit if roster.limit is None else roster.limit)
    head += [capitalize(writer.word("friendly"))] if roster.friendly else []
    stated = (("list", roster.name), ("player", roster.player), ("language", roster.language))
    head += [writer.labelled(label, value) for label, value in stated if value]
    head += writer.notes(roster.notes)
    head += [line for option in report.options if not option.is_implied for line in writer.choice_lines(option)]
    sections = _sections(report, writer, has_true_prices)
    foot = [f"{writer.word('unread')}: {in_quotes(line)}" for line in roster.unread]
    foot += [f"{writer.word('skipped')}: {in_quotes(line)}" for line in roster.skipped]
    if report.root.is_priced and has_true_prices and (total := writer.amount(report.total)):
        foot.insert(0, f"{writer.word('total')}: {total}")
    return "\n\n".join("\n".join(part) for part in (head, *sections, foot) if part) + "\n"


def _sections(report: Report, writer: "Writer", with_prices: bool) -> Iterator[list[str]]:
    """Yields the lines of the units that stand in no force, and then those of each force with its units."""

    def outermost_first(holder: Fielded, depth: int) -> Iterator[tuple[Fielded, int]]:
        for force in holder.forces:
            yield force, depth
            yield from outermost_first(force, depth + 1)

    def lines(node: Fielded, is_placed: bool) -> list[str]:
        within = [] if is_placed else [f"  {writer.word('within')}: {in_quotes(node.selection.within or '')}"]
        first, *rest = writer.lines(node, 0, with_prices)
        return [first, *within, *rest]

    forces = list(outermost_first(report.root, 0))
    is_grouped = _keeps_prices(report, [*report.root.units, *(unit for force, _ in forces for unit in force.units)])
    loose = report.root.units if is_grouped else report.units
    yield [line for unit in loose for line in lines(unit, not unit.selection.within)]
    for force, depth in forces:
        # With no `within` of its own, the reader would put it in a force that its kind needs.
        needs_outer = force.entry and force.entry.within and THE_LIST not in force.entry.within
        heading, *rest = lines(force, bool(force.force) or not (force.selection.within or needs_outer))
        label = "" if writer.is_only_a_force(heading) else f"{writer.word('force')}: "
        rest += [line for unit in force.units if is_grouped for line in lines(unit, True)]
        yield ["  " * depth + line for line in (f"++ {label}{heading} ++", *rest)]


def _keeps_prices(report: Report, units: Sequence[Fielded]) -> bool:
    """Says whether the units cost the same in this order, as a price may depend on which copy comes first."""
    if not report.catalog.price_dependencies.reads_copy or units == report.units:
        return True
    roster = replace(report.roster, units=tuple(unit.selection for unit in units))
    again = check(roster, report.catalog, limit=report.imposed_limit)
    return [unit.totals for unit in again.units] == [unit.totals for unit in units]


class Writer:
    """Writes the parts of a list in one language, with words and names that the reader will take as they were meant."""

    def __init__(self, catalog: Catalog, language: str | None) -> None:
        self.catalog, self.language, self.vocabulary = catalog, language, Vocabulary(catalog)
        self._word_languages = [code for code in (language, ENGLISH) if code in self.vocabulary.languages]

    def word(self, key: str) -> str:
        """Returns the first way to say a key of words.toml that is not also one of the catalog's names."""
        words: list[str] = [word for code in self._word_languages for word in word_tables()[code or ""]["words"][key]]
        for word in words:
            means = self._first_token(word).means
            named = (item for kind in means if isinstance(kind, list) for item in kind if isinstance(item, Named))
            if key in means.words and not any(named):
                return word
        return words[0]

    def amount(self, number: Number) -> str | None:
        """Returns `95 points`, or None for an amount that would not read back, such as a third."""
        text = local(self.catalog.resource.amount(number), self.language)
        read = [(t.kind, t.value, t.resource) for t in read_tokens(text, self.vocabulary) if t.kind != "mark"]
        return text if read == [("price", number, self.catalog.resource)] else None

    def labelled(self, label: str, value: str) -> str:
        """Returns a line such as `Player: Ben`. The value is in quotes unless it is only unknown words."""
        tokens = read_tokens(value, self.vocabulary)
        is_plain = all(token.kind == "unknown" and token.text.isalpha() for token in tokens)
        is_whole = (
            "".join(token.text for token in tokens) == value.replace(" ", "") and without_decoration(value) == value
        )
        return f"{self.word(label)}: {value if is_plain and is_whole else in_quotes(value)}"

    def notes(self, notes: str | None) -> list[str]:
        return [f"{self.word('notes')}: {in_quotes(line)}" for line in notes.split("\n")] if notes else []

    def game_lines(self, named: str | None, limit: Number | None) -> list[str]:
        """Returns the lines for the game, as the list has `named` it, and for the limit. A text cannot keep a path."""
        game = self._game_name(self.catalog.id if not named or is_path(named) else named)
        if limit is None:
            return [game]
        offered, amount = self.catalog.resource.limits, self.amount(limit)
        if amount and not game.endswith('"') and (limit in offered or not offered):
            return [f"{game}, {amount}"]
        return [game, f"{self.word('limit')}: {amount or in_quotes(str(limit))}"]

    def choice_lines(self, option: Fielded) -> list[str]:
        """Returns the lines of something that the list chooses, as in `Faction: Mice`."""
        choices = [one for one in self.catalog.list_options.choices if option.entry in one.options.values()]
        first, *rest = self.lines(option, 0)
        return [f"{self.label(choices[0] if choices else None)}: {first}", *rest]

    def label(self, choice: Choice | None) -> str:
        """Returns the name of one of the list's choices, or a general word if that name could be read otherwise."""
        name = choice.name.local(self.language) if choice else ""
        token = self._first_token(name)
        is_sound = token.text == name and not (token.is_entry or token.says(*LABELS, *TEXT_KEYS, "total"))
        return name if is_sound else self.word("choice")

    def is_only_a_force(self, line: str) -> bool:
        """Says whether a line starts with a name that can mean nothing but a force."""
        entries = self._first_token(line).means.entries
        return bool(entries) and all(entry.is_force for entry in entries)

    def lines(self, node: Fielded, depth: int, with_price: bool = False) -> Iterator[str]:
        """Yields the lines of a unit, or of an option at some depth."""
        options = [option for option in node.options if not option.is_implied]
        margin, below = ("  " * depth + "- " if depth else ""), "  " * (depth + 1)
        # A price that only counts the models says nothing, and one beside `3x` could make that a size.
        may_be_size = node.count > 1 and node.selection.size is None and any(in_band(node.count, b) for b in node.sizes)
        price = self._price(node) if with_price and not self.catalog.resource.cost and not may_be_size else ""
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

    def summary(self, node: Fielded, shown: Collection[Fielded], is_outermost: bool = True) -> str:
        """Returns a selection and the `shown` options on one line, with the size that it has whether stated or not."""
        inner = ", ".join(
            self.summary(one, shown, False) for one in node.options if one in shown and not one.is_implied
        )
        options = "" if not inner else f": {inner}" if is_outermost else f" ({inner})"
        return self._head(node, with_default_size=True) + options + (self._price(node) if is_outermost else "")

    def properties(self, node: Fielded) -> Iterator[tuple[Address, str]]:
        """Yields a selection's stats, links, notes and awkward name, each with where it stands in the selection."""
        selection, entry = node.selection, node.entry
        if selection.name and may_be_options(selection.name, entry, self.vocabulary):
            yield ("name",), f"{self.word('name')} = {in_quotes(selection.name)}"
        open_stats = [*entry.asks, *entry.blanks] if entry else []
        for key, value in selection.stats.items():
            stat = next((stat for stat in self.catalog.stats.matches(key) if stat.id in open_stats), None)
            name = self._spelling(stat, "stats", open_stats) if stat else None
            text = value if isinstance(value, str) else write_number(value)
            is_plain = name and _PLAIN_VALUE.fullmatch(text) and read_plain_value(text) == value
            is_inert = is_plain and all(token.kind != "name" for token in read_tokens(text, self.vocabulary))
            yield ("stats", key), f"{name or _literal(key)} = {text if is_inert else in_quotes(text)}"
        for key, target in selection.links.items():
            link = entry.links.find(key) if entry else None
            name = self._spelling(link, "links", entry.links) if entry and link else None
            yield ("links", key), f"{name or _literal(key)} -> {in_quotes(target)}"
        yield from ((("notes",), line) for line in self.notes(selection.notes))

    def _head(self, node: Fielded, with_default_size: bool = False) -> str:
        """Returns a selection's count, name, size and own name."""
        selection, entry = node.selection, node.entry
        size = node.size if with_default_size and node.size > 1 else selection.size
        suffix = "" if size is None else f" ({size})"
        if size is not None and not any(in_band(size, band) for band in node.sizes):  # It could be read as a price.
            suffix = f" ({self.word('size')} {size})"
        name = self._name(node, entry, suffix) if entry else None
        if node.count > 1 and node.gear and entry and is_taken_once(entry):
            name = None  # The count, which is too high, could be read as that of the option's gear.
        has_own_name = selection.name and not may_be_options(selection.name, entry, self.vocabulary)
        own_name = f" {in_quotes(selection.name)}" if selection.name and has_own_name else ""
        # A count tells a unit from a force or a faction of the same name.
        is_shared = name and not self.vocabulary.list_level.isdisjoint(self._first_token(name).means.entries)
        has_count = node.count > 1 or (is_shared and node.address[0] == "units" and node.unit is node)
        return (f"{node.count}x " if has_count else "") + (name or _literal(selection.id)) + suffix + own_name

    def _name(self, node: Fielded, entry: Entry, suffix: str) -> str | None:
        """Returns the entry's name if nothing else of that name is on offer in its place, or else its id."""
        self.vocabulary.learn([entry])
        part, holder = node.address[0], node.parent or node
        if len(node.address) > 2:
            offered = holder.entry.options if holder.entry else Index[Entry]()
        else:
            catalog, holder = self.catalog, node.force or holder
            offered = {"units": catalog.units, "forces": catalog.forces}.get(str(part), catalog.list_options.options)
        is_in_place = part == "units" and holder.offers(entry)
        return self._spelling(entry, "entries", offered, suffix, holder.offers if is_in_place else None)

    def _price(self, node: Fielded) -> str:
        """Returns the price in brackets, but never where it could settle a size that the list leaves out."""
        amount = self.amount(node.line_total) if is_priced(node) and node.is_size_known else None
        return f" [{amount}]" if amount else ""

    def _may_share_a_line(self, options: Sequence[Fielded]) -> bool:
        """Says whether none of the options has more to say, or could be taken for the holder of the next."""
        for option in options:
            if not option.entry or any(self.properties(option)) or not all(one.is_implied for one in option.options):
                return False
        tokens = [token for option in options for token in read_tokens(self._head(option), self.vocabulary)]
        named = {entry for token in tokens for entry in token.means.entries}
        is_spelt = all(token.kind != "literal" for token in tokens)
        return is_spelt and all(named.isdisjoint(one.entry.options.values()) for one in options if one.entry)

    def _spelling(
        self,
        item: Named,
        kind: str,
        among: Collection[str],
        suffix: str = "",
        is_rival: Callable[[Entry], bool] | None = None,
    ) -> str | None:
        """Returns the item's name or id, if that reads as nothing else of its `kind` `among` these ids."""
        for name in (item.name.local(self.language), item.id):
            token = self._first_token(name + suffix)
            rivals = {other.id for other in filter(is_rival, getattr(token.means, kind)) if other.id in among}
            is_meant = item in getattr(token.means, kind) and rivals == {item.id}
            if token.text == name and is_meant and (name == item.id or name not in among):
                return name
        return None

    def _game_name(self, named: str) -> str:
        for layer in reversed(self.catalog.layers):
            id, name = layer.data.get("id", ""), layer.data.get("name")
            if isinstance(name, Text) and fold(named) in map(fold, [id, *name.translations.values()]):
                token = self._first_token(name.local(self.language))
                is_sound = token.text == name.local(self.language) and not token.is_entry
                if is_sound and [game.id for game in token.means.games] == [id]:
                    return token.text
        return f"{self.word('game')}: {in_quotes(named)}"

    def _first_token(self, text: str) -> Token:
        lines = read_lines(text, self.vocabulary, layout_of(text))
        return next((token for line in lines for token in line.tokens), NO_TOKEN)


def _literal(id: str) -> str:
    return "?" + in_quotes(id)


def _wrapped(items: Sequence[str], margin: str) -> Iterator[str]:
    line = ""
    for item in items:
        if line and len(margin + line + item) + 2 > _WIDTH:
            yield margin + line
            line = ""
        line += f", {item}" if line else item
    if line:
        yield margin + line
