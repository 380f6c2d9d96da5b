"""Gives `check` its steps for BattleScribe data."""

from listbuilder.validator.battlescribe.fielded import DataFielded
from listbuilder.validator.battlescribe.legality import judge
from listbuilder.validator.battlescribe.resolving import DataState, build_data_tree
from listbuilder.validator.engine import Engine

ENGINE = Engine(DataState, build_data_tree, judge, DataFielded)
