"""Starts the program. It imports nothing slow until it is ready to catch ctrl+c."""

import gc
import os
import sys

_INTERRUPTED = 130
# One report has more objects than Python's usual 700, so the collector would scan every report of a batch many times.
_OBJECTS_BETWEEN_COLLECTIONS = 30_000


def start() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # pydantic would otherwise search every installed package for plugins, which is slow.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    try:
        from listbuilder.cli import main

        main()
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    finally:
        gc.freeze()  # This spares the collection that Python runs as it exits.


if __name__ == "__main__":
    start()
