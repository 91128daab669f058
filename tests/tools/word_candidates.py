"""List frequent nouns that the CPU vocabulary lacks, as lines for `cpu_words.txt`.

    python -m tests.tools.word_candidates [COUNT]

The output is unreviewed: it holds stems, wrong readings and words unfit for children.
"""

import argparse
import re
from functools import cache
from importlib.resources import files
from itertools import islice

from sudachipy import Dictionary
from wordfreq import get_frequency_dict

from engine.kana import enlarge, sound_key, to_hiragana
from engine.words.vocabulary import Word, knows

JAPANESE = re.compile("[ぁ-ゖァ-ヶー一-鿿々]+")
READING = re.compile("(?![ぁぃぅぇぉっゃゅょゎをんー])[ぁ-ゔー]{2,14}")


def is_blocked(reading):
    return _tile_sound(reading) in _blocked_sounds()


def _tile_sound(reading):
    # Mahjong's tiles show every kana large.
    return enlarge(sound_key(reading))


@cache
def _blocked_sounds():
    text = files("engine.words").joinpath("data", "cpu_blocked.txt").read_text(encoding="utf-8")
    lines = (line for line in text.splitlines() if not line.startswith("#"))
    return {_tile_sound(reading) for line in lines for reading in line.split()}


def common_nouns(spellings):
    """The spellings that Sudachi reads as one common noun, the first of each sound."""
    tokenizer = Dictionary().tokenizer()
    heard = set()
    for spelling in filter(JAPANESE.fullmatch, spellings):
        token, *others = tokenizer.tokenize(spelling)
        if others or token.is_oov() or token.part_of_speech()[:2] != ("名詞", "普通名詞"):
            continue
        reading = to_hiragana(token.reading_form())
        if READING.fullmatch(reading) and sound_key(reading) not in heard:
            heard.add(sound_key(reading))
            yield Word(spelling, reading)


def main():
    parser = argparse.ArgumentParser(description="List nouns that the CPU vocabulary lacks.")
    parser.add_argument("count", type=int, nargs="?", default=1000)
    count = parser.parse_args().count
    frequency = get_frequency_dict("ja")
    nouns = common_nouns(sorted(frequency, key=frequency.get, reverse=True))
    fresh = (word for word in nouns if not knows(word.reading) and not is_blocked(word.reading))
    for word in islice(fresh, max(count, 0)):
        print(*word)


if __name__ == "__main__":
    main()
