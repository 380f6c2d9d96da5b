"""The screen for sharing a list: its link and QR code, the printout, and the list as a file or as text."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from urllib.parse import urlsplit

from listbuilder.files.writing import safe_stem
from listbuilder.formats.link import shared_roster, write_link
from listbuilder.messages import ENGLISH, Joined, Message, Wording, capitalize
from listbuilder.printing.export_form import export_fields, print_options
from listbuilder.problems import FileError
from listbuilder.validator import Report, check
from listbuilder.views.forms import FormView
from listbuilder.web.dialogs import Values, show_form
from listbuilder.web.elements import Child, Element, el
from listbuilder.web.open_list import OpenList
from listbuilder.web.scratch import folder_with
from listbuilder.web.screens.navigation import list_screen
from listbuilder.web.tab import DialogContent, Screen, Tab, route
from listbuilder.web.verdicts import verdict_bar
from listbuilder.web.widgets import button, menu_item, note, page, section

_DOWNLOAD = Message("Download")


class _LastOptions(dict[str, str]):
    """This keeps what the player chose for the last printout."""


def sharing_screen(tab: Tab, parts: Sequence[str]) -> Screen:
    opened = tab.open(parts[0] if parts else "")

    def file(label: Wording, detail: Wording, suffix: str, sign: str = "download") -> Element:
        return menu_item(label, partial(_download, tab, opened, {"format": suffix}), sign, detail)

    printouts = [
        file("PDF", Message("The roster, the cards and the rules, ready to print."), ".pdf"),
        menu_item(Message("Paper, cards and language…"), partial(_ask_for_options, tab, opened), "settings"),
    ]
    files = [
        menu_item(Message("Text"), partial(_show_text, tab, opened), "paste", Message("For a chat, a mail or a form.")),
        file(Message("List file (TOML)"), Message("It opens in any listbuilder, with nothing lost."), ".toml"),
        file("BattleScribe (.rosz)", "", ".rosz") if opened.report.catalog.has_opaque_rules else None,
    ]
    others = el(
        "div.stack",
        section(Message("Print"), el("ul.rows", printouts)),
        section(Message("Send as text or a file"), el("ul.rows", files)),
    )
    main = page(f"share {opened.key}", section(Message("Link"), _link(tab, opened.report)), others, look="halves")
    return list_screen(tab, opened, "share", main, below=verdict_bar(opened.report))


def _site(tab: Tab) -> str | None:
    """Returns the address that links lead to, unless only this computer could open it."""
    is_local = urlsplit(tab.address).hostname in ("127.0.0.1", "localhost", None)
    return tab.library.preferences.site or tab.library.site_url or (None if is_local else tab.address)


def _link(tab: Tab, report: Report) -> Child:
    from listbuilder.formats.qr import qr_modules  # Only this screen needs what it imports.

    try:
        link = write_link(shared_roster(report), _site(tab) or tab.address)
    except FileError as error:
        return note(capitalize(tab.words(error.problems[0].wording)), "warning")
    modules = qr_modules(link)
    field = el("input", value=link, readonly=True, aria_label=Message("Link"))
    local = Message("This link opens only on this computer, or when it is pasted into listbuilder.")
    return el(
        "div.rows.link-box",
        _qr_code(modules) if modules else note(Message("The list is too long for a QR code."), "empty"),
        note(Message("The link holds the whole list, so nothing is uploaded.")),
        el("div.buttons", field, _copy_button(Message("Copy the link"), link)),
        None
        if _site(tab)
        else [note(local, "warning"), button(Message("Name your club's site"), route("settings"), look="quiet")],
    )


@lru_cache(maxsize=2)
def _qr_code(modules: Sequence[Sequence[bool]]) -> Element:
    from segno.utils import matrix_to_lines  # type: ignore[attr-defined]  # It is public, but its stub lacks it.

    from listbuilder.formats.qr import QUIET_MODULES

    strokes = (f"M{start} {y}H{end}v1H{start}z" for (start, y), (end, _) in matrix_to_lines(modules, 0, 0))
    side = len(modules) + 2 * QUIET_MODULES
    box = f"-{QUIET_MODULES} -{QUIET_MODULES} {side} {side}"
    return el("svg.qr", el("path", d="".join(strokes)), viewBox=box, role="img", aria_label=Message("QR code"))


def _copy_button(label: Wording, text: str) -> Element:
    """A browser lets the page copy only during the tap itself, so the button carries its text."""
    return button(label, lambda: None, "copy", "primary", data_copies=text)


def _show_text(tab: Tab, opened: OpenList) -> None:
    from listbuilder.formats.text import write_text  # It is slow to import.

    text = write_text(_in_language(opened.report, tab.language))
    download = button(_DOWNLOAD, partial(_download, tab, opened, {"format": ".txt"}), "download")
    tab.show(
        lambda: DialogContent(
            Message("Text"), el("pre", text), [download, _copy_button(Message("Copy the text"), text)]
        )
    )


def _options_form(tab: Tab, report: Report) -> FormView:
    last = {"format": ".pdf", "paper": tab.library.preferences.paper, "cards": "poker", **tab.state(_LastOptions)}
    main, further = export_fields(report, last)
    plain = (replace(field, help="") if field.kind == "switch" else field for field in (*main, *further))
    return FormView(tab.words(Message("Print")), tuple(plain))


def _ask_for_options(tab: Tab, opened: OpenList) -> None:
    def done(values: Values) -> None:
        tab.state(_LastOptions).update((id, value) for id, value in values.items() if id != "language")
        _download(tab, opened, values)
        tab.library.prefer(paper=values["paper"])

    show_form(tab, _options_form(tab, opened.report), done, label=_DOWNLOAD)


def _download(tab: Tab, opened: OpenList, chosen: Values) -> None:
    from listbuilder.printing.exporting import export_reports  # It is slow to import.

    values = {field.id: field.value for field in _options_form(tab, opened.report).fields} | dict(chosen)
    name, warnings = safe_stem(opened.title) + values["format"], list[Wording]()
    report = _in_language(opened.report, values["language"])
    options = replace(print_options(values), site_url=_site(tab))
    with folder_with({}) as folder:
        path = export_reports([report], folder / name, options, tab.progress, warnings.append)
        tab.now.download = name, path.read_bytes()
    tab.say(Joined(" ", [Message("Downloaded {file}.", file=name), *warnings]))


def _in_language(report: Report, language: str) -> Report:
    """Checks the list as others will get it: with its catalog's id, and without the player's collection."""
    roster = replace(report.roster, catalog=shared_roster(report).catalog, source=None)
    asked = None if language == (roster.language or ENGLISH) else language
    return check(roster, report.catalog, limit=report.imposed_limit, language=asked)
