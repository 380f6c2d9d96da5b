"""The lines above and below the panes: verdict, gauges, hint and keys."""

from collections.abc import Mapping, Sequence

from textual.content import Content
from textual.style import Style
from textual.widgets import Static

from listbuilder.files.decoding import clean_line
from listbuilder.numbers import show_number
from listbuilder.printing.blocks import capital
from listbuilder.storage.document import Document
from listbuilder.tui.keys import ANYWHERE, command_for
from listbuilder.tui.row import MARKS, Tone
from listbuilder.validator import Gauge, Report

_COLOURS = {"good": "$success", "warning": "$warning", "error": "$error"}


class Bar(Static):
    """Text that asks for a new layout only when its number of lines changes."""

    ALLOW_SELECT = False

    def __init__(self, id: str | None = None, content: Content | None = None) -> None:
        super().__init__(content or Content(), id=id)
        self.auto_links = False
        self.text = content or Content()

    def show(self, text: Content) -> None:
        if not text.is_same(self.text):
            self.update(text, layout=text.plain.count("\n") != self.text.plain.count("\n"))
            self.text = text


def clickable(text: Content, action: str) -> Content:
    return text.stylize(Style.from_meta({"@click": action}))


def buttons(actions: Mapping[str, str]) -> Content:
    """For a pane's frame. The actions are the screen's."""
    return Content(" ").join(clickable(Content(label), f"screen.{action}") for label, action in actions.items())


def verdict_of(report: Report) -> tuple[Tone, str]:
    if report.verdict == "illegal":
        return "error", f"{MARKS['error']} ILLEGAL"
    return "good", f"{MARKS['good']} LEGAL"


def title_line(document: Document, width: int) -> Content:
    report, path = document.report, document.filing.path
    tone, verdict = verdict_of(report)
    if document.is_changed:
        state = Content.styled("● unsaved", "$warning")
    else:
        state = Content.styled(clean_line(path.name) if path and document.filing.on_disk else "no file yet", "$quiet")
    is_imposed = document.settings.catalog or document.settings.limit
    about = (
        report.catalog.name.local(report.language),
        "imposed rules" if is_imposed else "friendly" if report.is_friendly else "",
        report.roster.player,
    )
    left = Content.assemble(
        (f" {verdict} ", f"bold $background on {_COLOURS[tone]}"),
        clickable(
            Content.assemble(
                (f" {clean_line(document.title)} ", "bold"), (clean_line(" · ".join(filter(None, about))), "$quiet")
            ),
            "screen.settings",
        ),
    )
    state = state.truncate(width // 3, ellipsis=True)
    left = left.truncate(max(12, width - state.cell_length - 2), ellipsis=True, pad=True)
    return Content.assemble(left, " ", clickable(state, "screen.save"))


def gauge_lines(report: Report, width: int) -> Content:
    """On one line if shorter bars will do, and else on as many as it takes."""
    for length in (20, 12, 8, 5, 3):
        gauges = [_gauge(gauge, report.language, length, width > 110) for gauge in report.gauges]
        if sum(gauge.cell_length + 2 for gauge in gauges) <= width:
            break
    lines = [Content()]
    for gauge in gauges:
        if lines[-1] and lines[-1].cell_length + gauge.cell_length + 1 > width:
            lines.append(Content())
        lines[-1] = Content.assemble(lines[-1], " ", gauge, " ")
    return Content("\n").join(line.rstrip() for line in lines)


def hint_line(tone: Tone, text: str) -> Content:
    mark = f"{MARKS[tone]} " if tone in MARKS and text else ""
    return Content.styled(mark + capital(clean_line(text)), _COLOURS.get(tone, "$quiet"))


def key_line(actions: Sequence[str], width: int) -> Content:
    """As many of the commands as fit, and always the last two."""
    keys = []
    for command in map(command_for, actions):
        key = command.key.replace("ctrl+", "^")
        keys.append(
            clickable(Content.assemble((f" {key} ", "bold $accent"), f"{command.title} "), _run(command.action))
        )
    while len(keys) > 2 and sum(key.cell_length for key in keys) - 1 > width:
        del keys[-3]
    return Content().join(keys)


def _run(action: str) -> str:
    return f"{'app' if command_for(action) in ANYWHERE else 'screen'}.{action}"


def _gauge(gauge: Gauge, language: str | None, length: int, says_left: bool) -> Content:
    colour = "$primary" if gauge.holds else _COLOURS[gauge.severity]
    bound = gauge.min if gauge.max is None else gauge.max
    parts: list[tuple[str, str]] = [(f"{clean_line(gauge.label(language))} ", "$quiet")]
    if bound is not None:
        share = min(1, max(0, gauge.actual / bound)) if bound > 0 else gauge.actual > 0
        filled = length if share == 1 else min(length - 1, max(share > 0, round(share * length)))
        parts += [("━" * filled, colour), ("─" * (length - filled) + " ", "$rule")]
    parts.append((gauge.figures().replace(" ", ""), "bold" if gauge.holds else f"bold {colour}"))
    if not gauge.holds:
        parts.append((f" {MARKS[gauge.severity]}", colour))
    elif says_left and gauge.max is not None:
        parts.append((f" ({show_number(gauge.max - gauge.actual)} left)", "$quiet"))
    return Content.assemble(*parts)
