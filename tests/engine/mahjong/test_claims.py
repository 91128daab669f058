"""The claim window, calls and ron."""

import pytest
from msgspec.structs import replace

from engine.mahjong.actions import Arrange, Call, Discard, Pass, Reserve, SetWantedOnly, Vote
from engine.mahjong.facts import BackedOut, Called, Discarded, Outranked
from engine.mahjong.model import Orders, Plan, Word
from tests.engine.mahjong.support import Match, arrange, position, win, word

TOMATO = "とまと しじみ ひかり たぬき いえ"
NEWS = "しんぶんし やおや さくら えほん"
HANDS = {0: "え", 1: "きぴつ", 2: TOMATO[:-1], 3: NEWS.replace("え", "")}


def table(wall="", hands=HANDS, **options):
    return Match(position(hands, wall, **options))


def offered(wall="", **options):
    """Seat 0 has discarded え. Seat 1 can call it, and seats 2 and 3 can win on it."""
    return table(wall, **options).play(0, Discard("え"))


def call(text):
    return Call(word(text))


def test_everyone_gets_the_same_window_and_need_not_answer():
    match = offered(claim_seconds=8)
    windows = {replace(match.prompt(seat), seat=0) for seat in (1, 2, 3)}
    assert [(each.kind, each.seconds, each.required) for each in windows] == [("claim", 8, False)]
    assert match.time_out().asked == {1: "turn"}


def test_the_window_closes_once_every_human_has_passed():
    match = offered().play(1, Pass()).play(3, Pass())
    assert match.asked == {2: "claim"}
    assert match.play(2, Pass()).asked == {1: "turn"}


def test_a_wanted_tile_holds_the_window_for_its_player_only():
    match = table().play(2, arrange(TOMATO)).play(3, arrange("ぱんだ")).play(0, Discard("え"))
    assert [match.prompt(seat).seconds for seat in (1, 2, 3)] == [5, 20, 5]


def test_wanted_tiles_only():
    match = table().play(2, arrange(TOMATO))
    for seat in (1, 2, 3):
        match.play(seat, SetWantedOnly(True))
    assert Match(match.state).play(0, Discard("え")).asked == {2: "claim"}
    assert match.play(2, arrange("")).play(0, Discard("え")).asked == {1: "turn"}


def test_choosing_wanted_tiles_only_passes_on_an_unwanted_discard():
    match = table().play(2, arrange(TOMATO)).play(0, Discard("え"))
    assert match.play(1, SetWantedOnly(True)).play(2, SetWantedOnly(True)).asked == {
        2: "claim",
        3: "claim",
    }


@pytest.mark.parametrize(
    "secret", [arrange(TOMATO), SetWantedOnly(True), Reserve("ron"), win(TOMATO), Pass()]
)
def test_what_one_seat_does_in_the_window_shows_to_no_other(secret):
    before, after = offered(), offered().play(2, secret)
    for seat in (None, 0, 1, 3):
        assert (after.view(seat), after.prompt(seat)) == (before.view(seat), before.prompt(seat))
    assert all(event.audience == () for event in after.events[len(before.events) :])


def test_prompt_ids_do_not_tell_that_somebody_hesitated():
    plain = offered().time_out()
    hesitant = offered().play(2, Reserve("ron")).time_out()
    assert (hesitant.prompt(1), hesitant.view(1)) == (plain.prompt(1), plain.view(1))


def test_a_reservation_gives_time_to_type_once():
    match = offered()
    window, typing = match.prompt(1), match.play(1, Reserve("ron")).prompt(1)
    assert (typing.kind, typing.seconds) == ("typing", 60)
    assert typing.id != window.id
    assert match.play(1, Reserve("call")).prompt(1) == typing


def test_two_back_outs_bar_calls_but_not_ron():
    match = offered("え").play(2, Reserve("call")).play(2, Pass()).until(1, "turn")
    match.play(1, Discard("き")).play(2, Reserve("ron")).until(2, "turn")
    assert [fact.barred for fact in match.facts(BackedOut)] == [False, True]
    match.until(1, "turn").play(1, Discard("え"))
    assert match.refusal(2, Reserve("call")).code == "calls_barred"
    assert match.refusal(2, call("いえ")).code == "calls_barred"
    assert match.play(2, Reserve("ron")).prompt(2).seconds == 20
    assert match.play(2, win(TOMATO)).time_out().state.result.winner == 2


