"""Scores, the break between games and the end of a match."""

import pytest
from msgspec.structs import replace

from engine.game import Feat
from engine.tanen.actions import Next, Pass
from engine.tanen.facts import GameScored, ScoreLine, StopAgreed
from engine.tanen.game import GAME
from tests.engine.tanen.support import Match, position, say

STOP = Next(stop=True)


def after_one_game(totals=(0, 0, 0), **table):
    """Seat 0 empties seat 1's hand. The game scores 6, 0 and 9."""
    state = replace(position("も こ う", **table), totals=totals)
    return Match(state).play(0, say("ねこ", spelling="猫"))


def scoring(match):
    (event,) = (event for event in match.events if isinstance(event.fact, GameScored))
    return event


def test_an_empty_hand_ends_the_game_on_its_first_word():
    lines = (ScoreLine(1, 5, "も", 1, 16), ScoreLine(0, 0, "", 0, 20), ScoreLine(0, 0, "う", 9, 39))
    event = scoring(after_one_game((10, 20, 30)))
    assert (event.audience, event.fact) == (None, GameScored(1, "empty_hand", lines))


def test_a_word_takes_all_its_cards_though_four_end_the_game():
    match = Match(position("あいう かきくも さしすむ", "か")).play(0, say("かきくさし"))
    result = scoring(match).fact
    assert (result.reason, result.lines[0].points) == ("full_pile", 5 * 5 + 7 + 9 + 9)


def test_a_lap_bonus_can_end_the_game_but_is_not_given_after_a_word_that_did():
    hands = "かきくけも あい さしす"
    by_bonus = Match(position(hands, "か", turn=2)).play(2, say("かきく"))
    assert [line.pile for line in scoring(by_bonus).fact.lines] == [0, 1, 4]
    by_word = Match(position(hands, "か", turn=2)).play(2, say("かきくけ"))
    assert [line.pile for line in scoring(by_word).fact.lines] == [0, 0, 4]


def test_humans_get_an_optional_break_and_then_the_deal_moves_on():
    match = after_one_game(humans=2)
    assert match.asked == {0: "next", 1: "next"}
    assert not any(prompt.required for prompt in GAME.prompts(match.state))
    assert match.refusal(1, Pass()) == "between_games"
    state = match.play(0, Next()).play(1, Next()).state
    assert (state.game, state.dealer, state.phase, state.totals) == (2, 1, "keep", (6, 0, 9))
    assert (state.used, state.history, state.piles) == ((), (), (0, 0, 0))


def test_cpus_take_no_break():
    assert after_one_game(humans=0).state.game == 2
    assert after_one_game(humans=1).hand_over(0).state.game == 2


@pytest.mark.parametrize("target", [50, 100, 150, 200])
def test_the_match_ends_at_the_target_and_the_highest_total_wins(target):
    assert after_one_game((target - 7, 0, 0), target=target).outcome is None
    match = after_one_game((target - 6, 0, target - 8), target=target)
    outcome = match.outcome
    assert (outcome.ranks, outcome.scores) == ((2, 3, 1), (target, 0, target + 1))
    assert (outcome.reason, outcome.games, outcome.helped) == ("target", 1, ())
    assert match.refusal(0, Next()) == "match_over"


def test_a_tie_for_first_plays_one_more_game_but_a_tie_below_does_not():
    match = after_one_game((94, 0, 91)).time_out()
    assert match.outcome is None
    assert match.facts[0].tie_break
    assert after_one_game((94, 9, 0)).outcome.ranks == (1, 2, 2)


def test_quick_is_one_game_and_ties_share_the_place():
    outcome = after_one_game((3, 0, 0), preset="quick").outcome
    assert (outcome.ranks, outcome.reason) == ((1, 3, 1), "one_game")


def test_stopping_needs_every_human_and_silence_plays_on():
    assert after_one_game().play(0, STOP).play(1, STOP).time_out().state.game == 2
    match = after_one_game(humans=2).play(0, STOP).play(1, STOP)
    assert match.facts == [StopAgreed()]
    assert (match.outcome.reason, match.outcome.ranks) == ("agreed", (2, 3, 1))


def test_stopping_on_a_tie_plays_one_more_game():
    match = after_one_game((3, 0, 0), humans=1).play(0, STOP)
    assert match.facts[1].tie_break
    while match.state.phase != "over":
        match.time_out()
    assert (match.outcome.games, match.outcome.reason) == (2, "agreed")


def test_a_table_that_asks_to_stop_again_may_end_on_a_tie():
    tied = after_one_game((3, 0, 0), humans=1).state
    assert Match(replace(tied, stopping=True)).play(0, STOP).outcome.ranks == (1, 3, 1)


def test_honour_mode_is_unrated():
    assert after_one_game(preset="quick", honour=True).outcome.helped


def test_each_seats_best_word_is_a_feat():
    match = Match(position("あいうも かきくむ さしすめ", "か", preset="quick"))
    match.play(0, say("かさ", spelling="傘")).play(1, say("さいふ", spelling="サイフ"))
    match.play(2, Pass()).play(0, say("ふく", spelling="服"))
    while match.outcome is None:
        match.time_out()
    assert match.outcome.feats == (
        Feat(0, "best_word", 5 + 8 + 5 + 6, "傘（かさ）"),
        Feat(1, "best_word", 5 + 9, "サイフ"),
    )
