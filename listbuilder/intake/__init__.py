"""Turns what people send into lists: files of any kind, and the folders, zips and e-mails that hold them."""
