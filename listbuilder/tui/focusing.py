"""Showing which pane has the keys. With `:focus` in the style sheet, each move of it would restyle and redraw twice."""

from textual.color import Color
from textual.widget import Widget


class Unstyled:
    """For widgets that the style sheet treats alike with the focus and without."""

    def watch_has_focus(self, _has_focus: bool) -> None:
        pass


def light_frame(frame: Widget, is_lit: bool) -> None:
    """Unlit, it is as the style sheet has it."""
    colour, styles = frame.app.current_theme.primary, frame.styles
    if is_lit:
        for edge in ("border_top", "border_right", "border_bottom", "border_left"):
            if kind := getattr(styles.base, edge)[0]:
                styles.set_rule(edge, (kind, Color.parse(colour)))
        styles.border_title_color, styles.border_title_style = colour, "bold reverse"
    elif styles.inline.has_rule("border_title_color"):
        styles.inline.reset()
        frame.refresh()
