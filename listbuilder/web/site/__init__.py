"""Writes the web app as static files, which run the engine in the player's browser with Pyodide."""
