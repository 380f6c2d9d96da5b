"""The page that starts the web app, and the files that it loads."""

import json
from html import escape
from pathlib import Path

from listbuilder import limits
from listbuilder.messages import ENGLISH, Message, languages

PAGE_FOLDER = Path(__file__).parent / "page"

POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "worker-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'"
)

EARLY_WORDS = {
    "purpose": Message("Build, check and print army lists"),
    "loading": Message("Loading…"),
    "working": Message("Working it out…"),
    # Translators: a button that ends a search, which then shows the best that it has found.
    "stop": Message("Stop"),
    "copied": Message("Copied"),
    "unreachable": Message("The program does not answer. Start it again with: listbuilder web"),
    "too-large": Message(
        "The files are larger than the limit of {limit} MB.", limit=limits.CONTAINER_BYTES // limits.MEGABYTE
    ),
    "unreadable": Message("The browser could not read the files. Pick them again."),
    # Only a static site needs the rest.
    "not-downloaded": Message("The program could not be downloaded. Go online, and load the page again."),
    "cannot-start": Message("The program could not start. Load the page again, or try a newer browser."),
    "stopped": Message("The program has stopped. Load the page again; your stored lists are safe."),
    "outdated": Message("This site has been updated. Load the page again to get its latest rules."),
    "store-full": Message(
        "Your latest changes are not stored, as the browser has no room left. Free some space, or save a backup "
        "before you close this page."
    ),
    "store-refused": Message(
        "This browser does not let the page store anything. Save a backup before you close it, or your changes will "
        "be lost."
    ),
    "both-kept": Message("This list was changed in another tab at the same time. Both versions are among your lists."),
    "changed-elsewhere": Message("This was changed in another tab at the same time. Please try again."),
}
"""The page's script needs these words when the engine cannot give them."""

_INDEX = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<meta name="referrer" content="no-referrer">
<meta name="theme-color" content="#2f5673">
<meta name="early-words" content="{words}">
<title>listbuilder</title>
<link rel="icon" href="icon.svg">
<link rel="stylesheet" href="base.css">
<link rel="stylesheet" href="parts.css">
<link rel="stylesheet" href="screens.css">
<script type="module" src="main.js"></script>
{preloads}
{head}
</head>
<body aria-busy="true">
<p id="alert" class="alert" role="alert" hidden></p>
<div id="app"><main class="splash"><img src="icon.svg" alt=""><h1>listbuilder</h1><p id="purpose"></p></main></div>
<div id="progress" popover="manual" aria-live="polite">
<label><span></span><progress></progress></label><button class="button quiet" type="button" hidden></button>
</div>
</body>
</html>
"""


def index_html(head: str = "") -> str:
    """Returns the page. `head` is further markup for its head."""
    words = {code: {id: one.local(code) for id, one in EARLY_WORDS.items()} for code in (ENGLISH, *languages())}
    # A browser would otherwise learn of each script only from the one that imports it.
    preloads = "\n".join(f'<link rel="modulepreload" href="{path.name}">' for path in sorted(PAGE_FOLDER.glob("*.js")))
    return _INDEX.format(
        policy=POLICY, words=escape(json.dumps(words, ensure_ascii=False)), preloads=preloads, head=head
    )
