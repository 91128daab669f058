import pytest

from engine.game import Refusal
from engine.mahjong.model import Card
from engine.mahjong.puzzle import Puzzle, best_answer, make_puzzle, score_answer
from engine.mahjong.tiles import TILES, sort_tiles, without
from engine.mahjong.word_list import read_words
from engine.rng import derive_seed
from engine.words.referee import open_referee
from tests.engine.mahjong.support import declare

PUZZLE = Puzzle(sort_tiles("りんすすいかからししじみみそとまとたぬきえひ"))


@pytest.mark.parametrize("day", range(8))
def test_a_puzzle_repeats_and_its_best_answer_passes_the_referee(day):
    puzzle = make_puzzle(derive_seed(day))
    assert puzzle == make_puzzle(derive_seed(day)) != make_puzzle(derive_seed(day + 1))
    assert (len(puzzle.tiles), len(without(TILES, puzzle.tiles))) == (22, 136 - 22)
    best = best_answer(puzzle)
    typed = " ".join(word.reading for word in best.words)
    assert score_answer(puzzle, read_words(open_referee(), typed, puzzle.tiles)).score == best.score
    assert dict(best.score.yaku)["theme"] >= 8


def test_a_theme_word_scores_by_its_length_and_only_one_word_may_have_two_tiles():
    puzzle = Puzzle(sort_tiles("すいかももさくらんぼたぬきひかりいえおけ"), (Card("果物"),))

    def scored(text):
        return score_answer(puzzle, declare(text).words)

    assert scored("さくらんぼ すいか たぬき ひかり").score.points == 8 + 4
    assert scored("さくらんぼ もも いえ おけ すいか") == Refusal("too_many_short_words")


@pytest.mark.parametrize(
    ("text", "yaku"),
    [
        ("りんす すいか からし しじみ みそ", (("shiritori", 2),)),
        ("とまと しじみ ひかり たぬき いえ!", (("palindrome", 2),)),
    ],
)
def test_an_answer_scores_what_the_referee_can_judge(text, yaku):
    assert score_answer(PUZZLE, declare(text).words).score.yaku == yaku


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("", Refusal("tile_count", {"count": 0})),
        ("とまと しじみ ひかり たぬき すいか", Refusal("tile_count", {"count": 15})),
        ("とまと ねこ", Refusal("missing_tiles", {"missing": "ねこ"})),
        ("とまと しじみ ひかり たぬき いえ?", Refusal("nobody_to_vote", {"word": "いえ"})),
        ("すいか りんす からし しじみ みそ", Refusal("no_yaku")),
        ("すし すし", Refusal("repeated_word", {"word": "すし"})),
    ],
)
def test_a_bad_answer_is_refused(text, refusal):
    assert score_answer(PUZZLE, declare(text).words) == refusal
