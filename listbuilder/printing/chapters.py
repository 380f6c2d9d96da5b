"""Puts a printout together: a chapter for each list or for the deck, and a reference sheet for each game."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePath

from listbuilder.catalog.model import Catalog, Named
from listbuilder.files.decoding import clean_line
from listbuilder.messages import ENGLISH, Message
from listbuilder.printing.exported_lists import exported_roster
from listbuilder.printing.options import PrintOptions
from listbuilder.printing.palette import palette_for
from listbuilder.printing.printout import CARDS, Chapter, Printout, QrCode, SheetHeader
from listbuilder.printing.progress import Progress, Warn, ignore_progress, ignore_warning
from listbuilder.printing.reference_sheet import all_definitions, definitions_used, reference_blocks, rule_blocks
from listbuilder.printing.roster_sheet import friendly_label, own_stamp, roster_blocks, roster_header, total_and_limit
from listbuilder.problems import FileError, file_error
from listbuilder.roster.colours import colour_code
from listbuilder.validator import Fielded, Report
from listbuilder.views.card import Card, Paragraph, TableBlock, TableRow, list_cards, with_dots
from listbuilder.views.card.localizer import Localizer
from listbuilder.views.card.unit_parts import rules_of

_LISTS_IN_TITLE = 3


def lists_printout(
    reports: Sequence[Report], options: PrintOptions, folder: Path = Path(), warn: Warn = ignore_warning
) -> Printout:
    """Returns the printout of one or more lists, for a file in `folder`.

    Each list is in its own language, and the contents are in the first's.
    """
    chapters = [_list_chapter(report, options, warn) for report in reports]
    names = [chapter.title for chapter in chapters]
    if len(names) > _LISTS_IN_TITLE:
        names[_LISTS_IN_TITLE:] = ["…"]
    title = options.title or with_dots(*names)
    chapters = _without_empty([*chapters, *_shared_references(reports, options)], title)
    first = Localizer(reports[0].catalog, reports[0].language)
    return Printout(
        title=title,
        language=clean_line(first.language or ENGLISH),
        chapters=chapters,
        contents=_contents_chapter(first, chapters, options) if options.contents else None,
        rosters=[exported_roster(report, folder) for report in reports],
    )


def deck_printout(
    catalog: Catalog,
    language: str | None,
    options: PrintOptions,
    progress: Progress = ignore_progress,
    cards: Sequence[Card] | None = None,
) -> Printout:
    """Returns the printout of a game's reference deck: a card for every unit, and the whole reference sheet.

    BattleScribe data has too many units for one deck, so it needs the `cards` to be given, and gets no sheet.
    """
    from listbuilder.printing.deck import deck_cards  # Printing a list need not load the editing functions.

    if catalog.has_opaque_rules and cards is None:
        wording = Message("a deck of BattleScribe data is for one faction")
        advice = Message('name it with --faction; "catalog show" lists them')
        raise file_error("nothing-to-print", str(catalog.path), wording, advice)
    if cards is None:
        cards = deck_cards(catalog, language, progress) if options.has("cards") else ()
    localizer = Localizer(catalog, language)
    game = localizer.game_and_version()
    deck = Chapter(
        title=localizer.text(CARDS),
        language=language,
        palette=palette_for(catalog.accent, options.black_and_white, catalog.look),
        footer=game,
        cards=[(card, 1) for card in cards] if options.has("cards") else (),
        card_footer=game,
    )
    title = options.title or game
    sheets = (
        [] if catalog.has_opaque_rules else [_reference_chapter(localizer, set(all_definitions(catalog)), (), options)]
    )
    chapters = _without_empty([deck, *sheets], title)
    return Printout(title=title, language=clean_line(language or ENGLISH), chapters=chapters)


def _without_empty(chapters: Sequence[Chapter], title: str) -> list[Chapter]:
    """Returns the chapters that have anything to print, and raises `FileError` if none has."""
    if printed := [chapter for chapter in chapters if chapter.header or chapter.cards]:
        return printed
    raise file_error("nothing-to-print", title, Message("no section is left to print"), Message("leave out less"))


def _list_chapter(report: Report, options: PrintOptions, warn: Warn) -> Chapter:
    """Returns a list's roster and cards. A list with no name is called after its file."""
    localizer, roster = Localizer(report.catalog, report.language), report.roster
    file_name = roster.source.name if roster.source else ""
    # Translators: the title of a list that has no name.
    name = roster.name or clean_line(PurePath(file_name).stem).strip("-<>") or localizer.text(Message("Army list"))
    title, has_roster = with_dots(name, roster.player), options.has("roster")
    stamp = options.stamps.get(report) or own_stamp(report)
    verdict, friendly = localizer.text(stamp.verdict), friendly_label(localizer, report)
    code = _qr_code(localizer, report, options.site_url, warn) if options.site_url else ()
    colour = colour_code(roster.colour) if roster.colour else None
    rules = (use.rule for unit in report.units for use in rules_of(report.catalog, unit))
    notes = (Paragraph(localizer.text(note)) for note in stamp.notes)
    return Chapter(
        title=title,
        language=report.language,
        palette=palette_for(colour or report.catalog.accent, options.black_and_white, report.catalog.look),
        footer=with_dots(report.fingerprint, localizer.game_and_version(), options.title, title),
        header=roster_header(localizer, report, name, stamp) if has_roster else None,
        blocks=[*notes, *roster_blocks(localizer, report), *code] if has_roster else (),
        extras=rule_blocks(localizer, rules, report.units) if has_roster and options.has("rules") else (),
        layout="compact" if options.compact else "roster",
        cards=list_cards(report, options.card_each) if options.has("cards") else (),
        # In BattleScribe data, every unit repeats the long rules of its army.
        may_abridge=(options.compact or report.catalog.has_opaque_rules) and options.has("rules"),
        card_footer=with_dots(friendly, title),
        alert="" if stamp.passes else verdict,
        summary=(roster.player or "–", name, total_and_limit(localizer, report), with_dots(verdict, friendly)),
        file_name=file_name,
    )


