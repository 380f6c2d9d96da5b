"""Scripts for keeping the project up to date. They are no part of the installed package."""
