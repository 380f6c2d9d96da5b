"""How large a printout may be, and how long a browser may take. docs/printing.md lists these."""

LIST_PAGES = 300  # Of one list.
PAGES = 5_000
BROWSER_SECONDS = 120  # For each batch of pages.
