"""`check`, the only place where a cost, a loadout or a verdict is worked out."""

from listbuilder.validator.checking import check
from listbuilder.validator.fielded import Fielded
from listbuilder.validator.report import Gauge, Report

__all__ = ["Fielded", "Gauge", "Report", "check"]
