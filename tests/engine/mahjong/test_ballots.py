import pytest

from engine.mahjong.actions import Discard, Reserve, Vote
from engine.mahjong.facts import BallotOpened, ClaimLost
from tests.engine.mahjong.support import Match, position, win

LIGHT = "りんご しじみ ひかり たぬき おと"
TOMATO = "とまと しじみ ひかり たぬき いえ"
NEWS = "しんぶんし やおや さくら えほん"


def declared(action, hand=LIGHT, wall="", **table):
    return Match(position({0: hand}, wall, **table)).play(0, action)


def reject(match, *lines):
    for seat in list(match.asked)[:2]:
        match.play(seat, Vote(lines))
    return match


def test_one_ballot_has_a_line_for_each_question():
    action = win(
        "りんご? しじみ! ひかり たぬき おと", themed=(2, 4), conversation=(0, 1), connection="和"
    )
    match = declared(action)
    [opened] = match.facts(BallotOpened)
    assert [(line.kind, line.words) for line in opened.claim.lines] == [
        ("unknown", (0,)),
        ("rare", (1,)),
        ("theme", (2,)),
        ("theme", (4,)),
        ("conversation", (0, 1)),
        ("connection", ()),
    ]
    assert (match.asked, match.prompt(1).seconds) == (dict.fromkeys((1, 2, 3), "vote"), 30)
    assert match.refusal(0, Vote()).code == "not_now"
    assert match.refusal(1, Vote((6,))).code == "no_such_line"
    assert match.time_out().state.result.score.points == 15


@pytest.mark.parametrize(
    ("humans", "votes", "wins"),
    [
        (4, "yy", True),
        (4, "nyy", True),
        (4, "nyn", False),
        (4, "nn", False),
        (3, "y", True),
        (3, "ny", True),
        (3, "nn", False),
        (2, "y", True),
        (2, "n", False),
    ],
)
def test_half_of_the_other_humans_must_agree_and_it_closes_once_certain(humans, votes, wins):
    match = declared(win(LIGHT, themed=(0,)), humans=range(humans))
    for seat, vote in enumerate(votes, 1):
        match.play(seat, Vote(() if vote == "y" else (0,)))
    assert (match.state.phase, match.state.ballot) == ("result" if wins else "turn", None)


def test_a_win_stands_on_what_survives():
    match = declared(win(LIGHT, themed=(0, 2), connection="和"))
    result = match.play(1, Vote((0, 2))).play(2, Vote((0, 1))).play(3, Vote((2,))).state.result
    assert dict(result.score.yaku) == {"theme": 2, "tsumo": 1}
    assert [(t.passed, t.agreed, t.objected) for t in result.tallies] == [
        (False, (3,), (1, 2)),
        (True, (1, 3), (2,)),
        (False, (2,), (1, 3)),
    ]


@pytest.mark.parametrize("mark", "?!")
def test_one_word_voted_down_loses_the_win(mark):
    match = reject(declared(win(TOMATO + mark), TOMATO), 0)
    assert match.asked == {0: "turn"}
    assert [seat.points for seat in match.state.seats] == [50] * 4
    assert [laid.reading for laid in match.view(None).seats[0].shown] == TOMATO.split()


def test_a_conversation_that_is_voted_down_does_not_bring_back_two_words():
    hand = "おひるなにをたべる いなりずし"
    assert reject(declared(win(hand, conversation=(0, 1)), hand), 0).facts(ClaimLost)


def test_a_win_that_falls_below_the_minimum_is_lost():
    match = declared(win(LIGHT, themed=(2, 4)), four_point_minimum=True)
    assert reject(match, 0).asked == {0: "turn"}


def test_a_lost_vote_pauses_wins_until_the_next_discard_and_a_second_bars_them():
    action = win(LIGHT, themed=(0,))
    match = reject(declared(action, wall="とと"), 0)
    assert match.refusal(0, action).code == "wins_paused"
    match.time_out().until(1, "turn").time_out()
    reject(match.play(0, action).time_out(), 0)
    assert [fact.barred for fact in match.facts(ClaimLost)] == [False, True]
    match.until(0, "turn").time_out().until(0, "claim")
    assert match.refusal(0, Reserve("ron")).code == "wins_barred"


def test_after_a_lost_ron_the_next_claimant_is_heard():
    match = Match(position({0: "え", 2: TOMATO[:-1], 3: NEWS.replace("え", "")}))
    match.play(0, Discard("え")).play(2, win(TOMATO + "?")).play(3, win(NEWS)).time_out()
    assert reject(match, 0).state.result.payments == (-4, 0, 0, 4)


def test_voters_who_leave_stop_counting():
    match = declared(win(LIGHT, themed=(0,))).play(1, Vote())
    assert match.hand_over(3).state.result.winner == 0


def test_when_the_last_voter_leaves_the_lists_decide():
    match = declared(win(LIGHT, themed=(0, 2), connection="和"), humans=(0, 1)).hand_over(1)
    assert dict(match.state.result.score.yaku) == {"theme": 2, "tsumo": 1}


def test_a_player_who_returns_gets_a_vote():
    match = declared(win(LIGHT, themed=(0,)), humans=(0, 1)).hand_over(2, human=True)
    assert match.play(1, Vote((0,))).asked == {2: "vote"}
