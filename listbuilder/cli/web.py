"""The command `web`, which serves the web app on this computer."""

import contextlib
import threading

import click

from listbuilder.cli.terminal import say
from listbuilder.messages import Message
from listbuilder.problems import FileError, Problem


@click.command("web")
@click.option("--port", type=click.IntRange(0, 65535), default=8440, show_default=True, help="0 takes any free port.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def command(port: int, no_browser: bool) -> None:
    """Build, share and play lists in a browser.

    The app is served to this computer alone, and uses the same list files as the terminal editor.

    \b
    Example:
      listbuilder web
    """
    import webbrowser

    from listbuilder.storage.folders import lists_folder
    from listbuilder.web.app import App
    from listbuilder.web.folder_store import FolderStore
    from listbuilder.web.server import Server

    app = App(FolderStore(lists_folder(), shares_recent=True))
    try:
        server = Server(app, port)
    except OSError:
        wording = Message("port {port} is in use, or is not allowed", port=port)
        advice = Message("if listbuilder is running already, use that; or else choose another with --port")
        raise FileError(Problem("cannot-write", wording, advice=advice)) from None
    with server, contextlib.suppress(KeyboardInterrupt):
        say(Message("listbuilder is at {url}", url=server.url))
        say(Message("Your lists are in {folder}. Press Ctrl+C to stop.", folder=str(lists_folder())))
        if not no_browser:
            # A browser that runs in the terminal would otherwise wait for a server that has not started.
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()
