"""The daily puzzles: which day it is, what the puzzles are, and who has tried them."""
