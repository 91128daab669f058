"""What the bot relies on in every game, checked at every table size and preset."""

from functools import cache

import msgspec
import pytest

from engine import saves
from engine.game import LEVELS, Refusal
from engine.rng import Rng, derive_seed
from tests.engine.playouts import (
    GAMES,
    MOST_MOVES,
    engine_module,
    load_game,
    make_move,
    random_play,
    random_table,
    sample_moments,
    support,
)

pytestmark = pytest.mark.parametrize(
    ("game", "seats", "preset"),
    [
        pytest.param(game, seats, preset, id=f"{game.name}-{seats}-{preset}")
        for game in map(load_game, GAMES)
        for seats in game.seat_counts
        for preset in ("quick", "full")
    ],
)

LEAST_MOVES = 400
"""Matches are played until a table size and preset has this many moves, and two matches."""


@cache
def matches(game, seats, preset):
    """Pairs of a table and its moments. Every second table has random house rules."""
    played = []
    while len(played) < 2 or sum(len(moments) for _, moments in played) < LEAST_MOVES:
        number = len(played)
        table = random_table(game.name, seats, preset, number, house_rules=number % 2 == 1)
        played.append((table, list(random_play(table))))
    return played


def all_moments(game, seats, preset):
    return [moment for _, moments in matches(game, seats, preset) for moment in moments]


def prompt_for(game, state, seat):
    return next((prompt for prompt in game.prompts(state) if prompt.seat == seat), None)


def test_somebody_is_prompted_until_there_is_an_outcome(game, seats, preset):
    for _, moments in matches(game, seats, preset):
        *playing, last = moments
        for moment in playing:
            assert game.prompts(moment.state)
            assert game.outcome(moment.state) is None
        outcome = game.outcome(last.state)
        assert len(outcome.ranks) == len(outcome.scores) == seats
        for rank in outcome.ranks:
            assert rank == 1 + sum(other < rank for other in outcome.ranks)
        assert outcome.games >= 1
        assert all(feat.seat in range(seats) for feat in outcome.feats)


OTHER_CLOCKS = {"declaring": "turn", "useless_draw": "turn", "argued": "vote"}
"""Kinds that only put a question on another clock."""


def test_prompts_and_events_name_real_seats_and_an_id_names_one_question(game, seats, preset):
    for _, moments in matches(game, seats, preset):
        kinds = {}
        for moment in moments:
            prompts = game.prompts(moment.state)
            assert len({prompt.seat for prompt in prompts}) == len(prompts)
            for prompt in prompts:
                assert prompt.seat in range(seats)
                assert prompt.id > 0
                assert prompt.seconds > 0
                question = OTHER_CLOCKS.get(prompt.kind, prompt.kind)
                assert kinds.setdefault((prompt.seat, prompt.id), question) == question
            for event in moment.events:
                assert set(event.audience or ()) <= set(range(seats))


def test_pieces_are_conserved(game, seats, preset):
    for moment in all_moments(game, seats, preset):
        support(game.name).check_pieces(moment.state)


def test_a_seed_and_moves_reproduce_a_match_that_is_saved_after_each(game, seats, preset):
    for table, moments in matches(game, seats, preset):
        step = game.setup(table.options, table.humans, table.seed)
        for moment in moments:
            if moment.move is not None:
                loaded = saves.decode_state(game, saves.encode(step.state), game.version)
                assert loaded == step.state
                step = make_move(game, loaded, moment.seat, moment.move)
            assert (step.state, step.events) == (moment.state, moment.events)


def test_actions_and_facts_survive_storage(game, seats, preset):
    actions = msgspec.json.Decoder(game.action_type)
    for moment in all_moments(game, seats, preset):
        if isinstance(moment.move, msgspec.Struct):
            assert actions.decode(saves.encode(moment.move)) == moment.move
        for event in moment.events:
            assert saves.decode_fact(game, saves.encode(event.fact), game.version) == event.fact


