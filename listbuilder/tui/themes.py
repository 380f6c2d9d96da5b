"""The colours. No meaning rests on them alone."""

from collections.abc import Mapping
from functools import cache

from rich.style import Style
from textual.theme import Theme

DARK = Theme(
    name="listbuilder-dark",
    primary="#8fb8e8",
    secondary="#7d8aa0",
    accent="#e6b862",
    foreground="#dde2ea",
    background="#161a21",
    surface="#1d222b",
    panel="#2a313d",
    success="#8ccf86",
    warning="#e6b862",
    error="#f2858c",
    variables={"quiet": "#939db0", "rule": "#414b5c", "cursor": "#31465f"},
)
LIGHT = Theme(
    name="listbuilder-light",
    dark=False,
    primary="#1f5c9e",
    secondary="#66707f",
    accent="#8a5700",
    foreground="#22272f",
    background="#faf8f3",
    surface="#f1eee6",
    panel="#e3dfd4",
    success="#22702c",
    warning="#8a5700",
    error="#b3262f",
    variables={"quiet": "#5f6774", "rule": "#b9b4a6", "cursor": "#cfe0f4"},
)


@cache
def row_styles(theme_name: str) -> Mapping[str, Style]:
    """Not in the style sheet, as Textual would work each of them out again whenever the focus moves."""
    theme = LIGHT if theme_name == LIGHT.name else DARK
    return {
        "plain": Style(),
        "strong": Style(bold=True),
        "heading": Style(color=theme.primary, bold=True),
        "button": Style(color=theme.primary, bold=True),
        "quiet": Style(color=theme.variables["quiet"]),
        "figure": Style(color=theme.accent),
        "good": Style(color=theme.success),
        "warning": Style(color=theme.warning),
        "error": Style(color=theme.error),
        "cursor": Style(bgcolor=theme.variables["cursor"]),
        "shaded": Style(bgcolor=theme.panel),
    }
