"""Turns folders, zips, e-mails, documents and spreadsheets into submissions, each of which is checked."""
