"""The organiser's screen: it takes submissions, and shows their table, each list's reading, and the papers."""

from collections.abc import Sequence
from functools import partial

from listbuilder.catalog import Catalog
from listbuilder.events.summary import (
    Standing,
    SummaryRow,
    count_standings,
    describe_count,
    standing_of,
    summary_rows,
)
from listbuilder.intake.submissions.submission import line_readings
from listbuilder.messages import Layout, Message, Plural, capitalize
from listbuilder.numbers import parse_number, show_number
from listbuilder.roster import Roster
from listbuilder.validator import Report, check
from listbuilder.views.card import with_dots
from listbuilder.views.forms import NAME, Field, FormView, field_error
from listbuilder.views.rows import Ask
from listbuilder.web.dialogs import Values, show_form
from listbuilder.web.elements import Child, Element, el
from listbuilder.web.icons import icon
from listbuilder.web.organiser_desk import OrganiserDesk
from listbuilder.web.rows import problem_list
from listbuilder.web.screens.preview import army_rows
from listbuilder.web.screens.starting import add_copy, ask_for_game
from listbuilder.web.tab import DialogContent, Screen, Tab, route
from listbuilder.web.widgets import button, control, file_button, menu_item, note, page, paged, section, top_bar

_TITLE = Message("Run an event")
_LOOKS = {Standing.LEGAL: "good", Standing.WAIVED: "good", Standing.LEGAL_NEEDS_LOOK: "warning"}
_LOOKS |= {Standing.WAIVED_NEEDS_LOOK: "warning", Standing.MISSING: "warning"}  # All others are errors.


def organiser_screen(tab: Tab, _: Sequence[str]) -> Screen:
    desk = tab.state(OrganiserDesk)
    desk.check(tab.library, tab.language, tab.progress)
    body = page("organise", _drop_zone(tab, desk), _rules(tab, desk), _results(tab, desk), look="wide")
    foot = None
    if desk.roll_call:
        again = button(Message("Start again"), desk.clear)
        papers = button(Message("Download the papers"), partial(_papers, tab, desk), "download", "primary")
        foot = el("footer.buttons", again, papers)
    event = desk.event(tab.library)
    bar = top_bar(_TITLE, route(), subtitle=event.name if event else "")
    return Screen(_TITLE, [el("header", bar), body, foot], event.catalog.accent if event else None)


def _drop_zone(tab: Tab, desk: OrganiserDesk) -> Element:
    def add() -> None:
        desk.add(tab.library, tab.now.files)

    kinds = Message("Lists, mails, documents, zips or a form's answers, and the event's file if you have one.")
    return el(
        "div.drop-zone",
        None if desk.roll_call else [icon("cup"), el("b", Message("Drop the submissions here")), el("p", kinds)],
        el(
            "div.buttons",
            file_button(Message("Pick files"), add, look="" if desk.roll_call else "primary", data_takes_drops=True),
            file_button(Message("Pick a folder"), add, "folder", webkitdirectory=True) if tab.is_wide else None,
        ),
        note(Message("Nothing is uploaded: the files are read on this device.")),
    )


def _rules(tab: Tab, desk: OrganiserDesk) -> Element:
    label, detail = Message("Set the game and the limit"), Message("Until then, each list is checked as it says.")
    if event := desk.event(tab.library):
        limit = event.catalog.resource.amount(event.limit) if event.limit else ""
        facts = with_dots(tab.words(event.game.name), tab.words(limit))
        return el("div.banner", icon("cup"), el("div.text", el("b", event.name), el("p", facts)))
    return el("ul.rows", menu_item(label, partial(_ask_for_rules, tab, desk), "settings", detail))


def _ask_for_rules(tab: Tab, desk: OrganiserDesk) -> None:
    def ask_for_limit(game: Catalog) -> None:
        def done(values: Values) -> None:
            desk.make_event(game, values["name"] or tab.words(Message("Event")), parse_number(values["limit"]))

        offered = tuple(map(show_number, game.resource.limits))
        fields = Field("name", tab.words(NAME)), Field("limit", tab.words(Message("Limit")), suggestions=offered)
        empty = check(Roster(), game, language=tab.language)
        show_form(tab, FormView(tab.words(game.name), fields), done, partial(field_error, empty, Ask("settings")))

    ask_for_game(tab, Message("Which game?"), ask_for_limit)


def _papers(tab: Tab, desk: OrganiserDesk) -> None:
    if not desk.event(tab.library):
        _ask_for_rules(tab, desk)
        return
    tab.now.download = name, _ = desk.papers(tab.library, tab.progress, tab.say)
    if not tab.notice:
        tab.say(Message("Downloaded {file}.", file=name))


def _results(tab: Tab, desk: OrganiserDesk) -> Child:
    if not (roll_call := desk.roll_call):
        return None
    counts = [
        el(f"span.verdict.{_LOOKS.get(one, 'error')}", describe_count(one, count))
        for one, count in count_standings(roll_call).items()
        if count
    ]
    rows, more = paged(tab, "submissions", summary_rows(roll_call))
    problems, more_problems = paged(tab, "event problems", roll_call.problems, 20)
    skipped = [note(Layout("{file} ({why})", file=file, why=why)) for file, why in desk.skipped[:100]]
    lists = Plural("{count} list", "{count} lists", count=len(roll_call.submissions))
    return [
        section(lists, el("div.counts", counts), el("ul.rows", [_row(tab, row) for row in rows]), more),
        section(Message("Entrants and rules"), problem_list(problems, tab.language), more_problems)
        if problems
        else None,
        section(Message("Not checked"), skipped) if skipped else None,
    ]


def _look(row: SummaryRow) -> str:
    return "never" if row.submission.replaced_by else _LOOKS.get(standing_of(row.submission), "error")


def _row(tab: Tab, row: SummaryRow) -> Element:
    entry, look = row.submission, _look(row)
    who = el("span.label", entry.who or row.file), el("span.detail", with_dots(entry.team, entry.label, entry.name))
    verdict = el("b", capitalize(tab.words(row.label))), el("span.detail", capitalize(tab.words(row.first_problem)))
    text = el("span.submission", el("span.text", who), el("span.text", verdict))
    main = control("main", partial(_show_reading, tab, row), icon(look), text, el("span.value", row.total))
    return el(f"li.row.is-problem.{look}", main)


def _show_reading(tab: Tab, row: SummaryRow) -> None:
    entry = row.submission
    report = entry.report()

    def copy(read: Report) -> None:
        tab.go(route("list", add_copy(tab, read).key))

    def dialog() -> DialogContent:
        problems, more_problems = paged(tab, "problems", list(dict.fromkeys((*row.problems, *entry.notes))), 30)
        readings, more_lines = paged(tab, "lines", line_readings(report) if report else ())
        lines = [
            el(f"li.reading.is-{one.kind}", el("i", str(one.line)), el("code", one.text), el("span", one.meaning))
            for one in readings
        ]
        verdict = el("div.text", el("b", capitalize(tab.words(row.label))), el("p", row.file))
        body = [
            el(f"div.banner.{_look(row)}", icon(_look(row)), verdict, el("b", row.total)),
            problem_list(problems, tab.language, lambda problem: capitalize(tab.words(row.with_line(problem)))),
            more_problems,
            section(Message("How each line was read"), el("ul.rows", lines), more_lines) if lines else None,
            army_rows(tab, report) if report else None,
        ]
        keep = button(Message("Copy to my lists"), partial(copy, report), "copy") if report else None
        return DialogContent(with_dots(entry.who, entry.name) or row.file, body, keep)

    tab.show(dialog)
