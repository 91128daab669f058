"""What hints and the guide claim is true of the move, over many seeded positions."""

from collections import Counter
from functools import cache

import pytest
from msgspec.structs import replace

from engine.kana import letters
from engine.options import Options
from engine.rng import Rng, derive_seed
from engine.tanen import cards, hints, lesson, lexicon
from engine.tanen.actions import Keep, Say
from engine.tanen.facts import LapBonus
from engine.tanen.game import GAME
from tests.engine.tanen.support import check_pieces, new_match, position


@cache
def positions(phase):
    """From games between CPUs, at every size of table."""
    found = []
    for seed in range(60):
        state, rng = (
            new_match(3 + seed % 4, preset="quick", seed=seed).state,
            Rng(derive_seed(seed)),
        )
        while prompts := GAME.prompts(state):
            view = GAME.view(state, seat := prompts[0].seat)
            if state.phase == phase:
                found.append((state, view))
            state = GAME.apply(state, seat, GAME.choose(view, "easy", rng)).state
    return found


def after_saying(state, word):
    """The state after a word, and the cards that it took."""
    after = GAME.apply(state, state.turn, Say(word.verdict)).state
    return after, set("".join(after.history[len(state.history)].taken))


def test_a_word_hints_reason_is_true_of_its_word():
    given, ended = Counter(), Counter()
    for state, view in positions("speak"):
        hint = hints.hint(view)
        after, taken = after_saying(state, lexicon.entry_for(hint.spelling, hint.reading))
        assert taken <= set(hint.targets) <= set(letters(hint.reading))
        assert set(hint.targets).isdisjoint(view.hand + view.discarded + "".join(view.taken))
        assert hint.reason == "last_word" or bool(hint.targets) == (hint.reason != "keeps_going")
        given[hint.reason] += 1
        ended[hint.reason] += after.result is not None
    assert set(given) >= {"last_word", "ends_game", "takes_cards"}
    assert ended["last_word"] == given["last_word"] and not ended["keeps_going"]
    assert ended["ends_game"] / given["ends_game"] > 0.5
    assert ended["takes_cards"] / given["takes_cards"] < 0.5


def test_a_keep_hints_reason_is_true_of_its_cards():
    reasons, rate = set(), lexicon.naming_rates()
    for state, view in positions("keep"):
        hint = hints.hint(view)
        kept = GAME.apply(state, view.seat, Keep(hint.cards)).state.hands[view.seat]
        most = cards.points(cards.highest(view.hand, view.keep_count))
        assert hint.points == cards.points(kept)
        assert (hint.reason == "highest") == (hint.points == most) == (not hint.too_risky)
        for risky in hint.too_risky:
            lower = [card for card in kept if cards.VALUE[card] < cards.VALUE[risky]]
            assert lower and all(rate[risky] > rate[card] for card in lower)
        reasons.add(hint.reason)
    assert reasons == {"highest", "safer"}


def test_the_guides_word_is_legal_and_its_last_turn_is_the_last():
    warned = 0
    for state, view in positions("speak"):
        advice = lesson.advice(view)
        _, taken = after_saying(state, advice.word)
        assert set(advice.targets) <= set(letters(advice.word.reading)) - set(view.hand)
        assert advice.targets or not taken
        if hints.filled_by_the_lap(view):
            warned += 1
            for _ in view.piles:
                if prompts := GAME.prompts(state):
                    state = GAME.apply(state, prompts[0].seat, prompts[0].default).state
            assert state.result and isinstance(state.history[-1], LapBonus)
    assert warned > 20


def test_after_a_first_word_of_their_own_a_learner_is_usually_told_each_rule_in_play():
    firsts, told = lexicon.familiar("さ", 3000), 0
    for first in firsts:
        state = GAME.setup(lesson.OPTIONS, (True, False, False), derive_seed(0)).state
        while prompts := GAME.prompts(state):
            view = GAME.view(state, seat := prompts[0].seat)
            if seat or view.phase == "keep":
                action = lesson.cpu_move(view)
            else:
                action = Say((lesson.advice(view).word if view.history else first).verdict)
            state = GAME.apply(state, seat, action).state
        told += not lesson.progress(GAME.view(state, 0)).untaught
    assert told / len(firsts) > 0.8


def test_no_word_is_suggested_that_is_banned_as_it_is_pronounced():
    state, word = position(kana="こ"), lexicon.entry_for("コート", "こーと")
    assert lexicon.may_suggest(word, GAME.view(state, 0))
    assert not lexicon.may_suggest(word, GAME.view(GAME.with_bans(state, ("こうと",)), 0))


def test_the_guide_has_no_word_when_all_are_used():
    used = tuple(word.key for word in lexicon.starting_with("ね"))
    assert lesson.advice(GAME.view(replace(position(), used=used), 0)) is None


@pytest.mark.parametrize(
    ("reading", "taken", "found"),
    [
        ("ねずみ", "すみ", [("ず", "す", "voiced")]),
        ("すずめ", "す", []),
        ("しょー", "およ", [("ょ", "よ", "small_or_long"), ("ー", "お", "small_or_long")]),
    ],
)
def test_a_card_that_is_not_to_be_seen_in_the_word_is_traced_to_its_kana(reading, taken, found):
    assert [(*each, each.rule) for each in cards.stand_ins(reading, taken)] == found


def test_a_prepared_deck_is_whole_and_takes_only_real_cards_once():
    state = GAME.setup(lesson.OPTIONS, (True, False, False), derive_seed(0)).state
    check_pieces(state)
    assert (state.dealer, state.deck[0]) == (0, "さ")
    for deck in ("ああ", "が"):
        with pytest.raises(ValueError, match="prepared deck"):
            GAME.setup(Options(extras={"first_deck": (deck,)}), (True,) * 3, derive_seed(0))
