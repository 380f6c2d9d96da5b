"""Printouts: a report becomes blocks, which become Markdown, a web page, or laid-out pages and a PDF."""
