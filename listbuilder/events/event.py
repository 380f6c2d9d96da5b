"""Makes an event of its file: a game, limits, changes to the rules, who is expected, and the organiser's decisions."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from listbuilder import limits
from listbuilder.catalog.compiling import overlay
from listbuilder.catalog.layers import Layer
from listbuilder.catalog.loading import find_catalog, load_catalog_file
from listbuilder.catalog.model import Catalog, Restriction
from listbuilder.catalog.schema import OverlayData
from listbuilder.events.decisions import Decision, read_decisions
from listbuilder.events.people import People, read_people
from listbuilder.events.rules_copy import load_copied_catalog
from listbuilder.events.schema import EventData, SharedData, mistake, read_event_data
from listbuilder.files.positions import find_spans, plain_key
from listbuilder.files.reading import read_bytes
from listbuilder.intake.check_settings import CheckSettings
from listbuilder.intake.submissions.checker import Expected
from listbuilder.intake.submissions.labels import ListLabels, label_words
from listbuilder.messages import Message, Wording
from listbuilder.names import fold
from listbuilder.numbers import Number
from listbuilder.problems import Address, FileError, Source, Span


class SharedRules(NamedTuple):
    """What the lists of one player, or of one team, must keep to together."""

    limit: Number | None = None
    restrictions: Sequence[Restriction] = ()


class Event(NamedTuple):
    """A loaded event, with the flags of the command applied."""

    name: str
    game: Catalog  # This is the catalog as it is without the event.
    catalog: Catalog  # It has the event's changes.
    limit: Number | None  # This is None unless all lists have the same one.
    labels: ListLabels
    people: People
    per_player: SharedRules
    per_team: SharedRules
    team_size: int | None
    deadline: datetime | None
    has_mail_corrections: bool  # A later e-mail replaces an earlier one.
    decisions: Sequence[Decision]
    imposed_limit: Number | None  # A flag set this.
    overrides: Sequence[Wording]  # These sentences say what flags set in place of what the file says.
    source: Source

    @property
    def path(self) -> Path:
        return Path(self.source.name)

    @property
    def has_teams(self) -> bool:
        return bool(self.people.teams or self.team_size)

    @property
    def expected(self) -> Expected:
        return Expected(self.people.entrants, self.labels, self.has_teams)

    def check_settings(self, language: str | None = None) -> CheckSettings:
        """Returns the settings with which this event's lists are checked."""
        return CheckSettings(self.catalog, self.limit, language, allows_friendly=False)


def load_event(path: Path, catalog: Catalog | None = None, limit: Number | None = None) -> Event:
    """Loads an event and its catalog, or raises `FileError`. `catalog` and `limit` take the place of its own."""
    data, source = read_event_data(read_bytes(path, limits.LIST_BYTES), str(path))
    own = data.get("catalog")
    if catalog and own and not _refers_to(own, catalog, path.parent):
        override = Message('the catalog is "{id}", not the event\'s "{own}"', id=catalog.id, own=own)
        event = make_event(data, source, catalog, limit)
        return event._replace(overrides=[*event.overrides, override])
    catalog = catalog or _own_catalog(data, path.parent, source)
    _require_version(data.get("catalog-version"), catalog, source)
    return make_event(data, source, catalog, limit)