@pytest.mark.parametrize("order", [(1, 2, 3), (3, 2, 1), (3, 1, 2)])
def test_ron_beats_a_call_and_the_nearest_seat_wins_however_fast_the_taps(order):
    match, claims = offered(), {1: call("えき"), 2: win(TOMATO), 3: win(NEWS)}
    for seat in order:
        match.play(seat, claims[seat])
    result = match.state.result
    assert (result.winner, result.discarder, result.payments) == (2, 0, (-2, 0, 2, 0))
    assert dict(result.score.yaku) == {"palindrome": 2}
    assert {(fact.seat, fact.by) for fact in match.facts(Outranked)} == {(1, 2), (3, 2)}


def test_nearness_is_counted_from_the_discarder():
    match = table(hands={0: HANDS[2], 2: "え", 3: HANDS[3]}, turn=2).play(2, Discard("え"))
    assert match.play(0, win(TOMATO)).play(3, win(NEWS)).time_out().state.result.winner == 3


def test_there_is_no_furiten():
    match = table(hands={2: HANDS[2] + "え", 3: "え"}, turn=2).play(2, Discard("え"))
    match.until(3, "turn").play(3, Discard("え")).play(2, win(TOMATO)).time_out()
    assert match.state.result.winner == 2


def test_a_call_lays_the_word_open_and_play_goes_on_from_the_caller():
    match = table().play(2, arrange("とまと いえ")).play(0, Discard("え"))
    wall = match.state.wall
    match.play(3, call("えほん")).play(2, call("いえ")).time_out()
    view = match.view(2)
    assert [(fact.seat, fact.discarder, fact.word.tiles) for fact in match.facts(Called)] == [
        (2, 0, "いえ")
    ]
    assert (match.asked, match.state.wall, view.seats[0].discards) == ({2: "turn"}, wall, "")
    assert (len(view.hand.tiles), view.hand.typed) == (12, "とまと いえ")
    assert match.refusal(2, win(TOMATO)).code == "win_after_call"
    assert match.play(2, Discard("ぬ")).time_out().asked == {3: "turn"}


def test_the_caller_may_not_discard_the_called_kana_even_by_time_out():
    match = offered(hands={0: "え", 1: "きえあかさたなはまやらわぴ"})
    match.play(1, call("えき")).time_out()
    assert match.refusal(1, Discard("え")).code == "called_kana"
    assert match.prompt(1).default == Discard("わ")
    match.play(1, arrange("わらやまはなたさかあ ぴえ"))
    assert match.time_out().facts(Discarded)[-1].tile == "ぴ"


@pytest.mark.parametrize(
    ("text", "code"),
    [("ぴんつ", "call_must_use_tile"), ("えぽ", "missing_tiles"), ("え", "single_tile")],
)
def test_a_bad_call_costs_nothing(text, code):
    hands = {0: "え", 1: "きえんぴつあかさたなはまや"}
    assert offered(hands=hands).refusal(1, call(text)).code == code


@pytest.mark.parametrize(
    ("hand", "text", "allowed"),
    [
        ("かきくけこさしすせそたちつ", "えかきくけこさしすせそた", True),
        ("かきくけこさしすせそたちつ", "えかきくけこさしすせそたち", False),
        ("かきくけこさしすせそたいい", "いかきくけこさしすせそた", False),
    ],
)
def test_a_call_must_leave_a_legal_discard_and_a_tile(hand, text, allowed):
    match = table(hands={0: text[0], 1: hand}).play(0, Discard(text[0]))
    if allowed:
        assert match.play(1, call(text)).time_out().asked == {1: "turn"}
    else:
        assert match.refusal(1, call(text)).code == "call_leaves_no_discard"


def test_the_last_discard_can_be_won_on_but_not_called():
    match = offered(left=0)
    assert match.refusal(1, call("えき")).code == "call_on_last_discard"
    result = match.play(2, win(TOMATO)).time_out().state.result
    assert dict(result.score.yaku) == {"palindrome": 2, "last_tile": 1}


def test_an_unknown_call_is_voted_on_and_if_it_fails_the_next_claimant_is_heard():
    match = offered().play(1, call("えぴ?")).play(3, call("えほん")).time_out()
    assert match.asked == {0: "vote", 2: "vote", 3: "vote"}
    assert Match(match.state).play(0, Vote()).time_out().asked == {1: "turn"}
    assert not Match(match.state).time_out().state.seats[1].call_paused
    assert match.play(0, Vote((0,))).play(2, Vote((0,))).asked == {3: "turn"}
    assert match.play(3, Discard("さ")).refusal(1, Reserve("call")).code == "calls_paused"
    assert match.until(1, "turn").view(1).call_bar is None


