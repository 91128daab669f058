"""The daily puzzle: from 22 tiles, the best hand of 14 on the day's theme that needs no vote."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, islice

from engine.game import Record, Refusal
from engine.mahjong.cards import is_listed
from engine.mahjong.checks import as_word, words_fault
from engine.mahjong.cpu.lexicon import Entry, lexicon, pack, shortfall
from engine.mahjong.cpu.search import Search
from engine.mahjong.layout import lay_out
from engine.mahjong.model import Card, Laid, Score, Word
from engine.mahjong.themes import themes
from engine.mahjong.tiles import HAND_SIZE, MIN_WORD, TILES, sort_tiles, without
from engine.mahjong.yaku import POINTS, is_palindrome, score_hand, shape_fault
from engine.rng import Rng
from engine.words.verdict import Verdict

PUZZLE_SIZE = 22
_FAMILIAR = (1 << 4000) - 1
"""The words from which a puzzle's hidden answer is made."""
_SOLVER_STEPS = 50_000
_ANCHORED_HANDS = 20


class Puzzle(Record, frozen=True):
    tiles: str
    themes: tuple[Card, ...] = ()
    """With none, a hand may also have any number of two-tile words."""


class Answer(Record, frozen=True):
    words: tuple[Laid, ...]
    score: Score


def make_puzzle(seed: bytes) -> Puzzle:
    """Tiles that hide a hand with two or three words of the theme, and one more as a lure."""
    rng, words = Rng(seed), lexicon()
    theme = rng.choice(themes())
    cards, count = (Card(theme.name, theme.english),), 2 + rng.below(2)
    fitting = list(words.members(words.listed(cards) & ~words.short))
    fillers = list(words.members(_FAMILIAR & ~words.short))
    while True:
        lure, *hidden = rng.sample(fitting, count + 1)
        while sum(len(entry.tiles) for entry in hidden) < HAND_SIZE:
            hidden.append(rng.choice(fillers))
        tiles = "".join(entry.tiles for entry in (*hidden, lure))
        rest = without(TILES, tiles)
        is_in_supply = len(rest) + len(tiles) == len(TILES) and len(tiles) <= PUZZLE_SIZE
        if is_in_supply and not shape_fault([entry.word.reading for entry in hidden]):
            padding = rng.sample(rest, PUZZLE_SIZE - len(tiles))
            return Puzzle(sort_tiles(tiles + "".join(padding)), cards)


def _themed(puzzle: Puzzle, reading: str) -> int:
    """A theme word counts once for each tile after its first, so a long one is worth finding."""
    return len(reading) - 1 if is_listed(reading, puzzle.themes) else 0


def _score(puzzle: Puzzle, words: Sequence[Word]) -> Score:
    readings = [word.reading for word in words]
    return score_hand(readings, themed=sum(_themed(puzzle, reading) for reading in readings))


def _answer(puzzle: Puzzle, words: Sequence[Word]) -> Answer:
    return Answer(lay_out(words, puzzle.tiles).laid, _score(puzzle, words))


def score_answer(puzzle: Puzzle, verdicts: Sequence[Verdict]) -> Answer | Refusal:
    """Score judged words as a closed hand, in the order given."""
    if fault := words_fault(verdicts, one_short_word=bool(puzzle.themes)):
        return fault
    words = [as_word(verdict) for verdict in verdicts]
    if missing := lay_out(words, puzzle.tiles).missing:
        return Refusal("missing_tiles", {"missing": missing})
    if (count := sum(len(word.reading) for word in words)) != HAND_SIZE:
        return Refusal("tile_count", {"count": count})
    for verdict, word in zip(verdicts, words, strict=True):
        if verdict.decision == "vote" and not is_listed(word.reading, puzzle.themes):
            return Refusal("nobody_to_vote", {"word": word.spelling})
    answer = _answer(puzzle, words)
    return answer if answer.score.points else Refusal("no_yaku")


def _sets_of(
    anchors: Sequence[tuple[Entry, int]], stock: int, room: int
) -> Iterator[tuple[tuple[Entry, ...], int]]:
    """Every choice of scoring words that the tiles allow, with its points."""
    yield (), 0
    for index, (entry, points) in enumerate(anchors):
        if len(entry.tiles) <= room and not shortfall(stock, entry.packed):
            left = stock - entry.packed, room - len(entry.tiles)
            for others, more in _sets_of(anchors[index + 1 :], *left):
                yield (entry, *others), points + more


def _anchored(puzzle: Puzzle, entries: Sequence[Entry]) -> Iterator[Sequence[Entry]]:
    """Hands built round theme words and palindromes, those that score most first."""
    stock, spare = pack(puzzle.tiles), len(puzzle.tiles) - HAND_SIZE
    longer = [entry for entry in entries if len(entry.tiles) > MIN_WORD]
    with_a_short_one = Search(stock, entries, {}, steps=_SOLVER_STEPS, breadth=16)
    without_one = Search(stock, longer, {}, steps=_SOLVER_STEPS, breadth=2)

    def worth(entry: Entry) -> int:
        reading = entry.word.reading
        themed = POINTS["theme"][0] * _themed(puzzle, reading)
        return themed + POINTS["palindrome"][0] * is_palindrome(reading)

    anchors = [(entry, points) for entry in entries if (points := worth(entry))]
    for chosen, _ in sorted(_sets_of(anchors, stock, HAND_SIZE), key=lambda found: -found[1]):
        rest = stock - sum(entry.packed for entry in chosen)
        size = HAND_SIZE - sum(len(entry.tiles) for entry in chosen)
        for search in (without_one, with_a_short_one):
            for pieces in search.fill(rest, size, spare, 0):
                yield [*chosen, *(piece.words[0] for piece in pieces)]


def _is_sound(puzzle: Puzzle, hand: Sequence[Entry]) -> bool:
    is_over_limit = puzzle.themes and sum(len(entry.tiles) == MIN_WORD for entry in hand) > 1
    return not (is_over_limit or shape_fault([entry.word.reading for entry in hand]))


def _candidates(puzzle: Puzzle) -> Iterator[Sequence[Entry]]:
    """Every hand of one or two words, every chain, and the best of those with scoring words."""
    words, stock = lexicon(), pack(puzzle.tiles)
    spellable = words.by_gaps(puzzle.tiles)[0]
    entries = list(words.members(spellable))
    yield from ((entry,) for entry in entries if len(entry.tiles) == HAND_SIZE)
    for a, b in combinations(entries, 2):
        if len(a.tiles) + len(b.tiles) == HAND_SIZE and not shortfall(stock, a.packed + b.packed):
            yield from ((a, b), (b, a))

    search = Search(stock, entries, {}, steps=_SOLVER_STEPS, breadth=4, longest=HAND_SIZE)
    anchored = (hand for hand in _anchored(puzzle, entries) if _is_sound(puzzle, hand))
    yield from islice(anchored, _ANCHORED_HANDS)
    starting = cache(lambda kana: list(words.members(spellable & words.starting.get(kana, 0))))
    for pieces in search.chains(entries, starting, stock, HAND_SIZE, 0):
        yield [piece.words[0] for piece in pieces]


def best_answer(puzzle: Puzzle) -> Answer:
    """The best hand in the CPUs' words. A player may beat it with one that they do not know."""
    sound = (hand for hand in _candidates(puzzle) if _is_sound(puzzle, hand))
    hands = ([entry.word for entry in hand] for hand in sound)
    best = max(hands, key=lambda words: _score(puzzle, words).points, default=[])
    return _answer(puzzle, [lexicon().as_listed(word, puzzle.themes) for word in best])
