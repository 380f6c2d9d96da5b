"""Reads and writes one list as TOML, as text, as a link or as a BattleScribe roster."""
