"""Reads a text into a roster, by running the stages that the package's docstring lists."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from listbuilder import limits
from listbuilder.catalog.finding import is_bundled
from listbuilder.catalog.loading import find_catalog, load_catalog_file
from listbuilder.catalog.model import Catalog
from listbuilder.files.reading import require_size
from listbuilder.files.toml import require_short_lines
from listbuilder.formats.text.amounts.pricing import Pricer
from listbuilder.formats.text.amounts.roles import PRICE_ROLES
from listbuilder.formats.text.amounts.settling import settle_amounts
from listbuilder.formats.text.drafts import ArmyDraft, SelectionDraft
from listbuilder.formats.text.parsing.header import Header
from listbuilder.formats.text.parsing.outline import Outline
from listbuilder.formats.text.review.leftovers import Leftovers
from listbuilder.formats.text.review.mentions import check_mentions
from listbuilder.formats.text.review.totals import check_headings, check_numbering, check_plurals, claim_totals
from listbuilder.formats.text.scanning.layouts import ExportLayout, layout_of
from listbuilder.formats.text.scanning.likeness import Likeness
from listbuilder.formats.text.scanning.lines import Line, plain_text, read_lines
from listbuilder.formats.text.scanning.vocabulary import ATOM, Vocabulary
from listbuilder.formats.text.writing.blank import without_price_list
from listbuilder.formats.text.writing.readings import TextSource
from listbuilder.formats.toml_reader import require_list_size
from listbuilder.messages import Message
from listbuilder.names import fold
from listbuilder.numbers import Number
from listbuilder.problems import Address, FileError, Place, Problem, Source, Span, file_error
from listbuilder.roster import Roster

MOST_WORDS = 100_000  # Numbers and signs count too.

_bundled_catalogs: dict[str, Catalog] = {}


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
    catalog = _installed(_named_game(source, layout), name)
    roster = _read(source, layout, catalog, limit)
    if not roster.catalog:
        raise _no_game(name)
    # Only the whole reading can tell the line that gives the game from one that speaks of another.
    if roster.catalog != catalog.id and fold(roster.catalog) not in map(fold, catalog.spellings):
        return _read(source, layout, _installed(roster.catalog, name), limit)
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
        army.roster(),
        catalog=header.values.get("catalog"),
        name=header.values.get("list") or header.values.get("name") or leftovers.title,
        player=header.player,
        notes="\n".join(header.notes).strip() or None,
        limit=header.limit.token.value if header.limit else None,
        friendly=header.is_friendly,
        language=header.values.get("language", "").lower() or None,
        claimed_total=army.units.claimed_cost,
    )
    taken = {draft.entry for draft in army.walk()}
    lines += _doubtful_captions(source, layout, lambda text: header.likeness.adds_to(text, taken))
    return _with_lines(roster, source, lines, leftovers.courtesies, spans)


def _read_for_data(source: Source, layout: ExportLayout, catalog: Catalog) -> Roster:
    from listbuilder.catalog.battlescribe.game import Game  # Only such data needs these.
    from listbuilder.formats.text.battlescribe.reader import DataListReader

    assert isinstance(catalog, Game)
    lines = list(read_lines(source.text, Vocabulary(None), layout))
    reader = DataListReader(lines, catalog, layout, source.name)
    roster = reader.read()
    lines = [*lines, *_doubtful_captions(source, layout, reader.is_beyond_the_army)]
    return _with_lines(roster, source, lines, reader.outline.courtesies, reader.spans)


def _doubtful_captions(source: Source, layout: ExportLayout, may_add: Callable[[str], bool]) -> Iterator[Line]:
    """Yields a skipped line for each caption that may be meant as a part of the army."""
    for number, found in layout.captions(source.text):
        if may_add(found["text"]):
            yield Line(number, found.string[: found.end()], found.start(), kind="skipped")


def _with_lines(
    roster: Roster, source: Source, lines: Sequence[Line], courtesies: set[Line], spans: dict[Address, Span]
) -> Roster:
    """Adds to a list the lines that are no part of it, the doubts about the others, and how each was read."""
    unread, skipped = _unread_groups(lines), [line for line in lines if line.kind == "skipped" and not line.fault]
    remarks = list(_explain_lines(list(unread), skipped, courtesies, spans))
    for index, (span, warning) in enumerate(warning for line in lines for warning in line.warnings):
        spans["figures", index] = span
        remarks.append(replace(warning, places=(Place(("figures", index)),)))
    lost = {line for group in unread.values() for line in group}
    meanings = [(line.number, "unread" if line in lost else line.kind or "unread", line.meanings) for line in lines]
    return replace(
        roster,
        unread=tuple(" / ".join(map(_kept_text, group)) for group in unread.values()),
        skipped=tuple(map(_kept_text, skipped)),
        remarks=tuple(remarks),
        source=TextSource(source.name, source.text, spans, sorted(meanings, key=lambda one: one[0])),
    )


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


def _unread_groups(lines: Sequence[Line]) -> dict[Line, list[Line]]:
    """Returns each unread line with those that stand under it, as they are one mistake."""
    groups: dict[Line, list[Line]] = {}
    heads: dict[Line | None, Line] = {}
    for line in lines:
        if head := heads.get(line.under) or (line if line.fault or line.kind == "unread" else None):
            heads[line] = head
            groups.setdefault(head, []).append(line)
    return groups


def _kept_text(line: Line) -> str:
    return line.text if line.kept is None else line.kept


def _explain_lines(
    unread: Sequence[Line], skipped: Sequence[Line], courtesies: set[Line], spans: dict[Address, Span]
) -> Iterator[Problem]:
    """Yields why lines were not read, where `check` could not tell, and adds their places to `spans`."""
    for index, line in enumerate(unread):
        spans["unread", index] = line.span()
        if fault := line.fault:
            yield Problem(fault.code, fault.wording, advice=fault.advice, places=(Place(("unread", index)),))
    for index, line in enumerate(skipped):
        spans["skipped", index] = line.span()
        if line in courtesies:
            wording = Message('this line was skipped: "{line}"', line=_kept_text(line))
            yield Problem("skipped-line", wording, "warning", subject="courtesy", places=(Place(("skipped", index)),))


def _named_game(source: Source, layout: ExportLayout) -> str:
    """Returns the game that a line starts with, or else the first that is spoken of."""
    spoken_of = None
    for line in read_lines(source.text, Vocabulary(None), layout):
        words = [token for token in line.tokens if token.kind != "mark"]
        if len(words) == 2 and words[0].says("game") and words[1].kind == "quote":
            return words[1].text
        for index, token in enumerate(words):
            if games := token.means.games:
                # Where two catalogs have this name, the search for the catalog says so.
                named = games[0].id if len(games) == 1 else token.text
                if index == 0 or words[index - 1].says("game"):
                    return named
                spoken_of = spoken_of or named
        if not spoken_of and len(words) > 1 and words[0].says("game") and line.tokens[1].is_mark(":"):
            return line.between(line.tokens[1].end, len(line.raw)).split(",")[0].strip()
    if spoken_of is None:
        raise _no_game(source.name)
    return spoken_of


def _installed(game: str, name: str) -> Catalog:
    """Loads a game's catalog. A bundled one that is named by its id never changes, so it is looked for only once."""
    if game in _bundled_catalogs:
        return _bundled_catalogs[game]
    catalog = load_catalog_file(find_catalog(game, None, Source(name)))
    if catalog.id == game and is_bundled(catalog.path):
        _bundled_catalogs[game] = catalog
    return catalog


def _no_game(name: str) -> FileError:
    advice = Message(
        'put the name of the game on a line at the top, install the game with "catalog add PATH", or give --catalog; '
        '"catalog list" shows the games'
    )
    return file_error("unknown-catalog", name, Message("the text names no game that is installed"), advice)
