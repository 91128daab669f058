"""The daily puzzle: from 22 tiles, the best hand of 14 that needs no vote."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations

from engine.game import Record, Refusal
from engine.mahjong.checks import as_word, words_fault
from engine.mahjong.cpu.lexicon import Entry, lexicon, pack, shortfall
from engine.mahjong.cpu.search import Search
from engine.mahjong.layout import lay_out
from engine.mahjong.model import Laid, Score, Word
from engine.mahjong.tiles import HAND_SIZE, TILES, sort_tiles, without
from engine.mahjong.yaku import POINTS, is_palindrome, score_hand, shape_fault
from engine.rng import Rng
from engine.words.verdict import Verdict

PUZZLE_SIZE = 22
_FAMILIAR = (1 << 4000) - 1
"""The words from which a puzzle's hidden answer is made."""
_SOLVER_STEPS = 50_000


class Puzzle(Record, frozen=True):
    tiles: str


class Answer(Record, frozen=True):
    words: tuple[Laid, ...]
    score: Score


def _random_chain(first: Entry, rng: Rng) -> list[Entry]:
    words, chain = lexicon(), [first]
    while sum(len(entry.tiles) for entry in chain) < HAND_SIZE:
        followers = list(words.members(_FAMILIAR & words.starting.get(chain[-1].next, 0)))
        if not followers:
            break
        chain.append(rng.choice(followers))
    return chain


def make_puzzle(seed: bytes) -> Puzzle:
    """Tiles that hide a hand of 4 points or more, and a palindrome for a smaller win."""
    rng, words = Rng(seed), lexicon()
    palindromes = list(words.members(_FAMILIAR & words.palindromes))
    long_words = [entry for entry in words.members(_FAMILIAR) if len(entry.tiles) >= 6]
    hides_chain = rng.below(3) > 0
    while True:
        if hides_chain:
            hidden = _random_chain(rng.choice(palindromes), rng)
        else:
            hidden = rng.sample(long_words, 2)
        tiles = "".join(entry.tiles for entry in (*hidden, rng.choice(palindromes)))
        rest = without(TILES, tiles)
        is_in_supply = len(rest) + len(tiles) == len(TILES)
        if is_in_supply and not shape_fault([entry.word.reading for entry in hidden]):
            padding = rng.sample(rest, max(0, PUZZLE_SIZE - len(tiles)))
            return Puzzle(sort_tiles(tiles + "".join(padding)))


def _answer(puzzle: Puzzle, words: Sequence[Word]) -> Answer:
    return Answer(lay_out(words, puzzle.tiles).laid, score_hand([word.reading for word in words]))


def score_answer(puzzle: Puzzle, verdicts: Sequence[Verdict]) -> Answer | Refusal:
    """Score judged words as a closed hand, in the order given."""
    if fault := words_fault(verdicts):
        return fault
    words = [as_word(verdict) for verdict in verdicts]
    if missing := lay_out(words, puzzle.tiles).missing:
        return Refusal("missing_tiles", {"missing": missing})
    if (count := sum(len(word.reading) for word in words)) != HAND_SIZE:
        return Refusal("tile_count", {"count": count})
    for verdict, word in zip(verdicts, words, strict=True):
        if verdict.decision == "vote":
            return Refusal("nobody_to_vote", {"word": word.spelling})
    answer = _answer(puzzle, words)
    return answer if answer.score.points else Refusal("no_yaku")


def _candidates(tiles: str) -> Iterator[Sequence[Entry]]:
    """Every hand of one or two words, every chain, and some hands for each set of palindromes."""
    words, stock = lexicon(), pack(tiles)
    spellable = words.by_gaps(tiles)[0]
    entries = list(words.members(spellable))
    yield from ((entry,) for entry in entries if len(entry.tiles) == HAND_SIZE)
    for a, b in combinations(entries, 2):
        if len(a.tiles) + len(b.tiles) == HAND_SIZE and not shortfall(stock, a.packed + b.packed):
            yield from ((a, b), (b, a))

    search = Search(stock, entries, {}, steps=_SOLVER_STEPS, breadth=4, longest=HAND_SIZE)
    anchors = [(e, POINTS["palindrome"][0]) for e in entries if is_palindrome(e.word.reading)]
    for pieces, _ in search.around(anchors, 1, stock, HAND_SIZE, len(tiles) - HAND_SIZE, 0):
        yield [piece.words[0] for piece in pieces]
    starting = cache(lambda kana: list(words.members(spellable & words.starting.get(kana, 0))))
    for pieces in search.chains(entries, starting, stock, HAND_SIZE, 0):
        yield [piece.words[0] for piece in pieces]


def best_answer(puzzle: Puzzle) -> Answer:
    """The best hand in the CPUs' words. A player may beat it with one that they do not know."""
    hands = ([entry.word for entry in entries] for entries in _candidates(puzzle.tiles))
    sound = (words for words in hands if not shape_fault([word.reading for word in words]))
    best = max(sound, key=lambda words: score_hand([w.reading for w in words]).points, default=[])
    return _answer(puzzle, best)
