"""Reads a game from BattleScribe or New Recruit data, and presents it as a `Catalog`.

`files` finds the data and `elements` parses it. `definitions` joins each link with its target, and `rules` reads the
modifiers and constraints. `entries` and `game` give all that the shape of a TOML catalog. Each step happens on first
use, as a game's links would expand to many times its size.
"""
