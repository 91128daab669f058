"""The clock, work that runs by it, and the times that it does not count."""
