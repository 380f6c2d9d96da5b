"""Blocks set on pages. Lines are measured and broken here, so every PDF engine prints the same pages."""
