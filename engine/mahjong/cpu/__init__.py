"""The CPU players, and the word search that hints and the daily puzzle share with them."""

from engine.mahjong.cpu.play import choose

__all__ = ["choose"]
