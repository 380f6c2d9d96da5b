"""Reads a text into a roster, by running the stages that the package's docstring lists."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from listbuilder import limits
from listbuilder.catalog.model import Catalog
from listbuilder.files.reading import require_size
from listbuilder.files.toml import require_short_lines
from listbuilder.formats.text.amounts.pricing import Pricer
from listbuilder.formats.text.amounts.roles import PRICE_ROLES
from listbuilder.formats.text.amounts.settling import settle_amounts
from listbuilder.formats.text.drafts import ArmyDraft, SelectionDraft
from listbuilder.formats.text.games import installed_catalog, named_game, no_game_error
from listbuilder.formats.text.parsing.header import Header
from listbuilder.formats.text.parsing.outline import Outline
from listbuilder.formats.text.review.leftovers import Leftovers
from listbuilder.formats.text.review.mentions import check_mentions
from listbuilder.formats.text.review.totals import check_headings, check_numbering, check_plurals, claim_totals
from listbuilder.formats.text.scanning.layouts import ExportLayout, layout_of
from listbuilder.formats.text.scanning.likeness import Likeness
from listbuilder.formats.text.scanning.lines import plain_text, read_lines
from listbuilder.formats.text.scanning.vocabulary import ATOM, Vocabulary
from listbuilder.formats.text.source import (
    account_for_lines,
    doubtful_captions,
)
from listbuilder.formats.text.writing.blank import without_price_list
from listbuilder.formats.toml_reader import require_list_size
from listbuilder.messages import Message
from listbuilder.names import fold
from listbuilder.numbers import Number
from listbuilder.problems import Address, Source, Span, file_error
from listbuilder.roster import Roster

MOST_WORDS = 100_000  # Numbers and signs count too.


def read_text(text: str, name: str, catalog: Catalog | None = None, limit: Number | None = None) -> Roster:
    """With no `catalog`, the text must name an installed game. Raises `FileError` if not, or past a size limit.

    `limit` is one that the checker imposes. It only tells a title with that price from a unit, and is not kept.
    """
    require_size(len(text), limits.LIST_BYTES, name)
    source = Source(name, plain_text(text))
    require_short_lines(source.text, name)
    if len(source.text) > MOST_WORDS and next(islice(ATOM.finditer(source.text), MOST_WORDS, None), None):
        wording = Message("the text has more than the limit of {limit:,} words and signs", limit=MOST_WORDS)
        raise file_error("too-large", name, wording)
    if sum(bool(line.strip()) for line in source.text.split("\n")) > limits.ROWS:
        raise file_error("too-large", name, Message("it has more than the limit of {limit:,} lines", limit=limits.ROWS))
    layout = layout_of(source.text)
    if catalog:
        return _read(source, layout, catalog, limit)
    catalog = installed_catalog(named_game(source, layout), name)
    roster = _read(source, layout, catalog, limit)
    if not roster.catalog:
        raise no_game_error(name)
    # Only the whole reading can tell the line that gives the game from one that speaks of another.
    if roster.catalog != catalog.id and fold(roster.catalog) not in map(fold, catalog.spellings):
        return _read(source, layout, installed_catalog(roster.catalog, name), limit)
    return roster


def _read(source: Source, layout: ExportLayout, catalog: Catalog, limit: Number | None) -> Roster:
    if catalog.has_opaque_rules:
        return _read_for_data(source, layout, catalog)
    header = Header(Likeness(catalog))
    outline = Outline(header, layout, source.name)
    outline.read(without_price_list(read_lines(source.text, header.likeness.vocabulary, layout), header, limit))
    army, lines = outline.army, outline.lines
    leftovers = Leftovers(lines, header, layout)
    leftovers.find_game()
    header.place_unlabelled(
        *(lines[at].number if at < len(lines) else math.inf for at in (leftovers.first, leftovers.last))
    )
    _require_numbers_within_limits(army, header, source.name)

    pricer = Pricer(army, catalog, limit or (header.limit.token.value if header.limit else None))
    settle_amounts(army, pricer)
    mentioning = [draft for draft in army.walk() if draft.mentions or draft.gear_count]
    for draft in mentioning:
        check_mentions(draft, catalog)
    if mentioning:
        require_list_size(len(army.units.options), len(army.walk()), source.name)
        pricer.refresh()
    for draft in army.walk():
        pricer.claim_prices(draft)

    total = None if any(line.fault for line in lines) else pricer.list_total()
    header.settle_unlabelled(total)
    check_headings(lines, pricer)
    stated = [sum(unit.claimed_cost or 0 for unit in army.units.options), *(token.value for _, token in header.totals)]
    leftovers.judge(stated if total is None else [total], limit)
    claim_totals(header, pricer)
    check_numbering(lines)
    if army.units.claimed_cost is None:  # A stated total would show a wrong count.
        check_plurals(army)

    for draft in army.walk():  # Once its figures are read, a misspelt name goes back to what was typed.
        draft.token.kind = "unknown" if draft.token.is_misspelt else draft.token.kind

    spans = {**header.spans, **army.units.spans}
    for part, holder in (("options", army.choices), ("forces", army.forces), ("units", army.units)):
        spans.update(_spans(holder.options, (part,)))
    roster = replace(
        header.put_into(army.roster(), leftovers.title),
        catalog=header.values.get("catalog"),
        limit=header.limit.token.value if header.limit else None,
        friendly=header.is_friendly,
        claimed_total=army.units.claimed_cost,
    )
    taken = {draft.entry for draft in army.walk()}
    lines += doubtful_captions(source, layout, lambda text: header.likeness.adds_to(text, taken))
    return account_for_lines(roster, source, lines, leftovers.courtesies, spans)


def _read_for_data(source: Source, layout: ExportLayout, catalog: Catalog) -> Roster:
    from listbuilder.catalog.battlescribe.game import Game  # Only such data needs these.
    from listbuilder.formats.text.battlescribe.reader import DataListReader

    assert isinstance(catalog, Game)
    lines = list(read_lines(source.text, Vocabulary(None), layout))
    reader = DataListReader(lines, catalog, layout, source.name)
    roster = reader.read()
    lines = [*lines, *doubtful_captions(source, layout, reader.is_beyond_the_army)]
    return account_for_lines(roster, source, lines, reader.outline.courtesies, reader.spans)


def _require_numbers_within_limits(army: ArmyDraft, header: Header, name: str) -> None:
    figures = [figure for draft in army.walk() if not draft.line.fault for figure in draft.figures]
    for line, token in (*figures, *header.totals, *filter(None, [header.limit])):
        is_amount = token.kind not in ("number", "square", "price-or-each", *PRICE_ROLES) and line.kind in (
            "unit",
            "option",
        )
        if max(token.value, -token.value) > (most := limits.COUNT if is_amount else limits.NUMBER):
            wording = Message("a number on line {line} is above the limit of {limit:,}", line=line.number, limit=most)
            raise file_error("too-large", name, wording)


def _spans(drafts: Sequence[SelectionDraft], address: Address) -> Iterator[tuple[Address, Span]]:
    """Yields the place in the text of everything in the drafts."""
    for index, draft in enumerate(drafts):
        yield (*address, index), draft.line.span(draft.token)
        yield from (((*address, index, *part), span) for part, span in draft.spans.items())
        yield from _spans(draft.options, (*address, index, "options"))
