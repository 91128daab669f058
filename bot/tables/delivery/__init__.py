"""Keeps the channel and each player's panel in step with the stored table."""
