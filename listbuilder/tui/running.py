"""Running the app in a terminal that may be closed under it."""

import asyncio
import gc
import signal
import sys
from functools import partial
from types import FrameType

from listbuilder.tui.app import ListBuilder

_TURN_OF_A_THREAD = 0.0005  # Seconds. On its way in, a key waits several times for any thread that is at work.


def run(app: ListBuilder) -> int:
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
    sys.setswitchinterval(_TURN_OF_A_THREAD)
    gc.freeze()  # A large catalog would otherwise be searched for garbage again and again, between keys.
    try:
        app.run()
    finally:
        app.drafts.close()
    return app.return_code or 0
