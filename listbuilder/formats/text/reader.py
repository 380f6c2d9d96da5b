"""From a text to a roster."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, islice

from listbuilder import limits
from listbuilder.catalog.loading import find_catalog, load_catalog_file
from listbuilder.catalog.model import Catalog, Gear
from listbuilder.files.reading import require_size
from listbuilder.files.toml import require_short_lines
from listbuilder.formats.text import amounts
from listbuilder.formats.text.assembling import assemble, drop_unread
from listbuilder.formats.text.blank import price_list_lines
from listbuilder.formats.text.claims import check_headings, check_mentions, claim_prices, counts_its_gear
from listbuilder.formats.text.drafts import Draft
from listbuilder.formats.text.games import Game
from listbuilder.formats.text.header import Header
from listbuilder.formats.text.lexicon import ATOM, lexicon_for
from listbuilder.formats.text.lines import PRICE_LIST_MARK, Line, UnclearError, plain_text, read_lines
from listbuilder.formats.text.outline import Outline
from listbuilder.formats.text.pricing import Pricer
from listbuilder.formats.text.settling import Settler
from listbuilder.formats.text.strays import Strays
from listbuilder.formats.text.suspicion import Suspicion
from listbuilder.formats.text.totals import place_figures, settle_limit
from listbuilder.formats.toml_reader import require_list_size
from listbuilder.names import fold
from listbuilder.numbers import Number
from listbuilder.problems import Source, file_error
from listbuilder.roster import Roster

MOST_WORDS = 100_000  # With numbers and signs.


def read_text(text: str, name: str, catalog: Catalog | None = None, limit: Number | None = None) -> Roster:
    """With no `catalog`, the text must name an installed game. Raises `FileError` if not, or past a size limit.

    `limit` is one that the checker imposes. It only tells a title with that price from a unit, and is not kept.
    """
    require_size(len(text), limits.LIST_BYTES, name)
    text = plain_text(text)
    require_short_lines(text, name)
    if len(text) > MOST_WORDS and next(islice(ATOM.finditer(text), MOST_WORDS, None), None):
        raise file_error("too-large", name, f"the text has more than the limit of {MOST_WORDS:,} words and signs")
    if catalog:
        return _read(text, name, catalog, limit)
    catalog = _installed(_named_game(text, name), name)
    roster = _read(text, name, catalog, limit)
    # Only the whole reading can tell the line that gives the game from one that speaks of another.
    if roster.catalog and fold(roster.catalog) not in map(fold, catalog.spellings):
        return _read(text, name, _installed(roster.catalog, name), limit)
    if not roster.catalog:
        raise _no_game(name)
    return roster


def _read(text: str, name: str, catalog: Catalog, limit: Number | None) -> Roster:
    lexicon = lexicon_for(catalog)
    suspicion = Suspicion(catalog, lexicon)
    header = Header(catalog, lexicon, suspicion)
    outline = Outline(catalog, lexicon, header, name)
    outline.read(_without_price_list(read_lines(text, lexicon), header, limit))
    root, lines = outline.root, outline.lines
    strays = Strays(lines, header, suspicion)
    strays.find_game()
    above = place_figures(header, lines, strays.first, strays.last)

    drop_unread(root)
    _require_within_limits(root, header, name)
    pricer = Pricer(root, catalog, limit or (header.limit.token.value if header.limit else None))
    _settle_amounts(root, pricer)
    for draft in list(root.walk()):
        check_mentions(draft)
    require_list_size(len(root.options), sum(1 for _ in root.walk()), name)
    pricer.check_all()

    total = root.node.totals[catalog.resource.id] if root.node else 0
    is_broken = not (root.node and root.node.is_priced) or any(line.fault for line in lines)
    root.prices = settle_limit(header, above, None if is_broken else total)
    wrong = [found for draft in (*root.walk(), root) for found in claim_prices(draft, pricer)]
    check_headings(lines, root.options, catalog.resource.id)
    stated = [root.claimed_cost or 0, sum(unit.claimed_cost or 0 for unit in root.options)]
    strays.judge([total, *stated] if is_broken else [total], [limit] if limit else [])
    return assemble(root, lines, header, strays.title, wrong, Source(name, text))


def _settle_amounts(root: Draft, pricer: Pricer) -> None:
    pricer.check_all()
    _for_each(list(root.walk()), amounts.sort_figures)
    for _, drafts in groupby(sorted(root.walk(), key=lambda draft: draft.line.number), lambda draft: draft.line):
        amounts.give_line_its_price(sorted(drafts, key=lambda draft: draft.token.start))
    drop_unread(root)
    pricer.check_all()
    for draft in root.walk():
        if draft.parent is not root and draft.node and counts_its_gear(draft.node) and draft.token.find(Gear):
            draft.count = None
    pricer.check_all()
    # Options first, as their holder's price includes them.
    settlers = {draft: Settler(draft, pricer) for draft in reversed(list(root.walk()))}
    _for_each(list(settlers), lambda draft: settlers[draft].settle())
    for step in (_require_single_holder, lambda draft: settlers[draft].confirm()):
        _for_each(list(root.walk()), step)
        drop_unread(root)
        pricer.check_all()


def _for_each(drafts: Sequence[Draft], step: Callable[[Draft], None]) -> None:
    for draft in drafts:
        try:
            step(draft)
        except UnclearError as fault:
            draft.line.refuse(fault)


def _require_single_holder(draft: Draft) -> None:
    holder = draft.parent
    if draft.is_for_some and holder and (holder.count or 1) > 1:
        message = f"{draft.title} could be for each of the {holder.count} {holder.title} or only for some"
        advice = f'write "{holder.count}x {holder.title} with {draft.title}", or list those that have it apart'
        raise UnclearError(message, advice)


def _require_within_limits(root: Draft, header: Header, name: str) -> None:
    figures = [stated for draft in root.walk() for stated in draft.figures]
    for line, token in (*figures, *header.totals, *filter(None, [header.limit])):
        is_amount = token.kind in ("bare", "times", "by") or (token.kind == "size" and line.kind in ("unit", "option"))
        most = limits.COUNT if is_amount else limits.NUMBER
        if not -most <= token.value <= most:
            raise file_error("too-large", name, f"a number on line {line.number} is above the limit of {most:,}")


def _without_price_list(lines: Iterator[Line], header: Header, imposed: Number | None) -> Iterator[Line]:
    follows_price_list = False
    for line in lines:
        line.follows_blank |= follows_price_list
        follows_price_list = line.text.startswith(PRICE_LIST_MARK)
        if follows_price_list:
            stated = [figure.token.value for figure in (header.limit, *header.unlabelled[:1]) if figure]
            known = price_list_lines(header.catalog, next(iter([imposed] if imposed else stated), None))
            if fold(line.text) in known:
                continue
        yield line


def _named_game(text: str, name: str) -> str:
    """The game that a line starts with, or else the first that is spoken of."""
    spoken_of = None
    for line in read_lines(text, lexicon_for(None)):
        words = [token for token in line.tokens if token.kind != "mark"]
        if len(words) == 2 and words[0].says("game") and words[1].kind == "quote":
            return words[1].text
        for index, token in enumerate(words):
            if games := token.find(Game):
                # Where two catalogs have this name, finding the catalog says so.
                named = games[0].id if len(games) == 1 else token.text
                if index == 0 or words[index - 1].says("game"):
                    return named
                spoken_of = spoken_of or named
        if not spoken_of and len(words) > 1 and words[0].says("game") and line.tokens[1].is_mark(":"):
            return line.raw[line.tokens[1].end :].split(",")[0].strip()
    if spoken_of is None:
        raise _no_game(name)
    return spoken_of


def _installed(game: str, name: str) -> Catalog:
    return load_catalog_file(find_catalog(game, None, Source(name)))


def _no_game(name: str) -> Exception:
    advice = 'put the name of the game on a line at the top, or give --catalog; "catalog list" shows the games'
    return file_error("unknown-catalog", name, "the text does not name its game", advice)
