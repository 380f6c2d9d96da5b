"""A reader and a writer for each list format."""
