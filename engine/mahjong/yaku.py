"""What a hand is worth, and who pays."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from engine.kana import first_kana, next_kana
from engine.mahjong.model import SEATS, Score
from engine.mahjong.tiles import HAND_SIZE, MIN_WORD, word_key

POINTS = {
    "theme": (2, 1),
    "conversation": (2, 1),
    "connection": (6, 3),
    "palindrome": (2, 1),
    "shiritori": (2, 1),
    "two_words": (4, 2),
    "one_word": (8, 0),
    "riichi": (1, 0),
    "ippatsu": (1, 0),
    "tsumo": (1, 0),
    "last_tile": (1, 0),
}
"""What each yaku earns in a closed and in an open hand; the first, second and fourth, a word."""

BONUSES = ("riichi", "ippatsu", "tsumo", "last_tile")
"""These add to a win, but never make one."""

MINIMUM = 4
"""What the other yaku must reach under the house rule."""


def is_palindrome(reading: str) -> bool:
    key = word_key(reading)
    return len(key) >= 3 and key == key[::-1]


def is_chain(readings: Sequence[str]) -> bool:
    return len(readings) >= 2 and all(next_kana(a) == first_kana(b) for a, b in pairwise(readings))


def chain_order(readings: Sequence[str]) -> tuple[int, ...] | None:
    """An order in which all the words chain: the given one if that does."""

    def extend(order: tuple[int, ...]) -> tuple[int, ...] | None:
        if len(order) == len(readings):
            return order
        following = (
            extend((*order, index))
            for index, reading in enumerate(readings)
            if index not in order and (not order or is_chain((readings[order[-1]], reading)))
        )
        return next(filter(None, following), None)

    return extend(()) if len(readings) <= HAND_SIZE // MIN_WORD else None


def repeated_word(readings: Sequence[str]) -> str | None:
    keys = [word_key(reading) for reading in readings]
    return next((readings[i] for i, key in enumerate(keys) if key in keys[:i]), None)


def shape_fault(readings: Sequence[str]) -> str | None:
    """Why these words cannot be a winning hand, whatever they mean."""
    if sum(map(len, readings)) != HAND_SIZE:
        return "tile_count"
    if min(map(len, readings)) < MIN_WORD:
        return "single_tile"
    return "repeated_word" if repeated_word(readings) else None


def score_hand(
    readings: Sequence[str],
    *,
    is_open: bool = False,
    themed: int = 0,
    conversation: int = 0,
    claims_conversation: bool = False,
    connection: bool = False,
    bonuses: Collection[str] = (),
) -> Score:
    """Score well-formed words, given what the table accepts. Empty if there is no yaku.

    `claims_conversation` holds even if the conversation was voted down.
    """
    is_sentence = claims_conversation or conversation > 0
    counts = {
        "theme": themed,
        "conversation": conversation if conversation >= 2 else 0,
        "connection": connection and len(readings) >= 2,
        "palindrome": sum(map(is_palindrome, readings)),
        "shiritori": is_chain(readings),
        "two_words": len(readings) == 2 and not is_sentence,
        "one_word": len(readings) == 1 and not is_sentence,
    } | {bonus: bonus in bonuses for bonus in BONUSES}
    earned = ((key, count * POINTS[key][is_open]) for key, count in counts.items())
    yaku = tuple((key, points) for key, points in earned if points)
    score = Score(yaku, sum(points for _, points in yaku))
    return score if base_points(score) else Score()


def base_points(score: Score) -> int:
    """The points from the seven yaku that can make a win."""
    return sum(points for key, points in score.yaku if key not in BONUSES)


def payments(
    points: int, *, winner: int, dealer: int, discarder: int | None, full_tsumo: bool = False
) -> tuple[int, ...]:
    """What each seat gains or loses. A tsumo has no discarder."""

    def owed(seat: int) -> int:
        if discarder is not None:
            return points * (2 if winner == dealer else 1) if seat == discarder else 0
        if winner == dealer:
            return 2 * points if full_tsumo else -(-2 * points // 3)
        share = points if full_tsumo else -(-points // 4)
        return 2 * share if seat == dealer else share

    debts = [0 if seat == winner else owed(seat) for seat in range(SEATS)]
    return tuple(sum(debts) if seat == winner else -debt for seat, debt in enumerate(debts))
