"""Simulated people who play against the real `chabudai run`, knowing only what screens say."""
