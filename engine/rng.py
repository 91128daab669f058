"""Seeded randomness that is the same on every machine and Python version."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from struct import Struct
from typing import TypeVar

T = TypeVar("T")

_WORDS = Struct("<16I")
_WORD_RANGE = 1 << 32


def derive_seed(*parts: bytes | str | int) -> bytes:
    """Hash any labels into a 256-bit seed that reveals nothing about them."""
    digest = blake2b(digest_size=32)
    for part in parts:
        data = part if isinstance(part, bytes) else str(part).encode()
        digest.update(len(data).to_bytes(4, "little") + data)
    return digest.digest()


class Rng:
    """A keyed-hash stream. A state keeps `seed` and `counter`, and resumes from them."""

    __slots__ = ("_words", "counter", "seed")

    def __init__(self, seed: bytes, counter: int = 0) -> None:
        self.seed = seed
        self.counter = counter
        self._words: list[int] = []

    def _word(self) -> int:
        if not self._words:
            block = blake2b(self.counter.to_bytes(8, "little"), key=self.seed).digest()
            self._words = list(_WORDS.unpack(block))
            self.counter += 1
        return self._words.pop()

    def below(self, bound: int) -> int:
        """A uniform integer in `range(bound)`, for a bound of up to 2**32."""
        unbiased = _WORD_RANGE - _WORD_RANGE % bound
        while (word := self._word()) >= unbiased:
            pass
        return word % bound

    def fraction(self) -> float:
        """A uniform number from 0 up to, but not including, 1."""
        return self._word() / _WORD_RANGE

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def sample(self, items: Iterable[T], count: int) -> list[T]:
        """Up to `count` items in random order, without replacement."""
        pool = list(items)
        size = len(pool)
        for index in range(min(count, size - 1)):
            other = index + self.below(size - index)
            pool[index], pool[other] = pool[other], pool[index]
        return pool[:count]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        pool = list(items)
        return self.sample(pool, len(pool))
