"""Finding the slips that loading lets pass: a catalog that has them works, but not as its author meant."""

from listbuilder.authoring.lint.linting import lint

__all__ = ["lint"]
