import pytest

from engine.game import Refusal
from engine.mahjong.actions import Call, Discard, Reserve, Riichi, Win
from engine.mahjong.facts import BallotOpened, Discarded
from tests.engine.mahjong.support import Match, arrange, declare, position, win, word

TOMATO = "とまと しじみ ひかり たぬき いえ"
READY = TOMATO[:-1] + "ぽ"


def ready(wall="", others=None, **table):
    return Match(position({0: READY} | (others or {}), wall, dealer=1, **table))


def in_riichi(wall="", **table):
    return ready(wall, **table).play(0, Riichi(declare(TOMATO)))


def yaku(match):
    return set(dict(match.state.result.score.yaku))


def test_riichi_is_public_its_hand_is_not_and_it_costs_nothing():
    match = ready().play(0, Riichi(declare(TOMATO + "?", connection="和")))
    assert match.facts(Discarded) == [Discarded(0, "ぽ", 83, riichi=True)]
    assert not match.facts(BallotOpened)
    assert (match.view(1).seats[0].riichi, match.view(1).seats[0].points) == (True, 50)
    assert "とまと" not in repr(match.view(1))
    assert match.play(0, arrange("")).view(0).wanted == "え"


@pytest.mark.parametrize(
    ("action", "refusal"),
    [
        (
            Riichi(declare("とまと しじみ ひかり たぬき ねこ")),
            Refusal("not_one_away", {"missing": "ねこ", "spare": "いぽ"}),
        ),
        (
            Riichi(declare(TOMATO), "と"),
            Refusal("not_one_away", {"missing": "とえ", "spare": "ぽ"}),
        ),
        (Riichi(declare(TOMATO), "ぱ"), Refusal("tile_not_held", {"tile": "ぱ"})),
        (Riichi(declare("まとと しじみ ひかり たぬき いえ")), Refusal("no_yaku")),
        (
            Riichi(declare("とまと しじみ ひかり たぬき ぽぽ")),
            Refusal("impossible_wait", {"tile": "ぽ"}),
        ),
    ],
)
def test_what_a_machine_can_check_is_checked_at_once(action, refusal):
    assert ready().refusal(0, action) == refusal


def test_riichi_needs_a_draw_left():
    assert ready(left=3).refusal(0, Riichi(declare(TOMATO))).code == "riichi_no_draw_left"
    assert in_riichi(left=4).until(0, "useless_draw").view(0).wall == 0


def test_riichi_needs_a_closed_hand():
    match = Match(position({0: "え", 1: "き"})).play(0, Discard("え")).play(1, Call(word("えき")))
    assert match.time_out().refusal(1, Riichi(declare(TOMATO))).code == "riichi_open_hand"


def test_the_hand_is_locked():
    match = in_riichi("ぱぴぷぺ").until(0, "claim")
    assert match.refusal(0, Reserve("call")).code == "call_in_riichi"
    match.until(0, "useless_draw")
    assert match.view(0).legal_discards == "ぺ"
    assert match.refusal(0, Discard("い")).code == "hand_locked"
    assert match.refusal(0, Riichi(declare(TOMATO))).code == "already_riichi"


def test_ippatsu_by_ron_with_the_registered_hand():
    match = in_riichi("え").until(0, "claim")
    assert match.prompt(0).seconds == 20
    match.play(0, Win(match.view(0).hand.registered)).time_out()
    assert yaku(match) == {"palindrome", "riichi", "ippatsu"}


def test_ippatsu_lasts_through_the_next_draw_and_any_words_will_do():
    match = in_riichi("ぱぴぷす").until(0, "useless_draw").play(0, win(TOMATO[:-1] + "す"))
    assert yaku(match) == {"palindrome", "riichi", "ippatsu", "tsumo"}


def test_ippatsu_ends_with_the_next_discard():
    match = in_riichi("ぱぴぷぺえ").until(0, "useless_draw").until(0, "claim")
    assert yaku(match.play(0, win(TOMATO)).time_out()) == {"palindrome", "riichi"}


def test_any_call_cancels_ippatsu():
    match = in_riichi(others={2: "ちえ"}).play(2, Call(word("ぽち"))).time_out()
    match.play(2, Discard("え")).play(0, win(TOMATO)).time_out()
    assert yaku(match) == {"palindrome", "riichi"}
