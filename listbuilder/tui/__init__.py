"""The terminal editor. It draws the views with Textual's widgets and sends commands, and it decides nothing itself.

Start with `app`, which opens and closes lists, and `editor`, the main screen. `keys` has the shortcuts.
"""
