"""`check`, the only place where a cost, a loadout or a verdict is worked out.

`checking` gives the steps of a check. Code outside this folder sees only the `Report` and its `Fielded` selections.
"""

from listbuilder.validator.checking import check
from listbuilder.validator.fielded import Fielded
from listbuilder.validator.gauges import Gauge
from listbuilder.validator.report import Report

__all__ = ["Fielded", "Gauge", "Report", "check"]
