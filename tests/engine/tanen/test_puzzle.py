import pytest

from engine.rng import derive_seed
from engine.tanen import lexicon
from engine.tanen.puzzle import STARTS, Answer, Puzzle, attempt, best_answer, make_puzzle, score
from tests.engine.tanen.support import say

PUZZLE = Puzzle("ほ", ("えさつむ", "あきね", "たな"))


def test_a_seed_gives_one_puzzle_of_distinct_cards():
    puzzles = [make_puzzle(derive_seed(day)) for day in range(50)]
    assert puzzles[0] == make_puzzle(derive_seed(0))
    assert len(set(puzzles)) == 50
    assert all(len(set(p.kana + "".join(p.hands))) == 16 for p in puzzles)


def test_every_starting_kana_leaves_a_real_choice():
    assert min(len(lexicon.starting_with(kana)) for kana in STARTS) >= 20


def test_each_card_taken_scores_five_and_its_number():
    answer = attempt(PUZZLE, say("ほっとけーき", spelling="ホットケーキ").verdict)
    assert answer == Answer("ホットケーキ", "ほっとけーき", ("えつ", "き", ""), 15 + 4 + 8 + 8)


@pytest.mark.parametrize(
    ("word", "code"),
    [
        (say("ねこ"), "wrong_start"),
        (say("ほん"), "ends_in_n"),
        (say("ほえる", "reject", reason="not_a_noun"), "not_a_noun"),
        (say("ほえさつむあき", "vote"), "nobody_to_vote"),
    ],
)
def test_a_word_that_a_table_would_refuse_is_refused(word, code):
    assert attempt(PUZZLE, word.verdict).code == code


@pytest.mark.parametrize("day", range(10))
def test_the_solvers_answer_is_legal_and_no_known_word_beats_it(day):
    puzzle = make_puzzle(derive_seed(day))
    best = best_answer(puzzle)
    assert attempt(puzzle, say(best.reading, spelling=best.spelling).verdict) == best
    words = lexicon.starting_with(puzzle.kana)
    assert best.points == max(score(puzzle, word.reading).points for word in words) > 0
