"""Who is asked what, and which answers are legal."""

from msgspec.structs import replace

from engine.game import Prompt, Refusal, Step, public, with_entry
from engine.options import SLOW_SECONDS
from engine.tanen import cards, doubt, match, turns
from engine.tanen.actions import Abstain, Action, Allow, Argue, Keep, Next, Object, Pass, Say, Vote
from engine.tanen.facts import Fact, SelfCounted
from engine.tanen.model import Doubt, Events, Phase, State, waiting
from engine.voting import Appeal, with_onlooker
from engine.words.verdict import Verdict

LEAST_KEEP_SECONDS = 30
OBJECTION_SECONDS = 10
VOTE_SECONDS = 15
BREAK_SECONDS = 20


_PHASE_OF: dict[type[Action], Phase] = {
    Keep: "keep",
    Say: "speak",
    Pass: "speak",
    Object: "object",
    Allow: "object",
    Vote: "vote",
    Abstain: "vote",
    Argue: "vote",
    Next: "next",
}
_WHY_NOBODY_SPEAKS = {
    "keep": "still_choosing",
    "object": "word_in_doubt",
    "vote": "word_in_doubt",
    "next": "between_games",
}
_OPTIONAL: dict[Phase, tuple[int, Action]] = {
    "object": (OBJECTION_SECONDS, Allow()),
    "vote": (VOTE_SECONDS, Abstain()),
    "next": (BREAK_SECONDS, Next()),
}
_SLOW_FRACTIONS: dict[Phase, int] = {"object": 3, "vote": 2, "next": 1}
"""At a slow pace, each of those takes this part of a turn."""


def keep_count(state: State, seat: int) -> int:
    return cards.keep_size(len(state.hands), dealer=seat == state.dealer)


def prompts(state: State) -> tuple[Prompt[Action], ...]:
    phase = state.phase
    if phase == "speak":
        return (Prompt(state.turn, state.turn_id, phase, state.rules.turn_seconds, Pass()),)
    asked: list[Prompt[Action]] = []
    for seat in waiting(state):
        if phase == "keep":
            seconds = max(state.rules.turn_seconds, LEAST_KEEP_SECONDS)
            kept = cards.lowest(state.hands[seat], keep_count(state, seat))
            asked.append(Prompt(seat, state.prompt_id, phase, seconds, Keep(kept)))
        else:
            seconds, default = _OPTIONAL[phase]
            if state.rules.turn_seconds >= SLOW_SECONDS:
                seconds = state.rules.turn_seconds // _SLOW_FRACTIONS[phase]
            # An argument starts the voters' clocks afresh.
            kind = "argued" if state.doubt and state.doubt.argument else phase
            asked.append(Prompt(seat, state.prompt_id, kind, seconds, default, required=False))
    return tuple(asked)


def _may_act(state: State, seat: int, action: Action) -> bool:
    if isinstance(action, Argue):
        return seat == state.turn
    if isinstance(action, Vote) and seat >= len(state.humans):
        return doubt.is_open_to_onlookers(state)
    return seat in waiting(state) and not (isinstance(action, Vote) and seat == state.turn)


def apply(state: State, seat: int, action: Action) -> Step[State, Fact] | Refusal:
    if _PHASE_OF[type(action)] != state.phase or not _may_act(state, seat, action):
        return Refusal(_why_not_now(state, seat, _PHASE_OF[type(action)]))
    events: Events = []
    after = _act(state, seat, action, events)
    return after if isinstance(after, Refusal) else Step(after, tuple(events))


def hand_over(state: State, seat: int, *, human: bool) -> Step[State, Fact]:
    state = replace(state, humans=with_entry(state.humans, seat, human))
    events: Events = []
    if state.doubt is not None:
        if human and seat == state.turn:
            state = _answer(state, seat, True)
        state = doubt.settle_doubt(state, events)
    elif state.phase == "next":
        state = match.settle_break(state, events)
    return Step(state, tuple(events))


def _why_not_now(state: State, seat: int, wanted: Phase) -> str:
    if state.phase == "over":
        return "match_over"
    if wanted == "speak":
        return _WHY_NOBODY_SPEAKS.get(state.phase, "not_your_turn")
    if wanted != state.phase:
        return "too_late"
    if state.doubt is not None and seat == state.turn:
        return "own_word"
    if 0 <= seat < len(state.answers) and state.answers[seat] is not None:
        return "already_answered"
    return "not_asked"


def _act(state: State, seat: int, action: Action, events: Events) -> State | Refusal:
    match action:
        case Say():
            return _say(state, action.verdict, action.appeal, events)
        case Keep():
            return _keep(state, seat, action.cards, events)
        case Pass():
            return turns.skip_turn(state, "pass", events)
        case Object():
            assert state.doubt is not None
            return doubt.open_vote(state, replace(state.doubt, reason="objection"), seat, events)
        case Allow():
            return doubt.settle_doubt(_answer(state, seat, True), events)
        case Vote() | Abstain() | Argue():
            assert state.doubt is not None
            return _in_vote(state, state.doubt, seat, action, events)
        case Next():
            return match.settle_break(_answer(state, seat, action.stop), events)


def _in_vote(
    state: State, word: Doubt, seat: int, action: Vote | Abstain | Argue, events: Events
) -> State | Refusal:
    if isinstance(action, Argue):
        return doubt.argue(state, word, action.argument, events)
    if isinstance(action, Abstain):
        state = replace(state, doubt=replace(word, silent=(*word.silent, seat)))
    elif seat < len(state.humans):
        state = _answer(state, seat, action.yes)
    elif onlookers := with_onlooker(word.onlookers, seat - len(state.humans), action.yes):
        state = replace(state, doubt=replace(word, onlookers=onlookers))
    else:
        return Refusal("not_asked")
    return doubt.settle_doubt(state, events)


def _answer(state: State, seat: int, answer: bool) -> State:
    return replace(state, answers=with_entry(state.answers, seat, answer))


def _keep(state: State, seat: int, chosen: str, events: Events) -> State | Refusal:
    count, distinct = keep_count(state, seat), set(chosen)
    if not distinct.issubset(state.hands[seat]):
        return Refusal("not_in_hand", {"count": count})
    if not len(chosen) == len(distinct) == count:
        return Refusal("keep_count", {"count": count})
    return turns.keep(state, seat, cards.in_order(chosen), events)


def _say(state: State, verdict: Verdict, appeal: Appeal, events: Events) -> State | Refusal:
    if refusal := doubt.word_fault(state, verdict):
        return refusal
    spelling, reading = verdict.spelling or verdict.reading, verdict.reading
    written = "" if verdict.familiar else verdict.written
    is_alone, is_stuck = sum(state.humans) < 2, doubt.lacks_voters(state, verdict)
    if is_stuck and not appeal:
        return cards.refuse_word("nobody_to_vote", verdict, state.kana)
    if is_stuck and appeal == "count":
        events.append(public(SelfCounted(state.turn, spelling)))
        state = replace(state, self_counted=tuple(sorted({*state.self_counted, state.turn})))
    elif verdict.decision == "vote" and (is_stuck or not is_alone):
        word = Doubt(spelling, reading, verdict.reason or "doubtful", written, is_appeal=is_stuck)
        return doubt.open_vote(state, word, None, events)
    elif not is_alone and (state.rules.object_to_any or not verdict.familiar):
        return doubt.offer(state, Doubt(spelling, reading, written=written), events)
    return turns.play_word(state, spelling, reading, events, written)
