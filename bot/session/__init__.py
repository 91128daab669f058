"""Runs tables: requests, clocks, CPUs, presence and hints. Nothing here knows Discord."""
