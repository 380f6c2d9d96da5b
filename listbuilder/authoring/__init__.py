"""Tools for reading and writing catalogs: the price list, a starter, lint, tests, differences and JSON Schemas."""
