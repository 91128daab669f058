"""Wins on one's own draw, and what a machine refuses before anyone votes."""

import pytest

from engine.game import Refusal
from engine.mahjong.actions import Discard, Vote, Win
from engine.mahjong.checks import preview
from engine.mahjong.facts import BallotOpened
from engine.mahjong.model import Declaration
from engine.words.verdict import Verdict
from tests.engine.mahjong.support import Match, position, win

TOMATO = "とまと しじみ ひかり たぬき いえ"
LIGHT = "りんご しじみ ひかり たぬき おと"
SHORT = "とまと しんぶん ひかり いえ おけ"


def holding(hand, **table):
    return Match(position({0: hand}, dealer=1, **table))


def test_a_win_that_the_referee_can_judge_needs_no_ballot():
    match = holding(TOMATO).play(0, win(TOMATO))
    result = match.state.result
    assert not match.facts(BallotOpened)
    assert (result.winner, result.discarder, result.claim.tile) == (0, None, "え")
    assert dict(result.score.yaku) == {"palindrome": 2, "tsumo": 1}
    assert result.points == (54, 48, 49, 49)


@pytest.mark.parametrize(
    ("declared", "refusal"),
    [
        (
            "とまと しじみ ひかり たぬき いぬ",
            Refusal("wrong_tiles", {"missing": "ぬ", "spare": "え"}),
        ),
        ("とまと しじみ ひかり たぬき", Refusal("spare_tiles", {"spare": "いえ"})),
        ("とまと しじみ ひかり たぬき いえで", Refusal("missing_tiles", {"missing": "で"})),
        ("とまと しじみ ひかり たぬきい え", Refusal("single_tile", {"word": "え"})),
        ("とまと とまと", Refusal("repeated_word", {"word": "とまと"})),
        ("まとと しじみ ひかり たぬき いえ", Refusal("no_yaku")),
        ("ーと", Refusal("word_rejected", {"word": "ーと", "reason": "unreadable"})),
        ("あ" * 15, Refusal("word_rejected", {"word": "あ" * 15, "reason": "too_long"})),
    ],
)
def test_a_bad_declaration_is_refused_with_its_cause(declared, refusal):
    match = holding(TOMATO)
    assert match.refusal(0, win(declared)) == refusal
    assert preview(match.view(0), win(declared)) == refusal


def test_a_word_that_the_referee_rejects_is_refused():
    banned = Verdict("reject", "banned", "トマト", "とまと")
    refusal = holding(TOMATO).refusal(0, Win(Declaration((banned,))))
    assert refusal == Refusal("word_rejected", {"word": "トマト", "reason": "banned"})


@pytest.mark.parametrize(
    ("claims", "code"),
    [
        ({"themed": (5,)}, "no_such_word"),
        ({"themed": (-1,)}, "no_such_word"),
        ({"conversation": (1, 1)}, "conversation_too_short"),
        ({"connection": "あ" * 101}, "text_too_long"),
    ],
)
def test_bad_claims(claims, code):
    assert holding(TOMATO).refusal(0, win(TOMATO, **claims)).code == code


def test_one_word_has_no_connection():
    hand = "あるべるとあいんしゅたいんら"
    assert holding(hand).refusal(0, win(hand, connection="x")).code == "connection_too_short"


def test_only_the_seat_on_turn_may_act():
    match = holding(TOMATO)
    assert match.refusal(1, win(TOMATO)).code == "not_now"
    assert match.refusal(1, Discard(match.view(1).hand.tiles[0])).code == "not_now"
    assert preview(match.view(None), win(TOMATO)).code == "not_now"


@pytest.mark.parametrize("tile", ["ぽ", "", "いえ"])
def test_only_a_held_tile_can_be_discarded(tile):
    assert holding(TOMATO).refusal(0, Discard(tile)).code == "tile_not_held"


def test_a_time_out_discards_the_drawn_tile_even_from_a_winning_hand():
    assert holding(TOMATO).time_out().state.seats[0].discards == "え"


