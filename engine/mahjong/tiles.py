"""The 136 tiles, and which of them spell a reading. A row of tiles is a string."""

from functools import lru_cache

from engine.kana import LONG, enlarge, spell_out_long_vowels

HAND_SIZE = 14
MIN_WORD = 2

KINDS = (
    "あいうえおかがきぎくぐけげこごさざしじすずせぜそぞただちつてでとど"
    "なにぬねのはばぱひびぴふぶぷへべぺほぼぽまみむめもやゆよらりるれろわをんー"
)
"""Every kind of tile, in the order in which a hand is sorted."""

_UNUSUAL_COPIES = {
    4: "いう",
    3: "かきくこしたつとまやゆよん",
    1: "がぎげござずぜぞだでどばびべぼぱぴぷぺぽを",
}
COPIES = dict.fromkeys(KINDS, 2) | {
    kind: copies for copies, kinds in _UNUSUAL_COPIES.items() for kind in kinds
}
TILES = "".join(kind * copies for kind, copies in COPIES.items())

_STAND_INS = str.maketrans("ぢづゔ", "じずぶ")


def sort_tiles(tiles: str) -> str:
    # KINDS is in code point order.
    return "".join(sorted(tiles))


def without(tiles: str, taken: str) -> str:
    for tile in taken:
        tiles = tiles.replace(tile, "", 1)
    return tiles


def tiles_of(reading: str) -> str:
    """The tiles that spell a reading as it is written: はなぢゃ gives はなじや."""
    return enlarge(reading).translate(_STAND_INS)


def word_key(reading: str) -> str:
    """The form in which palindromes and repeated words are compared."""
    return tiles_of(spell_out_long_vowels(reading))


def is_spellable(reading: str) -> bool:
    """Whether there is a tile for every kana, and the first is not ー."""
    return bool(reading) and reading[0] != LONG and set(tiles_of(reading)) <= COPIES.keys()


@lru_cache(maxsize=4096)
def tile_choices(reading: str) -> tuple[str, ...]:
    """For each kana, the tiles that may serve, the written one first.

    Only a long vowel has two: ー and the vowel itself.
    """
    choices = []
    for index, tile in enumerate(tiles_of(reading)):
        vowel = spell_out_long_vowels(reading[:index] + LONG)[-1]
        if tile == LONG and vowel != LONG:
            choices.append(LONG + vowel)
        elif tile == vowel and tile in "あいうえお":
            choices.append(vowel + LONG)
        else:
            choices.append(tile)
    return tuple(choices)
