"""Hiragana mahjong."""
