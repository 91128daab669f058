"""Objections and votes, which are settled before any card is shown."""

from msgspec.structs import replace

from engine.game import public, with_entry
from engine.kana import sound_key
from engine.tanen.facts import VoteClosed, VoteOpened, WordOffered
from engine.tanen.model import Doubt, Events, Phase, State, waiting
from engine.tanen.turns import play_word, skip_turn

LOST_VOTES_A_TURN = 2


def _ask(state: State, phase: Phase, doubt: Doubt) -> State:
    # A human speaker counts as yes; a CPU abstains even from its own word.
    own_answer = True if state.humans[state.turn] else None
    answers: tuple[bool | None, ...] = (None,) * len(state.humans)
    return replace(
        state,
        phase=phase,
        doubt=doubt,
        prompt_id=state.prompt_id + 1,
        answers=with_entry(answers, state.turn, own_answer),
    )


def offer(state: State, word: Doubt, events: Events) -> State:
    events.append(public(WordOffered(state.turn, word.spelling, word.reading)))
    return _ask(state, "object", word)


def open_vote(state: State, word: Doubt, objector: int | None, events: Events) -> State:
    events.append(
        public(VoteOpened(state.turn, word.spelling, word.reading, word.reason, objector))
    )
    return settle_doubt(_ask(state, "vote", word), events)


def settle_doubt(state: State, events: Events) -> State:
    """Close the pause or the vote if its result is certain."""
    word = state.doubt
    assert word is not None
    silent = len(waiting(state))
    if state.phase == "object":
        return state if silent else play_word(state, word.spelling, word.reading, events)

    # A ballot that was cast stands, even if a CPU has taken that seat since.
    yes, no = state.answers.count(True), state.answers.count(False)
    passed = yes > no + silent or not (no or silent)
    if not passed and yes + silent > no:
        return state
    events.append(public(VoteClosed(state.turn, word.spelling, word.reading, passed, yes, no)))
    if passed:
        return play_word(state, word.spelling, word.reading, events)
    state = replace(
        state,
        phase="speak",
        doubt=None,
        lost_votes=state.lost_votes + 1,
        voted_down=(*state.voted_down, sound_key(word.reading)),
    )
    if state.lost_votes == LOST_VOTES_A_TURN:
        return skip_turn(state, "lost_votes", events)
    return state
