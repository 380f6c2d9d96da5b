"""The terminal editor. It draws the views with Textual's widgets and sends commands, and it decides nothing itself."""
