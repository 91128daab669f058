"""Who is asked what, and which answers are legal."""

from msgspec.structs import replace

from engine.game import Prompt, Refusal, Step, with_entry
from engine.kana import sound_key
from engine.options import SLOW_SECONDS
from engine.tanen import cards, doubt, match, shiritori, turns
from engine.tanen.actions import Action, Allow, Keep, Next, Object, Pass, Say, Vote
from engine.tanen.facts import Fact
from engine.tanen.model import Doubt, Events, Phase, State, waiting
from engine.words.verdict import Verdict

LEAST_KEEP_SECONDS = 30
OBJECTION_SECONDS = 10
VOTE_SECONDS = 15
BREAK_SECONDS = 20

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

_PHASE_OF: dict[type[Action], Phase] = {
    Keep: "keep",
    Say: "speak",
    Pass: "speak",
    Object: "object",
    Allow: "object",
    Vote: "vote",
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
    "vote": (VOTE_SECONDS, Vote(yes=True)),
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
            asked.append(Prompt(seat, state.prompt_id, phase, seconds, default, required=False))
    return tuple(asked)


def apply(state: State, seat: int, action: Action) -> Step[State, Fact] | Refusal:
    if _PHASE_OF[type(action)] != state.phase or seat not in waiting(state):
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
            return _say(state, action.verdict, events)
        case Keep():
            return _keep(state, seat, action.cards, events)
        case Pass():
            return turns.skip_turn(state, "pass", events)
        case Object():
            assert state.doubt is not None
            return doubt.open_vote(state, replace(state.doubt, reason="objection"), seat, events)
        case Allow():
            return doubt.settle_doubt(_answer(state, seat, True), events)
        case Vote():
            return doubt.settle_doubt(_answer(state, seat, action.yes), events)
        case Next():
            return match.settle_break(_answer(state, seat, action.stop), events)


def _answer(state: State, seat: int, answer: bool) -> State:
    return replace(state, answers=with_entry(state.answers, seat, answer))


def _keep(state: State, seat: int, chosen: str, events: Events) -> State | Refusal:
    count, distinct = keep_count(state, seat), set(chosen)
    if not distinct.issubset(state.hands[seat]):
        return Refusal("not_in_hand", {"count": count})
    if not len(chosen) == len(distinct) == count:
        return Refusal("keep_count", {"count": count})
    return turns.keep(state, seat, cards.in_order(chosen), events)


def _say(state: State, verdict: Verdict, events: Events) -> State | Refusal:
    if refusal := shiritori.check(verdict, state.kana):
        return refusal
    spelling, reading = verdict.spelling or verdict.reading, verdict.reading
    key = sound_key(reading)
    if key in state.used:
        return shiritori.refuse_word("repeated_word", verdict, state.kana)
    if key in state.voted_down:
        return shiritori.refuse_word("voted_down", verdict, state.kana)

    if sum(state.humans) < 2:
        if verdict.decision == "vote" and not state.rules.honour:
            return shiritori.refuse_word("nobody_to_vote", verdict, state.kana)
    elif verdict.decision == "vote":
        word = Doubt(spelling, reading, verdict.reason or "doubtful")
        return doubt.open_vote(state, word, None, events)
    elif state.rules.object_to_any or not verdict.familiar:
        return doubt.offer(state, Doubt(spelling, reading), events)
    return turns.play_word(state, spelling, reading, events)
