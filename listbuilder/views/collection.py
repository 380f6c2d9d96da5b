"""The player's collection beside a list: what is left in the box, and a form that changes what is owned."""

from collections.abc import Iterator, Mapping

from listbuilder import limits
from listbuilder.catalog.model import Named
from listbuilder.editing.collection import SetOwned
from listbuilder.messages import Message, Plural, capitalize
from listbuilder.numbers import parse_number
from listbuilder.validator import Report
from listbuilder.validator.stock import Stock
from listbuilder.views.forms import Field, FormView
from listbuilder.views.menus import MenuView
from listbuilder.views.rows import ViewRow, heading

# Translators: the models that the player owns.
COLLECTION = Message("Collection")

_MOST_UNITS = 100  # Of a game with more units, only those in the list are offered.


def collection_view(report: Report) -> MenuView:
    """Returns a row for each line of the collection, and then for what could be added to it. A row's key is its id."""
    language, stock = report.language, report.stock or Stock((), {})
    owned, others = list(_pile_rows(report, stock)), list(_other_rows(report, stock))
    if stock.missing:
        message: Message | Plural = Plural(
            "The list needs {count} model that you do not own.",
            "The list needs {count} models that you do not own.",
            count=stock.missing,
        )
    else:
        message = Message("You own every model in the list.")
    rows = [*owned, *([heading(Message("Not in the collection").local(language))] if others else []), *others]
    return MenuView(COLLECTION.local(language), tuple(rows), message.local(language))


def collection_form(report: Report, key: str | None = None) -> FormView:
    """Returns a field for each row of `collection_view`, or only for the row with this id."""
    help = Message("How many models you own. Leave it empty to take the line out.").local(report.language)
    fields = (
        Field(str(row.key[0]), row.label, "" if row.amount is None else str(row.amount), help)
        for row in collection_view(report).rows
        if row.key and key in (None, row.key[0])
    )
    return FormView(COLLECTION.local(report.language), tuple(fields))


def owned_error(report: Report, field: str, text: str) -> str | None:
    """Says what is wrong with a field of the form, or returns None if nothing is."""
    number = parse_number(text)
    if not text.strip() or (isinstance(number, int) and 0 <= number <= limits.COUNT):
        return None
    return Message("Write a whole number from {least} to {most}.", least=0, most=limits.COUNT).local(report.language)


def owned_command(report: Report, values: Mapping[str, str]) -> SetOwned:
    """Returns the command for a form that has no errors. It holds only the fields that changed."""
    before = report.collection.owned if report.collection else {}
    numbers = ((key, int(parse_number(text) or 0) if text.strip() else None) for key, text in values.items())
    return SetOwned(tuple((key, number) for key, number in numbers if number != before.get(key)))


def _pile_rows(report: Report, stock: Stock) -> Iterator[ViewRow]:
    language = report.language
    lacking = {pile.key: one.needed - one.owned for one in stock.shortages() for pile in one.piles}
    for pile, left in zip(stock.piles, stock.left, strict=True):
        value = Message("{left} of {owned} left", left=left, owned=pile.owned)
        if pile.key in lacking:
            value = Message("{owned} owned, {lacking} short", owned=pile.owned, lacking=lacking[pile.key])
        elif not pile.named:
            value = Message("not in this game")
        yield ViewRow(
            _label(report, pile.named[0]) if pile.named else pile.key,
            (pile.key,),
            status="error" if not pile.named else "warning" if pile.key in lacking else None,
            amount=pile.owned,
            value=value.local(language),
        )


def _other_rows(report: Report, stock: Stock) -> Iterator[ViewRow]:
    """Yields what the list holds, then the categories, and then the other units, unless the collection names them."""
    catalog = report.catalog
    in_list = (node.entry for node in report.root.walk() if node.entry and node.size)
    categories = (tag for tag in catalog.tags.values() if tag.is_category)
    is_small = not catalog.has_opaque_rules and len(catalog.units) <= _MOST_UNITS
    offered: dict[str, Named] = {
        one.id: one for one in (*in_list, *categories, *(catalog.units.values() if is_small else ()))
    }
    listed = {named.id for pile in stock.piles for named in pile.named}
    lacking = {kind.id: one.needed for one in stock.shortages() if not one.piles for kind in one.kinds}
    for id, named in offered.items():
        if id not in listed:
            value = Message("{lacking} short", lacking=lacking[id]).local(report.language) if id in lacking else ""
            yield ViewRow(_label(report, named), (id,), status="warning" if value else None, value=value)


def _label(report: Report, named: Named) -> str:
    name = capitalize(named.name.local(report.language))
    # Translators: {tag} is a kind of model, such as "Infantry", as opposed to one unit.
    return Message("{tag} (any)", tag=name).local(report.language) if named.id in report.catalog.tags else name
