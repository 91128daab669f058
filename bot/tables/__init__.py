"""Tables: the write path, lobbies, clocks, CPUs and controls that every game shares."""
