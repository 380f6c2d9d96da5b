"""Turns what people send into lists: files of any kind, and the folders, zips and e-mails that hold them.

Start with `opening.py`, which reads the list in one file. `submissions/` goes through many files and finds their
players, `readers/` turns documents and spreadsheets into lines and tables, and `forms/` reads a form's rows.
"""
