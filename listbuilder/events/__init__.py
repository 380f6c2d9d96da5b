"""Many lists at once: their intake, the rules between them, and an organiser's papers."""
