"""Build, check and print army lists. What `__all__` names is the public API; all else is internal."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from listbuilder.api import (
        Catalog,
        FileError,
        Problem,
        Report,
        Roster,
        Selection,
        check,
        export,
        load_catalog,
        read_list,
    )

__all__ = [
    "Catalog",
    "FileError",
    "Problem",
    "Report",
    "Roster",
    "Selection",
    "check",
    "export",
    "load_catalog",
    "read_list",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Imports the API on first use, so that the command can catch ctrl+c from its first moment."""
        if name not in __all__:
            raise AttributeError(f"module 'listbuilder' has no attribute {name!r}")
        from listbuilder import api

        return getattr(api, name)


def __dir__() -> list[str]:
    return __all__
