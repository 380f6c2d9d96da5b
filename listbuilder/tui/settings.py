"""The form for a list's name, player, limit and language."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from textual.app import App

from listbuilder import limits
from listbuilder.catalog import Catalog
from listbuilder.editing.arranging import with_limit
from listbuilder.intake.opening import CheckSettings
from listbuilder.names import join_words
from listbuilder.numbers import Number, parse_number, show_number
from listbuilder.roster import Roster
from listbuilder.tui.forms import Field, Form


def settings_form(
    title: str,
    roster: Roster,
    catalog: Catalog,
    settings: CheckSettings,
    done: Callable[[Roster], object],
    first: str = "name",
) -> Form:
    offered, resource = list(map(show_number, catalog.resource.limits)), catalog.resource.name.local(roster.language)

    def fault(text: str) -> str | None:
        if text == shown or not (text or offered):
            return None
        limit = parse_number(text)
        return None if limit and 0 < limit <= limits.NUMBER else f"Write a number of {resource}, above 0."

    def submit(typed: Mapping[str, str]) -> None:
        edited = replace(roster, name=typed["name"] or None, player=typed["player"] or None)
        if typed.get("language", language) != language:
            edited = replace(edited, language=typed["language"])
        # Confirming a limit that the catalog does not offer is what makes the game a friendly one.
        if typed["limit"] != shown or first == "limit":
            edited = with_limit(
                edited, catalog, roster.limit if typed["limit"] == shown else parse_number(typed["limit"])
            )
        done(edited)

    shown = "" if roster.limit is None else show_number(roster.limit)
    help = f"{join_words(offered)} {resource}; any other makes it a friendly game." if offered else ""
    help = help or f"The most {resource} that the list may have. Leave it empty for no limit."
    if settings.limit:
        help += f" The editor checks it at {show_number(settings.limit)}, whatever this says."
    fields = [
        Field("name", "Name", roster.name or "", "It heads the printout and names the file."),
        Field("player", "Player", roster.player or "", "Your name, as an event's organiser knows it."),
        Field("limit", "Limit", shown, help, fault, offered),
    ]
    language = roster.language or next(iter(catalog.languages), "en")
    if len(choices := {code: code for code in (*catalog.languages, language)}) > 1:
        help = "--lang decides what is shown." if settings.language else "Of the names and rules, here and in print."
        fields.append(Field("language", "Language", language, help, choices=choices))
    return Form(title, fields, submit, first)


def first_limit(catalog: Catalog, settings: CheckSettings) -> Number | None:
    """What the form for a new list proposes."""
    return settings.limit or max(catalog.resource.limits, default=None)


def edit_notes(app: App[None], roster: Roster, done: Callable[[Roster], object]) -> None:
    from listbuilder.tui.text_dialog import TextDialog  # A text area is slow to import.

    dialog = TextDialog("Notes on the list", roster.notes or "", lambda text: done(replace(roster, notes=text or None)))
    app.push_screen(dialog)
