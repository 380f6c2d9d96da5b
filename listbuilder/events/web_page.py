"""The summary as one web page that needs no other file."""

from collections import Counter
from typing import NamedTuple

import jinja2

from listbuilder.events.event import Event
from listbuilder.events.intake import Intake
from listbuilder.events.roll_call import RollCall
from listbuilder.events.summary import count_standings, headline, summary_rows
from listbuilder.files.decoding import clean_text
from listbuilder.names import fold

_MOST_UNITS = 15
_MOST_PROBLEMS = 30


class UnitBar(NamedTuple):
    name: str
    lists: int
    copies: int


def summary_page(event: Event, roll_call: RollCall, intake: Intake) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("listbuilder.events"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(headline=headline)
    rows, catalog, language = summary_rows(roll_call), event.catalog, intake.settings.language
    named = {**catalog.entries, **catalog.tags}
    page = environment.get_template("summary.html").render(
        event=event,
        game=f"{catalog.name.local(language)} {catalog.version}".strip(),
        limit=event.limit and catalog.resource.show(event.limit, language),
        banned=sorted(named[id].name.local(language) for id in catalog.banned),
        rows=sorted(rows, key=lambda row: (not row.submission.who, fold(row.submission.who or ""))),
        standings=count_standings(roll_call, rows),
        units=_most_taken(roll_call, language),
        list_count=len(roll_call.distinct_lists()),
        roll_call=roll_call,
        skipped=intake.skipped,
        most_problems=_MOST_PROBLEMS,
    )
    return clean_text(page)


def _most_taken(roll_call: RollCall, language: str | None) -> list[UnitBar]:
    copies: Counter[str] = Counter()
    lists: Counter[str] = Counter()
    for entry in roll_call.distinct_lists():
        report = entry.report()
        units = [unit for unit in report.units if unit.entry] if report else []
        lists.update({unit.kind_name(language) for unit in units})
        for unit in units:
            copies[unit.kind_name(language)] += unit.count
    bars = [UnitBar(name, lists[name], copies[name]) for name in copies]
    return sorted(bars, key=lambda bar: (-bar.lists, -bar.copies, bar.name))[:_MOST_UNITS]
