"""The web app's icons, each a line drawing on a grid of 24 by 24."""

from listbuilder.web.elements import Element, el

_RING = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0 -18 0"
_PATHS = {
    "back": "M15 5l-7 7l7 7",
    "next": "M9 5l7 7l-7 7",
    "up": "M12 19V5M6 11l6-6l6 6",
    "down": "M12 5v14M6 13l6 6l6-6",
    "close": "M6 6l12 12M18 6L6 18",
    "plus": "M12 5v14M5 12h14",
    "minus": "M5 12h14",
    "tick": "M5 12.5l4.5 4.5L19 7.5",
    "more": "M11.2 5h1.6v.6h-1.6zM11.2 11.7h1.6v.6h-1.6zM11.2 18.4h1.6v.6h-1.6z",
    "undo": "M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-3",
    "redo": "M16 5l4 4l-4 4M20 9H10a5 5 0 0 0 0 10h3",
    "list": "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
    "add": f"{_RING}M12 8v8M8 12h8",
    "search": "M4 10.5a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0 -13 0M15.5 15.5L20 20",
    "share": "M12 15V4M8 7.5l4-4l4 4M5 12v8h14v-8",
    "download": "M12 4v11M8 11.5l4 4l4-4M5 20h14",
    "die": "M4 7q0-3 3-3h10q3 0 3 3v10q0 3-3 3H7q-3 0-3-3zM8.3 8.5h.4M15.3 8.5h.4M11.8 12h.4M8.3 15.5h.4M15.3 15.5h.4",
    "copy": "M9 9h11v11H9zM5 15H4V4h11v1",
    "delete": "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13",
    "edit": "M4 20l1-4L16 5l3 3L8 19z",
    "settings": "M4 7h9M17 7h3M4 17h3M11 17h9M13 7a2 2 0 1 0 4 0a2 2 0 1 0 -4 0M7 17a2 2 0 1 0 4 0a2 2 0 1 0 -4 0",
    "file": "M6 3h8l4 4v14H6zM13 3v5h5",
    "folder": "M3 6h6l2 2h10v11H3z",
    "paste": "M8 5H5v16h14V5h-3M9 3h6v4H9zM9 12h6M9 16h4",
    "link": "M10 14l4-4M11 7l1.5-1.5a4 4 0 0 1 6 6L17 13M13 17l-1.5 1.5a4 4 0 0 1 -6-6L7 11",
    "cup": "M7 4h10v6a5 5 0 0 1 -10 0zM7 6H4q0 5 3 5M17 6h3q0 5-3 5M12 15v5M8 20h8",
    "mend": "M4 20L14 10M16 3v3M21 8h-3M20 4l-2 2M12 4l1 2M20 12l-2-1",
    "odds": "M5 20v-6M10 20V5M15 20V10M20 20v-3",
    "box": "M4 8l8-4l8 4v9l-8 4l-8-4zM4 8l8 4l8-4M12 12v9",
    "flag": "M6 21V4h13l-3 4l3 4H6",
    "error": f"{_RING}M12 7.5v5.5M12 16.4v.2",
    "warning": "M12 4l9 16H3zM12 10v4.5M12 17.2v.2",
    "never": f"{_RING}M6 18L18 6",
    "good": f"{_RING}M8 12.5l3 3l5-6",
}


def icon(name: str) -> Element:
    return el("svg.icon", el("path", d=_PATHS[name]), viewBox="0 0 24 24", aria_hidden="true")


def emblem(path: str) -> Element | None:
    """Returns a catalog's emblem. Its outline may have any scale, so the page's script fits it to its box."""
    return el("svg.emblem", el("path", d=path), key=path, aria_hidden="true") if path else None
