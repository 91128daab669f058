"""The front end on Discord: it keeps messages equal to the screens of each session."""
