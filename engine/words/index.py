"""The word index: one memory-mapped file that maps readings and spellings to senses.

It is a header, a marisa trie of keys, one offset for each key, and the records' text. A record
writes each sense as one character. In a reading's record, the senses' spellings follow them.
"""

import mmap
import os
import struct
import zlib
from array import array
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import marisa_trie
from msgspec.structs import replace

from engine.words.senses import ALL_SENSES, Reading, Sense, spelling_key

FORMAT = 4
"""Raise this whenever the layout changes, or what `build` puts into it, open words included."""

_HEADER = struct.Struct("<8sIIQQ")  # magic, format, checksum, trie bytes, keys
_MAGIC = b"chabudai"
_TILES = "\t"  # starts a key whose small kana are made large
_SURNAME, _GIVEN_NAME = "\r", "\v"  # start the keys of names
_WITH_WO, _ENGLISH = "\f", "\a"  # start the keys of readings with を, and of English words
_SEE = "="  # starts the record of a spelling that stands for another
_JOINERS = "\n"  # the key of the one record that holds them
_CODES = {sense: chr(ord("A") + number) for number, sense in enumerate(ALL_SENSES)}
_SENSES = {code: sense for sense, code in _CODES.items()}


class Sound(NamedTuple):
    """What a word typed in kana is taken for."""

    hiragana: Sense
    katakana: Sense
    mahjong: Sense


_SOUND_SIZE = len(Sound._fields)
Heard = tuple[Sound, Sequence[str]]
"""The senses of a reading, and the usual spelling of each."""


class _Sounds(dict[bytes, Sound]):
    """Decodes each of the few dozen different records once."""

    def __missing__(self, record: bytes) -> Sound:
        self[record] = Sound(*(_SENSES[code] for code in record.decode()))
        return self[record]


_SOUNDS = _Sounds()


def _heard_in(record: bytes) -> Heard:
    text = record[_SOUND_SIZE:].decode()
    return _SOUNDS[record[:_SOUND_SIZE]], text.split("\t") if "\t" in text else (text, text, text)


def _readings_in(record: str) -> list[Reading]:
    if " " not in record:
        return [Reading(record[1:], _SENSES[record[0]])] if record else []
    first, *rare = record.split()
    return [
        Reading(first[1:], _SENSES[first[0]]),
        *[Reading(field[1:], _SENSES[field[0]], False) for field in rare],
    ]


class Joiners(NamedTuple):
    """The keys of the words that start or end many compounds, as かてい and しゅぎ do."""

    modifiers: frozenset[str]
    heads: frozenset[str]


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

    def sound(self, key: str) -> Sound | None:
        """The senses of a reading, given as its `sound_key`."""
        number = self._trie.get(key)
        if number is None:
            return None
        start = self._offsets[number]
        return _SOUNDS[self._map[start : start + _SOUND_SIZE]]

    def heard(self, key: str) -> Heard | None:
        """`sound`, with the usual spelling of each sense."""
        number = self._trie.get(key)
        if number is None:
            return None
        return _heard_in(self._map[self._offsets[number] : self._offsets[number + 1]])

    def has_wo(self, reading: str) -> bool:
        """Whether a word really has を in this reading, as てにをは does."""
        return _WITH_WO + reading in self._trie

    def is_english(self, word: str) -> bool:
        """Whether lower-case romaji is also a common English word, as "same" is."""
        return _ENGLISH + word in self._trie

    def readings(self, key: str) -> list[Reading]:
        """The readings, best first, of a `spelling_key` that is not all kana."""
        record = self._record(key)
        if record[:1] == _SEE:
            usual = record[1:]
            return [replace(each, written=usual) for each in self.readings(spelling_key(usual))]
        return _readings_in(record)

    def with_small_kana(self, tiles: str) -> str:
        """The key of the word that these large kana stand for, or an empty string."""
        return self._record(_TILES + tiles)

    def is_full_name(self, key: str) -> bool:
        """Whether a reading splits into a known surname and a given name."""
        return any(
            _SURNAME + key[:cut] in self._trie and _GIVEN_NAME + key[cut:] in self._trie
            for cut in range(1, len(key) - 1)
        )

    def joiners(self) -> Joiners:
        return Joiners(*(frozenset(keys.split()) for keys in self._record(_JOINERS).split("\n")))

    def _record(self, key: str) -> str:
        number = self._trie.get(key)
        if number is None:
            return ""
        return self._map[self._offsets[number] : self._offsets[number + 1]].decode()


class IndexWriter:
    def __init__(self) -> None:
        self._records: dict[str, bytes] = {}
        self._sounds: dict[Sound, bytes] = {}

    def heard(self, key: str) -> Heard | None:
        return _heard_in(self._records[key]) if key in self._records else None

    def readings(self, key: str) -> list[Reading] | None:
        """None for a key that stands for another spelling."""
        record = self._records.get(key, b"").decode()
        return None if record[:1] == _SEE else _readings_in(record)

    def add_sound(self, key: str, sound: Sound, written: Sequence[str] = ()) -> None:
        if sound not in self._sounds:
            self._sounds[sound] = "".join(_CODES[sense] for sense in sound).encode()
        spellings = "\t".join(written if len(set(written)) > 1 else written[:1])
        self._records[key] = self._sounds[sound] + spellings.encode()

    def add_with_wo(self, reading: str) -> None:
        self._records[_WITH_WO + reading] = b""

    def add_english(self, word: str) -> None:
        self._records[_ENGLISH + word] = b""

    def add_spelling(self, key: str, readings: Iterable[Reading]) -> None:
        """The first reading is stored as the usual one, and the others as rare."""
        self._records[key] = " ".join(_CODES[each.sense] + each.kana for each in readings).encode()

    def add_variant(self, key: str, usual: str) -> None:
        """Let a key stand for a spelling that has been added, unless it is a word of its own."""
        self._records.setdefault(key, (_SEE + usual).encode())

    def add_tiles(self, tiles: str, key: str) -> None:
        self._records.setdefault(_TILES + tiles, key.encode())

    def add_name(self, key: str, *, is_surname: bool) -> None:
        self._records[(_SURNAME if is_surname else _GIVEN_NAME) + key] = b""

    def add_joiners(self, joiners: Joiners) -> None:
        self._records[_JOINERS] = "\n".join(" ".join(sorted(keys)) for keys in joiners).encode()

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
