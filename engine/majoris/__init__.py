"""Majoris: Black Forest Magic, a tile-placement game for one to four."""
