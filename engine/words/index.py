"""The word index: one memory-mapped file that maps readings and spellings to senses.

It is a header, a marisa trie of keys, one offset for each key, and the records' text. A record
writes each sense as one character.
"""

import mmap
import os
import struct
import zlib
from array import array
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import marisa_trie

from engine.words.senses import ALL_SENSES, Reading, Sense

FORMAT = 1
"""Raise this whenever the layout changes, or what `build` puts into it."""

_HEADER = struct.Struct("<8sIIQQ")  # magic, format, checksum, trie bytes, keys
_MAGIC = b"chabudai"
_TILES = "\t"  # starts a key whose small kana are made large
_RARE = "?"  # ends a reading that is not a usual one
_CODES = {sense: chr(ord("A") + number) for number, sense in enumerate(ALL_SENSES)}
_SENSES = {code: sense for sense, code in _CODES.items()}


class Sound(NamedTuple):
    """What a word typed in kana is taken for."""

    hiragana: Sense
    katakana: Sense
    mahjong: Sense


class DamagedIndexError(Exception):
    """The file is not a whole index in today's format."""


class Index:
    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            header = file.read(_HEADER.size)
            checksum = 0
            # Reading, unlike walking the map, leaves the file out of this process's memory.
            while chunk := file.read(1 << 18):
                checksum = zlib.crc32(chunk, checksum)
            if len(header) < _HEADER.size:
                raise DamagedIndexError(path)
            *stamp, trie_size, count = _HEADER.unpack(header)
            if stamp != [_MAGIC, FORMAT, zlib.crc32(header[16:], checksum)]:
                raise DamagedIndexError(path)
            self._map = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        offsets_at = _HEADER.size + trie_size
        view = memoryview(self._map)
        self._trie = marisa_trie.Trie().map(view[_HEADER.size : offsets_at])
        self._offsets = view[offsets_at : offsets_at + 4 * (count + 1)].cast("I")
        self._sounds: dict[str, Sound] = {}

    def sound(self, key: str) -> Sound | None:
        """The senses of a reading, given as its `sound_key`."""
        record = self._record(key)
        if not record:
            return None
        if record not in self._sounds:
            self._sounds[record] = Sound(*(_SENSES[code] for code in record))
        return self._sounds[record]

    def readings(self, key: str) -> list[Reading]:
        """The readings, best first, of a `spelling_key` that is not all kana."""
        return [
            Reading(field[1:].rstrip(_RARE), _SENSES[field[0]], field[-1] != _RARE)
            for field in self._record(key).split()
        ]

    def with_small_kana(self, tiles: str) -> str:
        """The key of the word that these large kana stand for, or an empty string."""
        return self._record(_TILES + tiles)

    def _record(self, key: str) -> str:
        number = self._trie.get(key)
        if number is None:
            return ""
        return self._map[self._offsets[number] : self._offsets[number + 1]].decode()


class IndexWriter:
    def __init__(self) -> None:
        self._records: dict[str, bytes] = {}
        self._sounds: dict[Sound, bytes] = {}

    def add_sound(self, key: str, sound: Sound) -> None:
        if sound not in self._sounds:
            self._sounds[sound] = "".join(_CODES[sense] for sense in sound).encode()
        self._records[key] = self._sounds[sound]

    def add_spelling(self, key: str, readings: Iterable[Reading]) -> None:
        fields = (
            _CODES[sense] + kana + ("" if usual else _RARE) for kana, sense, usual in readings
        )
        self._records[key] = " ".join(fields).encode()

    def add_tiles(self, tiles: str, key: str) -> None:
        self._records[_TILES + tiles] = key.encode()

    def save(self, path: Path) -> None:
        """Replace `path` in one step. The caller keeps other writers away."""
        partial = path.with_suffix(".partial")
        try:
            with partial.open("wb") as file:
                file.writelines(_pack(self._records))
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


def _pack(records: Mapping[str, bytes]) -> tuple[bytes, bytes]:
    trie = marisa_trie.Trie(records, num_tries=1, cache_size=marisa_trie.LARGE_CACHE)
    trie_bytes = trie.tobytes()
    trie_bytes += bytes(-len(trie_bytes) % 8)
    ordered = [b""] * len(trie)
    for key, number in trie.iteritems():
        ordered[number] = records[key]
    offsets = array("I", [_HEADER.size + len(trie_bytes) + 4 * (len(trie) + 1)])
    text = bytearray()
    for record in ordered:
        text += record
        offsets.append(offsets[-1] + len(record))
    body = trie_bytes + offsets.tobytes() + text
    sizes = (len(trie_bytes), len(trie))
    checksum = zlib.crc32(struct.pack("<QQ", *sizes), zlib.crc32(body))
    return _HEADER.pack(_MAGIC, FORMAT, checksum, *sizes), body