def make_event(data: EventData, source: Source, game: Catalog, imposed_limit: Number | None = None) -> Event:
    """Returns the event for a file's keys and its game, or raises `FileError`. It reads no file."""
    changes = {key: value for key, value in data.items() if key in OverlayData.__annotations__ and value}
    catalog = overlay(game, Layer(changes, source)) if changes else game
    per_player = _shared_rules(data.get("per-player", {}), "per-player", catalog, source)
    per_team = _shared_rules(data.get("per-team", {}), "per-team", catalog, source)

    # A list with no limit of its own may spend all of a shared one.
    usual = data.get("limit") or min(filter(None, (per_player.limit, per_team.limit)), default=None)
    by_label = {label: keys.get("limit", usual) for label, keys in data.get("lists", {}).items()}
    own_limits = {*by_label.values()} or {usual}
    stated = sorted(filter(None, own_limits))
    # A list that is checked by itself, as in the editor, may choose among the labels' limits.
    if len(stated) == len(own_limits) > 1 and not (imposed_limit or catalog.has_opaque_rules):
        catalog = overlay(catalog, Layer({"resources": {catalog.resource.id: {"limits": stated}}}, source))
    labels = ListLabels({label: imposed_limit or own for label, own in by_label.items()}, _label_aliases(data, source))
    people = read_people(data, source, labels.words)
    return Event(
        name=data.get("name") or Path(source.name).stem,
        game=game,
        catalog=catalog,
        limit=imposed_limit or (own_limits.pop() if len(own_limits) == 1 else None),
        labels=labels,
        people=people,
        per_player=per_player,
        per_team=per_team,
        team_size=data.get("per-team", {}).get("size"),
        deadline=data.get("deadline"),
        has_mail_corrections=data.get("mail-corrections", False),
        decisions=read_decisions(data, source, people.entrants, labels),
        imposed_limit=imposed_limit,
        overrides=[
            Message("the limit is {limit}, not the event's {own}", limit=imposed_limit, own=own)
            for own in stated
            if imposed_limit and own != imposed_limit
        ],
        source=source,
    )


def _shared_rules(data: SharedData, key: str, catalog: Catalog, source: Source) -> SharedRules:
    """Compiles the restrictions under a key as if they changed the catalog, so they are written as its own are."""

    def spans_under_key(text: str) -> Mapping[Address, Span]:
        spans = find_spans(text)
        within = (address for address in spans if len(address) > 1 and plain_key(str(address[0])) == key)
        return {(plain_key(str(address[1])), *address[2:]): spans[address] for address in within}

    if not (written := data.get("restrictions")):
        return SharedRules(data.get("limit"))
    compiled = overlay(catalog, Layer({"restrictions": written}, Source(source.name, source.text, spans_under_key)))
    return SharedRules(data.get("limit"), [compiled.restrictions[id] for id in written])


def _label_aliases(data: EventData, source: Source) -> dict[str, str]:
    """Returns the label that each alias stands for. It raises `FileError` if two lists cannot be told apart."""
    aliases: dict[str, str] = {}
    owners: dict[tuple[str, ...], str] = {}
    for label, keys in data.get("lists", {}).items():
        for name in (label, *keys.get("aliases", ())):
            if not label_words(name) or owners.setdefault(label_words(name), label) != label:
                message = Message('"{label}" does not tell this list from the others', label=name)
                advice = Message("give each list a word or a number of its own")
                raise mistake(source, ("lists", label), "name-clash", message, advice)
            aliases[name] = label
    return aliases


def _refers_to(reference: str, catalog: Catalog, folder: Path) -> bool:
    """Says whether an id or a path, as the event file has it, means this catalog."""
    try:
        return find_catalog(reference, folder).resolve() == catalog.path.resolve()
    except FileError:  # It is not installed, which may be why a flag gives its file.
        return fold(reference) in map(fold, catalog.spellings)


def _own_catalog(data: EventData, folder: Path, source: Source) -> Catalog:
    if files := data.get("catalog-files"):
        return load_copied_catalog(files, folder, source)
    if not (reference := data.get("catalog")):
        advice = Message('add a line such as catalog = "…" at the top; "catalog list" shows the games')
        raise mistake(source, ("catalog",), "missing-key", Message("the event does not name its game"), advice)
    return load_catalog_file(find_catalog(reference, folder, source))


def _require_version(pinned: str | None, catalog: Catalog, source: Source) -> None:
    if pinned and pinned != catalog.version:
        if catalog.version:
            message = Message(
                'the event is played with version {version} of "{id}", but this computer has version {found}',
                version=pinned,
                id=catalog.id,
                found=catalog.version,
            )
        else:
            message = Message(
                'the event is played with version {version} of "{id}", but this computer has one with no version',
                version=pinned,
                id=catalog.id,
            )
        advice = Message(
            "install version {version}; or, if you run the event, look at what changed and correct this line",
            version=pinned,
        )
        raise mistake(source, ("catalog-version",), "wrong-version", message, advice)
