"""Turns a link into a QR code, as plain data that a screen or a printout can draw."""

from functools import lru_cache

import segno

QUIET_MODULES = 4  # A scanner needs a white margin of this many modules on each side.


@lru_cache(maxsize=8)
def qr_modules(text: str) -> tuple[tuple[bool, ...], ...] | None:
    """Returns the rows of the code without its margin, true where it is dark; or None if the text is too long."""
    try:
        code = segno.make_qr(text, error="M")
    except segno.DataOverflowError:
        return None
    return tuple(tuple(map(bool, row)) for row in code.matrix_iter(border=0))
