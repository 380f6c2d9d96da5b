"""Checks a list against BattleScribe or New Recruit data, and fills the same report as for a TOML catalog.

`resolving` finds each selection in the data, and `associations` attaches some to others. `evaluation` settles
categories and costs on a tree of `instances`, with the help of `queries`, `scopes` and `broadcasts`. `changes` applies
one modifier. `legality` reports what is wrong: `constraints` finds the broken `bounds`, `breaches` words them, `causes`
says why, and `unsupported` names what is not understood. `profiles` works out names, profiles and rules when something
shows them.
"""
