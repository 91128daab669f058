"""Objections and votes, which are settled before any card is shown."""

from msgspec.structs import replace

from engine.game import Refusal, public, with_entry
from engine.kana import sound_key
from engine.tanen import cards
from engine.tanen.facts import Argued, VoteClosed, VoteOpened, WordOffered
from engine.tanen.model import Doubt, Events, Phase, State, voters, waiting
from engine.tanen.turns import play_word, skip_turn
from engine.tanen.view import View
from engine.voting import Count, admits_onlookers, argument_fault, with_voted_word
from engine.words.verdict import Verdict

LOST_VOTES_A_TURN = 2


def word_fault(table: State | View, verdict: Verdict) -> Refusal | None:
    """What no vote could mend."""
    if refusal := cards.check(verdict, table.kana):
        return refusal
    key = sound_key(verdict.reading)
    if key in table.used:
        return cards.refuse_word("repeated_word", verdict, table.kana)
    if key in table.voted_down:
        return cards.refuse_word("voted_down", verdict, table.kana)
    return None


def lacks_voters(table: State | View, verdict: Verdict) -> bool:
    return verdict.decision == "vote" and sum(table.humans) < 2 and not table.rules.honour


def is_open_to_onlookers(table: State | View) -> bool:
    return table.phase == "vote" and admits_onlookers(len(voters(table.humans, table.turn)))


def count(table: State | View, word: Doubt) -> Count:
    """A ballot that was cast stands, even if a CPU has taken that seat since."""
    answers = [
        False if answer is None and seat == word.objector else answer
        for seat, answer in enumerate(table.answers)
        if seat != table.turn
    ]
    answers += word.onlookers
    silent = sum(seat not in (word.objector, table.turn) for seat in word.silent)
    return Count(answers.count(True), answers.count(False), silent)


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
    events.append(public(WordOffered(state.turn, word.spelling, word.reading, word.written)))
    return _ask(state, "object", word)


def open_vote(state: State, word: Doubt, objector: int | None, events: Events) -> State:
    opened = VoteOpened(
        state.turn, word.spelling, word.reading, word.reason, objector, word.written
    )
    events.append(public(opened))
    return settle_doubt(_ask(state, "vote", replace(word, objector=objector)), events)


def argue(state: State, word: Doubt, argument: str, events: Events) -> State | Refusal:
    if fault := argument_fault(argument, word.argument):
        return fault
    events.append(public(Argued(state.turn, argument)))
    return replace(state, doubt=replace(word, argument=argument))


def _result(state: State, word: Doubt, counted: Count) -> bool | None:
    awaited = waiting(state)
    if state.turn in awaited:
        return None
    result = counted.result(
        sum(seat != word.objector for seat in awaited),
        is_backed=word.reason == "objection",
        own_yes=bool(state.answers[state.turn]),
    )
    # An objection alone never closes a vote, or there would be no time to change it.
    is_only_objected = word.objector in awaited and counted.no == 1
    return None if is_only_objected and not result else result


def settle_doubt(state: State, events: Events) -> State:
    """Close the pause or the vote if its result is certain."""
    word = state.doubt
    assert word is not None
    if state.phase == "vote":
        counted = count(state, word)
        passed = _result(state, word, counted)
        if passed is None:
            return state
        own_yes = bool(state.answers[state.turn])
        votes = counted.yes + own_yes, counted.no, counted.silent, own_yes
        events.append(public(VoteClosed(state.turn, word.spelling, word.reading, passed, *votes)))
        if not passed:
            return _take_back(state, word, counted, events)
        if counted.yes:
            voted_in = with_voted_word(state.voted_in, word.spelling, word.reading)
            state = replace(state, voted_in=voted_in)
    elif waiting(state):
        return state
    return play_word(state, word.spelling, word.reading, events, word.written)


def _take_back(state: State, word: Doubt, counted: Count, events: Events) -> State:
    state = replace(state, phase="speak", doubt=None)
    if counted.no:
        state = replace(state, voted_down=(*state.voted_down, sound_key(word.reading)))
    # Where others are waiting, a vote that nobody answers must not be had over and over.
    if counted.no or not word.is_appeal:
        state = replace(state, lost_votes=state.lost_votes + 1)
    if state.lost_votes == LOST_VOTES_A_TURN:
        return skip_turn(state, "lost_votes", events)
    return state
