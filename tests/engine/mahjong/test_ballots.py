import pytest

from engine.mahjong.actions import Argue, CountIt, Discard, Pass, Reserve, Vote
from engine.mahjong.facts import BallotOpened, ClaimLost, SelfCounted
from engine.mahjong.game import GAME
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
    assert match.play(1, Vote()).time_out().state.result.score.points == 15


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


def test_silence_passes_only_what_the_dictionary_or_a_list_backs():
    action = win(
        "りんご! しじみ ひかり たぬき おと", themed=(1, 2), conversation=(0, 1), connection="和"
    )
    result = declared(action).time_out().state.result
    assert [tally.passed for tally in result.tallies] == [True, False, True, False, False]
    assert dict(result.score.yaku) == {"theme": 2, "tsumo": 1}


def test_a_ballot_that_nobody_answers_costs_nothing_but_the_second_is_that_turns_last():
    before = position({0: TOMATO})
    match = Match(before).play(0, win(TOMATO + "?")).time_out()
    assert (match.asked, match.state.seats) == ({0: "turn"}, before.seats)
    match.play(0, win(TOMATO + "?")).time_out()
    assert (len(match.facts(ClaimLost)), match.state.voted_in) == (2, ())
    assert match.refusal(0, win(TOMATO + "?")).code == "wins_paused"
    seat = match.time_out().state.seats[0]
    assert (seat.lost_votes, seat.win_paused, seat.shown) == (0, False, ())


@pytest.mark.parametrize(("votes", "wins"), [("y", True), ("n", False), ("yn", True)])
def test_an_unknown_word_needs_a_yes_and_half_of_those_who_voted(votes, wins):
    match = declared(win(TOMATO + "?"), TOMATO)
    for seat, vote in enumerate(votes, 1):
        match.play(seat, Vote(() if vote == "y" else (0,)))
    state = match.time_out().state
    assert (bool(state.result), state.seats[0].lost_votes) == (wins, not wins)
    assert state.voted_in == (("いえ", "いえ"),) * wins


def test_a_word_is_voted_in_even_if_its_claim_is_lost():
    match = reject(declared(win("りんご? しじみ ひかり たぬき おと", themed=(1,))), 1)
    assert match.facts(ClaimLost) and match.state.voted_in == (("りんご", "りんご"),)


def test_onlookers_vote_only_where_fewer_than_two_others_are_seated():
    action = win(TOMATO + "?")
    assert declared(action, TOMATO, humans=range(3)).refusal(4, Vote()).code == "not_now"
    ballot = declared(action, TOMATO, humans=range(2)).state
    assert Match(ballot).refusal(5, Vote()).code == "not_now"
    assert Match(ballot).refusal(4, Pass()).code == "not_now"
    assert Match(ballot).play(4, Vote()).state.result.winner == 0
    [tally] = (
        Match(ballot).play(4, Vote((0,))).play(4, Vote((0,))).play(1, Vote()).state.result.tallies
    )
    assert (tally.agreed, tally.objected) == ((1,), (4,))


def test_the_claimant_has_one_line():
    match = declared(win(LIGHT, themed=(0,)))
    assert match.refusal(1, Argue("no")).code == "not_now"
    assert match.play(0, Argue("they fall fast")).view(None).argument == "they fall fast"
    assert match.prompt(1).kind == "argued"
    assert match.refusal(0, Argue("really")).code == "already_argued"


def test_counting_unrates_a_match_only_if_it_was_needed():
    needed = declared(win(LIGHT, themed=(0,), appeal="count"), humans=(0,), preset="quick")
    needless = declared(win(LIGHT, themed=(2,), appeal="count"), humans=(0,), preset="quick")
    assert needed.facts(SelfCounted) and GAME.outcome(needed.state).helped
    assert not needless.facts(SelfCounted) and not GAME.outcome(needless.state).helped


def test_nobody_can_count_a_claim_that_others_could_vote_on():
    match = declared(win(LIGHT, themed=(0,), appeal="count"), humans=(0, 1))
    assert match.refusal(0, CountIt()).code == "not_now"
    assert match.time_out().facts(ClaimLost) and not match.state.self_counted


@pytest.mark.parametrize("mark", "?!")
def test_a_lone_player_may_ask_the_onlookers(mark):
    asking = declared(win(TOMATO + mark, appeal="ask"), TOMATO, humans=(0,), preset="quick").state
    assert Match(asking).refusal(0, Vote()).code == "not_now"
    assert not GAME.outcome(Match(asking).play(4, Vote()).state).helped
    assert GAME.outcome(Match(asking).play(0, CountIt()).state).helped
    assert Match(asking).play(4, Vote((0,))).state.seats[0].lost_votes == 1
    for match in (Match(asking).time_out(), Match(asking).hand_over(0)):
        assert (match.asked, match.state.seats[0].lost_votes) == ({0: "turn"}, 0)
