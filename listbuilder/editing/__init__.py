"""Edits that need the catalog, shared by the editor and by advice. Each returns a new roster and forbids nothing."""
