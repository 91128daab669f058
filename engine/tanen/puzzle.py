"""The daily puzzle: with three hands face up, find the one word that takes the most."""

from engine.game import Record, Refusal
from engine.rng import Rng
from engine.tanen import cards, lexicon
from engine.words.verdict import Verdict

_HANDS = 3
_HAND_SIZE = 5
STARTS = cards.without(cards.DECK, "んぬる")
"""The cards that start enough words to give a real choice."""


class Puzzle(Record, frozen=True):
    kana: str
    hands: tuple[str, ...]


class Answer(Record, frozen=True):
    spelling: str
    reading: str
    taken: tuple[str, ...]
    """The cards that it takes from each hand."""
    points: int
    """5 for each card taken, plus the numbers on those cards."""


def make_puzzle(seed: bytes) -> Puzzle:
    """It depends on the seed alone, so a new vocabulary cannot change a day's puzzle."""
    rng = Rng(seed)
    kana = rng.choice(STARTS)
    dealt = rng.sample(cards.without(cards.DECK, kana), _HANDS * _HAND_SIZE)
    return Puzzle(kana, tuple(cards.in_order(dealt[hand::_HANDS]) for hand in range(_HANDS)))


def score(puzzle: Puzzle, reading: str, spelling: str = "") -> Answer:
    """What a hiragana reading takes, whether or not it is a legal word."""
    taken = tuple(cards.hit_by(reading, puzzle.hands))
    return Answer(spelling or reading, reading, taken, cards.swing("".join(taken)))


def attempt(puzzle: Puzzle, verdict: Verdict) -> Answer | Refusal:
    """Score a judged word, or refuse it as a table with no other human would."""
    if refusal := cards.check(verdict, puzzle.kana):
        return refusal
    if verdict.decision == "vote":
        return cards.refuse_word("nobody_to_vote", verdict, puzzle.kana)
    return score(puzzle, verdict.reading, verdict.spelling)


def best_answer(puzzle: Puzzle) -> Answer:
    """The best word that the CPUs know. A player may beat it with one that they do not."""
    words = lexicon.starting_with(puzzle.kana)
    answers = (score(puzzle, word.reading, word.spelling) for word in words)
    return max(answers, key=lambda answer: answer.points)