def test_the_default_is_legal_and_ends_its_prompt(game, seats, preset):
    for moment in all_moments(game, seats, preset):
        for prompt in game.prompts(moment.state):
            step = game.apply(moment.state, prompt.seat, prompt.default)
            assert not isinstance(step, Refusal), prompt
            following = prompt_for(game, step.state, prompt.seat)
            assert following is None or following.id != prompt.id, prompt


def test_a_table_that_never_answers_still_ends(game, seats, preset):
    table = random_table(game.name, seats, preset)
    state = game.setup(table.options, [True] * seats, table.seed).state
    for _ in range(MOST_MOVES):
        for prompt in game.prompts(state)[:1]:
            state = game.apply(state, prompt.seat, prompt.default).state
        if game.outcome(state):
            break
    assert game.outcome(state) is not None


def test_an_action_from_another_moment_is_refused_or_harmless(game, seats, preset):
    moments, rng = all_moments(game, seats, preset), Rng(derive_seed("stray"))
    by_type = {}
    for moment in moments:
        if isinstance(moment.move, msgspec.Struct):
            by_type.setdefault(type(moment.move), []).append(moment.move)
    for moment in sample_moments(game, moments, each=4):
        for seat in range(seats):
            for actions in by_type.values():
                step = game.apply(moment.state, seat, rng.choice(actions))
                if isinstance(step, Refusal):
                    assert step.code
                else:
                    support(game.name).check_pieces(step.state)
                    assert game.prompts(step.state) or game.outcome(step.state)
                    before = game.outcome(moment.state)
                    assert before is None or game.outcome(step.state) == before


def test_every_human_can_leave_and_return_at_any_moment(game, seats, preset):
    for moment in sample_moments(game, all_moments(game, seats, preset), each=4):
        state = moment.state
        for human in (False, True):
            for seat in range(seats):
                state = game.hand_over(state, seat, human=human).state
                support(game.name).check_pieces(state)
                assert bool(game.prompts(state)) == (game.outcome(state) is None)


def test_what_a_seat_cannot_see_changes_neither_its_view_nor_its_prompt(game, seats, preset):
    rng, changed = Rng(derive_seed("reshuffle")), 0
    for moment in sample_moments(game, all_moments(game, seats, preset), each=12):
        for seat in (None, *range(seats)):
            other = support(game.name).reshuffle_hidden(moment.state, seat, rng)
            support(game.name).check_pieces(other)
            assert game.view(other, seat) == game.view(moment.state, seat)
            assert prompt_for(game, other, seat) == prompt_for(game, moment.state, seat)
            changed += other != moment.state
    assert changed


@pytest.mark.parametrize("level", LEVELS)
def test_a_cpu_moves_legally_and_blind_to_what_it_cannot_see(game, seats, preset, level):
    rng, seed = Rng(derive_seed("reshuffle")), derive_seed("think")
    each = 1 if level == "hard" else 3
    for moment in sample_moments(game, all_moments(game, seats, preset), each):
        for prompt in game.prompts(moment.state)[:1]:
            seat = prompt.seat
            state = game.hand_over(moment.state, seat, human=False).state
            if prompt_for(game, state, seat) is None:
                continue
            action = game.choose(game.view(state, seat), level, Rng(seed))
            assert not isinstance(game.apply(state, seat, action), Refusal), action
            other = support(game.name).reshuffle_hidden(state, seat, rng)
            assert game.choose(game.view(other, seat), level, Rng(seed)) == action


def test_a_replay_is_built_from_stored_facts_alone(game, seats, preset):
    frames = engine_module(game.name, "replay").frames
    for _, moments in matches(game, seats, preset):
        facts = [event.fact for moment in moments for event in moment.events]
        stored = [saves.decode_fact(game, saves.encode(fact), game.version) for fact in facts]
        replay = frames(stored)
        assert 1 < len(replay) <= len(facts)
        assert replay == frames(facts)
