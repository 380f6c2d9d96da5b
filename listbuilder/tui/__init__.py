"""The editor: one module for each pane, screen or dialog."""
