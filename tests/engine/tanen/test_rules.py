"""The opening, words, turns and the lap bonus."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.game import Refusal
from engine.tanen import cards
from engine.tanen.actions import Allow, Keep, Next, Pass, Say, Vote
from engine.tanen.facts import BonusCards, CardTurned, Dealt, Kept, LapBonus, TurnSkipped
from engine.tanen.game import GAME
from engine.words.verdict import Verdict
from tests.engine.tanen.support import Match, new_match, position, say


def test_the_deck_has_each_plain_kana_once_and_five_cards_of_each_value():
    assert cards.DECK == (
        "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわん"
    )
    assert Counter(cards.VALUE.values()) == dict.fromkeys(range(1, 10), 5)


@pytest.mark.parametrize("seats", [2, 7])
def test_a_table_of_the_wrong_size_cannot_start(seats):
    with pytest.raises(ValueError, match="3 to 6"):
        new_match(seats)


@pytest.mark.parametrize(
    ("seats", "dealt", "dealer_keeps", "others_keep"),
    [(3, 8, 5, 6), (4, 6, 3, 4), (5, 6, 3, 4), (6, 6, 3, 4)],
)
def test_the_dealer_keeps_one_card_fewer(seats, dealt, dealer_keeps, others_keep):
    match = Match(new_match(seats).state)
    assert {len(hand) for hand in match.state.hands} == {dealt}
    assert match.asked == dict.fromkeys(range(seats), "keep")
    dealer = match.time_out().state.dealer
    assert [len(hand) for hand in match.state.hands] == [
        dealer_keeps if seat == dealer else others_keep for seat in range(seats)
    ]
    assert match.asked == {dealer: "speak"}


def test_any_seat_may_deal_first():
    assert {new_match(5, seed=seed).state.dealer for seed in range(40)} == set(range(5))


def test_the_deal_and_the_choice_are_private():
    step = new_match()
    dealt = [event for event in step.events if isinstance(event.fact, Dealt)]
    assert [(event.audience, event.fact.cards) for event in dealt] == [
        ((seat,), hand) for seat, hand in enumerate(step.state.hands)
    ]
    hand, count = dealt[2].fact.cards, dealt[2].fact.keep
    (event,) = Match(step.state).play(2, Keep(hand[:count][::-1])).events
    assert (event.audience, event.fact) == ((2,), Kept(2, hand[:count], hand[count:]))


def test_a_time_out_in_the_opening_keeps_the_lowest_cards():
    state = replace(position("うもろそほせ かきくけこさ あいしすたち つてとなにぬ"), phase="keep")
    assert Match(state).time_out().state.hands[0] == "そもろ"


def test_a_bad_choice_of_cards_is_refused():
    state = replace(position("あいうえおん かきくけこさ しすせそたち つてとなにぬ"), phase="keep")
    match = Match(state)
    assert match.refusal(0, Keep("あい")) == "keep_count"
    assert match.refusal(0, Keep("あいうえ")) == "keep_count"
    assert match.refusal(0, Keep("ああい")) == "keep_count"
    assert match.refusal(0, Keep("あいか")) == "not_in_hand"
    assert match.refusal(0, say("ねこ")) == "still_choosing"
    assert match.play(0, Keep("あいう")).refusal(0, Keep("あいう")) == "already_answered"


def test_a_turned_n_goes_to_the_bottom():
    state = replace(position("あいうえおわ かきくけこさ しすせそたち つてとなにぬ"), phase="keep")
    match = Match(replace(state, deck="ん" + state.deck.replace("ん", ""))).time_out()
    assert match.facts[-1] == CardTurned(0, "ね")
    assert match.state.deck.endswith("ん")


def test_a_word_takes_every_named_card_but_the_speakers_own():
    match = Match(position("きとあ えさつむ ほなにぬ まみめも", "ほ"))
    (played,) = match.play(0, say("ほっとけーき", spelling="ホットケーキ")).facts
    assert (played.spelling, played.taken, played.pile) == (
        "ホットケーキ",
        ("", "えつ", "ほ", ""),
        3,
    )
    assert match.state.hands == ("あきと", "さむ", "なにぬ", "まみめも")
    assert (match.state.kana, match.asked) == ("き", {1: "speak"})


def test_voicing_is_ignored_when_taking_and_a_card_is_taken_once():
    match = Match(position("あいう かはさ たちつ", "が")).play(0, say("がぱが"))
    assert match.state.taken[0] == "かは"


@pytest.mark.parametrize(
    ("word", "following", "when_skipping"),
    [
        ("りんご", "ご", "ご"),
        ("でんしゃ", "や", "や"),
        ("こーひー", "い", "ひ"),
        ("ぱーてぃ", "い", "い"),
        ("しちゅー", "う", "ゆ"),
        ("はなぢ", "じ", "じ"),
        ("かつを", "お", "お"),
    ],
)
def test_the_next_kana(word, following, when_skipping):
    for skip_long, expected in [(False, following), (True, when_skipping)]:
        match = Match(position("むめ ぬね のも", word[0], skip_long=skip_long))
        assert match.play(0, say(word)).state.kana == expected


@pytest.mark.parametrize(
    ("kana", "reading", "code"),
    [
        ("ね", "ね", "too_short"),
        ("ね", "ねっとわーくけい", "too_long"),
        ("ね", "ねだん", "ends_in_n"),
        ("ね", "ねだんー", "ends_in_n"),
        ("ね", "いぬ", "wrong_start"),
        ("ご", "こま", "wrong_start"),
        ("こ", "ごま", "wrong_start"),
        ("ね", "", "unreadable"),
        ("ね", "ねko", "unreadable"),
        ("ね", "ーね", "unreadable"),
        ("ね", "ねこ\n", "unreadable"),
    ],
)
def test_the_rules_check_a_word_whatever_the_referee_said(kana, reading, code):
    assert Match(position(kana=kana)).refusal(0, say(reading)) == code


@pytest.mark.parametrize(
    ("kana", "word"), [("ら", "らすとばったあ"), ("ぶ", "ゔぃら"), ("ず", "づけ")]
)
def test_seven_kana_and_kana_that_sound_alike_are_allowed(kana, word):
    assert Match(position(kana=kana)).play(0, say(word)).facts[0].reading == word


def test_a_rejected_word_is_refused_with_the_referees_reason():
    refusal = GAME.apply(
        position(), 0, say("ねむる", "reject", reason="not_a_noun", spelling="眠る")
    )
    details = {"word": "眠る", "reading": "ねむる", "length": 3, "kana": "ね"}
    assert refusal == Refusal("not_a_noun", details)


def test_a_reading_cannot_be_used_twice_however_it_is_written():
    match = Match(position("むめ ぬね のも", "い")).play(0, say("いんこーひー"))
    assert match.refusal(1, say("いんこおひい")) == "repeated_word"


def test_actions_at_the_wrong_moment_say_why():
    match = Match(position())
    assert match.refusal(1, say("ねこ")) == "not_your_turn"
    assert match.refusal(9, Pass()) == "not_your_turn"
    for action in (Keep("あいう"), Allow(), Vote(yes=True), Next()):
        assert match.refusal(0, action) == "too_late"


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.text("ねこんーっゃゔをゐゖ゛ネa ", max_size=8), st.sampled_from(["accept", "vote"]))
def test_no_reading_breaks_the_rules(tail, decision):
    step = GAME.apply(position(), 0, Say(Verdict(decision, reading="ね" + tail, familiar=True)))
    if isinstance(step, Refusal):
        assert step.code in REFUSALS
    else:
        assert len(step.state.kana) == 1
        assert step.state.kana not in "んーっゃゔをゐゖ"


@pytest.mark.parametrize("seconds", [10, 30, 60])
def test_a_time_out_passes_the_same_kana_on(seconds):
    match = Match(position(turn_seconds=seconds))
    (first,) = GAME.prompts(match.state)
    assert (first.seconds, first.required) == (seconds, True)
    assert match.time_out().facts == [TurnSkipped(0, "ね", "pass")]
    (second,) = GAME.prompts(match.state)
    assert (second.seat, match.state.kana) == (1, "ね")
    assert second.id != first.id


def test_a_lap_gives_everyone_but_the_dealer_a_card_that_nobody_sees():
    match = Match(position(turn=3)).play(3, Pass())
    assert [(event.audience, event.fact) for event in match.events[1:]] == [
        (None, LapBonus(0, (0, 1, 1, 1))),
        ((), BonusCards(("", "え", "お", "け"))),
    ]
    assert match.asked == {0: "speak"}


def test_a_table_that_only_passes_ends_on_the_fourth_lap_though_the_deck_runs_out():
    match = Match(new_match(6, preset="quick").state).time_out()
    for _ in range(4 * 6):
        assert match.outcome is None
        match.time_out()
    assert match.outcome is not None
    assert (sorted(match.state.piles), match.state.deck) == ([0, 4, 4, 4, 4, 4], "")


REFUSALS = (
    # The wrong moment.
    "match_over",
    "not_your_turn",
    "word_in_doubt",
    "still_choosing",
    "between_games",
    "too_late",
    "already_answered",
    "own_word",
    "not_asked",
    # An argument.
    "already_argued",
    "no_argument",
    "text_too_long",
    # Keeping, with the details `count`.
    "keep_count",
    "not_in_hand",
    # A word, with the details `word`, `reading`, `length` and `kana`. A word that the referee
    # rejects is refused with the referee's reason.
    "unreadable",
    "too_short",
    "too_long",
    "ends_in_n",
    "wrong_start",
    "repeated_word",
    "voted_down",
    "nobody_to_vote",
)
