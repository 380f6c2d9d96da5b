"""SHIM"""

from listbuilder.validator.fielded import Fielded

allowance = Fielded.allowance
