"""Runs the editor so that its draft is written even if the terminal closes or the process is told to end."""

import asyncio
import signal
import sys
from functools import partial
from types import FrameType

from listbuilder.tui.app import ListBuilder

# Threads take turns of this many seconds. On its way in, a key waits several turns for any thread that is at work.
_THREAD_TURN = 0.0005


def run(app: ListBuilder) -> int:
    """Runs the app until it ends, and returns its exit code."""

    def hang_up(number: int, _: FrameType | None) -> None:
        app.drafts.close()
        signal.signal(number, signal.SIG_DFL)  # There is no terminal left to restore.
        signal.raise_signal(number)

    def terminate(number: int, frame: FrameType | None) -> None:
        if app.is_running:
            asyncio.get_running_loop().call_soon_threadsafe(partial(app.exit, return_code=128 + number))
        else:
            hang_up(number, frame)

    for name, handler in (("SIGHUP", hang_up), ("SIGBREAK", hang_up), ("SIGTERM", terminate)):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), handler)
    sys.setswitchinterval(_THREAD_TURN)
    try:
        app.run()
    finally:
        app.drafts.close()
    return app.return_code or 0
