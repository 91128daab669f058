"""What a table looks like on Discord, as plain values, and what a game supplies for that."""
