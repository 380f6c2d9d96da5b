"""What a screen or a card shows, as plain data. Nothing here touches a disk, a thread or a terminal.

Start with `rows`: most views are lists of its `ViewRow`, which also holds what using the row does.
"""
