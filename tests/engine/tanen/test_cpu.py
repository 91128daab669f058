"""The CPU levels, what they infer, and the hints built on them."""

from collections import Counter

import pytest
from msgspec.structs import replace

from engine.game import LEVELS
from engine.kana import letters
from engine.rng import Rng, derive_seed
from engine.tanen import cards, inference, lexicon
from engine.tanen.actions import Keep, Pass
from engine.tanen.game import GAME
from engine.tanen.hints import KeepHint, PassHint, hint
from engine.words.vocabulary import knows
from tests.engine.playouts import random_play, random_table
from tests.engine.tanen.support import Match, position, say


def move(state, level, seed=0, seat=None):
    view = GAME.view(state, state.turn if seat is None else seat)
    return GAME.choose(view, level, Rng(derive_seed(seed)))


def keys(start):
    return tuple(word.key for word in lexicon.starting_with(start))


def opening(hand):
    return replace(position(f"{hand} かきくけこつ てとなにふへ ほまみやゆよ"), phase="keep")


def with_known_hand(totals=(0, 0, 0, 0), **table):
    """Seat 0 has seen every card but the three that the others hold, so any hit ends the game."""
    state = position("ん い し た", "か", **table)
    return replace(state, discards=(state.deck, "", "", ""), deck="", totals=totals)


@pytest.mark.parametrize("level", LEVELS)
def test_a_cpu_passes_when_it_has_no_word(level):
    assert move(replace(position(), used=keys("ね")), level) == Pass()


@pytest.mark.parametrize("level", LEVELS)
def test_a_cpu_avoids_words_that_were_said_voted_down_or_banned(level):
    first, *rest = keys("ね")
    state = GAME.with_bans(position(), tuple(rest[0::3]))
    state = replace(state, used=tuple(rest[1::3]), voted_down=tuple(rest[2::3]))
    assert Match(state).play(0, move(state, level)).state.used[-1] == first


@pytest.mark.parametrize("level", LEVELS)
def test_a_cpu_says_known_words_and_varies_them_in_the_same_position(level):
    said = Counter(move(position(kana="か"), level, seed).verdict.reading for seed in range(24))
    assert all(map(knows, said))
    assert len(said) >= 4
    assert max(said.values()) <= 18


def test_every_kana_that_can_end_a_word_starts_a_few():
    voiced = "がぎぐげござじずぜぞだでどばびぶべぼぱぴぷぺぽ"
    assert [kana for kana in cards.DECK + voiced if len(keys(kana)) < 5] == ["ん"]


def test_easy_says_short_words():
    assert all(len(move(position(kana="か"), "easy", n).verdict.reading) <= 4 for n in range(50))


def test_normal_keeps_its_highest_cards_and_hard_those_likely_to_last():
    state = opening("ういさはすぬ")
    assert set(move(state, "normal").cards) > set("うい")
    assert move(state, "hard") == Keep("さすは")


def test_a_word_clears_its_kana_from_all_suspects_but_the_speakers():
    match = Match(position(turn=1)).play(1, say("ねがお"))
    possible = inference.suspects(GAME.view(match.state, 0))
    assert set(possible[1]) - set(possible[2]) == set("ねかお")
    assert possible[2] == possible[3]
    assert not set("あいう") & set(possible[1])


@pytest.mark.parametrize("seats", [3, 6])
def test_inference_never_rules_out_the_truth_and_imagines_only_what_is_possible(seats):
    rng = Rng(derive_seed(0))
    for moment in random_play(random_table("tanen", seats, "full")):
        if moment.state.phase == "speak":
            view = GAME.view(moment.state, moment.state.turn)
            possible = inference.suspects(view)
            for seat, suspected in possible.items():
                assert set(moment.state.hands[seat]) <= set(suspected)
            (deal,) = inference.imagine_deals(view, 1, rng)
            assert deal
            assert all(card in possible[seat] for card, seat in deal.items())


def test_hard_ends_a_match_that_it_wins_and_prolongs_one_that_it_would_lose():
    for totals, ends in [((95, 50, 50, 50), True), ((60, 50, 50, 101), False)]:
        state = with_known_hand(totals)
        match = Match(state).play(0, move(state, "hard"))
        assert (match.outcome is not None) == ends


def test_hard_does_not_leave_the_next_player_a_kana_that_it_holds():
    state = position("きくしつ なにぬね まみむめ はひふへ", "か")
    state = replace(state, discards=(state.deck, "", "", ""), deck="")
    left = [Match(state).play(0, move(state, "hard", seed)).state for seed in range(12)]
    going_on = [after.kana for after in left if after.phase == "speak"]
    assert going_on
    assert sum(kana in "きくしつ" for kana in going_on) <= len(going_on) // 4


def test_a_hint_is_a_legal_word_with_the_cards_that_it_aims_at():
    match = Match(position(kana="か"))
    suggestion = hint(GAME.view(match.state, 0))
    assert suggestion == hint(GAME.view(match.state, 0))
    assert suggestion.reason == "takes_cards"
    assert set(suggestion.targets) == set(letters(suggestion.reading)) - set("あいう")
    assert 0 < suggestion.expected_cards <= len(suggestion.targets)
    assert match.play(0, say(suggestion.reading)).facts[0].next_kana == suggestion.next_kana


def test_a_hint_says_when_its_word_ends_the_game_or_holds_back():
    assert hint(GAME.view(with_known_hand(preset="quick"), 0)).reason == "ends_game"
    assert hint(GAME.view(with_known_hand((60, 50, 50, 101)), 0)).reason == "keeps_going"


def test_a_hint_for_the_opening_names_the_high_cards_that_it_gives_up():
    assert hint(GAME.view(opening("ういさはすぬ"), 0)) == KeepHint("さすは", 18, "safer", "いう")
    assert hint(GAME.view(opening("ぬねのさはす"), 0)) == KeepHint("さすは", 18, "highest")


def test_there_is_no_hint_out_of_turn_and_no_word_when_none_is_left():
    assert hint(GAME.view(position(), 1)) is None
    assert hint(GAME.view(position(), None)) is None
    assert hint(GAME.view(replace(position(), used=keys("ね")), 0)) == PassHint("ね")
