"""Objections and votes."""

import pytest

from engine.tanen.actions import Abstain, Allow, Argue, Next, Object, Pass, Vote
from engine.tanen.facts import (
    SelfCounted,
    TurnSkipped,
    VoteClosed,
    VoteOpened,
    WordOffered,
    WordPlayed,
)
from engine.tanen.game import GAME
from tests.engine.tanen.support import Match, position, say

YES, NO = Vote(yes=True), Vote(yes=False)
SIX_HANDS = "あいう かきく さしす たちつ なにぬ はひふ"


def voting(humans=4, word="ねかま"):
    return Match(position(SIX_HANDS, humans=humans)).play(0, say(word, "vote"))


def kinds(match):
    return [type(fact) for fact in match.facts]


def test_a_familiar_word_passes_at_once():
    assert kinds(Match(position()).play(0, say("ねこ"))) == [WordPlayed]


def test_a_rare_word_waits_ten_seconds_for_the_other_humans_and_shows_no_card():
    before = position(humans=3)
    match = Match(before).play(0, say("ねかま", familiar=False))
    assert match.facts == [WordOffered(0, "ねかま", "ねかま")]
    assert match.state.hands == before.hands
    prompts = GAME.prompts(match.state)
    assert [(p.seat, p.kind, p.seconds, p.required) for p in prompts] == [
        (1, "object", 10, False),
        (2, "object", 10, False),
    ]
    assert match.refusal(0, Object()) == "own_word"
    assert match.refusal(3, Object()) == "not_asked"
    assert match.refusal(0, Pass()) == "word_in_doubt"
    assert match.play(1, Allow()).refusal(1, Object()) == "already_answered"
    assert match.time_out().facts[0].taken == ("", "か", "", "")


def test_an_objection_opens_a_vote_under_a_new_id():
    match = Match(position(humans=3)).play(0, say("ねかま", familiar=False)).play(1, Allow())
    (pause,) = GAME.prompts(match.state)
    assert match.play(2, Object()).facts == [VoteOpened(0, "ねかま", "ねかま", "objection", 2)]
    assert match.asked == {1: "vote", 2: "vote"}
    for prompt in GAME.prompts(match.state):
        assert (prompt.seconds, prompt.required) == (15, False)
        assert prompt.id != pause.id


@pytest.mark.parametrize(
    ("humans", "ballots", "passed"),
    [
        (2, "y", True),
        (2, "n", False),
        (3, "y", True),
        (3, "ny", True),
        (3, "nn", False),
        (4, "yy", True),
        (4, "nn", False),
        (4, "ynn", False),
        (5, "nnyy", True),
        (6, "nnn", False),
        (6, "yyy", True),
    ],
)
def test_a_vote_needs_more_than_half_and_closes_once_certain(humans, ballots, passed):
    match = voting(humans)
    for seat, ballot in enumerate(ballots, 1):
        assert match.state.phase == "vote"
        match.play(seat, Vote(yes=ballot == "y"))
    yes, no = 1 + ballots.count("y"), ballots.count("n")
    assert match.facts[0] == VoteClosed(0, "ねかま", "ねかま", passed, yes, no)
    assert match.state.taken[0] == ("か" if passed else "")


def objected(humans):
    match = Match(position(SIX_HANDS, humans=humans)).play(0, say("ねかま", familiar=False))
    return match.play(1, Object())


def test_a_vote_that_nobody_answers_bars_no_word_but_the_second_ends_the_turn():
    match, closed = voting(), VoteClosed(0, "ねかま", "ねかま", False, 1, 0, 3)
    assert match.time_out().facts == [closed]
    assert GAME.prompts(match.state) == GAME.prompts(position(SIX_HANDS))
    match.play(0, say("ねかま", "vote"))
    assert match.time_out().facts == [closed, TurnSkipped(0, "ね", "lost_votes")]
    assert match.state.voted_in == match.state.voted_down == ()


@pytest.mark.parametrize(
    ("ballots", "passed"), [("y", True), ("n", False), ("yn", True), ("ynn", False)]
)
def test_an_unknown_word_needs_a_yes_and_most_of_those_who_voted(ballots, passed):
    match = voting(6)
    for seat, ballot in enumerate(ballots, 1):
        match.play(seat, Vote(yes=ballot == "y"))
    assert match.time_out().facts[0].passed is passed
    assert match.state.voted_in == (("ねかま", "ねかま"),) * passed
    assert match.state.lost_votes == (not passed)


def test_silence_is_yes_for_a_word_in_the_dictionary():
    closed = objected(3).time_out().facts[0]
    assert (closed.passed, closed.count) == (True, (0, 1, 1))


@pytest.mark.parametrize(
    ("then", "count"), [(Abstain(), (0, 1, 0)), (NO, (0, 1, 0)), (YES, (1, 0, 0))]
)
def test_an_objection_is_a_no_until_it_is_changed(then, count):
    closed = objected(2).play(1, then).facts[0]
    assert (closed.passed, closed.count) == (then == YES, count)


def test_an_objection_that_is_seconded_needs_no_repeating():
    assert objected(3).play(2, NO).facts[0].count == (0, 2, 0)


def test_onlookers_vote_only_where_fewer_than_two_others_are_seated():
    assert voting(3).refusal(6, YES) == "not_asked"
    assert voting(2).refusal(7, YES) == "not_asked"
    assert voting(2).refusal(6, Abstain()) == "not_asked"
    assert kinds(voting(2).play(6, YES)) == [VoteClosed, WordPlayed]
    assert voting(2).play(6, NO).play(6, NO).play(1, YES).facts[0].count == (1, 1, 0)
    assert not voting(2).play(6, NO).play(7, NO).facts[0].passed


