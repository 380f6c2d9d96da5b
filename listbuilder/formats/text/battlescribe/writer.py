"""Writes a list for BattleScribe data as text that reads back as the same army, and the blank list for such data."""

from collections.abc import Iterator, Sequence
from functools import cache

from listbuilder.catalog.battlescribe.entries import DataEntry, OfferMenu
from listbuilder.catalog.battlescribe.game import FactionEntry, Game
from listbuilder.catalog.finding import is_path
from listbuilder.catalog.model import THE_LIST, Catalog
from listbuilder.formats.text.battlescribe.completing import fixed_parts
from listbuilder.formats.text.battlescribe.header import BUILDER_LINE, split_label
from listbuilder.formats.text.battlescribe.items import ItemReader, read_prices
from listbuilder.formats.text.battlescribe.names import NameIndex
from listbuilder.formats.text.scanning.layouts import layout_of
from listbuilder.formats.text.scanning.lines import PRICE_LIST_MARK, Line, UnclearError
from listbuilder.formats.text.scanning.tokens import in_quotes, write_number
from listbuilder.formats.text.scanning.vocabulary import word_tables
from listbuilder.messages import ENGLISH, Message, languages
from listbuilder.names import fold
from listbuilder.numbers import Number
from listbuilder.validator import Fielded, Report

_WIDTH = 72  # Mail programs break longer lines.
_ADVICE = (
    Message("Send the file that BattleScribe or New Recruit saves."),
    Message("Or paste the whole text that it exports below."),
)
_SIGNS_IN_NAMES = frozenset(" '’&/.+-,()")  # A name with any other sign stands in quotes.


def write_data_text(report: Report) -> str:
    roster, game = report.roster, report.catalog
    assert isinstance(game, Game)
    writer = _Writer(game, report.language)
    is_own = not roster.catalog or is_path(roster.catalog) or fold(roster.catalog) in game.lineage_spellings
    head = writer.game_lines(None if is_own else roster.catalog, report.limit if roster.limit is None else roster.limit)
    head += [f"{writer.word('limit')}: {writer.amount(limit, name)}" for name, limit in roster.other_limits.items()]
    head += [BUILDER_LINE] * bool(roster.builder) + [writer.word("friendly")] * roster.friendly
    stated = (("list", roster.name), ("player", roster.player), ("language", roster.language))
    head += [f"{writer.word(label)}: {in_quotes(value)}" for label, value in stated if value]
    head += writer.notes(roster.notes, "")
    loose = [line for unit in report.root.units for line in writer.unit_lines(unit, None, "")]
    foot = [f"{writer.word('total')}: {writer.amount(report.total)}"] if report.root.is_priced and is_own else []
    foot += [f"{writer.word('unread')}: {in_quotes(line)}" for line in roster.unread]
    foot += [f"{writer.word('skipped')}: {in_quotes(line)}" for line in roster.skipped]
    return (
        "\n\n".join("\n".join(part) for part in (head, loose, *writer.sections(report.root, ""), foot) if part) + "\n"
    )


def blank_data_list(game: Catalog, limit: Number | None, language: str | None) -> str:
    """Such a game has far too many prices for a mail, and its players have a builder that knows them."""
    assert isinstance(game, Game)
    writer = _Writer(game, language)
    head = [*writer.game_lines(None, limit), f"{writer.word('player')}: ", f"{writer.word('list')}: ", ""]
    return "\n".join([*head, *(f"{PRICE_LIST_MARK} {advice.local(language)}" for advice in _ADVICE), "", ""])


@cache
def blank_advice() -> frozenset[str]:
    return frozenset(f"{PRICE_LIST_MARK} {advice.local(language)}" for advice in _ADVICE for language in languages())


