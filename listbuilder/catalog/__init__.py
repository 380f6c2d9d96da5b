"""Catalogs: their schema, formulas, loading and house rules."""

from listbuilder.catalog.loading import load_catalog
from listbuilder.catalog.model import Catalog, Choice, Entry

__all__ = ["Catalog", "Choice", "Entry", "load_catalog"]
