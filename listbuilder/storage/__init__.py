"""Keeps an editor's work on disk: list files, drafts of unsaved lists, and what is remembered between runs."""