def test_a_rare_call_needs_no_vote_and_a_lone_player_cannot_call_an_unknown_word():
    assert offered().play(1, call("えぴ!")).time_out().asked == {1: "turn"}
    assert offered(humans=(1,)).refusal(1, call("えぴ?")).code == "nobody_to_vote"
    assert offered(humans=(1,)).refusal(1, call("えぴ!")).code == "rare_short_word"


def opened_chain(**options):
    """Seat 1 has called からし and holds りんす すいか しじみ みそ, having drawn そ."""
    match = table("ぱぴぷそ", {0: "ら", 1: "かしりんすすいかしじみみぽ"}, **options)
    match.play(0, Discard("ら")).play(1, call("からし")).time_out().play(1, Discard("ぽ"))
    return match


def test_one_call_opens_the_hand_and_the_open_word_joins_the_chain_where_it_is_given():
    match = opened_chain().until(1, "turn")
    assert match.refusal(1, win("りんす すいか しじみ みそ")).code == "no_yaku"
    result = match.play(1, win("りんす すいか からし? しじみ みそ")).state.result
    assert dict(result.score.yaku) == {"shiritori": 1}
    assert [laid.open for laid in result.claim.words] == [False, False, True, False, False]
    assert result.payments == (-2, 4, -1, -1)


def test_an_open_word_is_fixed_and_cannot_be_used_again():
    match = opened_chain().until(1, "turn")
    assert match.refusal(1, win("りんす すいか からしし じみみそ")).details == {"missing": "からし"}
    assert match.refusal(1, win("からし からし")).code == "repeated_word"


def test_calls_obey_the_limit_of_one_two_tile_word():
    match = table("ね", {0: "え", 1: "きこぽ"}, one_short_word=True).play(0, Discard("え"))
    match.play(1, call("えき")).time_out().play(1, Discard("ぽ")).until(2, "turn").time_out()
    assert match.refusal(1, call("ねこ")).code == "too_many_short_words"


def cpu_table(*plans):
    """Seat 2 is a CPU that has left these standing claims."""
    match = table(hands={0: "え", 2: HANDS[2] + "ぽ"}, turn=2, humans=(0, 1, 3))
    return match.play(2, Discard("ぽ", Orders(plans))).until(0, "turn").play(0, Discard("え"))


def test_a_cpus_standing_claim_changes_no_prompt_and_no_view():
    words = tuple(Word(reading, reading) for reading in TOMATO.split())
    claiming, idle = cpu_table(Plan("え", "ron", words)), cpu_table()
    assert claiming.asked == {1: "claim", 3: "claim"}
    for seat in (0, 1, 3):
        assert (claiming.view(seat), claiming.prompt(seat)) == (idle.view(seat), idle.prompt(seat))
    assert claiming.time_out().state.result.winner == 2
    assert idle.time_out().asked == {1: "turn"}


def test_a_standing_claim_is_checked_like_any_other():
    assert cpu_table(Plan("え", "ron", (Word("いえ", "いえ"),))).time_out().asked == {1: "turn"}
    assert cpu_table(Plan("え", "call", (Word("いえ", "いえ"),))).time_out().asked == {2: "turn"}


def test_a_cpu_that_takes_over_a_reservation_answers_for_it_at_no_cost():
    match = offered().play(2, Reserve("ron")).hand_over(2).time_out()
    assert (match.asked, match.facts(BackedOut)) == ({1: "turn"}, [])


def test_arranging_keeps_what_was_typed_and_needs_no_prompt():
    match = table().play(2, Arrange((Word("家", "いえ"),), "家　"))
    view = match.view(2)
    assert (view.hand.typed, view.wanted, view.layout.missing) == ("家　", "え", "え")
    assert match.asked == {0: "turn"}


@pytest.mark.parametrize(
    ("action", "code"),
    [
        (arrange("いえ " * 15), "too_many_words"),
        (arrange("あ" * 15), "word_rejected"),
        (arrange("abc"), "word_rejected"),
        (Arrange((), "あ" * 201), "text_too_long"),
    ],
)
def test_a_layout_is_bounded(action, code):
    assert table().refusal(2, action).code == code
