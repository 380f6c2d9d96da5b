"""Checks a list against BattleScribe or New Recruit data, and fills the same report as for a TOML catalog.

`resolving` finds each selection in the data. `evaluation` settles categories and costs on a tree of `instances`, with
the conditions of `queries`. `legality` and `constraints` report what is wrong, and `causes` says why. `profiles` works
out names, profiles and rules when something shows them.
"""
