import pytest

from engine.mahjong.actions import Arrange, Call, Discard, Win
from engine.mahjong.checks import known_word, listed_declaration
from engine.mahjong.cpu.lexicon import lexicon
from engine.mahjong.game import GAME
from engine.mahjong.hints import suggest
from engine.mahjong.model import Card, Word
from engine.mahjong.themes import themes
from engine.rng import Rng
from tests.engine.mahjong.support import Match, new_match, position, reshuffle_hidden

TOMATO = "とまと さかな ひかり たぬき いえ"


def test_a_winning_hand_is_pointed_out_on_a_draw_and_on_a_discard():
    tsumo = Match(position({0: TOMATO}))
    ron = Match(position({0: TOMATO[:-1], 1: "え"}, turn=1)).play(1, Discard("え"))
    for match in (tsumo, ron):
        hint = suggest(match.view(0))
        assert (hint.reason, hint.discard, hint.wanted) == ("win", "", "")
        assert hint.aim in ("theme", "palindrome")
        assert hint.points >= 4


@pytest.mark.parametrize("seed", range(4))
def test_following_the_hints_wins_a_hand(seed):
    match = Match(new_match(humans=(0,), preset="quick", seed=seed).state)
    while match.asked:
        if 0 not in match.asked:
            match.time_out()
            continue
        view = match.view(0)
        hint = suggest(view)
        if hint.reason == "win":
            match.play(0, Win(listed_declaration(view, hint.words)))
        elif hint.reason == "call":
            match.play(0, Call(known_word(hint.words[0])))
        elif view.asked == "turn":
            match.play(0, Arrange(hint.words)).play(0, Discard(hint.discard))
            assert match.view(0).wanted == hint.wanted
            assert (len(match.view(0).layout.missing) == 1) == (hint.reason == "one_away")
        else:
            match.play(0, match.prompt(0).default)
    assert match.state.result.winner == 0
    assert suggest(match.view(0)).reason == "nothing"


def test_a_hint_works_out_of_turn_and_knows_no_hidden_tile():
    state = position({})
    hint = suggest(GAME.view(state, 2))
    assert (bool(hint.words), hint.discard) == (True, "")
    assert suggest(GAME.view(reshuffle_hidden(state, 2, Rng(b"x")), 2)) == hint
    assert suggest(GAME.view(state, None)).reason == "nothing"


def test_a_win_on_words_that_only_the_judging_list_holds_is_pointed_out():
    state = position({0: "くるま とかげ たぬき ひかり いえ"}, themes=("高い", "光るもの"))
    cpu_words = {word.reading for theme in themes() if theme.name == "高い" for word in theme.words}
    assert not cpu_words & {"くるま", "いえ"}
    hint = suggest(GAME.view(state, 0))
    assert (hint.reason, hint.aim) == ("win", "theme")
    assert hint.points >= 6


def test_a_word_that_fits_by_its_sound_is_not_shown_in_another_words_kanji():
    bridge, cards = Word("橋", "はし"), [Card("台所にあるもの")]
    assert lexicon().as_listed(bridge, cards) == Word("箸", "はし")
    assert lexicon().as_listed(bridge, [Card("お寿司"), Card("色")]) == bridge
    assert lexicon().as_listed(bridge, [Card("道具")]) == Word("はし", "はし")
