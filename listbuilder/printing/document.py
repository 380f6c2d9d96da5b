"""A printout's chapters: one for each list, and one reference sheet for each game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from listbuilder.catalog.model import Catalog, Named
from listbuilder.files.decoding import clean_line
from listbuilder.formats.toml_writer import stamped
from listbuilder.printing.blocks import Block, Card, Masthead, Row, Table, joined
from listbuilder.printing.cards import list_cards
from listbuilder.printing.options import PrintOptions
from listbuilder.printing.palette import Palette, palette_for
from listbuilder.printing.progress import Progress, unseen
from listbuilder.printing.reference import definitions, definitions_used, reference_blocks
from listbuilder.printing.roster import roster_blocks, roster_masthead, total_of
from listbuilder.printing.words import Voice
from listbuilder.problems import file_error
from listbuilder.roster import Roster
from listbuilder.validator import Report


@dataclass(frozen=True, kw_only=True)
class Chapter:
    """A sheet of text, if it has a masthead, and then its cards."""

    title: str
    palette: Palette
    words: Mapping[str, str]
    foot: str
    masthead: Masthead | None = None
    blocks: Sequence[Block] = ()
    in_columns: bool = False
    cards: Sequence[tuple[Card, int]] = ()  # Each with how often it is printed.
    card_foot: str = ""
    alert: str = ""  # On every card.
    summary: tuple[str, ...] = ()  # A list's cells in the table of contents.
    source: str = ""


@dataclass(frozen=True, kw_only=True)
class Printout:
    title: str
    language: str
    chapters: Sequence[Chapter]
    contents: Chapter | None = None  # Its one table has a row for each chapter.
    rosters: Sequence[Roster] = ()


def lists_printout(reports: Sequence[Report], options: PrintOptions) -> Printout:
    voices = [Voice(report.catalog, report.language) for report in reports]
    chapters = [_list_chapter(voice, report, options) for voice, report in zip(voices, reports, strict=True)]
    title = options.title or joined(*(chapter.title for chapter in chapters[:3]), "…" * (len(chapters) > 3))
    games: dict[tuple[str, str, str], tuple[Voice, set[Named]]] = {}
    for voice, report in zip(voices, reports, strict=True):
        key = report.catalog.id, report.catalog.digest, report.language or "en"
        shared, used = games.setdefault(key, (voice, set()))
        # A catalog that was loaded twice has two objects for each definition.
        same = dict(zip(definitions(report.catalog), definitions(shared.catalog), strict=False))
        used.update(same[item] for item in definitions_used(voice, report.units) if item in same)
    chapters = _printed([*chapters, *(_reference(voice, used, options) for voice, used in games.values())], title)
    return Printout(
        title=title,
        language=clean_line(reports[0].language or "en"),
        chapters=chapters,
        contents=_contents(voices[0], chapters, options) if options.contents else None,
        rosters=[stamped(report) for report in reports],
    )


def deck_printout(
    catalog: Catalog, language: str | None, options: PrintOptions, progress: Progress = unseen
) -> Printout:
    from listbuilder.printing.deck import deck_cards  # Printing a list need not load the editing functions.

    voice = Voice(catalog, language)
    deck = Chapter(
        title=voice.word("cards"),
        palette=palette_for(catalog.accent, options.black_and_white),
        words=voice.words,
        foot=voice.game,
        cards=[(card, 1) for card in deck_cards(catalog, language, progress)] if options.has("cards") else (),
        card_foot=voice.game,
    )
    title = options.title or voice.game
    chapters = _printed([deck, _reference(voice, set(definitions(catalog)), options)], title)
    return Printout(title=title, language=clean_line(language or "en"), chapters=chapters)


def _printed(chapters: Sequence[Chapter], title: str) -> list[Chapter]:
    if printed := [chapter for chapter in chapters if chapter.masthead or chapter.cards]:
        return printed
    raise file_error("nothing-to-print", title, "no section is left to print", "leave out less")


def _list_chapter(voice: Voice, report: Report, options: PrintOptions) -> Chapter:
    roster = report.roster
    source = roster.source.name if roster.source else ""
    name = roster.name or clean_line(PurePath(source).stem).strip("-<>") or voice.word("blank-name")
    title, is_printed = joined(name, roster.player), options.has("roster")
    friendly = voice.word("friendly") if report.is_friendly else ""
    return Chapter(
        title=title,
        palette=palette_for(report.catalog.accent, options.black_and_white),
        words=voice.words,
        foot=joined(report.fingerprint, voice.game, options.title, title),
        masthead=roster_masthead(voice, report, name) if is_printed else None,
        blocks=list(roster_blocks(voice, report)) if is_printed else (),
        cards=list_cards(report, options.card_each) if options.has("cards") else (),
        card_foot=joined(friendly, title),
        alert="" if report.verdict == "legal" else voice.word(report.verdict),
        summary=(roster.player or "–", name, total_of(voice, report), joined(voice.word(report.verdict), friendly)),
        source=source,
    )


def _reference(voice: Voice, used: set[Named], options: PrintOptions) -> Chapter:
    blocks = reference_blocks(voice, used, options)
    about = tuple(voice.text(text) for text in (voice.catalog.text, voice.catalog.credit) if text)
    return Chapter(
        title=joined(voice.word("reference"), voice.name(voice.catalog)),
        palette=palette_for(voice.catalog.accent, options.black_and_white),
        words=voice.words,
        foot=joined(voice.game, voice.word("reference")),
        masthead=Masthead(voice.word("reference"), above=voice.game, asides=about) if blocks else None,
        blocks=blocks,
        in_columns=True,
    )


def _contents(voice: Voice, chapters: Sequence[Chapter], options: PrintOptions) -> Chapter:
    rows = tuple(Row(chapter.summary or ("", chapter.title, "", "")) for chapter in chapters)
    columns = tuple(map(voice.word, ("player", "list", "total", "verdict")))
    name = voice.word("contents")
    return Chapter(
        title=name,
        palette=chapters[0].palette,
        words=voice.words,
        foot=joined(voice.game, options.title, name),
        masthead=Masthead(options.title or name, above=voice.game, below=name if options.title else ""),
        blocks=[Table(columns, rows, is_ledger=True)],
    )
