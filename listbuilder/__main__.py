"""Where the program starts, before anything slow is imported."""

import gc
import os
import sys

_INTERRUPTED = 130
# Python's usual 700 is less than one report has, so each would be searched for garbage again and again.
_OBJECTS_BETWEEN_COLLECTIONS = 30_000


def start() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # It would look through every installed package for some.
    try:
        from listbuilder.cli import main

        main()
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    finally:
        gc.freeze()  # Python collects once more on its way out, for nothing.


if __name__ == "__main__":
    start()
