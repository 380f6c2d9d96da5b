"""Prints lists and reference decks. Start at `exporting.py`.

`chapters.py` turns reports into a `Printout`, which says what is printed. That is written as Markdown, or else
`layout/` places it on pages, which become HTML and then a PDF.
"""
