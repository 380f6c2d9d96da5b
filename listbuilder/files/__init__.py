"""Reads and writes users' files: their encoding, their TOML, their size limits and safe saving."""
