"""The dark and the light theme, and the marks that keep any meaning from resting on colour alone."""

from textual.theme import Theme

MARKS = {"good": "✓", "warning": "!", "error": "✗", "never": "⊘"}
STATUS_COLOURS = {"good": "$success", "warning": "$warning", "error": "$error", "never": "$dimmed"}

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
    variables={"quiet": "#939db0", "dimmed": "#768196", "rule": "#414b5c", "cursor": "#31465f"},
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
    variables={"quiet": "#5f6774", "dimmed": "#8d929b", "rule": "#b9b4a6", "cursor": "#cfe0f4"},
)
