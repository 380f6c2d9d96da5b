"""The text around the panes: the title line with the verdict, the gauges, the hint, and the titles of frames."""

from collections.abc import Mapping, Sequence

from textual.content import Content
from textual.style import Style
from textual.widget import Widget
from textual.widgets import Static

from listbuilder.files.decoding import clean_line
from listbuilder.messages import Message
from listbuilder.storage.document import Document
from listbuilder.tui.themes import MARKS, STATUS_COLOURS
from listbuilder.views.card import with_dots
from listbuilder.views.rows import Status
from listbuilder.views.summary import GaugeView, list_facts, verdict_view

VERDICT_STATUSES: Mapping[str, Status] = {"legal": "good", "illegal": "error"}

_BAR_LENGTHS = (20, 12, 8, 5, 3)
_WIDTH_FOR_REMAINDERS = 110


class TextBar(Static):
    """A `Static` that has the screen laid out again only when its number of lines changes."""

    ALLOW_SELECT = False

    def __init__(self, id: str | None = None, text: Content | None = None, classes: str | None = None) -> None:
        super().__init__(text or Content(), id=id, classes=classes, markup=False)
        self.auto_links = False
        self._text = text or Content()

    def show(self, text: Content) -> None:
        if not text.is_same(self._text):
            self.update(text, layout=text.plain.count("\n") != self._text.plain.count("\n"))
            self._text = text


def clickable(text: Content, action: str) -> Content:
    return text.stylize(Style.from_meta({"@click": action}))


def frame_buttons(labels_by_action: Mapping[str, str]) -> Content:
    """Returns labels for the edge of a frame, each of which runs an action of the screen when it is clicked."""
    return Content(" ").join(clickable(Content(text), f"screen.{action}") for action, text in labels_by_action.items())


def set_title(frame: Widget, title: str, buttons: Content | None = None) -> None:
    """Sets a frame's title, and the buttons on its lower edge. An unchanged frame is not drawn again."""
    text = Content(clean_line(title))
    if frame.border_title != text.markup:
        frame.border_title = text
        frame.border_subtitle = buttons or ""


def title_line(document: Document, has_imposed_rules: bool, width: int) -> Content:
    report, path = document.report, document.file.path
    verdict = verdict_view(report)
    if status := VERDICT_STATUSES.get(verdict.state):
        badge = f" {MARKS[status]} {verdict.label} ", f"bold $background on {STATUS_COLOURS[status]}"
    else:
        badge = f" {verdict.label} ", "bold $background on $quiet"
    if document.is_changed:
        state = Content.styled(f"● {Message('unsaved').local(report.language)}", "$warning")
    else:
        file = path.name if path and document.file.on_disk else Message("no file yet").local(report.language)
        state = Content.styled(clean_line(file), "$quiet")
    facts = list_facts(report, has_imposed_rules)
    name = Content.assemble((f" {clean_line(document.title)} ", "bold"), (clean_line(with_dots(*facts)), "$quiet"))
    state = state.truncate(width // 3, ellipsis=True)
    left = Content.assemble(badge, clickable(name, "screen.settings"))
    left = left.truncate(max(12, width - state.cell_length - 2), ellipsis=True, pad=True)
    return Content.assemble(left, " ", clickable(state, "screen.save"))


def gauge_lines(gauges: Sequence[GaugeView], width: int) -> Content:
    """Puts the gauges on one line if shorter bars make that possible, and otherwise on as many as it takes."""
    for length in _BAR_LENGTHS:
        texts = [_gauge(gauge, length, shows_remainder=width > _WIDTH_FOR_REMAINDERS) for gauge in gauges]
        if sum(text.cell_length + 2 for text in texts) <= width:
            break
    lines = [Content()]
    for text in texts:
        if lines[-1] and lines[-1].cell_length + text.cell_length + 1 > width:
            lines.append(Content())
        lines[-1] = Content.assemble(lines[-1], " ", text, " ")
    return Content("\n").join(line.rstrip() for line in lines)


def hint_line(text: str, status: Status | None = None) -> Content:
    if text and status in ("error", "warning"):
        return Content.styled(f"{MARKS[status]} {clean_line(text)}", STATUS_COLOURS[status])
    return Content.styled(clean_line(text), "$quiet")


def _gauge(gauge: GaugeView, length: int, shows_remainder: bool) -> Content:
    colour = STATUS_COLOURS[gauge.severity] if gauge.severity else "$primary"
    parts = [(f"{clean_line(gauge.label)} ", "$quiet")]
    if gauge.share is not None:
        filled = round(gauge.share * length)
        if 0 < gauge.share < 1:  # A bar looks empty or full only if it is.
            filled = max(1, min(filled, length - 1))
        parts += [("━" * filled, colour), ("─" * (length - filled) + " ", "$rule")]
    if gauge.severity:
        parts.append((f"{gauge.figures} {MARKS[gauge.severity]}", f"bold {colour}"))
    else:
        parts.append((gauge.figures, "bold"))
    if shows_remainder and gauge.remainder:
        parts.append((f" ({gauge.remainder})", "$quiet"))
    return Content.assemble(*parts)
