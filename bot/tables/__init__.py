"""What a table is, its pure edits, the write path, and what a game implements."""
