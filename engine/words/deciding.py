"""From a word's sense, its kana and a server's rulings to a verdict."""

import sys
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from engine.kana import LONG, enlarge, first_kana, sound_key
from engine.words.senses import (
    ALL_SENSES,
    MOST_KANA,
    UNKNOWN,
    GameName,
    Grade,
    Reading,
    Sense,
    is_hiragana,
    ruling,
    spelling_key,
)
from engine.words.verdict import Verdict

ServerWords = Mapping[str, bool]
"""For a reading's `sound_key`: True if the server added the word, False if it banned it."""


class Rulings(dict[str, bool]):
    """`ServerWords`, with what else a server has taught the referee."""

    def __init__(self, words: Iterable[tuple[str, str, bool]] = ()) -> None:
        """Each word is a spelling, its reading, and whether it is allowed."""
        super().__init__()
        self.readings: dict[str, tuple[str, ...]] = {}
        """By `spelling_key`."""
        self.for_themes: frozenset[tuple[str, str]] = frozenset()
        """Each theme's name with the sound key of a word that is remembered for it."""
        for spelling, reading, is_allowed in words:
            # A server's tables share the keys.
            self[sys.intern(sound_key(reading))] = is_allowed
            if not is_hiragana(key := spelling_key(spelling)):
                self.readings[key] = (*self.readings.get(key, ()), reading)


_ADDED = Sense("server", Grade.FAMILIAR)
RULINGS = {game: {sense: ruling(sense, game) for sense in ALL_SENSES} for game in MOST_KANA}
_PREFERENCE = {"accept": 0, "vote": 1, "reject": 2}
_FAMILIAR = Grade.FAMILIAR


def with_taught(word: str, found: list[Reading], own: ServerWords | None) -> list[Reading]:
    """A reading that a server has given a spelling comes first, and ends all guessing."""
    if not (own and isinstance(own, Rulings) and (taught := own.readings.get(spelling_key(word)))):
        return found
    kept = [replace(r, is_guess=False) for r in found if r.kana in taught or not r.is_guess]
    new = (kana for kana in taught if all(kana != each.kana for each in kept))
    return [*(Reading(kana, UNKNOWN, written="") for kana in new), *kept]


def listing(own: ServerWords, key: str, game: GameName) -> bool | None:
    listed = own.get(key)
    if listed is None and game == "mahjong":
        # Tiles have no small kana. A ban outweighs an addition.
        tiles = enlarge(key)
        alike = (own[other] for other in own if len(other) == len(key) and enlarge(other) == tiles)
        return min(alike, default=None)
    return listed


def verdict_for(
    word: str,
    kana: str,
    sense: Sense,
    game: GameName,
    start: str | None,
    listed: bool | None,
    written: str,
) -> Verdict:
    if listed and RULINGS[game][sense][0] != "accept":
        sense, written = _ADDED, ""
    elif sense.word_class == "person" and sense.grade != _FAMILIAR:
        written = ""
    if len(kana) < 2:
        fault = "too_short"
    elif len(kana) > MOST_KANA[game]:
        fault = "too_long"
    elif game == "tanen" and kana[-1] in "んー" and kana.rstrip(LONG)[-1] == "ん":
        fault = "ends_in_n"
    elif start and first_kana(kana) != start:
        fault = "wrong_start"
    elif listed is False:
        fault = "banned"
    else:
        decision, reason = RULINGS[game][sense]
        familiar = decision == "accept" and (listed or sense.grade == _FAMILIAR)
        return Verdict(decision, reason, word, kana, sense.word_class, familiar, (), written)
    return Verdict("reject", fault, word, kana, sense.word_class, written=written)


def best_of(verdicts: list[Verdict]) -> Verdict:
    """The first of the most favourable verdicts, naming the readings that do as well."""
    best = min(verdicts, key=lambda verdict: _PREFERENCE[verdict.decision])
    if best.decision == "reject":
        return best
    equals = {sound_key(each.reading): each for each in verdicts if each.decision == best.decision}
    del equals[sound_key(best.reading)]
    return replace(best, other_readings=tuple(each.reading for each in equals.values()))