class _Writer:
    def __init__(self, game: Game, language: str | None) -> None:
        self._game, self._names = game, NameIndex(game)
        self._words = (word_tables().get(language or ENGLISH) or word_tables()[ENGLISH])["words"]

    def word(self, key: str) -> str:
        return str(self._words[key][0])

    def amount(self, number: Number, resource_name: str | None = None) -> str:
        resource = self._game.resources.find(resource_name) if resource_name else self._game.resource
        text = f"{write_number(number)} {resource.name if resource else ''}"
        if resource and read_prices(text, self._game) == {resource.id: number}:
            return text
        return f"{write_number(number)} {in_quotes(resource.id if resource else resource_name or '')}"

    def game_lines(self, other: str | None, limit: Number | None) -> list[str]:
        lines = [f"{self.word('game')}: {in_quotes(other or self._game.name)}"]
        return lines if limit is None else [*lines, f"{self.word('limit')}: {self.amount(limit)}"]

    def notes(self, notes: str | None, margin: str) -> list[str]:
        return [f"{margin}{self.word('notes')}: {in_quotes(line)}" for line in notes.split("\n")] if notes else []

    def sections(self, holder: Fielded, margin: str) -> Iterator[list[str]]:
        """Yields the lines of each force within the holder. An inner force is indented under the one around it."""
        for force in holder.forces:
            selection = force.selection
            factions = ", ".join(self._head(one, one.selection.id, False) for one in force.options)
            kind = _spelt(force.entry.id) if force.entry else in_quotes(selection.id)
            name = f" {in_quotes(selection.name)}" if selection.name else ""
            lines = [f"{margin}++ {kind}{factions and f' ({factions})'}{name} ++"]
            if not force.force and (selection.within or (force.entry and THE_LIST not in force.entry.within)):
                lines.append(f"{margin}  {self.word('within')}: {in_quotes(selection.within or '')}")
            lines += self.notes(selection.notes, margin + "  ")
            menu = self._menu_of(force)
            lines += [line for unit in force.units for line in self.unit_lines(unit, menu, margin)]
            yield lines + [margin + line for line in self._lacking(force, menu)]
            yield from self.sections(force, margin + "  ")

    def unit_lines(self, unit: Fielded, menu: OfferMenu | None, margin: str) -> Iterator[str]:
        amount = self.amount(unit.line_total)
        price = f" [{amount}]" if unit.is_priced and unit.line_total and '"' not in amount else ""
        first, *rest = self._lines(unit, menu, margin, price)
        yield first
        if not unit.force:
            yield f"{margin}  {self.word('within')}: {in_quotes(unit.selection.within or '')}"
        yield from rest

    def _lines(self, node: Fielded, menu: OfferMenu | None, margin: str, price: str = "") -> Iterator[str]:
        own_menu = self._names.menu(node.entry) if isinstance(node.entry, DataEntry) else None
        is_each = node.unit is not node and node.parent is not None and node.parent.count > 1
        head = margin + self._head(node, self._name(node, menu), is_each) + price
        below = " " * len(margin) + "  " * (node.unit is node)
        lacking = self._lacking(node, own_menu)
        heads = [self._head(one, self._name(one, own_menu), node.count > 1) for one in node.options] + lacking
        is_simple = not any(one.options or one.selection.notes or self._lacks_any(one) for one in node.options)
        if (
            heads
            and is_simple
            and len(line := f"{head}: {', '.join(heads)}") <= _WIDTH
            and self._are_read_apart(node, heads)
        ):
            yield line
            yield from self.notes(node.selection.notes, below + " ")
            return
        yield head
        yield from self.notes(node.selection.notes, below + " ")
        for option in node.options:
            yield from self._lines(option, own_menu, below + "- ")
        yield from (f"{below}- {text}" for text in lacking)

    def _head(self, node: Fielded, name: str, is_each: bool) -> str:
        own_name = f" {in_quotes(node.selection.name)}" if node.selection.name else ""
        if isinstance(node.entry, FactionEntry) or node.address[0] == "forces":
            name = _spelt(node.entry.id) if node.entry else in_quotes(name)
        return (f"{node.count}x {name}{' each' * is_each}" if node.count > 1 else name) + own_name

    def _name(self, node: Fielded, menu: OfferMenu | None) -> str:
        """Returns the entry's id, which is in quotes unless it can mean nothing else."""
        if not (menu and isinstance(entry := node.entry, DataEntry)):
            return in_quotes(node.selection.id)
        name = entry.plain_id
        is_counted = node.count > 1 and self._names.offered(menu).find(f"{node.count}x {name}")
        return in_quotes(name) if is_counted or self._names.entries(menu, name) != [entry] else _spelt(name)

    def _lacking(self, node: Fielded, menu: OfferMenu | None) -> list[str]:
        """Gives 0x of each fixed part that the list lacks, which the reader would otherwise fill in."""
        return [f"0x {in_quotes(entry.plain_id)}" for entry, _ in fixed_parts(menu, node)] if menu else []

    def _lacks_any(self, node: Fielded) -> bool:
        return isinstance(node.entry, DataEntry) and bool(self._lacking(node, self._names.menu(node.entry)))

    def _are_read_apart(self, node: Fielded, heads: Sequence[str]) -> bool:
        """Says whether options on one line would be read apart, as two names and their comma may be a third name."""
        if not isinstance(node.unit.entry, DataEntry):
            return True
        names = self._names.within([node.unit.entry])
        try:
            items = ItemReader(Line(0), ", ".join(heads), self._game).read_all(lambda name: bool(names.find(name)))
        except UnclearError:
            return False
        return len(items) == len(heads) and not any(item.items for item in items)

    def _menu_of(self, force: Fielded) -> OfferMenu | None:
        factions = [one.entry for one in force.chosen if isinstance(one.entry, FactionEntry)]
        factions = factions or list(self._game.factions.values())
        return self._game.menus.of(factions[0].faction) if len(factions) == 1 else None


def _spelt(name: str) -> str:
    """Returns a name as it is if no part of it could be taken for a figure, a label or another builder's layout."""
    is_plain = name[0].isalpha() and all(sign.isalnum() or sign in _SIGNS_IN_NAMES for sign in name)
    is_inert = not (split_label(f"{name}:")[0] or layout_of(name).is_export or name[1:2] in (".", ")", " "))
    return name if is_plain and is_inert and name == " ".join(name.split()) else in_quotes(name)
