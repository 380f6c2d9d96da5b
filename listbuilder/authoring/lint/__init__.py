"""Finds mistakes that do not stop a catalog from loading, but make it do something that its author did not mean."""

from listbuilder.authoring.lint.linting import lint, lint_file

__all__ = ["lint", "lint_file"]
