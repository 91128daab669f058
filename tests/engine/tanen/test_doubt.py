"""Objections and votes."""

import pytest

from engine.tanen.actions import Allow, Object, Pass, Vote
from engine.tanen.facts import TurnSkipped, VoteClosed, VoteOpened, WordOffered, WordPlayed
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


def test_silence_is_yes():
    assert kinds(voting().play(1, NO).time_out()) == [VoteClosed, WordPlayed]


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
    assert voting(2).hand_over(1).facts[0].passed
    match = voting(3).play(1, NO).hand_over(1)
    assert match.asked == {2: "vote"}
    assert not match.hand_over(2).facts[0].passed


def test_a_player_who_returns_during_a_vote_is_asked():
    assert voting(2).hand_over(4, human=True).asked == {1: "vote", 4: "vote"}


def test_a_speaker_who_returns_is_not_asked_about_their_own_word():
    match = Match(position(turn=2, humans=2, object_to_any=True)).play(2, say("ねこ"))
    assert match.hand_over(2, human=True).asked == {0: "object", 1: "object"}
