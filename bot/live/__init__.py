"""Keeps the tables of this process running, and their messages current."""
