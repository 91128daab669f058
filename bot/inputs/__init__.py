"""Turns what a person did into a change of a table, and answers them."""
