"""Reads romaji, in Hepburn or as it is typed into an IME."""

import re
from functools import cache
from itertools import combinations, islice, product

from engine.kana import LONG

is_latin = re.compile("[a-zA-ZāīūēōâîûêôĀĪŪĒŌÂÎÛÊÔ'-]+").fullmatch
_MACRONS = {
    **dict.fromkeys("āâ", ("あ",)),
    **dict.fromkeys("īî", ("い",)),
    **dict.fromkeys("ūû", ("う",)),
    **dict.fromkeys("ēê", ("え", "い")),
    **dict.fromkeys("ōô", ("う", "お")),
}
has_macron = re.compile(f"[{''.join(_MACRONS)}]", re.IGNORECASE).search
_MARKED = str.maketrans(
    {mark: vowel + mark for mark, vowel in zip(_MACRONS, "aaiiuueeoo", strict=True)}
)
_PIECE = re.compile(
    r"""
      (?P<before_vowel>nn(?:[aiueo]|y[auo]) | ny[auo])
    | (?P<n>nn | xn | n(?![aiueoy])'? | m(?=[bmp]))
    | (?P<double>([bcdfghjkprstvwyz])(?=\4) | t(?=ch))
    | (?P<syllable>(?:[xl]ts?|[bcdfghjkmnprstvxlz]y|[cdstw]h|ts|[dgkt]w|[bcdfghj-np-tv-z])?[aiueo])
    | (?P<long>[-āīūēōâîûêô])
    | '
    """,
    re.VERBOSE,
)
_SMALL = "ぁぃぅぇぉっゃゅょ"
_LONGEST = 60
_MOST_READINGS = 16


def read_romaji(word: str) -> list[str]:
    """The hiragana that a word may stand for, likeliest first. Other text has none."""
    if len(word) > _LONGEST or not is_latin(word):
        return []
    text, at = word.lower().translate(_MARKED), 0
    choices: list[tuple[str, ...]] = []
    while at < len(text):
        piece = _PIECE.match(text, at)
        if not piece or not (kana := _kana(piece)):
            return []
        choices.append(kana)
        at = piece.end()
    readings = ["".join(each) for each in islice(product(*choices), _MOST_READINGS)]
    return [each for each in readings if each and each[0] not in _SMALL + LONG]


def with_long_vowels(word: str) -> list[str]:
    """Readings with one or two vowels made long, as signs leave the marks off Tokyo."""
    word = word.lower()
    vowels = [found.start() for found in re.finditer("[aiueo](?![aiueo-])", word)][:7]
    chosen = [*combinations(vowels, 1), *combinations(vowels, 2)]
    marks = dict(zip("aiueo", "āīūēō", strict=True))
    spellings = (
        "".join(marks[letter] if at in places else letter for at, letter in enumerate(word))
        for places in chosen
    )
    return [reading for spelling in spellings for reading in read_romaji(spelling)]


def _kana(piece: re.Match[str]) -> tuple[str, ...]:
    text = piece[0]
    if piece["before_vowel"]:
        # Hepburn's onna is おんな, while an IME takes both n for ん, as in kinnyoubi.
        parted = "ん" + _syllable(text.lstrip("n"))
        return ("ん" + _syllable(text[1:]) if text[1] == "n" else _syllable(text)), parted
    if piece["n"]:
        return ("ん",)
    if piece["double"]:
        return ("っ",)
    if piece["long"]:
        return _MACRONS.get(text, (LONG,))
    if text == "'":
        return ("",)
    return (kana,) if (kana := _syllable(text)) else ()


@cache
def _syllable(letters: str) -> str:
    import jaconv  # Few words are romaji, so a start does not pay for it.

    # An IME's l makes a small kana, as its x does.
    kana: str = jaconv.alphabet2kana(letters.replace("l", "x").replace("xts", "xt"))
    # The library writes っ for any consonant that it cannot place.
    return kana if kana == "っ" or re.fullmatch("[ぁ-ぢつ-ゖ]+", kana) else ""
