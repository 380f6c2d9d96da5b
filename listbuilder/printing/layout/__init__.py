"""Places a printout on pages. Lines are measured and broken here, so every PDF engine prints the same pages.

Each block becomes line boxes (`flow.py`), which fill frames such as a column or a card (`line_boxes.py`), which are
placed on pages (`sheets.py`, `card_sheets.py`, `pages.py`).
A page is then only text and shapes at fixed positions (`drawing.py`).
"""