def test_the_preview_is_the_result_if_every_vote_passes():
    match, action = holding(LIGHT), win(LIGHT, themed=(2, 4, 4), connection="日本語")
    seen = preview(match.view(0), action)
    result = match.play(0, action).play(1, Vote()).time_out().state.result
    assert seen.needs_ballot
    assert dict(seen.score.yaku) == {"theme": 4, "connection": 6, "tsumo": 1}
    assert (seen.score, seen.payments) == (result.score, result.payments)


def test_the_last_draw_adds_to_a_win_but_is_none_alone():
    result = holding(TOMATO, left=0).play(0, win(TOMATO)).state.result
    assert dict(result.score.yaku) == {"palindrome": 2, "tsumo": 1, "last_tile": 1}
    assert holding(LIGHT, left=0).refusal(0, win(LIGHT)).code == "no_yaku"


def test_alone_a_theme_word_counts_only_if_it_is_on_the_list():
    match = holding(LIGHT, humans=(0,))
    assert match.refusal(0, win(LIGHT, themed=(0,))).code == "no_yaku_alone"
    assert match.refusal(0, win(LIGHT, connection="日本語")).code == "no_yaku_alone"
    assert match.refusal(0, win(LIGHT, conversation=(0, 1))).code == "no_yaku_alone"
    result = match.play(0, win(LIGHT, themed=(0, 2), connection="日本語")).state.result
    assert dict(result.score.yaku) == {"theme": 2, "tsumo": 1}


def test_a_word_on_both_lists_counts_once():
    hand = "いるか しじみ ほたて たぬき いえ"
    result = holding(hand, humans=(0,)).play(0, win(hand, themed=(0,))).state.result
    assert dict(result.score.yaku)["theme"] == 2


def test_alone_a_rare_word_passes_unless_it_has_two_tiles_and_an_unknown_one_does_not():
    match = holding(TOMATO, humans=(0,))
    assert match.refusal(0, win(TOMATO + "?")) == Refusal("nobody_to_vote", {"word": "いえ"})
    assert match.refusal(0, win(TOMATO + "!")) == Refusal("rare_short_word", {"word": "いえ"})
    assert match.play(0, win(TOMATO.replace("み", "み!"))).state.result.winner == 0


def test_honour_mode_passes_a_lone_players_claims_but_not_a_cpus():
    action = win(LIGHT.replace("み", "み?"), themed=(0,), connection="日本語")
    result = holding(LIGHT, humans=(0,), honour=True).play(0, action).state.result
    assert dict(result.score.yaku) == {"theme": 2, "connection": 6, "tsumo": 1}
    assert holding(LIGHT, humans=(1,), honour=True).refusal(0, action).code == "nobody_to_vote"
    assert holding(LIGHT, humans=(0, 1), honour=True).play(0, action).asked == {1: "vote"}


def test_a_cpu_wins_by_the_theme_list_with_no_ballot():
    match = holding(LIGHT, humans=(1, 2, 3)).play(0, win(LIGHT, themed=(0, 2, 4)))
    assert dict(match.state.result.score.yaku)["theme"] == 4
    assert not match.facts(BallotOpened)


def test_the_four_point_minimum_counts_no_bonus():
    match = holding(TOMATO, four_point_minimum=True, left=0)
    assert match.refusal(0, win(TOMATO)) == Refusal("below_minimum", {"points": 2, "minimum": 4})
    assert match.play(0, win(TOMATO, themed=(2,))).time_out().state.result.winner == 0


def test_the_limit_of_one_two_tile_word():
    assert holding(SHORT).play(0, win(SHORT)).state.result.winner == 0
    assert holding(TOMATO, one_short_word=True).play(0, win(TOMATO)).state.result.winner == 0
    assert holding(SHORT, one_short_word=True).refusal(0, win(SHORT)).code == "too_many_short_words"


def test_tsumo_paid_in_full():
    result = holding(TOMATO, full_tsumo=True).play(0, win(TOMATO)).state.result
    assert result.payments == (12, -6, -3, -3)
