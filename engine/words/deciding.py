"""From a word's sense, its kana and a server's rulings to a verdict."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.kana import LONG, enlarge, first_kana, sound_key
from engine.words.senses import ALL_SENSES, MOST_KANA, GameName, Grade, Sense, ruling
from engine.words.verdict import Verdict

ServerWords = Mapping[str, bool]
"""For a reading's `sound_key`: True if the server added the word, False if it banned it."""

_ADDED = Sense("server", Grade.FAMILIAR)
RULINGS = {game: {sense: ruling(sense, game) for sense in ALL_SENSES} for game in MOST_KANA}
_PREFERENCE = {"accept": 0, "vote": 1, "reject": 2}
_FAMILIAR = Grade.FAMILIAR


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
