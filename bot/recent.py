"""Bounds a cache to its newest entries."""

from collections import OrderedDict
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


def keep_newest(cache: OrderedDict[Key, Value], key: Key, value: Value, most: int) -> None:
    """Store an entry as the newest, and drop the oldest if there are then too many."""
    cache[key] = value
    cache.move_to_end(key)
    if len(cache) > most:
        cache.popitem(last=False)
