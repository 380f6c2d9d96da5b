"""One reader for each kind of document or spreadsheet. Each turns a file's bytes into the model of `document.py`."""
