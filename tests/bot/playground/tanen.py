"""Mad Tanen as an outsider plays it, knowing only what the English screens say."""

import re

from engine.words.referee import open_referee
from engine.words.vocabulary import vocabulary

THE_END = "final standings"


def turn_in(text):
    """Who is to play and from which kana, by the last table in this text. None if nobody is."""
    turns = re.findall(r"Next: (\w)\W+(\w+)\W* to play", text)
    return turns[-1][::-1] if turns else None


def next_word(kana, said):
    """A familiar word with many kana not yet heard, so that the game is short."""
    heard = set("".join(said))
    fresh = [w.reading for w in vocabulary() if w.reading[0] == kana and w.reading not in said]
    for reading in sorted(fresh, key=lambda reading: -len(set(reading) - heard)):
        verdict = open_referee().judge(reading, after=kana)
        if verdict.decision == "accept" and verdict.familiar:
            return reading
    return None
