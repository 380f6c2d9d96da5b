"""Writes the summary as one web page that needs no other file."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import jinja2

from listbuilder.catalog.battlescribe.game import Game
from listbuilder.catalog.model import Catalog
from listbuilder.events.deadlines import show_time
from listbuilder.events.event import Event
from listbuilder.events.roll_call import RollCall
from listbuilder.events.summary import TABLE_HEADINGS, Standing, count_standings, standing_of, summary_rows
from listbuilder.files.decoding import clean_line, clean_text
from listbuilder.intake.submissions.checker import Skipped
from listbuilder.messages import ENGLISH, Joined, Layout, Message, Plural, Wording, capitalize, languages, local
from listbuilder.names import fold

_MOST_UNITS = 15
_MOST_PROBLEMS = 30

_WORDS = {
    "verdicts": Message("Verdicts"),
    "most_taken": Message("Most-taken units"),
    # Translators: This heads the problems of a whole event, such as a missing player.
    "event": Message("Entrants and rules"),
    "lists": Message("Lists"),
    "problems": Message("Problems"),
    "not_checked": Message("Not checked"),
    "error": Message("error"),
    "warning": Message("warning"),
    "missing": Standing.MISSING.label,
}


class UnitBar(NamedTuple):
    """A bar in the chart of units: how many lists have the unit, and how many copies they have in all."""

    name: str
    lists: int
    copies: int

    @property
    def figures(self) -> Wording:
        return Plural(
            "{count} list, {copies} in all", "{count} lists, {copies} in all", count=self.lists, copies=self.copies
        )


def summary_page(event: Event, roll_call: RollCall, skipped: Sequence[Skipped]) -> str:
    """Returns the page's HTML, in the language that was asked for or else in English."""
    language = roll_call.language
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("listbuilder.events"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(local=lambda wording: local(wording, language), capital=capitalize)
    rows = summary_rows(roll_call)
    page = environment.get_template("summary.html").render(
        language=language if language in languages() else ENGLISH,
        words={key: local(wording, language) for key, wording in _WORDS.items()},
        title=Message("{event}: summary", event=event.name),
        event=event,
        facts=_facts(event, language),
        headings=TABLE_HEADINGS,
        rows=sorted(
            rows,
            key=lambda row: (not row.submission.who, fold(row.submission.team or ""), fold(row.submission.who or "")),
        ),
        standing_of=standing_of,
        standings=count_standings(roll_call),
        units=_most_taken(roll_call),
        in_lists=Plural("in {count} list", "in {count} lists", count=len(roll_call.distinct_lists())),
        more=lambda count: Plural("{count} more", "{count} more", count=count),
        roll_call=roll_call,
        skipped=skipped,
        most_problems=_MOST_PROBLEMS,
    )
    return clean_text(page)


def _facts(event: Event, language: str | None) -> Wording:
    """Returns the line below the title: the game, the limits, the deadline, the bans, and what flags overrode."""
    catalog = event.catalog
    facts: list[Wording] = [Joined(" ", filter(None, (catalog.name, catalog.version)))]
    amount = catalog.resource.amount
    if event.limit:
        facts.append(amount(event.limit))
    else:
        by_label = event.labels.limits.items()
        facts += (Layout("{label}: {limit}", label=label, limit=amount(limit)) for label, limit in by_label if limit)
    if event.per_player.limit:
        facts.append(Message("{limit} for each player", limit=amount(event.per_player.limit)))
    if event.per_team.limit:
        facts.append(Message("{limit} for each team", limit=amount(event.per_team.limit)))
    if event.deadline:
        facts.append(Message("Deadline: {time}", time=show_time(event.deadline)))
    if catalog.banned:
        banned = sorted({local(name, language) for name in _banned_names(catalog)})
        facts.append(Message("Banned: {names}", names=", ".join(banned)))
    facts += (Message("note: {note}", note=override) for override in event.overrides)
    return Joined(" · ", facts)


def _banned_names(catalog: Catalog) -> list[Wording]:
    if not isinstance(catalog, Game):
        named = {**catalog.entries, **catalog.forces, **catalog.tags}
        return [named[id].name for id in catalog.banned]
    files = (catalog.data.system, *catalog.data.catalogues.values())
    found = (file.header if file.id == id else file.nested(id) for file in files for id in catalog.banned)
    return [clean_line(element.get("name")) for element in found if element]


def _most_taken(roll_call: RollCall) -> list[UnitBar]:
    copies: Counter[str] = Counter()
    lists: Counter[str] = Counter()
    for submission in roll_call.distinct_lists():
        report = submission.report()
        own: Counter[str] = Counter()
        for unit in report.units if report else ():
            if unit.entry:
                own[local(unit.kind, roll_call.language)] += unit.count
        lists.update(own.keys())
        copies.update(own)
    bars = [UnitBar(name, lists[name], copies[name]) for name in copies]
    return sorted(bars, key=lambda bar: (-bar.lists, -bar.copies, bar.name))[:_MOST_UNITS]