def test_the_speaker_has_one_line_which_puts_the_voters_on_a_new_clock():
    match = voting(2)
    (before,) = GAME.prompts(match.state)
    assert match.refusal(1, Argue("no")) == "not_asked"
    assert match.refusal(0, Argue(" ")) == "no_argument"
    assert match.refusal(0, Argue("x" * 81)) == "text_too_long"
    (after,) = GAME.prompts(match.play(0, Argue("a cat's pot")).state)
    assert (after.id, after.kind) == (before.id, "argued")
    assert match.refusal(0, Argue("really")) == "already_argued"


def test_a_lone_player_may_count_a_word_which_unrates_the_whole_match():
    match = Match(position(humans=1)).play(0, say("ねかま", "vote", appeal="count"))
    assert kinds(match) == [SelfCounted, WordPlayed]
    assert match.state.voted_in == ()
    while not match.outcome:
        match.play(0, Next()) if match.state.phase == "next" else match.time_out()
    assert match.outcome.games > 1 and match.outcome.helped


def test_counting_changes_nothing_where_it_is_not_needed_or_others_can_vote():
    assert kinds(Match(position(humans=1)).play(0, say("ねこ", appeal="count"))) == [WordPlayed]
    word = say("ねかま", "vote", appeal="count")
    assert kinds(Match(position(humans=2)).play(0, word)) == [VoteOpened]
    assert (
        Match(position(humans=1)).refusal(0, say("ねかん", "vote", appeal="count")) == "ends_in_n"
    )


def test_a_lone_player_may_ask_the_onlookers_and_cannot_answer_for_them():
    asking = Match(position(humans=1)).play(0, say("ねかま", "vote", appeal="ask")).state
    assert Match(asking).refusal(0, YES) == "own_word"
    passed = Match(asking).play(4, YES)
    assert kinds(passed) == [VoteClosed, WordPlayed] and not passed.state.self_counted
    assert Match(asking).play(4, NO).state.lost_votes == 1
    for match in (Match(asking).play(0, Abstain()), Match(asking).hand_over(0)):
        assert (match.asked, match.state.lost_votes) == ({0: "speak"}, 0)


def test_after_a_lost_vote_the_same_prompt_returns_and_the_word_is_barred_for_the_game():
    match = voting(2).play(1, NO)
    assert GAME.prompts(match.state) == GAME.prompts(position(SIX_HANDS, humans=2))
    assert match.refusal(0, say("ねかま")) == "voted_down"
    assert match.play(0, Pass()).refusal(1, say("ねかま")) == "voted_down"


def test_a_second_lost_vote_ends_the_turn_and_the_next_player_starts_afresh():
    match = voting(2).play(1, NO).play(0, say("ねきま", "vote")).play(1, NO)
    assert match.facts[-1] == TurnSkipped(0, "ね", "lost_votes")
    assert match.play(1, say("ねくま", "vote")).play(0, NO).asked == {1: "speak"}


def test_alone_with_cpus_a_rare_word_passes_and_a_doubtful_one_is_refused():
    match = Match(position(humans=1))
    assert match.refusal(0, say("ねかま", "vote")) == "nobody_to_vote"
    assert kinds(match.play(0, say("ねかま", familiar=False))) == [WordPlayed]


def test_honour_mode_passes_a_doubtful_word_only_when_alone():
    word = say("ねかま", "vote")
    assert kinds(Match(position(humans=1, honour=True)).play(0, word)) == [WordPlayed]
    assert kinds(Match(position(humans=2, honour=True)).play(0, word)) == [VoteOpened]


def test_the_house_rule_lets_humans_object_to_any_word_even_a_cpus():
    match = Match(position(turn=2, humans=2, object_to_any=True)).play(2, say("ねこ"))
    assert match.asked == {0: "object", 1: "object"}
    # The CPU abstains, so one of two is not enough.
    assert match.play(0, Object()).play(1, YES).play(0, NO).asked == {2: "speak"}


def test_a_lone_human_cannot_veto_the_cpus():
    match = Match(position(turn=2, humans=1, object_to_any=True)).play(2, say("ねこ"))
    assert kinds(match) == [WordPlayed]


def test_a_pause_ends_when_the_last_human_who_could_object_leaves():
    match = Match(position(humans=2)).play(0, say("ねかま", familiar=False))
    assert kinds(match.hand_over(1)) == [WordPlayed]


def test_a_voter_who_leaves_abstains_but_a_cast_ballot_stands():
    assert voting(2).hand_over(1).state.phase == "speak"
    assert voting(4).play(1, YES).hand_over(1).time_out().facts[0].passed
    match = voting(3).play(1, NO).hand_over(1)
    assert match.asked == {2: "vote"}
    assert not match.hand_over(2).facts[0].passed


def test_a_player_who_returns_during_a_vote_is_asked():
    assert voting(2).hand_over(4, human=True).asked == {1: "vote", 4: "vote"}


def test_a_speaker_who_returns_is_not_asked_about_their_own_word():
    match = Match(position(turn=2, humans=2, object_to_any=True)).play(2, say("ねこ"))
    assert match.hand_over(2, human=True).asked == {0: "object", 1: "object"}
