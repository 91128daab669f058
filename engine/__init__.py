"""The games: pure, deterministic rules with no Discord, clock or unseeded randomness."""
