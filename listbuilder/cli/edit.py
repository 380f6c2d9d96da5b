"""The command `edit`, which starts the terminal editor."""

import os
import sys
from pathlib import Path
from typing import Any

import click

from listbuilder.cli.options import collection_option, rules_options, settings_for
from listbuilder.cli.terminal import say
from listbuilder.formats.link import read_link
from listbuilder.intake.parsing import is_link_argument
from listbuilder.messages import Message
from listbuilder.problems import Source
from listbuilder.roster.collection import ModelCollection


@click.command("edit")
@click.argument("typed", metavar="[LIST]", required=False, type=click.Path())
@rules_options
@collection_option
@click.pass_context
def command(context: click.Context, /, typed: str | None, **rules: Any) -> int:
    """Build a list in the terminal, with its total and its problems always in view.

    LIST may be TOML, text, or a PDF or a link that listbuilder made. A .toml name that does not exist yet starts a
    new list there. In the editor, ? shows the keys.

    \b
    Example:
      listbuilder edit green.toml
    """
    if not _has_terminal():
        is_bare = context.parent is not None and context.parent.invoked_subcommand is None
        say((context.find_root() if is_bare else context).get_help())
        say(
            Message("The editor needs a terminal, and there is none here."),
            to_errors=True,
            language=rules.get("language"),
        )
        return 0 if is_bare else 2

    os.environ.setdefault("TEXTUAL_FPS", "240")  # Some keys take two frames, and Textual waits between them.
    from listbuilder.storage.sources import new_document, read_unchecked
    from listbuilder.tui.app import ListBuilder
    from listbuilder.tui.running import run

    collection = rules.pop("collection", None)
    is_new_collection = collection and collection.suffix.lower() == ".toml" and not os.path.lexists(collection)
    settings = settings_for(**rules, collection=None if is_new_collection else collection)
    if is_new_collection:
        settings.collection = ModelCollection(source=Source(str(collection)))
    path = Path(typed) if typed else None
    if typed and is_link_argument(typed):
        roster = read_link(typed)
        app = ListBuilder(settings, new_document(roster, settings.catalog_for(roster), settings))
    elif path and path.suffix.lower() == ".toml" and not os.path.lexists(path):
        app = ListBuilder(settings, new_path=Path(os.path.abspath(path)))
    elif path:
        unchecked = read_unchecked(path, settings)
        app = ListBuilder(settings, unchecked if unchecked.is_slow_to_check(settings) else unchecked.document(settings))
    else:
        app = ListBuilder(settings)
    settings.is_collection_editable = True  # The list that was named above had to fit it.
    status = run(app)
    if app.failure:
        raise app.failure
    if status and app.editor and app.editor.document.is_changed:
        stopped = Message("The editor has stopped. Start it again, and it will offer your unsaved list.")
        say(stopped, to_errors=True, language=app.language)
    return status


def _has_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)) and os.environ.get("TERM") != "dumb"
