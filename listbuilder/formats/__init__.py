"""Reads and writes one list as TOML or as text."""
