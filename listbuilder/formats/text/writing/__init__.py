"""Writes text: `writer` a list, `blank` an organiser's blank list, and `readings` how each line was read."""
