"""What a table is, its pure edits, and the write path. Nothing here knows Discord."""
