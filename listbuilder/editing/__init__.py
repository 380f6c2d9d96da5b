"""Changes to a list, what they would cost, and their undo history. Nothing here touches a disk or forbids an edit.

Start with `commands`, which lists every edit. `applying` carries one out, and `history` makes it a step to undo.
"""
