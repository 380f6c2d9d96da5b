"""Build, check and print army lists. What is named here is the public API; all else is internal."""

from listbuilder.catalog import Catalog, load_catalog
from listbuilder.formats.opening import read_list
from listbuilder.problems import FileError, Problem
from listbuilder.roster import Roster, Selection
from listbuilder.validator import Report, check

__all__ = ["Catalog", "FileError", "Problem", "Report", "Roster", "Selection", "check", "load_catalog", "read_list"]
