"""Where the program starts, before anything slow is imported."""

import gc
import sys

_INTERRUPTED = 130


def start() -> None:
    try:
        # Imports make many objects that live to the end, so collecting among them is only lost time.
        gc.disable()
        from listbuilder.cli import main

        gc.freeze()
        gc.enable()
        main()
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)


if __name__ == "__main__":
    start()
