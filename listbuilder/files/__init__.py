"""Reading and writing users' files: decoding, TOML positions, size limits and atomic writes."""
