"""How large an input may be. Each limit is far above real use; docs/formats.md lists them."""

MEGABYTE = 1_000_000

LIST_BYTES = 1 * MEGABYTE
CATALOG_BYTES = 10 * MEGABYTE  # With the files that it includes or extends.
CATALOG_FILES = 200
CONTAINER_BYTES = 50 * MEGABYTE  # A PDF, zip, spreadsheet, document or e-mail.
LINE_CHARACTERS = 100_000

UNITS = 1_000
SELECTIONS = 10_000  # Units and options together.
COUNT = 10_000  # Also of a size.
NESTING = 32
NUMBER = 10**15

FORMULA_CHARACTERS = 2_000
FORMULA_DEPTH = 60
FORMULA_BITS = 256  # Of a numerator or denominator, at any step.
