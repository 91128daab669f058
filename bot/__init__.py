"""What every game needs in order to run on Discord."""
