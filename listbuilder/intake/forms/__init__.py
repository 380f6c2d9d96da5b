"""Reads a sheet of form responses, in which each row is one player's list."""