def _qr_code(localizer: Localizer, report: Report, site_url: str, warn: Warn) -> Iterator[QrCode]:
    """Yields the QR code of a link that opens the list on a site, unless the list is too long for one."""
    from listbuilder.formats.link import shared_roster, write_link
    from listbuilder.formats.qr import qr_modules

    modules = None
    with suppress(FileError):
        modules = qr_modules(write_link(shared_roster(report), site_url))
    if modules:
        # Translators: this stands beside a QR code on a printed roster.
        yield QrCode(modules, localizer.text(Message("Scan to open this list")))
    else:
        warn(Message("warning: a list is too long for a QR code, so its roster has none"))


def _shared_references(reports: Sequence[Report], options: PrintOptions) -> list[Chapter]:
    """Returns one reference sheet for each game and language, which covers all the lists in it."""
    games: dict[tuple[str, str, str], tuple[Localizer, set[Named], list[Fielded]]] = {}
    for report in reports:
        key = report.catalog.id, report.catalog.digest, report.language or ENGLISH
        localizer, used, units = games.setdefault(key, (Localizer(report.catalog, report.language), set(), []))
        units += report.units
        own = definitions_used(report)
        # A catalog that was loaded twice has two objects for each definition, and rulings are found by the first's.
        if report.catalog is not localizer.catalog and any(item.rulings for item in own):
            in_first = dict(zip(all_definitions(report.catalog), all_definitions(localizer.catalog), strict=False))
            own = {in_first.get(item, item) for item in own}
        used.update(own)
    return [_reference_chapter(*game, options) for game in games.values()]


def _reference_chapter(
    localizer: Localizer, used: set[Named], units: Sequence[Fielded], options: PrintOptions
) -> Chapter:
    """Returns a game's reference sheet, with the rules and rulings of the definitions in `used`."""
    catalog, game = localizer.catalog, localizer.game_and_version()
    # Translators: the title of a printed sheet of a game's tables and rules.
    name = localizer.text(Message("Quick reference"))
    blocks = reference_blocks(localizer, used, units, options)
    about = tuple(localizer.text(text) for text in (catalog.text, catalog.credit) if text)
    return Chapter(
        title=with_dots(name, localizer.name(catalog)),
        language=localizer.language,
        palette=palette_for(catalog.accent, options.black_and_white, catalog.look),
        footer=with_dots(game, name),
        header=SheetHeader(name, above=game, asides=about) if blocks else None,
        blocks=blocks,
        layout="reference",
    )


def _contents_chapter(localizer: Localizer, chapters: Sequence[Chapter], options: PrintOptions) -> Chapter:
    """Returns the table of contents. The page numbers are added when the pages are laid out."""
    rows = tuple(TableRow(chapter.summary or ("", chapter.title, "", "")) for chapter in chapters)
    columns = (Message("Player"), Message("List"), Message("Total"), Message("Verdict"))
    # Translators: the title of a booklet's table of contents.
    name, game = localizer.text(Message("Contents")), localizer.game_and_version()
    return Chapter(
        title=name,
        language=localizer.language,
        palette=chapters[0].palette,
        footer=with_dots(game, options.title, name),
        header=SheetHeader(options.title or name, above=game, below=name if options.title else ""),
        blocks=[
            TableBlock(tuple(map(localizer.text, columns)), rows, is_ledger=True),
            *(Paragraph(localizer.text(note)) for note in options.contents_notes),
        ],
    )
